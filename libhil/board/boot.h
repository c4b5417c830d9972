/* Judging a boot against a hil_boot_check. */
#ifndef HILI_BOARD_BOOT_H
#define HILI_BOARD_BOOT_H

#include <hil/board/boot.h>
#include <hil/console/session.h>
#include <hil/format/plan.h>

typedef struct hili_boot {
    /* Set by the caller. */
    hil_stream *stream;
    uint64_t offset;      /* of the HIL_MARK_RESET */
    const hil_plan *plan; /* what was flashed, or NULL */
    bool other_make;      /* it has no boot log that tells the app's lines from a loader's */

    /* Set by hili_boot_judge(), on failure too. */
    hil_watch *watch; /* the caller frees it */
    hil_time time;
    hil_elf_match elf;
} hili_boot;

/* A copy that waits no longer than `span`. It borrows from `check`: release it with free(). */
hil_boot_check *hili_boot_check_within(const hil_boot_check *check, hil_time span);

hil_result hili_boot_judge(hili_boot *boot, const hil_boot_check *check, hil_deadline deadline,
                           hil_error **error);

#endif
