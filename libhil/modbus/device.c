#include "modbus/device.h"
#include "base/util.h"
#include <stdlib.h>
#include <string.h>

enum { ABSENT, READ_ONLY, WRITABLE };

static size_t apply_map(hili_modbus_device *device, unsigned address, const hil_modbus_map *map)
{
    size_t rows = 0;
    for (size_t i = 0; i < hil_modbus_map_size(map); i++) {
        const hil_modbus_point *point = hil_modbus_map_point(map, i);
        if (point->address && point->address != address)
            continue;
        memset(&device->access[point->table][point->start], point->read_only ? READ_ONLY : WRITABLE,
               point->count);
        hili_modbus_device_set(device, point->table, point->start, point->initial, point->count);
        rows++;
    }
    return rows;
}

hil_result hili_modbus_device_new(unsigned address, const hil_modbus_map *map,
                                  hili_modbus_device **out, hil_error **error)
{
    hili_modbus_device *device = calloc(1, sizeof *device);
    if (!device)
        return FAIL_MEMORY(error);
    /* An ID, the run indicator, and free text. */
    const uint8_t identity[] = {(uint8_t)address, 0xff, 'l', 'i', 'b', 'h', 'i', 'l'};
    memcpy(device->identity, identity, sizeof identity);
    device->identity_size = sizeof identity;
    device->mapped = map != NULL;
    if (map && !apply_map(device, address, map)) {
        free(device);
        return FAIL_USAGE(error, "the map's device column has no row for device %u", address);
    }
    *out = device;
    return HIL_OK;
}

bool hili_modbus_device_has(const hili_modbus_device *device, hil_modbus_table table,
                            unsigned start, size_t count, bool writable)
{
    for (size_t i = 0; device->mapped && i < count; i++)
        if (device->access[table][start + i] < (writable ? WRITABLE : READ_ONLY))
            return false;
    return true;
}

void hili_modbus_device_get(const hili_modbus_device *device, hil_modbus_table table,
                            unsigned start, uint16_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = hili_modbus_is_bits(table) ? device->bits[table % 2][start + i]
                                               : device->registers[table % 2][start + i];
}

void hili_modbus_device_set(hili_modbus_device *device, hil_modbus_table table, unsigned start,
                            const uint16_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (hili_modbus_is_bits(table))
            device->bits[table % 2][start + i] = values[i] != 0;
        else
            device->registers[table % 2][start + i] = values[i];
    }
}

unsigned hili_modbus_device_check(const hili_modbus_device *device, const hil_modbus_event *request)
{
    unsigned exception = hili_modbus_check_request(request);
    if (exception || !request->count)
        return exception;
    hil_modbus_table table = (hil_modbus_table)hili_modbus_function_of(request->function)->table;
    bool present =
        hili_modbus_device_has(device, table, request->start, request->count, false) &&
        hili_modbus_device_has(device, table, request->write_start, request->write_count, true);
    return present ? 0 : HILI_MODBUS_ILLEGAL_ADDRESS;
}
