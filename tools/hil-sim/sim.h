/*
 * The simulated board.
 *
 * There is one thread. The chip's code (ROM, stub, bootloader, app) is written as plain blocking
 * code, and the sockets are served whenever it waits. A reset abandons it by longjmp, as a real
 * reset abandons a program, so chip code must not own memory across a wait.
 */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "chips.h"
#include "faults.h"
#include "util.h"

#include <poll.h>
#include <setjmp.h>
#include <sys/socket.h>
#include <unistd.h>

#define SECTOR 4096U
#define BLOCK 0x10000U
#define PAGE 256U
#define DEFAULT_BAUD 115200U
#define DEFAULT_EN_RISE MILLIS
#define LARGEST_FLASH (128 * MIB)
#define NOMINAL_VOLTS 3.3
#define DEAD_VOLTS 1.8
#define DEFAULT_AMPS_LIMIT 1.0

enum wiring { WIRING_AUTO, WIRING_STRICT, WIRING_DIRECT, WIRING_USB_JTAG, WIRING_USB_OTG };
enum start { START_BOOT, START_DOWNLOAD, START_OFF };

/* From STATE_BOOT on, the chip is running. */
enum state {
    STATE_OFF,
    STATE_RESET,
    STATE_BROWNOUT,
    STATE_BOOT,
    STATE_DOWNLOAD,
    STATE_STUB,
    STATE_APP,
    STATE_SLEEP,
};

enum cause {
    CAUSE_POWER_ON,
    CAUSE_SYSTEM, /* the ROM's or the bootloader's own restart */
    CAUSE_RESTART,
    CAUSE_PANIC,
    CAUSE_DEEP_SLEEP,
    CAUSE_TIMER_WATCHDOG,
    CAUSE_RTC_WATCHDOG,
    CAUSE_SUPER_WATCHDOG,
    CAUSE_BROWNOUT,
    CAUSE_BROWNOUT_HANDLED, /* the app's handler saw it and restarted by software */
    CAUSE_USB,
};

struct register_file {
    struct {
        uint32_t address, value;
    } words[256];
    size_t count;
};

struct config {
    const struct chip *chip;
    const char *flash_path;
    const char *build;
    struct bytes script;
    struct bytes play;
    uint32_t flash_size;
    bool instant, rollback;
    enum start start;
    enum wiring wiring;
    nanos en_rise, usb_watchdog, lifetime;
    bool ends_with_parent;
    uint32_t crystal_mhz, revision, stub, seed;
    uint8_t mac[6];
    bool secure_boot, flash_encryption, secure_download;
    struct register_file efuses;
    double brownout_volts;
    uint32_t port, scpi_port;
};

struct counters {
    uint64_t bytes_in, bytes_out, bytes_garbled, sectors_erased, pages_programmed, bytes_hashed;
    uint64_t commands, connections, starts, power_cycles, app_starts;
};

struct cpu {
    jmp_buf reset;
    bool interrupted;
    nanos now; /* the chip's own time, which pacing keeps close to the real clock */
    nanos started;
};

struct board {
    enum state state;
    enum cause cause;
    bool download; /* what the strapping pin said */
    double amps;
    bool dtr, rts, en_low, usb_download, button, stuck_in_download;
    nanos en_rises, held_until, blackout_until, rtc_watchdog, super_watchdog;
    uint8_t history[64];
    size_t changes;
};

#define WIRE_CAPACITY 0x8000U

/* Bytes under way, each with the rate it was sent at and the time it arrives. */
struct wire {
    struct wire_byte {
        nanos at;
        uint32_t baud;
        uint8_t value;
    } bytes[WIRE_CAPACITY];
    size_t head, tail;
    nanos free_at;
};

struct uart {
    struct wire in, out;
    uint32_t chip_baud; /* 0 while the ROM detects the rate */
    uint32_t host_baud; /* 0 on the raw socket, which matches any rate */
    uint32_t last_baud; /* of the byte last read */
    size_t unheard;
    bool blocked;         /* the chip waits for the host to read */
    bool quiet, coloured; /* how the running image logs */
    uint64_t noise[2];
};

struct listener {
    int fd;
    uint16_t port;
};

struct serial {
    struct listener rfc2217, raw;
    int client;
    bool is_raw, lost;
    nanos returns;
    int telnet_state;
    uint8_t verb, sub[16];
    size_t sub_size;
    uint8_t agreed[2][256];
    uint8_t pending[32 * KIB];
    size_t pending_size;
};

struct nor {
    uint8_t *data;
    uint32_t size;
    struct {
        uint32_t address, size; /* size 0: idle */
        bool erase;
        uint8_t page[PAGE];
        nanos ends, takes;
    } busy;
};

#define SCPI_CLIENTS 16
#define SCPI_LINE 1024

struct supply {
    bool on;
    double volts, amps;
    struct listener listener;
    struct scpi_client {
        int fd;
        char line[SCPI_LINE];
        size_t size;
        char errors[8][160];
        size_t error_count;
        unsigned events;
    } clients[SCPI_CLIENTS];
};

struct sim {
    struct config config;
    const struct chip *chip;
    struct counters counters;
    struct faults faults;
    struct cpu cpu;
    struct board board;
    struct uart uart;
    struct serial serial;
    struct nor nor;
    struct supply supply;
    struct register_file registers;
    struct loader *loader;
    struct app *app;
    uint64_t random;
    int signals;
    nanos ends;
    struct pollfd awaited; /* a socket that the chip's code waits for */
};

/* options.c */
void options_parse(struct sim *sim, int argc, char **argv);

/* loop.c: the event loop, and the chip's ways to wait. Each of these may end in a reset. */
void loop_init(struct sim *sim);
void listener_open(struct listener *listener, uint32_t port);
/* A non-blocking socket, or -1. */
int listener_accept(const struct listener *listener);
/* Spares a client that leaves Nagle's algorithm on the wait for a delayed acknowledgement. */
void acknowledge_now(int fd);
json_t *counters_json(const struct sim *sim);
/* Serves the sockets once, waiting no later than `until`. */
void cpu_poll(struct sim *sim, nanos until);
void cpu_wait_until(struct sim *sim, nanos until);
/* Time that passes even on an instant board. */
void cpu_sleep(struct sim *sim, nanos duration);
/* Time that only a paced board takes. */
void cpu_work(struct sim *sim, nanos duration);
long long cpu_millis(const struct sim *sim);
_Noreturn void cpu_hang(struct sim *sim);
_Noreturn void cpu_restart(struct sim *sim, enum cause cause);

/* board.c: power, the reset circuit and the watchdogs */
void board_init(struct sim *sim);
/* Acts on the supply, the lines and the timers; returns when it must be called again. */
nanos board_update(struct sim *sim);
void board_set_lines(struct sim *sim, bool dtr, bool rts);
void board_set_output(struct sim *sim, bool on);
void board_press_reset(struct sim *sim, bool download);
void board_lose_power(struct sim *sim);
void board_restart(struct sim *sim, enum cause cause);
void board_enter(struct sim *sim, enum state state);
double board_rail_volts(const struct sim *sim);
double board_rail_amps(const struct sim *sim);

/* uart.c, the chip's side */
void uart_write(struct sim *sim, const void *data, size_t size);
/* Prints a line and CRLF. */
void uart_line(struct sim *sim, const char *format, ...) PRINTF(2, 3);
/* Prints an ESP-IDF log line; `format` starts with the tag. */
void uart_log(struct sim *sim, char level, const char *format, ...) PRINTF(3, 4);
/* Never waits, so it is safe outside the chip's code. */
void uart_queue(struct sim *sim, const void *data, size_t size);
void uart_drain(struct sim *sim);
/* Lets a loop that changes nothing rest while nobody could see it. */
void uart_await_listener(struct sim *sim);
/* The next byte, or -1 at the deadline. */
int uart_read(struct sim *sim, nanos deadline);
void uart_drop_input(struct sim *sim);
void uart_cut(struct sim *sim);
/* uart.c, the host's side */
void uart_from_host(struct sim *sim, uint8_t value, nanos now);
int uart_to_host(struct sim *sim, nanos now);
nanos uart_next_output(const struct sim *sim);
/* When the wire can take `size` more bytes from the host. */
nanos uart_input_room(const struct sim *sim, size_t size);

/* serial.c: the RFC 2217 and raw servers */
#define SERIAL_FDS 3
void serial_init(struct sim *sim);
/* Sends what is due and fills `fds`; returns when it must be called again. */
nanos serial_prepare(struct sim *sim, struct pollfd *fds);
void serial_serve(struct sim *sim, const struct pollfd *fds);
/* Counts towards one of the lose-port faults, and drops the port if it fires. */
void serial_count_loss(struct sim *sim, enum fault_kind kind, uint32_t amount);
void serial_restore(struct sim *sim);

/* scpi.c */
#define SCPI_FDS (1 + SCPI_CLIENTS)
void scpi_init(struct sim *sim);
void scpi_prepare(struct sim *sim, struct pollfd *fds);
void scpi_serve(struct sim *sim, const struct pollfd *fds);

/* nor.c. Addresses wrap at the part's size, as on a real one. */
void nor_open(struct sim *sim);
void nor_load_build(struct sim *sim, const char *folder);
void nor_read(const struct sim *sim, uint32_t address, uint8_t *out, size_t size);
/* Erases one SECTOR, one BLOCK or the whole part. */
void nor_erase(struct sim *sim, uint32_t address, uint32_t size);
void nor_program(struct sim *sim, uint32_t address, const uint8_t *data, size_t size);
void nor_md5(struct sim *sim, uint32_t address, uint32_t size, uint8_t out[16]);
void nor_md5_at_once(const struct sim *sim, uint32_t address, uint32_t size, uint8_t out[16]);
/* Ends the operation in progress, in part if the power went. */
void nor_interrupt(struct sim *sim, bool power_lost);

/* registers.c */
void register_store(struct register_file *file, uint32_t address, uint32_t value);
void registers_reset(struct sim *sim);
uint32_t register_read(const struct sim *sim, uint32_t address);
void register_write(struct sim *sim, uint32_t address, uint32_t value);
uint32_t register_field(const struct sim *sim, struct field field);

/* The chip's programs */
_Noreturn void boot_run(struct sim *sim);
_Noreturn void rom_loader_run(struct sim *sim);
int make_build(int argc, char **argv);

#endif
