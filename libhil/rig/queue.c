#include "rig/queue.h"

#include "base/util.h"
#include <stdlib.h>
#include <string.h>

/* How good a place is for a waiter, best first. */
typedef enum rank { INHERITED, INHERITED_IN_USE, FREE, BLOCKED } rank;

/* One waiter's search for a place for each of its wants. */
typedef struct matching {
    hili_ticket *waiter;
    struct seat {
        rank rank;
        size_t twin;     /* the first place that is the same port; it stands for them all */
        hili_want *want; /* that has it */
        bool tried;
    } *seats;
} matching;

hili_ticket *hili_queue_find(const hili_queue *queue, const char *id)
{
    for (size_t i = 0; i < queue->count; i++)
        if (strcmp(queue->tickets[i].id, id) == 0)
            return &queue->tickets[i];
    return NULL;
}

static bool descends_from(const hili_ticket *ticket, const hili_ticket *ancestor)
{
    for (size_t i = 0; i < ticket->parent_count; i++)
        if (strcmp(ticket->parents[i], ancestor->id) == 0)
            return true;
    return false;
}

static bool same_process(const hili_ticket *a, const hili_ticket *b)
{
    return a->pid == b->pid && a->job.pid == b->job.pid && strcmp(a->job.host, b->job.host) == 0;
}

/* Whether both were started under one lease that holds `place`. */
static bool both_inherit(const hili_queue *queue, const hili_ticket *a, const hili_ticket *b,
                         const hili_place *place)
{
    for (size_t i = 0; i < a->parent_count; i++) {
        const hili_ticket *parent = hili_queue_find(queue, a->parents[i]);
        if (parent && parent->job.holding && descends_from(b, parent) &&
            hili_ticket_involves(parent, place))
            return true;
    }
    return false;
}

/* The place that `ticket` has, or has had set aside, which clashes with `place`. */
static const hili_place *clashing_place(const hili_ticket *ticket, const hili_place *place)
{
    for (size_t i = 0; i < ticket->want_count; i++) {
        const hili_want *want = &ticket->wants[i];
        if (want->matched && hili_places_clash(&ticket->places[want->place], place))
            return &ticket->places[want->place];
    }
    return NULL;
}

/* A lease lends to the processes started under it, and its boards' bare ports to its own. */
static bool lends(const hili_ticket *holder, const hili_ticket *waiter, const hili_place *place)
{
    const hili_place *held = holder->job.holding ? clashing_place(holder, place) : NULL;
    return held && (descends_from(waiter, holder) ||
                    (place->bare && !held->bare && same_process(waiter, holder)));
}

bool hili_queue_inherits(const hili_queue *queue, const hili_ticket *ticket,
                         const hili_place *place)
{
    for (size_t i = 0; i < queue->count; i++)
        if (lends(&queue->tickets[i], ticket, place))
            return true;
    return false;
}

/* Whether `ahead` waits for something that the job behind `waiter` holds. Making that job queue
 * behind it would leave each waiting for the other. */
static bool waits_for_job(const hili_queue *queue, const hili_ticket *ahead,
                          const hili_ticket *waiter)
{
    for (size_t i = 0; i < queue->count; i++) {
        const hili_ticket *held = &queue->tickets[i];
        if (!held->job.holding || !(descends_from(waiter, held) || same_process(waiter, held)))
            continue;
        for (size_t j = 0; j < ahead->place_count; j++)
            if (hili_ticket_involves(held, &ahead->places[j]))
                return true;
    }
    return false;
}

/* What `other` does to the waiter's chance of `place`: FREE if nothing. */
static rank effect_of(const hili_queue *queue, const hili_ticket *other, const hili_ticket *waiter,
                      const hili_place *place)
{
    if (other == waiter || (!other->job.holding && other > waiter))
        return FREE;
    const hili_place *theirs = clashing_place(other, place);
    if (!theirs)
        return FREE;
    if (other->offline)
        return waiter->even_offline || hili_queue_inherits(queue, waiter, place) ? FREE : BLOCKED;
    if (lends(other, waiter, place))
        return INHERITED;
    /* The processes of a job share its boards, but two that each ask for "any" get one each. */
    if (both_inherit(queue, waiter, other, place))
        return (theirs->picked && place->picked) || same_process(waiter, other) ? BLOCKED
                                                                                : INHERITED_IN_USE;
    if (!other->job.holding && !other->ready && waits_for_job(queue, other, waiter))
        return FREE;
    return BLOCKED;
}

const hili_ticket *hili_queue_blocker(const hili_queue *queue, const hili_ticket *waiter,
                                      const hili_place *place)
{
    const hili_ticket *found = NULL;
    for (size_t i = 0; i < queue->count; i++) {
        const hili_ticket *other = &queue->tickets[i];
        if ((!found || other->offline) && effect_of(queue, other, waiter, place) == BLOCKED)
            found = other;
    }
    return found;
}

typedef rank ranking(const hili_queue *queue, const hili_ticket *waiter, const hili_place *place);

static rank rank_some_day(const hili_queue *queue, const hili_ticket *waiter,
                          const hili_place *place)
{
    const hili_ticket *blocker = hili_queue_blocker(queue, waiter, place);
    return blocker && blocker->offline ? BLOCKED : FREE;
}

static rank rank_now(const hili_queue *queue, const hili_ticket *waiter, const hili_place *place)
{
    rank worst = FREE;
    for (size_t i = 0; i < queue->count && worst != BLOCKED; i++) {
        rank effect = effect_of(queue, &queue->tickets[i], waiter, place);
        if (effect != FREE)
            worst = worst == FREE ? effect : MAX(worst, effect);
    }
    return worst;
}

/* Kuhn's augmenting path: seats `want`, moving others where they have a second choice. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than HILI_MAX_WANTS
static bool seat_want(matching *search, hili_want *want)
{
    for (rank level = INHERITED; level < BLOCKED; level++) {
        for (int move = 0; move < 2; move++) {
            for (size_t i = 0; i < want->place_count; i++) {
                size_t place = want->places[i];
                struct seat *seat = &search->seats[search->seats[place].twin];
                if (search->seats[place].rank != level || seat->tried || (seat->want && !move))
                    continue;
                seat->tried = true;
                if (seat->want && !seat_want(search, seat->want))
                    continue;
                seat->want = want;
                want->place = place;
                want->matched = true;
                return true;
            }
        }
    }
    return false;
}

static size_t first_twin(const hili_ticket *waiter, size_t place)
{
    if (waiter->want_count == 1)
        return place;
    const hili_place *later = &waiter->places[place];
    for (size_t i = 0; i < place; i++)
        if (hili_places_clash(&waiter->places[i], later) &&
            hili_places_clash(later, &waiter->places[i]))
            return i;
    return place;
}

static hil_result match(const hili_queue *queue, hili_ticket *waiter, ranking *rank_place,
                        hil_error **error)
{
    matching search = {waiter, calloc(waiter->place_count + 1, sizeof *search.seats)};
    if (!search.seats)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < waiter->place_count; i++) {
        search.seats[i].rank = rank_place(queue, waiter, &waiter->places[i]);
        search.seats[i].twin = first_twin(waiter, i);
    }
    waiter->ready = true;
    for (size_t i = 0; i < waiter->want_count; i++) {
        for (size_t j = 0; j < waiter->place_count; j++)
            search.seats[j].tried = false;
        waiter->wants[i].matched = false;
        if (!seat_want(&search, &waiter->wants[i]))
            waiter->ready = false;
    }
    free(search.seats);
    return HIL_OK;
}

hil_result hili_queue_schedule(hili_queue *queue, hil_error **error)
{
    for (size_t i = 0; i < queue->count; i++)
        if (!queue->tickets[i].job.holding && !queue->tickets[i].asleep)
            TRY(match(queue, &queue->tickets[i], rank_now, error));
    return HIL_OK;
}

hil_result hili_queue_has_hope(const hili_queue *queue, hili_ticket *waiter, bool *out,
                               hil_error **error)
{
    TRY(match(queue, waiter, rank_some_day, error));
    *out = waiter->ready;
    return HIL_OK;
}

bool hili_queue_leads(const hili_queue *queue, const hili_ticket *waiter, const hili_place *place)
{
    for (const hili_ticket *ahead = queue->tickets; ahead < waiter; ahead++)
        if (!ahead->job.holding && !ahead->asleep && !ahead->ready &&
            hili_ticket_involves(ahead, place))
            return false;
    return true;
}
