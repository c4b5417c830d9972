/* The bus's thread. It goes on listening while replies wait for their time, so that a slow device
 * holds up no other, and every byte's stamp is true. */
#include "base/util.h"
#include "modbus/bus.h"
#include <string.h>
#include <sys/prctl.h>

/* The last stretch before an injected time is spun, as a wake-up takes about this long at worst. */
#define SPIN (250 * HIL_US)
#define GRACE (100 * HIL_MS)
#define WRITE_PATIENCE (5 * HIL_SECOND)

static hil_time wire_time(const hil_modbus_bus *bus, size_t size)
{
    return (hil_time)size * bus->wire.adapter.character;
}

/* A reply that has begun goes first, then the one that is due soonest. */
static hili_modbus_reply *next_reply(hil_modbus_bus *bus)
{
    hili_modbus_reply *next = NULL;
    for (hili_modbus_reply *reply = bus->queue; reply < bus->queue + bus->queued; reply++) {
        if (reply->sent)
            return reply;
        if (!next || reply->due < next->due)
            next = reply;
    }
    return next;
}

static hil_time due_time(const hil_modbus_bus *bus, const hili_modbus_reply *reply)
{
    hil_time free_at = bus->wire.sent_until + bus->wire.turnaround;
    return reply->sent || reply->kept.event.fault ? MAX(reply->due, bus->wire.sent_until)
                                                  : MAX(reply->due, free_at);
}

static hil_time wake_time(const hil_modbus_bus *bus, const hili_modbus_reply *reply)
{
    return reply ? due_time(bus, reply) - (reply->kept.event.fault ? SPIN : 0) : INT64_MAX;
}

static hil_result send_part(hil_modbus_bus *bus, hili_modbus_reply *reply, hil_deadline deadline,
                            hil_error **error)
{
    hili_modbus_wire *wire = &bus->wire;
    hil_modbus_event *event = &reply->kept.event;
    hili_modbus_part part = {reply->kept.bytes, event->size, reply->sent,
                             reply->sent ? event->size : reply->split_at, reply->mirrored};
    hil_time due = due_time(bus, reply);
    hil_time gap_start = wire->sent_until;
    pthread_mutex_lock(&wire->record->lock);
    while (hil_now() < due)
        continue;
    hil_result result = hili_modbus_wire_send(wire, &part, deadline, error);
    event->late = MAX(event->late, wire->sent_at - due);
    if (reply->sent)
        event->span = wire->sent_at - gap_start;
    else
        event->time = wire->sent_at;
    event->bytes = reply->kept.bytes;
    if (part.to == part.size && result == HIL_OK)
        hili_modbus_record_add(wire->record, event);
    pthread_mutex_unlock(&wire->record->lock);

    reply->sent = part.to;
    reply->due = wire->sent_until + reply->gap;
    if (event->fault)
        bus->slot = (hili_modbus_slot){
            event->time, part.to < part.size ? reply->due : wire->sent_until, event->fault};
    if (part.to == part.size)
        memmove(reply, reply + 1, (size_t)(bus->queue + --bus->queued - reply) * sizeof *reply);
    return result;
}

static hil_result send_due(hil_modbus_bus *bus, hil_error **error)
{
    for (hili_modbus_reply *reply; (reply = next_reply(bus)) && wake_time(bus, reply) <= hil_now();)
        TRY(send_part(bus, reply, hil_deadline_in(WRITE_PATIENCE, bus->stop), error));
    return HIL_OK;
}

/* A copy of a reply was dropped as an echo, and here is such a request again. Holding back the last
 * byte settles it: an echo starts at once, but a master waits for the whole reply. */
static void probe_for_echo(hil_modbus_bus *bus, hili_modbus_reply *reply)
{
    hili_modbus_wire *wire = &bus->wire;
    if (wire->echo_guessed && wire->echo == HIL_MODBUS_ECHO_AUTO && reply->mirrored &&
        !reply->kept.event.fault) {
        reply->split_at = reply->kept.event.size - 1;
        reply->gap = hili_modbus_wire_echo_time(wire) + HIL_MS;
    }
}

static hil_result take_request(hil_modbus_bus *bus, hil_modbus_event *request, hil_error **error)
{
    hili_modbus_reply *reply = &bus->queue[bus->queued];
    TRY(hili_modbus_answer(bus, request, reply, error));
    size_t size = reply->kept.event.size;
    if (!size)
        return HIL_OK;
    bus->queued++;
    probe_for_echo(bus, reply);
    if (!request->fault)
        bus->slot = (hili_modbus_slot){request->time, reply->due + wire_time(bus, size), 0};
    return send_due(bus, error);
}

static hil_result step(hil_modbus_bus *bus, hil_error **error)
{
    hili_modbus_piece piece;
    while (bus->queued < HILI_MODBUS_QUEUE && hili_modbus_wire_next(&bus->wire, false, &piece)) {
        hili_modbus_check(bus, &piece);
        if (piece.event.kind == HIL_MODBUS_EVENT_REQUEST)
            TRY(take_request(bus, &piece.event, error));
        else
            hili_modbus_record_add(bus->wire.record, &piece.event);
    }
    hil_deadline until = {.at = wake_time(bus, next_reply(bus)), .cancel = bus->stop};
    if (bus->queued == HILI_MODBUS_QUEUE)
        bus->wire.framer.wake = INT64_MAX;
    TRY(hili_modbus_wire_listen(&bus->wire, until, error));
    return send_due(bus, error);
}

/* Sends the replies that are nearly due. Then records what has come, and answers none of it. A
 * frame that may still be arriving is no one's fault. */
static void finish(hil_modbus_bus *bus)
{
    hili_modbus_wire *wire = &bus->wire;
    hili_modbus_piece piece;
    hil_deadline grace = hil_deadline_in(GRACE, NULL);
    for (hili_modbus_reply *reply; (reply = next_reply(bus)) && due_time(bus, reply) < grace.at;) {
        hil_sleep(wake_time(bus, reply) - hil_now(), grace);
        if (send_part(bus, reply, grace, NULL) != HIL_OK)
            break;
    }
    /* Putting the driver's settings back would cut off what is still going out. */
    if (wire->adapter.character)
        hil_sleep(wire->sent_until - hil_now(), hil_deadline_in(WRITE_PATIENCE, NULL));
    wire->framer.wake = INT64_MAX;
    hili_modbus_wire_listen(wire, hil_deadline_in(0, NULL), NULL);
    hil_time stopped = hil_now();
    while (hili_modbus_wire_next(wire, true, &piece)) {
        hili_modbus_check(bus, &piece);
        if (wire->adapter.latency && stopped - piece.event.time < wire->framer.quiet)
            piece.event.blame = HIL_BLAME_NONE;
        hili_modbus_record_add(wire->record, &piece.event);
    }
}

void *hili_modbus_serve(void *bus)
{
    hil_modbus_bus *self = bus;
    /* The kernel would otherwise add up to 50 us to each wait. */
    prctl(PR_SET_TIMERSLACK, 1UL);
    hil_error *failure = NULL;
    hil_result result = HIL_OK;
    while (result == HIL_OK)
        result = step(self, &failure);
    finish(self);
    if (result == HIL_ERR_CANCELLED)
        hil_error_free(failure);
    else
        hili_modbus_record_break(self->wire.record, failure);
    return NULL;
}
