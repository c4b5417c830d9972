/* The consoles of the boards that the command line names. */
#ifndef HIL_CONSOLE_ATTACH_H
#define HIL_CONSOLE_ATTACH_H

#include "options.h"

typedef struct attached {
    hil_stream *lines; /* of the port whose DTR and RTS reset the board */
    hil_watch *watch;
    hil_console *console;
} attached;

/* Opens board number `index` of a claimed target, and resets it if --reset asks for that. */
hil_result attach(tool *self, options *given, size_t index, attached *board);
/* A hil_reset_fn. `user` is an `attached`. */
hil_result attached_reset(void *user, hil_deadline deadline, hil_error **error);
/* Adds the board's faults, boots and marks to the result's data. */
void attached_report(tool *self, const attached *board);
void detach(attached *board);

#endif
