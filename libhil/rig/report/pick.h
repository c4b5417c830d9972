/* A bounded choice among any number of events: the first, the last, and those around failures. */
#ifndef HILI_RIG_REPORT_PICK_H
#define HILI_RIG_REPORT_PICK_H

#include <hil/base.h>

/* Where an event is in the journal. */
typedef struct hili_ref {
    double t;
    uint64_t offset;
    uint32_t size;
    uint64_t number; /* among those offered to its pick; a jump shows that some are left out */
} hili_ref;

/* Starts zeroed but for `half`, which is how many are kept at each end. */
typedef struct hili_pick {
    size_t half;
    uint64_t total;
    hili_ref *kept;
    size_t count;
    bool failed; /* memory ran out */

    hili_ref *ring;     /* the newest `half`, by their number */
    uint64_t ring_from; /* the number after the last one in `kept` */
    unsigned following, failures;
} hili_pick;

void hili_pick_offer(hili_pick *pick, hili_ref ref);
/* Keeps what was offered lately, and what comes next, as the surroundings of a failure. */
void hili_pick_keep_around(hili_pick *pick);
/* Completes `kept`. */
void hili_pick_finish(hili_pick *pick);
void hili_pick_free(hili_pick *pick);

#endif
