/**
 * @file
 * Modbus RTU: simulated devices that misbehave on cue, a master, and a listen-only monitor.
 *
 * | Header | Holds |
 * |---|---|
 * | modbus/line.h | Tables, timing, and how the adapter is set up. |
 * | modbus/bus.h | Devices, faults, callbacks, the monitor and the verdict. |
 * | modbus/map.h | Register maps from CSV, and typed values. |
 * | modbus/record.h | What happened on the wire, with waits and assertions. |
 * | modbus/master.h | Requests to firmware that is the slave, and the self-test. |
 *
 * "Address" is a device's, 1 to 247. A register or bit is named by its table and `start`, which is
 * 0-based as on the wire. Bits travel in `uint16_t` values like registers, as 0 or 1.
 */
#ifndef HIL_MODBUS_H
#define HIL_MODBUS_H

#include <hil/modbus/bus.h>
#include <hil/modbus/line.h>
#include <hil/modbus/map.h>
#include <hil/modbus/master.h>
#include <hil/modbus/record.h>

#endif
