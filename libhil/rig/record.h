/* What is remembered of a board from job to job, and across reboots.
 *
 * It is one small file for each port, of one line, which a single write replaces:
 *
 *     hil-board 1 JOBS RIG_ERRORS ERASES TROUBLED IN_LOADER IMAGE */
#ifndef HILI_RIG_RECORD_H
#define HILI_RIG_RECORD_H

#include <hil/format/plan.h>
#include <hil/rig/status.h>

typedef struct hili_board_past {
    hil_board_counts counts;
    bool troubled;  /* the latest job is among the `rig_errors` */
    bool in_loader; /* a flash began, and did not end */
    uint64_t image; /* hili_plan_id() of what it holds, or 0 */
} hili_board_past;

typedef enum hili_record_event {
    HILI_RECORD_JOB,
    HILI_RECORD_RIG_ERROR,
    HILI_RECORD_LOADER, /* a flash begins */
    HILI_RECORD_IMAGE,  /* it holds `image`, and nothing was erased for that */
    HILI_RECORD_ERASE,  /* the same, but something was */
} hili_record_event;

/* What cannot be read counts as nothing. */
hili_board_past hili_record_read(const hil_rig_board *board);
/* `port` is as the rig file has it. */
hil_result hili_record_update(const char *port, hili_record_event event, uint64_t image,
                              hil_error **error);
/* The same for a bare port, which a rig file may know by this name or by its USB path. */
void hili_record_update_bare(const char *uri, hili_record_event event, uint64_t image);
/* Tells one plan's bytes from another's. Never 0. */
uint64_t hili_plan_id(const hil_plan *plan);

#endif
