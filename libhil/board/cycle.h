/* What a rig adds to a hil_cycle. */
#ifndef HILI_BOARD_CYCLE_H
#define HILI_BOARD_CYCLE_H

#include <hil/board/cycle.h>

/* Waits out only the resets that the stream has seen, and none from before it was opened. */
void hili_cycle_assume_idle(hil_cycle *cycle, bool idle);

#endif
