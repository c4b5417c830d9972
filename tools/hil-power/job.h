/* One run of hil-power. */
#ifndef HIL_POWER_JOB_H
#define HIL_POWER_JOB_H

#include "common/target.h"
#include <hil/power.h>

typedef struct job {
    tool tool;
    tool_target target;
    const char *uri; /* NULL if the rail is a board's */

    /* The options. A time is -1 if it was not given. */
    const char *volts, *amps, *max_volts, *banner, *state;
    hil_time span, timeout, off_time, boot_time;
    uint32_t baud;

    hil_rail *rail;
    bool borrowed;         /* the lease owns `rail` */
    hil_error *unrecorded; /* why there is no evidence, for a command that goes on without */
} job;

/* The time for the command, which starts now. */
hil_deadline job_deadline(const job *self);
/* Reads a voltage or a current, such as "3.3", "3.3V" or "500mA". `unit` is 'V' or 'A'. */
hil_result job_quantity(job *self, const char *option, const char *text, char unit, double *out);
/* With `lease`, a board is claimed for the rest of the command. */
hil_result job_open_rail(job *self, bool lease);
void job_close(job *self);

#endif
