#include "modbus/config.h"
#include "base/util.h"
#include <stdlib.h>
#include <string.h>

hil_modbus_config hili_modbus_config_or_default(const hil_modbus_config *config)
{
    return config ? *config
                  : (hil_modbus_config){.turnaround = -1, .latency = -1, .record_size = 65536};
}

hil_result hil_modbus_config_new(hil_modbus_config **out, hil_error **error)
{
    hil_modbus_config *config = malloc(sizeof *config);
    if (!config)
        return FAIL_MEMORY(error);
    *config = hili_modbus_config_or_default(NULL);
    *out = config;
    return HIL_OK;
}

void hil_modbus_config_free(hil_modbus_config *config)
{
    if (config)
        free(config->capture);
    free(config);
}

void hil_modbus_config_set_echo(hil_modbus_config *config, hil_modbus_echo echo)
{
    config->echo = echo;
}

void hil_modbus_config_set_rs485(hil_modbus_config *config, hil_modbus_rs485 mode,
                                 unsigned before_ms, unsigned after_ms)
{
    config->rs485 = mode;
    config->before_ms = before_ms;
    config->after_ms = after_ms;
}

void hil_modbus_config_set_turnaround(hil_modbus_config *config, hil_time span)
{
    config->turnaround = span;
}

void hil_modbus_config_set_latency(hil_modbus_config *config, hil_time span)
{
    config->latency = span;
}

void hil_modbus_config_set_gap_checks(hil_modbus_config *config, unsigned checks)
{
    config->gap_checks = checks;
}

void hil_modbus_config_set_record_size(hil_modbus_config *config, size_t events)
{
    config->record_size = events;
}

hil_result hil_modbus_config_set_capture(hil_modbus_config *config, const char *path,
                                         hil_error **error)
{
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy)
        return FAIL_MEMORY(error);
    free(config->capture);
    config->capture = copy;
    return HIL_OK;
}
