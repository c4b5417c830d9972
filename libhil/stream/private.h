#ifndef HILI_STREAM_PRIVATE_H
#define HILI_STREAM_PRIVATE_H

#include "stream/history.h"
#include "stream/tap.h"
#include <pthread.h>

enum { HILI_MARKS = 4096, HILI_CHUNK = 65536 };

struct hil_stream_config {
    char *spool;
    size_t memory;
    uint64_t disk;
    hil_time return_time;
};

extern const hil_stream_config hili_stream_defaults;

struct hil_cursor {
    hil_stream *stream;
    uint64_t offset;
    int event;
    bool signalled; /* under the stream's `lock`, like `next` */
    hil_cursor *next;
};

struct hil_stream {
    hil_port *port;
    hil_time opened_at;
    hil_time return_time;
    pthread_t reader;
    bool reading;
    hil_cancel *stop;

    /* Held from reading the port until the bytes are published, so that bytes, marks and taps all
     * have one order. Taken before `lock`. */
    pthread_mutex_t intake;
    uint8_t *chunk;
    int spool;
    char *spool_path;
    hili_tap *taps;

    pthread_mutex_t lock; /* for the rest. Changing anything but `cursors` also takes `intake` */
    hili_history history;
    uint64_t published; /* how far cursors may read: the taps have seen this much */
    hil_mark *marks;    /* a ring */
    uint64_t mark_count;
    bool connected;
    hil_error *failure;
    hil_cursor *cursors;
    hili_observer observer; /* set once, without `intake` */
};

void *hili_stream_read(void *argument);
/* Call with `intake` held. Takes in what the port has, without waiting. */
void hili_stream_drain(hil_stream *stream);
/* Call with `intake` held. */
uint64_t hili_stream_add_mark(hil_stream *stream, hil_mark_kind kind, const char *label);
/* Marks what opening the port did to the board, if anything. */
void hili_stream_mark_attach(hil_stream *stream);
/* Call with `lock` held. */
void hili_stream_wake_cursors(hil_stream *stream);

#endif
