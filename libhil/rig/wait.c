#include "rig/wait.h"

#include "base/util.h"
#include "base/wait.h"
#include "rig/keys.h"
#include "rig/queue.h"
#include <unistd.h>

/* Wake-ups do the work. This covers those that a killed or stopped process failed to pass on. */
#define LOOK_EVERY (250 * HIL_MS)
/* The processes of a job that was killed take a moment to die, one after another. */
#define DYING_TIME (250 * HIL_MS)
#define MAX_REASONS 8

typedef struct waiter {
    hili_folder *folder;
    const hil_claim *claim;
    hili_ticket_stub *stub;
    hili_grant *grants;
    hil_deadline deadline;
    hil_time began;
    bool granted, announced;
    hili_buffer reasons;              /* why it cannot have its claim, when that is to be said */
    struct pollfd fds[HILI_POLL_MAX]; /* its own FIFO, then those of holders */
    bool borrowed[HILI_POLL_MAX];
    size_t fd_count;
    bool look_again;
} waiter;

/* Appends "LABEL (pid N, USER@HOST) for 3m 5s". */
static void describe(hili_buffer *text, const hil_job *job)
{
    long long seconds = MAX(0, hili_wall_milliseconds() / 1000 - (long long)job->since);
    hili_buffer_printf(text, "%s (%spid %d, %s@%s) for ", job->label,
                       job->orphaned ? "the children of " : "", job->pid, job->user, job->host);
    if (seconds >= 3600)
        hili_buffer_printf(text, "%lldh %lldm", seconds / 3600, seconds / 60 % 60);
    else if (seconds >= 60)
        hili_buffer_printf(text, "%lldm %llds", seconds / 60, seconds % 60);
    else
        hili_buffer_printf(text, "%llds", seconds);
}

static void give_reasons(waiter *self, const hili_queue *queue, const hili_ticket *mine)
{
    size_t count = 0;
    hili_buffer_free(&self->reasons);
    for (size_t i = 0; i < mine->place_count; i++) {
        const hili_ticket *blocker = hili_queue_blocker(queue, mine, &mine->places[i]);
        if (!blocker || count++ >= MAX_REASONS)
            continue;
        hili_buffer_printf(&self->reasons, "%s%s is ", count > 1 ? "; " : "", mine->places[i].name);
        if (blocker->offline) {
            hili_buffer_printf(&self->reasons, "offline (%s)", blocker->offline);
            continue;
        }
        hili_buffer_printf(&self->reasons, "busy: %s ",
                           blocker->job.holding ? "held by" : "promised to the waiting");
        describe(&self->reasons, &blocker->job);
    }
    if (count > MAX_REASONS)
        hili_buffer_printf(&self->reasons, "; and %zu more", count - MAX_REASONS);
}

static bool blocked_by_orphans(const hili_queue *queue, const hili_ticket *mine)
{
    for (size_t i = 0; i < mine->place_count; i++) {
        const hili_ticket *blocker = hili_queue_blocker(queue, mine, &mine->places[i]);
        if (blocker && blocker->job.orphaned)
            return true;
    }
    return false;
}

/* Only the first in line for a place watches its holder, so that a release wakes one process. */
static bool watches(const hili_queue *queue, const hili_ticket *ticket, const hili_ticket *holder)
{
    for (size_t i = 0; i < ticket->place_count; i++)
        if (hili_ticket_involves(holder, &ticket->places[i]) &&
            hili_queue_leads(queue, ticket, &ticket->places[i]))
            return true;
    return false;
}

/* Wakes those whose turn has come and, if `mine` stops waiting, those who now have to watch. */
static void wake_others(const waiter *self, const hili_queue *queue, const hili_ticket *mine,
                        bool leaving)
{
    for (size_t i = 0; i < queue->count; i++) {
        const hili_ticket *other = &queue->tickets[i];
        if (other != mine && !other->job.holding && !other->asleep &&
            (other->ready || (leaving && watches(queue, other, mine))))
            hili_folder_wake(self->folder, other);
    }
}

static void watch(waiter *self, const hili_ticket *other, short events)
{
    int fd = hili_folder_watch(self->folder, other);
    self->look_again = self->look_again || fd < 0;
    self->borrowed[self->fd_count] = other->ours || fd < 0;
    self->fds[self->fd_count++] = (struct pollfd){.fd = fd, .events = events};
}

/* The nearest waiter ahead of `mine` for one of its places, in another process; or NULL. */
static const hili_ticket *predecessor(const hili_queue *queue, const hili_ticket *mine)
{
    for (size_t index = (size_t)(mine - queue->tickets); index--;) {
        const hili_ticket *ahead = &queue->tickets[index];
        for (size_t i = 0;
             !ahead->job.holding && !ahead->asleep && !ahead->ours && i < mine->place_count; i++)
            if (hili_ticket_involves(ahead, &mine->places[i]))
                return ahead;
    }
    return NULL;
}

static void start_watching(waiter *self, const hili_queue *queue, const hili_ticket *mine)
{
    self->fds[0] = (struct pollfd){.fd = self->stub->fd, .events = POLLIN};
    self->borrowed[0] = true;
    self->fd_count = 1;
    self->look_again = false;
    /* One that is killed passes nothing on. Only its hang-up counts: the bytes are its own. */
    const hili_ticket *ahead = predecessor(queue, mine);
    if (ahead)
        watch(self, ahead, 0);
    for (size_t i = 0; i < queue->count && self->fd_count < HILI_POLL_MAX; i++) {
        const hili_ticket *holder = &queue->tickets[i];
        if (holder->job.holding && !holder->offline && watches(queue, mine, holder))
            watch(self, holder, POLLIN);
    }
}

static void stop_watching(waiter *self)
{
    for (size_t i = 0; i < self->fd_count; i++)
        if (!self->borrowed[i])
            close(self->fds[i].fd);
    self->fd_count = 0;
}

static hil_result take(waiter *self, const hili_queue *queue, const hili_ticket *mine,
                       hil_error **error)
{
    hili_buffer line = {0};
    hili_buffer_printf(&line, "taken %lld", hili_wall_milliseconds());
    for (size_t i = 0; i < mine->want_count; i++) {
        size_t place = mine->wants[i].place;
        self->grants[i] =
            (hili_grant){place, hili_queue_inherits(queue, mine, &mine->places[place])};
        hili_buffer_printf(&line, " %zu", place);
    }
    hili_buffer_add(&line, "\n", 1);
    for (size_t i = 0; i < mine->want_count; i++) {
        const hili_candidate *got = &self->claim->candidates[mine->wants[i].place];
        hili_buffer_printf(&line, "at %zu\n", mine->wants[i].place);
        hili_keys_add_aliases(&line, got->board, got->uri);
    }
    hil_result result = hili_folder_append(self->folder, self->stub, &line, error);
    hili_buffer_free(&line);
    self->granted = result == HIL_OK;
    return result;
}

static hil_result give_up(const waiter *self, hil_result why, hil_error **error)
{
    const char *reasons = hili_buffer_text(&self->reasons);
    if (why == HIL_ERR_CANCELLED)
        return FAIL(error, why, HIL_BLAME_UNKNOWN, "cancelled while waiting for %s",
                    hili_buffer_text(&self->claim->what));
    if (why == HIL_ERR_REFUSED)
        return FAIL(error, why, HIL_BLAME_RIG,
                    "%s; `hil-rig check` or `hil-rig online` brings a board back", reasons);
    double waited = (double)(self->deadline.at - self->began) / HIL_SECOND;
    if (waited < 0.3)
        return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG,
                    "%s; to queue for it, allow a wait (--wait 10m)", reasons);
    return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG, "%s; gave up after %.1f s", reasons, waited);
}

static hil_result decide(waiter *self, hili_queue *queue, hil_error **error)
{
    hili_ticket *mine = hili_queue_find(queue, self->stub->id);
    if (!mine || mine->job.holding || mine->want_count != self->claim->want_count ||
        mine->place_count != self->claim->candidate_count)
        return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG,
                    "this job's ticket in %s was removed or changed while it waited",
                    self->folder->path);
    mine->asleep = false;
    bool has_hope = true;
    TRY(hili_queue_has_hope(queue, mine, &has_hope, error));
    TRY(hili_queue_schedule(queue, error));
    if (!mine->ready && blocked_by_orphans(queue, mine))
        self->deadline.at = MAX(self->deadline.at, self->began + DYING_TIME);
    hil_result why = !has_hope ? HIL_ERR_REFUSED : hil_deadline_check(self->deadline);
    if (mine->ready && why != HIL_ERR_CANCELLED) {
        wake_others(self, queue, mine, true);
        return take(self, queue, mine, error);
    }
    if (why != HIL_OK || (self->claim->logger.fn && !self->announced))
        give_reasons(self, queue, mine);
    mine->asleep = why != HIL_OK;
    wake_others(self, queue, mine, mine->asleep);
    if (why != HIL_OK)
        return give_up(self, why, error);
    start_watching(self, queue, mine);
    return HIL_OK;
}

static void leave(const waiter *self)
{
    if (self->stub->fd < 0)
        return;
    hili_folder_remove(self->folder, self->stub);
    close(self->stub->fd);
    self->stub->fd = -1;
}

static hil_result look(waiter *self, const hili_buffer *body, hil_error **error)
{
    /* A cancelled waiter still has to pass its turn on. */
    hil_deadline deadline = self->deadline;
    deadline.finishing = true;
    TRY(hili_folder_lock(self->folder, deadline, error));
    hili_queue queue = {0};
    hil_result result = HIL_OK;
    if (self->stub->fd < 0)
        result = hili_folder_add(self->folder, body, self->stub, error);
    else
        hili_folder_touch(self->folder, self->stub);
    if (result == HIL_OK)
        result = hili_folder_read(self->folder, &queue, error);
    if (result == HIL_OK)
        result = decide(self, &queue, error);
    if (result != HIL_OK)
        leave(self);
    hili_folder_unlock(self->folder);
    hili_queue_free(&queue);
    return result;
}

hil_result hili_wait_turn(hili_folder *folder, const hil_claim *claim, hili_ticket_stub *stub,
                          hili_grant *grants, hil_deadline deadline, hil_error **error)
{
    waiter self = {.folder = folder,
                   .claim = claim,
                   .stub = stub,
                   .grants = grants,
                   .deadline = deadline,
                   .began = hil_now()};
    hili_buffer body = {0};
    hil_result result = hili_claim_write(claim, &body, error);
    while (result == HIL_OK && (result = look(&self, &body, error)) == HIL_OK && !self.granted) {
        if (!self.announced)
            hili_log(&claim->logger, HIL_LOG_INFO, "waiting: %s", hili_buffer_text(&self.reasons));
        self.announced = true;
        /* However this ends, the next look finds out why. */
        hili_poll(self.fds, self.fd_count,
                  hil_deadline_within(self.deadline, self.look_again ? HIL_MS : LOOK_EVERY));
        stop_watching(&self);
    }
    /* The lock could not be had. The descriptor stays open for good, because another thread, which
     * has the lock, may be about to write a wake-up to that number. */
    if (result != HIL_OK && stub->fd >= 0) {
        hili_folder_remove(folder, stub);
        stub->fd = -1;
    }
    hili_buffer_free(&self.reasons);
    hili_buffer_free(&body);
    return result;
}
