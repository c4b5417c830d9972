#include "power/usbdev.h"

#include "base/util.h"
#include "power/access.h"
#include "usb/sysfs.h"
#include <unistd.h>

#define SHORTEST_TIMEOUT_MS 100
#define LONGEST_TIMEOUT_MS 3000

static hil_result start(hili_libusb *usb, hil_error **error)
{
    if (!usb->loaded)
        TRY(HILI_LOAD("libusb-1.0.so.0", HILI_LIBUSB, usb, error));
    usb->loaded = true;
    if (usb->context)
        return HIL_OK;
    int code = usb->libusb_init(&usb->context);
    if (code < 0)
        return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "cannot start libusb: %s",
                    usb->libusb_strerror(code));
    usb->started = true;
    return HIL_OK;
}

/* The node is opened here, not by libusb, so that a refusal can name the missing rule. */
hil_result hili_usbdev_open(hili_libusb *usb, const hil_usb_device *device, hili_usbdev *into,
                            hil_error **error)
{
    char node[PATH_MAX];
    hili_usb_file(node, "/dev/bus/usb/%03u/%03u", device->bus, device->address);
    TRY(start(usb, error));
    TRY(hili_rail_open_node(node, &into->fd, error));
    int code = usb->libusb_wrap_sys_device(usb->context, into->fd, &into->handle);
    if (code == 0)
        return HIL_OK;
    close(into->fd);
    into->handle = NULL;
    return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "libusb cannot use %s: %s", node,
                usb->libusb_strerror(code));
}

void hili_usbdev_close(const hili_libusb *usb, hili_usbdev *device)
{
    if (!device->handle)
        return;
    usb->libusb_close(device->handle);
    close(device->fd);
    device->handle = NULL;
}

void hili_libusb_stop(hili_libusb *usb)
{
    if (usb->started)
        usb->libusb_exit(usb->context);
}

int hili_usbdev_timeout(hil_deadline deadline)
{
    hil_time left = hil_deadline_left(deadline) / HIL_MS;
    return (int)MAX(SHORTEST_TIMEOUT_MS, MIN(left, LONGEST_TIMEOUT_MS));
}

hil_result hili_usbdev_check_path(const char *path, const char *example, hil_error **error)
{
    if (!path[0] || path[hili_usb_path_length(path)])
        return FAIL_USAGE(error, "expected %s; `hil-power list` shows what is here", example);
    return HIL_OK;
}
