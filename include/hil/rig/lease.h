/**
 * @file
 * Leases: one job at a time on each board. docs/rig.md has the rules in full.
 *
 * A lease is a kernel lock in `$HIL_STATE_DIR`, or else `/run/lock/hil`. It ends with the process
 * that took it, however that ends, and a fork does not keep it. It covers physical ports, under
 * whatever name, and needs no device to be present. A process whose `$HIL_LEASE` names a lease
 * shares that lease's boards.
 *
 * A claim belongs to one thread at a time. Calls on a lease are safe from any thread, but
 * those that may move it must overlap no other.
 */
#ifndef HIL_RIG_LEASE_H
#define HIL_RIG_LEASE_H

#include <hil/format/plan.h>
#include <hil/power.h>
#include <hil/rig/evidence.h>
#include <hil/rig/file.h>

#ifdef __cplusplus
extern "C" {
#endif

/** No lease lasts longer. */
#define HIL_LEASE_HOURS 24

/** What a job asks for. It gets all of it at once, or none. */
typedef struct hil_claim hil_claim;

hil_result hil_claim_new(hil_claim **out, hil_error **error);
void hil_claim_free(hil_claim *claim);

/**
 * Asks for one more board that `selector` picks: see hil_rig_board_matches(). `rig` must outlive
 * the claim and its leases.
 * @retval HIL_ERR_NOT_FOUND No board in the file could ever do (blame: usage).
 * @retval HIL_ERR_LIMIT A claim holds at most 64 things.
 */
hil_result hil_claim_add(hil_claim *claim, const hil_rig *rig, const char *selector,
                         hil_error **error);
/** Asks for a port that no rig file need name. It is busy while another process leases a board on
 * it. */
hil_result hil_claim_add_port(hil_claim *claim, const char *uri, hil_error **error);

/** Names the job to those who find a board busy. The default is the program's name. */
void hil_claim_set_label(hil_claim *claim, const char *label);
/** Is told whom the claim waits for, and what hil_lease_prepare() does. */
void hil_claim_set_log(hil_claim *claim, hil_log_fn log, void *user);
/** How long the lease may last: 24 hours, unless this shortens it. */
void hil_claim_set_limit(hil_claim *claim, hil_time span);
/** Is requested when the limit is reached. It must outlive the lease. */
void hil_claim_set_cancel(hil_claim *claim, hil_cancel *cancel);
/** Lets it have boards that are offline, to check or repair them. */
void hil_claim_set_even_offline(hil_claim *claim, bool allowed);
/**
 * Lets it have boards though no evidence can be kept, as on a full disk: for cutting the power.
 * hil_evidence_status() of the lease's evidence then gives that failure, and its path may be "".
 */
void hil_claim_set_even_unrecorded(hil_claim *claim, bool allowed);
/** Has later hil_claim_add() calls prefer a free board that holds `plan` already. NULL ends it. */
void hil_claim_prefer(hil_claim *claim, const hil_plan *plan);

/** How far a board's health is checked. */
typedef enum hil_check {
    HIL_CHECK_NONE,
    HIL_CHECK_QUICK, /**< All that needs no flashing. */
    HIL_CHECK_FULL,  /**< The known-good image too, which replaces the board's firmware. */
} hil_check;

/** Has hil_lease_prepare() check each board too. */
void hil_claim_set_check(hil_claim *claim, hil_check depth);
/** Has the lease record into this run, which must outlive the claim, rather than start its own. */
void hil_claim_set_evidence(hil_claim *claim, hil_evidence *evidence);

typedef struct hil_lease hil_lease;

/**
 * Waits, in order of arrival, until everything in `claim` is free, and takes it. With a deadline
 * that has passed it tries once. `claim` is not needed afterwards.
 * @retval HIL_ERR_BUSY The deadline passed; the message names the holders (blame: rig).
 * @retval HIL_ERR_NOT_FOUND The rig has too few such boards; this fails at once (blame: usage).
 * @retval HIL_ERR_REFUSED Too few of them are online; so does this (blame: rig).
 * @retval HIL_ERR_PERMISSION, HIL_ERR_IO The state folder or the evidence cannot be written (blame:
 *         rig).
 * @retval HIL_ERR_CANCELLED
 */
hil_result hil_lease_acquire(const hil_claim *claim, hil_lease **out, hil_deadline deadline,
                             hil_error **error);
/** Gives everything back, and frees the lease. Close its ports first. */
void hil_lease_release(hil_lease *lease);

/** How many boards and ports it holds. They come in the order in which they were asked for. */
size_t hil_lease_count(const hil_lease *lease);
/** NULL for a bare port, and past the last. */
const hil_rig_board *hil_lease_board(const hil_lease *lease, size_t index);
/** A board's `port`, or a bare port's URI. NULL past the last. */
const char *hil_lease_port(const hil_lease *lease, size_t index);
/**
 * The run that the lease records its boards and rails in. Add streams that you open yourself
 * with hil_evidence_add_stream(), and give the verdict with hil_evidence_finish().
 */
hil_evidence *hil_lease_evidence(const hil_lease *lease);

/**
 * A board's rail, which the lease owns. While the lease lasts, no other job can switch that rail,
 * or one that is ganged with it.
 * @retval HIL_ERR_NOT_FOUND The rig file gives the board none (blame: usage).
 * @return Otherwise, what hil_rail_open() gave.
 */
hil_result hil_lease_rail(const hil_lease *lease, size_t index, hil_rail **out, hil_error **error);

/**
 * Undoes what an earlier job may have left behind. It restores the supply's voltage, power-cycles,
 * erases the partitions that the rig file lists and runs the board's hook. A job that only observes
 * skips this. Boards that are shared from `$HIL_LEASE` are left as they are. Ports that it opens
 * stay open, so that the boot is not lost: see hil/rig/board.h.
 *
 * A board that cannot be made ready goes offline, and the lease moves as by hil_lease_move().
 * @return If no other board is to be had, an error that is blamed on the rig.
 */
hil_result hil_lease_prepare(hil_lease *lease, hil_deadline deadline, hil_error **error);
/**
 * Once a board has failed (see hil_board_failed()), gives all back, claims the same again and
 * prepares what it gets. It queues for as long as hil_lease_acquire() was allowed to. Rails,
 * streams and the token from before are no longer valid. After a failure, only release the lease.
 * @retval HIL_ERR_REFUSED No board has failed, or no other is online that would do (blame: rig).
 */
hil_result hil_lease_move(hil_lease *lease, hil_deadline deadline, hil_error **error);

/**
 * What a command that runs under the lease needs in its environment, as lines of `NAME=VALUE`:
 * `HIL_LEASE` and `HIL_EVIDENCE_RUN`; `HIL_BOARD`, `HIL_PORT`, `ESPPORT`, `HIL_CONSOLE` and
 * `HIL_CHIP` for the first board; and `HIL_BOARD_1` and so on for the others. An empty value means
 * that the name is to be unset. `ESPPORT` and `ESPTOOL_PORT` are a tty's present name, for programs
 * that know no `usb:`.
 */
hil_result hil_lease_environment(const hil_lease *lease, char **out_text, hil_error **error);

/** When it reaches its limit, on the monotonic clock. */
hil_time hil_lease_expiry(const hil_lease *lease);
/**
 * Whether the boards may still be used. At the limit the claim's cancel is requested; a holder
 * that has not released its lease 30 seconds later, or by twice a shorter limit, loses it.
 * @retval HIL_ERR_CANCELLED The limit has been reached (blame: unknown).
 */
hil_result hil_lease_check(const hil_lease *lease, hil_error **error);

/** The value of `HIL_LEASE` that lets another process use these boards. */
const char *hil_lease_token(const hil_lease *lease);
/**
 * Makes the lease, and its hold on the rails, last past its release for as long as any process has
 * a copy of the descriptor that this gives.
 * Forks get one; clear FD_CLOEXEC on it between fork and exec. Do not close it in
 * the process that took the lease.
 */
hil_result hil_lease_share(hil_lease *lease, int *out, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
