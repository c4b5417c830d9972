/* repeat COUNT JOB WORD...: runs a job, and after each run prints what the process holds. */
#include "reliability/jobs.h"
#include "reliability/mishap.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const job *work = argc > 3 ? job_find(argv[2]) : NULL;
    if (!work)
        return 2;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        hili_buffer report = {0};
        hil_error *error = NULL;
        if (work->run(argv + 3, &report, hil_deadline_in(300 * HIL_SECOND, NULL), &error)) {
            fprintf(stderr, "%s\n", hil_error_message(error));
            return 1;
        }
        hili_buffer_free(&report);
        holdings now = holdings_now();
        printf("%ld %ld %ld\n", now.descriptors, now.threads, now.bytes);
    }
    return 0;
}
