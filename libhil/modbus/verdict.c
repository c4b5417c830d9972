/* Summing a bus up. */
#include "base/json.h"
#include "base/util.h"
#include "modbus/bus.h"
#include <inttypes.h>

hil_result hil_modbus_bus_check_fault(hil_modbus_bus *bus, unsigned fault, hil_error **error)
{
    pthread_mutex_lock(&bus->lock);
    hil_result result = fault > bus->fault_count
                            ? FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "no fault %u", fault)
                            : HIL_OK;
    for (size_t i = 0; i < bus->fault_count && result == HIL_OK; i++) {
        const hili_modbus_fault *armed = &bus->faults[i];
        if ((!fault || fault == i + 1) && !armed->fired && !armed->optional)
            result = FAIL(error, HIL_ERR_FAILED, HIL_BLAME_UNKNOWN,
                          "fault '%s' never fired: it matched %" PRIu64 " of %" PRIu64
                          " requests; check its limits, or add ',optional'",
                          armed->text, armed->matched,
                          hil_modbus_record_count(bus->wire.record, HIL_MODBUS_EVENT_REQUEST));
    }
    pthread_mutex_unlock(&bus->lock);
    return result;
}

static hil_result check_fine_enough(const hil_modbus_bus *bus, unsigned check, hil_error **error)
{
    const hili_modbus_wire *wire = &bus->wire;
    if (!(bus->gap_checks & check) || hili_modbus_can_judge(wire, check))
        return HIL_OK;
    bool inner = check == HIL_MODBUS_GAP_T15;
    return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                "%s: the adapter's latency of %.2f ms is too coarse to judge %s (%.2f ms); %s",
                hil_port_name(wire->port), (double)wire->adapter.latency / HIL_MS,
                inner ? "t1.5" : "t3.5", (double)(inner ? wire->t15 : wire->t35) / HIL_MS,
                wire->adapter.untuned ? hil_error_message(wire->adapter.untuned)
                                      : "use a lower baud rate or a faster adapter");
}

hil_result hil_modbus_bus_verdict(hil_modbus_bus *bus, hil_error **error)
{
    TRY(hili_modbus_record_verdict(bus->wire.record, error));
    TRY(hil_modbus_bus_check_fault(bus, 0, error));
    TRY(check_fine_enough(bus, HIL_MODBUS_GAP_T15, error));
    return check_fine_enough(bus, HIL_MODBUS_GAP_T35, error);
}

static double in_us(hil_time span)
{
    return (double)span / HIL_US;
}

static json_t *adapter_json(const hili_modbus_wire *wire)
{
    static const char *const echoes[] = {"unknown", "off", "on"};
    const hili_modbus_adapter *adapter = &wire->adapter;
    return json_pack("{sf sb ss so}", "latency_us", in_us(adapter->latency), "rs485",
                     adapter->rs485, "echo", echoes[wire->echo], "warning",
                     hili_json_text(adapter->untuned ? hil_error_message(adapter->untuned) : NULL));
}

static json_t *timing_json(const hili_modbus_wire *wire)
{
    return json_pack("{sf sf sf sb sb}", "t15_us", in_us(wire->t15), "t35_us", in_us(wire->t35),
                     "turnaround_us", in_us(wire->turnaround), "can_judge_t15",
                     hili_modbus_can_judge(wire, HIL_MODBUS_GAP_T15), "can_judge_t35",
                     hili_modbus_can_judge(wire, HIL_MODBUS_GAP_T35));
}

static json_t *fault_json(const hili_modbus_fault *fault)
{
    return json_pack("{so sI sI sb}", "text", hili_json_text(fault->text), "matched",
                     (json_int_t)fault->matched, "fired", (json_int_t)fault->fired, "armed",
                     fault->armed);
}

hil_result hil_modbus_bus_to_json(hil_modbus_bus *bus, char **out_text, hil_error **error)
{
    json_t *devices = json_array();
    json_t *faults = json_array();
    json_t *events = json_object();
    pthread_mutex_lock(&bus->lock);
    for (size_t i = 0; i < COUNT(bus->devices); i++)
        if (bus->devices[i])
            hili_json_push(&devices, json_integer((json_int_t)i));
    for (size_t i = 0; i < bus->fault_count; i++)
        hili_json_push(&faults, fault_json(&bus->faults[i]));
    pthread_mutex_unlock(&bus->lock);
    for (unsigned i = 0; i < HILI_MODBUS_KINDS; i++) {
        hil_modbus_event_kind kind = (hil_modbus_event_kind)i;
        hili_json_put(&events, hil_modbus_event_kind_name(kind),
                      json_integer((json_int_t)hil_modbus_record_count(bus->wire.record, kind)));
    }
    return hili_json_finish(json_pack("{so so so so so}", "devices", devices, "events", events,
                                      "faults", faults, "adapter", adapter_json(&bus->wire),
                                      "timing", timing_json(&bus->wire)),
                            out_text, error);
}
