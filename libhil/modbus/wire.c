#include "modbus/wire.h"
#include "base/util.h"
#include "base/wait.h"
#include "modbus/record.h"
#include <string.h>

/* What a busy host may add to an echo that cannot be mistaken for anything else. */
#define ECHO_PATIENCE (500 * HIL_MS)
/* The same for one that can, where software is the wire. */
#define SOFT_ECHO_TIME (20 * HIL_MS)
#define LONGEST_SETTING (60 * HIL_SECOND)

static hil_time characters(uint32_t baud, unsigned halves, hil_time fixed)
{
    return baud > 19200 || !baud ? fixed : halves * 11 * HIL_SECOND / 2 / baud;
}

hil_time hil_modbus_t15(uint32_t baud)
{
    return characters(baud, 3, 750 * HIL_US);
}

hil_time hil_modbus_t35(uint32_t baud)
{
    return characters(baud, 7, 1750 * HIL_US);
}

hil_result hili_modbus_wire_open(hili_modbus_wire *wire, hil_port *port,
                                 const hil_modbus_config *config, hil_error **error)
{
    if ((unsigned)config->echo > HIL_MODBUS_ECHO_ON ||
        (unsigned)config->rs485 > HIL_MODBUS_RS485_ON)
        return FAIL_USAGE(error, "the echo and RS-485 modes are auto, off or on");
    if (config->turnaround > LONGEST_SETTING || config->latency > LONGEST_SETTING)
        return FAIL_USAGE(error, "the turnaround and the latency are at most a minute");
    hil_result result = hili_modbus_adapter_set_up(&wire->adapter, port, config, error);
    if (result != HIL_OK) {
        hil_error_prefix(error, "%s", hil_port_name(port));
        return result;
    }
    uint32_t baud = hil_port_get_settings(port).baud;
    wire->port = port;
    wire->t15 = hil_modbus_t15(baud);
    wire->t35 = hil_modbus_t35(baud);
    wire->turnaround = config->turnaround < 0 ? wire->t35 : config->turnaround;
    wire->echo = config->echo;
    wire->learning = config->echo == HIL_MODBUS_ECHO_AUTO;
    wire->framer.character = wire->adapter.character;
    wire->framer.quiet = wire->t35 + wire->adapter.latency;
    wire->framer.wake = INT64_MAX;
    return hili_modbus_record_new(config->record_size, config->capture, &wire->record, error);
}

void hili_modbus_wire_close(hili_modbus_wire *wire)
{
    hili_modbus_adapter_restore(&wire->adapter);
    if (wire->record) {
        hili_modbus_record_set_listening(wire->record, false);
        hili_modbus_record_release(wire->record);
    }
}

hil_result hili_modbus_wire_listen(hili_modbus_wire *wire, hil_deadline until, hil_error **error)
{
    uint8_t bytes[HILI_MODBUS_FRAMER_SIZE];
    size_t room = hili_modbus_framer_room(&wire->framer);
    size_t size = 0;
    until.at = MIN(until.at, wire->framer.wake);
    hil_result result = hil_wait_fd(room ? hil_port_fd(wire->port) : -1, POLLIN, until);
    if (result == HIL_ERR_TIMEOUT && room)
        wire->heard_until = MAX(wire->heard_until, until.at);
    if (result == HIL_ERR_TIMEOUT)
        return HIL_OK;
    TRY(hili_wait_error(error, result, HIL_BLAME_RIG, "listening to the bus"));

    hil_time now = hil_now();
    /* An overrun may have taken a request, so it ends the run like any other loss. */
    TRY(hil_port_read(wire->port, bytes, room, &size, error));
    wire->heard_until = now;
    hili_modbus_framer_push(&wire->framer, bytes, size, now);
    return HIL_OK;
}

static void learn(hili_modbus_wire *wire, hil_modbus_echo echo)
{
    if (wire->learning)
        wire->echo = echo;
}

static void note_echo(hili_modbus_wire *wire, hil_modbus_event *event)
{
    hil_time frame = (hil_time)event->size * wire->adapter.character;
    bool too_soon = frame && event->time < wire->sent_until + frame;
    if (!wire->mirrored || wire->partial || too_soon) {
        learn(wire, HIL_MODBUS_ECHO_ON);
    } else if (wire->echo == HIL_MODBUS_ECHO_AUTO) {
        wire->echo_guessed = true;
        event->address = event->bytes[0];
        hili_modbus_record_add(wire->record, event);
    }
}

/* Something else came where the echo should have. Returns whether it is the echo's remains. */
static bool note_no_echo(hili_modbus_wire *wire, const hil_modbus_event *event)
{
    hili_modbus_framer *framer = &wire->framer;
    size_t size = framer->echo_size;
    if (!size || event->time < wire->sent_at ||
        memmem(framer->bytes + event->size, framer->size - event->size, framer->echo, size))
        return false;
    bool whole = event->kind == HIL_MODBUS_EVENT_REQUEST || event->kind == HIL_MODBUS_EVENT_REPLY;
    if (wire->echo != HIL_MODBUS_ECHO_ON) {
        /* A late copy proves nothing: the host may have held an echo up. */
        bool copy = event->size == size && memcmp(event->bytes, framer->echo, size) == 0;
        if (whole && !copy)
            learn(wire, HIL_MODBUS_ECHO_OFF);
        framer->echo_size = whole ? 0 : size;
        return false;
    }
    framer->echo_size = 0;
    hili_modbus_record_add(wire->record, &(hil_modbus_event){.kind = HIL_MODBUS_EVENT_COLLISION,
                                                             .blame = HIL_BLAME_UNKNOWN,
                                                             .time = wire->sent_at,
                                                             .address = framer->echo[0],
                                                             .bytes = event->bytes,
                                                             .size = whole ? 0 : event->size});
    return !whole;
}

bool hili_modbus_wire_next(hili_modbus_wire *wire, bool flush, hili_modbus_piece *out)
{
    while (hili_modbus_framer_next(&wire->framer, flush ? INT64_MAX : wire->heard_until, out)) {
        if (out->event.kind == HIL_MODBUS_EVENT_ECHO)
            note_echo(wire, &out->event);
        else if (!note_no_echo(wire, &out->event))
            return true;
    }
    return false;
}

hil_time hili_modbus_wire_echo_time(const hili_modbus_wire *wire)
{
    return wire->adapter.latency + (wire->adapter.character ? wire->t35 : SOFT_ECHO_TIME);
}

static void await_echo(hili_modbus_wire *wire, const hili_modbus_part *part)
{
    hili_modbus_framer *framer = &wire->framer;
    size_t size = part->to - part->from;
    bool overdue = framer->echo_size && wire->sent_at > framer->echo_until;
    if (overdue && wire->partial && wire->echo == HIL_MODBUS_ECHO_AUTO)
        learn(wire, HIL_MODBUS_ECHO_OFF);
    bool sure = wire->echo == HIL_MODBUS_ECHO_ON;
    if (overdue || (!sure && !part->from) || framer->echo_size + size > sizeof framer->echo)
        framer->echo_size = 0;
    wire->mirrored = part->mirrored;
    wire->partial = part->to < part->size;
    /* An adapter that seemed to have no echo gets another chance where that can do no harm. */
    bool harmless = !part->mirrored && (!part->from || framer->echo_size);
    if (!sure && (!wire->learning || part->size < HILI_MODBUS_MIN_ADU ||
                  (wire->echo == HIL_MODBUS_ECHO_OFF && !harmless)))
        return;
    memcpy(framer->echo + framer->echo_size, part->frame + part->from, size);
    framer->echo_size += size;
    framer->echo_until = wire->sent_until + hili_modbus_wire_echo_time(wire) +
                         (sure || !part->mirrored ? ECHO_PATIENCE : 0);
}

hil_result hili_modbus_wire_send(hili_modbus_wire *wire, const hili_modbus_part *part,
                                 hil_deadline deadline, hil_error **error)
{
    size_t size = part->to - part->from;
    wire->sent_at = hil_now();
    wire->sent_until =
        MAX(wire->sent_at, wire->sent_until) + (hil_time)size * wire->adapter.character;
    TRY(hil_port_write(wire->port, part->frame + part->from, size, deadline, error));
    await_echo(wire, part);
    return HIL_OK;
}
