/* Whose fault a failure was, and whether to try again. */
#include "rig/lease.h"
#include "stream/tap.h"

static bool port_is_lost(hil_stream *stream)
{
    return !hil_stream_connected(stream) || hil_stream_status(stream, NULL) == HIL_ERR_DISCONNECTED;
}

typedef struct history {
    bool lost;      /* the port is away, or has been since the last reset */
    bool in_loader; /* or switched off: no app runs */
} history;

static history look_back(const hil_board *board)
{
    hil_stream *stream = hili_board_log(board);
    if (!stream)
        return (history){0};
    hil_mark mark;
    unsigned starts = HILI_KIND(HIL_MARK_LOADER) | HILI_KIND(HIL_MARK_RESET);
    bool left = hili_stream_last_mark(stream, starts | HILI_KIND(HIL_MARK_LOST), &mark) &&
                mark.kind == HIL_MARK_LOST;
    bool in_loader = hili_stream_last_mark(stream, starts, &mark) && mark.kind == HIL_MARK_LOADER;
    return (history){.lost = left || port_is_lost(stream), .in_loader = in_loader};
}

/* The witnesses that do not depend on the firmware. */
static hil_blame ask_around(hil_board *board, hil_blame blame, bool lost, hili_buffer *why,
                            hil_deadline deadline)
{
    hil_blame supply = hili_board_read_supply(board, why, deadline);
    if (supply != HIL_BLAME_NONE)
        return supply;
    return lost && hili_board_hub_failed(board, why, deadline) ? HIL_BLAME_RIG : blame;
}

/* A wire that has come off looks like a hang. The ROM's loader tells them apart. */
static bool loader_is_deaf(hil_board *board, hili_buffer *why, hil_deadline deadline)
{
    hil_error *failure = NULL;
    if (board->held.entry && board->held.loader_answers)
        hili_board_in_loader(board, NULL, NULL, deadline, &failure);
    bool deaf = hil_error_blame(failure) == HIL_BLAME_RIG && hil_deadline_check(deadline) == HIL_OK;
    if (deaf)
        hili_buffer_printf(why, "its loader, which answered before, fails too: %s",
                           hil_error_message(failure));
    hil_error_free(failure);
    return deaf;
}

/* A line that never came is the only failure of the firmware that the rig can cause too. */
static hil_blame explain_timeout(hil_board *board, hil_blame blame, bool lost_power,
                                 hili_buffer *why, hil_deadline deadline)
{
    if (loader_is_deaf(board, why, deadline))
        return HIL_BLAME_RIG;
    if (lost_power)
        hili_buffer_printf(why, "it started again as from power-on, which nobody asked for");
    else if (board->held.link_faltered)
        hili_buffer_printf(why,
                           "its link had errors while flashing, so the text may have been garbled");
    return why->size ? HIL_BLAME_UNKNOWN : blame;
}

static hil_blame weigh(hil_board *board, hil_result code, hil_blame blame, hili_buffer *why,
                       hil_deadline deadline)
{
    history seen = look_back(board);
    if (code == HIL_ERR_DISCONNECTED && seen.lost && !seen.in_loader)
        blame = HIL_BLAME_UNKNOWN;
    bool missed = code == HIL_ERR_TIMEOUT && blame != HIL_BLAME_RIG;
    if (blame == HIL_BLAME_UNKNOWN || missed)
        blame = ask_around(board, blame, seen.lost, why, deadline);

    hili_saved saved;
    hili_board_save(board, &saved, deadline, NULL);
    if (blame != HIL_BLAME_RIG && saved.dump.size && !saved.faulted) {
        hili_buffer_printf(why, "%sit crashed, and left this core dump in flash:\n%s",
                           why->size ? "; " : "", hili_buffer_text(&saved.dump));
        blame = HIL_BLAME_FIRMWARE;
    } else if (blame == HIL_BLAME_UNKNOWN && seen.lost && !why->size) {
        hili_buffer_printf(why, "its app was running, and may have dropped the port itself");
    } else if (missed && !why->size) {
        blame = explain_timeout(board, blame, saved.lost_power, why, deadline);
    }
    hili_buffer_free(&saved.dump);
    return blame;
}

hil_result hil_board_judge(hil_board *board, hil_result code, hil_blame blame, const char *message,
                           hil_deadline deadline, hil_error **error)
{
    hili_buffer why = {0};
    if (code != HIL_ERR_CANCELLED && blame != HIL_BLAME_USAGE)
        blame = weigh(board, code, blame, &why, deadline);
    if (why.size) {
        hili_board_say(board, HIL_LOG_DEBUG, "blame", blame, "%s", hili_buffer_text(&why));
        hil_error_set(error, code, blame, "%s\n%s: %s", message ? message : "", board->held.name,
                      hili_buffer_text(&why));
    } else {
        hil_error_set(error, code, blame, "%s", message ? message : "");
    }
    if (blame == HIL_BLAME_RIG)
        hil_board_note_rig_error(board);
    hili_buffer_free(&why);
    return code;
}

/* `*out` stays false if the power could not be cycled. */
static hil_result cycle_for_retry(hil_board *board, bool *out, hil_deadline deadline,
                                  hil_error **error)
{
    hil_error *failure = NULL;
    TRY(hili_board_just_save(board, deadline, error));
    hil_result result = hili_board_cycle(board, deadline, &failure);
    *out = result == HIL_OK;
    if (result == HIL_ERR_CANCELLED)
        hil_error_copy(error, failure);
    else if (result != HIL_OK)
        hili_board_say(board, HIL_LOG_WARNING, "health", HIL_BLAME_RIG, "not trying again: %s",
                       hil_error_message(failure));
    hil_error_free(failure);
    return result == HIL_ERR_CANCELLED ? result : HIL_OK;
}

hil_result hil_board_recover(hil_board *board, hil_blame blame, const char *message,
                             unsigned attempt, bool *out, hil_deadline deadline, hil_error **error)
{
    const hil_rig_board *entry = board->held.entry;
    *out = false;
    if (blame != HIL_BLAME_RIG || !entry || board->held.failed)
        return HIL_OK;
    hil_board_note_rig_error(board);
    /* Neither a full disk nor the end of the job's time is the board's fault. */
    if (hil_evidence_status(board->lease->evidence, NULL) != HIL_OK || !hil_deadline_left(deadline))
        return HIL_OK;
    unsigned most = board->has_retries ? board->retries : entry->retries;
    bool cycled = false;
    if (attempt <= most && entry->rail.uri)
        TRY(cycle_for_retry(board, &cycled, deadline, error));
    if (cycled) {
        /* A retry that is not on record would pass for a clean run. */
        TRY(hili_board_list(board, &board->retried, message, error));
        *out = true;
        hili_board_say(board, HIL_LOG_WARNING, "retry", HIL_BLAME_RIG,
                       "retry %u of %u, after a power cycle: %s", attempt, most,
                       message ? message : "");
        return HIL_OK;
    }
    hil_error *failure = NULL;
    hil_result result = hil_board_check(board, HIL_CHECK_FULL, deadline, &failure);
    if (result == HIL_ERR_CANCELLED)
        hil_error_copy(error, failure);
    hil_error_free(failure);
    return result == HIL_ERR_CANCELLED ? result : HIL_OK;
}
