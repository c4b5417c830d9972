/* An open port: turns at its back end, and reopening it. */
#include "base/util.h"
#include "base/wait.h"
#include "port/config.h"
#include "port/local.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* How often to try again when no hotplug event says so. */
#define RETRY_INTERVAL (20 * HIL_MS)

struct hil_port {
    char *uri, *name;
    atomic_uint writes;
    /* Changed by the reading thread, during its turn. */
    hili_local *local; /* NULL unless the port is on this machine */
    const hil_port_ops *ops;
    void *state; /* NULL while lost */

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
        hil_error_prefix(error, "%s", port->name);
    return result;
}

static hil_result open_backend(hil_port *port, hil_deadline deadline, hil_error **error)
{
    hil_port_settings settings = hil_port_get_settings(port);
    hil_port_info info = {.tty_fd = -1};
    void *state;
    settings.lines = settings.idle_lines;
    TRY(port->local
            ? hili_local_open(port->local, &settings, &info, &port->ops, &state, deadline, error)
            : port->ops->open(port->uri, &settings, &info, &state, deadline, error));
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

static bool worth_retrying(const hil_port *port, bool again, hil_result result)
{
    /* While a lost device settles, opening it can fail in any way, permissions included. */
    return again || (port->local && hili_local_may_settle(port->local, result));
}

static hil_result pause_for_hotplug(const hil_port *port, hil_usb_watch **watch,
                                    hil_deadline deadline)
{
    TRY(hil_deadline_check(deadline));
    if (!*watch && port->local && port->local->on_usb)
        hil_usb_watch_new(watch, NULL);
    hil_deadline soon = hil_deadline_within(deadline, RETRY_INTERVAL);
    hil_result result = *watch ? hil_usb_watch_wait(*watch, soon) : hil_sleep(RETRY_INTERVAL, soon);
    return result == HIL_ERR_TIMEOUT ? HIL_OK : result;
}

/* Tries until the deadline, for as long as trying again could help. */
static hil_result keep_opening(hil_port *port, bool again, hil_deadline deadline, hil_error **error)
{
    hil_usb_watch *watch = NULL;
    hil_error *last = NULL;
    hil_result waited = HIL_OK;
    hil_result result;
    while ((result = open_backend(port, deadline, &last)) != HIL_OK &&
           worth_retrying(port, again, result) &&
           (waited = pause_for_hotplug(port, &watch, deadline)) == HIL_OK)
        hil_error_clear(&last);
    if (waited != HIL_OK && (again || waited != HIL_ERR_TIMEOUT))
        result = hili_wait_error(error, waited, HIL_BLAME_RIG, "waiting for the port to %s (%s)",
                                 again ? "come back" : "appear", hil_error_message(last));
    else
        hil_error_copy(error, last);
    hil_error_free(last);
    hil_usb_watch_free(watch);
    return result;
}

static hil_result open_first(hil_port *port, const hil_port_config *config, hil_deadline deadline,
                             hil_error **error)
{
    TRY(hili_event_new(&port->turn_ended, error));
    TRY(hili_port_choose(port->uri, config, &port->settings, &port->ops, error));
    if (!port->ops) {
        port->local = calloc(1, sizeof *port->local);
        if (!port->local)
            return FAIL_MEMORY(error);
        TRY(hili_local_init(port->local, port->uri, error));
        deadline = hil_deadline_within(deadline, port->local->options.timeout);
    }
    return keep_opening(port, false, deadline, error);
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
    port->name = hili_url_for_messages(uri);
    hil_result result = port->uri && port->name
                            ? named(port, open_first(port, config, deadline, error), error)
                            : FAIL_MEMORY(error);
    if (result != HIL_OK) {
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
    free(port->local);
    free(port->name);
    free(port->uri);
    free(port);
}

const char *hil_port_name(const hil_port *port)
{
    return port->name;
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
    atomic_fetch_add(&port->writes, 1);
    hil_result result = check_present(port, error);
    if (result == HIL_OK)
        result = port->ops->write(port->state, data, size, deadline, error);
    return end_turn(port, result, error);
}

unsigned hil_port_write_count(hil_port *port)
{
    return atomic_load(&port->writes);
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
    *out = 0;
    hil_result result = check_present(port, error);
    if (result == HIL_OK)
        result = port->ops->read(port->state, buffer, capacity, out, error);
    return named(port, result, error);
}

hil_result hil_port_reopen(hil_port *port, hil_deadline deadline, hil_error **error)
{
    TRY(take_turn(port, deadline, error));
    close_backend(port);
    return end_turn(port, keep_opening(port, true, deadline, error), error);
}
