/* read, write, request and selftest. */
#include "job.h"
#include <stdlib.h>
#include <string.h>

/* One FTDI frame of 1 ms, and half as much again for the host. */
#define SELFTEST_TOLERANCE (1500 * HIL_US)

static hil_result open_master(job *self, unsigned *address)
{
    size_t count = 0;
    for (unsigned i = 0; i < COUNT(self->chosen); i++) {
        count += self->chosen[i];
        *address = self->chosen[i] ? i : *address;
    }
    if (count != 1)
        return REFUSE(&self->tool.error, "give one --address: 1 to 247, or 0 to broadcast");
    TRY(open_line(self, 1));
    TRY(hil_modbus_master_open(self->ports[0], self->config, &self->master, &self->tool.error));
    return keep_record(self, hil_modbus_master_record(self->master));
}

/* Adds what the exchange left behind, and passes its result on. */
static hil_result conclude(job *self, hil_result result)
{
    unsigned exception = hil_modbus_master_exception(self->master);
    if (exception)
        json_object_set_new(self->tool.data, "exception", json_integer(exception));
    hil_modbus_record *record = hil_modbus_master_record(self->master);
    hil_modbus_cursor *cursor;
    TRY(hil_modbus_cursor_new(record, NULL, hil_modbus_record_first(record), &cursor,
                              &self->tool.error));
    const hil_modbus_event *event;
    while (hil_modbus_cursor_poll(cursor, &event, NULL) == HIL_OK && event)
        report_event(self, event, false);
    hil_modbus_cursor_free(cursor);
    return result;
}

hil_result run_read(job *self, tool_list words)
{
    unsigned address = 0;
    TRY(open_master(self, &address));
    TRY(conclude(self, get_values(self, address, words, self->tool.data, &self->tool.error)));
    const json_t *value = json_object_get(self->tool.data, "value");
    char *text = json_dumps(value ? value : json_object_get(self->tool.data, "values"),
                            JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    tool_summary(&self->tool, "%s", text ? text : "");
    free(text);
    return HIL_OK;
}

hil_result run_write(job *self, tool_list words)
{
    unsigned address = 0;
    TRY(open_master(self, &address));
    TRY(conclude(self, set_values(self, address, words, &self->tool.error)));
    tool_summary(&self->tool, address ? "written" : "broadcast");
    return HIL_OK;
}

hil_result run_request(job *self, tool_list words)
{
    uint8_t request[HIL_MODBUS_MAX_ADU];
    size_t size = 0;
    for (size_t i = 0; i < words.count; i++) {
        for (const char *at = words.items[i]; *(at += strspn(at, " ")); at += 2) {
            if (strspn(at, "0123456789abcdefABCDEF") < 2 || size == sizeof request)
                return REFUSE(&self->tool.error,
                              "a request is up to 253 pairs of hex digits, as in 03 0000 0001");
            request[size++] = (uint8_t)strtoul((char[]){at[0], at[1], 0}, NULL, 16);
        }
    }
    unsigned address = 0;
    const void *reply;
    TRY(open_master(self, &address));
    TRY(conclude(self, hil_modbus_master_request(self->master, address, request, size, &reply,
                                                 &size, reply_deadline(self), &self->tool.error)));
    char hex[2 * HIL_MODBUS_MAX_ADU + 1] = "";
    for (size_t i = 0; i < size; i++)
        snprintf(hex + 2 * i, 3, "%02x", ((const uint8_t *)reply)[i]);
    json_object_set_new(self->tool.data, "reply", json_string(hex));
    tool_summary(&self->tool, "%s", hex);
    return HIL_OK;
}

static double p95(const job *self, const char *kind)
{
    return json_number_value(json_object_get(json_object_get(self->tool.data, kind), "p95_us"));
}

hil_result run_selftest(job *self, tool_list words)
{
    hil_error **error = &self->tool.error;
    if (words.count)
        return REFUSE(error, "give the two ports as --port A --port B");
    TRY(open_line(self, 2));
    hil_modbus_selftest *selftest;
    TRY(hil_modbus_selftest_run(
        self->ports[0], self->ports[1], self->config, self->rounds, &selftest,
        hil_deadline_in(self->timeout < 0 ? INT64_MAX : self->timeout, self->tool.cancel), error));
    char *text;
    hil_result result = hil_modbus_selftest_to_json(selftest, &text, error);
    if (result == HIL_OK) {
        tool_add_json(&self->tool, NULL, text);
        result = hil_modbus_selftest_verdict(
            selftest, self->tolerance < 0 ? SELFTEST_TOLERANCE : self->tolerance, error);
    }
    hil_modbus_selftest_free(selftest);
    tool_summary(&self->tool,
                 "95%% of turnarounds were within %.0f us, of delays %.0f us, and of gaps %.0f us",
                 p95(self, "turnaround"), p95(self, "delay"), p95(self, "gap"));
    return result;
}
