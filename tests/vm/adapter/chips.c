/* Each chip's own requests, as Linux's drivers and libftdi send them. */
#include "adapter.h"
#include <string.h>

static int reply(const request *setup, const void *data, size_t size)
{
    size = size < setup->length ? size : setup->length;
    memcpy(setup->data, data, size);
    return (int)size;
}

#define REPLY(setup, ...)                                                                          \
    reply(setup, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static unsigned le32(const request *setup)
{
    const uint8_t *data = setup->data;
    return setup->length < 4 ? 0 : data[0] | data[1] << 8 | data[2] << 16 | (unsigned)data[3] << 24;
}

static unsigned merge(unsigned old, unsigned bits, unsigned mask)
{
    return (old & ~mask) | (bits & mask);
}

/* CP210x and FTDI give DTR and RTS in the low byte, and which of them to change in the high. */
static void set_masked_lines(adapter *self, uint16_t value)
{
    wire_set_lines(self, merge(self->lines, value, value >> 8 & 3));
}

static int cp210x_vendor(adapter *self, const request *setup)
{
    switch (setup->value) {
    case 0x370b: return REPLY(setup, 4); /* part number: CP2104 */
    case 0x370c: /* port configuration: four open-drain GPIOs, high after reset */
        return REPLY(setup, 0, 0, 0, 0, 0, 0x0f, 0, 0, 0, 0, 0, 0, 0);
    case 0x00c2: return REPLY(setup, (uint8_t)self->gpio);
    case 0x37e1:
        self->gpio = merge(self->gpio, setup->index >> 8, setup->index & 0x0f);
        report("gpio", self->gpio);
        return 0;
    default: return STALL;
    }
}

static int cp210x_control(adapter *self, const request *setup)
{
    switch (setup->code) {
    case 0x07: set_masked_lines(self, setup->value); break;
    case 0x08: return REPLY(setup, (uint8_t)self->lines);
    case 0x13: memcpy(self->flow, setup->data, setup->length == 16 ? 16 : 0); break;
    case 0x14: return reply(setup, self->flow, sizeof self->flow);
    case 0x1e: wire_set_baud(self, le32(setup)); break;
    case 0xff: return cp210x_vendor(self, setup);
    default: break; /* enable, framing, purge, queue status: zeros will do */
    }
    return setup->length;
}

static unsigned ch340_baud(uint16_t registers)
{
    unsigned shift = 12 - 3 * (registers & 3) - (registers >> 2 & 1);
    return 48000000 / ((256U - (registers >> 8)) << shift);
}

static int ch340_control(adapter *self, const request *setup)
{
    switch (setup->code) {
    case 0x5f: return REPLY(setup, 0x31, 0); /* version */
    case 0x95: return setup->value == 0x0706 ? REPLY(setup, 0xff, 0xee) : REPLY(setup, 0, 0);
    case 0x9a:
        if (setup->value == 0x1312)
            wire_set_baud(self, ch340_baud(setup->index));
        break;
    case 0xa4: wire_set_lines(self, ~(unsigned)setup->value >> 5 & 3); break; /* active low */
    default: break;
    }
    return setup->length;
}

enum { FTDI_BIT_BANG = 0x01, FTDI_SYNC_BIT_BANG = 0x04, FTDI_CBUS = 0x20 };

static unsigned ftdi_baud(const adapter *self, const request *setup)
{
    static const unsigned eighths[] = {0, 4, 2, 1, 3, 5, 6, 7};
    unsigned top_bit = (self->chip->uarts > 1 ? setup->index >> 8 : setup->index) & 1;
    unsigned divisor = (setup->value & 0x3fffU) * 8 + eighths[setup->value >> 14 | top_bit << 2];
    if (divisor <= 8)
        return divisor == 8 ? 2000000 : 3000000;
    return 24000000 / divisor;
}

/* Pins that are not driven are pulled up. */
static uint8_t ftdi_pins(const adapter *self)
{
    return (uint8_t)merge(0xff, self->pins, self->pin_outputs);
}

static void ftdi_set_bit_mode(adapter *self, unsigned mode, unsigned mask)
{
    self->bit_mode = mode;
    self->pin_outputs = mode == FTDI_BIT_BANG || mode == FTDI_SYNC_BIT_BANG ? mask : 0;
    if (mode == FTDI_CBUS) {
        self->gpio_outputs = mask >> 4;
        self->gpio = merge(0x0f, mask, self->gpio_outputs);
    }
    report("bit_mode", mode);
    report("pin_outputs", self->pin_outputs);
    report("pins", ftdi_pins(self));
    report("gpio_outputs", self->gpio_outputs);
    report("gpio", self->gpio);
}

static int ftdi_control(adapter *self, const request *setup)
{
    bool wired = self->chip->uarts == 1 || (setup->index & 0xffU) == self->uart + 1;
    switch (setup->code) {
    case 0x05: return REPLY(setup, 0x01, 0x60); /* modem and line status */
    case 0x0a: return REPLY(setup, (uint8_t)self->latency_ms);
    case 0x0c:
        return REPLY(setup, self->bit_mode == FTDI_CBUS ? (uint8_t)self->gpio : ftdi_pins(self));
    case 0x90: /* EEPROM: word 10 makes CBUS 0 to 3 GPIOs */
        return setup->index == 10 ? REPLY(setup, 0xaa, 0xaa) : REPLY(setup, 0, 0);
    default: break;
    }
    switch (wired ? setup->code : 0) {
    case 0x01: set_masked_lines(self, setup->value); break;
    case 0x03: wire_set_baud(self, ftdi_baud(self, setup)); break;
    case 0x09: report("latency_ms", self->latency_ms = setup->value & 0xff); break;
    case 0x0b: ftdi_set_bit_mode(self, setup->value >> 8, setup->value & 0xff); break;
    default: break;
    }
    return setup->length;
}

static int acm_control(adapter *self, const request *setup)
{
    switch (setup->code) {
    case 0x20: wire_set_baud(self, le32(setup)); return setup->length;
    case 0x22: wire_set_lines(self, setup->value & 3); return 0;
    default: return STALL;
    }
}

static int usbtmc_control(adapter *self, const request *setup)
{
    (void)self;
    return setup->code == 7 ? reply(setup, (uint8_t[24]){1, 0, 0, 1}, 24) : STALL; /* abilities */
}

static int no_control(adapter *self, const request *setup)
{
    (void)self;
    (void)setup;
    return STALL;
}

static const chip chips[] = {
    {"cp210x", 0x10c4, 0xea60, 0x0100, INTERFACE_EACH, 1, .control = cp210x_control},
    {"ch340", 0x1a86, 0x7523, 0x0264, INTERFACE_EACH, 1, true, .control = ch340_control},
    {"ft232r", 0x0403, 0x6001, 0x0600, INTERFACE_EACH, 1, .ftdi = true, ftdi_control},
    {"ft2232", 0x0403, 0x6010, 0x0500, INTERFACE_EACH, 2, .ftdi = true, ftdi_control},
    {"acm", 0x303a, 0x1001, 0x0101, COMMUNICATIONS_CLASS, 1, true, .control = acm_control},
    /* Its wire carries the bulk data, headers and all. */
    {"usbtmc", 0x1209, 0x0002, 0x0100, INSTRUMENT_CLASS, 1, .control = usbtmc_control},
    /* Linux's generic driver, once given these ids, makes a port of each endpoint pair. */
    {"octal", 0x1209, 0x0001, 0x0100, ONE_INTERFACE, 8, .control = no_control},
};

const chip *chip_find(const char *name)
{
    for (size_t i = 0; i < sizeof chips / sizeof *chips; i++)
        if (strcmp(chips[i].name, name) == 0)
            return &chips[i];
    return NULL;
}

void chip_power_on(adapter *self)
{
    self->gpio = 0x0f;
    self->gpio_outputs = 0;
    self->pins = 0;
    ftdi_set_bit_mode(self, 0, 0);
    report("latency_ms", self->latency_ms = 16);
    wire_set_lines(self, 0);
}

void chip_transmit(adapter *self, const uint8_t *data, size_t size)
{
    if (self->bit_mode != FTDI_BIT_BANG && self->bit_mode != FTDI_SYNC_BIT_BANG) {
        wire_write(self, data, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        self->pins = data[i];
        report("pins", ftdi_pins(self));
    }
}
