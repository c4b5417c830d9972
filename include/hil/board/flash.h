/**
 * @file
 * The main job: flash a board, watch it boot on the same open port, and give a verdict.
 *
 * @code
 * hil_esp_job_new(plan, NULL, &job, &error);
 * hil_flash_new("left", NULL, &flash, &error);
 * hil_flash_attach(flash, stream, NULL);
 * hil_flash_run(flash, job, check, deadline, &error);
 * @endcode
 *
 * A hil_flash is one run on one board. It belongs to one thread at a time, and must be freed before
 * its streams are closed.
 */
#ifndef HIL_BOARD_FLASH_H
#define HIL_BOARD_FLASH_H

#include <hil/board/boot.h>
#include <hil/console/watch.h>
#include <hil/esp/write.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_flash hil_flash;

/** `name` tells this board from others in messages. `config` may be NULL. Both are copied. */
hil_result hil_flash_new(const char *name, const hil_esp_config *config, hil_flash **out,
                         hil_error **error);
void hil_flash_free(hil_flash *flash);
/** Gives the run its board. `console` is a separate tap that carries the firmware's log, or NULL.
 */
void hil_flash_attach(hil_flash *flash, hil_stream *stream, hil_stream *console);
/** Records, in place of that, why the board could not be reached. The run then gives this error. */
void hil_flash_abandon(hil_flash *flash, hil_result code, hil_blame blame, const char *message);

/**
 * Writes `job`, restarts the chip and applies `check`. With a NULL `job` it only restarts the chip,
 * and with a NULL `check` it does not look at the boot.
 * @retval HIL_ERR_FAULT The firmware crashed.
 * @retval HIL_ERR_FAILED A `fail_on` pattern came.
 * @retval HIL_ERR_UNVERIFIED Another app than the one flashed is running, or would run.
 * @retval HIL_ERR_INVALID There is a `check`, but the port or the `after` option allows no restart.
 * @return Otherwise what hil_esp_write(), hil_esp_finish() or hil_console_expect() gives.
 */
hil_result hil_flash_run(hil_flash *flash, hil_esp_job *job, const hil_boot_check *check,
                         hil_deadline deadline, hil_error **error);
/**
 * Runs several boards at once, each on a thread of its own, where its callbacks run too. One
 * board's failure does not stop the others. The error is the gravest one's: it is blamed on the rig
 * only if every failure is.
 */
hil_result hil_flash_run_all(hil_flash *const *flashes, size_t count, hil_esp_job *job,
                             const hil_boot_check *check, hil_deadline deadline, hil_error **error);

/** The two halves of a run, reported apart. */
typedef struct hil_flash_result {
    const char *name;
    bool flashed;                 /**< The job was written and verified. */
    const hil_error *flash_error; /**< Why not, or NULL. */
    bool booted;                  /**< The boot was checked, and passed. */
    const hil_error *boot_error;  /**< Why it failed, or NULL if it passed or was not checked. */
    bool restarted;               /**< The chip left the loader. */
    uint64_t boot_offset;         /**< If so, where its boot starts in the console's stream. */
    hil_time boot_time;           /**< From the reset to the last awaited pattern, or 0. */
    hil_elf_match elf;            /**< The hash that the app printed, against the one flashed. */
    const char *summary;          /**< The outcome, for people. */
} hil_flash_result;

/** Never NULL. Valid, like what the next two calls give, until the run is freed. */
const hil_flash_result *hil_flash_get_result(const hil_flash *flash);
/** The loader's session, for its info and report; NULL if there was none. */
const hil_esp *hil_flash_esp(const hil_flash *flash);
/** What the boot check saw, for its faults and boots; NULL if there was none. */
hil_watch *hil_flash_watch(const hil_flash *flash);
/**
 * An object with name, success, blame, summary, `flash` and `boot`. Each half has a success, blame
 * and summary of its own, which are null if it did not run; `flash` adds hil_esp_report_to_json(),
 * and `boot` adds seconds, elf and hil_watch_to_json().
 */
hil_result hil_flash_to_json(const hil_flash *flash, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
