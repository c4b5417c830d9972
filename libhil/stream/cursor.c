#include "base/util.h"
#include "base/wait.h"
#include "stream/private.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Call with the stream's lock held. Only a change costs a system call. */
static void set_signalled(hil_cursor *cursor, bool signalled)
{
    if (signalled && !cursor->signalled)
        hili_event_set(cursor->event);
    if (!signalled && cursor->signalled)
        hili_event_clear(cursor->event);
    cursor->signalled = signalled;
}

static void move_to(hil_cursor *cursor, uint64_t offset)
{
    const hil_stream *stream = cursor->stream;
    cursor->offset = MIN(offset, stream->published);
    set_signalled(cursor, cursor->offset < stream->published || stream->failure);
}

void hili_stream_wake_cursors(hil_stream *stream)
{
    for (hil_cursor *cursor = stream->cursors; cursor; cursor = cursor->next)
        set_signalled(cursor, true);
}

hil_result hil_cursor_new(hil_stream *stream, uint64_t offset, hil_cursor **out, hil_error **error)
{
    int event;
    TRY(hili_event_new(&event, error));
    hil_cursor *cursor = malloc(sizeof *cursor);
    if (!cursor) {
        close(event);
        return FAIL_MEMORY(error);
    }
    pthread_mutex_lock(&stream->lock);
    *cursor = (hil_cursor){.stream = stream, .event = event, .next = stream->cursors};
    stream->cursors = cursor;
    move_to(cursor, offset);
    pthread_mutex_unlock(&stream->lock);
    *out = cursor;
    return HIL_OK;
}

void hil_cursor_free(hil_cursor *cursor)
{
    if (!cursor)
        return;
    pthread_mutex_lock(&cursor->stream->lock);
    hil_cursor **link = &cursor->stream->cursors;
    while (*link != cursor)
        link = &(*link)->next;
    *link = cursor->next;
    pthread_mutex_unlock(&cursor->stream->lock);
    close(cursor->event);
    free(cursor);
}

uint64_t hil_cursor_offset(const hil_cursor *cursor)
{
    return cursor->offset;
}

void hil_cursor_seek(hil_cursor *cursor, uint64_t offset)
{
    pthread_mutex_lock(&cursor->stream->lock);
    move_to(cursor, offset);
    pthread_mutex_unlock(&cursor->stream->lock);
}

int hil_cursor_fd(const hil_cursor *cursor)
{
    return cursor->event;
}

hil_result hil_cursor_take(hil_cursor *cursor, void *buffer, size_t capacity, size_t *out,
                           hil_error **error)
{
    hil_stream *stream = cursor->stream;
    hil_result result = HIL_OK;
    pthread_mutex_lock(&stream->lock);
    size_t size = MIN(capacity, stream->published - cursor->offset);
    if (cursor->offset == stream->published) {
        result = hil_error_copy(error, stream->failure);
    } else if (!hili_history_copy(&stream->history, cursor->offset, buffer, size)) {
        size = hili_history_start(&stream->history) - cursor->offset;
        result = FAIL(error, HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN,
                      "%s: %zu bytes were dropped before they were read; read sooner, or keep a "
                      "longer history",
                      hil_port_name(stream->port), size);
    }
    move_to(cursor, cursor->offset + size);
    pthread_mutex_unlock(&stream->lock);
    if (result == HIL_OK)
        *out = size;
    return result;
}

hil_result hil_cursor_read(hil_cursor *cursor, void *buffer, size_t capacity, size_t *out,
                           hil_deadline deadline, hil_error **error)
{
    for (;;) {
        size_t size = 0;
        TRY(hil_cursor_take(cursor, buffer, capacity, &size, error));
        if (size || !capacity) {
            *out = size;
            return HIL_OK;
        }
        TRY(hili_wait_error(error, hil_wait_fd(cursor->event, POLLIN, deadline), HIL_BLAME_UNKNOWN,
                            "waiting for a byte from %s", hil_port_name(cursor->stream->port)));
    }
}
