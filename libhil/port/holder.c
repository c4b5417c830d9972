/* Who has a terminal or a lock, from /proc. */
#include "port/holder.h"

#include "base/util.h"
#include "port/terminal.h"
#include "usb/sysfs.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define NAME_SIZE 64

/* The process that took a flock on the node, or 0. Lines are as proc_locks(5) gives them. */
static long locker(const struct stat *node)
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

/* Only links into /dev are followed, as stat() can hang on a network file system. A link's own
 * mode tells how the file was opened. */
static bool leads_to(int folder, const char *link, const struct stat *node, mode_t access)
{
    char start[sizeof "/dev/" - 1];
    struct stat status;
    return readlinkat(folder, link, start, sizeof start) == sizeof start &&
           memcmp(start, "/dev/", sizeof start) == 0 && fstatat(folder, link, &status, 0) == 0 &&
           S_ISCHR(status.st_mode) && status.st_rdev == node->st_rdev &&
           fstatat(folder, link, &status, AT_SYMLINK_NOFOLLOW) == 0 && status.st_mode & access;
}

static bool has_open(long process, const struct stat *node, mode_t access)
{
    char folder[NAME_SIZE];
    snprintf(folder, sizeof folder, "/proc/%ld/fd", process);
    DIR *links = opendir(folder);
    if (!links)
        return false;
    bool found = false;
    int fd = dirfd(links);
    for (const struct dirent *link; fd >= 0 && !found && (link = readdir(links));)
        found = link->d_name[0] != '.' && leads_to(fd, link->d_name, node, access);
    closedir(links);
    return found;
}

/* Another process that has the device open for `access`, S_IRUSR or S_IWUSR bits, or 0. */
static long opener(const struct stat *node, mode_t access)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    long self = getpid();
    long found = 0;
    for (const struct dirent *entry; !found && (entry = readdir(processes));) {
        long process = strtol(entry->d_name, NULL, 10);
        if (process > 0 && process != self && has_open(process, node, access))
            found = process;
    }
    closedir(processes);
    return found;
}

bool hili_terminal_in_use(const struct stat *node)
{
    /* A reader that took no lock would still take the bytes. */
    return locker(node) || opener(node, S_IRUSR);
}

/* The name alone: a command line can hold credentials. */
static bool name_of(long process, char name[NAME_SIZE])
{
    char folder[NAME_SIZE];
    snprintf(folder, sizeof folder, "/proc/%ld", process);
    return hili_sysfs_text(folder, "comm", name, NAME_SIZE);
}

bool hili_describe_locker(int fd, char text[HILI_LOCKER_SIZE])
{
    struct stat node;
    char name[NAME_SIZE];
    long holder = fstat(fd, &node) == 0 ? locker(&node) : 0;
    return name_of(holder, name) &&
           snprintf(text, HILI_LOCKER_SIZE, "%s (pid %ld)", name, holder) > 0;
}

hil_result hili_terminal_busy(const struct stat *node, hil_error **error)
{
    char name[NAME_SIZE];
    long holder = locker(node);
    if (holder == getpid())
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG,
                    "busy: this process (pid %ld) has it open already; close it first", holder);
    /* Whoever took a lock may have exited since, and left it to a relative. */
    if (!name_of(holder, name) && !name_of(holder = opener(node, S_IRUSR), name) &&
        !name_of(holder = opener(node, S_IWUSR), name))
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG,
                    "busy: held by a process of another user or container");
    return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG, "busy: held by %s (pid %ld); close it first",
                name, holder);
}
