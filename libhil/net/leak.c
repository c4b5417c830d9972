#include "base/util.h"
#include "net/numbers.h"
#include <hil/net/recovery.h>
#include <math.h>
#include <stdlib.h>

#define Z_90_PERCENT 1.645

/* How many of `count` sorted values lie outside the median's confidence interval at each end, by
 * the sign test's normal approximation. With few values the interval is their whole range. */
static size_t outliers(size_t count)
{
    double rank = ((double)count - 1 - Z_90_PERCENT * sqrt((double)count)) / 2;
    return rank > 0 ? (size_t)rank : 0;
}

hil_result hil_leak_check(const int64_t *free_bytes, size_t count, double tolerance, double *out,
                          hil_error **error)
{
    if (count < HIL_LEAK_LEAST_SAMPLES || !(tolerance > 0))
        return FAIL_USAGE(error, "a leak check needs %d samples or more, and a tolerance above 0",
                          HIL_LEAK_LEAST_SAMPLES);
    size_t pairs = count / 2;
    size_t apart = count - pairs;
    double *losses = malloc(pairs * sizeof *losses);
    if (!losses)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < pairs; i++)
        losses[i] = ((double)free_bytes[i] - (double)free_bytes[i + apart]) / (double)apart;
    qsort(losses, pairs, sizeof *losses, hili_net_compare_doubles);
    double loss = (losses[pairs / 2] + losses[(pairs - 1) / 2]) / 2;
    double least = losses[outliers(pairs)];
    double most = losses[pairs - 1 - outliers(pairs)];
    free(losses);

    if (least >= tolerance)
        return FAIL(
            error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
            "the heap leaks %.4g bytes a cycle: free memory went from %lld to %lld over %zu "
            "samples",
            loss, (long long)free_bytes[0], (long long)free_bytes[count - 1], count);
    if (most >= tolerance)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                    "the free heap varies too much to rule out a leak: %zu samples put the loss "
                    "between %.4g and %.4g bytes a cycle, and the tolerance is %g; run more cycles",
                    count, least, most, tolerance);
    if (out)
        *out = loss;
    return HIL_OK;
}
