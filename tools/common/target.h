/* The boards that a tool works on, as --port or --board name them, and the lease on them.
 *
 *     tool_target_init(&target);             before tool_start(), which takes target.options
 *     tool_target_open(self, &target, ...);  leases the board and opens it
 *     tool_target_close(&target);            always, and before tool_finish()
 *
 * With neither option, it is the board of the `hil-rig run` that the tool was started under, or
 * else $HIL_PORT or $ESPPORT. */
#ifndef TOOL_TARGET_H
#define TOOL_TARGET_H

#include "common/tool.h"
#include <hil/rig.h>
#include <hil/stream.h>

/* Which of a board's ports a tool wants. The flash port comes with the console tap, if any. */
typedef enum tool_role { TOOL_FLASH_PORT, TOOL_CONSOLE_PORT } tool_role;

typedef struct tool_board {
    /* Set by tool_target_claim(). */
    const char *name;           /* in the rig file, or else the port's URI */
    const hil_rig_board *entry; /* chip, baud, flash_baud, sacrificial...; NULL for a bare port */
    hil_board *held;

    /* Set by tool_board_open(). The lease owns them. */
    hil_port *port;
    hil_stream *stream;  /* of `port` */
    hil_stream *console; /* where the firmware's log is: `stream`, or that of the tap */
} tool_board;

typedef struct tool_target {
    tool_option options[8]; /* give this to tool_start() in a TOOL_GROUP row */
    const char *uri;        /* --port; once claimed, the first board's port however it was named */
    const char *selector;   /* --board */
    const char *rig_path;   /* --rig */
    const char *log;        /* --log; with several boards each gets FILE with its name put in */
    hil_time wait;          /* --wait */
    bool even_offline;      /* --even-offline */
    bool even_unrecorded;   /* for a command that must act though no evidence can be kept */
    tool_list uris, selectors; /* in place of the first two, after tool_target_allow_several() */
    const char *label; /* a tool may set these two: see hil_claim_set_label() and _limit() */
    hil_time limit;
    bool check, no_clean; /* and these: see tool_target_prepare() */

    /* Set by tool_target_prefer(). */
    const hil_plan *image;
    void (*prefer)(hil_claim *claim, const hil_plan *plan);

    /* Set by tool_target_claim(). */
    hil_rig *rig; /* NULL if only ports were named */
    hil_lease *lease;
    tool_board *boards;
    size_t count;

    /* Set by tool_target_open(): those of boards[0]. */
    hil_port *port;
    hil_stream *stream, *console;
} tool_target;

void tool_target_init(tool_target *target);
/* Lets --port and --board repeat. Call it before tool_start(). */
void tool_target_allow_several(tool_target *target);
/* Has the claim prefer a free board that holds `image` already. */
void tool_target_prefer(tool_target *target, const hil_plan *image);
/* Whether --port or --board was given. */
bool tool_target_given(const tool_target *target);

/* Sets `*out` if all that was named are boards with a flash command. It leases nothing. */
hil_result tool_target_flashes_by_command(tool *self, tool_target *target, bool *out);

/* Leases all that was named, or none, and opens nothing. A second call does nothing. */
hil_result tool_target_claim(tool *self, tool_target *target);
/* Claims, then cleans up unless `no_clean` is set, with a full health check if `check` is. A tool
 * that only observes leaves this out. */
hil_result tool_target_prepare(tool *self, tool_target *target, hil_deadline deadline);
/* Reads `boards` again, after a call that may have moved the lease. */
void tool_target_refresh(tool_target *target);
/* Adds metadata.retries and .moves: what the rig's errors led to, on all boards. */
void tool_target_report(tool *self, const tool_target *target);
/* Opens board number `index` at `baud`, or for 0 at its console's rate, and starts its streams.
 * Different boards may be opened on different threads. */
hil_result tool_board_open(const tool *self, tool_target *target, size_t index, tool_role role,
                           uint32_t baud, hil_error **error);
/* Claims, then opens the first board. */
hil_result tool_target_open(tool *self, tool_target *target, tool_role role, uint32_t baud);

/* Claims, then gives the first board's rail, which the lease owns: do not close it. */
hil_result tool_target_rail(tool *self, tool_target *target, hil_rail **out);
/* Claims, then gives the first board's bus called `name`, or for NULL its only one. For a bare
 * --port it gives NULL, and `uri` is the bus. */
hil_result tool_target_bus(tool *self, tool_target *target, const char *name,
                           const hil_rig_bus **out);

/* Closes every port, then ends the lease. */
void tool_target_close(tool_target *target);

#endif
