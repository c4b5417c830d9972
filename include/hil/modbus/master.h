/**
 * @file
 * A master, for firmware that is the slave. One thread may use it at a time.
 *
 * Each call is one request, never retried. Address 0 broadcasts a write, and returns once it is
 * sent; the next request then waits 100 ms for the devices. Every request can give:
 * - HIL_ERR_TIMEOUT: no reply (blame: unknown).
 * - HIL_ERR_PROTOCOL: an exception or a reply that does not fit the request (blame: firmware), or a
 *   damaged reply (blame: unknown).
 */
#ifndef HIL_MODBUS_MASTER_H
#define HIL_MODBUS_MASTER_H

#include <hil/modbus/record.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_modbus_master hil_modbus_master;

/** As hil_modbus_bus_open(). */
hil_result hil_modbus_master_open(hil_port *port, const hil_modbus_config *config,
                                  hil_modbus_master **out, hil_error **error);
void hil_modbus_master_close(hil_modbus_master *master);
hil_modbus_record *hil_modbus_master_record(hil_modbus_master *master);
/** The exception code that the last request drew, or 0. */
unsigned hil_modbus_master_exception(const hil_modbus_master *master);

/** Functions 1 to 4: up to 2000 bits or 125 registers. */
hil_result hil_modbus_master_read(hil_modbus_master *master, unsigned address,
                                  hil_modbus_table table, unsigned start, uint16_t *out_values,
                                  size_t count, hil_deadline deadline, hil_error **error);
/** Functions 5 and 6. */
hil_result hil_modbus_master_write_one(hil_modbus_master *master, unsigned address,
                                       hil_modbus_table table, unsigned start, uint16_t value,
                                       hil_deadline deadline, hil_error **error);
/** Functions 15 and 16: up to 1968 coils or 123 registers. */
hil_result hil_modbus_master_write(hil_modbus_master *master, unsigned address,
                                   hil_modbus_table table, unsigned start, const uint16_t *values,
                                   size_t count, hil_deadline deadline, hil_error **error);
/** Function 22. */
hil_result hil_modbus_master_mask_write(hil_modbus_master *master, unsigned address, unsigned start,
                                        uint16_t and_mask, uint16_t or_mask, hil_deadline deadline,
                                        hil_error **error);
/** Function 23: writes up to 121 registers, then reads up to 125. */
hil_result hil_modbus_master_write_read(hil_modbus_master *master, unsigned address,
                                        unsigned write_start, const uint16_t *values, size_t count,
                                        unsigned read_start, uint16_t *out_values,
                                        size_t read_count, hil_deadline deadline,
                                        hil_error **error);
/**
 * Any request, such as function 17. `data` and the view are PDUs: the function code and what
 * follows, without address or CRC. The view is valid until the next request.
 */
hil_result hil_modbus_master_request(hil_modbus_master *master, unsigned address, const void *data,
                                     size_t size, const void **out_view, size_t *out_size,
                                     hil_deadline deadline, hil_error **error);

/** The simulator's timing, as a second adapter on the same wires sees it. */
typedef struct hil_modbus_selftest hil_modbus_selftest;

/**
 * Serves on `device_port` and, from `master_port`, times `rounds` each of plain, delayed and split
 * replies. The wires must carry nothing else. `config` applies to both ends; only the devices' end
 * writes its capture.
 */
hil_result hil_modbus_selftest_run(hil_port *device_port, hil_port *master_port,
                                   const hil_modbus_config *config, unsigned rounds,
                                   hil_modbus_selftest **out, hil_deadline deadline,
                                   hil_error **error);
void hil_modbus_selftest_free(hil_modbus_selftest *selftest);
/**
 * @retval HIL_ERR_UNVERIFIED A reply was lost, or more than 1 in 20 of a kind was off by more than
 * `tolerance` (blame: rig).
 */
hil_result hil_modbus_selftest_verdict(const hil_modbus_selftest *selftest, hil_time tolerance,
                                       hil_error **error);
/** `rounds`, `lost`, and for `turnaround`, `delay` and `gap` the errors in microseconds. */
hil_result hil_modbus_selftest_to_json(const hil_modbus_selftest *selftest, char **out_text,
                                       hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
