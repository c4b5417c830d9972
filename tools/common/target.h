/* The board that a tool works on, as its options name it. */
#ifndef TOOL_TARGET_H
#define TOOL_TARGET_H

#include "common/tool.h"
#include <hil/stream.h>

/* Which of a board's ports a tool wants. */
typedef enum tool_role { TOOL_FLASH_PORT, TOOL_CONSOLE_PORT } tool_role;

typedef struct tool_target {
    tool_option options[8]; /* give this to tool_start() in a TOOL_GROUP row */
    const char *uri;        /* --port */
    const char *log;        /* --log */

    /* Set by tool_target_open(). */
    hil_port *port;
    hil_stream *stream;
} tool_target;

void tool_target_init(tool_target *target);
/* Opens the port at `baud`, or at its usual rate for 0, and starts its stream. */
hil_result tool_target_open(tool *self, tool_target *target, tool_role role, uint32_t baud);
void tool_target_close(tool_target *target);

#endif
