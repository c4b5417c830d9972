/**
 * @file
 * Programs and queueing disciplines that must not outlive the job that started them.
 *
 * Each gets a note in the state folder before it exists, locked while its process lives. A sweep
 * removes what the unlocked notes describe, and only on proof: a program carries its note's random
 * name, and a qdisc its random handle. Process ids are never stored. All calls are thread-safe.
 */
#ifndef HIL_NET_LEFTOVERS_H
#define HIL_NET_LEFTOVERS_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_leftover hil_leftover;

/** Notes a program. Start it with an argv[0] that ends in hil_leftover_label(). */
hil_result hil_leftover_new_program(hil_leftover **out, hil_error **error);
/**
 * Notes a netem qdisc. Add it as the root of `interface`, with hil_leftover_label() as its handle.
 * @retval HIL_ERR_NOT_FOUND There is no such interface (blame: rig).
 */
hil_result hil_leftover_new_netem(const char *interface, hil_leftover **out, hil_error **error);
const char *hil_leftover_label(const hil_leftover *leftover);
/**
 * Removes the thing, if it is there, and then its note. A program gets SIGTERM, and SIGKILL two
 * seconds later; its parent must still reap it.
 */
hil_result hil_leftover_remove(hil_leftover *leftover, hil_deadline deadline, hil_error **error);
/** Unless it was removed, the thing is left to the next sweep. */
void hil_leftover_free(hil_leftover *leftover);

/**
 * Removes what this user's ended jobs left in this process's PID and network namespaces, and gives
 * how many things that was. `out` and `log` may be NULL. hil_lease_prepare() calls this.
 *
 * It goes on past a failure, which it reports at the end; that note stays for the next sweep.
 */
hil_result hil_leftovers_sweep(hil_log_fn log, void *user, unsigned *out, hil_deadline deadline,
                               hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
