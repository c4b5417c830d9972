/* A serial port behind an RFC 2217 server.
 *
 * The server's answers arrive among the data, and there may or may not be a thread reading. So a
 * call that awaits an answer reads the socket too, and leaves the data it meets for the reader. */
#include "base/io.h"
#include "base/util.h"
#include "base/wait.h"
#include "port/backends.h"
#include "port/telnet.h"
#include "port/url.h"
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { HELD_MAX = 16 << 20, ANSWERS_MAX = 4096 };

typedef struct client {
    int socket;   /* first, for the hili_plain_ calls */
    int progress; /* event: the reader has met Telnet commands */
    int holding;  /* event: `held` has data */
    int readable; /* epoll of `socket` and `holding` */
    hili_url_options options;

    pthread_mutex_t lock; /* for reading the socket, and for the rest */
    hili_telnet telnet;
    hili_buffer held;
    bool sending;
} client;

/* Call with the lock held. Answers never cut into another thread's half-sent command. */
static void send_answers(client *self)
{
    hili_buffer *answers = &self->telnet.answers;
    if (self->sending || !answers->size)
        return;
    ssize_t sent = send(self->socket, answers->data, answers->size, MSG_NOSIGNAL);
    hili_buffer_drop(answers, (size_t)MAX(sent, 0));
}

/* Call with the lock held. Reads until there is data or the socket is empty. */
static hil_result receive(client *self, uint8_t *buffer, size_t capacity, size_t *out,
                          hil_error **error)
{
    size_t size = 1;
    *out = 0;
    for (int round = 0; round < 16 && size && !*out; round++) {
        TRY(hili_read_some(self->socket, buffer, capacity, &size, error));
        *out = hili_telnet_decode(&self->telnet, buffer, size);
        if (*out != size)
            hili_event_set(self->progress);
        send_answers(self);
        if (self->telnet.answers.size > ANSWERS_MAX)
            return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "the server keeps negotiating");
    }
    /* A server that leaves Nagle's algorithm on would wait 40 ms for each delayed ACK. */
    setsockopt(self->socket, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
    return HIL_OK;
}

static hil_result read_data(void *state, void *buffer, size_t capacity, size_t *out,
                            hil_error **error)
{
    client *self = state;
    hil_result result = HIL_OK;
    pthread_mutex_lock(&self->lock);
    if (self->held.size) {
        *out = MIN(capacity, self->held.size);
        memcpy(buffer, self->held.data, *out);
        hili_buffer_drop(&self->held, *out);
        if (!self->held.size)
            hili_event_clear(self->holding);
    } else {
        result = receive(self, buffer, capacity, out, error);
    }
    pthread_mutex_unlock(&self->lock);
    return result;
}

/* Call with the lock held. */
static hil_result receive_and_hold(client *self, hil_error **error)
{
    uint8_t buffer[4096];
    size_t size;
    TRY(receive(self, buffer, sizeof buffer, &size, error));
    if (!size)
        return HIL_OK;
    hili_buffer_add(&self->held, buffer, size);
    hili_event_set(self->holding);
    if (self->held.failed || self->held.size > HELD_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_RIG, "the server sends data but no answer");
    return HIL_OK;
}

static bool negotiated(const client *self)
{
    return self->telnet.accepted || self->telnet.refused;
}

static bool answered(const client *self)
{
    for (int command = HILI_COM_BAUD; command < HILI_COM_CONTROL; command++)
        if (self->telnet.awaited[command])
            return false;
    return self->options.ignore_control_reply || !self->telnet.awaited[HILI_COM_CONTROL];
}

static hil_result await(client *self, bool (*done)(const client *), const char *what,
                        hil_deadline deadline, hil_error **error)
{
    deadline = hil_deadline_within(deadline, self->options.timeout);
    for (;;) {
        pthread_mutex_lock(&self->lock);
        hil_result result = done(self) ? HIL_OK : receive_and_hold(self, error);
        bool finished = done(self);
        hili_event_clear(self->progress);
        pthread_mutex_unlock(&self->lock);
        if (result != HIL_OK || finished)
            return result;
        struct pollfd fds[] = {{self->socket, POLLIN, 0}, {self->progress, POLLIN, 0}};
        result = hil_deadline_check(deadline);
        TRY(hili_wait_error(error, result ? result : hili_poll(fds, COUNT(fds), deadline),
                            HIL_BLAME_RIG, "waiting for the server to %s", what));
    }
}

static void set_sending(client *self, bool sending)
{
    pthread_mutex_lock(&self->lock);
    self->sending = sending;
    send_answers(self);
    pthread_mutex_unlock(&self->lock);
}

static hil_result transmit(client *self, const void *data, size_t size, hil_deadline deadline,
                           hil_error **error)
{
    set_sending(self, true);
    hil_result result = hili_plain_write(self, data, size, deadline, error);
    set_sending(self, false);
    return result;
}

static hil_result transmit_and_free(client *self, hili_buffer *message, hil_deadline deadline,
                                    hil_error **error)
{
    hil_result result = message->failed
                            ? FAIL_MEMORY(error)
                            : transmit(self, message->data, message->size, deadline, error);
    hili_buffer_free(message);
    return result;
}

static hil_result write_data(void *state, const void *data, size_t size, hil_deadline deadline,
                             hil_error **error)
{
    hili_buffer message = {0};
    hili_telnet_escape(&message, data, size);
    return transmit_and_free(state, &message, deadline, error);
}

static void add_command(client *self, hili_com_commands *message, hili_com_command command,
                        uint32_t value)
{
    pthread_mutex_lock(&self->lock);
    hili_telnet_command(&self->telnet, message, command, value);
    pthread_mutex_unlock(&self->lock);
}

static hil_result check_baud(client *self, uint32_t baud, hil_error **error)
{
    pthread_mutex_lock(&self->lock);
    uint32_t actual = self->telnet.value[HILI_COM_BAUD];
    pthread_mutex_unlock(&self->lock);
    return hili_port_check_reached(actual, baud, error);
}

static hil_result set_baud(void *state, uint32_t baud, hil_deadline deadline, hil_error **error)
{
    hili_com_commands message = {0};
    add_command(state, &message, HILI_COM_BAUD, baud);
    TRY(transmit(state, message.bytes, message.size, deadline, error));
    TRY(await(state, answered, "confirm the baud rate", deadline, error));
    return check_baud(state, baud, error);
}

/* An answer gives the state that the line is in, which need not be the one asked for. */
static hil_result check_lines(client *self, unsigned lines, hil_error **error)
{
    pthread_mutex_lock(&self->lock);
    bool dtr_wrong = self->telnet.dtr == (lines & HIL_LINE_DTR ? HILI_DTR_OFF : HILI_DTR_ON);
    bool rts_wrong = self->telnet.rts == (lines & HIL_LINE_RTS ? HILI_RTS_OFF : HILI_RTS_ON);
    pthread_mutex_unlock(&self->lock);
    if (self->options.ignore_control_reply || (!dtr_wrong && !rts_wrong))
        return HIL_OK;
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                "the server refuses to set %s; let it drive that line, or add ?ign_set_control",
                dtr_wrong ? "DTR" : "RTS");
}

/* One command per line is all the protocol has. They share a segment, in the order that avoids
 * RTS alone, which resets a board. */
static hil_result set_lines(void *state, unsigned lines, hil_deadline deadline, hil_error **error)
{
    hili_com_commands message = {0};
    if (lines & HIL_LINE_DTR)
        add_command(state, &message, HILI_COM_CONTROL, HILI_DTR_ON);
    add_command(state, &message, HILI_COM_CONTROL,
                lines & HIL_LINE_RTS ? HILI_RTS_ON : HILI_RTS_OFF);
    if (!(lines & HIL_LINE_DTR))
        add_command(state, &message, HILI_COM_CONTROL, HILI_DTR_OFF);
    TRY(transmit(state, message.bytes, message.size, deadline, error));
    TRY(await(state, answered,
              "confirm DTR and RTS (add ?ign_set_control for a server that never does)", deadline,
              error));
    return check_lines(state, lines, error);
}

static hil_result greet(client *self, hil_deadline deadline, hil_error **error)
{
    hili_buffer message = {0};
    hili_telnet_greet(&self->telnet, &message);
    TRY(transmit_and_free(self, &message, deadline, error));
    TRY(await(self, negotiated,
              "accept RFC 2217 (it may be serving another client; for raw TCP use socket://)",
              deadline, error));
    if (self->telnet.refused)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "the server refuses RFC 2217");
    return HIL_OK;
}

static hil_result start_session(client *self, const hil_port_settings *settings,
                                hil_deadline deadline, hil_error **error)
{
    static const uint8_t parities[] = {
        [HIL_PARITY_NONE] = 1, [HIL_PARITY_ODD] = 2, [HIL_PARITY_EVEN] = 3};
    TRY(greet(self, deadline, error));
    hili_com_commands message = {0};
    add_command(self, &message, HILI_COM_BAUD, settings->baud);
    add_command(self, &message, HILI_COM_DATA_SIZE, 8);
    add_command(self, &message, HILI_COM_PARITY, parities[settings->parity]);
    add_command(self, &message, HILI_COM_STOP_SIZE, settings->stop_bits);
    add_command(self, &message, HILI_COM_CONTROL, HILI_NO_FLOW_CONTROL);
    TRY(transmit(self, message.bytes, message.size, deadline, error));
    TRY(set_lines(self, settings->lines, deadline, error));
    if (self->telnet.value[HILI_COM_DATA_SIZE] != 8 ||
        self->telnet.value[HILI_COM_PARITY] != parities[settings->parity] ||
        self->telnet.value[HILI_COM_STOP_SIZE] != settings->stop_bits)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                    "the server refuses 8 data bits, this parity or this number of stop bits");
    return check_baud(self, settings->baud, error);
}

static hil_result make_descriptors(client *self, hil_error **error)
{
    TRY(hili_event_new(&self->progress, error));
    TRY(hili_event_new(&self->holding, error));
    struct epoll_event input = {.events = EPOLLIN};
    self->readable = epoll_create1(EPOLL_CLOEXEC);
    if (self->readable < 0 || epoll_ctl(self->readable, EPOLL_CTL_ADD, self->socket, &input) ||
        epoll_ctl(self->readable, EPOLL_CTL_ADD, self->holding, &input))
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot watch the socket");
    return HIL_OK;
}

static void close_client(void *state)
{
    client *self = state;
    const int fds[] = {self->socket, self->progress, self->holding, self->readable};
    for (size_t i = 0; i < COUNT(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    hili_buffer_free(&self->telnet.answers);
    hili_buffer_free(&self->held);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static hil_result open_client(const char *uri, const hil_port_settings *settings,
                              hil_port_info *info, void **out, hil_deadline deadline,
                              hil_error **error)
{
    client *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (client){.socket = -1, .progress = -1, .holding = -1, .readable = -1};
    pthread_mutex_init(&self->lock, NULL);
    hil_result result = hili_url_connect(uri, &self->options, info, &self->socket, deadline, error);
    if (result == HIL_OK)
        result = make_descriptors(self, error);
    if (result == HIL_OK)
        result = start_session(self, settings, deadline, error);
    if (result == HIL_ERR_DISCONNECTED)
        hil_error_prefix(error, "the server has another client, or its device is missing");
    if (result != HIL_OK) {
        close_client(self);
        return result;
    }
    info->has_lines = info->has_baud = true;
    *out = self;
    return HIL_OK;
}

static int readable_fd(void *state)
{
    return ((client *)state)->readable;
}

const hil_port_ops hili_rfc2217_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .scheme = "rfc2217",
    .open = open_client,
    .close = close_client,
    .fd = readable_fd,
    .read = read_data,
    .write = write_data,
    .set_baud = set_baud,
    .set_lines = set_lines,
};
