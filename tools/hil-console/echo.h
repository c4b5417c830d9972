/* Shows a console on stdout from a thread of its own, with its marks and decoded addresses. */
#ifndef HIL_CONSOLE_ECHO_H
#define HIL_CONSOLE_ECHO_H

#include "common/tool.h"
#include <hil/console.h>

typedef struct echo echo;

/* Starts at the console's position. */
hil_result echo_start(hil_console *console, bool decode, echo **out, hil_error **error);
/* Prints our own words on lines of their own, after all that the board has printed. */
void echo_remark(echo *shown, const char *text);
/* Prints what is left, and ends the last line. Accepts NULL. */
void echo_stop(echo *shown);

#endif
