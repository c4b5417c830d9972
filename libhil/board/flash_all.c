#include "base/util.h"
#include "base/wait.h"
#include <hil/board/flash.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct worker {
    hil_flash *flash;
    hil_esp_job *job;
    const hil_boot_check *check;
    hil_deadline deadline;
    hil_error *error;
    int done;
    bool started;
    pthread_t thread;
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    hil_flash_run(self->flash, self->job, self->check, self->deadline, &self->error);
    if (self->done >= 0)
        hili_event_set(self->done);
    return NULL;
}

static void start(worker *self)
{
    hil_error *refusal = NULL;
    self->started = hili_event_new(&self->done, &refusal) == HIL_OK &&
                    hili_thread_start(&self->thread, "hil-flash", work, self, &refusal) == HIL_OK;
    if (self->started)
        return;
    hil_flash_abandon(self->flash, hil_error_code(refusal), HIL_BLAME_RIG,
                      hil_error_message(refusal));
    hil_error_free(refusal);
    work(self);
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

hil_result hil_flash_run_all(hil_flash *const *flashes, size_t count, hil_esp_job *job,
                             const hil_boot_check *check, hil_deadline deadline, hil_error **error)
{
    if (!count)
        return FAIL_USAGE(error, "there is no board to flash");
    if (count == 1)
        return hil_flash_run(flashes[0], job, check, deadline, error);
    worker *workers = calloc(count, sizeof *workers);
    if (!workers)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (worker){
            .flash = flashes[i], .job = job, .check = check, .deadline = deadline, .done = -1};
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
                      "%zu of %zu boards failed; %s: %s", failures, count,
                      hil_flash_get_result(gravest->flash)->name,
                      hil_error_message(gravest->error));
    for (size_t i = 0; i < count; i++)
        hil_error_free(workers[i].error);
    free(workers);
    return result;
}
