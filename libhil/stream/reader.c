/* The way in: from the port to the history, the spool, the taps and then the cursors. */
#include "base/io.h"
#include "base/util.h"
#include "base/wait.h"
#include "stream/pace.h"
#include "stream/private.h"
#include <stdio.h>

#define SPOOL_PATIENCE (10 * HIL_SECOND)
/* More reads than it takes to empty a kernel buffer, yet an end against a flood. */
#define DRAIN_READS 256
#define LARGE_READ 2048

/* Call with `intake` held. Takes over `failure`. */
static void end_stream(hil_stream *stream, hil_error *failure)
{
    pthread_mutex_lock(&stream->lock);
    if (stream->failure)
        hil_error_free(failure);
    else
        stream->failure = failure;
    hili_stream_wake_cursors(stream);
    pthread_mutex_unlock(&stream->lock);
}

void hili_stream_fail(hil_stream *stream, const hil_error *failure)
{
    hil_error *copy = NULL;
    hil_error_copy(&copy, failure);
    end_stream(stream, copy);
}

/* A failure ends the stream. */
static bool spool(hil_stream *stream, const void *data, size_t size)
{
    hil_error *failure = NULL;
    if (stream->spool < 0 ||
        hili_write_all(stream->spool, data, size, hil_deadline_in(SPOOL_PATIENCE, NULL),
                       &failure) == HIL_OK)
        return true;
    hil_error_prefix(&failure, "%s", stream->spool_path);
    end_stream(stream, failure);
    return false;
}

/* Without it, a reader of the file would take the bytes on both sides for one run. */
static void spool_gap(hil_stream *stream, const hil_mark *mark)
{
    char line[sizeof mark->label + sizeof "\n" HILI_GAP_LINE " ---\n"];
    spool(stream, line,
          (size_t)snprintf(line, sizeof line, "\n" HILI_GAP_LINE "%s ---\n", mark->label));
}

uint64_t hili_stream_add_mark(hil_stream *stream, hil_mark_kind kind, const char *label)
{
    hil_mark mark = {.kind = kind, .offset = stream->published, .time = hil_now()};
    snprintf(mark.label, sizeof mark.label, "%s", label ? label : "");
    if (kind == HIL_MARK_BACK)
        spool_gap(stream, &mark);
    for (hili_tap *tap = stream->taps; tap; tap = tap->next)
        if (tap->mark)
            tap->mark(tap->user, &mark);
    pthread_mutex_lock(&stream->lock);
    stream->marks[stream->mark_count++ % HILI_MARKS] = mark;
    hili_stream_wake_cursors(stream);
    pthread_mutex_unlock(&stream->lock);
    return mark.offset;
}

void hili_stream_mark_attach(hil_stream *stream)
{
    hil_attach attach = hil_port_get_info(stream->port).attach;
    if (attach == HIL_ATTACH_RESET)
        hili_stream_add_mark(stream, HIL_MARK_RESET, "opening the port reset the board");
    else if (attach == HIL_ATTACH_PULSED)
        hili_stream_add_mark(stream, HIL_MARK_NOTE, "opening the port pulsed DTR and RTS");
}

static void publish(hil_stream *stream, size_t size)
{
    hil_time now = hil_now();
    if (!spool(stream, stream->chunk, size))
        return;
    pthread_mutex_lock(&stream->lock);
    hili_history_add(&stream->history, stream->chunk, size, now);
    pthread_mutex_unlock(&stream->lock);

    for (hili_tap *tap = stream->taps; tap; tap = tap->next)
        if (tap->bytes)
            tap->bytes(tap->user, stream->chunk, size, stream->published, now);

    pthread_mutex_lock(&stream->lock);
    stream->published += size;
    hili_stream_wake_cursors(stream);
    pthread_mutex_unlock(&stream->lock);
}

/* A tty gives at most 4 KiB a read. While the reads are large, more is likely to be there, and
 * passing it on in one piece saves a wake-up and a write for each. */
static hil_result read_batch(hil_stream *stream, size_t *size, size_t *dropped, hil_error **error)
{
    for (size_t count = LARGE_READ; count >= LARGE_READ && *size + LARGE_READ <= HILI_CHUNK;
         *size += count) {
        hil_result result =
            hil_port_read(stream->port, stream->chunk + *size, HILI_CHUNK - *size, &count, error);
        *dropped = result == HIL_ERR_OVERRUN ? count : 0;
        TRY(result);
    }
    return HIL_OK;
}

/* One batch. Sets `more` if another might give something. */
static hil_result take_in(hil_stream *stream, bool *more, hil_error **error)
{
    size_t size = 0, dropped = 0;
    hil_result result = read_batch(stream, &size, &dropped, error);
    *more = result == HIL_ERR_OVERRUN || (result == HIL_OK && size);
    if (size)
        publish(stream, size);
    if (result == HIL_ERR_OVERRUN) {
        hil_error_clear(error);
        char label[64] = "receiver overrun";
        if (dropped)
            snprintf(label, sizeof label, "receiver overrun: %zu or more bytes", dropped);
        hili_stream_add_mark(stream, HIL_MARK_LOST, label);
        hili_stream_add_mark(stream, HIL_MARK_BACK, "receiver overrun");
        return HIL_OK;
    }
    return result;
}

void hili_stream_drain(hil_stream *stream)
{
    /* A lost port stays lost, so the reader thread will meet any error too. */
    bool more = stream->connected;
    for (int i = 0; i < DRAIN_READS && more && !stream->failure; i++)
        take_in(stream, &more, NULL);
}

static void set_connected(hil_stream *stream, bool connected)
{
    pthread_mutex_lock(&stream->lock);
    stream->connected = connected;
    pthread_mutex_unlock(&stream->lock);
    hili_stream_add_mark(stream, connected ? HIL_MARK_BACK : HIL_MARK_LOST,
                         connected ? "port back" : "port lost");
}

/* Call with `intake` held; it is released for the wait. */
static hil_result await_return(hil_stream *stream, hil_error **error)
{
    pthread_mutex_unlock(&stream->intake);
    hil_result result =
        hil_port_reopen(stream->port, hil_deadline_in(stream->return_time, stream->stop), error);
    pthread_mutex_lock(&stream->intake);
    if (result == HIL_OK) {
        set_connected(stream, true);
        hili_stream_mark_attach(stream);
    }
    return result;
}

/* Call with `intake` held. */
static void serve(hil_stream *stream)
{
    hil_error *failure = NULL;
    bool more;
    hil_result result = take_in(stream, &more, &failure);
    if (result == HIL_OK)
        return;
    set_connected(stream, false);
    if (result == HIL_ERR_DISCONNECTED && hil_port_get_info(stream->port).may_return) {
        hil_error_clear(&failure);
        result = await_return(stream, &failure);
    }
    if (result != HIL_OK)
        end_stream(stream, failure);
}

void *hili_stream_read(void *argument)
{
    hil_stream *stream = argument;
    hil_deadline until_closed = hil_deadline_in(INT64_MAX, stream->stop);
    hili_pace pace = {0};
    for (bool running = true; running;) {
        hil_result result = hil_wait_fd(hil_port_fd(stream->port), POLLIN, until_closed);
        pthread_mutex_lock(&stream->intake);
        if (result != HIL_OK) {
            hil_error *failure = NULL;
            hili_stream_drain(stream);
            hili_wait_error(&failure, result, HIL_BLAME_RIG, "reading the port");
            end_stream(stream, failure);
        } else if (!stream->failure) {
            serve(stream);
        }
        running = !stream->failure;
        hil_time rest =
            hili_pace_rest(&pace, hil_now(), stream->published, hil_port_write_count(stream->port));
        pthread_mutex_unlock(&stream->intake);
        if (rest)
            hil_sleep(rest, until_closed);
    }
    return NULL;
}
