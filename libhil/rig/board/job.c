/* The main job on a rig: flash, find the blame, and retry or move when it is the rig's. */
#include "board/flash.h"
#include "board/together.h"
#include "esp/config.h"
#include "rig/lease.h"

typedef struct task {
    hil_lease *lease;
    hili_boot_job what;
} task;

/* Gives the failure, or NULL. */
static hil_error *attempt_once(hil_board *board, const task *work, hil_deadline deadline)
{
    hili_holding *held = &board->held;
    hil_error *failure = NULL, *verdict = NULL;
    hil_flash_free(held->flash);
    held->flash = NULL;
    held->free_flash = hil_flash_free;
    hili_board_run(board, &work->what, &held->flash, deadline, &failure);
    const hil_flash_result *result = held->flash ? hil_flash_get_result(held->flash) : NULL;
    if (!result || result->flash_error || !result->restarted)
        return failure;
    if (failure)
        verdict = hili_board_judge_boot(board, &work->what, failure, deadline);
    else if (work->what.check && held->entry)
        hil_board_save(board, NULL, deadline, &verdict);
    if (verdict)
        hili_flash_overrule(held->flash, verdict);
    hil_error_free(failure);
    return verdict;
}

static hil_result flash_with_retries(hil_board *board, const task *work, hil_deadline deadline,
                                     hil_error **error)
{
    TRY(hili_board_just_save(board, deadline, error));
    hil_error *failure = NULL;
    bool again = true;
    for (unsigned attempt = 1; again; attempt++) {
        hil_error_free(failure);
        failure = attempt_once(board, work, deadline);
        hil_board_recover(board, hil_error_blame(failure), hil_error_message(failure), attempt,
                          &again, deadline, NULL);
    }
    hil_result result = failure ? hil_error_copy(error, failure) : HIL_OK;
    hil_error_free(failure);
    return result;
}

hil_result hil_board_flash(hil_board *board, hil_esp_job *job, const hil_boot_check *check,
                           hil_deadline deadline, hil_error **error)
{
    return flash_with_retries(board, &(task){board->lease, {job, check, NULL}}, deadline, error);
}

hil_result hil_board_flash_file(hil_board *board, const char *path, const hil_boot_check *check,
                                hil_deadline deadline, hil_error **error)
{
    return flash_with_retries(board, &(task){board->lease, {NULL, check, path}}, deadline, error);
}

const hil_flash *hil_board_last_flash(const hil_board *board)
{
    return board->held.flash;
}

static hil_result flash_one(void *user, size_t index, const char **name, hil_deadline deadline,
                            hil_error **error)
{
    const task *work = user;
    *name = work->lease->boards[index].held.name;
    return flash_with_retries(&work->lease->boards[index], work, deadline, error);
}

/* The job was allowed to burn eFuses for the sake of the board that it has left. */
static hil_result check_allowed(const hil_board *board, hil_esp_job *job, hil_error **error)
{
    hil_esp_config *config = NULL;
    if (!job)
        return HIL_OK;
    TRY(hili_board_config(board, board->config, &config, error));
    unsigned allow = hili_esp_config_allow(config) | HIL_ALLOW_ANY_IMAGE;
    hil_esp_config_free(config);
    return hil_plan_check(hil_esp_job_plan(job), allow, error);
}

static hil_result flash_or_move(task work, hil_deadline deadline, hil_error **error)
{
    hil_lease *lease = work.lease;
    for (;;) {
        hil_error *failure = NULL;
        hil_result result = hili_together(lease->count, flash_one, &work, deadline, &failure);
        bool moves = result != HIL_OK && lease->count == 1 && hili_lease_should_move(lease);
        if (result != HIL_OK && !moves)
            hil_error_copy(error, failure);
        hil_error_free(failure);
        if (!moves)
            return result;
        TRY(hil_lease_move(lease, deadline, error));
        TRY(check_allowed(lease->boards, work.what.job, error));
    }
}

hil_result hil_lease_flash(hil_lease *lease, hil_esp_job *job, const hil_boot_check *check,
                           hil_deadline deadline, hil_error **error)
{
    return flash_or_move((task){lease, {job, check, NULL}}, deadline, error);
}

hil_result hil_lease_flash_file(hil_lease *lease, const char *path, const hil_boot_check *check,
                                hil_deadline deadline, hil_error **error)
{
    return flash_or_move((task){lease, {NULL, check, path}}, deadline, error);
}
