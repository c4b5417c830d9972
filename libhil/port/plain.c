/* Ports that are only a descriptor: ptys and raw TCP. */
#include "base/io.h"
#include "base/util.h"
#include "port/backends.h"
#include <errno.h>
#include <linux/major.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <termios.h>
#include <unistd.h>

static hil_result adopt(int fd, void **out, hil_error **error)
{
    int *state = malloc(sizeof *state);
    if (!state) {
        close(fd);
        return FAIL_MEMORY(error);
    }
    *state = fd;
    *out = state;
    return HIL_OK;
}

int hili_plain_fd(void *state)
{
    return *(int *)state;
}

void hili_plain_close(void *state)
{
    close(hili_plain_fd(state));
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

bool hili_is_pty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISCHR(status.st_mode) &&
           major(status.st_rdev) - UNIX98_PTY_SLAVE_MAJOR < UNIX98_PTY_MAJOR_COUNT;
}

static hil_result open_pty(const char *uri, const hil_port_settings *settings, hil_port_info *info,
                           void **out, hil_deadline deadline, hil_error **error)
{
    (void)settings;
    (void)deadline;
    int fd;
    TRY(hili_terminal_open(uri, &fd, error));
    struct termios mode = {0};
    int failed = tcgetattr(fd, &mode);
    cfmakeraw(&mode);
    mode.c_iflag &= ~(tcflag_t)IXOFF;
    if (failed || tcsetattr(fd, TCSANOW, &mode)) {
        int number = errno;
        close(fd);
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot set raw mode");
    }
    info->tty_fd = fd;
    return adopt(fd, out, error);
}

static hil_result open_socket(const char *uri, const hil_port_settings *settings,
                              hil_port_info *info, void **out, hil_deadline deadline,
                              hil_error **error)
{
    (void)settings;
    (void)info;
    int fd;
    hili_url_options options;
    TRY(hili_url_connect(uri, &options, &fd, deadline, error));
    return adopt(fd, out, error);
}

const hil_port_ops hili_pty_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .open = open_pty,
    .close = hili_plain_close,
    .fd = hili_plain_fd,
    .read = hili_plain_read,
    .write = hili_plain_write,
};

const hil_port_ops hili_socket_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .scheme = "socket",
    .open = open_socket,
    .close = hili_plain_close,
    .fd = hili_plain_fd,
    .read = hili_plain_read,
    .write = hili_plain_write,
};
