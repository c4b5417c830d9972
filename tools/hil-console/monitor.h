#ifndef HIL_CONSOLE_MONITOR_H
#define HIL_CONSOLE_MONITOR_H

#include "echo.h"

/* Sends stdin to the board and explains each fault, until the user leaves or the port ends. The
 * first fault is the verdict. `shown` may be NULL. */
void monitor(tool *self, hil_console *console, echo *shown);

#endif
