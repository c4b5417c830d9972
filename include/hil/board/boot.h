/**
 * @file
 * What a good boot looks like. hil_flash_run() applies it.
 *
 * A boot passes when all of this holds from the reset on:
 * - every awaited pattern came in time or, if there is none, the app printed something;
 * - no fault and no `fail_on` pattern came, up to the settle time after that;
 * - wherever the board named its ELF hash or its slot, they were those of the app just flashed.
 *
 * Set a check up on one thread. After that, any number of runs may use it at once.
 */
#ifndef HIL_BOARD_BOOT_H
#define HIL_BOARD_BOOT_H

#include <hil/console/expect.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_boot_check hil_boot_check;

hil_result hil_boot_check_new(hil_boot_check **out, hil_error **error);
void hil_boot_check_free(hil_boot_check *check);

/**
 * Adds a pattern that must come. Several may come in any order.
 * @retval HIL_ERR_INVALID It is empty, or a regex that does not compile. So too in the next two.
 */
hil_result hil_boot_check_until(hil_boot_check *check, hil_syntax syntax, const void *data,
                                size_t size, hil_error **error);
/** Adds a pattern that must not come. */
hil_result hil_boot_check_fail_on(hil_boot_check *check, hil_syntax syntax, const void *data,
                                  size_t size, hil_error **error);
/** Adds a pattern whose lines start no fault. */
hil_result hil_boot_check_allow(hil_boot_check *check, hil_syntax syntax, const void *data,
                                size_t size, hil_error **error);
/** The ELF file to decode a crash with, in place of the build folder's. NULL changes nothing. */
hil_result hil_boot_check_set_elf(hil_boot_check *check, const char *path, hil_error **error);
/** How long after the reset the awaited patterns may take (10 s by default). */
void hil_boot_check_set_timeout(hil_boot_check *check, hil_time span);
/** How long to go on watching after them (500 ms by default). */
void hil_boot_check_set_settle(hil_boot_check *check, hil_time span);

#ifdef __cplusplus
}
#endif
#endif
