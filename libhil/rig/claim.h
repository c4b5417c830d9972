/* A claim, and the ticket that states it. */
#ifndef HILI_RIG_CLAIM_H
#define HILI_RIG_CLAIM_H

#include "base/log.h"
#include "rig/ticket.h"
#include <hil/rig/lease.h>

/* A board or a bare port that would do. Its index is that of its place in the ticket. */
typedef struct hili_candidate {
    const hil_rig_board *board;
    char *uri; /* without a board */
} hili_candidate;

struct hil_claim {
    hili_candidate *candidates;
    size_t candidate_count;
    size_t want_count;
    hili_buffer wants; /* the ticket's lines for them */
    hili_buffer what;  /* and the same in words */
    char label[128];
    hili_logger logger;
    hil_time limit;
    hil_cancel *cancel;
    hil_evidence *evidence;
    bool even_offline, even_unrecorded;
    hil_check check;
    const hil_rig *rig; /* of the first board asked for */
    uint64_t image;     /* that is preferred, or 0 */
};

hil_result hili_claim_copy(const hil_claim *claim, hil_claim **out, hil_error **error);
/* Writes the ticket's body, and checks that an idle rig could meet it. */
hil_result hili_claim_write(const hil_claim *claim, hili_buffer *body, hil_error **error);
/* $HIL_LEASE: the ids of the leases that this process was started under, joined by commas. */
const char *hili_inherited_token(void);

#endif
