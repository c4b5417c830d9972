/* Waiting, waking and threads. Every wait in the library goes through hili_poll(). */
#ifndef HILI_BASE_WAIT_H
#define HILI_BASE_WAIT_H

#include <hil/base.h>
#include <poll.h>
#include <pthread.h>

#define HILI_POLL_MAX 64

/* hil_wait_fd() for up to HILI_POLL_MAX descriptors. */
hil_result hili_poll(struct pollfd *fds, size_t count, hil_deadline deadline);

/* Turns a wait's result into an error: "timed out WHAT" with `blame`, or "cancelled while WHAT"
 * with blame unknown. WHAT reads like "waiting for the reply". Passes HIL_OK through. */
hil_result hili_wait_error(hil_error **error, hil_result result, hil_blame blame,
                           const char *format, ...) HIL_PRINTF(4, 5);

/* An event is a descriptor that polls readable from _set() until _clear(). close() frees it. */
hil_result hili_event_new(int *out, hil_error **error);
void hili_event_set(int event);
void hili_event_clear(int event);

/* Starts a thread with all signals blocked, so that they reach the caller's threads. */
hil_result hili_thread_start(pthread_t *out, const char *name, void *(*run)(void *), void *argument,
                             hil_error **error);
/* Collects a child that has been killed. */
void hili_reap(pid_t child);

#endif
