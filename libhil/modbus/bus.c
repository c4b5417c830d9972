#include "modbus/bus.h"
#include "base/buffer.h"
#include "base/util.h"
#include "base/wait.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_FAULTS = 100000 };

hil_result hil_modbus_bus_open(hil_port *port, const hil_modbus_config *config,
                               hil_modbus_bus **out, hil_error **error)
{
    hil_modbus_bus *bus = calloc(1, sizeof *bus);
    if (!bus)
        return FAIL_MEMORY(error);
    pthread_mutex_init(&bus->lock, NULL);
    pthread_mutex_init(&bus->running, NULL);
    hil_modbus_config settings = hili_modbus_config_or_default(config);
    bus->gap_checks = settings.gap_checks;
    hil_result result = hil_cancel_new(&bus->stop, error);
    if (result == HIL_OK)
        result = hili_modbus_wire_open(&bus->wire, port, &settings, error);
    if (result == HIL_OK)
        *out = bus;
    else
        hil_modbus_bus_close(bus);
    return result;
}

hil_result hil_modbus_monitor_open(hil_port *port, const hil_modbus_config *config,
                                   hil_modbus_bus **out, hil_error **error)
{
    TRY(hil_modbus_bus_open(port, config, out, error));
    (*out)->monitor = true;
    return HIL_OK;
}

void hil_modbus_bus_close(hil_modbus_bus *bus)
{
    if (!bus)
        return;
    hil_modbus_bus_stop(bus);
    hili_modbus_worker_free(bus->worker);
    hili_modbus_wire_close(&bus->wire);
    hili_modbus_engine_free(bus->engine);
    for (size_t i = 0; i < COUNT(bus->devices); i++)
        free(bus->devices[i]);
    for (size_t i = 0; i < bus->fault_count; i++)
        free(bus->faults[i].text);
    free(bus->faults);
    free(bus->hooks);
    hil_cancel_free(bus->stop);
    pthread_mutex_destroy(&bus->lock);
    pthread_mutex_destroy(&bus->running);
    free(bus);
}

static hil_result start(hil_modbus_bus *bus, hil_error **error)
{
    if (bus->started || bus->stopped)
        return FAIL_USAGE(error, "a bus starts only once");
    TRY(hili_thread_start(&bus->thread, "hil-modbus", hili_modbus_serve, bus, error));
    hili_modbus_record_set_listening(bus->wire.record, true);
    bus->started = true;
    return HIL_OK;
}

hil_result hil_modbus_bus_start(hil_modbus_bus *bus, hil_error **error)
{
    pthread_mutex_lock(&bus->running);
    hil_result result = start(bus, error);
    pthread_mutex_unlock(&bus->running);
    return result;
}

void hil_modbus_bus_stop(hil_modbus_bus *bus)
{
    pthread_mutex_lock(&bus->running);
    if (bus->started && !bus->stopped) {
        hil_cancel_request(bus->stop);
        pthread_join(bus->thread, NULL);
        hili_modbus_record_set_listening(bus->wire.record, false);
    }
    bus->stopped = true;
    pthread_mutex_unlock(&bus->running);
}

hil_modbus_record *hil_modbus_bus_record(hil_modbus_bus *bus)
{
    return bus->wire.record;
}

static hil_result unlock(hil_modbus_bus *bus, hil_result result)
{
    pthread_mutex_unlock(&bus->lock);
    return result;
}

static hil_result add_device(hil_modbus_bus *bus, unsigned address, const hil_modbus_map *map,
                             hil_error **error)
{
    if (bus->monitor)
        return FAIL_USAGE(error, "a monitor only listens, and takes no devices");
    if (!address || address > HIL_MODBUS_MAX_ADDRESS)
        return FAIL_USAGE(error, "a device's address is 1 to 247, not %u", address);
    if (bus->devices[address])
        return FAIL_USAGE(error, "the bus already has a device %u", address);
    if (!bus->engine)
        TRY(hili_modbus_engine_new(&bus->engine, error));
    TRY(hili_modbus_device_new(address, map, &bus->devices[address], error));
    bus->wire.framer.ours[address] = true;
    return HIL_OK;
}

hil_result hil_modbus_bus_add_device(hil_modbus_bus *bus, unsigned address,
                                     const hil_modbus_map *map, hil_error **error)
{
    pthread_mutex_lock(&bus->lock);
    return unlock(bus, add_device(bus, address, map, error));
}

/* A device is never removed and its layout never changes, so what this finds needs no lock. */
static hil_result check_device(hil_modbus_bus *bus, unsigned address, hil_error **error)
{
    if (address > HIL_MODBUS_MAX_ADDRESS || !bus->wire.framer.ours[address])
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "the bus has no device %u", address);
    return HIL_OK;
}

static hil_result check_range(hil_modbus_bus *bus, unsigned address, hil_modbus_table table,
                              unsigned start, size_t count, hil_error **error)
{
    TRY(check_device(bus, address, error));
    TRY(hili_modbus_check_range(table, start, count, HILI_MODBUS_TABLE_SIZE, error));
    for (size_t i = start; i < start + count; i++)
        if (!hili_modbus_device_has(bus->devices[address], table, (unsigned)i, 1, false))
            return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                        "the map of device %u has no %s %zu (counting from 0)", address,
                        hil_modbus_table_name(table), i);
    return HIL_OK;
}

hil_result hil_modbus_bus_set_identity(hil_modbus_bus *bus, unsigned address, const void *data,
                                       size_t size, hil_error **error)
{
    TRY(check_device(bus, address, error));
    if (!size || size > HILI_MODBUS_MAX_IDENTITY)
        return FAIL_USAGE(error, "an identity is 1 to %d bytes, not %zu", HILI_MODBUS_MAX_IDENTITY,
                          size);
    pthread_mutex_lock(&bus->lock);
    memcpy(bus->devices[address]->identity, data, size);
    bus->devices[address]->identity_size = size;
    return unlock(bus, HIL_OK);
}

hil_result hil_modbus_bus_set(hil_modbus_bus *bus, unsigned address, hil_modbus_table table,
                              unsigned start, const uint16_t *values, size_t count,
                              hil_error **error)
{
    TRY(check_range(bus, address, table, start, count, error));
    TRY(hili_modbus_check_values(table, values, count, error));
    pthread_mutex_lock(&bus->lock);
    hili_modbus_device_set(bus->devices[address], table, start, values, count);
    return unlock(bus, HIL_OK);
}

hil_result hil_modbus_bus_get(hil_modbus_bus *bus, unsigned address, hil_modbus_table table,
                              unsigned start, uint16_t *out_values, size_t count, hil_error **error)
{
    TRY(check_range(bus, address, table, start, count, error));
    pthread_mutex_lock(&bus->lock);
    hili_modbus_device_get(bus->devices[address], table, start, out_values, count);
    return unlock(bus, HIL_OK);
}

static hil_result add_hook(hil_modbus_bus *bus, const hili_modbus_hook *hook, hil_error **error)
{
    if (!bus->worker)
        TRY(hili_modbus_worker_new(&bus->worker, error));
    hili_modbus_hook *added = hili_array_push(&bus->hooks, &bus->hook_count, sizeof *added);
    if (!added)
        return FAIL_MEMORY(error);
    *added = *hook;
    return HIL_OK;
}

hil_result hil_modbus_bus_add_callback(hil_modbus_bus *bus, unsigned address,
                                       hil_modbus_table table, unsigned start, size_t count,
                                       hil_time limit, hil_modbus_callback callback, void *user,
                                       hil_error **error)
{
    TRY(check_range(bus, address, table, start, count, error));
    if (!callback || limit <= 0)
        return FAIL_USAGE(error, "a callback needs a function and a time limit above zero");
    hili_modbus_hook hook = {{address, table, start, count, false}, limit, callback, user};
    pthread_mutex_lock(&bus->lock);
    return unlock(bus, add_hook(bus, &hook, error));
}

static void retire_faults(hil_modbus_bus *bus)
{
    size_t kept = 0;
    for (size_t i = 0; i < bus->in_force_count; i++)
        if (hili_modbus_fault_in_force(&bus->faults[bus->in_force[i]]))
            bus->in_force[kept++] = bus->in_force[i];
    bus->in_force_count = kept;
}

hil_result hil_modbus_bus_add_fault(hil_modbus_bus *bus, const char *text, unsigned *out,
                                    hil_error **error)
{
    if (bus->monitor)
        return FAIL_USAGE(error, "a monitor only listens, and takes no faults");
    hili_modbus_fault fault;
    TRY(hili_modbus_fault_parse(text, &fault, error));
    pthread_mutex_lock(&bus->lock);
    retire_faults(bus);
    if (bus->in_force_count == HILI_MODBUS_MOST_IN_FORCE)
        return unlock(bus, FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                                "%d Modbus faults are in force already; clear some",
                                HILI_MODBUS_MOST_IN_FORCE));
    if (bus->fault_count == MOST_FAULTS)
        return unlock(
            bus,
            FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                 "this bus has had %d Modbus faults, and keeps each for its verdict; open another",
                 MOST_FAULTS));
    fault.text = strdup(text);
    hili_modbus_fault *added =
        fault.text ? hili_array_push(&bus->faults, &bus->fault_count, sizeof *added) : NULL;
    if (!added) {
        free(fault.text);
        return unlock(bus, FAIL_MEMORY(error));
    }
    *added = fault;
    bus->in_force[bus->in_force_count++] = (unsigned)bus->fault_count - 1;
    if (out)
        *out = (unsigned)bus->fault_count;
    return unlock(bus, HIL_OK);
}

hil_result hil_modbus_bus_clear_fault(hil_modbus_bus *bus, unsigned fault, hil_error **error)
{
    pthread_mutex_lock(&bus->lock);
    if (fault > bus->fault_count)
        return unlock(bus, FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "no fault %u", fault));
    for (size_t i = fault ? fault - 1 : 0; i < (fault ? fault : bus->fault_count); i++)
        bus->faults[i].armed = false;
    return unlock(bus, HIL_OK);
}

uint64_t hil_modbus_bus_fault_count(hil_modbus_bus *bus, unsigned fault)
{
    pthread_mutex_lock(&bus->lock);
    uint64_t fired = fault && fault <= bus->fault_count ? bus->faults[fault - 1].fired : 0;
    pthread_mutex_unlock(&bus->lock);
    return fired;
}
