/* The tether is a shell in the group, reading a pipe that closes with us. PR_SET_PDEATHSIG would
 * reach only the group's leader, and needs a fork. */
#include "base/tether.h"

#include "base/wait.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

static int spawn(pid_t *pid, pid_t group, int input)
{
    char *const words[] = {"sh", "-c", "read -r _; kill -s KILL 0", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int number = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!number)
        number = posix_spawn(pid, "/bin/sh", &actions, &attributes, words, (char *const[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

int hili_tether_tie(hili_tether *tether, pid_t group)
{
    int ends[2];
    pid_t pid = 0;
    if (pipe2(ends, O_CLOEXEC))
        return errno;
    int number = spawn(&pid, group, ends[0]);
    close(ends[0]);
    if (number)
        close(ends[1]);
    else
        *tether = (hili_tether){pid, ends[1]};
    return number == EPERM ? 0 : number; /* the group has ended already */
}

void hili_tether_untie(hili_tether *tether)
{
    if (!tether->pid)
        return;
    kill(tether->pid, SIGKILL);
    hili_reap(tether->pid);
    close(tether->lifeline);
    *tether = (hili_tether){0};
}
