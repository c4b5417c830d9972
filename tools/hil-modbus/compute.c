/* --compute: values that a shell command prints each time that the master reads them. */
#include "job.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct computer {
    computer *next;
    job *job;
    place at;
    const char *command;
    char address[4];
};

/* In a group of its own, so that all of it can be ended. The device's address is its $1. */
static pid_t start(const computer *self, int output)
{
    char *words[] = {"sh", "-c", (char *)self->command, "sh", (char *)self->address, NULL};
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child;
    int failed = posix_spawn(&child, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failed ? -1 : child;
}

/* Whether the command succeeded in time. */
static bool run_command(const computer *self, char text[LONGEST_LINE])
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return false;
    hil_deadline deadline = hil_deadline_in(self->job->compute_limit, NULL);
    pid_t child = start(self, ends[1]);
    close(ends[1]);
    size_t size = 0;
    ssize_t count = 1;
    while (count > 0 && size < LONGEST_LINE - 1 && hil_wait_fd(ends[0], POLLIN, deadline) == HIL_OK)
        if ((count = read(ends[0], text + size, LONGEST_LINE - 1 - size)) > 0)
            size += (size_t)count;
    text[size] = 0;
    close(ends[0]);
    int status = -1;
    while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
        if (hil_sleep(50 * HIL_US, deadline) != HIL_OK) {
            kill(-child, SIGKILL);
            waitpid(child, NULL, 0);
            return false;
        }
    }
    return !count && !status;
}

static int compute(void *user, const hil_modbus_access *access, uint16_t *values)
{
    const computer *self = user;
    if (access->write)
        return 0;
    char text[LONGEST_LINE];
    const char *items[MOST_VALUES] = {text};
    tool_list words = {items, 1};
    uint16_t all[MOST_VALUES];
    if (!run_command(self, text))
        return -1;
    if (self->at.point)
        text[strcspn(text, "\r\n")] = 0;
    else if (!split_words(text, &words, COUNT(items)))
        return -1;
    hil_error *error = NULL;
    hil_result result = read_values(&self->at, words, all, &error);
    if (result == HIL_OK)
        memcpy(values, all + (access->start - self->at.start), access->count * sizeof *values);
    else
        tool_log(&self->job->tool, HIL_LOG_WARNING, hil_error_message(error));
    hil_error_free(error);
    return result == HIL_OK ? 0 : -1;
}

static hil_result add_computer(job *self, unsigned address, const char *text)
{
    hil_error **error = &self->tool.error;
    char name[256];
    const char *items[3] = {name};
    tool_list words = {items, 1};
    size_t length = strcspn(text, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    const hil_modbus_point *point;
    bool named = self->map && hil_modbus_map_find(self->map, address, name, &point, NULL) == HIL_OK;
    if (!text[length] || (!named && !split_words(name, &words, COUNT(items))))
        return REFUSE(error, "--compute takes PLACE=COMMAND, as in 'holding 0 2=echo 1 2'");
    place at;
    TRY(take_range(self, address, words, &at, error));
    computer *added = malloc(sizeof *added);
    if (!added)
        return hil_error_set(error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory");
    *added = (computer){self->computers, self, at, text + length + 1, ""};
    snprintf(added->address, sizeof added->address, "%u", (uint8_t)address);
    self->computers = added;
    return hil_modbus_bus_add_callback(self->bus, address, at.table, at.start, at.count,
                                       self->compute_limit, compute, added, error);
}

hil_result add_computers(job *self)
{
    for (unsigned address = 1; address < COUNT(self->chosen); address++)
        for (size_t i = 0; self->chosen[address] && i < self->computes.count; i++)
            TRY(add_computer(self, address, self->computes.items[i]));
    return HIL_OK;
}

void free_computers(computer *first)
{
    for (computer *next; first; first = next) {
        next = first->next;
        free(first);
    }
}
