#include "hil-power/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const state_names[] = {
    [HIL_RAIL_UNKNOWN] = "unknown", [HIL_RAIL_OFF] = "off", [HIL_RAIL_ON] = "on"};

static void add_number(job *self, const char *key, double value)
{
    json_object_set_new(self->tool.data, key, json_real(value));
}

static hil_result switch_to(job *self, bool on)
{
    hil_result result = hil_rail_switch(self->rail, on, job_deadline(self), &self->tool.error);
    json_object_set_new(self->tool.data, "on", result == HIL_OK ? json_boolean(on) : json_null());
    tool_summary(&self->tool, "%s: %s", hil_rail_name(self->rail), on ? "on" : "off");
    return result;
}

void command_on(job *self)
{
    switch_to(self, true);
}

void command_off(job *self)
{
    if (switch_to(self, false) != HIL_OK || !self->unrecorded)
        return;
    hil_error_prefix(&self->unrecorded, "%s is off, but that is not on record",
                     hil_rail_name(self->rail));
    hil_error_copy(&self->tool.error, self->unrecorded);
}

static void report_status(job *self, hil_deadline deadline)
{
    tool *tool = &self->tool;
    hil_rail_status status;
    char *json = NULL, settings[64] = "";
    if (hil_rail_get_status(self->rail, &status, deadline, &tool->error) != HIL_OK ||
        hil_rail_status_to_json(self->rail, &status, &json, &tool->error) != HIL_OK)
        return;
    tool_add_json(tool, NULL, json);
    if (hil_rail_get_info(self->rail).adjustable)
        snprintf(settings, sizeof settings, ", set to %g V and %g A", status.volts, status.amps);
    tool_summary(tool, "%s: %s%s", hil_rail_name(self->rail), state_names[status.state], settings);
}

void command_status(job *self)
{
    report_status(self, job_deadline(self));
}

void command_set(job *self)
{
    hil_error **error = &self->tool.error;
    hil_deadline deadline = job_deadline(self);
    double volts = 0, amps = 0;
    if (!self->volts && !self->amps)
        tool_usage_error(&self->tool, "set needs --volts or --amps");
    if (*error || (self->volts && job_quantity(self, "volts", self->volts, 'V', &volts)) ||
        (self->amps && job_quantity(self, "amps", self->amps, 'A', &amps)))
        return;
    /* One connection serves all three steps. A rail that is no supply gets its own error. */
    bool locked = hil_rail_get_info(self->rail).adjustable &&
                  hil_rail_lock(self->rail, deadline, error) == HIL_OK;
    if (!*error && self->volts)
        hil_rail_set_volts(self->rail, volts, deadline, error);
    if (!*error && self->amps)
        hil_rail_set_amps(self->rail, amps, deadline, error);
    if (!*error)
        report_status(self, deadline);
    if (locked)
        hil_rail_unlock(self->rail);
}

static hil_result read_move(job *self, const char *command, double *out)
{
    if (!self->volts || self->span < 0)
        return tool_usage_error(&self->tool, "%s needs --volts and --duration", command);
    return job_quantity(self, "volts", self->volts, 'V', out);
}

void command_ramp(job *self)
{
    double volts = 0;
    if (read_move(self, "ramp", &volts) != HIL_OK ||
        hil_rail_ramp(self->rail, volts, self->span, job_deadline(self), &self->tool.error))
        return;
    add_number(self, "volts", volts);
    tool_summary(&self->tool, "%s: ramped to %g V", hil_rail_name(self->rail), volts);
}

void command_dip(job *self)
{
    double volts = 0;
    hil_time achieved;
    if (read_move(self, "dip", &volts) != HIL_OK ||
        hil_rail_dip(self->rail, volts, self->span, &achieved, job_deadline(self),
                     &self->tool.error) != HIL_OK)
        return;
    add_number(self, "volts", volts);
    add_number(self, "seconds", (double)achieved / HIL_SECOND);
    tool_summary(&self->tool, "%s: dipped to %g V for %.1f ms", hil_rail_name(self->rail), volts,
                 (double)achieved / HIL_MS);
}

void command_measure(job *self)
{
    hil_rail_reading reading;
    if (hil_rail_measure(self->rail, &reading, job_deadline(self), &self->tool.error) != HIL_OK)
        return;
    add_number(self, "volts", reading.volts);
    add_number(self, "amps", reading.amps);
    tool_summary(&self->tool, "%s: %g V, %g A", hil_rail_name(self->rail), reading.volts,
                 reading.amps);
}

void command_hold(job *self)
{
    tool *tool = &self->tool;
    bool on = self->state && strcasecmp(self->state, "on") == 0;
    if (self->state && !on && strcasecmp(self->state, "off") != 0)
        tool_usage_error(tool, "--state is on or off");
    if (!hil_rail_get_info(self->rail).holdable)
        tool_usage_error(tool, "%s keeps its state by itself; only GPIO lines need a holder",
                         hil_rail_name(self->rail));
    if (tool->error || hil_rail_hold(self->rail, job_deadline(self), &tool->error) != HIL_OK ||
        (self->state && switch_to(self, on) != HIL_OK))
        return;
    tool_summary(tool, "%s: holding", hil_rail_name(self->rail));
    tool_ready(tool);
    hil_sleep(INT64_MAX, hil_deadline_in(INT64_MAX, tool->cancel));
    json_object_del(tool->data, "on");
    tool_summary(tool, "%s: released", hil_rail_name(self->rail));
}

void command_list(job *self)
{
    tool *tool = &self->tool;
    hil_rail_list *list;
    char *json = NULL;
    if (hil_rail_list_new(&list, job_deadline(self), &tool->error) != HIL_OK)
        return;
    if (hil_rail_list_to_json(list, &json, &tool->error) == HIL_OK)
        tool_add_json(tool, NULL, json);
    for (size_t i = 0; !tool->json && i < hil_rail_list_count(list); i++) {
        const hil_rail_entry *entry = hil_rail_list_get(list, i);
        char *text = NULL;
        hil_text_printable(entry->description, strlen(entry->description), &text, &tool->error);
        printf("%-24s %-3s  %s\n", entry->uri, entry->state ? state_names[entry->state] : "-",
               text ? text : "");
        free(text);
    }
    tool_summary(tool, "%zu found on this host", hil_rail_list_count(list));
    hil_rail_list_free(list);
}
