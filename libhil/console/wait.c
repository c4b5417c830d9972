/* Waiting for patterns, or for their absence. */
#include "base/wait.h"
#include "base/util.h"
#include "console/matcher.h"
#include "console/session_state.h"
#include <stdlib.h>
#include <string.h>

/* A search that starts again at a distant, unfinished match takes longer each time. Resting after
 * a slow one keeps the whole wait linear in the length of the log. */
#define SLOW_SEARCH (500 * HIL_US)
enum { REST_FACTOR = 8, MISS_BYTES = 65536 };

typedef struct hunt {
    hili_waiter waiter;
    hil_expect *expect;
    hil_deadline deadline;
    hil_error **error;
    hil_time rested; /* when the next search may run */
    bool unsearched;
    uint64_t last; /* once time is up, the offset at which to stop; until then HILI_NOWHERE */
} hunt;

static hil_result search(hunt *on, hili_sequel sequel)
{
    hil_time began = hil_now();
    if (on->unsearched && sequel == HILI_NOTHING)
        TRY(hili_matcher_search(on->expect, HILI_MORE, on->error));
    TRY(hili_matcher_search(on->expect, sequel, on->error));
    hil_time took = hil_now() - began;
    bool slow = took > SLOW_SEARCH && on->expect->window.text.size > 2 * HILI_PIECE_MAX;
    on->rested = slow ? began + REST_FACTOR * took : 0;
    on->unsearched = false;
    return HIL_OK;
}

static hil_result take_piece(hunt *on, const hili_piece *piece)
{
    hil_expect *expect = on->expect;
    if (piece->event == HILI_RESET) {
        hili_matcher_begin(expect, on->waiter.offset, expect->rejects_only);
    } else if (piece->event == HILI_GAP) {
        TRY(search(on, HILI_LOST));
        expect->gaps += expect->matched < 0;
        hili_matcher_resume(expect, on->waiter.offset);
    } else if (!hili_window_add(&expect->window, piece->data, piece->size)) {
        return FAIL_MEMORY(on->error);
    } else if (on->rested && hil_now() < on->rested && !hili_matcher_full(expect)) {
        on->unsearched = true;
    } else {
        TRY(search(on, HILI_MORE));
    }
    return HIL_OK;
}

/* Searches what was put off, or what silence has made final. Lowers `wake` to when that will be. */
static hil_result search_when_due(hunt *on, hil_time *wake)
{
    if (on->unsearched && (on->last != HILI_NOWHERE || hil_now() >= on->rested))
        TRY(search(on, HILI_MORE));
    if (on->unsearched) {
        *wake = MIN(*wake, on->rested);
    } else if (on->expect->matched < 0 && hili_matcher_undecided(on->expect) &&
               hil_stream_connected(on->waiter.console->stream)) {
        hil_time quiet = on->waiter.heard + HILI_QUIET;
        if (hil_now() < quiet)
            *wake = MIN(*wake, quiet);
        else if (hili_waiter_at_end(&on->waiter))
            return search(on, HILI_NOTHING);
    }
    return HIL_OK;
}

/* Time is up, but what has arrived still counts, and a match that could grow gets a moment more. */
static void call_time(hunt *on)
{
    hil_stream *stream = on->waiter.console->stream;
    hili_stream_sync(stream);
    on->last = hil_stream_end(stream);
    on->deadline.at = hil_now() + HILI_QUIET;
}

/* Trouble lies behind the waiter. Only a match before it can still save the wait. */
static hil_result meet_trouble(hunt *on)
{
    TRY(search(on, HILI_NOTHING));
    if (on->expect->matched >= 0)
        return HIL_OK;
    return hili_trouble_check(on->waiter.console, on->waiter.offset, false, on->deadline,
                              on->error);
}

/* One step. Gives HIL_ERR_TIMEOUT, with no error set, when there is nothing left to wait for. */
static hil_result step(hunt *on)
{
    hil_console *console = on->waiter.console;
    hili_piece piece;
    hil_result late = hil_deadline_check(on->deadline);
    if (late == HIL_ERR_CANCELLED)
        return hili_wait_error(on->error, late, HIL_BLAME_UNKNOWN, "watching the console");
    if (late && on->last == HILI_NOWHERE) {
        call_time(on);
        late = HIL_OK;
    }
    TRY(hili_waiter_next(&on->waiter, late ? on->last : HILI_NOWHERE, &piece, on->error));
    bool idle = piece.event == HILI_IDLE || piece.event == HILI_END;
    hili_trouble trouble = hili_trouble_get(console);
    hil_time wake = trouble.verdict ? trouble.verdict : HILI_NEVER;
    if (piece.event == HILI_END)
        TRY(search(on, HILI_NOTHING));
    else
        TRY(idle ? search_when_due(on, &wake) : take_piece(on, &piece));
    if (on->expect->matched < 0 && trouble.at <= on->waiter.offset)
        TRY(meet_trouble(on));
    if (on->expect->matched >= 0)
        return HIL_OK;
    if (piece.event == HILI_END) {
        TRY(hil_console_check(console, on->deadline, on->error));
        return hili_trouble_ending(console, on->error);
    }
    bool growing = on->unsearched || (hili_matcher_undecided(on->expect) && !late);
    if (on->last != HILI_NOWHERE && (idle || on->waiter.offset >= on->last) && !growing)
        return HIL_ERR_TIMEOUT;
    if (idle && hili_waiter_sleep(&on->waiter, wake, on->deadline) == HIL_ERR_IO)
        return hili_wait_error(on->error, HIL_ERR_IO, HIL_BLAME_RIG, "watching the console");
    return HIL_OK;
}

static hil_result fail_for_rejected(hil_console *console, const hili_sought *sought,
                                    hil_error **error)
{
    enum { AROUND = 200 };
    uint64_t start = sought->match.start;
    char *before = NULL;
    char *after = NULL;
    hil_console_text(console, start - MIN(start, AROUND), start, &before, NULL);
    hil_console_text(console, start, start + AROUND, &after, NULL);
    const char *line = before && strrchr(before, '\n') ? strrchr(before, '\n') + 1 : before;
    hil_result result =
        FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
             "the board printed '%s', which it must not: %s%.*s", hili_buffer_text(&sought->source),
             line ? line : "", after ? (int)strcspn(after, "\n") : 0, after ? after : "");
    free(before);
    free(after);
    return result;
}

/* A board that never pauses must not make a wait miss a match that came in time, just because it
 * might have grown. One that reaches the last byte may be cut short, and does not count. */
static hil_result take_last_look(hunt *on)
{
    hil_expect *expect = on->expect;
    TRY(search(on, HILI_NOTHING));
    if (expect->matched < 0)
        return HIL_ERR_TIMEOUT;
    hili_sought *won = &expect->sought[expect->matched];
    if (won->rejected || won->match.end < on->waiter.offset)
        return HIL_OK;
    won->matched = false;
    expect->matched = -1;
    return HIL_ERR_TIMEOUT;
}

/* Runs until a pattern matches. Gives HIL_ERR_TIMEOUT with no error set. */
static hil_result run(hil_console *console, hil_expect *expect, bool rejects_only,
                      hil_deadline deadline, hil_error **error)
{
    hunt on = {.expect = expect, .deadline = deadline, .error = error, .last = HILI_NOWHERE};
    hil_result result = hili_waiter_begin(&on.waiter, console, HILI_NOWHERE, error);
    hili_matcher_begin(expect, on.waiter.offset, rejects_only);
    while (result == HIL_OK && expect->matched < 0)
        result = step(&on);
    if (result == HIL_ERR_TIMEOUT)
        result = take_last_look(&on);
    hili_waiter_end(&on.waiter);
    if (result == HIL_ERR_TIMEOUT)
        TRY(hili_trouble_check(console, on.last, false, deadline, error));
    TRY(result);

    const hili_sought *won = &expect->sought[expect->matched];
    TRY(hili_trouble_check(console, won->match.end, false, deadline, error));
    if (!rejects_only)
        hili_console_advance(console, won->match.end);
    return won->rejected ? fail_for_rejected(console, won, error) : HIL_OK;
}

static hil_result fail_for_timeout(hil_console *console, const hil_expect *expect, hil_time span,
                                   hil_error **error)
{
    uint64_t end = hil_stream_end(console->stream);
    void *data = NULL;
    size_t size = 0;
    hil_stream_copy(console->stream, MAX(expect->origin, end - MIN(end, MISS_BYTES)), end, &data,
                    &size, NULL);
    hili_buffer seen = {0};
    hili_buffer text = {0};
    hili_plain_add(&seen, data, size);
    bool silent = strspn(hili_buffer_text(&seen), "\n ") == seen.size;
    bool noise = !silent && hili_plain_is_noise(data, size);
    bool gone = !hil_stream_connected(console->stream);
    hili_matcher_describe(expect, &text);
    hili_buffer_printf(&text, "%s",
                       gone           ? "; the port went away and has not come back"
                       : silent       ? "; the board printed nothing"
                       : noise        ? "; the board printed only noise, so check the baud rate"
                       : expect->gaps ? "; the port was lost for a time, so it may have been missed"
                                      : "");
    hili_matcher_nearest_miss(expect, hili_buffer_text(&seen), &text);
    hili_watch_lock(console->watch);
    uint64_t boot = MIN(console->reset_at, expect->origin);
    hili_watch_unlock(console->watch);
    hili_console_last_lines(console, boot, &text);
    bool unsure = gone || silent || noise || expect->gaps;
    hil_error_set(error, HIL_ERR_TIMEOUT, unsure ? HIL_BLAME_UNKNOWN : HIL_BLAME_FIRMWARE,
                  "timed out after %.3g s waiting for %s", (double)span / HIL_SECOND,
                  hili_buffer_text(&text));
    hili_buffer_free(&seen);
    hili_buffer_free(&text);
    free(data);
    return HIL_ERR_TIMEOUT;
}

hil_result hil_console_expect(hil_console *console, hil_expect *expect, hil_deadline deadline,
                              hil_error **error)
{
    bool awaits = false;
    for (size_t i = 0; i < expect->count; i++)
        awaits |= !expect->sought[i].rejected;
    if (!awaits)
        return FAIL_USAGE(error, "there is no pattern to wait for");
    hil_time span = hil_deadline_left(deadline);
    hil_result result = run(console, expect, false, deadline, error);
    bool unexplained = result == HIL_ERR_TIMEOUT && !hili_trouble_ending(console, error);
    return unexplained ? fail_for_timeout(console, expect, span, error) : result;
}

hil_result hil_console_settle(hil_console *console, hil_expect *expect, hil_time span,
                              hil_deadline deadline, hil_error **error)
{
    hil_expect *none = NULL;
    if (!expect)
        TRY(hil_expect_new(&none, error));
    expect = expect ? expect : none;
    bool cut_short = span > hil_deadline_left(deadline);
    hil_result result = run(console, expect, true, hil_deadline_within(deadline, span), error);
    bool gap = expect->gaps || !hil_stream_connected(console->stream);
    hil_expect_free(none);
    if (result != HIL_ERR_TIMEOUT)
        return result;
    TRY(hili_trouble_ending(console, error));
    if (gap)
        return FAIL(error, HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN,
                    "%s was lost while it was being watched, so a fault may have been missed",
                    hil_port_name(hil_stream_port(console->stream)));
    return hili_wait_error(error, cut_short ? HIL_ERR_TIMEOUT : HIL_OK, HIL_BLAME_UNKNOWN,
                           "before the console had been watched for %.3g s",
                           (double)span / HIL_SECOND);
}
