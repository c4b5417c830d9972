/* What a rig adds to a hil_flash. */
#ifndef HILI_BOARD_FLASH_H
#define HILI_BOARD_FLASH_H

#include "base/buffer.h"
#include <hil/board/flash.h>

typedef void hili_written_fn(void *user, hil_esp *esp, const hil_plan *plan);

/* Has `written` called once the job is verified, while the loader still runs. */
void hili_flash_after_writing(hil_flash *flash, hili_written_fn *written, void *user);
/* Replaces the boot's verdict with a failure that rests on more evidence. */
void hili_flash_overrule(hil_flash *flash, const hil_error *verdict);

/* What takes the place of the loader and the reset lines. */
typedef struct hili_flash_steps {
    /* NULL only restarts. */
    hil_result (*write)(void *user, hili_buffer *summary, hil_deadline deadline, hil_error **error);
    /* Gives the console, and where the boot starts in it. */
    hil_result (*restart)(void *user, hil_stream **console, uint64_t *offset, hil_deadline deadline,
                          hil_error **error);
    void *user;
    bool other_make;
} hili_flash_steps;

/* hil_flash_run() by these steps, on a new run to which nothing is attached. */
hil_result hili_flash_run_steps(hil_flash *flash, const hili_flash_steps *steps,
                                const hil_boot_check *check, hil_deadline deadline,
                                hil_error **error);

#endif
