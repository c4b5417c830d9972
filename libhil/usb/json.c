#include "base/json.h"

#include "base/util.h"
#include <hil/usb.h>

static json_t *id_json(uint16_t id)
{
    return json_sprintf("%04x", id);
}

/* What a port and its device have in common. */
static json_t *identity_json(const hil_usb_device *device)
{
    return json_pack("{ss so so so so so}", "path", device->path, "vid", id_json(device->vid),
                     "pid", id_json(device->pid), "serial", hili_json_text(device->serial),
                     "manufacturer", hili_json_text(device->manufacturer), "product",
                     hili_json_text(device->product));
}

/* Appends `item` with `more` merged into it, and releases both. */
static bool append(json_t *list, json_t *item, json_t *more)
{
    bool merged = json_object_update_new(item, more) == 0;
    return json_array_append_new(list, item) == 0 && merged;
}

static bool add_port(json_t *list, const hil_usb_serial *serial)
{
    return append(list,
                  json_pack("{ss so si si so so}", "uri", serial->uri, "tty",
                            hili_json_text(serial->tty), "interface", (int)serial->interface,
                            "port_number", (int)serial->port_number, "driver",
                            hili_json_text(serial->driver), "by_path",
                            hili_json_text(serial->by_path)),
                  identity_json(serial->device));
}

static bool add_device(json_t *list, const hil_usb_device *device)
{
    return append(list, identity_json(device),
                  json_pack("{ss? si si si}", "parent", device->parent, "port", (int)device->port,
                            "speed", (int)device->speed, "hub_ports", (int)device->hub_ports));
}

hil_result hil_usb_to_json(const hil_usb *usb, const char *selector, char **out_text,
                           hil_error **error)
{
    size_t count;
    if (selector)
        TRY(hil_usb_count_matches(usb, selector, &count, error));
    json_t *ports = json_array();
    json_t *devices = json_array();
    bool complete = true;
    for (size_t i = 0; i < hil_usb_serial_count(usb); i++) {
        const hil_usb_serial *serial = hil_usb_serial_at(usb, i);
        bool wanted = !selector;
        if (wanted || (hil_usb_matches(serial, selector, &wanted, NULL) == HIL_OK && wanted))
            complete &= add_port(ports, serial);
    }
    for (size_t i = 0; i < hil_usb_device_count(usb); i++)
        complete &= add_device(devices, hil_usb_device_at(usb, i));
    json_t *value = json_pack("{so so}", "ports", ports, "devices", devices);
    if (!complete) {
        json_decref(value);
        value = NULL;
    }
    return hili_json_finish(value, out_text, error);
}
