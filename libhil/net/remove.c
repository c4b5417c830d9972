#include "net/remove.h"
#include "base/util.h"
#include "base/wait.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/pkt_sched.h>
#include <linux/rtnetlink.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define GRACE (2 * HIL_SECOND)
#define LOOK_AGAIN (2 * HIL_MS)

/* `process` is a folder in /proc. It stays tied to that process even if the id is used again.
 * `text` is empty if the process is gone. */
static void read_entry(int process, const char *name, char text[PATH_MAX])
{
    int fd = openat(process, name, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : read(fd, text, PATH_MAX - 1);
    if (fd >= 0)
        close(fd);
    text[MAX(size, 0)] = '\0';
}

static bool carries(int process, const char *label)
{
    char name[PATH_MAX];
    read_entry(process, "cmdline", name);
    size_t length = strlen(name);
    return length >= strlen(label) && !strcmp(name + length - strlen(label), label);
}

/* A process loses its command line before it closes its sockets; as a zombie it has done both. */
static bool is_running(int process)
{
    char status[PATH_MAX];
    read_entry(process, "stat", status);
    const char *after_name = strrchr(status, ')');
    return after_name && strncmp(after_name, ") Z", 3) != 0;
}

static hil_result signal_and_wait(int process, int number, hil_deadline deadline, hil_error **error)
{
    if (syscall(SYS_pidfd_send_signal, process, number, NULL, 0) && errno != ESRCH)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot signal it");
    syscall(SYS_pidfd_send_signal, process, SIGCONT, NULL, 0);
    while (is_running(process))
        TRY(hili_wait_error(error, hil_sleep(LOOK_AGAIN, deadline), HIL_BLAME_RIG,
                            "waiting for it to end"));
    return HIL_OK;
}

static hil_result end_process(int process, hil_deadline deadline, hil_error **error)
{
    if (signal_and_wait(process, SIGTERM, hil_deadline_within(deadline, GRACE), NULL) == HIL_OK)
        return HIL_OK;
    return signal_and_wait(process, SIGKILL, deadline, error);
}

hil_result hili_net_end_programs(const char *label, unsigned *count, hil_deadline deadline,
                                 hil_error **error)
{
    DIR *all = opendir("/proc");
    if (!all)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot list /proc");
    hil_result result = HIL_OK;
    for (const struct dirent *entry; result == HIL_OK && (entry = readdir(all));) {
        if (!isdigit((unsigned char)*entry->d_name))
            continue;
        char path[sizeof "/proc/" + NAME_MAX];
        snprintf(path, sizeof path, "/proc/%s", entry->d_name);
        int process = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (process < 0)
            continue;
        if (carries(process, label)) {
            result = end_process(process, deadline, error);
            *count += result == HIL_OK;
        }
        if (result != HIL_OK)
            hil_error_prefix(error, "process %s", entry->d_name);
        close(process);
    }
    closedir(all);
    return result;
}

/* The kernel compares the handle and the kind as it deletes, so no other qdisc can be hit. */
hil_result hili_net_delete_netem(unsigned interface, unsigned handle, unsigned *count,
                                 hil_error **error)
{
    struct {
        struct nlmsghdr header;
        struct tcmsg qdisc;
        struct rtattr attribute;
        char kind[RTA_ALIGN(sizeof "netem")];
    } request = {
        .header = {.nlmsg_len = sizeof request,
                   .nlmsg_type = RTM_DELQDISC,
                   .nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK},
        .qdisc = {.tcm_ifindex = (int)interface,
                  .tcm_handle = handle << 16,
                  .tcm_parent = TC_H_ROOT},
        .attribute = {.rta_len = RTA_LENGTH(sizeof "netem"), .rta_type = TCA_KIND},
        .kind = "netem",
    };
    struct {
        struct nlmsghdr header;
        struct nlmsgerr status;
    } reply;
    int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
    if (fd < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot make a netlink socket");
    bool answered = send(fd, &request, sizeof request, 0) >= 0 &&
                    recv(fd, &reply, sizeof reply, MSG_DONTWAIT) >= 0;
    int number = answered ? -reply.status.error : errno;
    close(fd);
    *count += !number;
    if (!number || (answered && (number == ENOENT || number == ENODEV || number == EINVAL)))
        return HIL_OK;
    return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot delete netem %x: from interface %u",
                      handle, interface);
}
