#include "base/util.h"
#include "base/wait.h"
#include "rig/evidence/identity.h"
#include "rig/wait.h"
#include <hil/net/leftovers.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GRACE (30 * HIL_SECOND)

typedef struct holding {
    const hil_rig_board *board;
    char *port;
    bool inherited;
    hil_rail *rail;
    hil_error *rail_error; /* kept for whoever needs the rail: most jobs do not */
} holding;

struct hil_lease {
    hili_folder folder;
    hili_stub stub;
    pid_t owner;
    atomic_bool shared, dropped;
    hili_buffer token;
    hili_logger logger;
    hil_evidence *evidence;

    hil_time limit, expiry;
    hil_cancel *cancel;
    int released; /* an event, for the backstop's thread */
    pthread_t backstop;
    bool backstop_runs;

    size_t count;
    holding held[];
};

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
    if (lease->cancel)
        hil_cancel_request(lease->cancel);
    deadline.at += MIN(GRACE, lease->limit);
    if (hil_wait_fd(lease->released, POLLIN, deadline) == HIL_ERR_TIMEOUT)
        drop(lease);
    return NULL;
}

static hil_result configure_rail(hil_rail_config *config, const hil_rig_board *board,
                                 hil_error **error)
{
    if (board->rail.max_volts > 0)
        TRY(hil_rail_config_set_max_volts(config, board->rail.max_volts, error));
    for (size_t i = 0; i < board->rail.argument_count; i++)
        TRY(hil_rail_config_add_argument(config, board->rail.arguments[i], error));
    /* Two rig files may use one name for different boards. hil-power spells it alike. */
    char name[256];
    snprintf(name, sizeof name, "%s (%s)", board->name, board->port);
    return hil_rail_config_set_board(config, name, error);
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

static hil_result fill(hil_lease *lease, const hil_claim *claim, const hili_grant *grants,
                       hil_error **error)
{
    const char *parents = hili_inherited_token();
    hili_buffer_printf(&lease->token, "%s%s%s", parents, *parents ? "," : "", lease->stub.id);
    for (size_t i = 0; i < lease->count; i++) {
        const hili_candidate *got = &claim->candidates[grants[i].candidate];
        holding *held = &lease->held[i];
        held->board = got->board;
        held->inherited = grants[i].inherited;
        held->port = strdup(got->board ? got->board->port : got->uri);
        if (!held->port || lease->token.failed)
            return FAIL_MEMORY(error);
        if (got->board && got->board->rail.uri)
            open_rail(got->board, &held->rail, &held->rail_error);
    }
    lease->expiry = hil_now() + lease->limit;
    TRY(hili_event_new(&lease->released, error));
    TRY(hili_thread_start(&lease->backstop, "hil-backstop", run_backstop, lease, error));
    lease->backstop_runs = true;
    return HIL_OK;
}

static hil_result start_evidence(hil_lease *lease, const hil_claim *claim, hil_error **error)
{
    if (claim->evidence)
        lease->evidence = hil_evidence_retain(claim->evidence);
    else
        TRY(hil_evidence_open(NULL, claim->label, &lease->evidence, error));
    for (size_t i = 0; i < lease->count; i++) {
        const holding *held = &lease->held[i];
        TRY(hili_evidence_add_board(lease->evidence, held->board, held->port, error));
        if (held->rail)
            TRY(hil_evidence_add_rail(lease->evidence, held->rail, held->board->name, error));
    }
    return HIL_OK;
}

hil_result hil_lease_acquire(const hil_claim *claim, hil_lease **out, hil_deadline deadline,
                             hil_error **error)
{
    hil_lease *lease = calloc(1, sizeof *lease + claim->want_count * sizeof(holding));
    if (!lease)
        return FAIL_MEMORY(error);
    lease->stub.fd = lease->released = -1;
    lease->owner = getpid();
    lease->logger = claim->logger;
    lease->limit = claim->limit;
    lease->cancel = claim->cancel;
    lease->count = claim->want_count;

    hili_grant grants[HILI_MAX_WANTS];
    hil_result result = hili_folder_open(&lease->folder, error);
    if (result == HIL_OK)
        result = hili_wait_turn(&lease->folder, claim, &lease->stub, grants, deadline, error);
    if (result == HIL_OK)
        result = fill(lease, claim, grants, error);
    if (result == HIL_OK)
        result = start_evidence(lease, claim, error);
    if (result != HIL_OK) {
        hil_lease_release(lease);
        return result;
    }
    *out = lease;
    return HIL_OK;
}

void hil_lease_release(hil_lease *lease)
{
    if (!lease)
        return;
    for (size_t i = 0; i < lease->count; i++) {
        hil_rail_close(lease->held[i].rail);
        hil_error_free(lease->held[i].rail_error);
        free(lease->held[i].port);
    }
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
    hili_folder_close(&lease->folder);
    hil_evidence_close(lease->evidence);
    hili_buffer_free(&lease->token);
    free(lease);
}

size_t hil_lease_count(const hil_lease *lease)
{
    return lease->count;
}

const hil_rig_board *hil_lease_board(const hil_lease *lease, size_t index)
{
    return index < lease->count ? lease->held[index].board : NULL;
}

const char *hil_lease_port(const hil_lease *lease, size_t index)
{
    return index < lease->count ? lease->held[index].port : NULL;
}

hil_evidence *hil_lease_evidence(const hil_lease *lease)
{
    return lease->evidence;
}

hil_result hil_lease_rail(const hil_lease *lease, size_t index, hil_rail **out, hil_error **error)
{
    if (index >= lease->count)
        return FAIL_USAGE(error, "the lease has no board number %zu", index);
    const holding *held = &lease->held[index];
    if (held->rail_error)
        return hili_failure(hil_error_copy(error, held->rail_error));
    if (!held->rail)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "%s has no rail; give it a `rail` in the rig file",
                    held->board ? held->board->name : held->port);
    *out = held->rail;
    return HIL_OK;
}

static hil_result prepare_rail(const hil_lease *lease, const holding *held, hil_deadline deadline,
                               hil_error **error)
{
    bool restored = false;
    TRY(hil_rail_restore(held->rail, &restored, deadline, error));
    if (restored)
        hili_log(&lease->logger, HIL_LOG_INFO, "%s: restored the supply's nominal voltage",
                 held->board->name);
    hil_error *failure = NULL;
    if (hil_rail_hold(held->rail, deadline, &failure) != HIL_OK &&
        hil_error_code(failure) != HIL_ERR_BUSY)
        hili_log(&lease->logger, HIL_LOG_WARNING, "%s", hil_error_message(failure));
    hil_error_free(failure);
    return HIL_OK;
}

hil_result hil_lease_prepare(hil_lease *lease, hil_deadline deadline, hil_error **error)
{
    /* The leftovers are the host's, so one that will not go is no reason to refuse this board. */
    hil_error *failure = NULL;
    if (hil_leftovers_sweep(lease->logger.fn, lease->logger.user, NULL, deadline, &failure) != HIL_OK)
        hili_log(&lease->logger, HIL_LOG_WARNING, "%s", hil_error_message(failure));
    hil_error_free(failure);
    for (size_t i = 0; i < lease->count; i++)
        if (lease->held[i].rail && !lease->held[i].inherited)
            TRY(prepare_rail(lease, &lease->held[i], deadline, error));
    return HIL_OK;
}

hil_time hil_lease_expiry(const hil_lease *lease)
{
    return lease->expiry;
}

hil_result hil_lease_check(const hil_lease *lease, hil_error **error)
{
    if (hil_now() < lease->expiry)
        return HIL_OK;
    return FAIL(error, HIL_ERR_CANCELLED, HIL_BLAME_UNKNOWN,
                "the lease on %s reached its limit of %g s, and the job was cancelled",
                lease->held[0].board ? lease->held[0].board->name : lease->held[0].port,
                (double)lease->limit / HIL_SECOND);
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
    *out = lease->stub.fd;
    return HIL_OK;
}
