/* Blame by experiment, for a boot that did not show what was awaited. None of this is a retry: the
 * job has failed whatever comes of it, and only its blame is open. */
#include "board/boot.h"
#include "rig/lease.h"
#include <stdlib.h>

/* How much later than in the first boot a line may come in the second. */
#define LATE_LINE HIL_SECOND

static bool app_spoke(const hil_board *board)
{
    if (hili_board_is_other(board) && !hili_board_is_esp(board))
        return hil_stream_end(hili_board_log(board)) > board->held.boot_offset;
    hil_watch *watch = hil_flash_watch(board->held.flash);
    uint64_t count = watch ? hil_watch_boot_count(watch) : 0;
    hil_boot last;
    return count && hil_watch_get_boot(watch, count - 1, &last, NULL) == HIL_OK && last.app_started;
}

/* A line that was garbled came all the same, so a second boot need not outlast the first one's
 * output by much. */
static hil_time time_to_last_word(const hil_board *board)
{
    hil_stream *stream = hili_board_log(board);
    uint64_t end = stream ? hil_stream_end(stream) : 0;
    hil_time first =
        end > board->held.boot_offset ? hil_stream_time_of(stream, board->held.boot_offset) : 0;
    hil_time last = first ? hil_stream_time_of(stream, end - 1) : 0;
    return last ? last - first + (last - first) / 4 + LATE_LINE : INT64_MAX;
}

static void amend(hil_board *board, hil_error **verdict, hil_blame blame, const char *finding,
                  const hil_error *trial)
{
    hil_error *old = *verdict;
    hili_board_say(board, HIL_LOG_DEBUG, "experiment", blame, "%s%s", finding,
                   hil_error_message(trial));
    *verdict = NULL;
    hil_error_set(verdict, hil_error_code(old), blame, "%s\n%s: %s%s", hil_error_message(old),
                  board->held.name, finding, hil_error_message(trial));
    hil_error_free(old);
}

/* No power cycle comes first: one might mend the rig, and so put its fault on the firmware. */
static void try_known_good(hil_board *board, hil_error **verdict, hil_deadline deadline)
{
    hil_error *trial = NULL;
    hili_board_say(board, HIL_LOG_INFO, "experiment", HIL_BLAME_NONE,
                   "silent after flashing; trying the known-good image");
    hili_board_write_known_good(board, deadline, &trial);
    if (!trial)
        amend(board, verdict, HIL_BLAME_FIRMWARE, "the known-good image boots", NULL);
    else if (hil_deadline_check(deadline) == HIL_OK && hil_error_blame(trial) == HIL_BLAME_RIG)
        amend(board, verdict, HIL_BLAME_RIG, "it fails too with ", trial);
    else
        amend(board, verdict, HIL_BLAME_UNKNOWN, "nothing was learnt from ", trial);
    hil_error_free(trial);
}

/* Noise, or a fault of the rig that has passed, does not show twice. */
static void boot_again(hil_board *board, hili_boot_job again, hil_time span, hil_error **verdict,
                       hil_deadline deadline)
{
    hil_error *trial = NULL;
    hil_flash *flash = NULL;
    hili_board_say(board, HIL_LOG_INFO, "experiment", HIL_BLAME_NONE,
                   "booting the same image again, only to settle the blame");
    hil_boot_check *shorter = hili_boot_check_within(again.check, span);
    again.check = shorter ? shorter : again.check;
    hili_board_run(board, &again, &flash, deadline, &trial);
    hil_blame blame = hil_error_blame(trial);
    bool same = blame == HIL_BLAME_FIRMWARE ||
                (blame == HIL_BLAME_UNKNOWN && hil_error_code(trial) == HIL_ERR_TIMEOUT);
    if (!trial)
        amend(board, verdict, HIL_BLAME_UNKNOWN,
              "a second boot of the same image showed no fault, so either the firmware fails only "
              "at times, or the link did",
              NULL);
    else if (same && hil_deadline_check(deadline) == HIL_OK)
        amend(board, verdict, HIL_BLAME_FIRMWARE, "a second boot of the same image fails too",
              NULL);
    else
        amend(board, verdict, HIL_BLAME_UNKNOWN, "a second boot could not confirm it: ", trial);
    hil_flash_free(flash);
    free(shorter);
    hil_error_free(trial);
}

hil_error *hili_board_judge_boot(hil_board *board, const hili_boot_job *work,
                                 const hil_error *failure, hil_deadline deadline)
{
    const hili_holding *held = &board->held;
    /* Judging may restart the board. */
    bool spoke = app_spoke(board);
    hil_time span = spoke ? time_to_last_word(board) : INT64_MAX;
    hil_error *verdict = NULL;
    hil_board_judge(board, hil_error_code(failure), hil_error_blame(failure),
                    hil_error_message(failure), deadline, &verdict);
    /* With the port gone, any image would fail whoever is to blame. */
    if (!held->entry || !work->check || hil_error_code(verdict) != HIL_ERR_TIMEOUT ||
        hil_error_blame(verdict) == HIL_BLAME_RIG || !hili_board_log(board) ||
        !hil_stream_connected(hili_board_log(board)) || hil_deadline_check(deadline) != HIL_OK)
        return verdict;
    bool replaced = !spoke && hil_flash_get_result(held->flash)->flashed && held->entry->known_good;
    if (replaced)
        try_known_good(board, &verdict, deadline);
    if (hil_error_blame(verdict) == HIL_BLAME_FIRMWARE)
        boot_again(board, replaced ? *work : (hili_boot_job){.check = work->check}, span, &verdict,
                   deadline);
    return verdict;
}
