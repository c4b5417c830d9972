/* Events as text and JSON. */
#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include "modbus/filter.h"
#include "modbus/frame.h"
#include <stdlib.h>

enum { SHOWN_BYTES = 24 };

const char *hil_modbus_event_kind_name(hil_modbus_event_kind kind)
{
    static const char *const names[HILI_MODBUS_KINDS] = {
        "request",   "reply", "fault", "noise",    "bad_crc", "truncated",
        "collision", "t1.5",  "t3.5",  "callback", "echo"};
    return (unsigned)kind < COUNT(names) ? names[kind] : "unknown";
}

static void add_range(hili_buffer *text, const char *verb, int table, unsigned start,
                      unsigned count)
{
    hili_buffer_printf(text, ", %s %s %u", verb, hil_modbus_table_name((hil_modbus_table)table),
                       start);
    if (count != 1)
        hili_buffer_printf(text, " x%u", count);
}

static void add_subject(hili_buffer *text, const hil_modbus_event *event)
{
    if (event->address)
        hili_buffer_printf(text, "device %u", event->address);
    else
        hili_buffer_printf(text, "broadcast");
    if (event->function)
        hili_buffer_printf(text, ", function %u", event->function);
    const hili_modbus_function *function = hili_modbus_function_of(event->function);
    if (function && function->most_read && event->count)
        add_range(text, "read", function->table, event->start, event->count);
    if (function && event->write_count)
        add_range(text, "write", function->table, event->write_start, event->write_count);
    if (event->exception)
        hili_buffer_printf(text, ", exception %u (%s)", event->exception,
                           hil_modbus_exception_name(event->exception));
}

static const char *explain(const hil_modbus_event *event)
{
    switch (event->kind) {
    case HIL_MODBUS_EVENT_TRUNCATED:
        return event->blame ? "its end is missing; is DE released before the last stop bit?" : NULL;
    case HIL_MODBUS_EVENT_COLLISION:
        if (!event->function)
            return "our echo was damaged or missing; is the other side's DE released late?";
        return event->fault ? "it met a reply that a fault had held up"
                            : "it came before our reply had ended; is DE released late, or the "
                              "reply not waited for?";
    case HIL_MODBUS_EVENT_ECHO:
        return "taken for the adapter's echo; if it has none, set echo to off";
    default: return NULL;
    }
}

static void add_details(hili_buffer *text, const hil_modbus_event *event)
{
    if (event->kind == HIL_MODBUS_EVENT_FAULT || event->kind == HIL_MODBUS_EVENT_CALLBACK) {
        hili_buffer_printf(text, ": ");
        hili_text_add_printable(text, event->bytes, event->size);
        return;
    }
    if (event->kind == HIL_MODBUS_EVENT_T15 || event->kind == HIL_MODBUS_EVENT_T35)
        hili_buffer_printf(text,
                           event->kind == HIL_MODBUS_EVENT_T15
                               ? ": a pause of %.0f us inside the request"
                               : ": only %.0f us of silence before the request",
                           (double)event->span / HIL_US);
    if (explain(event))
        hili_buffer_printf(text, ": %s", explain(event));
    for (size_t i = 0; i < MIN(event->size, SHOWN_BYTES); i++)
        hili_buffer_printf(text, i ? " %02x" : " [%02x", event->bytes[i]);
    if (event->size)
        hili_buffer_printf(text, event->size > SHOWN_BYTES ? " ...]" : "]");
}

hil_result hil_modbus_event_to_text(const hil_modbus_event *event, char **out_text,
                                    hil_error **error)
{
    hili_buffer text = {0};
    hili_buffer_printf(&text, "%s: ", hil_modbus_event_kind_name(event->kind));
    if (event->kind == HIL_MODBUS_EVENT_NOISE)
        hili_buffer_printf(&text, "%zu bytes", event->size);
    else
        add_subject(&text, event);
    add_details(&text, event);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}

hil_result hil_modbus_event_to_json(const hil_modbus_event *event, char **out_text,
                                    hil_error **error)
{
    char hex[2 * HIL_MODBUS_MAX_EVENT_BYTES + 1];
    char *text;
    TRY(hil_modbus_event_to_text(event, &text, error));
    hili_hex(hex, event->bytes, MIN(event->size, HIL_MODBUS_MAX_EVENT_BYTES));
    json_t *object = json_pack(
        "{si sI sf sf sf ss ss? si si si si si si si si sb ss ss}", "version", 1, "index",
        (json_int_t)event->index, "time", (double)event->time / HIL_SECOND, "span",
        (double)event->span / HIL_SECOND, "late", (double)event->late / HIL_SECOND, "kind",
        hil_modbus_event_kind_name(event->kind), "blame",
        event->blame ? hil_blame_name(event->blame) : NULL, "fault", event->fault, "address",
        event->address, "function", event->function, "exception", event->exception, "start",
        event->start, "count", event->count, "write_start", event->write_start, "write_count",
        event->write_count, "answered", event->answered, "bytes", hex, "text", text);
    free(text);
    /* The usual 12 digits would cost microseconds on a host that has been up for weeks. */
    char *line = object ? hili_json_dump(object, JSON_REAL_PRECISION(15)) : NULL;
    json_decref(object);
    if (!line)
        return FAIL_MEMORY(error);
    *out_text = line;
    return HIL_OK;
}
