#ifndef HILI_MODBUS_CONFIG_H
#define HILI_MODBUS_CONFIG_H

#include <hil/modbus/line.h>

struct hil_modbus_config {
    hil_modbus_echo echo;
    hil_modbus_rs485 rs485;
    unsigned before_ms, after_ms;
    hil_time turnaround, latency;
    unsigned gap_checks;
    size_t record_size;
    char *capture;
};

/* A shallow copy of `config`, or the defaults for NULL. */
hil_modbus_config hili_modbus_config_or_default(const hil_modbus_config *config);

#endif
