/**
 * @file
 * All of libhil. The rules that every call follows are in hil/base.h.
 */
#ifndef HIL_HIL_H
#define HIL_HIL_H

#include <hil/base.h>
#include <hil/board.h>
#include <hil/console.h>
#include <hil/esp.h>
#include <hil/format.h>
#include <hil/modbus.h>
#include <hil/net.h>
#include <hil/port.h>
#include <hil/power.h>
#include <hil/rig.h>
#include <hil/stream.h>
#include <hil/usb.h>

#endif
