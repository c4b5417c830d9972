/* One hub, or one half of a USB 3 hub. */
#ifndef HILI_POWER_HUB_DEVICE_H
#define HILI_POWER_HUB_DEVICE_H

#include "power/usbdev.h"

#define HILI_SUPER_SPEED 5000

typedef enum hili_switching { HILI_GANGED, HILI_PER_PORT, HILI_NO_SWITCHING } hili_switching;

typedef struct hili_hub {
    /* Set by the caller. */
    hili_libusb *libusb;
    const hil_usb *usb;
    const hil_usb_device *device;
    bool avoid_sysfs;

    hili_usbdev node;
    hili_switching switching; /* as its descriptor says */
} hili_hub;

/* Close it after a failure too. */
hil_result hili_hub_open(hili_hub *hub, hil_deadline deadline, hil_error **error);
void hili_hub_close(hili_hub *hub);
hil_result hili_hub_get(const hili_hub *hub, unsigned port, bool *out, hil_deadline deadline,
                        hil_error **error);
hil_result hili_hub_set(const hili_hub *hub, unsigned port, bool on, hil_deadline deadline,
                        hil_error **error);

#endif
