/* Exclusive use of a terminal, and the name of whoever has it instead. */
#include "base/util.h"
#include "port/backends.h"
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* The process that holds a flock on the node, or 0. Lines are as proc_locks(5) gives them. */
static long flock_holder(const struct stat *node)
{
    FILE *locks = fopen("/proc/locks", "re");
    if (!locks)
        return 0;
    char id[64];
    snprintf(id, sizeof id, " %02x:%02x:%ju ", major(node->st_dev), minor(node->st_dev),
             (uintmax_t)node->st_ino);
    long holder = 0;
    for (char line[256]; !holder && fgets(line, sizeof line, locks);) {
        char *found = strstr(line, id);
        if (found && strstr(line, ": FLOCK ")) {
            *found = 0;
            const char *process = strrchr(line, ' ');
            holder = process ? strtol(process, NULL, 10) : 0;
        }
    }
    fclose(locks);
    return holder;
}

/* Another process that has the device open, or 0. */
static long opener(const struct stat *node)
{
    glob_t links = {0};
    long holder = 0;
    glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc && !holder; i++) {
        struct stat status;
        long process = strtol(links.gl_pathv[i] + strlen("/proc/"), NULL, 10);
        if (process != getpid() && stat(links.gl_pathv[i], &status) == 0 &&
            S_ISCHR(status.st_mode) && status.st_rdev == node->st_rdev)
            holder = process;
    }
    globfree(&links);
    return holder;
}

static hil_result busy(const char *path, hil_error **error)
{
    struct stat node;
    long holder = 0;
    if (stat(path, &node) == 0) {
        holder = flock_holder(&node);
        holder = holder > 0 ? holder : opener(&node);
    }
    if (holder <= 0)
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG,
                    "busy: held by a process of another user or container");
    /* The name alone: a command line can hold credentials. */
    char name[64];
    snprintf(name, sizeof name, "/proc/%ld/comm", holder);
    FILE *file = fopen(name, "re");
    bool named = file && fgets(name, sizeof name, file);
    if (file)
        fclose(file);
    name[strcspn(name, "\n")] = 0;
    return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG, "busy: held by %s (pid %ld); close it first",
                named ? name : "a process", holder);
}

hil_result hili_terminal_lock(int fd, const char *path, hil_error **error)
{
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return HIL_OK;
    return errno == EWOULDBLOCK ? busy(path, error)
                                : FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot lock");
}

hil_result hili_terminal_open(const char *path, int *out, hil_error **error)
{
    struct stat node;
    if (stat(path, &node))
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot open");
    if (!S_ISCHR(node.st_mode))
        return FAIL_USAGE(error, "not a serial port");
    /* open() raises DTR and RTS even under another's lock, so look for one first. */
    if (!hili_is_pty(path) && flock_holder(&node))
        return busy(path, error);
    int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno == EBUSY ? busy(path, error)
                              : FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot open");
    hil_result result = isatty(fd) || errno == EIO ? hili_terminal_lock(fd, path, error)
                                                   : FAIL_USAGE(error, "not a serial port");
    if (result == HIL_OK)
        *out = fd;
    else
        close(fd);
    return result;
}
