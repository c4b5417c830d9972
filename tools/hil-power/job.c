#include "hil-power/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_TIMEOUT (60 * HIL_SECOND)

hil_deadline job_deadline(const job *self)
{
    hil_time timeout = USUAL_TIMEOUT;
    const hil_time parts[] = {self->span, self->off_time, self->boot_time};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i] > 0 && parts[i] < INT64_MAX - timeout)
            timeout += parts[i];
    return hil_deadline_in(self->timeout >= 0 ? self->timeout : timeout, self->tool.cancel);
}

hil_result job_quantity(job *self, const char *option, const char *text, char unit, double *out)
{
    char *end;
    *out = strtod(text, &end);
    const char *suffix = end + strspn(end, " ");
    if (suffix[0] == 'm' && suffix[1]) {
        *out /= 1000;
        suffix++;
    }
    if (end == text || !isfinite(*out) || (*suffix && strcasecmp(suffix, (char[]){unit, 0}) != 0))
        return tool_usage_error(&self->tool,
                                "--%s takes a number such as 1.5, 1.5%c or 500m%c, not '%s'",
                                option, unit, unit, text);
    return HIL_OK;
}

static hil_result open_with(job *self, const hil_rig_rail *rail, const char *board)
{
    hil_error **error = &self->tool.error;
    hil_rail_config *config;
    if (hil_rail_config_new(&config, error) != HIL_OK)
        return hil_error_code(*error);
    if (rail->max_volts != 0 || self->max_volts)
        hil_rail_config_set_max_volts(config, rail->max_volts, error);
    if (board && *board)
        hil_rail_config_set_board(config, board, error);
    for (size_t i = 0; i < rail->argument_count; i++)
        hil_rail_config_add_argument(config, rail->arguments[i], error);
    if (!*error)
        hil_rail_open(rail->uri, config, &self->rail, error);
    hil_rail_config_free(config);
    return hil_error_code(*error);
}

static hil_result open_named(job *self)
{
    hil_rig_rail rail = {.uri = self->uri,
                         .arguments = self->tool.rest.items,
                         .argument_count = self->tool.rest.count};
    if (self->max_volts && job_quantity(self, "max-volts", self->max_volts, 'V', &rail.max_volts))
        return HIL_ERR_INVALID;
    /* Under `hil-rig run` the job's own board is no obstacle. */
    return open_with(self, &rail, getenv("HIL_BOARD") ? getenv("HIL_RAIL_OWNER") : NULL);
}

/* Reading a rail, or serving it, disturbs no job, so it need not wait for the board. */
static hil_result open_unleased(job *self)
{
    hil_error **error = &self->tool.error;
    const hil_rig_board *board;
    hil_rig *rig = NULL;
    if (hil_rig_load(self->target.rig_path, &rig, error) == HIL_OK &&
        hil_rig_find_board(rig, self->target.selector, &board, error) == HIL_OK) {
        if (board->rail.uri)
            open_with(self, &board->rail, NULL);
        else
            tool_usage_error(&self->tool, "%s has no `rail` in the rig file", board->name);
    }
    hil_rig_free(rig);
    return hil_error_code(*error);
}

static hil_result open_rail(job *self, bool lease)
{
    const char *selector = self->target.selector, *own = getenv("HIL_BOARD");
    if (self->uri && selector)
        return tool_usage_error(&self->tool, "give a rail or --board, not both");
    if (self->uri)
        return open_named(self);
    if (!selector && !(own && *own))
        return tool_usage_error(&self->tool, "give a rail, such as hub:1-2:3, or --board NAME");
    if (self->max_volts || self->tool.rest.count)
        return tool_usage_error(&self->tool,
                                "a board's max_volts and arguments come from the rig file");
    if (!lease && selector && !strchr(selector, '='))
        return open_unleased(self);
    self->borrowed = true;
    return tool_target_rail(&self->tool, &self->target, &self->rail);
}

static hil_result record(job *self)
{
    tool *tool = &self->tool;
    hil_error **error = self->target.even_unrecorded ? &self->unrecorded : &tool->error;
    if (tool->evidence || hil_evidence_open(NULL, tool->name, &tool->evidence, error) == HIL_OK)
        hil_evidence_add_rail(tool->evidence, self->rail, self->target.selector, error);
    return hil_error_code(tool->error);
}

hil_result job_open_rail(job *self, bool lease)
{
    hil_result result = open_rail(self, lease);
    if (result == HIL_OK)
        result = record(self);
    if (result == HIL_OK)
        json_object_set_new(self->tool.data, "rail", json_string(hil_rail_name(self->rail)));
    if (result == HIL_OK && self->tool.verbose)
        hil_rail_set_log(self->rail, tool_log, &self->tool);
    return result;
}

void job_close(job *self)
{
    hil_error_free(self->unrecorded);
    if (!self->borrowed)
        hil_rail_close(self->rail);
    tool_target_close(&self->target);
}
