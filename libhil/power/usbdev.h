/* One USB device, opened through libusb for its control requests. */
#ifndef HILI_POWER_USBDEV_H
#define HILI_POWER_USBDEV_H

#include "power/library.h"
#include <hil/usb.h>
#include <libusb.h>

#define HILI_LIBUSB(X)                                                                             \
    X(libusb_init)                                                                                 \
    X(libusb_exit)                                                                                 \
    X(libusb_wrap_sys_device)                                                                      \
    X(libusb_close)                                                                                \
    X(libusb_control_transfer)                                                                     \
    X(libusb_set_auto_detach_kernel_driver)                                                        \
    X(libusb_claim_interface)                                                                      \
    X(libusb_release_interface)                                                                    \
    X(libusb_strerror)

/* Starts zeroed. libusb is started on first use, unless `context` has been lent by then. */
typedef struct hili_libusb {
    HILI_LIBUSB(HILI_POINTER)
    libusb_context *context;
    bool loaded, started;
} hili_libusb;

typedef struct hili_usbdev {
    libusb_device_handle *handle; /* NULL unless open */
    int fd;
} hili_usbdev;

hil_result hili_usbdev_open(hili_libusb *usb, const hil_usb_device *device, hili_usbdev *into,
                            hil_error **error);
void hili_usbdev_close(const hili_libusb *usb, hili_usbdev *device);
void hili_libusb_stop(hili_libusb *usb);
/* A transfer cannot be cancelled, so it gets a short timeout, in milliseconds. */
int hili_usbdev_timeout(hil_deadline deadline);

/* Checks the form of a USB path. */
hil_result hili_usbdev_check_path(const char *path, const char *example, hil_error **error);

#endif
