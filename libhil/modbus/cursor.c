/* Reading the record, and assertions on it. */
#include "base/util.h"
#include "base/wait.h"
#include "modbus/record.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* How long after its time a frame may take to reach the record. */
#define SETTLING (20 * HIL_MS)
#define LONGEST_SPAN (366 * 24 * 3600 * HIL_SECOND)

static hil_result cursor_new(hil_modbus_record *record, const hili_modbus_filter *filter,
                             uint64_t from, hil_modbus_cursor **out, hil_error **error)
{
    int ready;
    TRY(hili_event_new(&ready, error));
    hil_modbus_cursor *cursor = malloc(sizeof *cursor);
    if (!cursor) {
        close(ready);
        return FAIL_MEMORY(error);
    }
    hili_event_set(ready);
    pthread_mutex_lock(&record->lock);
    *cursor = (hil_modbus_cursor){.record = record,
                                  .filter = *filter,
                                  .ready = ready,
                                  .next = record->cursors,
                                  .position = MIN(from, record->end),
                                  .signalled = true};
    record->cursors = cursor;
    record->references++;
    pthread_mutex_unlock(&record->lock);
    *out = cursor;
    return HIL_OK;
}

hil_result hil_modbus_cursor_new(hil_modbus_record *record, const char *filter, uint64_t from,
                                 hil_modbus_cursor **out, hil_error **error)
{
    hili_modbus_filter parsed = {0};
    TRY(hili_modbus_filter_parse(filter, &parsed, error));
    return cursor_new(record, &parsed, from, out, error);
}

void hil_modbus_cursor_free(hil_modbus_cursor *cursor)
{
    if (!cursor)
        return;
    hil_modbus_record *record = cursor->record;
    pthread_mutex_lock(&record->lock);
    hil_modbus_cursor **link = &record->cursors;
    while (*link != cursor)
        link = &(*link)->next;
    *link = cursor->next;
    pthread_mutex_unlock(&record->lock);
    hili_modbus_record_release(record);
    close(cursor->ready);
    free(cursor);
}

uint64_t hil_modbus_cursor_position(const hil_modbus_cursor *cursor)
{
    pthread_mutex_lock(&cursor->record->lock);
    uint64_t position = cursor->position;
    pthread_mutex_unlock(&cursor->record->lock);
    return position;
}

static void seek(hil_modbus_cursor *cursor, uint64_t position)
{
    pthread_mutex_lock(&cursor->record->lock);
    cursor->position = position;
    cursor->signalled = true;
    hili_event_set(cursor->ready);
    pthread_mutex_unlock(&cursor->record->lock);
}

int hil_modbus_cursor_fd(const hil_modbus_cursor *cursor)
{
    return cursor->ready;
}

static hil_result poll_locked(hil_modbus_cursor *cursor, const hil_modbus_event **out,
                              hil_error **error)
{
    hil_modbus_record *record = cursor->record;
    uint64_t first = hil_modbus_record_first(record);
    if (cursor->position < first) {
        uint64_t lost = first - cursor->position;
        cursor->position = first;
        return FAIL(error, HIL_ERR_OVERRUN, HIL_BLAME_USAGE,
                    "%" PRIu64 " events left the record before they were read; read sooner, or "
                    "keep more than %zu",
                    lost, record->capacity);
    }
    while (cursor->position < record->end) {
        const hil_modbus_event *event = &record->ring[cursor->position++ % record->capacity];
        if (hili_modbus_filter_matches(&cursor->filter, event)) {
            hili_modbus_keep(&cursor->current, event);
            *out = &cursor->current.event;
            return HIL_OK;
        }
    }
    TRY(hili_modbus_record_status(record, error));
    if (cursor->signalled)
        hili_event_clear(cursor->ready);
    cursor->signalled = false;
    *out = NULL;
    return HIL_OK;
}

hil_result hil_modbus_cursor_poll(hil_modbus_cursor *cursor, const hil_modbus_event **out,
                                  hil_error **error)
{
    pthread_mutex_lock(&cursor->record->lock);
    hil_result result = poll_locked(cursor, out, error);
    pthread_mutex_unlock(&cursor->record->lock);
    return result;
}

/* The next event if its time is by `limit`, or NULL once it is certain that there is none. */
static hil_result next_by(hil_modbus_cursor *cursor, hil_time limit, const hil_modbus_event **out,
                          hil_deadline deadline, hil_error **error)
{
    hil_time certain = MIN(limit, INT64_MAX - SETTLING) + SETTLING;
    for (;;) {
        hil_time now = hil_now();
        pthread_mutex_lock(&cursor->record->lock);
        hil_time listened = cursor->record->listened_until;
        pthread_mutex_unlock(&cursor->record->lock);
        TRY(hil_modbus_cursor_poll(cursor, out, error));
        if (*out && (*out)->time > limit) {
            seek(cursor, (*out)->index);
            *out = NULL;
            return HIL_OK;
        }
        if (*out)
            return HIL_OK;
        if (listened < limit)
            return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_USAGE,
                        "the bus is not listening: it has been stopped, or was never started");
        if (now >= certain)
            return HIL_OK;
        hil_deadline step = hil_deadline_within(deadline, certain - now);
        hil_result result = hil_wait_fd(cursor->ready, POLLIN, step);
        if (result != HIL_ERR_TIMEOUT || step.at == deadline.at)
            TRY(hili_wait_error(error, result, HIL_BLAME_UNKNOWN,
                                "waiting for a matching event on the bus"));
    }
}

hil_result hil_modbus_cursor_next(hil_modbus_cursor *cursor, const hil_modbus_event **out,
                                  hil_deadline deadline, hil_error **error)
{
    return next_by(cursor, INT64_MAX, out, deadline, error);
}

hil_result hil_modbus_cursor_expect_none(hil_modbus_cursor *cursor, hil_time span,
                                         hil_deadline deadline, hil_error **error)
{
    const hil_modbus_event *event;
    TRY(next_by(cursor, hil_deadline_in(span, NULL).at, &event, deadline, error));
    return event ? hili_modbus_fail_on(event, HIL_BLAME_FIRMWARE, "expected nothing, but saw a ",
                                       error)
                 : HIL_OK;
}

/* One request and its repeats. */
typedef struct attempt {
    unsigned retries;
    hil_time interval, tolerance;
    hili_modbus_kept last; /* none while its size is 0 */
    bool latest;           /* no other request has followed it */
    unsigned seen;
} attempt;

static double in_ms(hil_time span)
{
    return (double)span / HIL_MS;
}

static hil_result note_request(attempt *tries, const hili_modbus_filter *filter,
                               const hil_modbus_event *event, hil_error **error)
{
    const hil_modbus_event *last = &tries->last.event;
    tries->latest =
        last->size ? last->size == event->size && memcmp(last->bytes, event->bytes, last->size) == 0
                   : event->address && hili_modbus_filter_matches(filter, event);
    if (!tries->latest)
        return HIL_OK;
    hil_time apart = event->time - last->time;
    tries->seen += last->size != 0;
    if (tries->seen > tries->retries)
        return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                    "the request to device %u was retried more than %u times", event->address,
                    tries->retries);
    if (tries->seen && apart < tries->interval - tries->tolerance)
        return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                    "retry %u to device %u came after %.1f ms, not %.1f ms give or take %.1f",
                    tries->seen, event->address, in_ms(apart), in_ms(tries->interval),
                    in_ms(tries->tolerance));
    hili_modbus_keep(&tries->last, event);
    return HIL_OK;
}

static hil_result follow(attempt *tries, hil_modbus_cursor *all, const hili_modbus_filter *filter,
                         hil_deadline deadline, hil_error **error)
{
    hil_modbus_event *last = &tries->last.event;
    hil_time longest = tries->interval + tries->tolerance;
    const hil_modbus_event *event;
    for (;;) {
        TRY(next_by(all, last->size ? last->time + longest : INT64_MAX, &event, deadline, error));
        if (!event)
            break;
        if (event->kind == HIL_MODBUS_EVENT_REQUEST) {
            TRY(note_request(tries, filter, event, error));
        } else if (tries->latest && event->address == last->address && !event->fault &&
                   !event->exception) {
            if (tries->seen)
                break;
            last->size = 0;
            tries->latest = false;
        }
    }
    if (tries->seen == tries->retries)
        return HIL_OK;
    if (event)
        return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                    "device %u answered retry %u, so there were not %u", last->address, tries->seen,
                    tries->retries);
    return FAIL(
        error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
        "the request to device %u was retried %u times, not %u: no more came within %.1f ms",
        last->address, tries->seen, tries->retries, in_ms(longest));
}

hil_result hil_modbus_cursor_expect_retries(hil_modbus_cursor *cursor, unsigned retries,
                                            hil_time interval, hil_time tolerance,
                                            hil_deadline deadline, hil_error **error)
{
    if (interval <= 0 || tolerance < 0 || interval > LONGEST_SPAN || tolerance > LONGEST_SPAN)
        return FAIL_USAGE(error,
                          "the interval and its tolerance must be positive, and under a year");
    hili_modbus_filter frames = {.kinds =
                                     1U << HIL_MODBUS_EVENT_REQUEST | 1U << HIL_MODBUS_EVENT_REPLY};
    hil_modbus_cursor *all;
    TRY(cursor_new(cursor->record, &frames, hil_modbus_cursor_position(cursor), &all, error));
    attempt tries = {.retries = retries, .interval = interval, .tolerance = tolerance};
    hil_result result = follow(&tries, all, &cursor->filter, deadline, error);
    seek(cursor, hil_modbus_cursor_position(all));
    hil_modbus_cursor_free(all);
    return result;
}
