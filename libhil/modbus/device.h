/* A device's four tables. The caller serialises access. */
#ifndef HILI_MODBUS_DEVICE_H
#define HILI_MODBUS_DEVICE_H

#include "modbus/frame.h"
#include <hil/modbus/map.h>

enum { HILI_MODBUS_MAX_IDENTITY = HIL_MODBUS_MAX_ADU - 5 };

/* Only the pages that are touched take memory. */
typedef struct hili_modbus_device {
    bool mapped;
    uint8_t identity[HILI_MODBUS_MAX_IDENTITY];
    size_t identity_size;
    uint8_t bits[2][HILI_MODBUS_TABLE_SIZE];
    uint16_t registers[2][HILI_MODBUS_TABLE_SIZE];
    uint8_t access[4][HILI_MODBUS_TABLE_SIZE]; /* if mapped */
} hili_modbus_device;

/* free() frees it. */
hil_result hili_modbus_device_new(unsigned address, const hil_modbus_map *map,
                                  hili_modbus_device **out, hil_error **error);
/* Whether it has all of a range that lies within the table, and lets a master write it. */
bool hili_modbus_device_has(const hili_modbus_device *device, hil_modbus_table table,
                            unsigned start, size_t count, bool writable);
void hili_modbus_device_get(const hili_modbus_device *device, hil_modbus_table table,
                            unsigned start, uint16_t *values, size_t count);
void hili_modbus_device_set(hili_modbus_device *device, hil_modbus_table table, unsigned start,
                            const uint16_t *values, size_t count);
/* The exception that a described request draws from it, or 0. */
unsigned hili_modbus_device_check(const hili_modbus_device *device,
                                  const hil_modbus_event *request);

/* Carries out requests, with libmodbus. */
typedef struct hili_modbus_engine hili_modbus_engine;

hil_result hili_modbus_engine_new(hili_modbus_engine **out, hil_error **error);
void hili_modbus_engine_free(hili_modbus_engine *engine);
/* Applies a request that passed _check(), and writes the reply, which a broadcast does not have. */
hil_result hili_modbus_engine_run(hili_modbus_engine *engine, hili_modbus_device *device,
                                  const hil_modbus_event *request,
                                  uint8_t reply[HIL_MODBUS_MAX_ADU], size_t *size,
                                  hil_error **error);

#endif
