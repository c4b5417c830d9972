/* The UART's side: raw bytes on a socket, or a client of an RFC 2217 server. */
#include "adapter.h"
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

enum { SE = 240, SB = 250, WILL = 251, DO = 253, DONT = 254, IAC = 255 };
enum { BINARY = 0, COM_PORT = 44, SET_BAUDRATE = 1, SET_CONTROL = 5 };
enum { DTR_ON = 8, DTR_OFF = 9, RTS_ON = 11, RTS_OFF = 12 };
enum { IN_DATA, IN_COMMAND, IN_OPTION, IN_SUBOPTION, IN_SUBOPTION_COMMAND };

#define CONTROL(value) IAC, SB, COM_PORT, SET_CONTROL, (value), IAC, SE

void report(const char *name, unsigned value)
{
    printf("%s %u\n", name, value);
    fflush(stdout);
}

/* A UART does not notice whether anything listens. */
static void put(const adapter *self, const uint8_t *data, size_t size)
{
    send(self->wire, data, size, MSG_NOSIGNAL);
}

/* Returns the end of what it wrote, at most 2 * size bytes on. */
static uint8_t *escape(uint8_t *into, const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        *into++ = data[i];
        if (data[i] == IAC)
            *into++ = IAC;
    }
    return into;
}

void wire_start(adapter *self)
{
    static const uint8_t offer[] = {IAC, WILL, BINARY, IAC, DO, BINARY, IAC, WILL, COM_PORT};
    if (self->rfc2217)
        put(self, offer, sizeof offer);
}

void wire_set_lines(adapter *self, unsigned lines)
{
    self->lines = lines;
    report("lines", lines);
    if (!self->rfc2217)
        return;
    /* The pins change together, but the protocol has a command for each: order them so that RTS is
     * never alone on the way. */
    uint8_t dtr = lines & LINE_DTR ? DTR_ON : DTR_OFF;
    uint8_t rts = lines & LINE_RTS ? RTS_ON : RTS_OFF;
    const uint8_t both[] = {CONTROL(dtr == DTR_ON ? dtr : rts), CONTROL(dtr == DTR_ON ? rts : dtr)};
    put(self, both, sizeof both);
}

void wire_set_baud(adapter *self, unsigned baud)
{
    self->baud = baud;
    report("baud", baud);
    if (!self->rfc2217)
        return;
    const uint8_t value[] = {baud >> 24, baud >> 16 & 0xff, baud >> 8 & 0xff, baud & 0xff};
    uint8_t command[14] = {IAC, SB, COM_PORT, SET_BAUDRATE};
    uint8_t *end = escape(command + 4, value, sizeof value);
    *end++ = IAC;
    *end++ = SE;
    put(self, command, (size_t)(end - command));
}

void wire_write(adapter *self, const uint8_t *data, size_t size)
{
    if (self->echo && size <= sizeof self->received - self->received_size) {
        memcpy(self->received + self->received_size, data, size);
        self->received_size += size;
    }
    if (!self->rfc2217) {
        put(self, data, size);
        return;
    }
    uint8_t escaped[2048];
    for (size_t part; size > 0; data += part, size -= part) {
        part = size < sizeof escaped / 2 ? size : sizeof escaped / 2;
        put(self, escaped, (size_t)(escape(escaped, data, part) - escaped));
    }
}

/* Whether `byte` is data. The server's offers and acknowledgements are skipped. */
static bool is_data(int *state, uint8_t byte)
{
    int was = *state;
    if (was == IN_DATA)
        *state = byte == IAC ? IN_COMMAND : IN_DATA;
    else if (was == IN_COMMAND && byte == SB)
        *state = IN_SUBOPTION;
    else if (was == IN_COMMAND)
        *state = byte >= WILL && byte <= DONT ? IN_OPTION : IN_DATA;
    else if (was == IN_SUBOPTION)
        *state = byte == IAC ? IN_SUBOPTION_COMMAND : IN_SUBOPTION;
    else
        *state = was == IN_OPTION || byte == SE ? IN_DATA : IN_SUBOPTION;
    return was == (byte == IAC ? IN_COMMAND : IN_DATA);
}

void wire_read(adapter *self)
{
    uint8_t data[sizeof self->received];
    ssize_t size = recv(self->wire, data, sizeof data - self->received_size, 0);
    if (size <= 0)
        self->wire = -1;
    for (ssize_t i = 0; i < size; i++)
        if (!self->rfc2217 || is_data(&self->telnet_state, data[i]))
            self->received[self->received_size++] = data[i];
}
