/* Standing in the queue until a claim is granted. */
#ifndef HILI_RIG_WAIT_H
#define HILI_RIG_WAIT_H

#include "rig/claim.h"
#include "rig/folder.h"

/* What one want was given. */
typedef struct hili_grant {
    size_t candidate;
    bool inherited; /* a lease that this process was started under has it too */
} hili_grant;

/* On success `stub` is a holder's ticket, and `grants` has an entry for each want. */
hil_result hili_wait_turn(hili_folder *folder, const hil_claim *claim, hili_ticket_stub *stub,
                          hili_grant *grants, hil_deadline deadline, hil_error **error);

#endif
