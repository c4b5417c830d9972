/* hil-power cycle: which console bears witness, and the verdict. */
#include "hil-power/commands.h"

#include <hil/board/cycle.h>

#define RETURN_TIME (15 * HIL_SECOND)
#define RETRY_TIME (50 * HIL_MS)

static hil_result configure(job *self, hil_cycle *cycle)
{
    const hil_rig_board *board = self->target.count ? self->target.boards[0].entry : NULL;
    hil_rig_rail usual = board ? board->rail : (hil_rig_rail){0};
    hil_cycle_set_off_time(cycle, self->off_time >= 0 ? self->off_time : usual.off_time);
    hil_cycle_set_boot_time(cycle, self->boot_time >= 0 ? self->boot_time : 0);
    return hil_cycle_set_banner(cycle, self->banner ? self->banner : usual.banner,
                                &self->tool.error);
}

static hil_result open_console(job *self, hil_error **error)
{
    return tool_board_open(&self->tool, &self->target, 0, TOOL_CONSOLE_PORT, self->baud, error);
}

/* A board that is off, or hung, may have no port. Power comes first then, and the proof after. */
static hil_result revive(job *self, hil_cycle *cycle, hil_deadline deadline)
{
    hil_error **error = &self->tool.error;
    if (open_console(self, error) == HIL_OK || hil_error_blame(*error) != HIL_BLAME_RIG ||
        hil_error_code(*error) == HIL_ERR_BUSY || hil_error_code(*error) == HIL_ERR_PERMISSION)
        return hil_error_code(*error);
    tool_log(&self->tool, HIL_LOG_INFO, "the board has no port; cycling once to bring it back");
    hil_error_clear(error);
    if (hil_cycle_run(cycle, deadline, error) != HIL_OK)
        return hil_error_code(*error);
    deadline = hil_deadline_within(deadline, RETURN_TIME);
    while (open_console(self, error) != HIL_OK && hil_sleep(RETRY_TIME, deadline) == HIL_OK)
        hil_error_clear(error);
    hil_error_prefix(error, "the rail was cycled, but the board's port did not appear");
    return hil_error_code(*error);
}

static void run(job *self, hil_cycle *cycle)
{
    tool *tool = &self->tool;
    bool watched = self->borrowed || tool_target_given(&self->target);
    char *json = NULL;
    if (!watched && (self->banner || self->boot_time >= 0))
        tool_usage_error(tool, "--banner and --boot-time need --port or --board");
    if (tool->error || (watched && tool_target_claim(tool, &self->target) != HIL_OK) ||
        configure(self, cycle) != HIL_OK)
        return;
    hil_deadline deadline = job_deadline(self);
    if (watched && revive(self, cycle, deadline) != HIL_OK)
        return;
    hil_cycle_set_stream(cycle, watched ? self->target.boards[0].console : NULL);
    hil_cycle_run(cycle, deadline, &tool->error);
    if (hil_cycle_to_json(cycle, &json, &tool->error) == HIL_OK)
        tool_add_json(tool, NULL, json);
    const hil_cycle_result *result = hil_cycle_get_result(cycle);
    tool_summary(tool, "%s: cycled, %s: %s", hil_rail_name(self->rail),
                 result->confirmed ? "confirmed" : "unconfirmed", result->detail);
}

void command_cycle(job *self)
{
    hil_cycle *cycle;
    if (hil_cycle_new(self->rail, &cycle, &self->tool.error) != HIL_OK)
        return;
    run(self, cycle);
    hil_cycle_free(cycle);
}
