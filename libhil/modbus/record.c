#include "modbus/record.h"
#include "base/text.h"
#include "base/util.h"
#include "base/wait.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_EVENTS = 64, MOST_EVENTS = 1 << 24 };

hil_result hili_modbus_record_new(size_t capacity, const char *capture, hil_modbus_record **out,
                                  hil_error **error)
{
    if (capacity < FEWEST_EVENTS || capacity > MOST_EVENTS)
        return FAIL_USAGE(error, "a record keeps %d to %d events, not %zu", FEWEST_EVENTS,
                          MOST_EVENTS, capacity);
    hil_modbus_record *record = calloc(1, sizeof *record);
    if (!record)
        return FAIL_MEMORY(error);
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&record->lock, &kind);
    pthread_mutexattr_destroy(&kind);
    record->references = 1;
    record->capacity = capacity;
    record->ring = calloc(capacity, sizeof *record->ring);
    hil_result result = record->ring ? HIL_OK : FAIL_MEMORY(error);
    if (result == HIL_OK && capture)
        result = hili_modbus_capture_open(&record->capture, capture, error);
    if (result == HIL_OK)
        *out = record;
    else
        hili_modbus_record_release(record);
    return result;
}

void hili_modbus_record_release(hil_modbus_record *record)
{
    pthread_mutex_lock(&record->lock);
    bool last = --record->references == 0;
    pthread_mutex_unlock(&record->lock);
    if (!last)
        return;
    for (size_t i = 0; record->ring && i < MIN(record->end, record->capacity); i++)
        free((void *)record->ring[i].bytes);
    free(record->ring);
    hili_modbus_capture_close(&record->capture);
    hili_observer_release(&record->observer);
    hil_error_free(record->broken);
    pthread_mutex_destroy(&record->lock);
    free(record);
}

void hili_modbus_keep(hili_modbus_kept *into, const hil_modbus_event *event)
{
    into->event = *event;
    into->event.bytes = into->bytes;
    if (event->size)
        memcpy(into->bytes, event->bytes, event->size);
}

/* Wakes the cursors that `event` matches, or all of them for NULL. The others step over it, so
 * that traffic which they do not care about neither costs a wake-up nor overruns them. */
static void wake(hil_modbus_record *record, const hil_modbus_event *event)
{
    for (hil_modbus_cursor *cursor = record->cursors; cursor; cursor = cursor->next) {
        if (event && !hili_modbus_filter_matches(&cursor->filter, event)) {
            cursor->position += cursor->position == event->index;
        } else if (!cursor->signalled) {
            cursor->signalled = true;
            hili_event_set(cursor->ready);
        }
    }
}

void hili_modbus_record_break(hil_modbus_record *record, hil_error *failure)
{
    pthread_mutex_lock(&record->lock);
    hil_error_copy(&record->broken, failure);
    wake(record, NULL);
    pthread_mutex_unlock(&record->lock);
    hil_error_free(failure);
}

void hili_modbus_record_set_listening(hil_modbus_record *record, bool listening)
{
    pthread_mutex_lock(&record->lock);
    record->listened_until = listening ? INT64_MAX : MIN(record->listened_until, hil_now());
    if (!listening) {
        hili_modbus_capture_close(&record->capture);
        hili_observer_release(&record->observer);
        record->observer = (hili_observer){0};
        wake(record, NULL);
    }
    pthread_mutex_unlock(&record->lock);
}

static void tell(const hil_modbus_record *record, const hil_modbus_event *event)
{
    if (!record->observer.tell)
        return;
    char hex[2 * HIL_MODBUS_MAX_EVENT_BYTES + 1], json[sizeof hex + 16], *text = NULL;
    hili_hex(hex, event->bytes, event->size);
    snprintf(json, sizeof json, "{\"bytes\":\"%s\"}", hex);
    hil_modbus_event_to_text(event, &text, NULL);
    hili_observer_tell(&record->observer,
                       (hili_news){.time = event->time,
                                   .kind = "modbus",
                                   .text = text,
                                   .blame = event->blame,
                                   .json = event->kind == HIL_MODBUS_EVENT_FAULT ? NULL : json});
    free(text);
}

bool hili_modbus_record_observe(hil_modbus_record *record, hili_observer observer)
{
    pthread_mutex_lock(&record->lock);
    bool first = !record->observer.tell;
    if (first)
        record->observer = observer;
    for (uint64_t i = record->end - MIN(record->end, record->capacity); first && i < record->end;
         i++)
        tell(record, &record->ring[i % record->capacity]);
    pthread_mutex_unlock(&record->lock);
    return first;
}

static hil_result store(hil_modbus_record *record, const hil_modbus_event *event, hil_error **error)
{
    hil_modbus_event *slot = &record->ring[record->end % record->capacity];
    size_t size = MIN(event->size, HIL_MODBUS_MAX_EVENT_BYTES);
    uint8_t *bytes = realloc((void *)slot->bytes, size + 1);
    if (!bytes)
        return FAIL_MEMORY(error);
    if (size)
        memcpy(bytes, event->bytes, size);
    *slot = *event;
    slot->bytes = bytes;
    slot->size = size;
    slot->index = record->end++;
    record->counts[slot->kind]++;
    if (slot->blame && !record->failures++)
        hili_modbus_keep(&record->first_failure, slot);
    wake(record, slot);
    tell(record, slot);
    return hili_modbus_capture_add(&record->capture, slot, error);
}

void hili_modbus_record_add(hil_modbus_record *record, const hil_modbus_event *event)
{
    hil_error *failure = NULL;
    pthread_mutex_lock(&record->lock);
    if (store(record, event, &failure) != HIL_OK)
        hili_modbus_record_break(record, failure);
    pthread_mutex_unlock(&record->lock);
}

static uint64_t read_counter(hil_modbus_record *record, const uint64_t *counter)
{
    pthread_mutex_lock(&record->lock);
    uint64_t value = *counter;
    pthread_mutex_unlock(&record->lock);
    return value;
}

uint64_t hil_modbus_record_end(hil_modbus_record *record)
{
    return read_counter(record, &record->end);
}

uint64_t hil_modbus_record_first(hil_modbus_record *record)
{
    uint64_t end = hil_modbus_record_end(record);
    return end - MIN(end, record->capacity);
}

uint64_t hil_modbus_record_count(hil_modbus_record *record, hil_modbus_event_kind kind)
{
    return (unsigned)kind < HILI_MODBUS_KINDS ? read_counter(record, &record->counts[kind]) : 0;
}

hil_result hili_modbus_record_status(hil_modbus_record *record, hil_error **error)
{
    pthread_mutex_lock(&record->lock);
    hil_result result = record->broken ? hil_error_copy(error, record->broken) : HIL_OK;
    pthread_mutex_unlock(&record->lock);
    return result;
}

hil_result hili_modbus_fail_on(const hil_modbus_event *event, hil_blame blame, const char *before,
                               hil_error **error)
{
    char *text;
    TRY(hil_modbus_event_to_text(event, &text, error));
    hil_error_set(error, HIL_ERR_FAILED, blame, "%s%s", before, text);
    free(text);
    return HIL_ERR_FAILED;
}

hil_result hili_modbus_record_verdict(hil_modbus_record *record, hil_error **error)
{
    /* A failure that was seen stands, even if the port went away later: it must not be retried. */
    uint64_t failures = read_counter(record, &record->failures);
    if (!failures)
        return hili_modbus_record_status(record, error);
    char before[64] = "";
    if (failures > 1)
        snprintf(before, sizeof before, "the first of %" PRIu64 " failures: ", failures);
    const hil_modbus_event *first = &record->first_failure.event;
    return hili_modbus_fail_on(first, first->blame, before, error);
}
