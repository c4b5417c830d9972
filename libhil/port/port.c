/* An open port: turns at its back end, and reopening it. */
#include "base/util.h"
#include "base/wait.h"
#include "port/config.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REOPEN_INTERVAL (20 * HIL_MS)

struct hil_port {
    char *uri;
    const hil_port_ops *ops;
    void *state; /* NULL while lost. Changed by the reading thread, during its turn */

    pthread_mutex_t lock; /* for the rest */
    hil_port_settings settings;
    hil_port_info info;
    /* Writes, changes and reopening take turns. A mutex could not be waited for with a cancel. */
    bool taken, signalled;
    unsigned waiting;
    int turn_ended; /* event */
};

static hil_result named(const hil_port *port, hil_result result, hil_error **error)
{
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", port->uri);
    return result;
}

static hil_result open_backend(hil_port *port, hil_deadline deadline, hil_error **error)
{
    hil_port_settings settings = hil_port_get_settings(port);
    hil_port_info info = {.tty_fd = -1};
    void *state;
    settings.lines = settings.idle_lines;
    TRY(port->ops->open(port->uri, &settings, &info, &state, deadline, error));
    info.has_baud &= port->ops->set_baud != NULL;
    info.has_lines &= port->ops->set_lines != NULL;
    pthread_mutex_lock(&port->lock);
    port->state = state;
    port->settings = settings;
    port->info = info;
    pthread_mutex_unlock(&port->lock);
    return HIL_OK;
}

static void close_backend(hil_port *port)
{
    if (port->state)
        port->ops->close(port->state);
    pthread_mutex_lock(&port->lock);
    port->state = NULL;
    port->info.tty_fd = -1;
    pthread_mutex_unlock(&port->lock);
}

hil_result hil_port_open(const char *uri, const hil_port_config *config, hil_port **out,
                         hil_deadline deadline, hil_error **error)
{
    if (!uri || !*uri)
        return FAIL_USAGE(error, "no port was given");
    hil_port *port = calloc(1, sizeof *port);
    if (!port)
        return FAIL_MEMORY(error);
    pthread_mutex_init(&port->lock, NULL);
    port->turn_ended = -1;
    port->uri = strdup(uri);
    hil_result result = port->uri ? hili_event_new(&port->turn_ended, error) : FAIL_MEMORY(error);
    if (result == HIL_OK)
        result = hili_port_choose(uri, config, &port->settings, &port->ops, error);
    if (result == HIL_OK)
        result = open_backend(port, deadline, error);
    if (result != HIL_OK) {
        hil_error_prefix(error, "%s", uri);
        hil_port_close(port);
        return result;
    }
    *out = port;
    return HIL_OK;
}

void hil_port_close(hil_port *port)
{
    if (!port)
        return;
    close_backend(port);
    if (port->turn_ended >= 0)
        close(port->turn_ended);
    pthread_mutex_destroy(&port->lock);
    free(port->uri);
    free(port);
}

const char *hil_port_name(const hil_port *port)
{
    return port->uri;
}

hil_port_info hil_port_get_info(hil_port *port)
{
    pthread_mutex_lock(&port->lock);
    hil_port_info info = port->info;
    pthread_mutex_unlock(&port->lock);
    return info;
}

hil_port_settings hil_port_get_settings(hil_port *port)
{
    pthread_mutex_lock(&port->lock);
    hil_port_settings settings = port->settings;
    pthread_mutex_unlock(&port->lock);
    return settings;
}

static hil_result take_turn(hil_port *port, hil_deadline deadline, hil_error **error)
{
    hil_result result = HIL_OK;
    pthread_mutex_lock(&port->lock);
    while (port->taken && result == HIL_OK) {
        port->waiting++;
        pthread_mutex_unlock(&port->lock);
        result = hil_wait_fd(port->turn_ended, POLLIN, deadline);
        pthread_mutex_lock(&port->lock);
        port->waiting--;
    }
    if (result == HIL_OK) {
        port->taken = true;
        if (port->signalled)
            hili_event_clear(port->turn_ended);
        port->signalled = false;
    }
    bool lost = !port->state;
    pthread_mutex_unlock(&port->lock);
    return named(port,
                 hili_wait_error(error, result, HIL_BLAME_RIG, "waiting for %s",
                                 lost ? "the port to come back" : "another thread's write"),
                 error);
}

static hil_result end_turn(hil_port *port, hil_result result, hil_error **error)
{
    pthread_mutex_lock(&port->lock);
    port->taken = false;
    port->signalled = port->waiting > 0;
    if (port->signalled)
        hili_event_set(port->turn_ended);
    pthread_mutex_unlock(&port->lock);
    return named(port, result, error);
}

static hil_result check_present(const hil_port *port, hil_error **error)
{
    return port->state ? HIL_OK
                       : FAIL(error, HIL_ERR_DISCONNECTED, HIL_BLAME_RIG, "the port is gone");
}

hil_result hil_port_write(hil_port *port, const void *data, size_t size, hil_deadline deadline,
                          hil_error **error)
{
    TRY(take_turn(port, deadline, error));
    hil_result result = check_present(port, error);
    if (result == HIL_OK)
        result = port->ops->write(port->state, data, size, deadline, error);
    return end_turn(port, result, error);
}

hil_result hil_port_set_baud(hil_port *port, uint32_t baud, hil_deadline deadline,
                             hil_error **error)
{
    TRY(named(port, hili_port_check_baud(baud, error), error));
    TRY(take_turn(port, deadline, error));
    hil_result result = check_present(port, error);
    if (result == HIL_OK && port->info.has_baud)
        result = port->ops->set_baud(port->state, baud, deadline, error);
    pthread_mutex_lock(&port->lock);
    if (result == HIL_OK)
        port->settings.baud = baud;
    pthread_mutex_unlock(&port->lock);
    return end_turn(port, result, error);
}

hil_result hil_port_set_lines(hil_port *port, unsigned lines, hil_deadline deadline,
                              hil_error **error)
{
    TRY(take_turn(port, deadline, error));
    hil_result result = check_present(port, error);
    if (result == HIL_OK && !port->info.has_lines)
        result = FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE, "this port has no DTR or RTS");
    if (result == HIL_OK)
        result = port->ops->set_lines(port->state, lines, deadline, error);
    pthread_mutex_lock(&port->lock);
    if (result == HIL_OK)
        port->settings.lines = lines;
    pthread_mutex_unlock(&port->lock);
    return end_turn(port, result, error);
}

int hil_port_fd(hil_port *port)
{
    return port->state ? port->ops->fd(port->state) : -1;
}

hil_result hil_port_read(hil_port *port, void *buffer, size_t capacity, size_t *out,
                         hil_error **error)
{
    hil_result result = check_present(port, error);
    if (result == HIL_OK)
        result = port->ops->read(port->state, buffer, capacity, out, error);
    return named(port, result, error);
}

hil_result hil_port_reopen(hil_port *port, hil_deadline deadline, hil_error **error)
{
    TRY(take_turn(port, deadline, error));
    close_backend(port);
    /* While a device settles, opening it can fail in any way, permissions included. */
    hil_error *last = NULL;
    hil_result result = HIL_OK;
    while (result == HIL_OK && open_backend(port, deadline, &last) != HIL_OK) {
        result = hili_wait_error(error, hil_sleep(REOPEN_INTERVAL, deadline), HIL_BLAME_RIG,
                                 "waiting for the port to come back (%s)", hil_error_message(last));
        hil_error_clear(&last);
    }
    return end_turn(port, result, error);
}
