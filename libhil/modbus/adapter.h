/* The adapter's settings for as long as a bus or a master uses it. */
#ifndef HILI_MODBUS_ADAPTER_H
#define HILI_MODBUS_ADAPTER_H

#include "modbus/config.h"
#include <hil/usb.h>
#include <linux/serial.h>

typedef struct hili_modbus_adapter {
    hil_time character; /* a byte's time on the wire; 0 where the baud rate may mean nothing */
    hil_time latency;
    hil_error *untuned; /* why the latency timer is not at 1 ms */
    bool rs485;         /* the kernel drives DE */

    int fd;
    struct serial_rs485 rs485_before;
    hil_usb *usb;
    const hil_usb_serial *serial;
    unsigned timer_before; /* 0 if untouched */
} hili_modbus_adapter;

/* `adapter` starts zeroed, and needs _restore() even after a failure. */
hil_result hili_modbus_adapter_set_up(hili_modbus_adapter *adapter, hil_port *port,
                                      const hil_modbus_config *config, hil_error **error);
void hili_modbus_adapter_restore(hili_modbus_adapter *adapter);

#endif
