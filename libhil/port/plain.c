/* Ports that are only a descriptor: ptys and raw TCP. */
#include "base/io.h"
#include "base/util.h"
#include "port/backends.h"
#include "port/terminal.h"
#include "port/url.h"
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct plain {
    int fd;
    pid_t owner;
} plain;

static hil_result adopt(int fd, void **out, hil_error **error)
{
    plain *state = malloc(sizeof *state);
    if (!state) {
        close(fd);
        return FAIL_MEMORY(error);
    }
    *state = (plain){fd, getpid()};
    *out = state;
    return HIL_OK;
}

int hili_plain_fd(void *state)
{
    return *(int *)state;
}

static void close_plain(void *state)
{
    const plain *self = state;
    /* A fork shares a pty's lock: it must neither keep it for us nor drop it under us. */
    if (self->owner == getpid())
        flock(self->fd, LOCK_UN);
    close(self->fd);
    free(state);
}

hil_result hili_plain_read(void *state, void *buffer, size_t capacity, size_t *out,
                           hil_error **error)
{
    return hili_read_some(hili_plain_fd(state), buffer, capacity, out, error);
}

hil_result hili_plain_write(void *state, const void *data, size_t size, hil_deadline deadline,
                            hil_error **error)
{
    hil_result result = hili_write_all(hili_plain_fd(state), data, size, deadline, NULL);
    if (result == HIL_ERR_TIMEOUT)
        return FAIL(error, result, HIL_BLAME_RIG, "timed out writing: the other end takes nothing");
    if (result == HIL_ERR_CANCELLED)
        return FAIL(error, result, HIL_BLAME_UNKNOWN, "cancelled while writing");
    if (result != HIL_OK)
        return FAIL(error, HIL_ERR_DISCONNECTED, HIL_BLAME_RIG, "the connection was lost");
    return HIL_OK;
}

static hil_result open_pty(const char *uri, const hil_port_settings *settings, hil_port_info *info,
                           void **out, hil_deadline deadline, hil_error **error)
{
    (void)settings;
    (void)deadline;
    int fd;
    TRY(hili_terminal_open(uri, &fd, error));
    hil_result result = hili_terminal_set_mode(fd, NULL, error);
    if (result != HIL_OK) {
        close(fd);
        return result;
    }
    info->tty_fd = fd;
    return adopt(fd, out, error);
}

static hil_result open_socket(const char *uri, const hil_port_settings *settings,
                              hil_port_info *info, void **out, hil_deadline deadline,
                              hil_error **error)
{
    (void)settings;
    int fd;
    hili_url_options options;
    TRY(hili_url_connect(uri, &options, info, &fd, deadline, error));
    return adopt(fd, out, error);
}

const hil_port_ops hili_pty_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .open = open_pty,
    .close = close_plain,
    .fd = hili_plain_fd,
    .read = hili_plain_read,
    .write = hili_plain_write,
};

const hil_port_ops hili_socket_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .scheme = "socket",
    .open = open_socket,
    .close = close_plain,
    .fd = hili_plain_fd,
    .read = hili_plain_read,
    .write = hili_plain_write,
};
