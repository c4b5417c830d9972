/* The user's own program, run with no shell. */
#include "base/io.h"
#include "base/util.h"
#include "base/wait.h"
#include "power/address.h"
#include "power/backends.h"
#include "power/sharing.h"
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLACEHOLDER "{action}"
/* How much of the end of each output is kept. */
#define KEPT_OUTPUT 400
/* A child's exit has no descriptor on every kernel, so it is looked for this often. */
#define EXIT_CHECK (2 * HIL_MS)

static const char *const options[] = {"status", NULL};

typedef struct command {
    const hil_rail_address *address;
    bool has_status;
} command;

typedef struct child {
    pid_t pid;
    struct pollfd pipes[2]; /* its stdout and stderr */
    hili_buffer output[2];
    int status;
} child;

/* Puts the arguments in `words`, each followed by a NUL, and returns how many there are. */
static size_t spell(const hil_rail_address *address, const char *action, hili_buffer *words)
{
    size_t count = 1;
    bool placed = false;
    hili_buffer_add(words, address->target, strlen(address->target) + 1);
    for (const char *const *argument = address->arguments; *argument; argument++, count++) {
        const char *rest = *argument;
        for (const char *at; (at = strstr(rest, PLACEHOLDER)); rest = at + strlen(PLACEHOLDER)) {
            hili_buffer_printf(words, "%.*s%s", (int)(at - rest), rest, action);
            placed = true;
        }
        hili_buffer_add(words, rest, strlen(rest) + 1);
    }
    if (!placed)
        hili_buffer_add(words, action, strlen(action) + 1);
    return count + !placed;
}

/* Returns an errno or 0. The child leads a process group, so that a timeout ends all of it. */
static int spawn(child *self, char **argv, const int *outputs)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, outputs[0], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, outputs[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    int number = posix_spawnp(&self->pid, argv[0], &actions, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

static hil_result start(child *self, const hil_rail_address *address, const char *action,
                        hil_error **error)
{
    hili_buffer words = {0};
    size_t count = spell(address, action, &words);
    char **argv = (char **)calloc(count + 1, sizeof(char *));
    int outputs[2] = {-1, -1}, number = argv && !words.failed ? 0 : ENOMEM;
    for (size_t i = 0; !number && i < count; i++)
        argv[i] = i ? strchr(argv[i - 1], '\0') + 1 : (char *)words.data;
    for (size_t i = 0; !number && i < 2; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
            number = errno;
        self->pipes[i].fd = ends[0];
        outputs[i] = ends[1];
    }
    if (!number)
        number = spawn(self, argv, outputs);
    for (size_t i = 0; i < 2; i++)
        if (outputs[i] >= 0)
            close(outputs[i]);
    free((void *)argv);
    hili_buffer_free(&words);
    return number ? FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot run the program") : HIL_OK;
}

static void collect(child *self, size_t index)
{
    char bytes[65536];
    size_t size = 0;
    hili_buffer *output = &self->output[index];
    int *fd = &self->pipes[index].fd;
    if (*fd >= 0 && hili_read_some(*fd, bytes, sizeof bytes, &size, NULL) != HIL_OK) {
        close(*fd);
        *fd = -1;
    }
    hili_buffer_add(output, bytes, size);
    if (output->size > KEPT_OUTPUT)
        hili_buffer_drop(output, output->size - KEPT_OUTPUT);
}

/* Its exit counts, not the end of its output, which a process that it left behind may hold. */
static hil_result finish(child *self, hil_deadline deadline, hil_error **error)
{
    for (;;) {
        pid_t ended = waitpid(self->pid, &self->status, WNOHANG);
        if (ended < 0)
            return FAIL_ERRNO(error, errno, HIL_BLAME_RIG,
                              "cannot learn how the program ended (is SIGCHLD ignored?)");
        collect(self, 0);
        collect(self, 1);
        if (ended)
            return HIL_OK;
        hil_result result = hil_deadline_check(deadline);
        if (result != HIL_OK) {
            kill(-self->pid, SIGKILL);
            while (waitpid(self->pid, NULL, 0) < 0 && errno == EINTR)
                continue;
            return hili_wait_error(error, result, HIL_BLAME_RIG, "waiting for the program");
        }
        bool closed = self->pipes[0].fd < 0 && self->pipes[1].fd < 0;
        hili_poll(self->pipes, 2, hil_deadline_within(deadline, EXIT_CHECK / (closed ? 10 : 1)));
    }
}

static const char *trimmed(hili_buffer *output)
{
    while (output->size && isspace(output->data[output->size - 1]))
        output->data[--output->size] = '\0';
    const char *text = hili_buffer_text(output);
    return text + strspn(text, " \t\r\n");
}

static hil_result judge(child *self, const char *action, hil_rail_state *state, hil_error **error)
{
    const char *said = trimmed(&self->output[0]), *complaint = trimmed(&self->output[1]);
    bool exited = WIFEXITED(self->status);
    if (!exited || WEXITSTATUS(self->status))
        return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "for '%s' the program %s %d%s%s", action,
                    exited ? "exited with status" : "was killed by signal",
                    exited ? WEXITSTATUS(self->status) : WTERMSIG(self->status),
                    *complaint || *said ? ": " : "", *complaint ? complaint : said);
    if (!state)
        return HIL_OK;
    bool on = strcasecmp(said, "on") == 0 || strcmp(said, "1") == 0;
    if (!on && strcasecmp(said, "off") != 0 && strcmp(said, "0") != 0)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG,
                    "for 'status' the program must print on or off, not '%s'", said);
    *state = hili_rail_state_of(on);
    return HIL_OK;
}

static hil_result run(const command *self, const char *action, hil_rail_state *state,
                      hil_deadline deadline, hil_error **error)
{
    child program = {.pipes = {{-1, POLLIN, 0}, {-1, POLLIN, 0}}};
    hil_result result = start(&program, self->address, action, error);
    if (result == HIL_OK)
        result = finish(&program, deadline, error);
    if (result == HIL_OK)
        result = judge(&program, action, state, error);
    for (size_t i = 0; i < 2; i++) {
        if (program.pipes[i].fd >= 0)
            close(program.pipes[i].fd);
        hili_buffer_free(&program.output[i]);
    }
    return result;
}

static hil_result command_get(void *state, hil_rail_state *out, hil_deadline deadline,
                              hil_error **error)
{
    const command *self = state;
    return self->has_status ? run(self, "status", out, deadline, error) : HIL_OK;
}

static hil_result command_set(void *state, bool on, hil_deadline deadline, hil_error **error)
{
    return run(state, on ? "on" : "off", NULL, deadline, error);
}

/* Rails that run one program share its lock, and are told apart by their arguments. */
static hil_result command_open(const hil_rail_address *address, hil_rail_info *info, void **out,
                               hil_error **error)
{
    bool has_status = false;
    if (address->remote || !address->target[0])
        return FAIL_USAGE(error, "expected command:PROGRAM");
    TRY(hili_rail_flag(address->values[0], "status", &has_status, error));
    command *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (command){address, has_status};
    uint64_t hash = HILI_HASH_START;
    for (const char *const *argument = address->arguments; *argument; argument++)
        hash = hili_rail_hash(hili_rail_hash(hash, *argument), "\n");
    snprintf(info->device, sizeof info->device, "command:%s", basename(address->target));
    info->channel = (unsigned)hili_rail_hash(hash, address->target);
    *out = self;
    return HIL_OK;
}

const hil_rail_ops hili_command_rail = {
    .version = HIL_RAIL_OPS_VERSION,
    .scheme = "command",
    .options = options,
    .caveat = "the program switches another outlet",
    .open = command_open,
    .close = free,
    .get = command_get,
    .set = command_set,
};
