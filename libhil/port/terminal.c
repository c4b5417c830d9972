/* Exclusive use of a terminal. */
#include "port/terminal.h"
#include "base/util.h"
#include "usb/sysfs.h"
#include <errno.h>
#include <fcntl.h>
#include <hil/usb.h>
#include <linux/major.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

static bool is_pty(const struct stat *node)
{
    return S_ISCHR(node->st_mode) &&
           major(node->st_rdev) - UNIX98_PTY_SLAVE_MAJOR < UNIX98_PTY_MAJOR_COUNT;
}

bool hili_is_pty(const char *path)
{
    struct stat node;
    return stat(path, &node) == 0 && is_pty(&node);
}

/* Merely opening some devices sets them off, as with a watchdog. Without sysfs, only isatty() can
 * tell. */
static bool may_be_terminal(const struct stat *node)
{
    char folder[64];
    char kind[NAME_MAX + 1];
    snprintf(folder, sizeof folder, "/sys/dev/char/%u:%u", major(node->st_rdev),
             minor(node->st_rdev));
    return S_ISCHR(node->st_mode) && major(node->st_rdev) != MEM_MAJOR &&
           (!hili_sysfs_link(folder, "subsystem", kind) || strcmp(kind, "tty") == 0);
}

hil_result hili_terminal_lock(int fd, hil_error **error)
{
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return HIL_OK;
    struct stat node;
    if (errno == EWOULDBLOCK && fstat(fd, &node) == 0)
        return hili_terminal_busy(&node, error);
    return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot lock");
}

static hil_result cannot_open(const char *path, int number, hil_error **error)
{
    if (number == ENOENT)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_RIG,
                    "no such port; `hil-rig list` shows what is plugged in");
    if (number != EACCES && number != EPERM)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot open");
    char *why;
    TRY(hil_usb_explain_access(path, &why, error));
    hil_error_set(error, HIL_ERR_PERMISSION, HIL_BLAME_RIG, "no permission to open %s: %s", path,
                  why);
    free(why);
    return HIL_ERR_PERMISSION;
}

static hil_result claim(int fd, const struct stat *node, hil_error **error)
{
    /* One that has just been unplugged answers EIO. */
    if (!isatty(fd) && errno != EIO)
        return FAIL_USAGE(error, "not a serial port");
    /* TIOCEXCL reaches across containers, where flock does not, but it lets root in. On a pty it
     * outlasts the program that set it. */
    int exclusive = 0;
    if (!is_pty(node) && ioctl(fd, TIOCGEXCL, &exclusive) == 0 && exclusive)
        return hili_terminal_busy(node, error);
    return hili_terminal_lock(fd, error);
}

hil_result hili_terminal_open(const char *path, int *out, hil_error **error)
{
    struct stat node;
    if (stat(path, &node))
        return cannot_open(path, errno, error);
    if (!may_be_terminal(&node))
        return FAIL_USAGE(error, "not a serial port");
    /* open() raises DTR and RTS even under another's lock, so look for a holder first. */
    if (!is_pty(&node) && hili_terminal_in_use(&node))
        return hili_terminal_busy(&node, error);
    int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno == EBUSY ? hili_terminal_busy(&node, error) : cannot_open(path, errno, error);
    hil_result result = claim(fd, &node, error);
    if (result == HIL_OK)
        *out = fd;
    else
        close(fd);
    return result;
}
