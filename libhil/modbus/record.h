/* The record, as its owner fills it and its cursors read it. */
#ifndef HILI_MODBUS_RECORD_H
#define HILI_MODBUS_RECORD_H

#include "base/observer.h"
#include "modbus/capture.h"
#include "modbus/filter.h"
#include <pthread.h>

/* An event with room for its bytes. */
typedef struct hili_modbus_kept {
    hil_modbus_event event;
    uint8_t bytes[HIL_MODBUS_MAX_EVENT_BYTES];
} hili_modbus_kept;

struct hil_modbus_cursor {
    hil_modbus_record *record;
    hili_modbus_filter filter;
    hili_modbus_kept current;
    int ready; /* event */

    /* Under the record's lock. */
    hil_modbus_cursor *next;
    uint64_t position;
    bool signalled;
};

struct hil_modbus_record {
    /* Recursive. A sender holds it from its write until the event is added, so that whoever has
     * received a frame finds it in the record. */
    pthread_mutex_t lock;
    unsigned references;
    hil_modbus_event *ring; /* each owns its bytes */
    size_t capacity;
    uint64_t end;
    uint64_t counts[HILI_MODBUS_KINDS];
    uint64_t failures;
    hili_modbus_kept first_failure;
    hil_modbus_cursor *cursors;
    hili_modbus_capture capture;
    hili_observer observer;
    hil_time listened_until; /* 0 before the start, INT64_MAX until the stop */
    hil_error *broken;
};

hil_result hili_modbus_record_new(size_t capacity, const char *capture, hil_modbus_record **out,
                                  hil_error **error);
void hili_modbus_record_release(hil_modbus_record *record);
void hili_modbus_record_add(hil_modbus_record *record, const hil_modbus_event *event);
/* Sets who is told of each event, from the oldest kept, unless it has an observer: then false. */
bool hili_modbus_record_observe(hil_modbus_record *record, hili_observer observer);
void hili_modbus_record_set_listening(hil_modbus_record *record, bool listening);
/* Notes that events are missing from here on. Takes over `failure`. */
void hili_modbus_record_break(hil_modbus_record *record, hil_error *failure);
/* The failure that broke the record, if any. */
hil_result hili_modbus_record_status(hil_modbus_record *record, hil_error **error);
/* That, or else the first event with a blame. */
hil_result hili_modbus_record_verdict(hil_modbus_record *record, hil_error **error);

void hili_modbus_keep(hili_modbus_kept *into, const hil_modbus_event *event);
/* Fails with HIL_ERR_FAILED and a message of `before` and the event's text. */
hil_result hili_modbus_fail_on(const hil_modbus_event *event, hil_blame blame, const char *before,
                               hil_error **error);

#endif
