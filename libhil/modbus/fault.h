/* Faults: what they are, which requests they hit, and what they do to a reply. No I/O. */
#ifndef HILI_MODBUS_FAULT_H
#define HILI_MODBUS_FAULT_H

#include "modbus/filter.h"

typedef struct hili_modbus_effect {
    bool delayed, split, crc, drop, readdressed;
    hil_time delay, gap;
    uint64_t split_at, exception, address, truncate, noise;
    uint64_t noise_seed;
} hili_modbus_effect;

typedef struct hili_modbus_fault {
    char *text;
    hili_modbus_effect effect;
    hili_modbus_filter filter;
    uint64_t nth, count;
    double probability;
    uint64_t random;
    bool optional, armed;
    uint64_t matched, fired;
} hili_modbus_fault;

/* Leaves `text` for the caller to set. */
hil_result hili_modbus_fault_parse(const char *text, hili_modbus_fault *fault, hil_error **error);
/* Whether it is neither cleared nor spent. */
bool hili_modbus_fault_in_force(const hili_modbus_fault *fault);
/* Counts `request` against the fault's limits. If it fires, adds what it does to `total`. */
bool hili_modbus_fault_try(hili_modbus_fault *fault, const hil_modbus_event *request,
                           hili_modbus_effect *total);
/* Changes a frame that has room for HIL_MODBUS_MAX_EVENT_BYTES, and returns its new size. Sets
 * `split_at` to the number of bytes before the gap, or to the size if there is none. */
size_t hili_modbus_effect_apply(const hili_modbus_effect *effect, uint8_t *frame, size_t size,
                                size_t *split_at);

#endif
