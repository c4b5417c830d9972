/* The inside of a hil_lease. */
#ifndef HILI_RIG_LEASE_H
#define HILI_RIG_LEASE_H

#include "rig/board/state.h"
#include "rig/claim.h"
#include "rig/folder.h"
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

struct hil_lease {
    hil_claim *claim; /* a copy, to make again in a move */
    hil_time wait;
    size_t moves;
    hili_folder folder;
    hili_ticket_stub stub;
    pid_t owner;
    atomic_bool shared, dropped;
    hili_buffer token;
    hil_evidence *evidence;

    hil_time expiry;
    int released; /* an event, for the backstop's thread */
    pthread_t backstop;
    bool backstop_runs;

    size_t count;
    hil_board boards[];
};

/* lease.c */

/* Gives everything back, and queues for the claim again. */
hil_result hili_lease_retake(hil_lease *lease, hil_deadline deadline, hil_error **error);
/* Appends the name under which a board's rail is reserved. */
void hili_rail_owner(hili_buffer *into, const hil_rig_board *board);

/* prepare.c */

/* Whether a board has gone offline, and another might take its place. */
bool hili_lease_should_move(const hil_lease *lease);

/* environment.c */

/* Appends what hil_lease_environment() gives, as if these were its only boards. */
void hili_lease_describe(const hil_lease *lease, size_t first, size_t count, hili_buffer *text);

#endif
