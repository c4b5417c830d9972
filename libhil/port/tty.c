/* Real ttys, through libserialport. */
#include "base/util.h"
#include "base/wait.h"
#include "port/backends.h"
#include <errno.h>
#include <fcntl.h>
#include <libserialport.h>
#include <limits.h>
#include <linux/serial.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct tty {
    int fd; /* first, for the hili_plain_ calls; -1 until open */
    struct sp_port *port;
    int overruns;
} tty;

static hil_result checked(enum sp_return status, const char *what, hil_error **error)
{
    if (status >= SP_OK)
        return HIL_OK;
    if (status == SP_ERR_FAIL)
        return FAIL_ERRNO(error, sp_last_error_code(), HIL_BLAME_RIG, "cannot %s", what);
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG, "cannot %s: the driver refuses", what);
}

/* One request for both lines: libserialport would send two, through a state in between. */
static int apply_lines(int fd, unsigned lines)
{
    int bits = 0;
    if (ioctl(fd, TIOCMGET, &bits))
        return errno;
    bits &= ~(TIOCM_DTR | TIOCM_RTS);
    bits |= (lines & HIL_LINE_DTR ? TIOCM_DTR : 0) | (lines & HIL_LINE_RTS ? TIOCM_RTS : 0);
    return ioctl(fd, TIOCMSET, &bits) ? errno : 0;
}

static hil_result set_lines(void *state, unsigned lines, hil_deadline deadline, hil_error **error)
{
    (void)deadline;
    int number = apply_lines(hili_plain_fd(state), lines);
    /* A tty that has been unplugged answers EIO. */
    return number ? FAIL_ERRNO(error, number == EIO ? ENODEV : number, HIL_BLAME_RIG,
                               "cannot set DTR and RTS")
                  : HIL_OK;
}

static hil_result set_baud(void *state, uint32_t baud, hil_deadline deadline, hil_error **error)
{
    tty *self = state;
    /* tcdrain() has no deadline. */
    while (sp_output_waiting(self->port) > 0)
        TRY(hili_wait_error(error, hil_sleep(HIL_MS, deadline), HIL_BLAME_RIG, "draining output"));
    return checked(sp_set_baudrate(self->port, (int)baud), "set the baud rate", error);
}

static hil_result configure(struct sp_port *port, const hil_port_settings *settings,
                            hil_error **error)
{
    static const enum sp_parity parities[] = {[HIL_PARITY_NONE] = SP_PARITY_NONE,
                                              [HIL_PARITY_EVEN] = SP_PARITY_EVEN,
                                              [HIL_PARITY_ODD] = SP_PARITY_ODD};
    struct sp_port_config *config;
    if (sp_new_config(&config) != SP_OK)
        return FAIL_MEMORY(error);
    sp_set_config_baudrate(config, (int)settings->baud);
    sp_set_config_bits(config, 8);
    sp_set_config_parity(config, parities[settings->parity]);
    sp_set_config_stopbits(config, (int)settings->stop_bits);
    sp_set_config_flowcontrol(config, SP_FLOWCONTROL_NONE);
    hil_result result = checked(sp_set_config(port, config), "apply the settings", error);
    sp_free_config(config);
    return result;
}

/* Bytes that the UART or the kernel dropped so far, where the driver counts them. */
static int count_overruns(int fd)
{
    struct serial_icounter_struct counts;
    return ioctl(fd, TIOCGICOUNT, &counts) ? 0 : counts.overrun + counts.buf_overrun;
}

static void close_tty(void *state)
{
    tty *self = state;
    if (self->fd >= 0)
        sp_close(self->port);
    if (self->port)
        sp_free_port(self->port);
    free(self);
}

/* libserialport resolves no links, and whether it locks depends on its version. */
static hil_result open_locked(tty *self, const char *uri, hil_error **error)
{
    char path[PATH_MAX];
    if (!realpath(uri, path))
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot open");
    int guard;
    TRY(hili_terminal_open(path, &guard, error));
    hil_result result = checked(sp_get_port_by_name(path, &self->port), "look it up", error);
    flock(guard, LOCK_UN);
    if (result == HIL_OK)
        result = checked(sp_open(self->port, SP_MODE_READ_WRITE), "open", error);
    close(guard);
    TRY(result);
    sp_get_port_handle(self->port, &self->fd);
    fcntl(self->fd, F_SETFD, FD_CLOEXEC);
    TRY(hili_terminal_lock(self->fd, path, error));
    ioctl(self->fd, TIOCEXCL);
    return HIL_OK;
}

static hil_result open_tty(const char *uri, const hil_port_settings *settings, hil_port_info *info,
                           void **out, hil_deadline deadline, hil_error **error)
{
    (void)deadline;
    tty *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    self->fd = -1;
    hil_result result = open_locked(self, uri, error);
    if (result == HIL_OK)
        result = configure(self->port, settings, error);
    if (result != HIL_OK) {
        close_tty(self);
        return result;
    }
    int vendor = 0;
    int product = 0;
    sp_get_port_usb_vid_pid(self->port, &vendor, &product);
    self->overruns = count_overruns(self->fd);
    *info = (hil_port_info){.has_lines = apply_lines(self->fd, settings->lines) == 0,
                            .has_baud = true,
                            .usb_vid = (uint16_t)vendor,
                            .usb_pid = (uint16_t)product,
                            .tty_fd = self->fd};
    *out = self;
    return HIL_OK;
}

static hil_result read_tty(void *state, void *buffer, size_t capacity, size_t *out,
                           hil_error **error)
{
    tty *self = state;
    int overruns = count_overruns(self->fd);
    if (overruns > self->overruns) {
        self->overruns = overruns;
        return FAIL(error, HIL_ERR_OVERRUN, HIL_BLAME_RIG, "the receiver overran and lost bytes");
    }
    return hili_plain_read(state, buffer, capacity, out, error);
}

const hil_port_ops hili_tty_ops = {
    .version = HIL_PORT_OPS_VERSION,
    .open = open_tty,
    .close = close_tty,
    .fd = hili_plain_fd,
    .read = read_tty,
    .write = hili_plain_write,
    .set_baud = set_baud,
    .set_lines = set_lines,
};
