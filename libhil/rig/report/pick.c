#include "rig/report/pick.h"
#include "base/buffer.h"
#include "base/util.h"
#include <stdlib.h>

enum { BEFORE = 40, AFTER = 10, MOST_FAILURES = 100 };

static void keep(hili_pick *pick, hili_ref ref)
{
    hili_ref *slot = hili_array_push(&pick->kept, &pick->count, sizeof *slot);
    if (slot)
        *slot = ref;
    pick->failed |= !slot;
    pick->ring_from = ref.number + 1;
}

void hili_pick_offer(hili_pick *pick, hili_ref ref)
{
    ref.number = pick->total++;
    if (ref.number < pick->half || pick->following) {
        pick->following -= pick->following > 0;
        keep(pick, ref);
        return;
    }
    if (!pick->ring)
        pick->ring = malloc(pick->half * sizeof *pick->ring);
    if (pick->ring)
        pick->ring[ref.number % pick->half] = ref;
    pick->failed |= !pick->ring;
}

static void keep_newest(hili_pick *pick, size_t most)
{
    uint64_t from = MAX(pick->ring_from, pick->total - MIN(pick->total, MIN(most, pick->half)));
    for (; pick->ring && from < pick->total; from++)
        keep(pick, pick->ring[from % pick->half]);
}

void hili_pick_keep_around(hili_pick *pick)
{
    if (pick->total + AFTER < pick->half || pick->failures >= MOST_FAILURES)
        return;
    pick->failures++;
    /* A run that turns out to be short enough must lose nothing by this. */
    keep_newest(pick, pick->total <= 2 * pick->half ? pick->half : BEFORE);
    pick->following = AFTER;
}

void hili_pick_finish(hili_pick *pick)
{
    keep_newest(pick, pick->half);
    free(pick->ring);
    pick->ring = NULL;
}

void hili_pick_free(hili_pick *pick)
{
    free(pick->ring);
    free(pick->kept);
}
