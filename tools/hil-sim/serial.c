/* The board's serial port on TCP: RFC 2217 (over Telnet, RFC 854), and raw bytes. */
#include "sim.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#define READ_SIZE 4096U
/* Room for the answers to one read full of Telnet requests. */
#define ANSWER_ROOM (2 * READ_SIZE)
#define FIRST_CLIENT_DELAY (100 * MILLIS)

enum { SE = 240, SB = 250, WILL = 251, WONT = 252, DO = 253, DONT = 254, IAC = 255 };
enum { OPTION_BINARY = 0, OPTION_SUPPRESS_GO_AHEAD = 3, OPTION_COM_PORT = 44 };
enum { TELNET_DATA, TELNET_COMMAND, TELNET_OPTION, TELNET_SUB, TELNET_SUB_IAC };
enum { COM_SIGNATURE, COM_BAUD, COM_DATA_SIZE, COM_PARITY, COM_STOP_SIZE, COM_CONTROL };
enum { COM_SERVER = 100 };
enum { ASK_DTR = 7, DTR_ON, DTR_OFF, ASK_RTS, RTS_ON, RTS_OFF };
enum { FD_CLIENT, FD_RFC2217, FD_RAW };

void serial_init(struct sim *sim)
{
    listener_open(&sim->serial.rfc2217, sim->config.port);
    listener_open(&sim->serial.raw, 0);
    sim->serial.client = -1;
    sim->uart.noise[DIRECTION_IN] = sim->config.seed;
    sim->uart.noise[DIRECTION_OUT] = ~(uint64_t)sim->config.seed;
    serial_count_loss(sim, FAULT_LOSE_PORT, 0);
}

static void put(struct serial *serial, uint8_t value)
{
    if (serial->pending_size < sizeof serial->pending)
        serial->pending[serial->pending_size++] = value;
}

static void put_escaped(struct serial *serial, uint8_t value)
{
    put(serial, value);
    if (value == IAC && !serial->is_raw)
        put(serial, IAC);
}

static void send_pending(struct serial *serial)
{
    if (serial->client < 0 || !serial->pending_size)
        return;
    ssize_t sent = send(serial->client, serial->pending, serial->pending_size, MSG_NOSIGNAL);
    /* A broken connection is closed by the read that comes to its end. */
    if (sent < 0)
        sent = errno == EAGAIN ? 0 : (ssize_t)serial->pending_size;
    serial->pending_size -= (size_t)sent;
    memmove(serial->pending, serial->pending + sent, serial->pending_size);
}

static void drop_client(struct sim *sim)
{
    struct serial *serial = &sim->serial;
    if (serial->client < 0)
        return;
    send_pending(serial);
    close(serial->client);
    serial->client = -1;
    serial->pending_size = 0;
    board_set_lines(sim, false, false);
}

void serial_count_loss(struct sim *sim, enum fault_kind kind, uint32_t amount)
{
    struct serial *serial = &sim->serial;
    struct fault fault;
    if (!sim->faults.count || !fault_count(&sim->faults, kind, amount, &fault))
        return;
    if (fault.duration) {
        shutdown(serial->rfc2217.fd, SHUT_RD);
        shutdown(serial->raw.fd, SHUT_RD);
        serial->lost = true;
        serial->returns = fault.duration == NEVER ? NEVER : clock_now() + fault.duration;
    }
    drop_client(sim);
}

void serial_restore(struct sim *sim)
{
    struct serial *serial = &sim->serial;
    if (!serial->lost)
        return;
    serial->lost = false;
    if (listen(serial->rfc2217.fd, SOMAXCONN) != 0 || listen(serial->raw.fd, SOMAXCONN) != 0)
        die("cannot listen again on 127.0.0.1:%u: %s", serial->rfc2217.port, strerror(errno));
}

static void negotiate(struct serial *serial, uint8_t option)
{
    bool ours = serial->verb == DO || serial->verb == DONT;
    bool asked = serial->verb == DO || serial->verb == WILL;
    bool agreed = asked && (option == OPTION_BINARY || option == OPTION_SUPPRESS_GO_AHEAD ||
                            option == OPTION_COM_PORT);
    /* RFC 854: a request for the state that we are in gets no answer. */
    if (serial->agreed[ours][option] == asked)
        return;
    serial->agreed[ours][option] = agreed;
    put(serial, IAC);
    put(serial, ours ? (agreed ? WILL : WONT) : (agreed ? DO : DONT));
    put(serial, option);
}

static void answer(struct serial *serial, const void *value, size_t size)
{
    put(serial, IAC);
    put(serial, SB);
    put(serial, OPTION_COM_PORT);
    put_escaped(serial, (uint8_t)(serial->sub[1] + COM_SERVER));
    for (size_t i = 0; i < size; i++)
        put_escaped(serial, ((const uint8_t *)value)[i]);
    put(serial, IAC);
    put(serial, SE);
}

static uint8_t set_control(struct sim *sim, uint8_t value)
{
    const struct board *board = &sim->board;
    if (value == DTR_ON || value == DTR_OFF)
        board_set_lines(sim, value == DTR_ON, board->rts);
    if (value == RTS_ON || value == RTS_OFF)
        board_set_lines(sim, board->dtr, value == RTS_ON);
    if (value == ASK_DTR)
        return board->dtr ? DTR_ON : DTR_OFF;
    if (value == ASK_RTS)
        return board->rts ? RTS_ON : RTS_OFF;
    return value ? value : 1;
}

static void com_port_request(struct sim *sim)
{
    struct serial *serial = &sim->serial;
    if (serial->sub_size < 2 || serial->sub[0] != OPTION_COM_PORT)
        return;
    uint8_t request = serial->sub[1];
    uint8_t value = serial->sub[2];
    if (request == COM_SIGNATURE && serial->sub_size == 2) {
        answer(serial, "hil-sim", strlen("hil-sim"));
    } else if (request == COM_BAUD && serial->sub_size == 6) {
        uint32_t baud;
        memcpy(&baud, serial->sub + 2, sizeof baud);
        if (baud)
            sim->uart.host_baud = ntohl(baud);
        baud = htonl(sim->uart.host_baud);
        answer(serial, &baud, sizeof baud);
    } else if (serial->sub_size == 3) {
        if (request == COM_CONTROL)
            value = set_control(sim, value);
        else if (!value && request <= COM_STOP_SIZE)
            value = request == COM_DATA_SIZE ? 8 : 1;
        answer(serial, &value, 1);
    }
}

static void add_to_request(struct serial *serial, uint8_t value)
{
    if (serial->sub_size < sizeof serial->sub)
        serial->sub[serial->sub_size++] = value;
}

/* True if the byte is data for the chip. */
static bool telnet_take(struct sim *sim, uint8_t value)
{
    struct serial *serial = &sim->serial;
    int state = serial->telnet_state;
    serial->telnet_state = TELNET_DATA;
    switch (state) {
    case TELNET_COMMAND:
        serial->verb = value;
        serial->sub_size = 0;
        if (value == SB)
            serial->telnet_state = TELNET_SUB;
        else if (value >= WILL && value <= DONT)
            serial->telnet_state = TELNET_OPTION;
        return value == IAC;
    case TELNET_OPTION: negotiate(serial, value); return false;
    case TELNET_SUB:
        serial->telnet_state = value == IAC ? TELNET_SUB_IAC : TELNET_SUB;
        if (value != IAC)
            add_to_request(serial, value);
        return false;
    case TELNET_SUB_IAC:
        if (value == IAC) {
            add_to_request(serial, value);
            serial->telnet_state = TELNET_SUB;
        } else {
            com_port_request(sim);
        }
        return false;
    default:
        if (value == IAC)
            serial->telnet_state = TELNET_COMMAND;
        return value != IAC;
    }
}

static void read_client(struct sim *sim)
{
    struct serial *serial = &sim->serial;
    uint8_t data[READ_SIZE];
    ssize_t size = recv(serial->client, data, sizeof data, 0);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        drop_client(sim);
        faults_notify(&sim->faults, EVENT_DISCONNECT);
        return;
    }
    acknowledge_now(serial->client);
    nanos now = clock_now();
    for (ssize_t i = 0; i < size && serial->client >= 0; i++) {
        if (!serial->is_raw && !telnet_take(sim, data[i]))
            continue;
        uart_from_host(sim, data[i], now);
        serial_count_loss(sim, FAULT_LOSE_PORT, 1);
    }
}

static void accept_client(struct sim *sim, bool is_raw)
{
    struct serial *serial = &sim->serial;
    serial->client = listener_accept(is_raw ? &serial->raw : &serial->rfc2217);
    if (serial->client < 0)
        return;
    serial->is_raw = is_raw;
    serial->telnet_state = TELNET_DATA;
    memset(serial->agreed, 0, sizeof serial->agreed);
    sim->uart.host_baud = is_raw ? 0 : DEFAULT_BAUD;
    sim->counters.connections++;
    if (sim->board.held_until == NEVER)
        sim->board.held_until = clock_now() + FIRST_CLIENT_DELAY;
}

static bool has_room_for_output(const struct serial *serial)
{
    return serial->pending_size + ANSWER_ROOM < sizeof serial->pending;
}

nanos serial_prepare(struct sim *sim, struct pollfd *fds)
{
    struct serial *serial = &sim->serial;
    nanos now = clock_now();
    if (serial->lost && now >= serial->returns)
        serial_restore(sim);
    for (int value; has_room_for_output(serial) && (value = uart_to_host(sim, now)) >= 0;) {
        put_escaped(serial, (uint8_t)value);
        serial_count_loss(sim, FAULT_LOSE_PORT_OUT, 1);
    }
    send_pending(serial);

    nanos room = uart_input_room(sim, READ_SIZE);
    bool accepting = serial->client < 0 && !serial->lost;
    int events = (room <= now ? POLLIN : 0) | (serial->pending_size ? POLLOUT : 0);
    fds[FD_CLIENT] = (struct pollfd){.fd = serial->client, .events = (short)events};
    fds[FD_RFC2217] = (struct pollfd){.fd = accepting ? serial->rfc2217.fd : -1, .events = POLLIN};
    fds[FD_RAW] = (struct pollfd){.fd = accepting ? serial->raw.fd : -1, .events = POLLIN};

    nanos due = has_room_for_output(serial) ? uart_next_output(sim) : NEVER;
    if (room > now)
        due = MIN(due, room);
    return serial->lost ? MIN(due, serial->returns) : due;
}

void serial_serve(struct sim *sim, const struct pollfd *fds)
{
    if (sim->serial.client >= 0 && (fds[FD_CLIENT].revents & ~POLLOUT))
        read_client(sim);
    else if (fds[FD_RFC2217].revents || fds[FD_RAW].revents)
        accept_client(sim, !fds[FD_RFC2217].revents);
}
