/* A byte is stamped no earlier than it was on the wire, and at most the latency later. Each check
 * gives the master the benefit of that doubt. */
#include "base/util.h"
#include "modbus/bus.h"

bool hili_modbus_can_judge(const hili_modbus_wire *wire, unsigned check)
{
    return wire->adapter.latency < (check == HIL_MODBUS_GAP_T15 ? wire->t15 : wire->t35);
}

static void report(hil_modbus_bus *bus, const hil_modbus_event *request, hil_modbus_event_kind kind,
                   hil_blame blame, hil_time span, unsigned fault)
{
    hil_modbus_event event = *request;
    event.kind = kind;
    event.blame = blame;
    event.span = span;
    event.fault = fault;
    hili_modbus_record_add(bus->wire.record, &event);
}

/* Requests that came in one read may have waited for a stalled host, and so prove less. */
static hil_blame blame_for(const hil_modbus_bus *bus, hil_time start)
{
    bool together = start <= bus->last_frame_end + bus->wire.adapter.character;
    return together ? HIL_BLAME_UNKNOWN : HIL_BLAME_FIRMWARE;
}

static bool checking(const hil_modbus_bus *bus, unsigned check)
{
    return bus->gap_checks & check && hili_modbus_can_judge(&bus->wire, check);
}

static void check_request(hil_modbus_bus *bus, const hili_modbus_piece *piece)
{
    const hili_modbus_wire *wire = &bus->wire;
    const hil_modbus_event *request = &piece->event;
    const hili_modbus_slot *slot = &bus->slot;
    hil_time start = request->time - request->span;
    if (start < slot->until && request->time >= slot->from) {
        report(bus, request, HIL_MODBUS_EVENT_COLLISION,
               slot->fault ? HIL_BLAME_NONE : blame_for(bus, start), 0, slot->fault);
        return;
    }
    if (checking(bus, HIL_MODBUS_GAP_T15) && piece->longest_gap > wire->t15 + wire->adapter.latency)
        report(bus, request, HIL_MODBUS_EVENT_T15, HIL_BLAME_FIRMWARE, piece->longest_gap, 0);
    /* A master cannot know when a reply that a fault holds up will come. */
    hil_time ours = start >= wire->sent_at && !slot->fault ? wire->sent_until : 0;
    hil_time silence = start - MAX(bus->last_frame_end, ours);
    hil_time doubt = ours > bus->last_frame_end ? 0 : wire->adapter.latency;
    if (checking(bus, HIL_MODBUS_GAP_T35) && silence + doubt < wire->t35)
        report(bus, request, HIL_MODBUS_EVENT_T35, blame_for(bus, start), MAX(silence, 0), 0);
}

void hili_modbus_check(hil_modbus_bus *bus, const hili_modbus_piece *piece)
{
    if (piece->event.kind == HIL_MODBUS_EVENT_REQUEST)
        check_request(bus, piece);
    if (piece->event.kind != HIL_MODBUS_EVENT_NOISE)
        bus->last_frame_end = piece->event.time;
}
