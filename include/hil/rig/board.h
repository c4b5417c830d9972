/**
 * @file
 * A leased board in use: its ports, and the steps that tell the rig's failures from the firmware's.
 * docs/health.md has the rules.
 *
 * ```c
 * hil_lease_prepare(lease, deadline, &error);
 * hil_board *board = hil_lease_get(lease, 0);
 * hil_board_flash(board, job, check, deadline, &error);
 * hil_board_console(board, &stream, deadline, &error);
 * hil_console_open(stream, hil_board_boot_offset(board), NULL, &console, &error);
 * ```
 *
 * The lease owns its boards, and what they give. A board belongs to one thread at a time; different
 * boards may be used at once. Every step has a time limit of its own, so a deadline may be far off,
 * and every step is recorded in the lease's evidence.
 */
#ifndef HIL_RIG_BOARD_H
#define HIL_RIG_BOARD_H

#include <hil/board/flash.h>
#include <hil/rig/lease.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_board hil_board;

/** Board or bare port number `index`, or NULL past the last. It stays valid through a move. */
hil_board *hil_lease_get(const hil_lease *lease, size_t index);

/**
 * Appends the console's raw bytes to the file `path`; among several boards, `boot.log` becomes
 * `boot-NAME.log`. This and the next setter apply to ports that are opened afterwards.
 */
hil_result hil_board_set_log(hil_board *board, const char *path, hil_error **error);
/** The console's rate, in place of the rig file's. 0 changes nothing. */
void hil_board_set_baud(hil_board *board, uint32_t baud);
/**
 * The loader's options for hil_board_flash(). They are copied; NULL is the defaults. The rig file's
 * chip and `flash_baud` apply where `config` sets none, and so does its `sacrificial`.
 */
hil_result hil_board_set_config(hil_board *board, const hil_esp_config *config, hil_error **error);
/** How often a rig error is retried, in place of the rig file's `retries`. */
void hil_board_set_retries(hil_board *board, unsigned retries);

/**
 * The stream that carries the firmware's log: of the tap if there is one. It is opened at first
 * use, and again if it has ended. One that was given earlier stays valid.
 * @return What hil_port_open() gives.
 */
hil_result hil_board_console(hil_board *board, hil_stream **out, hil_deadline deadline,
                             hil_error **error);
/** The same for the port that it is flashed through. */
hil_result hil_board_port(hil_board *board, hil_stream **out, hil_deadline deadline,
                          hil_error **error);
/** Where in the console's stream the last boot that this board asked for starts, or 0. */
uint64_t hil_board_boot_offset(const hil_board *board);
/** Closes its ports, so that another program can open them. Its streams and last run are freed. */
void hil_board_disconnect(hil_board *board);

/**
 * hil_flash_run() with all that a rig adds. It saves first, and has each failure judged as by
 * hil_board_judge() and retried as by hil_board_recover(). A board that stays silent is given its
 * known-good image, which decides the blame. Before a timeout is put on the firmware, its image is
 * booted once more, which can turn the blame to unknown, and never makes a pass.
 */
hil_result hil_board_flash(hil_board *board, hil_esp_job *job, const hil_boot_check *check,
                           hil_deadline deadline, hil_error **error);
/**
 * hil_board_flash() on every board of the lease at once, with the error of hil_flash_run_all(). A
 * lease of one board moves if that goes offline, as by hil_lease_move(), and flashes the next.
 */
hil_result hil_lease_flash(hil_lease *lease, hil_esp_job *job, const hil_boot_check *check,
                           hil_deadline deadline, hil_error **error);
/**
 * The same two for boards with a flash command, which is given the file or folder `path`. They are
 * then restarted, by their reset command or else their rail. With a NULL `path` they only restart.
 * @retval HIL_ERR_IO, HIL_ERR_TIMEOUT A command failed; the blame is as the rig file maps it.
 * @retval HIL_ERR_INVALID There is no flash command; or it has `{port}`, and a stream has been
 * given out since the last hil_board_disconnect().
 */
hil_result hil_board_flash_file(hil_board *board, const char *path, const hil_boot_check *check,
                                hil_deadline deadline, hil_error **error);
hil_result hil_lease_flash_file(hil_lease *lease, const char *path, const hil_boot_check *check,
                                hil_deadline deadline, hil_error **error);
/** The last attempt of any of these, with the final blame; or NULL. Valid until the next call. */
const hil_flash *hil_board_last_flash(const hil_board *board);
/** Whether `plan` is what libhil last wrote to it. The app, or another program, may differ. */
bool hil_board_holds(const hil_board *board, const hil_plan *plan);
/** Counts an erase or a write that you made through its port, and forgets what it holds. */
void hil_board_note_erase(hil_board *board);
/** Counts this job among those that met a rig error on it, as judging or recovering from one does.
 */
void hil_board_note_rig_error(hil_board *board);

/**
 * Saves, then gives a fresh boot: by its reset command, the reset line or else a power cycle.
 * @retval HIL_ERR_UNSUPPORTED It has none of them (blame: usage).
 */
hil_result hil_board_reset(hil_board *board, hil_deadline deadline, hil_error **error);
/**
 * Gives what its version command says, or else restarts it and gives what its app announces.
 * @retval HIL_ERR_NOT_FOUND It announced none (blame: unknown).
 */
hil_result hil_board_version(hil_board *board, char **out_text, hil_deadline deadline,
                             hil_error **error);

/**
 * Keeps what a reset or a reflash would destroy. It lets a core dump finish, and after a reset that
 * nobody asked for it copies the dump in flash to the evidence, which restarts the board. With no
 * crash or reset since the last call it does nothing, at once.
 * `out_text`, which may be NULL, is the decoded dump if that is from this run, and otherwise "".
 * @retval HIL_ERR_FAULT The dump shows a crash that the console did not (blame: firmware).
 */
hil_result hil_board_save(hil_board *board, char **out_text, hil_deadline deadline,
                          hil_error **error);
/**
 * Gives a failure that was met on this board again, with the blame that the evidence supports. A
 * lost port or a brownout is unknown, unless the supply or the USB hub points at the rig. A core
 * dump from this run points at the firmware. After a timeout, a loader that has stopped answering
 * points at the rig; asking it restarts the board. It saves too. Call it before anything is
 * switched, and not for a failure of hil_board_flash(), which has been judged.
 * @return `code`.
 */
hil_result hil_board_judge(hil_board *board, hil_result code, hil_blame blame, const char *message,
                           hil_deadline deadline, hil_error **error);
/**
 * The retry policy. Tell it that try number `attempt`, from 1, failed; `*out` says whether to try
 * again. That is so only for the rig's blame, within `retries`, and after a power cycle, which this
 * makes. When a rig error is not to be retried, the board is checked, and so may go offline.
 * @retval HIL_ERR_CANCELLED
 * @retval HIL_ERR_NO_MEMORY The retry could not be put on record, so there is none.
 */
hil_result hil_board_recover(hil_board *board, hil_blame blame, const char *message,
                             unsigned attempt, bool *out, hil_deadline deadline, hil_error **error);

/**
 * Checks its health. A board that fails goes offline with the reason, and one that a check took
 * offline comes back if it passes in full. What a quick check finds wrong, a full one decides.
 * @return What the first failing step gave, blamed on the rig; or on usage, for a known-good image
 *         that cannot be read.
 */
hil_result hil_board_check(hil_board *board, hil_check depth, hil_deadline deadline,
                           hil_error **error);
/** Whether this lease has taken it offline. */
bool hil_board_failed(const hil_board *board);
/**
 * What was done to it under this lease: `name`; `checks[]` of the last check, each with a name, an
 * outcome ("passed", "failed" or "skipped") and a summary; and `retries[]` and `moves[]`, each with
 * a board and a reason.
 */
hil_result hil_board_to_json(const hil_board *board, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
