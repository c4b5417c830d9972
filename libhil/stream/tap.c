#include "base/util.h"
#include "stream/private.h"

/* Call with `intake` held. Gives `tap` the bytes from `from` up to `to`. */
static void replay_bytes(hil_stream *stream, hili_tap *tap, uint64_t from, uint64_t to)
{
    for (; from < to && tap->bytes; from += HILI_CHUNK) {
        size_t size = MIN(to - from, HILI_CHUNK);
        pthread_mutex_lock(&stream->lock);
        bool kept = hili_history_copy(&stream->history, from, stream->chunk, size);
        hil_time time = hili_history_time(&stream->history, from + size - 1);
        pthread_mutex_unlock(&stream->lock);
        if (kept)
            tap->bytes(tap->user, stream->chunk, size, from, time);
    }
}

void hili_stream_add_tap(hil_stream *stream, hili_tap *tap, uint64_t from)
{
    pthread_mutex_lock(&stream->intake);
    uint64_t start = hil_stream_start(stream);
    from = MIN(MAX(from, start), stream->published);
    for (uint64_t i = stream->mark_count - MIN(stream->mark_count, HILI_MARKS);
         i < stream->mark_count; i++) {
        const hil_mark *mark = &stream->marks[i % HILI_MARKS];
        if (mark->offset < from)
            continue;
        replay_bytes(stream, tap, from, mark->offset);
        from = mark->offset;
        if (tap->mark)
            tap->mark(tap->user, mark);
    }
    replay_bytes(stream, tap, from, stream->published);
    tap->next = stream->taps;
    stream->taps = tap;
    pthread_mutex_unlock(&stream->intake);
}

void hili_stream_remove_tap(hil_stream *stream, hili_tap *tap)
{
    pthread_mutex_lock(&stream->intake);
    hili_tap **link = &stream->taps;
    while (*link && *link != tap)
        link = &(*link)->next;
    if (*link)
        *link = tap->next;
    pthread_mutex_unlock(&stream->intake);
}

bool hili_stream_observe(hil_stream *stream, hili_observer observer)
{
    pthread_mutex_lock(&stream->lock);
    bool first = !stream->observer.tell;
    if (first)
        stream->observer = observer;
    pthread_mutex_unlock(&stream->lock);
    return first;
}

hili_observer hili_stream_observer(hil_stream *stream)
{
    pthread_mutex_lock(&stream->lock);
    hili_observer observer = stream->observer;
    pthread_mutex_unlock(&stream->lock);
    return observer;
}
