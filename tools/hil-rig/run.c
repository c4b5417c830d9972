/* hil-rig run: a command under a lease. */
#include "background.h"
#include "commands.h"
#include "process.h"
#include "verdict.h"
#include "witness.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static hil_result export_lease(tool *self, const tool_target *target)
{
    char *text = NULL;
    hil_result result = hil_lease_environment(target->lease, &text, &self->error);
    for (char *rest = text; rest && *rest;) {
        char *value = strsep(&rest, "\n");
        const char *name = strsep(&value, "=");
        if (value && *value)
            setenv(name, value, 1);
        else
            unsetenv(name);
    }
    free(text);
    return result;
}

/* Under `metadata`, since the command's own data replaces ours. */
static void name_boards(tool *self, const tool_target *target)
{
    json_t *names = json_array();
    for (size_t i = 0; i < target->count; i++)
        json_array_append_new(names, json_string(target->boards[i].name));
    json_object_set(self->data, "board", json_array_get(names, 0));
    json_object_set_new(self->data, "port", json_string(target->uri));
    json_object_set_new(self->metadata, "boards", names);
}

static void forward_until_done(pid_t keeper, int signals, int done)
{
    witness group = witness_start();
    struct pollfd fds[] = {{.fd = signals, .events = POLLIN}, {.fd = done, .events = POLLIN}};
    while (!fds[1].revents) {
        poll(fds, 2, -1);
        int number = take_signal(signals);
        if (number && !witness_saw(group, number)) {
            kill(keeper, number);
        } else if (number) {
            /* timeout(1) signals its child, and then the group. */
            sigset_t same;
            sigemptyset(&same);
            sigaddset(&same, number);
            sigtimedwait(&same, NULL, &(struct timespec){0});
        }
    }
    witness_stop(group);
}

static hil_result supervise(tool *self, keeper_job *job)
{
    sigset_t forwarded = forwarded_signals();
    pthread_sigmask(SIG_BLOCK, &forwarded, &job->mask);
    if (hil_cancel_count(self->cancel))
        return hil_error_set(&self->error, HIL_ERR_CANCELLED, HIL_BLAME_UNKNOWN,
                             "cancelled before %s started", job->command[0]);
    int ends[2] = {-1, -1};
    int signals = signalfd(-1, &forwarded, SFD_CLOEXEC | SFD_NONBLOCK);
    pid_t keeper = signals >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (keeper < 0)
        return hil_error_set_errno(&self->error, errno, HIL_BLAME_RIG, "cannot start a process");
    job->done = ends[1];
    if (keeper == 0)
        keeper_run(job);
    close(ends[1]);
    forward_until_done(keeper, signals, ends[0]);
    close(ends[0]);
    close(signals);
    if (!job->result->leftovers) {
        waitpid(keeper, NULL, 0);
        return HIL_OK;
    }
    char message[160];
    snprintf(message, sizeof message,
             "the command left processes running, and they keep the lease; `kill %d` ends them",
             keeper);
    tool_log(self, HIL_LOG_WARNING, message);
    return HIL_OK;
}

static void conclude(tool *self, rig_options *options, const outcome *result)
{
    const char *program = self->rest.items[0];
    int number = result->start_error;
    bool exhausted = number == EAGAIN || number == ENOMEM || number == EMFILE || number == ENFILE;
    if (self->json && result->line.unterminated)
        putchar('\n');
    if (!result->known)
        hil_error_set(&self->error, HIL_ERR_IO, HIL_BLAME_UNKNOWN,
                      "the process that watched %s was killed, so its result is not known",
                      program);
    else if (number)
        hil_error_set_errno(&self->error, number, exhausted ? HIL_BLAME_RIG : HIL_BLAME_USAGE,
                            "cannot run %s", program);
    else if (result->expired)
        hil_lease_check(options->target.lease, &self->error);
    else
        options->exit_status = verdict_adopt(self, program, result);
}

/* `*final`: it cannot be run again, whatever its result. */
static hil_result run_leased(tool *self, rig_options *options, bool *final)
{
    hil_lease *lease = options->target.lease;
    keeper_job job = {.command = (char *const *)self->rest.items,
                      .expiry = hil_lease_expiry(lease)};
    job.result =
        mmap(NULL, sizeof *job.result, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (job.result == MAP_FAILED)
        return hil_error_set_errno(&self->error, errno, HIL_BLAME_RIG, "cannot map memory");
    for (size_t i = 0; i < options->target.count; i++)
        hil_board_disconnect(options->target.boards[i].held);
    hil_result result = export_lease(self, &options->target);
    if (result == HIL_OK)
        result = hil_lease_share(lease, &job.lease, &self->error);
    if (result == HIL_OK)
        result = supervise(self, &job);
    if (result == HIL_OK)
        conclude(self, options, job.result);
    *final = result != HIL_OK || job.result->leftovers || job.result->signalled;
    if (!*final)
        pthread_sigmask(SIG_SETMASK, &job.mask, NULL);
    munmap(job.result, sizeof *job.result);
    return hil_error_code(self->error);
}

static hil_deadline until_expiry(const tool *self, const tool_target *target)
{
    return (hil_deadline){.at = hil_lease_expiry(target->lease), .cancel = self->cancel};
}

/* After a rig error: whether the boards, or others, are ready for try number `*attempt` + 1. */
static bool recover(tool *self, rig_options *options, unsigned *attempt)
{
    tool_target *target = &options->target;
    bool all = true, failed = false;
    for (size_t i = 0; i < target->count; i++) {
        hil_board *board = target->boards[i].held;
        bool again = false;
        hil_board_set_retries(board, options->retries);
        hil_board_recover(board, HIL_BLAME_RIG, hil_error_message(self->error), *attempt, &again,
                          until_expiry(self, target), NULL);
        all &= again;
        failed |= hil_board_failed(board);
    }
    if (!failed)
        return all;
    *attempt = 0;
    bool moved = hil_lease_move(target->lease, until_expiry(self, target), NULL) == HIL_OK;
    tool_target_refresh(target);
    return moved;
}

static hil_result run_with_retries(tool *self, rig_options *options)
{
    tool_target *target = &options->target;
    for (unsigned attempt = 1;; attempt++) {
        bool final = true;
        run_leased(self, options, &final);
        if (hil_error_blame(self->error) != HIL_BLAME_RIG)
            break;
        for (size_t i = 0; i < target->count; i++)
            hil_board_note_rig_error(target->boards[i].held);
        if (final || !options->retries || !recover(self, options, &attempt))
            break;
        hil_error_clear(&self->error);
        options->exit_status = 0;
        json_object_clear(self->data);
        name_boards(self, target);
    }
    tool_target_report(self, target);
    return hil_error_code(self->error);
}

/* The program's name alone: its arguments may hold secrets, and every user can read a label. */
static const char *label_for(const char *program)
{
    static char label[128];
    snprintf(label, sizeof label, "hil-rig run %s", basename(program));
    return label;
}

hil_result rig_run(tool *self, rig_options *options)
{
    tool_target *target = &options->target;
    if (self->rest.count == 0)
        return tool_usage_error(self, "give a command: hil-rig run --board NAME -- CMD...");
    if (target->log && !options->background)
        return tool_usage_error(self, "run takes --log only with --background");
    if (target->limit > HIL_LEASE_HOURS * HIL_SECOND * 3600)
        return tool_usage_error(self, "--limit is at most %dh", HIL_LEASE_HOURS);
    target->label = label_for(self->rest.items[0]);
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, no status could be had */

    background state = {0};
    hil_result result = HIL_OK;
    if (options->background)
        result = background_fork(self, target->log ? target->log : "hil-rig.log", &state);
    if (result == HIL_OK)
        result = tool_target_claim(self, target);
    if (result == HIL_OK)
        result = tool_target_prepare(self, target, until_expiry(self, target));
    if (result != HIL_OK)
        return result;
    name_boards(self, target);
    if (options->background)
        background_detach(self, &state);
    return run_with_retries(self, options);
}
