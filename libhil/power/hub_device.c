/* The requests are those of USB 2.0, section 11.24, and USB 3.2, section 10.16. */
#include "power/hub_device.h"

#include "base/util.h"
#include "power/backends.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define PORT_POWER 8
#define POWER_BIT 0x0100
#define SUPER_SPEED_POWER_BIT 0x0200

typedef struct request {
    uint8_t type, code;
    uint16_t value, port;
    int least; /* the shortest reply that will do */
} request;

static hil_result ask(const hili_hub *hub, request setup, uint8_t *reply, uint16_t capacity,
                      hil_deadline deadline, hil_error **error)
{
    int size = hub->libusb->libusb_control_transfer(
        hub->node.handle, LIBUSB_REQUEST_TYPE_CLASS | setup.type, setup.code, setup.value,
        setup.port, reply, capacity, (unsigned)hili_usbdev_timeout(deadline));
    if (size < setup.least)
        return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "hub %s failed a request: %s",
                    hub->device->path,
                    size < 0 ? hub->libusb->libusb_strerror(size) : "its reply is short");
    return HIL_OK;
}

hil_result hili_hub_open(hili_hub *hub, hil_deadline deadline, hil_error **error)
{
    uint8_t descriptor[15];
    bool super = hub->device->speed >= HILI_SUPER_SPEED;
    request setup = {LIBUSB_ENDPOINT_IN | LIBUSB_RECIPIENT_DEVICE, LIBUSB_REQUEST_GET_DESCRIPTOR,
                     (super ? LIBUSB_DT_SUPERSPEED_HUB : LIBUSB_DT_HUB) << 8, 0, 5};
    TRY(hili_usbdev_open(hub->libusb, hub->device, &hub->node, error));
    TRY(ask(hub, setup, descriptor, super ? 12 : sizeof descriptor, deadline, error));
    hub->switching = (hili_switching)MIN(descriptor[3] & 3, HILI_NO_SWITCHING);
    return HIL_OK;
}

void hili_hub_close(hili_hub *hub)
{
    hili_usbdev_close(hub->libusb, &hub->node);
}

hil_result hili_hub_get(const hili_hub *hub, unsigned port, bool *out, hil_deadline deadline,
                        hil_error **error)
{
    uint8_t status[4];
    request setup = {LIBUSB_ENDPOINT_IN | LIBUSB_RECIPIENT_OTHER, LIBUSB_REQUEST_GET_STATUS, 0,
                     (uint16_t)port, 2};
    TRY(ask(hub, setup, status, sizeof status, deadline, error));
    *out = hili_le16(status) &
           (hub->device->speed >= HILI_SUPER_SPEED ? SUPER_SPEED_POWER_BIT : POWER_BIT);
    return HIL_OK;
}

/* Linux 6.0 and later have this file. Unlike a raw request, it tells the kernel, which then drops
 * the device and does not switch the port back on. */
static int open_disable(const hili_hub *hub, unsigned number)
{
    char path[PATH_MAX];
    const hil_usb_hub_port *port = hil_usb_hub_port_find(hub->usb, hub->device->path, number);
    if (hub->avoid_sysfs || !port || !port->sysfs)
        return -1;
    snprintf(path, sizeof path, "%s/disable", port->sysfs);
    return open(path, O_WRONLY | O_CLOEXEC);
}

hil_result hili_hub_set(const hili_hub *hub, unsigned port, bool on, hil_deadline deadline,
                        hil_error **error)
{
    int fd = open_disable(hub, port);
    if (fd < 0) {
        request setup = {LIBUSB_RECIPIENT_OTHER,
                         on ? LIBUSB_REQUEST_SET_FEATURE : LIBUSB_REQUEST_CLEAR_FEATURE, PORT_POWER,
                         (uint16_t)port, 0};
        return ask(hub, setup, NULL, 0, deadline, error);
    }
    int number = write(fd, on ? "0" : "1", 1) == 1 ? 0 : errno;
    close(fd);
    if (number)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "hub %s did not switch port %u",
                          hub->device->path, port);
    return HIL_OK;
}

static void list_ports(hili_hub *hub, hil_rail_list *list, hil_deadline deadline)
{
    const hil_usb_device *device = hub->device;
    for (unsigned number = 1; number <= device->hub_ports; number++) {
        const hil_usb_hub_port *port = hil_usb_hub_port_find(hub->usb, device->path, number);
        if (!port || (port->peer && device->speed >= HILI_SUPER_SPEED))
            continue;
        const hil_usb_device *plugged = hil_usb_device_find(hub->usb, port->path);
        if (!plugged && port->peer)
            plugged = hil_usb_device_find(hub->usb, port->peer);
        char text[160];
        bool on;
        snprintf(text, sizeof text, "%s: %s",
                 hub->switching == HILI_GANGED ? "ganged hub port" : "hub port",
                 !plugged           ? "empty"
                 : plugged->product ? plugged->product
                                    : "in use");
        hil_result result = hili_hub_get(hub, number, &on, deadline, NULL);
        hili_rail_list_add(list, result == HIL_OK ? hili_rail_state_of(on) : HIL_RAIL_UNKNOWN, text,
                           "hub:%s:%u", device->path, number);
    }
}

void hili_hub_list(const hil_usb *usb, hil_rail_list *list, hil_deadline deadline)
{
    hili_libusb libusb = {0};
    for (size_t i = 0; i < hil_usb_device_count(usb) && !hil_deadline_check(deadline); i++) {
        hili_hub hub = {.libusb = &libusb, .usb = usb, .device = hil_usb_device_at(usb, i)};
        hil_error *failure = NULL;
        if (!hub.device->hub_ports)
            continue;
        if (hili_hub_open(&hub, deadline, &failure) != HIL_OK)
            hili_rail_list_add(list, HIL_RAIL_UNKNOWN, hil_error_message(failure), "hub:%s",
                               hub.device->path);
        else if (hub.switching != HILI_NO_SWITCHING)
            list_ports(&hub, list, deadline);
        else if (hub.device->parent)
            hili_rail_list_add(list, HIL_RAIL_UNKNOWN, "this hub cannot switch power", "hub:%s",
                               hub.device->path);
        hil_error_free(failure);
        hili_hub_close(&hub);
    }
    hili_libusb_stop(&libusb);
}
