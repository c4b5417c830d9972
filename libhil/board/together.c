#include "board/together.h"

#include "base/util.h"
#include "base/wait.h"
#include <stdlib.h>
#include <unistd.h>

typedef struct worker {
    hili_board_work *run;
    void *user;
    size_t index;
    const char *name;
    hil_deadline deadline;
    hil_error *error;
    int done;
    bool started;
    pthread_t thread;
} worker;

static void *run_worker(void *argument)
{
    worker *self = argument;
    self->run(self->user, self->index, &self->name, self->deadline, &self->error);
    if (self->done >= 0)
        hili_event_set(self->done);
    return NULL;
}

/* With no thread to be had, it takes its turn here. */
static void start(worker *self)
{
    self->started = hili_event_new(&self->done, NULL) == HIL_OK &&
                    hili_thread_start(&self->thread, "hil-board", run_worker, self, NULL) == HIL_OK;
    if (!self->started)
        run_worker(self);
}

static void finish(worker *self)
{
    if (self->started) {
        /* The worker keeps the deadline. Waiting here lets a cancel's check run on this thread. */
        hil_deadline patient = self->deadline;
        patient.finishing = true;
        hil_wait_fd(self->done, POLLIN, patient);
        pthread_join(self->thread, NULL);
    }
    if (self->done >= 0)
        close(self->done);
}

static int gravity(const hil_error *failure)
{
    static const int ranks[] = {[HIL_BLAME_RIG] = 1,
                                [HIL_BLAME_USAGE] = 2,
                                [HIL_BLAME_UNKNOWN] = 3,
                                [HIL_BLAME_FIRMWARE] = 4};
    return failure ? 1 + ranks[hil_error_blame(failure)] : 0;
}

hil_result hili_together(size_t count, hili_board_work *work, void *user, hil_deadline deadline,
                         hil_error **error)
{
    const char *name = NULL;
    if (count == 1)
        return work(user, 0, &name, deadline, error);
    worker *workers = calloc(count, sizeof *workers);
    if (!workers)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        workers[i] =
            (worker){.run = work, .user = user, .index = i, .deadline = deadline, .done = -1};
        start(&workers[i]);
    }
    const worker *gravest = workers;
    size_t failures = 0;
    for (worker *each = workers; each < workers + count; each++) {
        finish(each);
        failures += each->error != NULL;
        if (gravity(each->error) > gravity(gravest->error))
            gravest = each;
    }
    hil_result result = hil_error_code(gravest->error);
    if (failures)
        hil_error_set(error, result, hil_error_blame(gravest->error),
                      "%zu of %zu boards failed; %s%s%s", failures, count,
                      gravest->name ? gravest->name : "", gravest->name ? ": " : "",
                      hil_error_message(gravest->error));
    for (size_t i = 0; i < count; i++)
        hil_error_free(workers[i].error);
    free(workers);
    return result;
}
