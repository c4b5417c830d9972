#include "modbus/worker.h"
#include "base/util.h"
#include "base/wait.h"
#include "modbus/frame.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct hili_modbus_worker {
    pthread_t thread;
    int idle; /* event */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool busy, ending, orphaned;

    /* The thread's while it is busy. */
    hili_modbus_hook hook;
    hil_modbus_access access;
    uint16_t values[HILI_MODBUS_MAX_VALUES];
    int answer;
};

static void destroy(hili_modbus_worker *worker)
{
    close(worker->idle);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

static void *work(void *argument)
{
    hili_modbus_worker *worker = argument;
    pthread_mutex_lock(&worker->lock);
    while (!worker->ending) {
        if (!worker->busy) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        worker->answer = worker->hook.callback(worker->hook.user, &worker->access, worker->values);
        pthread_mutex_lock(&worker->lock);
        worker->busy = false;
        hili_event_set(worker->idle);
    }
    pthread_mutex_unlock(&worker->lock);
    if (worker->orphaned)
        destroy(worker);
    return NULL;
}

hil_result hili_modbus_worker_new(hili_modbus_worker **out, hil_error **error)
{
    int idle;
    TRY(hili_event_new(&idle, error));
    hili_modbus_worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        close(idle);
        return FAIL_MEMORY(error);
    }
    worker->idle = idle;
    hili_event_set(idle);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    hil_result result = hili_thread_start(&worker->thread, "hil-callback", work, worker, error);
    if (result == HIL_OK)
        *out = worker;
    else
        destroy(worker);
    return result;
}

void hili_modbus_worker_free(hili_modbus_worker *worker)
{
    if (!worker)
        return;
    /* A garbage collector can close the bus from inside a callback. */
    bool inside = pthread_equal(worker->thread, pthread_self());
    pthread_mutex_lock(&worker->lock);
    worker->ending = true;
    worker->orphaned = inside;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    if (inside) {
        pthread_detach(worker->thread);
    } else {
        pthread_join(worker->thread, NULL);
        destroy(worker);
    }
}

hil_result hili_modbus_worker_run(hili_modbus_worker *worker, const hili_modbus_hook *hook,
                                  const hil_modbus_access *access, uint16_t *values, int *out,
                                  hil_deadline deadline)
{
    size_t size = access->count * sizeof *values;
    TRY(hil_wait_fd(worker->idle, POLLIN, deadline));
    pthread_mutex_lock(&worker->lock);
    hili_event_clear(worker->idle);
    worker->hook = *hook;
    worker->access = *access;
    memcpy(worker->values, values, size);
    worker->busy = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);

    TRY(hil_wait_fd(worker->idle, POLLIN, deadline));
    pthread_mutex_lock(&worker->lock);
    memcpy(values, worker->values, size);
    *out = worker->answer;
    pthread_mutex_unlock(&worker->lock);
    return HIL_OK;
}
