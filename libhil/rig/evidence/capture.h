/* A stream's files: NAME.log has the bytes, and NAME.log.times an array of hili_arrival. */
#ifndef HILI_RIG_EVIDENCE_CAPTURE_H
#define HILI_RIG_EVIDENCE_CAPTURE_H

#include <hil/base.h>

#define HILI_TIMES ".times"
/* In `offset`: a line ends here, newline or not, because of a reset or a gap. */
#define HILI_ARRIVAL_CUT ((uint64_t)1 << 63)

/* The bytes from `offset` in the log up to the next entry's came within 1 ms of `time`. */
typedef struct hili_arrival {
    uint64_t offset;
    hil_time time; /* from the run's start */
} hili_arrival;

#endif
