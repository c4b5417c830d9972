#include "common/tool.h"
#include "common/host.h"
#include "common/options.h"
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Atomic(hil_cancel *) signalled;

static void on_signal(int number)
{
    hil_cancel *cancel = atomic_load(&signalled);
    if (!cancel || number == SIGPIPE || number == SIGXFSZ)
        return;
    tool_output_hurry();        // NOLINT(bugprone-signal-handler): documented as safe
    hil_cancel_request(cancel); // NOLINT(bugprone-signal-handler): likewise
}

static void catch_signals(hil_cancel *cancel)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    atomic_store(&signalled, cancel);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN) /* nohup keeps its meaning */
            sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    /* A closed pipe or a file at its limit must not end a flash write. Unlike SIG_IGN, a handler
     * does not outlive an exec. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_signal}, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = on_signal}, NULL);
}

bool tool_start(tool *self, int argc, char **argv, const tool_option *options)
{
    bool help = false;
    bool version = false;
    const tool_option shared[] = {
        {"json", TOOL_FLAG, &self->json, NULL, "end with one line of JSON on stdout"},
        {"quiet|q", TOOL_FLAG, &self->quiet, NULL, "print no progress"},
        {"verbose|v", TOOL_FLAG, &self->verbose, NULL, "print each step"},
        {"help|h", TOOL_FLAG, &help, NULL, "print this text"},
        {"version", TOOL_FLAG, &version, NULL, "print the version"},
        {0},
    };
    const tool_option all[] = {
        {NULL, TOOL_GROUP, (void *)options, NULL, "Options"},
        {NULL, TOOL_GROUP, (void *)shared, NULL, "Output"},
        {0},
    };
    self->started = hil_now();
    self->options = options;
    tool_output_start(&self->error);
    tool_memory_start();
    self->data = json_object();
    self->metadata = json_object();
    tool_parse_options(self, argc, argv, all);
    if (help) {
        fputs(self->usage, stdout);
        tool_print_options(all);
        printf("\nExamples:\n%s\nExit status: 0 passed; 1 the firmware failed, or the blame is "
               "unknown;\n2 wrong usage or a bad file; 75 the rig failed, and a retry is safe.\n",
               self->examples);
    } else if (version) {
        printf("%s %s\n", self->name, hil_version());
    }
    if (help || version) {
        self->json = false;
        if (hil_error_blame(self->error) == HIL_BLAME_USAGE)
            hil_error_clear(&self->error);
        exit(tool_finish(self));
    }
    tool_memory_check(&self->error);
    if (hil_cancel_new(&self->cancel, &self->error) == HIL_OK)
        catch_signals(self->cancel);
    return !self->error;
}

hil_result tool_keep_evidence(tool *self)
{
    return self->evidence ? HIL_OK
                          : hil_evidence_open(NULL, self->name, &self->evidence, &self->error);
}

hil_result tool_out_of_memory(tool *self)
{
    hil_error_set(&self->error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory");
    return HIL_ERR_NO_MEMORY;
}

hil_result tool_usage_error(tool *self, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return hil_error_set(&self->error, HIL_ERR_INVALID, HIL_BLAME_USAGE, "%s", message);
}

hil_result tool_refuse_strays(tool *self, const tool_use *uses, const char *command, unsigned bits)
{
    for (; uses->name; uses++)
        if (uses->given && !(uses->bits & bits))
            return tool_usage_error(self, "%s takes no %s; see --help", command, uses->name);
    return HIL_OK;
}

void tool_summary(tool *self, const char *format, ...)
{
    free(self->summary);
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&self->summary, format, arguments) < 0) {
        self->summary = NULL;
        tool_out_of_memory(self);
    }
    va_end(arguments);
}

void tool_add_json(tool *self, const char *key, char *text)
{
    json_t *value = tool_json_take(text);
    if (key ? json_object_set_new(self->data, key, value)
            : json_object_update_new(self->data, value))
        hil_error_set(&self->error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "cannot build the result");
}

/* Messages quote devices and file names, which may hold anything. */
static char *printable(const char *text)
{
    char *masked = NULL, *clean = NULL;
    if (hil_text_redact(text, &masked, NULL) == HIL_OK)
        hil_text_printable(masked, strlen(masked), &clean, NULL);
    free(masked);
    return clean;
}

static void say(const char *before, const char *text)
{
    char *clean = printable(text);
    fprintf(stderr, "%s%s\n", before, clean ? clean : "out of memory");
    free(clean);
}

static const char *summary_of(const tool *self)
{
    return self->error ? hil_error_message(self->error) : self->summary ? self->summary : "";
}

static const char *evidence_path(const tool *self)
{
    const char *path = self->evidence ? hil_evidence_path(self->evidence) : "";
    return *path ? path : NULL;
}

/* NULL if memory is short. */
static char *result_line(const tool *self)
{
    char *summary = printable(summary_of(self));
    if (!self->json || !summary)
        return summary;
    json_t *line =
        json_pack("{sb ss ss? sO s{ss ss ss sf}}", "success", !self->error, "summary", summary,
                  "blame", self->error ? hil_blame_name(hil_error_blame(self->error)) : NULL,
                  "data", self->data, "metadata", "tool", self->name, "version", hil_version(),
                  "result", hil_result_name(hil_error_code(self->error)), "seconds",
                  (double)(hil_now() - self->started) / HIL_SECOND);
    json_object_update(json_object_get(line, "metadata"), self->metadata);
    if (evidence_path(self))
        json_object_set_new(json_object_get(line, "metadata"), "evidence",
                            json_string(evidence_path(self)));
    char *text = json_dumps(line, JSON_REAL_PRECISION(12));
    json_decref(line);
    free(summary);
    if (tool_memory_check(NULL) == HIL_OK)
        return text;
    free(text);
    return NULL;
}

static void print_result(tool *self)
{
    char *line = result_line(self);
    if (line)
        puts(line);
    else
        tool_out_of_memory(self);
    if (!line && self->json)
        printf("{\"success\": false, \"summary\": \"there was no memory for the result\", "
               "\"blame\": \"%s\", \"data\": {}, \"metadata\": {}}\n",
               hil_blame_name(hil_error_blame(self->error)));
    free(line);
    tool_output_check(&self->error);
}

void tool_ready(tool *self)
{
    print_result(self);
    if (self->error)
        hil_cancel_request(self->cancel);
}

bool tool_colour(int fd)
{
    const char *refused = getenv("NO_COLOR");
    return isatty(fd) && !(refused && *refused);
}

static void print_failure(const tool *self)
{
    static const char *const verdicts[] = {[HIL_BLAME_RIG] = "rig error",
                                           [HIL_BLAME_FIRMWARE] = "firmware failed",
                                           [HIL_BLAME_USAGE] = "usage error",
                                           [HIL_BLAME_UNKNOWN] = "failed, blame unknown"};
    char before[96];
    snprintf(before, sizeof before,
             tool_colour(STDERR_FILENO) ? "%s: \033[1;31m%s:\033[0m " : "%s: %s: ", self->name,
             verdicts[hil_error_blame(self->error)]);
    fflush(stdout);
    say(before, hil_error_message(self->error));
    if (evidence_path(self))
        say("evidence: ", evidence_path(self));
}

/* Lost evidence turns a pass into the rig's failure, and leaves any other failure as it is. */
static void record_verdict(tool *self)
{
    char *data = self->records_data && json_object_size(self->data)
                     ? json_dumps(self->data, JSON_COMPACT)
                     : NULL;
    if (data)
        hil_evidence_add(self->evidence, 0, "result", NULL, HIL_BLAME_NONE, self->name, data, NULL);
    free(data);
    hil_error *lost = NULL;
    hil_evidence_finish(self->evidence, hil_error_blame(self->error), summary_of(self), &lost);
    if (lost && self->error && hil_error_blame(self->error) != HIL_BLAME_RIG)
        tool_log(self, HIL_LOG_WARNING, hil_error_message(lost));
    hil_error_copy(&self->error, lost);
    hil_error_free(lost);
}

int tool_finish(tool *self)
{
    tool_memory_check(&self->error);
    tool_output_check(&self->error);
    if (self->evidence)
        record_verdict(self);
    bool failed = self->error;
    if (failed)
        print_failure(self);
    if (self->json || (!failed && self->summary))
        print_result(self);
    if (self->error && !failed)
        print_failure(self);
    int status = hil_blame_exit_status(hil_error_blame(self->error));

    atomic_store(&signalled, NULL);
    hil_evidence_close(self->evidence);
    hil_cancel_free(self->cancel);
    hil_error_free(self->error);
    json_decref(self->data);
    json_decref(self->metadata);
    tool_free_options(self->options);
    free((void *)self->words.items);
    free((void *)self->rest.items);
    free(self->summary);
    return status;
}

void tool_log(void *user, hil_log_level level, const char *message)
{
    const tool *self = user;
    if (level < (self->verbose ? HIL_LOG_DEBUG : self->quiet ? HIL_LOG_WARNING : HIL_LOG_INFO))
        return;
    /* On a terminal, a progress bar may be on the line. */
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    say(level == HIL_LOG_WARNING ? "warning: " : "", message);
}
