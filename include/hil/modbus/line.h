/**
 * @file
 * What devices, masters and monitors share: tables, timing and the adapter.
 */
#ifndef HIL_MODBUS_LINE_H
#define HIL_MODBUS_LINE_H

#include <hil/port.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HIL_MODBUS_MAX_ADDRESS = 247, HIL_MODBUS_MAX_ADU = 256 };

typedef enum hil_modbus_table {
    HIL_MODBUS_COILS,
    HIL_MODBUS_DISCRETE_INPUTS,
    HIL_MODBUS_HOLDING_REGISTERS,
    HIL_MODBUS_INPUT_REGISTERS,
} hil_modbus_table;

/** "coil", "discrete", "holding" or "input". */
const char *hil_modbus_table_name(hil_modbus_table table);
/** Reads those names and their usual variants, such as "Holding Registers", "HR" or "4x". */
hil_result hil_modbus_table_parse(const char *text, hil_modbus_table *out, hil_error **error);
/** An exception code's meaning, such as "illegal data address". */
const char *hil_modbus_exception_name(unsigned code);

/** The longest pause inside a frame: 1.5 characters of 11 bits, or 750 us above 19200 baud. */
hil_time hil_modbus_t15(uint32_t baud);
/** The shortest silence between frames: 3.5 characters, or 1750 us above 19200 baud. */
hil_time hil_modbus_t35(uint32_t baud);

/** Whether the adapter hears its own bytes. */
typedef enum hil_modbus_echo {
    /**
     * Learn it from the traffic. Writes 5, 6 and 22 are answered with a copy of the request, so
     * until another function has been seen, a device takes a copy that comes at once for an echo
     * and settles the question on the next such write, and a master reads the register before it
     * first writes one.
     */
    HIL_MODBUS_ECHO_AUTO,
    HIL_MODBUS_ECHO_OFF,
    HIL_MODBUS_ECHO_ON,
} hil_modbus_echo;

/** Whether the kernel drives the transceiver's DE pin (TIOCSRS485). */
typedef enum hil_modbus_rs485 {
    HIL_MODBUS_RS485_AUTO, /**< Where the driver can. USB adapters do it in hardware. */
    HIL_MODBUS_RS485_OFF,  /**< Leave the driver as it is. */
    HIL_MODBUS_RS485_ON,   /**< Fail where the driver cannot. */
} hil_modbus_rs485;

/** Checks of the master's timing, as a set of bits. */
enum hil_modbus_gap { HIL_MODBUS_GAP_T15 = 1, HIL_MODBUS_GAP_T35 = 2 };

/** Options for a bus, a monitor or a master. Baud rate and parity are the port's. */
typedef struct hil_modbus_config hil_modbus_config;

hil_result hil_modbus_config_new(hil_modbus_config **out, hil_error **error);
void hil_modbus_config_free(hil_modbus_config *config);
void hil_modbus_config_set_echo(hil_modbus_config *config, hil_modbus_echo echo);
/** DE's lead and lag are in milliseconds. Opening fails if the driver changes them. */
void hil_modbus_config_set_rs485(hil_modbus_config *config, hil_modbus_rs485 mode,
                                 unsigned before_ms, unsigned after_ms);
/** The silence before each frame that we send. Negative, the default, means t3.5. */
void hil_modbus_config_set_turnaround(hil_modbus_config *config, hil_time span);
/**
 * How long the adapter may hold a received byte. Negative, the default, means FTDI's latency
 * timer, 16 characters for a UART, nothing for a pty, and 16 ms for all else.
 */
void hil_modbus_config_set_latency(hil_modbus_config *config, hil_time span);
/** The hil_modbus_gap checks to make; none by default. */
void hil_modbus_config_set_gap_checks(hil_modbus_config *config, unsigned checks);
/** How many events the record keeps, from 64 to 16777216; 65536 by default. */
void hil_modbus_config_set_record_size(hil_modbus_config *config, size_t events);
/** Also writes every event to a pcapng file for Wireshark, as it happens. NULL for none. */
hil_result hil_modbus_config_set_capture(hil_modbus_config *config, const char *path,
                                         hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
