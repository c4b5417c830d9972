#include "keeper.h"

#include "process.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE (30 * HIL_SECOND)
/* Shell scripts use the low numbers for their own ends. */
#define LEASE_FD 100
/* More chunks than any pipe holds: past these, it is a leftover that writes. */
#define LAST_CHUNKS 1024

typedef struct keeper {
    const keeper_job *job;
    outcome *result;
    relay output;
    int signals;
    pid_t command;   /* 0 once it has ended */
    bool children;   /* any descendant runs */
    bool stopping;   /* it was sent a signal that means "end" */
    hil_time grace;  /* between SIGTERM and SIGKILL */
    hil_time linger; /* until when leftovers that were told to end are waited for */
    unsigned last_chunks;
    bool reported;
} keeper;

static int spawn(keeper *self, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &self->job->mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    char *const *words = self->job->command;
    int number = posix_spawnp(&self->command, words[0], &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return number;
}

/* Gives an errno or 0. */
static int start(keeper *self)
{
    sigset_t wanted = forwarded_signals(), all;
    sigaddset(&wanted, SIGCHLD);
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    self->signals = signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK);
    int lease = fcntl(self->job->lease, F_DUPFD, LEASE_FD);
    int output = relay_open(&self->output, &self->result->line);
    if (self->signals < 0 || lease < 0 || output < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        return errno;
    int number = spawn(self, output);
    /* Only now, so that the command stays in the job's group, with its terminal. */
    setpgid(0, 0);
    prctl(PR_SET_NAME, "hil-keeper");
    close_all_but((int[]){STDOUT_FILENO, self->signals, lease, self->output.from, self->job->done},
                  5);
    return number;
}

static void reap(keeper *self)
{
    bool ended = false;
    int status = 0;
    pid_t pid = 0;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        if (pid == self->command) {
            self->result->status = status;
            self->command = 0;
            ended = true;
        }
    }
    self->children = pid == 0;
    /* A shell that is told to end does not tell what it was running. */
    if (ended && self->children && self->stopping && !self->result->expired) {
        signal_descendants(SIGTERM);
        self->linger = hil_now() + self->grace;
    }
}

static void take_signals(keeper *self)
{
    for (int number = 0; (number = take_signal(self->signals));) {
        if (number == SIGCHLD) {
            reap(self);
            continue;
        }
        self->stopping |= number != SIGUSR1 && number != SIGUSR2;
        if (self->command)
            kill(self->command, number);
        else
            signal_descendants(number);
    }
}

static void enforce_limit(keeper *self)
{
    hil_time late = hil_now() - self->job->expiry;
    if (late >= 0 && !self->result->expired) {
        self->result->expired = true;
        self->linger = INT64_MAX;
        signal_descendants(SIGTERM);
        signal_descendants(SIGCONT);
    }
    if (late >= self->grace) {
        signal_descendants(SIGKILL);
        relay_close(&self->output);
    }
}

static void report(keeper *self)
{
    static last_line unread;
    self->output.line = &unread;
    self->result->signalled = self->stopping;
    self->result->leftovers = self->children;
    self->result->known = self->reported = true;
    close(self->job->done);
}

/* Gives whether there is more to pass on. */
static bool pass_output(keeper *self)
{
    bool more = relay_step(&self->output);
    bool over = !self->command && (!self->children || hil_now() >= self->linger);
    self->last_chunks += over && self->output.sent == self->output.size;
    if (!self->reported && over && (!more || self->last_chunks > LAST_CHUNKS))
        report(self);
    /* Whoever reads it waits for its end. */
    if (self->reported && self->output.from < 0)
        close(STDOUT_FILENO);
    return more;
}

static int milliseconds_to_wait(const keeper *self, bool more)
{
    hil_time left = self->job->expiry - hil_now();
    if (more && self->output.sent == self->output.size)
        return 0;
    return self->linger || left <= 0 ? 100 : (int)(left / HIL_MS) + 1;
}

void keeper_run(const keeper_job *job)
{
    keeper self = {.job = job, .result = job->result, .children = true};
    hil_time limit = job->expiry - hil_now();
    self.grace = limit < GRACE ? limit : GRACE;
    self.result->start_error = start(&self);
    if (self.result->start_error) {
        self.result->known = true;
        _exit(0);
    }
    for (;;) {
        take_signals(&self);
        enforce_limit(&self);
        bool more = pass_output(&self);
        if (self.reported && !self.children && !more)
            _exit(0);
        struct pollfd fds[] = {{.fd = self.signals, .events = POLLIN}, relay_wait(&self.output)};
        poll(fds, 2, milliseconds_to_wait(&self, more));
    }
}
