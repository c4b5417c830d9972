/**
 * @file
 * Simulated devices on one port, served from a thread of their own.
 *
 * Open a bus, add devices, start it. Devices, values, faults and callbacks may then be changed from
 * any thread. Functions 1 to 6, 15 to 17, 22 and 23 are served. A broadcast is applied to every
 * device and never answered.
 */
#ifndef HIL_MODBUS_BUS_H
#define HIL_MODBUS_BUS_H

#include <hil/modbus/map.h>
#include <hil/modbus/record.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_modbus_bus hil_modbus_bus;

/**
 * Sets the adapter up. `port` must outlive the bus, and nothing else may read it. `config` may be
 * NULL, and is not needed afterwards.
 * @retval HIL_ERR_UNSUPPORTED, HIL_ERR_UNVERIFIED The driver refused or changed RS-485 settings.
 */
hil_result hil_modbus_bus_open(hil_port *port, const hil_modbus_config *config,
                               hil_modbus_bus **out, hil_error **error);
/** Opens a bus that records and checks, takes no devices, and so never sends. */
hil_result hil_modbus_monitor_open(hil_port *port, const hil_modbus_config *config,
                                   hil_modbus_bus **out, hil_error **error);
/** Stops, waits for a running callback, and puts the adapter's settings back. */
void hil_modbus_bus_close(hil_modbus_bus *bus);
/** Starts serving. A bus starts once. */
hil_result hil_modbus_bus_start(hil_modbus_bus *bus, hil_error **error);
/**
 * Sends the replies that are due within 100 ms, judges the bytes that have come, and stops serving.
 * Values and the record stay readable.
 */
void hil_modbus_bus_stop(hil_modbus_bus *bus);
/** The record, which the bus owns. */
hil_modbus_record *hil_modbus_bus_record(hil_modbus_bus *bus);

/**
 * Adds a device. With a map, which is not needed afterwards, it has those registers only and
 * answers exception 2 for others. With NULL it has all 65536 of each table, zeroed.
 * @retval HIL_ERR_UNSUPPORTED libhil was built without libmodbus.
 */
hil_result hil_modbus_bus_add_device(hil_modbus_bus *bus, unsigned address,
                                     const hil_modbus_map *map, hil_error **error);
/** Sets what function 17 reports after its byte count: up to 251 bytes. */
hil_result hil_modbus_bus_set_identity(hil_modbus_bus *bus, unsigned address, const void *data,
                                       size_t size, hil_error **error);
/** Changes values in one step, so that no reply holds half of them. */
hil_result hil_modbus_bus_set(hil_modbus_bus *bus, unsigned address, hil_modbus_table table,
                              unsigned start, const uint16_t *values, size_t count,
                              hil_error **error);
/** Copies values in one step. Callbacks are not run. */
hil_result hil_modbus_bus_get(hil_modbus_bus *bus, unsigned address, hil_modbus_table table,
                              unsigned start, uint16_t *out_values, size_t count,
                              hil_error **error);

/** The part of a request that falls in a callback's range. */
typedef struct hil_modbus_access {
    unsigned address;
    hil_modbus_table table;
    unsigned start;
    size_t count;
    bool write;
} hil_modbus_access;

/**
 * For a read, `values` holds the stored values, and those that the callback changes are stored and
 * served. For a write it holds what is about to be stored. Returns 0, an exception code to answer
 * with instead, or -1 if the callback itself failed. It may get and set values. No other
 * request is served while it runs.
 */
typedef int (*hil_modbus_callback)(void *user, const hil_modbus_access *access, uint16_t *values);

/**
 * Has `callback` run, on a thread other than the bus's, before each request that touches the range
 * is served. If it fails or takes longer than `limit`, the master gets exception 4 and the verdict
 * fails. `user` must stay valid until the bus is closed.
 */
hil_result hil_modbus_bus_add_callback(hil_modbus_bus *bus, unsigned address,
                                       hil_modbus_table table, unsigned start, size_t count,
                                       hil_time limit, hil_modbus_callback callback, void *user,
                                       hil_error **error);

/**
 * Arms a fault, such as "delay=50ms" or "crc,device=2,function=3,nth=3", and gives its number.
 *
 * | Fault | The reply |
 * |---|---|
 * | `delay=SPAN` | starts that long after the request's end |
 * | `crc` | has a wrong CRC |
 * | `exception=CODE` | is that exception, and a write is not applied |
 * | `drop` | is not sent, though a write is applied |
 * | `address=N` | comes from that address, with a right CRC |
 * | `split=SPAN` | pauses in its middle, or after `at=N` bytes |
 * | `truncate[=N]` | lacks its last N bytes (1) |
 * | `noise[=N]` | follows N seeded bytes (3, at most 64) |
 *
 * Limits: `device=A[-B]`, `function=F`, `register=A[-B]` and `table=NAME` choose requests. Of
 * those, `nth=N` hits only the Nth, `count=N` stops after N hits (from the Nth on, with both), and
 * `probability=P` with `seed=N` hits at random. Faults on one request add up. A fault that never
 * fires fails the verdict unless it is `optional`.
 */
hil_result hil_modbus_bus_add_fault(hil_modbus_bus *bus, const char *text, unsigned *out,
                                    hil_error **error);
/** Disarms a fault, or all of them for 0. The verdict still asks whether it fired. */
hil_result hil_modbus_bus_clear_fault(hil_modbus_bus *bus, unsigned fault, hil_error **error);
/**
 * Asks whether a fault, or for 0 every one, has fired or is optional.
 * @retval HIL_ERR_FAILED It is neither (blame: unknown).
 */
hil_result hil_modbus_bus_check_fault(hil_modbus_bus *bus, unsigned fault, hil_error **error);
/** How often a fault has fired. */
uint64_t hil_modbus_bus_fault_count(hil_modbus_bus *bus, unsigned fault);

/**
 * Judges everything so far. Stop the bus first to include a frame that is still being judged.
 * @retval HIL_ERR_DISCONNECTED, HIL_ERR_IO The port or the capture file failed (blame: rig).
 * @retval HIL_ERR_FAILED A check on the master or a callback failed, or a fault never fired.
 * @retval HIL_ERR_UNVERIFIED The adapter is too coarse for a gap check (blame: rig).
 */
hil_result hil_modbus_bus_verdict(hil_modbus_bus *bus, hil_error **error);
/** `devices`, `events` (counts by kind), `faults`, `adapter` and `timing`. */
hil_result hil_modbus_bus_to_json(hil_modbus_bus *bus, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
