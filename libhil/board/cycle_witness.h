/* What a board's console shows of a power cycle. */
#ifndef HILI_BOARD_CYCLE_WITNESS_H
#define HILI_BOARD_CYCLE_WITNESS_H

#include "base/buffer.h"
#include <hil/console/watch.h>
#include <hil/stream.h>

typedef enum hili_finding {
    HILI_NOTHING_YET,
    HILI_POWERED_ON, /* a power-on boot */
    HILI_RESTARTED,  /* it has just started, and why was not seen */
    HILI_KEPT_POWER,
} hili_finding;

typedef struct hili_witness {
    /* Set by the caller. */
    hil_stream *stream;
    const char *banner; /* or NULL */
    hil_time off_at;

    /* Until then, an earlier reset by EN could still bring a boot that reads as a power-on. */
    hil_time settled_at;
    hil_time spoke_at; /* when the board last printed text, or 0 */
    bool gap;          /* the port has been away since power-on, so the boot may have been missed */
    uint64_t stray_off, stray_on; /* bytes that are not text, before and since power-on */
    hili_finding finding;
    char evidence[120];

    hil_cursor *cursor;
    hil_watch *watch; /* NULL while the rail is off */
    hil_time on_at;
    uint64_t next_mark, boots;
    size_t text_run;
    hili_buffer tail;
} hili_witness;

/* Starts at the stream's end. Stop it after a failure too. */
hil_result hili_witness_start(hili_witness *self, hil_error **error);
void hili_witness_stop(hili_witness *self);
/* Looks for a boot from the rail's HIL_MARK_RESET on, and gives that mark's offset. */
hil_result hili_witness_expect_boot(hili_witness *self, uint64_t *out, hil_error **error);
/* Waits until something happens or `until`, and takes it in. The wait's result sets no error. */
hil_result hili_witness_look(hili_witness *self, hil_time until, hil_deadline deadline);

#endif
