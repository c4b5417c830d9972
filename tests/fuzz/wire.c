/* What arrives over a wire. */
#include "esp/packet.h"
#include "fuzz/target.h"
#include "modbus/framer.h"
#include "port/telnet.h"
#include <string.h>

static void add_reply(const hili_frame *frame, size_t status_size, hili_buffer *report)
{
    hili_reply reply;
    if (!hili_reply_parse(frame, status_size, &reply))
        return;
    MUST(reply.body >= frame->data && reply.body + reply.size <= frame->data + frame->size);
    hili_buffer_printf(report, "%u %u %d:", reply.opcode, reply.value, reply.failed);
    hili_buffer_add(report, reply.body, reply.size);
}

static hil_result read_slip(const uint8_t *data, size_t size, size_t piece, hili_buffer *report,
                            hil_error **error)
{
    (void)error;
    hili_frame frame = {0};
    for (size_t at = 0; at < size;) {
        size_t taken = hili_frame_feed(&frame, data + at, MIN(piece, size - at));
        MUST(taken > 0 && frame.size <= sizeof frame.data);
        at += taken;
        for (size_t status_size = 2; frame.complete && status_size <= 4; status_size += 2)
            add_reply(&frame, status_size, report);
    }
    return HIL_OK;
}

hil_result fuzz_slip(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    return fuzz_in_pieces(read_slip, data, size, report, error);
}

static hil_result read_telnet(const uint8_t *data, size_t size, size_t piece, hili_buffer *report,
                              hil_error **error)
{
    hili_telnet telnet = {0};
    hili_telnet_greet(&telnet, report);
    hili_telnet_command(&telnet, &(hili_com_commands){0}, HILI_COM_BAUD, 115200);
    for (size_t at = 0; at < size && !report->failed; at += piece) {
        size_t start = report->size, given = MIN(piece, size - at);
        hili_buffer_add(report, data + at, given);
        if (!report->failed)
            report->size = start + hili_telnet_decode(&telnet, report->data + start, given);
        MUST(report->size <= start + given);
    }
    MUST(telnet.awaited[HILI_COM_BAUD] <= 1);
    hili_buffer_add(report, telnet.value, sizeof telnet.value);
    hili_buffer_add(report, telnet.answers.data, telnet.answers.size);
    bool starved = telnet.answers.failed;
    hili_buffer_free(&telnet.answers);
    return starved ? FAIL_MEMORY(error) : HIL_OK;
}

hil_result fuzz_rfc2217(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    return fuzz_in_pieces(read_telnet, data, size, report, error);
}

/* Returns how many bytes the pieces held. */
static size_t drain(hili_modbus_framer *framer, hil_time now, hili_buffer *report)
{
    size_t total = 0;
    for (hili_modbus_piece piece; hili_modbus_framer_next(framer, now, &piece);) {
        hil_modbus_event *event = &piece.event;
        MUST(event->size > 0 && event->size <= HIL_MODBUS_MAX_EVENT_BYTES);
        total += event->size;
        hili_buffer_printf(report, "%s:%zu ", hil_modbus_event_kind_name(event->kind), event->size);
        if (event->kind != HIL_MODBUS_EVENT_REQUEST)
            continue;
        MUST(hili_modbus_crc(event->bytes, event->size) == 0);
        hili_modbus_describe_request(event);
        hili_buffer_printf(report, "%u %d ", hili_modbus_check_request(event),
                           hili_modbus_reply_fits(event, event->bytes, event->size));
    }
    return total;
}

/* A byte of settings, then reads: each a byte of flags, a length and the bytes. The flags give the
 * pause before it, and say whether it gets a CRC and whether it is the echo of our own bytes. */
hil_result fuzz_modbus(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    enum { MASTER = 1, TIMED = 2, PAUSE = 0x3f, ECHOED = 0x40, SEALED = 0x80 };
    (void)error;
    if (!size)
        return HIL_OK;
    hili_modbus_framer framer = {.quiet = hil_modbus_t35(115200),
                                 .master = data[0] & MASTER,
                                 .character = data[0] & TIMED ? 95 * HIL_US : 0};
    framer.ours[1] = !framer.master;
    hil_time now = HIL_SECOND;
    size_t given = 0, taken = 0;
    for (size_t at = 1; at + 2 < size;) {
        uint8_t flags = data[at], bytes[UINT8_MAX + 2];
        size_t count = MIN(data[at + 1], size - at - 2);
        memcpy(bytes, data + at + 2, count);
        at += 2 + count;
        count = flags & SEALED ? hili_modbus_seal(bytes, count) : count;
        now += 50 * HIL_US * (flags & PAUSE) * (flags & PAUSE);
        taken += drain(&framer, now, report);
        if (flags & ECHOED) {
            memcpy(framer.echo, bytes, framer.echo_size = count);
            framer.echo_until = now + 10 * HIL_MS;
        }
        for (size_t pushed = 0, part; pushed < count; pushed += part) {
            part = MIN(count - pushed, hili_modbus_framer_room(&framer));
            MUST(part > 0);
            hili_modbus_framer_push(&framer, bytes + pushed, part, now);
            taken += drain(&framer, now, report);
        }
        given += count;
    }
    MUST(taken + drain(&framer, INT64_MAX, report) == given);
    return HIL_OK;
}
