/* The two wires between chip and adapter: their timing, and what can go wrong on them. */
#include "sim.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LATENCY MILLIS
#define FIFO 128
#define USB_BAUD 8000000U
/* An instant chip that nobody listens to rests after this many bytes, so that it cannot spin. */
#define UNHEARD_LIMIT 0x10000U

static size_t wire_used(const struct wire *wire)
{
    return wire->tail - wire->head;
}

static bool is_congested(const struct wire *wire)
{
    return wire_used(wire) > WIRE_CAPACITY / 2;
}

static const struct wire_byte *wire_at(const struct wire *wire, size_t position)
{
    return &wire->bytes[position % WIRE_CAPACITY];
}

static bool is_usb(const struct sim *sim)
{
    return sim->config.wiring == WIRING_USB_JTAG || sim->config.wiring == WIRING_USB_OTG;
}

static nanos byte_time(const struct sim *sim, uint32_t baud)
{
    if (is_usb(sim))
        baud = USB_BAUD;
    return 10 * SECONDS / (baud ? baud : DEFAULT_BAUD);
}

static void wire_put(const struct sim *sim, struct wire *wire, struct wire_byte byte)
{
    if (wire_used(wire) == WIRE_CAPACITY)
        return;
    if (sim->config.instant) {
        byte.at = 0;
    } else {
        uint32_t baud = byte.baud ? byte.baud : sim->uart.chip_baud;
        wire->free_at = MAX(wire->free_at, byte.at) + byte_time(sim, baud);
        byte.at = wire->free_at + LATENCY;
    }
    wire->bytes[wire->tail++ % WIRE_CAPACITY] = byte;
}

static bool rates_clash(const struct sim *sim, uint32_t sent, uint32_t expected)
{
    return sent && expected && !is_usb(sim) &&
           MAX(sent, expected) - MIN(sent, expected) > expected / 20;
}

/* What the far end makes of a byte. */
static uint8_t receive(struct sim *sim, const struct wire_byte *byte, uint32_t baud,
                       enum direction direction)
{
    uint64_t *noise = &sim->uart.noise[direction];
    bool garbled = rates_clash(sim, byte->baud, baud);
    uint8_t flips = 0;
    for (size_t i = 0; i < sim->faults.count; i++) {
        const struct fault *fault = &sim->faults.list[i];
        if (fault->direction != DIRECTION_BOTH && fault->direction != direction)
            continue;
        if (fault->kind == FAULT_BAD_BAUD && fault->value == (byte->baud ? byte->baud : baud))
            garbled = true;
        if (fault->kind == FAULT_NOISE && random_next(noise) < fault->value * 0x1p32)
            flips = (uint8_t)(1U << random_next(noise) % 8);
    }
    if (garbled)
        flips = (uint8_t)(1 + random_next(noise) % 255);
    sim->counters.bytes_garbled += flips != 0;
    return byte->value ^ flips;
}

void uart_queue(struct sim *sim, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++)
        wire_put(sim, &sim->uart.out,
                 (struct wire_byte){sim->cpu.now, sim->uart.chip_baud, bytes[i]});
}

static void write_some(struct sim *sim, const uint8_t *data, size_t size)
{
    struct uart *uart = &sim->uart;
    while ((uart->blocked = is_congested(&uart->out)))
        cpu_poll(sim, NEVER);
    uart_queue(sim, data, size);
    nanos fifo_free = uart->out.free_at - FIFO * byte_time(sim, uart->chip_baud);
    cpu_work(sim, MAX(fifo_free - sim->cpu.now, 0));
    if (sim->config.instant && sim->serial.client < 0 && (uart->unheard += size) > UNHEARD_LIMIT) {
        uart->unheard = 0;
        cpu_sleep(sim, 100 * MILLIS);
    }
}

void uart_write(struct sim *sim, const void *data, size_t size)
{
    for (size_t done = 0; done < size; done += FIFO)
        write_some(sim, (const uint8_t *)data + done, MIN(size - done, FIFO));
}

void uart_line(struct sim *sim, const char *format, ...)
{
    char line[2 * KIB];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    uart_write(sim, line, strlen(line));
    uart_write(sim, "\r\n", 2);
}

void uart_log(struct sim *sim, char level, const char *format, ...)
{
    char text[KIB];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (sim->uart.quiet && level == 'I')
        return;
    int colour = level == 'E' ? 31 : level == 'I' ? 32 : 33;
    if (sim->uart.coloured)
        uart_line(sim, "\033[0;%dm%c (%lld) %s\033[0m", colour, level, cpu_millis(sim), text);
    else
        uart_line(sim, "%c (%lld) %s", level, cpu_millis(sim), text);
}

void uart_await_listener(struct sim *sim)
{
    while (sim->serial.client < 0)
        cpu_poll(sim, NEVER);
    sim->cpu.now = MAX(sim->cpu.now, clock_now());
}

void uart_drain(struct sim *sim)
{
    if (!sim->config.instant)
        cpu_wait_until(sim, sim->uart.out.free_at);
}

int uart_read(struct sim *sim, nanos deadline)
{
    struct uart *uart = &sim->uart;
    while (!wire_used(&uart->in)) {
        if (deadline != NEVER && clock_now() >= deadline) {
            sim->cpu.now = MAX(sim->cpu.now, deadline);
            return -1;
        }
        cpu_poll(sim, deadline);
    }
    struct wire_byte byte = *wire_at(&uart->in, uart->in.head++);
    if (byte.at > sim->cpu.now)
        cpu_work(sim, byte.at - sim->cpu.now);
    uart->last_baud = byte.baud;
    return receive(sim, &byte, uart->chip_baud, DIRECTION_IN);
}

void uart_drop_input(struct sim *sim)
{
    sim->uart.in.head = sim->uart.in.tail = 0;
}

/* The chip has stopped: what it had not read, or not yet shifted out, is gone. */
void uart_cut(struct sim *sim)
{
    struct wire *out = &sim->uart.out;
    nanos now = clock_now();
    uart_drop_input(sim);
    while (wire_used(out) && wire_at(out, out->tail - 1)->at > now + LATENCY)
        out->tail--;
    out->free_at = sim->uart.in.free_at = sim->cpu.now = now;
    sim->uart.unheard = 0;
    sim->uart.blocked = false;
}

void uart_from_host(struct sim *sim, uint8_t value, nanos now)
{
    enum state state = sim->board.state;
    sim->counters.bytes_in++;
    if (state >= STATE_BOOT && state != STATE_SLEEP && !fault_find(&sim->faults, FAULT_DEAD_RX))
        wire_put(sim, &sim->uart.in, (struct wire_byte){now, sim->uart.host_baud, value});
}

int uart_to_host(struct sim *sim, nanos now)
{
    struct wire *out = &sim->uart.out;
    while (wire_used(out) && wire_at(out, out->head)->at <= now) {
        const struct wire_byte *byte = wire_at(out, out->head++);
        if (sim->serial.client < 0 || fault_find(&sim->faults, FAULT_NO_ANSWER))
            continue;
        sim->counters.bytes_out++;
        return receive(sim, byte, sim->uart.host_baud, DIRECTION_OUT);
    }
    return -1;
}

/* Like a USB adapter, hand over what has gathered once a millisecond. */
nanos uart_next_output(const struct sim *sim)
{
    const struct wire *out = &sim->uart.out;
    if (sim->uart.blocked && !is_congested(out))
        return 0;
    if (!wire_used(out))
        return NEVER;
    return MIN(wire_at(out, out->head)->at + MILLIS, wire_at(out, out->tail - 1)->at);
}

nanos uart_input_room(const struct sim *sim, size_t size)
{
    const struct wire *in = &sim->uart.in;
    /* Once these have arrived the chip has read them, or its FIFO overflows as a real one would. */
    return wire_used(in) + size > WIRE_CAPACITY ? wire_at(in, in->tail - size)->at : 0;
}
