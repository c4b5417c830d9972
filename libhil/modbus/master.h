#ifndef HILI_MODBUS_MASTER_H
#define HILI_MODBUS_MASTER_H

#include "modbus/record.h"
#include "modbus/wire.h"
#include <hil/modbus/master.h>

struct hil_modbus_master {
    hili_modbus_wire wire;
    hil_time free_at; /* when the next request may start */
    unsigned exception;
    hili_modbus_kept reply; /* the best that came for the last request */
    hil_time reply_gap;     /* the longest pause in it */
};

#endif
