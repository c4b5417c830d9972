/* Running one of a board's `commands`, and reading a version from it. */
#include "base/process.h"
#include "base/redact.h"
#include "console/pattern.h"
#include "rig/commands.h"
#include "rig/lease.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

typedef struct call {
    hil_board *board;
    const char *name, *image;
    const hil_rig_command *command;
    hili_buffer transcript;
    hili_process process;
} call;

/* The tty's present name, as the program's environment has it. */
static char *present_port(const hili_buffer *variables)
{
    const char *line = strstr(hili_buffer_text(variables), "\nESPPORT=");
    const char *value = line ? strchr(line, '=') + 1 : "";
    return strndup(value, strcspn(value, "\n"));
}

static hil_result spawn(call *self, hil_deadline deadline, hil_error **error)
{
    hili_buffer words = {0}, variables = {0};
    hili_lease_describe(self->board->lease, self->board->index, 1, &variables);
    char *port = present_port(&variables);
    const hili_placeholder places[] = {
        {HILI_IMAGE_PLACEHOLDER, self->image}, {HILI_PORT_PLACEHOLDER, port}, {0}};
    for (size_t i = 0; port && i < self->command->argument_count; i++)
        hili_process_add_word(&words, self->command->arguments[i], places);
    self->process = (hili_process){.words = &words,
                                   .variables = &variables,
                                   .folder = self->command->folder,
                                   .transcript = &self->transcript};
    hil_result result =
        port ? hili_process_run(&self->process, deadline, error) : FAIL_MEMORY(error);
    free(port);
    hili_buffer_free(&words);
    hili_buffer_free(&variables);
    return result;
}

/* A program that could not be started stays the rig's failure. */
static void assign_blame(const call *self, hil_error **failure)
{
    const hil_rig_command *command = self->command;
    int status = self->process.status;
    hil_blame blame = HIL_BLAME_NONE;
    if (hil_error_code(*failure) == HIL_ERR_TIMEOUT)
        blame = command->timeout_blame;
    else if (!status)
        return;
    else if (WIFEXITED(status) && command->status_blames)
        blame = command->status_blames[WEXITSTATUS(status)];
    hil_error_set_blame(failure, blame == HIL_BLAME_NONE ? command->other_blame : blame);
}

/* Gives the path of the copy, or NULL. */
static char *keep_output(call *self)
{
    hili_buffer *text = &self->transcript;
    char name[32], *path = NULL;
    if (!text->size)
        return NULL;
    snprintf(name, sizeof name, "%s-command.log", self->name);
    hili_redact((char *)text->data, text->size, false);
    hil_evidence_attach_bytes(self->board->lease->evidence, name, text->data, text->size, NULL,
                              NULL, &path, NULL);
    return path;
}

static hil_result run(call *self, hil_deadline deadline, hil_error **error)
{
    const char *program = self->command->arguments[0];
    hil_error *failure = NULL;
    TRY(hil_lease_check(self->board->lease, error));
    hil_time started = hil_now();
    hil_result result =
        spawn(self, hil_deadline_within(deadline, self->command->timeout), &failure);
    double seconds = (double)(hil_now() - started) / HIL_SECOND;
    char *log = keep_output(self);
    assign_blame(self, &failure);
    hil_error_prefix(&failure, "the %s command, %s, failed after %.2f s", self->name, program,
                     seconds);
    if (failure) {
        hili_board_say(self->board, HIL_LOG_DEBUG, "command", hil_error_blame(failure), "%s",
                       hil_error_message(failure));
        hil_error_set(error, result, hil_error_blame(failure), "%s%s%s", hil_error_message(failure),
                      log ? "\nits output is in " : "", log ? log : "");
    } else {
        hili_board_say(self->board, HIL_LOG_DEBUG, "command", HIL_BLAME_NONE,
                       "the %s command, %s, succeeded in %.2f s%s%s", self->name, program, seconds,
                       self->image ? " with " : "", self->image ? self->image : "");
    }
    free(log);
    hil_error_free(failure);
    return result;
}

static void end(call *self)
{
    hili_process_free(&self->process);
    hili_buffer_free(&self->transcript);
}

hil_result hili_board_command(hil_board *board, const char *name, const hil_rig_command *command,
                              const char *image, hil_deadline deadline, hil_error **error)
{
    call self = {.board = board, .name = name, .image = image, .command = command};
    hil_result result = run(&self, deadline, error);
    end(&self);
    return result;
}

/* Programs such as OpenOCD print everything on stderr, so a pattern looks at both. */
static hil_result find_version(call *self, char **out_text, hil_error **error)
{
    const char *regex = self->command->pattern;
    const char *text = hili_process_output(&self->process);
    size_t size = strchr(text, '\n') ? 0 : strlen(text);
    if (regex) {
        hili_pattern pattern = {0};
        text = hili_buffer_text(&self->transcript);
        bool found = hili_pattern_finds(&pattern, regex, text, self->transcript.size, 0) &&
                     pattern.spans[2] < pattern.spans[3];
        size = found ? pattern.spans[3] - pattern.spans[2] : 0;
        text += found ? pattern.spans[2] : 0;
        hili_pattern_free(&pattern);
    }
    if (!size)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_UNKNOWN,
                    "the version command must print %s, not '%.200s'",
                    regex ? "a match of its `pattern`" : "one line, or have a `pattern`", text);
    *out_text = strndup(text, size);
    return *out_text ? HIL_OK : FAIL_MEMORY(error);
}

hil_result hili_board_command_version(hil_board *board, char **out_text, hil_deadline deadline,
                                      hil_error **error)
{
    call self = {.board = board, .name = "version", .command = board->held.entry->commands.version};
    hil_result result = run(&self, deadline, error);
    if (result == HIL_OK)
        result = find_version(&self, out_text, error);
    end(&self);
    return result;
}
