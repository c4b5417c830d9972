/* Making a lease's boards ready, and moving on from one that cannot be. */
#include "board/together.h"
#include "rig/lease.h"
#include <hil/net/leftovers.h>

bool hili_lease_should_move(const hil_lease *lease)
{
    const hil_claim *claim = lease->claim;
    /* Such a claim would get the same board again, and so would one that shares it. */
    if (claim->even_offline || lease->count + lease->moves >= claim->candidate_count)
        return false;
    bool failed = false;
    for (size_t i = 0; i < lease->count; i++)
        failed |= lease->boards[i].held.failed && !lease->boards[i].held.inherited;
    return failed;
}

static hil_result change_boards(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    for (hil_board *board = lease->boards; board < lease->boards + lease->count; board++) {
        if (!board->held.failed)
            continue;
        TRY(hili_board_list(board, &board->moves, board->held.failure, error));
        hili_board_say(board, HIL_LOG_INFO, "move", HIL_BLAME_NONE, "moving to another board");
    }
    lease->moves++;
    return hili_lease_retake(lease, hil_deadline_within(deadline, lease->wait), error);
}

static hil_result prepare_one(void *user, size_t index, const char **name, hil_deadline deadline,
                              hil_error **error)
{
    hil_lease *lease = user;
    (void)name; /* its errors have it */
    return hili_board_prepare(&lease->boards[index], lease->claim->check, deadline, error);
}

/* The leftovers are the host's, so one that will not go is no reason to refuse a board. */
static void sweep_network(const hili_logger *logger, hil_deadline deadline)
{
    hil_error *failure = NULL;
    deadline = hil_deadline_within(deadline, HILI_STEP_PATIENCE);
    if (hil_leftovers_sweep(logger->fn, logger->user, NULL, deadline, &failure) != HIL_OK)
        hili_log(logger, HIL_LOG_WARNING, "%s", hil_error_message(failure));
    hil_error_free(failure);
}

hil_result hil_lease_prepare(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    sweep_network(&lease->claim->logger, deadline);
    for (;;) {
        hil_error *failure = NULL;
        hil_result result = hili_together(lease->count, prepare_one, lease, deadline, &failure);
        bool moves = hil_error_blame(failure) == HIL_BLAME_RIG && hili_lease_should_move(lease);
        if (failure && !moves)
            hil_error_copy(error, failure);
        hil_error_free(failure);
        if (!moves)
            return result;
        TRY(change_boards(lease, deadline, error));
    }
}

hil_result hil_lease_move(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    if (!hili_lease_should_move(lease))
        return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_RIG,
                    "the job cannot move from %s: no board has failed, or no other would do",
                    lease->boards[0].held.name);
    TRY(change_boards(lease, deadline, error));
    return hil_lease_prepare(lease, deadline, error);
}
