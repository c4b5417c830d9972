#include "base/util.h"
#include "base/wait.h"
#include "console/session_state.h"
#include <stdlib.h>

#define FLOOD_REST (2 * HIL_MS)
enum { FLOOD_NS_PER_BYTE = 100, FLOOD_SLEEPS = 16 };

static hil_result make_kit(hili_waiter *waiter, hil_error **error)
{
    hil_cursor *cursor;
    TRY(hil_cursor_new(waiter->console->stream, waiter->offset, &cursor, error));
    waiter->kit = malloc(sizeof *waiter->kit);
    if (!waiter->kit) {
        hil_cursor_free(cursor);
        return FAIL_MEMORY(error);
    }
    waiter->kit->cursor = cursor;
    return HIL_OK;
}

static uint64_t oldest_gap(const hil_console *console)
{
    return console->gap_count - MIN(console->gap_count, HILI_GAPS_KEPT);
}

/* Call with the lock held. */
static void move_to(hili_waiter *waiter, uint64_t offset)
{
    const hil_console *console = waiter->console;
    waiter->offset = offset;
    waiter->resets = console->resets;
    waiter->gap_count = console->gap_count;
    while (waiter->gap_count > oldest_gap(console) &&
           console->gaps[(waiter->gap_count - 1) % HILI_GAPS_KEPT] > offset)
        waiter->gap_count--;
}

hil_result hili_waiter_begin(hili_waiter *waiter, hil_console *console, uint64_t from,
                             hil_error **error)
{
    hili_watch_lock(console->watch);
    *waiter = (hili_waiter){.console = console, .kit = console->spare};
    if (waiter->kit)
        console->spare = waiter->kit->next;
    move_to(waiter, from == HILI_NOWHERE ? console->position : from);
    hili_watch_unlock(console->watch);
    return waiter->kit ? HIL_OK : make_kit(waiter, error);
}

void hili_waiter_end(hili_waiter *waiter)
{
    hil_console *console = waiter->console;
    if (!waiter->kit)
        return;
    hili_watch_lock(console->watch);
    waiter->kit->next = console->spare;
    console->spare = waiter->kit;
    hili_watch_unlock(console->watch);
    waiter->kit = NULL;
}

/* Gives a reset or a gap that lies at the waiter. Otherwise lowers `limit` to the next mark. */
static hili_event next_mark(hili_waiter *waiter, uint64_t *limit)
{
    hil_console *console = waiter->console;
    hili_event event = HILI_IDLE;
    hili_watch_lock(console->watch);
    waiter->heard = console->watch->heard;
    waiter->gap_count = MAX(waiter->gap_count, oldest_gap(console));
    uint64_t gap = waiter->gap_count < console->gap_count
                       ? console->gaps[waiter->gap_count % HILI_GAPS_KEPT]
                       : HILI_NOWHERE;
    if (waiter->resets != console->resets) {
        move_to(waiter, console->reset_at);
        event = HILI_RESET;
    } else if (gap <= waiter->offset) {
        waiter->gap_count++;
        event = HILI_GAP;
    }
    *limit = MIN(*limit, MIN(gap, console->loader_at));
    hili_watch_unlock(console->watch);
    return event;
}

hil_result hili_waiter_next(hili_waiter *waiter, uint64_t limit, hili_piece *piece,
                            hil_error **error)
{
    hil_stream *stream = waiter->console->stream;
    hil_cursor *cursor = waiter->kit->cursor;
    /* In this order: the cursor is signalled by whatever comes after it was emptied, and the
     * console has seen every mark before `end` by the time that it is asked. */
    hil_cursor_seek(cursor, UINT64_MAX);
    bool ended = hil_stream_status(stream, NULL);
    uint64_t end = ended ? hil_stream_end(stream) : hil_cursor_offset(cursor);
    limit = MIN(limit, end);
    *piece = (hili_piece){.event = next_mark(waiter, &limit), .data = waiter->kit->bytes};
    if (piece->event != HILI_IDLE)
        return HIL_OK;
    if (waiter->offset >= limit) {
        piece->event = ended ? HILI_END : HILI_IDLE;
        return HIL_OK;
    }
    piece->event = HILI_BYTES;
    piece->size = MIN(limit - waiter->offset, HILI_PIECE_MAX);
    hil_result result =
        hili_stream_read_at(stream, waiter->offset, waiter->kit->bytes, piece->size, error);
    if (result == HIL_OK)
        waiter->offset += piece->size;
    else /* so that the loss is reported once */
        hili_console_advance(waiter->console, hil_stream_start(stream));
    return result;
}

bool hili_waiter_at_end(hili_waiter *waiter)
{
    hili_stream_sync(waiter->console->stream);
    return hil_stream_end(waiter->console->stream) == waiter->offset;
}

/* In a flood, being woken for each read would cost the reader more than the reading. */
static bool is_flooded(hili_waiter *waiter)
{
    hil_time now = hil_now();
    bool fast =
        waiter->offset - waiter->slept_at > (uint64_t)(now - waiter->slept) / FLOOD_NS_PER_BYTE;
    waiter->flooded = fast ? waiter->flooded + 1 : 0;
    waiter->slept = now;
    waiter->slept_at = waiter->offset;
    return waiter->flooded > FLOOD_SLEEPS;
}

hil_result hili_waiter_sleep(hili_waiter *waiter, hil_time until, hil_deadline deadline)
{
    hil_deadline wake = deadline;
    wake.at = MIN(deadline.at, until);
    if (is_flooded(waiter))
        hil_sleep(FLOOD_REST, wake);
    hil_result result = hil_wait_fd(hil_cursor_fd(waiter->kit->cursor), POLLIN, wake);
    if (result == HIL_ERR_TIMEOUT) /* it is silence only if the reader was not merely late */
        hili_stream_sync(waiter->console->stream);
    if (result == HIL_OK || result == HIL_ERR_TIMEOUT)
        return hil_deadline_left(deadline) ? HIL_OK : HIL_ERR_TIMEOUT;
    return result;
}
