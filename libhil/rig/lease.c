#include "rig/lease.h"

#include "base/wait.h"
#include "power/rail.h"
#include "power/sharing.h"
#include "rig/evidence/identity.h"
#include "rig/evidence/journal.h"
#include "rig/wait.h"
#include <stdlib.h>
#include <string.h>

#define GRACE (30 * HIL_SECOND)

/* A shared lease is left to end with the last copy of its descriptor. */
static void drop(hil_lease *lease)
{
    if (lease->stub.fd >= 0 && !lease->shared && !atomic_exchange(&lease->dropped, true))
        hili_folder_remove(&lease->folder, &lease->stub);
}

static void *run_backstop(void *argument)
{
    hil_lease *lease = argument;
    hil_deadline deadline = {.at = lease->expiry};
    if (hil_wait_fd(lease->released, POLLIN, deadline) != HIL_ERR_TIMEOUT)
        return NULL;
    if (lease->claim->cancel)
        hil_cancel_request(lease->claim->cancel);
    deadline.at += MIN(GRACE, lease->claim->limit);
    if (hil_wait_fd(lease->released, POLLIN, deadline) == HIL_ERR_TIMEOUT)
        drop(lease);
    return NULL;
}

/* Two rig files may use one name for different boards. */
void hili_rail_owner(hili_buffer *into, const hil_rig_board *board)
{
    hili_buffer_printf(into, "%s (%s)", board->name, board->port);
}

static hil_result configure_rail(hil_rail_config *config, const hil_rig_board *board,
                                 hil_error **error)
{
    if (board->rail.max_volts > 0)
        TRY(hil_rail_config_set_max_volts(config, board->rail.max_volts, error));
    for (size_t i = 0; i < board->rail.argument_count; i++)
        TRY(hil_rail_config_add_argument(config, board->rail.arguments[i], error));
    hili_buffer owner = {0};
    hili_rail_owner(&owner, board);
    hil_result result = owner.failed
                            ? FAIL_MEMORY(error)
                            : hil_rail_config_set_board(config, hili_buffer_text(&owner), error);
    hili_buffer_free(&owner);
    return result;
}

/* Opening it is what keeps other jobs from switching it. */
static void open_rail(const hil_rig_board *board, hil_rail **out, hil_error **error)
{
    hil_rail_config *config = NULL;
    if (hil_rail_config_new(&config, error) == HIL_OK &&
        configure_rail(config, board, error) == HIL_OK)
        hil_rail_open(board->rail.uri, config, out, error);
    hil_rail_config_free(config);
}

static hil_result hold(hil_lease *lease, hili_holding *held, hili_grant grant, hil_error **error)
{
    const hili_candidate *got = &lease->claim->candidates[grant.candidate];
    held->entry = got->board;
    held->uri = got->board ? got->board->port : got->uri;
    held->name = got->board ? got->board->name : got->uri;
    held->inherited = grant.inherited;
    hil_error **lost = lease->claim->even_unrecorded ? NULL : error;
    hil_result result = hili_evidence_add_board(lease->evidence, held->entry, held->uri, lost);
    /* A rail's error is kept for whoever needs the rail: a job that only observes does not. */
    if (got->board && got->board->rail.uri)
        open_rail(got->board, &held->rail, &held->rail_error);
    if (result == HIL_OK && held->rail)
        result = hil_evidence_add_rail(lease->evidence, held->rail, held->name, lost);
    return lease->claim->even_unrecorded ? HIL_OK : result;
}

static hil_result take(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    const hil_claim *claim = lease->claim;
    hili_grant grants[HILI_MAX_WANTS];
    TRY(hili_wait_turn(&lease->folder, claim, &lease->stub, grants, deadline, error));
    const char *parents = hili_inherited_token();
    hili_buffer_printf(&lease->token, "%s%s%s", parents, *parents ? "," : "", lease->stub.id);
    if (lease->token.failed)
        return FAIL_MEMORY(error);
    if (!lease->expiry)
        lease->expiry = hil_now() + claim->limit;
    if (!lease->evidence)
        TRY(claim->even_unrecorded
                ? hili_evidence_open_anyway(claim->label, &lease->evidence, error)
                : hil_evidence_open(NULL, claim->label, &lease->evidence, error));
    for (size_t i = 0; i < lease->count; i++)
        TRY(hold(lease, &lease->boards[i].held, grants[i], error));
    TRY(hili_event_new(&lease->released, error));
    TRY(hili_thread_start(&lease->backstop, "hil-backstop", run_backstop, lease, error));
    lease->backstop_runs = true;
    return HIL_OK;
}

static void give_back(hil_lease *lease)
{
    for (size_t i = 0; i < lease->count; i++)
        hili_board_empty(&lease->boards[i]);
    /* A fork has a copy of the object, but neither the lease nor its thread. */
    if (lease->owner == getpid()) {
        drop(lease);
        if (lease->backstop_runs) {
            hili_event_set(lease->released);
            pthread_join(lease->backstop, NULL);
        }
    }
    if (lease->released >= 0)
        close(lease->released);
    if (lease->stub.fd >= 0)
        close(lease->stub.fd);
    lease->stub.fd = lease->released = -1;
    lease->backstop_runs = false;
    lease->shared = false;
    lease->dropped = false;
    hili_buffer_free(&lease->token);
}

hil_result hil_lease_acquire(const hil_claim *claim, hil_lease **out, hil_deadline deadline,
                             hil_error **error)
{
    hil_lease *lease = calloc(1, sizeof *lease + claim->want_count * sizeof(hil_board));
    if (!lease)
        return FAIL_MEMORY(error);
    lease->stub.fd = lease->released = -1;
    lease->owner = getpid();
    lease->wait = hil_deadline_left(deadline);
    lease->evidence = claim->evidence ? hil_evidence_retain(claim->evidence) : NULL;
    lease->count = claim->want_count;
    for (size_t i = 0; i < lease->count; i++)
        lease->boards[i] = (hil_board){.lease = lease, .index = i};

    hil_result result = hili_folder_open(&lease->folder, error);
    if (result == HIL_OK)
        result = hili_claim_copy(claim, &lease->claim, error);
    if (result == HIL_OK)
        result = take(lease, deadline, error);
    if (result != HIL_OK) {
        hil_lease_release(lease);
        return result;
    }
    *out = lease;
    return HIL_OK;
}

hil_result hili_lease_retake(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    TRY(hil_lease_check(lease, error));
    give_back(lease);
    hil_result result = take(lease, deadline, error);
    if (result != HIL_OK)
        give_back(lease);
    return result;
}

void hil_lease_release(hil_lease *lease)
{
    if (!lease)
        return;
    give_back(lease);
    for (size_t i = 0; i < lease->count; i++)
        hili_board_destroy(&lease->boards[i]);
    hili_folder_close(&lease->folder);
    hil_evidence_close(lease->evidence);
    hil_claim_free(lease->claim);
    free(lease);
}

size_t hil_lease_count(const hil_lease *lease)
{
    return lease->count;
}

hil_board *hil_lease_get(const hil_lease *lease, size_t index)
{
    return index < lease->count ? (hil_board *)&lease->boards[index] : NULL;
}

const hil_rig_board *hil_lease_board(const hil_lease *lease, size_t index)
{
    return index < lease->count ? lease->boards[index].held.entry : NULL;
}

const char *hil_lease_port(const hil_lease *lease, size_t index)
{
    return index < lease->count ? lease->boards[index].held.uri : NULL;
}

hil_evidence *hil_lease_evidence(const hil_lease *lease)
{
    return lease->evidence;
}

hil_result hil_lease_rail(const hil_lease *lease, size_t index, hil_rail **out, hil_error **error)
{
    if (index >= lease->count)
        return FAIL_USAGE(error, "the lease has no board number %zu", index);
    const hili_holding *held = &lease->boards[index].held;
    if (held->rail_error)
        return hili_failure(hil_error_copy(error, held->rail_error));
    if (!held->rail)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "%s has no rail; give it a `rail` in the rig file", held->name);
    *out = held->rail;
    return HIL_OK;
}

hil_time hil_lease_expiry(const hil_lease *lease)
{
    return lease->expiry;
}

hil_result hil_lease_check(const hil_lease *lease, hil_error **error)
{
    if (lease->stub.fd < 0)
        return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_RIG,
                    "%s was given back, and no other board was to be had",
                    lease->boards[0].held.name);
    if (hil_now() < lease->expiry)
        return HIL_OK;
    return FAIL(error, HIL_ERR_CANCELLED, HIL_BLAME_UNKNOWN,
                "the lease on %s reached its limit of %g s, and the job was cancelled",
                lease->boards[0].held.name, (double)lease->claim->limit / HIL_SECOND);
}

const char *hil_lease_token(const hil_lease *lease)
{
    return hili_buffer_text(&lease->token);
}

hil_result hil_lease_share(hil_lease *lease, int *out, hil_error **error)
{
    TRY(hil_lease_check(lease, error));
    TRY(hili_folder_share(&lease->stub, error));
    lease->shared = true;
    char anchor[HILI_TICKET_NAME_SIZE];
    hili_folder_lock_name(&lease->stub, anchor);
    for (size_t i = 0; i < lease->count; i++)
        if (lease->boards[i].held.rail)
            TRY(hili_rail_anchor(lease->boards[i].held.rail->reservation, anchor, error));
    *out = lease->stub.fd;
    return HIL_OK;
}
