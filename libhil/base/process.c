#include "base/process.h"

#include "base/io.h"
#include "base/tether.h"
#include "base/util.h"
#include "base/wait.h"
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* How much of the end of each output is kept. */
#define KEPT_OUTPUT 400
#define KEPT_TRANSCRIPT ((size_t)4 << 20)
/* A child's exit has no descriptor on every kernel, so it is looked for this often. */
#define EXIT_CHECK (2 * HIL_MS)

typedef struct child {
    pid_t pid;
    hili_tether tether;
    struct pollfd pipes[2]; /* its stdout and stderr */
    hili_process *process;
} child;

bool hili_process_add_word(hili_buffer *words, const char *text, const hili_placeholder *places)
{
    bool placed = false;
    while (*text) {
        const hili_placeholder *place = places;
        while (place->name && strncmp(text, place->name, strlen(place->name)) != 0)
            place++;
        hili_buffer_add(words, place->name ? place->value : text,
                        place->name ? strlen(place->value) : 1);
        text += place->name ? strlen(place->name) : 1;
        placed |= place->name != NULL;
    }
    hili_buffer_add(words, "", 1);
    return placed;
}

/* Lists the words of `text`, each of which ends with a NUL. */
static void list_words(hili_buffer *list, const hili_buffer *text)
{
    list->failed |= text->failed;
    for (size_t at = 0; at < text->size;) {
        const char *word = (const char *)text->data + at;
        hili_buffer_add(list, (const void *)&word, sizeof word);
        at += strlen(word) + 1;
    }
}

static bool is_named(const hili_buffer *variables, const char *setting)
{
    size_t size = strcspn(setting, "=") + 1;
    for (const char *line = hili_buffer_text(variables); *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, setting, size) == 0)
            return true;
    return false;
}

/* A variable with an empty value is left out. */
static void spell_environment(const hili_buffer *variables, hili_buffer *into)
{
    into->failed = variables->failed;
    for (char **setting = environ; !into->failed && *setting; setting++)
        if (!is_named(variables, *setting))
            hili_buffer_add(into, *setting, strlen(*setting) + 1);
    for (const char *line = hili_buffer_text(variables); !into->failed && *line;
         line = strchr(line, '\n') + 1) {
        size_t size = strcspn(line, "\n");
        if (strcspn(line, "=") + 1 < size) {
            hili_buffer_add(into, line, size);
            hili_buffer_add(into, "", 1);
        }
    }
}

/* Returns an errno or 0. The child leads a process group, so that a timeout ends all of it. */
static int spawn(child *self, char **argv, char **envp, const int *outputs)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, outputs[0], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, outputs[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (self->process->folder)
        posix_spawn_file_actions_addchdir_np(&actions, self->process->folder);
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    int number = posix_spawnp(&self->pid, argv[0], &actions, &attributes, argv, envp);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

static void stop(child *self)
{
    kill(-self->pid, SIGKILL);
    hili_reap(self->pid);
}

static hil_result start(child *self, hil_error **error)
{
    const hili_buffer *variables = self->process->variables;
    const char *end = NULL;
    hili_buffer argv = {0}, envp = {0}, settings = {0};
    spell_environment(variables ? variables : &(hili_buffer){0}, &settings);
    list_words(&argv, self->process->words);
    list_words(&envp, &settings);
    hili_buffer_add(&argv, (const void *)&end, sizeof end);
    hili_buffer_add(&envp, (const void *)&end, sizeof end);
    int outputs[2] = {-1, -1}, number = argv.failed || envp.failed ? ENOMEM : 0;
    for (size_t i = 0; !number && i < 2; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
            number = errno;
        self->pipes[i].fd = ends[0];
        outputs[i] = ends[1];
    }
    if (!number)
        number = spawn(self, (char **)argv.data, (char **)envp.data, outputs);
    if (!number) {
        number = hili_tether_tie(&self->tether, self->pid);
        if (number)
            stop(self);
    }
    for (size_t i = 0; i < 2; i++)
        if (outputs[i] >= 0)
            close(outputs[i]);
    hili_buffer_free(&argv);
    hili_buffer_free(&envp);
    hili_buffer_free(&settings);
    return number ? FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot run the program") : HIL_OK;
}

static void collect(child *self, size_t index)
{
    char bytes[65536];
    size_t size = 0;
    hili_buffer *output = &self->process->output[index];
    int *fd = &self->pipes[index].fd;
    if (*fd >= 0 && hili_read_some(*fd, bytes, sizeof bytes, &size, NULL) != HIL_OK) {
        close(*fd);
        *fd = -1;
    }
    hili_buffer_add(output, bytes, size);
    if (output->size > KEPT_OUTPUT)
        hili_buffer_drop(output, output->size - KEPT_OUTPUT);
    hili_buffer *transcript = self->process->transcript;
    if (transcript && size)
        hili_buffer_add(transcript, bytes, size);
    if (transcript && transcript->size > 2 * KEPT_TRANSCRIPT)
        hili_buffer_drop(transcript, transcript->size - KEPT_TRANSCRIPT);
}

/* Its exit counts, not the end of its output, which a process that it left behind may hold. */
static hil_result finish(child *self, hil_deadline deadline, hil_error **error)
{
    for (;;) {
        pid_t ended = waitpid(self->pid, &self->process->status, WNOHANG);
        if (ended < 0)
            return FAIL_ERRNO(error, errno, HIL_BLAME_RIG,
                              "cannot learn how the program ended (is SIGCHLD ignored?)");
        collect(self, 0);
        collect(self, 1);
        if (ended)
            return HIL_OK;
        hil_result result = hil_deadline_check(deadline);
        if (result != HIL_OK) {
            stop(self);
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

const char *hili_process_output(hili_process *process)
{
    return trimmed(&process->output[0]);
}

static hil_result judge(hili_process *process, hil_error **error)
{
    const char *said = hili_process_output(process), *complaint = trimmed(&process->output[1]);
    bool exited = WIFEXITED(process->status);
    if (exited && !WEXITSTATUS(process->status))
        return HIL_OK;
    return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "the program %s %d%s%s",
                exited ? "exited with status" : "was killed by signal",
                exited ? WEXITSTATUS(process->status) : WTERMSIG(process->status),
                *complaint || *said ? ": " : "", *complaint ? complaint : said);
}

hil_result hili_process_run(hili_process *process, hil_deadline deadline, hil_error **error)
{
    child self = {.pipes = {{-1, POLLIN, 0}, {-1, POLLIN, 0}}, .process = process};
    hil_result result = start(&self, error);
    if (result == HIL_OK)
        result = finish(&self, deadline, error);
    hili_tether_untie(&self.tether);
    for (size_t i = 0; i < COUNT(self.pipes); i++)
        if (self.pipes[i].fd >= 0)
            close(self.pipes[i].fd);
    return result == HIL_OK ? judge(process, error) : result;
}

void hili_process_free(hili_process *process)
{
    hili_buffer_free(&process->output[0]);
    hili_buffer_free(&process->output[1]);
}
