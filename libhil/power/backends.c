#include "power/backends.h"

#include "base/util.h"
#include <string.h>

#ifdef HILI_RAIL_HUB
#define HUB &hili_hub_rail
#else
#define HUB NULL
#endif
#ifdef HILI_RAIL_GPIO
#define GPIO &hili_gpio_rail
#else
#define GPIO NULL
#endif
#ifdef HILI_RAIL_FTDI
#define FTDI &hili_ftdi_rail
#else
#define FTDI NULL
#endif
#ifdef HILI_RAIL_PLUG
#define PLUG(ops) &(ops)
#else
#define PLUG(ops) NULL
#endif
#ifdef HILI_RAIL_MODBUS
#define MODBUS &hili_modbus_rail
#else
#define MODBUS NULL
#endif

static const struct {
    const char *scheme;
    const hil_rail_ops *ops; /* NULL if it was left out */
    const char *feature;
} backends[] = {
    {"hub", HUB, "libusb"},
    {"gpio", GPIO, "gpiod"},
    {"ftdi", FTDI, "ftdi and libusb"},
    {"scpi", &hili_scpi_rail, NULL},
    {"shelly", PLUG(hili_shelly_rail), "curl"},
    {"tasmota", PLUG(hili_tasmota_rail), "curl"},
    {"modbus", MODBUS, "modbus"},
    {"command", &hili_command_rail, NULL},
};

hil_result hili_rail_find_backend(const char *uri, size_t length, const hil_rail_ops **out,
                                  hil_error **error)
{
    for (size_t i = 0; i < COUNT(backends); i++) {
        if (strlen(backends[i].scheme) != length || uri[length] != ':' ||
            strncasecmp(uri, backends[i].scheme, length) != 0)
            continue;
        if (!backends[i].ops)
            return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                        "this build has no %s rails: configure it with %s enabled",
                        backends[i].scheme, backends[i].feature);
        *out = backends[i].ops;
        return HIL_OK;
    }
    return FAIL_USAGE(error, "a rail starts with hub:, gpio:, ftdi:, scpi:, shelly:, tasmota:, "
                             "modbus: or command:, as in hub:1-2:3 or scpi://host:5025/1");
}
