/* What a rig adds to a hil_flash. */
#ifndef HILI_BOARD_FLASH_H
#define HILI_BOARD_FLASH_H

#include <hil/board/flash.h>

typedef void hili_written_fn(void *user, hil_esp *esp, const hil_plan *plan);

/* Has `written` called once the job is verified, while the loader still runs. */
void hili_flash_after_writing(hil_flash *flash, hili_written_fn *written, void *user);
/* Replaces the boot's verdict with a failure that rests on more evidence. */
void hili_flash_overrule(hil_flash *flash, const hil_error *verdict);

#endif
