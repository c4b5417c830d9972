/* The built-in back ends. Adding one is a file, a line here and a row in backends.c. */
#ifndef HILI_POWER_BACKENDS_H
#define HILI_POWER_BACKENDS_H

#include <hil/power.h>
#include <hil/usb.h>
#include <jansson.h>

extern const hil_rail_ops hili_hub_rail, hili_gpio_rail, hili_ftdi_rail, hili_scpi_rail,
    hili_shelly_rail, hili_tasmota_rail, hili_modbus_rail, hili_command_rail;

/* The built-in back end for the first `length` bytes of `uri`. */
hil_result hili_rail_find_backend(const char *uri, size_t length, const hil_rail_ops **out,
                                  hil_error **error);

/* For hil_rail_list_new(). A device that cannot be asked is listed with the reason. */
void hili_rail_list_add(hil_rail_list *list, hil_rail_state state, const char *description,
                        const char *uri_format, ...) HIL_PRINTF(4, 5);
void hili_hub_list(const hil_usb *usb, hil_rail_list *list, hil_deadline deadline);
void hili_ftdi_list(const hil_usb *usb, hil_rail_list *list);
void hili_gpio_list(hil_rail_list *list);

static inline hil_rail_state hili_rail_state_of(bool on)
{
    return on ? HIL_RAIL_ON : HIL_RAIL_OFF;
}

static inline json_t *hili_rail_state_json(hil_rail_state state)
{
    return state == HIL_RAIL_UNKNOWN ? json_null() : json_boolean(state == HIL_RAIL_ON);
}

#endif
