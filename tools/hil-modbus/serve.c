/* serve and monitor. */
#include "job.h"
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { SHOWN, ECHOES, FORBIDDEN, AWAITED, RETRIED, CURSORS };

typedef struct watch {
    hil_modbus_cursor *cursors[CURSORS]; /* NULL where not needed */
    int ready;                           /* epoll, of those and stdin */
    bool from_file;                      /* stdin cannot be waited for, and need not be */
    bool reached;
} watch;

static bool wake_on(const watch *eyes, int fd)
{
    return epoll_ctl(eyes->ready, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

static hil_result start_watch(job *self, watch *eyes)
{
    hil_error **error = &self->tool.error;
    bool everything = self->printing || self->tool.verbose || self->log;
    const char *filters[CURSORS] = {[SHOWN] = everything ? "" : "failed",
                                    [ECHOES] = everything ? NULL : "echo",
                                    [FORBIDDEN] = self->fail_on,
                                    [AWAITED] = self->until,
                                    [RETRIED] = self->retries == UINT32_MAX ? NULL : ""};
    if (eyes->ready < 0)
        return hil_error_set_errno(error, errno, HIL_BLAME_RIG, "cannot create an epoll");
    for (size_t i = 0; i < CURSORS; i++) {
        if (!filters[i])
            continue;
        TRY(hil_modbus_cursor_new(hil_modbus_bus_record(self->bus), filters[i], 0,
                                  &eyes->cursors[i], error));
        if (i != RETRIED && !wake_on(eyes, hil_modbus_cursor_fd(eyes->cursors[i])))
            return hil_error_set_errno(error, errno, HIL_BLAME_RIG, "cannot watch the record");
    }
    eyes->from_file = self->control && !wake_on(eyes, STDIN_FILENO);
    return HIL_OK;
}

/* A failed port is left to the verdict, which may have something worse to say. */
static hil_result look(job *self, watch *eyes, size_t which)
{
    const hil_modbus_event *event;
    while (eyes->cursors[which]) {
        hil_result result = hil_modbus_cursor_poll(eyes->cursors[which], &event, NULL);
        if (result == HIL_ERR_OVERRUN && (which >= FORBIDDEN || self->log))
            return hil_error_set(&self->tool.error, result, HIL_BLAME_UNKNOWN,
                                 "events came faster than they could be logged or checked");
        if (result == HIL_ERR_OVERRUN) {
            tool_log(&self->tool, HIL_LOG_WARNING, "events came faster than they could be shown");
            continue;
        }
        if (result != HIL_OK || !event)
            return result;
        if (which == FORBIDDEN) {
            char *text;
            TRY(hil_modbus_event_to_text(event, &text, &self->tool.error));
            hil_error_set(&self->tool.error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                          "--fail-on matched %s", text);
            free(text);
            return HIL_ERR_FAILED;
        }
        if (which == AWAITED)
            eyes->reached = true;
        else
            TRY(report_event(self, event, self->printing));
    }
    return HIL_OK;
}

static hil_result look_at_all(job *self, watch *eyes)
{
    hil_result worst = HIL_OK;
    for (size_t i = 0; i < RETRIED; i++) {
        hil_result result = look(self, eyes, i);
        worst = worst == HIL_OK ? result : worst;
    }
    return worst;
}

static void wait_for_end(job *self, watch *eyes, hil_deadline deadline)
{
    bool ended = false;
    while (!ended && look_at_all(self, eyes) == HIL_OK && !eyes->reached &&
           hil_deadline_check(deadline) == HIL_OK) {
        if (!eyes->from_file && hil_wait_fd(eyes->ready, POLLIN, deadline) != HIL_OK)
            return;
        bool typed = self->control && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0;
        if (typed && serve_commands(self, &ended) != HIL_OK)
            return;
    }
}

static hil_result describe(job *self)
{
    char *text;
    TRY(hil_modbus_bus_to_json(self->bus, &text, &self->tool.error));
    tool_add_json(&self->tool, NULL, text);
    return HIL_OK;
}

static void warn_of_adapter(job *self)
{
    const json_t *data = self->tool.data;
    const json_t *timing = json_object_get(data, "timing");
    const char *warning =
        json_string_value(json_object_get(json_object_get(data, "adapter"), "warning"));
    if (warning)
        tool_log(&self->tool, HIL_LOG_WARNING, warning);
    if (self->gaps && json_is_false(json_object_get(timing, "can_judge_t35")))
        tool_log(&self->tool, HIL_LOG_WARNING, "the adapter's latency is too coarse to judge gaps");
}

static hil_result listen_to_bus(job *self, watch *eyes, const char *doing)
{
    tool *out = &self->tool;
    TRY(start_watch(self, eyes));
    TRY(hil_modbus_bus_start(self->bus, &out->error));
    TRY(describe(self));
    json_object_set_new(out->data, "port", json_string(hil_port_name(self->ports[0])));
    warn_of_adapter(self);
    tool_summary(out, "%s on %s%s%s", doing, hil_port_name(self->ports[0]), self->map ? ": " : "",
                 self->map ? hil_modbus_map_summary(self->map) : "");
    tool_ready(out);

    hil_deadline deadline =
        hil_deadline_in(self->timeout < 0 ? INT64_MAX : self->timeout, out->cancel);
    if (eyes->cursors[RETRIED])
        hil_modbus_cursor_expect_retries(
            eyes->cursors[RETRIED], self->retries, self->interval,
            self->tolerance < 0 ? self->interval / 10 : self->tolerance, deadline, &out->error);
    if (!eyes->cursors[RETRIED] || (self->until && !out->error))
        wait_for_end(self, eyes, deadline);
    hil_modbus_bus_stop(self->bus);
    look_at_all(self, eyes);
    TRY(describe(self));
    TRY(hil_modbus_bus_verdict(self->bus, &out->error));
    if (self->until && !eyes->reached)
        return hil_error_set(&out->error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN,
                             "nothing matched --until '%s'", self->until);
    hil_modbus_record *record = hil_modbus_bus_record(self->bus);
    tool_summary(out, "%" PRIu64 " requests, %" PRIu64 " replies, %" PRIu64 " faults",
                 hil_modbus_record_count(record, HIL_MODBUS_EVENT_REQUEST),
                 hil_modbus_record_count(record, HIL_MODBUS_EVENT_REPLY),
                 hil_modbus_record_count(record, HIL_MODBUS_EVENT_FAULT));
    return HIL_OK;
}

static hil_result watch_bus(job *self, const char *doing)
{
    watch eyes = {.ready = epoll_create1(EPOLL_CLOEXEC)};
    hil_result result = listen_to_bus(self, &eyes, doing);
    for (size_t i = 0; i < CURSORS; i++)
        hil_modbus_cursor_free(eyes.cursors[i]);
    if (eyes.ready >= 0)
        close(eyes.ready);
    return result;
}

static hil_result check_options(job *self, tool_list words)
{
    bool retried = self->retries != UINT32_MAX;
    if (words.count)
        return tool_usage_error(&self->tool, "'%s' is one word too many", words.items[0]);
    if (retried != (self->interval > 0))
        return tool_usage_error(&self->tool, "--retries and --interval go together");
    if (retried && self->control)
        return tool_usage_error(&self->tool, "--retries does not go with --control");
    return HIL_OK;
}

static hil_result choose_devices(job *self)
{
    bool any = self->addresses.count;
    for (size_t i = 0; !self->addresses.count && self->map && i < hil_modbus_map_size(self->map);
         i++) {
        unsigned address = hil_modbus_map_point(self->map, i)->address;
        any = self->chosen[address] = address != 0;
    }
    if (!any || self->chosen[0])
        return tool_usage_error(&self->tool,
                                "give the devices' addresses, 1 to 247, as in --address 1");
    return HIL_OK;
}

static hil_result add_device(job *self, unsigned address)
{
    TRY(hil_modbus_bus_add_device(self->bus, address, self->map, &self->tool.error));
    return self->identity ? hil_modbus_bus_set_identity(self->bus, address, self->identity,
                                                        strlen(self->identity), &self->tool.error)
                          : HIL_OK;
}

hil_result run_serve(job *self, tool_list words)
{
    TRY(check_options(self, words));
    TRY(choose_devices(self));
    TRY(open_line(self, 1));
    TRY(hil_modbus_bus_open(self->ports[0], self->config, &self->bus, &self->tool.error));
    TRY(keep_record(self, hil_modbus_bus_record(self->bus)));
    for (unsigned address = 1; address < COUNT(self->chosen); address++)
        if (self->chosen[address])
            TRY(add_device(self, address));
    for (size_t i = 0; i < self->faults.count; i++)
        TRY(hil_modbus_bus_add_fault(self->bus, self->faults.items[i], NULL, &self->tool.error));
    TRY(add_computers(self));
    return watch_bus(self, "ready: serving");
}

hil_result run_monitor(job *self, tool_list words)
{
    self->printing = !self->tool.json && !self->tool.quiet;
    TRY(check_options(self, words));
    TRY(open_line(self, 1));
    TRY(hil_modbus_monitor_open(self->ports[0], self->config, &self->bus, &self->tool.error));
    TRY(keep_record(self, hil_modbus_bus_record(self->bus)));
    return watch_bus(self, "ready: listening");
}
