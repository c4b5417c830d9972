/* Whose turn it is. Every process works this out for itself from the same tickets, so there is no
 * server to ask and nothing to repair after a kill. No I/O. */
#ifndef HILI_RIG_QUEUE_H
#define HILI_RIG_QUEUE_H

#include "rig/folder.h"

/* Gives the free places to the waiters in order of arrival, and sets their `ready`. One that cannot
 * have everything yet keeps what it can have, so that small claims do not starve a large one. */
hil_result hili_queue_schedule(hili_queue *queue, hil_error **error);

/* Before that: whether `waiter` could be served if every job left, with the boards that are online.
 */
hil_result hili_queue_has_hope(const hili_queue *queue, hili_ticket *waiter, bool *out,
                               hil_error **error);

/* After it: the note, or else the first ticket, that keeps `waiter` from its `place`; or NULL. */
const hili_ticket *hili_queue_blocker(const hili_queue *queue, const hili_ticket *waiter,
                                      const hili_place *place);
/* Whether `place` belongs to a lease that lends it to `ticket`. */
bool hili_queue_inherits(const hili_queue *queue, const hili_ticket *ticket,
                         const hili_place *place);
/* Whether nobody waits ahead of `waiter` for its `place`. */
bool hili_queue_leads(const hili_queue *queue, const hili_ticket *waiter, const hili_place *place);
hili_ticket *hili_queue_find(const hili_queue *queue, const char *id);

#endif
