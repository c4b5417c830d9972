/* For evidence.py: prints the seconds that one run, one event and one sample take from C. */
#include <hil/rig.h>
#include <stdio.h>

enum { RUNS = 300, RECORDS = 100000 };

static void print_each(hil_time started, int count)
{
    printf("%.9f\n", (double)(hil_now() - started) / HIL_SECOND / count);
}

int main(void)
{
    hil_evidence *evidence = NULL;
    hil_series *series;
    hil_time started = hil_now();
    for (int i = 0; i < RUNS; i++) {
        hil_evidence_close(evidence);
        if (hil_evidence_open(NULL, NULL, &evidence, NULL) ||
            hil_evidence_finish(evidence, HIL_BLAME_NONE, "", NULL))
            return 1;
    }
    print_each(started, RUNS);

    started = hil_now();
    for (int i = 0; i < RECORDS; i++)
        hil_evidence_add(evidence, 0, "note", "c3-a", HIL_BLAME_NONE, "the broker is back", NULL,
                         NULL);
    print_each(started, RECORDS);

    if (hil_series_open(evidence, NULL, "heap", "B", NULL, &series, NULL))
        return 1;
    started = hil_now();
    for (int i = 0; i < RECORDS; i++)
        hil_series_add(series, 0, i, NULL);
    print_each(started, RECORDS);
    hil_series_close(series);

    int status = hil_evidence_status(evidence, NULL) != HIL_OK;
    hil_evidence_close(evidence);
    return status;
}
