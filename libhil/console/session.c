/* The console object: it feeds the watch from the stream, and keeps the position. */
#include "base/util.h"
#include "console/session_state.h"
#include <stdlib.h>
#include <string.h>

/* A pause after which a signature no longer belongs to the fault before it. */
#define UNRELATED HIL_SECOND

static void on_bytes(void *user, const uint8_t *data, size_t size, uint64_t offset, hil_time time)
{
    hil_console *console = user;
    hil_watch *watch = console->watch;
    pthread_mutex_lock(&watch->lock);
    if (console->loader_at == HILI_NOWHERE) {
        watch->incident.sealed |= time - watch->heard > UNRELATED && !watch->lines.partial_size;
        watch->heard = MAX(time, 1);
        watch->lines.offset = offset;
        hili_lines_feed(watch, data, size);
    }
    pthread_mutex_unlock(&watch->lock);
}

static void on_reset(hil_console *console, const hil_mark *mark)
{
    hili_faults *faults = &console->watch->faults;
    for (size_t i = 0; i < faults->kept_count; i++)
        faults->kept[i]->past = faults->kept[i]->reported;
    hili_boots_request(console->watch, mark->time);
    console->position = console->reset_at = mark->offset;
    console->loader_at = HILI_NOWHERE;
    console->resets++;
}

static void on_mark(void *user, const hil_mark *mark)
{
    hil_console *console = user;
    if (mark->kind == HIL_MARK_NOTE)
        return;
    pthread_mutex_lock(&console->watch->lock);
    hili_lines_cut(console->watch);
    if (mark->kind == HIL_MARK_RESET)
        on_reset(console, mark);
    if (mark->kind == HIL_MARK_LOADER)
        console->loader_at = MIN(console->loader_at, mark->offset);
    if (mark->kind == HIL_MARK_BACK)
        console->gaps[console->gap_count++ % HILI_GAPS_KEPT] = mark->offset;
    pthread_mutex_unlock(&console->watch->lock);
}

hil_result hil_console_open(hil_stream *stream, uint64_t from, hil_watch *watch, hil_console **out,
                            hil_error **error)
{
    hil_watch *own = NULL;
    if (!watch)
        TRY(hil_watch_new(&own, error));
    hil_console *console = malloc(sizeof *console);
    if (!console) {
        hil_watch_free(own);
        return FAIL_MEMORY(error);
    }
    uint64_t end = hil_stream_end(stream);
    *console = (hil_console){.stream = stream,
                             .watch = watch ? watch : own,
                             .owns_watch = own,
                             .tap = {.bytes = on_bytes, .mark = on_mark, .user = console},
                             .position = MIN(from, end),
                             .loader_at = HILI_NOWHERE};
    hili_stream_add_tap(stream, &console->tap, console->position);
    *out = console;
    return HIL_OK;
}

void hil_console_close(hil_console *console)
{
    if (!console)
        return;
    hili_stream_remove_tap(console->stream, &console->tap);
    hili_console_tell_faults(console, HILI_NOWHERE);
    while (console->spare) {
        hili_kit *kit = console->spare;
        console->spare = kit->next;
        hil_cursor_free(kit->cursor);
        free(kit);
    }
    if (console->owns_watch)
        hil_watch_free(console->watch);
    free(console);
}

hil_stream *hil_console_stream(hil_console *console)
{
    return console->stream;
}

hil_watch *hil_console_watch(hil_console *console)
{
    return console->watch;
}

uint64_t hil_console_position(hil_console *console)
{
    hili_watch_lock(console->watch);
    uint64_t position = console->position;
    hili_watch_unlock(console->watch);
    return position;
}

void hil_console_seek(hil_console *console, uint64_t offset)
{
    hili_stream_sync(console->stream);
    uint64_t end = hil_stream_end(console->stream);
    hili_watch_lock(console->watch);
    console->position = MIN(offset, end);
    hili_watch_unlock(console->watch);
}

void hili_console_advance(hil_console *console, uint64_t offset)
{
    hili_watch_lock(console->watch);
    console->position = MAX(console->position, offset);
    hili_watch_unlock(console->watch);
}

hil_result hil_console_text(hil_console *console, uint64_t from, uint64_t to, char **out_text,
                            hil_error **error)
{
    void *data;
    size_t size;
    TRY(hil_stream_copy(console->stream, from, to, &data, &size, error));
    hili_buffer text = {0};
    hili_plain_add(&text, data, size);
    free(data);
    return hili_buffer_finish(&text, out_text, error);
}

void hili_console_last_lines(hil_console *console, uint64_t from, hili_buffer *into)
{
    enum { LINES = 10, BYTES = 1024 };
    uint64_t end = hil_stream_end(console->stream);
    char *text = NULL;
    if (hil_console_text(console, MAX(from, end - MIN(end, BYTES)), end, &text, NULL))
        return;
    const char *line = text + hili_plain_last_lines(text, strlen(text), LINES);
    if (line[strspn(line, "\n")])
        hili_buffer_printf(into, "\nthe last lines:");
    for (size_t size; line += strspn(line, "\n"), size = strcspn(line, "\n"); line += size)
        hili_buffer_printf(into, "\n  %.*s", (int)size, line);
    free(text);
}

hil_result hil_console_write(hil_console *console, const void *data, size_t size,
                             hil_deadline deadline, hil_error **error)
{
    return hil_port_write(hil_stream_port(console->stream), data, size, deadline, error);
}

hil_result hil_console_confirm(hil_console *console, const void *data, size_t size,
                               hil_expect *expect, unsigned tries, hil_time each,
                               hil_deadline deadline, hil_error **error)
{
    if (!tries)
        return FAIL_USAGE(error, "a write cannot be confirmed in 0 tries");
    hil_console_seek(console, UINT64_MAX);
    for (unsigned done = 1;; done++) {
        TRY(hil_console_write(console, data, size, deadline, error));
        hil_error *failure = NULL;
        hil_result result =
            hil_console_expect(console, expect, hil_deadline_within(deadline, each), &failure);
        bool again = result == HIL_ERR_TIMEOUT && done < tries && hil_deadline_left(deadline);
        if (result == HIL_ERR_TIMEOUT)
            hil_error_prefix(&failure, "not confirmed after %u write%s", done, done > 1 ? "s" : "");
        if (!again)
            hil_error_copy(error, failure);
        hil_error_free(failure);
        if (!again)
            return result;
    }
}
