#include "base/wait.h"
#include "base/util.h"
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* How often a wait looks up when no descriptor would wake it for a cancel. */
#define CHECK_INTERVAL (20 * HIL_MS)

struct hil_cancel {
    atomic_uint count;
    int event;
    void (*check)(void *user);
    void *user;
    pthread_t checker;
    hil_time next_check;
};

hil_time hil_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * HIL_SECOND + now.tv_nsec;
}

hil_result hili_event_new(int *out, hil_error **error)
{
    int event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (event < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot create an eventfd");
    *out = event;
    return HIL_OK;
}

void hili_event_set(int event)
{
    eventfd_write(event, 1);
}

void hili_event_clear(int event)
{
    eventfd_t ignored;
    eventfd_read(event, &ignored);
}

hil_result hil_cancel_new(hil_cancel **out, hil_error **error)
{
    int event;
    TRY(hili_event_new(&event, error));
    hil_cancel *cancel = calloc(1, sizeof *cancel);
    if (!cancel) {
        close(event);
        return FAIL_MEMORY(error);
    }
    cancel->event = event;
    *out = cancel;
    return HIL_OK;
}

void hil_cancel_free(hil_cancel *cancel)
{
    if (!cancel)
        return;
    close(cancel->event);
    free(cancel);
}

void hil_cancel_request(hil_cancel *cancel)
{
    int saved = errno;
    atomic_fetch_add(&cancel->count, 1);
    hili_event_set(cancel->event);
    errno = saved;
}

unsigned hil_cancel_count(const hil_cancel *cancel)
{
    return cancel ? atomic_load(&cancel->count) : 0;
}

void hil_cancel_set_check(hil_cancel *cancel, void (*check)(void *user), void *user)
{
    cancel->check = check;
    cancel->user = user;
    cancel->checker = pthread_self();
    cancel->next_check = hil_now() + CHECK_INTERVAL;
}

static bool checks_here(const hil_cancel *cancel)
{
    return cancel && cancel->check && pthread_equal(cancel->checker, pthread_self());
}

static bool cancelled(hil_deadline deadline, bool interrupted)
{
    hil_cancel *cancel = deadline.cancel;
    if (checks_here(cancel) && (interrupted || hil_now() >= cancel->next_check)) {
        cancel->check(cancel->user);
        cancel->next_check = hil_now() + CHECK_INTERVAL;
    }
    return hil_cancel_count(cancel) > (deadline.finishing ? 1U : 0U);
}

hil_deadline hil_deadline_in(hil_time span, hil_cancel *cancel)
{
    hil_time now = hil_now();
    return (hil_deadline){.at = now + MIN(MAX(span, 0), INT64_MAX - now), .cancel = cancel};
}

hil_deadline hil_deadline_within(hil_deadline outer, hil_time span)
{
    hil_time at = hil_deadline_in(span, NULL).at;
    outer.at = MIN(outer.at, at);
    return outer;
}

hil_time hil_deadline_left(hil_deadline deadline)
{
    hil_time now = hil_now();
    return deadline.at > now ? deadline.at - now : 0;
}

hil_result hil_deadline_check(hil_deadline deadline)
{
    if (cancelled(deadline, false))
        return HIL_ERR_CANCELLED;
    return hil_deadline_left(deadline) ? HIL_OK : HIL_ERR_TIMEOUT;
}

/* One ppoll(). Returns how many of `fds` are ready, or -1. */
static int poll_once(struct pollfd *fds, size_t count, hil_deadline deadline)
{
    struct pollfd all[HILI_POLL_MAX + 1];
    hil_cancel *cancel = deadline.cancel;
    /* After the first request the event stays readable, so a second one must be looked for. */
    bool spent = deadline.finishing && hil_cancel_count(cancel);
    hil_time span = MIN(hil_deadline_left(deadline), INT32_MAX * HIL_SECOND); /* 32-bit time_t */
    if (spent || checks_here(cancel))
        span = MIN(span, CHECK_INTERVAL);

    for (size_t i = 0; i < count; i++)
        all[i] = fds[i];
    all[count] = (struct pollfd){.fd = cancel && !spent ? cancel->event : -1, .events = POLLIN};
    struct timespec limit = {span / HIL_SECOND, span % HIL_SECOND};
    int ready = ppoll(all, count + 1, &limit, NULL);
    for (size_t i = 0; i < count; i++)
        fds[i].revents = (short)(ready > 0 ? all[i].revents : 0);
    return ready > 0 && all[count].revents ? ready - 1 : ready;
}

hil_result hili_poll(struct pollfd *fds, size_t count, hil_deadline deadline)
{
    if (count > HILI_POLL_MAX)
        return HIL_ERR_IO;
    for (bool interrupted = false; !cancelled(deadline, interrupted);) {
        int ready = poll_once(fds, count, deadline);
        if (ready > 0)
            return HIL_OK;
        if (ready < 0 && errno != EINTR)
            return HIL_ERR_IO;
        interrupted = ready < 0;
        if (!interrupted && !hil_deadline_left(deadline))
            return HIL_ERR_TIMEOUT;
    }
    return HIL_ERR_CANCELLED;
}

hil_result hil_wait_fd(int fd, short events, hil_deadline deadline)
{
    return hili_poll(&(struct pollfd){.fd = fd, .events = events}, 1, deadline);
}

hil_result hil_sleep(hil_time span, hil_deadline deadline)
{
    hil_deadline wake = hil_deadline_within(deadline, span);
    hil_result result = hili_poll(NULL, 0, wake);
    return result == HIL_ERR_TIMEOUT && wake.at < deadline.at ? HIL_OK : result;
}

hil_result hili_wait_error(hil_error **error, hil_result result, hil_blame blame,
                           const char *format, ...)
{
    if (result == HIL_OK)
        return HIL_OK;
    char what[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    if (result == HIL_ERR_TIMEOUT)
        return FAIL(error, result, blame, "timed out %s", what);
    if (result == HIL_ERR_CANCELLED)
        return FAIL(error, result, HIL_BLAME_UNKNOWN, "cancelled while %s", what);
    return FAIL(error, result, HIL_BLAME_RIG, "poll() failed while %s", what);
}

hil_result hili_thread_start(pthread_t *out, const char *name, void *(*run)(void *), void *argument,
                             hil_error **error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int number = pthread_create(out, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (number)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot start the %s thread", name);
    pthread_setname_np(*out, name);
    return HIL_OK;
}

void hili_reap(pid_t child)
{
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}
