/* A model of a USB serial adapter, which plugs into QEMU through the usbredir protocol. */
#ifndef ADAPTER_H
#define ADAPTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINE_DTR = 1, LINE_RTS = 2 };
enum { STALL = -1 };
enum { PACKET_SIZE = 64, NOTIFY_ENDPOINT = 0x8f };

typedef struct adapter adapter;

/* A control transfer. `data` has `length` bytes: the host's, or zeros to fill in. */
typedef struct request {
    uint8_t type, code;
    uint16_t value, index, length;
    uint8_t *data;
} request;

/* How a chip spreads its UARTs over interfaces. */
typedef enum layout {
    INTERFACE_EACH,
    ONE_INTERFACE,
    COMMUNICATIONS_CLASS,
    INSTRUMENT_CLASS
} layout;

typedef struct chip {
    const char *name;
    uint16_t vid, pid, release;
    layout layout;
    unsigned uarts;
    bool notifies; /* has an interrupt endpoint, which never fires */
    bool ftdi;     /* status bytes before each packet, and a latency timer */
    /* Answers a vendor or class request with the size of its data, or STALL. */
    int (*control)(adapter *self, const request *setup);
} chip;

/* A UART's bulk endpoints. FTDI's are the real ones, which libftdi takes for granted. */
static inline uint8_t chip_bulk_in(const chip *model, unsigned uart)
{
    return (uint8_t)(0x81 + (model->ftdi ? 2 * uart : uart));
}

static inline uint8_t chip_bulk_out(const chip *model, unsigned uart)
{
    return (uint8_t)(model->ftdi ? 2 + 2 * uart : 1 + uart);
}

struct adapter {
    const chip *chip;
    uint16_t vid, pid;
    const char *serial; /* or NULL */
    unsigned uart;      /* the one that is wired; the others lead nowhere */
    int refused;        /* a request code to stall, or -1 */

    bool deaf;     /* never takes what the host writes */
    bool overruns; /* FTDI: reports lost bytes with each packet of data */

    int wire;
    bool rfc2217, echo;
    uint8_t received[4096]; /* from the wire, waiting for the host */
    size_t received_size;
    int telnet_state;

    unsigned lines, baud, latency_ms;
    unsigned bit_mode, pins, pin_outputs; /* FTDI bit-bang */
    unsigned gpio, gpio_outputs;          /* CP2104 latch or FTDI CBUS */
    uint8_t flow[16];                     /* CP210x */
};

/* chips.c */
const chip *chip_find(const char *name);
void chip_power_on(adapter *self);
/* Takes bytes that the host wrote to the wired UART. */
void chip_transmit(adapter *self, const uint8_t *data, size_t size);

/* descriptors.c */
typedef struct interface {
    uint8_t class, subclass, protocol;
    unsigned first_uart, uarts;
    bool notifies;
} interface;

/* Describes interface `number`; false past the last. */
bool interface_get(const chip *model, unsigned number, interface *out);
int standard_request(const adapter *self, const request *setup);

/* wire.c: the UART's side. */
/* Tells the test of a change, as a "NAME VALUE" line, before the host's request completes. */
void report(const char *name, unsigned value);
void wire_start(adapter *self);
void wire_set_lines(adapter *self, unsigned lines);
void wire_set_baud(adapter *self, unsigned baud);
void wire_write(adapter *self, const uint8_t *data, size_t size);
/* Adds what the wire has to `received`. */
void wire_read(adapter *self);

/* redir.c: the USB side. Serves QEMU on `socket` until it or standard input closes. */
void redir_serve(adapter *self, int socket);

#endif
