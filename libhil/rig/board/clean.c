/* Cleaning up at the claim, since a job that was killed never does so at its release. */
#include "base/process.h"
#include "rig/lease.h"
#include <stdlib.h>
#include <string.h>

#define HOOK_PATIENCE (120 * HIL_SECOND)

/* With no power to cycle, the port is touched only to get a chip out of its loader. */
static hil_result restart_if_stranded(hil_board *board, hil_deadline deadline)
{
    if (hili_record_read(board->held.entry).in_loader &&
        hili_board_restart(board, deadline, NULL) == HIL_OK)
        hili_board_record(board, HILI_RECORD_IMAGE, 0);
    return HIL_OK;
}

static hil_result cycle(hil_board *board, hil_deadline deadline, hil_error **error)
{
    if (!board->held.entry->rail.uri)
        return restart_if_stranded(board, deadline);
    hil_error *failure = NULL;
    hil_result result = hili_board_cycle(board, deadline, &failure);
    if (hili_board_rail_is_shared(failure)) {
        hili_board_say(board, HIL_LOG_INFO, "clean", HIL_BLAME_NONE, "reset, but not cycled: %s",
                       hil_error_message(failure));
        if (board->held.rail)
            hil_rail_switch(board->held.rail, true,
                            hil_deadline_within(deadline, HILI_STEP_PATIENCE), NULL);
        hili_board_restart(board, deadline, NULL);
        result = HIL_OK;
    } else if (failure) {
        hil_error_copy(error, failure);
    }
    hil_error_free(failure);
    return result;
}

/* The table is whatever the last job flashed, so a name that it lacks is no failure. */
static hil_result erase_listed(hil_board *board, hil_esp *esp, void *user, hil_deadline deadline,
                               hil_error **error)
{
    (void)user;
    const hil_rig_board *entry = board->held.entry;
    for (size_t i = 0; i < entry->erase_count; i++) {
        hil_error *failure = NULL;
        hil_result result = hil_esp_erase_partition(esp, entry->erase[i], deadline, &failure);
        bool absent = result == HIL_ERR_NOT_FOUND || result == HIL_ERR_INVALID;
        if (absent)
            hili_board_say(board, HIL_LOG_WARNING, "clean", HIL_BLAME_NONE, "%s was not erased: %s",
                           entry->erase[i], hil_error_message(failure));
        else if (failure)
            hil_error_copy(error, failure);
        else
            hili_board_say(board, HIL_LOG_DEBUG, "clean", HIL_BLAME_NONE, "erased %s",
                           entry->erase[i]);
        hil_error_free(failure);
        if (!absent)
            TRY(result);
    }
    return HIL_OK;
}

static hil_result erase(hil_board *board, hil_deadline deadline, hil_error **error)
{
    if (!board->held.entry->erase_count)
        return HIL_OK;
    hil_board_note_erase(board);
    return hili_board_in_loader(board, erase_listed, NULL, deadline, error);
}

bool hili_board_can_let_go(const hil_board *board)
{
    return !board->held.lent && !board->held.flash;
}

hil_result hili_board_run_hook(hil_board *board, hil_deadline deadline, hil_error **error)
{
    const hil_rig_board *entry = board->held.entry;
    if (!entry->hook_count)
        return HIL_OK;
    if (hili_board_can_let_go(board))
        hil_board_disconnect(board);
    hili_buffer words = {0}, variables = {0};
    for (size_t i = 0; i < entry->hook_count; i++)
        hili_buffer_add(&words, entry->hook[i], strlen(entry->hook[i]) + 1);
    hili_lease_describe(board->lease, board->index, 1, &variables);
    hili_process process = {.words = &words, .variables = &variables};
    hil_result result =
        hili_process_run(&process, hil_deadline_within(deadline, HOOK_PATIENCE), error);
    if (result == HIL_OK)
        hili_board_say(board, HIL_LOG_DEBUG, "clean", HIL_BLAME_NONE, "ran %s: %s", entry->hook[0],
                       hili_process_output(&process));
    else
        hil_error_prefix(error, "on_claim: %s", entry->hook[0]);
    hili_process_free(&process);
    hili_buffer_free(&words);
    hili_buffer_free(&variables);
    return result;
}

/* A check has made the cycle already. */
static hil_result clean(hil_board *board, bool checked, hil_deadline deadline, hil_error **error)
{
    if (!checked || !board->held.entry->rail.uri)
        TRY(cycle(board, deadline, error));
    TRY(erase(board, deadline, error));
    return hili_board_run_hook(board, deadline, error);
}

hil_result hili_board_prepare(hil_board *board, hil_check depth, hil_deadline deadline,
                              hil_error **error)
{
    if (!board->held.entry || board->held.inherited)
        return HIL_OK;
    hili_board_record(board, HILI_RECORD_JOB, 0);
    TRY(hil_board_check(board, depth, deadline, error));
    hil_error *failure = NULL;
    clean(board, depth != HIL_CHECK_NONE, deadline, &failure);
    /* The cause may be the last job's firmware, or may have passed: a full check decides. */
    if (hil_error_blame(failure) == HIL_BLAME_RIG) {
        hili_board_say(board, HIL_LOG_WARNING, "clean", HIL_BLAME_RIG,
                       "checking it, as the clean-up failed: %s", hil_error_message(failure));
        hil_board_note_rig_error(board);
        hil_error_clear(&failure);
        TRY(hil_board_check(board, HIL_CHECK_FULL, deadline, error));
        clean(board, true, deadline, &failure);
        hili_board_condemn(board, failure, deadline);
    }
    hil_error_prefix(&failure, "%s: the clean-up failed", board->held.name);
    hil_result result = failure ? hil_error_copy(error, failure) : HIL_OK;
    hil_error_free(failure);
    return result;
}
