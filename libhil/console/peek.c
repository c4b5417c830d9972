/* Raw bytes for a matcher of the caller's own, under the same watch as any wait. */
#include "base/util.h"
#include "base/wait.h"
#include "console/session_state.h"

enum { PEEK_MAX = 1 << 20 };

/* Takes what is there, up to the lines that tell of trouble. Leaves the last event in `piece`. */
static hil_result gather(hili_waiter *waiter, hili_buffer *bytes, hili_piece *piece,
                         hili_trouble *trouble, hil_error **error)
{
    do {
        TRY(hili_waiter_next(waiter, HILI_NOWHERE, piece, error));
        *trouble = hili_trouble_get(waiter->console);
        if (piece->event == HILI_RESET)
            bytes->size = 0;
        uint64_t start = waiter->offset - piece->size;
        size_t size = MIN(piece->size, trouble->shown - MIN(start, trouble->shown));
        hili_buffer_add(bytes, piece->data, size);
        waiter->offset = start + size;
    } while (piece->event != HILI_IDLE && piece->event != HILI_END &&
             waiter->offset < trouble->shown && bytes->size + HILI_PIECE_MAX <= PEEK_MAX);
    return bytes->failed ? FAIL_MEMORY(error) : HIL_OK;
}

/* The rest of a report may hold more signatures, which the caller should see before it fails. */
static hil_result meet_trouble(hili_waiter *waiter, hil_deadline deadline, hil_error **error)
{
    hil_console *console = waiter->console;
    hili_watch_lock(console->watch);
    const hili_record *record = hili_faults_blocking(console->watch, false);
    uint64_t index = record ? record->index : HILI_NOWHERE;
    hili_watch_unlock(console->watch);
    TRY(hili_trouble_await_report(console, index, deadline, error));
    if (hili_trouble_get(console).shown > waiter->offset)
        return HIL_OK;
    deadline.at = 0;
    return hili_trouble_check(console, waiter->offset, false, deadline, error);
}

static hil_result await_bytes(hili_waiter *waiter, hili_buffer *bytes, hil_deadline deadline,
                              hil_error **error)
{
    for (hil_result slept = HIL_OK;;) {
        hili_piece piece;
        hili_trouble trouble;
        TRY(gather(waiter, bytes, &piece, &trouble, error));
        if (bytes->size)
            return HIL_OK;
        if (trouble.shown <= waiter->offset) {
            TRY(meet_trouble(waiter, deadline, error));
            continue;
        }
        if (piece.event == HILI_END)
            return hili_trouble_ending(waiter->console, error);
        TRY(hili_wait_error(error, slept, HIL_BLAME_UNKNOWN, "waiting for the board to print"));
        slept = hili_waiter_sleep(waiter, trouble.verdict ? trouble.verdict : HILI_NEVER, deadline);
    }
}

hil_result hil_console_peek(hil_console *console, uint64_t from, uint64_t *out, void **out_data,
                            size_t *out_size, hil_deadline deadline, hil_error **error)
{
    hili_watch_lock(console->watch);
    /* Only a seek puts the position before the last reset. */
    if (console->position >= console->reset_at)
        from = MAX(from, console->reset_at);
    hili_watch_unlock(console->watch);

    hili_waiter waiter;
    hili_buffer bytes = {0};
    TRY(hili_waiter_begin(&waiter, console, from, error));
    hil_result result = await_bytes(&waiter, &bytes, deadline, error);
    hili_waiter_end(&waiter);
    if (result != HIL_OK) {
        hili_buffer_free(&bytes);
        return result;
    }
    *out = waiter.offset - bytes.size;
    *out_data = bytes.data;
    *out_size = bytes.size;
    return HIL_OK;
}

hil_result hil_console_accept(hil_console *console, uint64_t start, uint64_t end, bool claim,
                              hil_deadline deadline, hil_error **error)
{
    if (start > end || end > hil_stream_end(console->stream))
        return FAIL_USAGE(error, "the match does not lie in the stream");
    if (claim) {
        hili_watch_lock(console->watch);
        hili_faults_claim(console->watch, start, end);
        hili_watch_unlock(console->watch);
    }
    TRY(hili_trouble_check(console, end, false, deadline, error));
    hili_console_advance(console, end);
    return HIL_OK;
}
