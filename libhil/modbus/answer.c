/* What a request does: faults, callbacks, the tables and the reply. The bus's lock is held
 * throughout, except while a callback runs. */
#include "base/util.h"
#include "modbus/bus.h"
#include <stdio.h>
#include <string.h>

/* Records something that befell `request`, with `text` for its bytes. */
static void note(hil_modbus_bus *bus, const hil_modbus_event *request, hil_modbus_event_kind kind,
                 unsigned fault, hil_blame blame, const char *text)
{
    hil_modbus_event event = *request;
    event.kind = kind;
    event.fault = fault;
    event.blame = blame;
    event.answered = false;
    event.span = 0;
    event.bytes = (const uint8_t *)text;
    event.size = strlen(text);
    hili_modbus_record_add(bus->wire.record, &event);
}

/* What a write is about to store, from its first register on. */
static void written_values(const hili_modbus_device *device, const hil_modbus_event *request,
                           uint16_t *values)
{
    const hili_modbus_function *function = hili_modbus_function_of(request->function);
    const uint8_t *bytes = request->bytes;
    if (function->request.count_at) {
        hili_modbus_unpack(function->table, bytes + function->request.count_at + 1,
                           request->write_count, values);
    } else if (request->function == HILI_MODBUS_MASK_WRITE) {
        uint16_t keep = hili_be16(bytes + 4);
        hili_modbus_device_get(device, HIL_MODBUS_HOLDING_REGISTERS, request->start, values, 1);
        values[0] = (uint16_t)((values[0] & keep) | (hili_be16(bytes + 6) & ~keep));
    } else {
        values[0] =
            request->function == HILI_MODBUS_WRITE_COIL ? bytes[4] != 0 : hili_be16(bytes + 4);
    }
}

/* Returns an exception code, or 0. */
static unsigned run_hook(hil_modbus_bus *bus, hili_modbus_hook hook,
                         const hil_modbus_access *access, const hil_modbus_event *request)
{
    hili_modbus_device *device = bus->devices[access->address];
    uint16_t before[HILI_MODBUS_MAX_VALUES];
    uint16_t values[HILI_MODBUS_MAX_VALUES];
    size_t skipped = access->write ? access->start - request->write_start : 0;
    if (access->write)
        written_values(device, request, before);
    else
        hili_modbus_device_get(device, access->table, access->start, before, access->count);
    memcpy(values, before + skipped, access->count * sizeof *values);

    int answer = 0;
    hili_modbus_worker *worker = bus->worker;
    pthread_mutex_unlock(&bus->lock);
    hil_result result = hili_modbus_worker_run(worker, &hook, access, values, &answer,
                                               hil_deadline_in(hook.limit, bus->stop));
    pthread_mutex_lock(&bus->lock);

    if (result == HIL_OK && answer >= 0 && answer <= UINT8_MAX) {
        /* Only what it changed, or a value that it set by other means would be undone. */
        for (unsigned i = 0; !answer && !access->write && i < access->count; i++)
            if (values[i] != before[i])
                hili_modbus_device_set(device, access->table, access->start + i, &values[i], 1);
        return (unsigned)answer;
    }
    char text[64] = "the callback failed";
    if (result == HIL_ERR_TIMEOUT)
        snprintf(text, sizeof text, "the callback took more than %g ms",
                 (double)hook.limit / HIL_MS);
    if (result != HIL_ERR_CANCELLED)
        note(bus, request, HIL_MODBUS_EVENT_CALLBACK, 0,
             result == HIL_OK ? HIL_BLAME_USAGE : HIL_BLAME_UNKNOWN, text);
    return HILI_MODBUS_DEVICE_FAILURE;
}

static unsigned run_hooks(hil_modbus_bus *bus, unsigned address, const hil_modbus_event *request,
                          bool write)
{
    const hili_modbus_function *function = hili_modbus_function_of(request->function);
    size_t start = write ? request->write_start : request->start;
    size_t end = start + (write ? request->write_count : function->most_read ? request->count : 0);
    unsigned exception = 0;
    for (size_t i = 0; i < bus->hook_count && !exception; i++) {
        hil_modbus_access access = bus->hooks[i].range;
        size_t from = MAX(start, access.start);
        size_t to = MIN(end, access.start + access.count);
        if (access.address != address || (int)access.table != function->table || from >= to)
            continue;
        access = (hil_modbus_access){address, access.table, (unsigned)from, to - from, write};
        exception = run_hook(bus, bus->hooks[i], &access, request);
    }
    return exception;
}

/* Unless `exception` is set already, or comes to be, applies the request and builds the reply. */
static hil_result carry_out(hil_modbus_bus *bus, unsigned address, const hil_modbus_event *request,
                            unsigned *exception, hili_modbus_kept *reply, hil_error **error)
{
    if (!*exception)
        *exception = hili_modbus_device_check(bus->devices[address], request);
    if (!*exception)
        *exception = run_hooks(bus, address, request, true);
    if (!*exception)
        *exception = run_hooks(bus, address, request, false);
    if (!*exception)
        return hili_modbus_engine_run(bus->engine, bus->devices[address], request, reply->bytes,
                                      &reply->event.size, error);
    reply->bytes[0] = request->address;
    reply->bytes[1] = request->function | HILI_MODBUS_EXCEPTION_BIT;
    reply->bytes[2] = (uint8_t)*exception;
    reply->event.size = hili_modbus_seal(reply->bytes, 3);
    return HIL_OK;
}

static hil_result broadcast(hil_modbus_bus *bus, const hil_modbus_event *request, hil_error **error)
{
    hili_modbus_kept unsent;
    for (unsigned address = 1; request->write_count && address < COUNT(bus->devices); address++)
        if (bus->devices[address])
            TRY(carry_out(bus, address, request, &(unsigned){0}, &unsent, error));
    return HIL_OK;
}

static void prepare(hil_modbus_bus *bus, const hil_modbus_event *request,
                    const hili_modbus_effect *effect, hili_modbus_reply *reply)
{
    hil_modbus_event *event = &reply->kept.event;
    event->kind = HIL_MODBUS_EVENT_REPLY;
    event->span = 0;
    event->answered = false;
    event->size =
        hili_modbus_effect_apply(effect, reply->kept.bytes, event->size, &reply->split_at);
    reply->due = request->time + (effect->delayed ? effect->delay : bus->wire.turnaround);
    reply->gap = effect->gap;
    reply->sent = 0;
    reply->mirrored =
        event->size <= request->size && memcmp(reply->kept.bytes, request->bytes, event->size) == 0;
    if (effect->drop)
        event->size = 0;
}

static hil_result unicast(hil_modbus_bus *bus, hil_modbus_event *request, hili_modbus_reply *reply,
                          hil_error **error)
{
    hili_modbus_effect effect = {0};
    /* Their numbers: a hook may add or clear faults. */
    unsigned hits[HILI_MODBUS_MOST_IN_FORCE];
    size_t hit_count = 0;
    for (size_t i = 0; i < bus->in_force_count; i++)
        if (hili_modbus_fault_try(&bus->faults[bus->in_force[i]], request, &effect))
            hits[hit_count++] = bus->in_force[i] + 1;
    request->fault = hit_count ? hits[0] : 0;
    unsigned exception = (unsigned)effect.exception;
    reply->kept.event = *request;
    hil_result result = carry_out(bus, request->address, request, &exception, &reply->kept, error);
    reply->kept.event.exception = (uint8_t)exception;
    request->answered = result == HIL_OK && !exception && !request->fault;
    hili_modbus_record_add(bus->wire.record, request);
    for (size_t i = 0; i < hit_count; i++)
        note(bus, request, HIL_MODBUS_EVENT_FAULT, hits[i], HIL_BLAME_NONE,
             bus->faults[hits[i] - 1].text);
    if (result == HIL_OK)
        prepare(bus, request, &effect, reply);
    return result;
}

hil_result hili_modbus_answer(hil_modbus_bus *bus, hil_modbus_event *request,
                              hili_modbus_reply *reply, hil_error **error)
{
    hil_result result = HIL_OK;
    reply->kept.event.size = 0;
    pthread_mutex_lock(&bus->lock);
    if (bus->wire.framer.ours[request->address]) {
        result = unicast(bus, request, reply, error);
    } else {
        /* Applied first, so that whoever sees it in the record finds the new values. */
        if (!request->address)
            result = broadcast(bus, request, error);
        hili_modbus_record_add(bus->wire.record, request);
    }
    pthread_mutex_unlock(&bus->lock);
    return result;
}
