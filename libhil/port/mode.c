/* A terminal's mode, through termios2, which knows any baud rate. Its header clashes with
 * <termios.h>. */
#include "base/util.h"
#include "port/backends.h"
#include "port/terminal.h"
#include <asm/termbits.h>
#include <errno.h>
#include <sys/ioctl.h>

#define FRAMING (PARENB | PARODD | CMSPAR | CSTOPB)

static tcflag_t framing(const hil_port_settings *settings)
{
    return (settings->parity == HIL_PARITY_NONE ? 0 : PARENB) |
           (settings->parity == HIL_PARITY_ODD ? PARODD : 0) |
           (settings->stop_bits == 2 ? CSTOPB : 0);
}

static hil_result get_mode(int fd, unsigned long request, struct termios2 *mode, hil_error **error)
{
    return ioctl(fd, request, mode)
               ? FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot read its mode")
               : HIL_OK;
}

hil_result hili_terminal_set_mode(int fd, const hil_port_settings *settings, hil_error **error)
{
    /* With no rate to set, the older calls do, which qemu-user knows too. Their record is the
     * start of termios2. */
    struct termios2 mode;
    TRY(get_mode(fd, settings ? TCGETS2 : TCGETS, &mode, error));
    mode.c_iflag = mode.c_oflag = mode.c_lflag = 0;
    mode.c_cflag = (mode.c_cflag & ~(CSIZE | FRAMING | CRTSCTS)) | CS8 | CREAD | CLOCAL;
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    if (settings) {
        mode.c_cflag = (mode.c_cflag & ~(CBAUD | CIBAUD)) | BOTHER | framing(settings);
        mode.c_ispeed = mode.c_ospeed = settings->baud;
    }
    return ioctl(fd, settings ? TCSETS2 : TCSETS, &mode)
               ? FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot set its mode")
               : HIL_OK;
}

/* A driver takes any mode without complaint, and writes back what it did instead. */
hil_result hili_terminal_check_mode(int fd, const hil_port_settings *settings, hil_error **error)
{
    struct termios2 mode;
    TRY(get_mode(fd, TCGETS2, &mode, error));
    if ((mode.c_cflag & FRAMING) != framing(settings))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                    "the adapter cannot do this parity or number of stop bits");
    return hili_port_check_reached(mode.c_ospeed, settings->baud, error);
}

void hili_terminal_set_hangup(int fd, bool hang_up)
{
    struct termios2 mode;
    if (get_mode(fd, TCGETS2, &mode, NULL) != HIL_OK)
        return;
    mode.c_cflag = (mode.c_cflag & ~HUPCL) | (hang_up ? HUPCL : 0);
    ioctl(fd, TCSETS2, &mode);
}
