/* One piece of work for each of several boards, all at once. */
#ifndef HILI_BOARD_TOGETHER_H
#define HILI_BOARD_TOGETHER_H

#include <hil/base.h>

/* Works on board number `index`. It may set `*name`, which then leads its error. */
typedef hil_result hili_board_work(void *user, size_t index, const char **name,
                                   hil_deadline deadline, hil_error **error);

/* Runs each on a thread of its own, or a single one here. The error is the gravest one's: it is
 * blamed on the rig only if every failure is. */
hil_result hili_together(size_t count, hili_board_work *work, void *user, hil_deadline deadline,
                         hil_error **error);

#endif
