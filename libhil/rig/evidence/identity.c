#include "rig/evidence/identity.h"
#include "base/json.h"
#include "base/redact.h"
#include "base/util.h"
#include "port/url.h"
#include "rig/evidence/journal.h"
#include "usb/scan.h"
#include <stdlib.h>
#include <string.h>

static json_t *serial_json(const hil_usb_serial *serial)
{
    const hil_usb_device *device = serial->device;
    unsigned latency = 0;
    hil_usb_get_latency(serial, &latency, NULL);
    return json_pack("{so so so so so so so so}", "path", hili_json_text(device->path), "id",
                     json_sprintf("%04x:%04x", device->vid, device->pid), "manufacturer",
                     hili_json_text(device->manufacturer), "product",
                     hili_json_text(device->product), "serial", hili_json_text(device->serial),
                     "driver", hili_json_text(serial->driver), "tty", hili_json_text(serial->tty),
                     "latency_ms", latency ? json_integer(latency) : json_null());
}

json_t *hili_adapter_json(hil_port *port)
{
    hil_port_info info = hil_port_get_info(port);
    if (!info.usb_vid)
        return json_null();
    char selector[512];
    const char *name = hil_port_name(port);
    snprintf(selector, sizeof selector, "%.*s", (int)strcspn(name, "?"), name);
    hil_usb *usb = NULL;
    const hil_usb_serial *serial = NULL;
    hil_usb_location at;
    if (hil_usb_locate(selector, &at, NULL) == HIL_OK &&
        hili_usb_scan_serials(at.path, &usb, NULL) == HIL_OK)
        hil_usb_select(usb, selector, &serial, NULL);
    json_t *adapter =
        serial ? serial_json(serial)
               : json_pack("{so}", "id", json_sprintf("%04x:%04x", info.usb_vid, info.usb_pid));
    hil_usb_free(usb);
    return adapter;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a board's settings are
static void mask_secrets(json_t *settings)
{
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        json_t *value = json_object_iter_value(at);
        if (json_is_string(value) && hili_is_secret_name(json_object_iter_key(at)))
            json_string_set(value, "***");
        mask_secrets(value);
    }
}

hil_result hili_evidence_add_board(hil_evidence *evidence, const hil_rig_board *board,
                                   const char *port, hil_error **error)
{
    char *json = NULL;
    if (board)
        TRY(hil_rig_board_to_json(board, &json, error));
    json_t *settings = hili_json_reread(json ? json : "{}");
    free(json);
    mask_secrets(settings);
    char *name = hili_url_for_messages(port);
    hil_result result =
        hili_evidence_write_data(evidence, board ? board->name : NULL,
                                 (hili_news){.kind = "claim", .text = name}, settings, error);
    free(name);
    return result;
}
