/* The commands about the rig file and the state of its boards. */
#include "commands.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE (10 * HIL_SECOND)

static hil_result load(tool *self, rig_options *options)
{
    return hil_rig_load(options->target.rig_path, &options->target.rig, &self->error);
}

static hil_result write_new_file(tool *self, const char *path, const char *text)
{
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return tool_usage_error(self, "%s exists already; see what it would hold with --print",
                                path);
    if (!file)
        return hil_error_set_errno(&self->error, errno, HIL_BLAME_USAGE, "cannot create %s", path);
    bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written)
        return HIL_OK;
    hil_result result =
        hil_error_set_errno(&self->error, errno, HIL_BLAME_RIG, "cannot write %s", path);
    unlink(path);
    return result;
}

static hil_result describe_rig(tool *self, const hil_rig *rig)
{
    char *json = NULL;
    hil_result result = hil_rig_to_json(rig, &json, &self->error);
    if (result == HIL_OK)
        tool_add_json(self, NULL, json);
    size_t count = hil_rig_board_count(rig);
    tool_summary(self, "%s names %zu board%s", hil_rig_path(rig), count, count == 1 ? "" : "s");
    return result;
}

hil_result rig_init(tool *self, rig_options *options)
{
    tool_target *target = &options->target;
    if (self->words.count > 1)
        target->rig_path = self->words.items[1];
    if (!target->rig_path)
        target->rig_path = hil_rig_default_path();
    char *text = NULL;
    hil_result result = hil_rig_draft(&text, &self->error);
    if (result == HIL_OK && options->print)
        fputs(text, stdout);
    else if (result == HIL_OK)
        result = write_new_file(self, target->rig_path, text);
    free(text);
    if (result != HIL_OK || options->print || (result = load(self, options)) != HIL_OK)
        return result;
    if (hil_rig_board_count(target->rig) == 0)
        tool_log(self, HIL_LOG_WARNING, "no USB serial port is plugged in; add boards by hand");
    return describe_rig(self, target->rig);
}

/* Prints the columns that `show` and `status` share. */
static void print_board(const hil_rig *rig, const hil_rig_board *board)
{
    int name = 0, port = 0;
    const hil_rig_board *other = NULL;
    for (size_t i = 0; (other = hil_rig_board_at(rig, i)); i++) {
        name = (int)strlen(other->name) > name ? (int)strlen(other->name) : name;
        port = (int)strlen(other->port) > port ? (int)strlen(other->port) : port;
    }
    printf("%-*s  %-8s  %-*s", name, board->name, board->chip ? board->chip : "-", port,
           board->port);
}

hil_result rig_show(tool *self, rig_options *options)
{
    hil_result result = load(self, options);
    if (result != HIL_OK)
        return result;
    const hil_rig *rig = options->target.rig;
    const hil_rig_board *board = NULL;
    for (size_t i = 0; !self->json && (board = hil_rig_board_at(rig, i)); i++) {
        print_board(rig, board);
        for (size_t j = 0; j < board->tag_count; j++)
            printf("%s%s", j ? ", " : "  ", board->tags[j]);
        putchar('\n');
    }
    return describe_rig(self, rig);
}

static void print_since(const hil_job *job)
{
    char text[32];
    struct tm parts;
    strftime(text, sizeof text, "%F %T", localtime_r(&(time_t){(time_t)job->since}, &parts));
    printf("%s@%s since %s\n", job->user, job->host, text);
}

static void print_job(const hil_job *job)
{
    printf("%s (%spid %d), ", job->label, job->orphaned ? "the children of " : "", job->pid);
    print_since(job);
}

static void print_state(const hil_rig_status *status, size_t index, hil_board_counts counts)
{
    const hil_job *note = hil_rig_status_offline(status, index);
    const hil_job *job = hil_rig_status_holder(status, index);
    printf("  %s\n", note ? "offline" : job ? "busy" : "free");
    if (counts.jobs)
        printf("    rig errors in %u of %u jobs (%.1f%%), erase count %u\n", counts.rig_errors,
               counts.jobs, 100.0 * counts.rig_errors / counts.jobs, counts.erases);
    if (note) {
        printf("    %s: ", note->what);
        print_since(note);
    }
    if (job) {
        printf("    held by ");
        print_job(job);
    }
    for (size_t i = 0; (job = hil_rig_status_waiter(status, index, i)); i++) {
        printf("    %zu. waiting: ", i + 1);
        print_job(job);
    }
}

static bool is_shown(const hil_rig *rig, const hil_rig_status *status, const hil_job *job)
{
    for (size_t i = 0; rig && i < hil_rig_board_count(rig); i++) {
        const hil_job *shown = hil_rig_status_holder(status, i);
        for (size_t j = 0; shown != job && hil_rig_status_waiter(status, i, j); j++)
            shown = hil_rig_status_waiter(status, i, j);
        if (shown == job)
            return true;
    }
    return false;
}

static void print_status(const hil_rig *rig, const hil_rig_status *status)
{
    for (size_t i = 0; rig && i < hil_rig_board_count(rig); i++) {
        print_board(rig, hil_rig_board_at(rig, i));
        print_state(status, i, hil_rig_board_counts(hil_rig_board_at(rig, i)));
    }
    const hil_job *job = NULL;
    for (size_t i = 0; (job = hil_rig_status_job(status, i)); i++) {
        if (job->nested || is_shown(rig, status, job))
            continue;
        printf("%s: %s ", job->what, job->holding ? "held by" : "waiting:");
        print_job(job);
    }
}

hil_result rig_status(tool *self, rig_options *options)
{
    /* Leases are host-wide, so there is something to say with no rig file too. */
    bool named = options->target.rig_path || getenv("HIL_RIG");
    hil_result result =
        named || access(hil_rig_default_path(), F_OK) == 0 ? load(self, options) : HIL_OK;
    hil_rig_status *status = NULL;
    char *json = NULL;
    if (result == HIL_OK)
        result = hil_rig_status_read(options->target.rig, &status,
                                     hil_deadline_in(PATIENCE, self->cancel), &self->error);
    if (result == HIL_OK)
        result = hil_rig_status_to_json(status, &json, &self->error);
    if (result == HIL_OK) {
        tool_add_json(self, NULL, json);
        if (!self->json)
            print_status(options->target.rig, status);
        size_t counts[2] = {0};
        const hil_job *job = NULL;
        for (size_t i = 0; (job = hil_rig_status_job(status, i)); i++)
            counts[job->holding] += !job->nested;
        tool_summary(self, "jobs on this host: %zu holding, %zu waiting", counts[1], counts[0]);
    }
    hil_rig_status_free(status);
    return result;
}

/* The name is the word after the command, or --board. `*out2` is the word after the name. */
static hil_result find_named(tool *self, rig_options *options, const hil_rig_board **out,
                             const char **out2)
{
    tool_list selectors = options->target.selectors;
    const char *const *words = self->words.items + 1;
    const char *name = selectors.count ? selectors.items[0] : *words++;
    if (!name || selectors.count > 1 || options->target.uris.count || (words[0] && words[1])) {
        tool_usage_error(self, "name one board of the rig file");
        return HIL_ERR_INVALID;
    }
    *out2 = words[0];
    hil_result result = load(self, options);
    if (result == HIL_OK)
        result = hil_rig_find_board(options->target.rig, name, out, &self->error);
    if (result == HIL_OK)
        json_object_set_new(self->data, "board", json_string((*out)->name));
    return result;
}

hil_result rig_offline(tool *self, rig_options *options)
{
    const hil_rig_board *board = NULL;
    const char *reason = NULL;
    hil_result result = find_named(self, options, &board, &reason);
    if (result != HIL_OK)
        return result;
    if (reason && options->reason)
        return tool_usage_error(self, "name one board, and give one reason");
    tool_summary(self, "%s is offline", board->name);
    return hil_rig_set_offline(board, reason ? reason : options->reason,
                               hil_deadline_in(PATIENCE, self->cancel), &self->error);
}

hil_result rig_online(tool *self, rig_options *options)
{
    const hil_rig_board *board = NULL;
    const char *extra = NULL;
    bool changed = false;
    hil_result result = find_named(self, options, &board, &extra);
    if (result != HIL_OK)
        return result;
    if (extra)
        return tool_usage_error(self, "name one board of the rig file");
    result =
        hil_rig_set_online(board, &changed, hil_deadline_in(PATIENCE, self->cancel), &self->error);
    json_object_set_new(self->data, "changed", json_boolean(changed));
    tool_summary(self, changed ? "%s is online again" : "%s was online already", board->name);
    return result;
}
