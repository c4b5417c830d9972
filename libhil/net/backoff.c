#include "base/util.h"
#include "net/numbers.h"
#include <hil/net/recovery.h>
#include <stdlib.h>

#define FAIL_FIRMWARE(error, ...) FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE, __VA_ARGS__)

hil_result hil_backoff_limits_check(hil_time shortest, hil_time longest, double growth,
                                    hil_error **error)
{
    if (shortest < 0 || longest <= shortest || !(growth >= 1))
        return FAIL_USAGE(error,
                          "a back-off needs 0 <= shortest < longest, and a growth of 1 or more");
    if (growth == 1 && !shortest)
        return FAIL_USAGE(error,
                          "with a growth of 1 and no shortest pause, a tight loop would pass");
    return HIL_OK;
}

static hil_result check_pauses(const hil_time *times, size_t count, hil_time start, hil_time end,
                               hil_time shortest, hil_time longest, hil_error **error)
{
    for (size_t i = 0; i <= count; i++) {
        hil_time from = i ? times[i - 1] : start;
        hil_time to = i < count ? times[i] : end;
        if (from < 0 || to < from)
            return FAIL_USAGE(error, "the attempts' times must rise from the start to the end");
        if (to - from > longest)
            return FAIL_FIRMWARE(error,
                                 "no attempt for %.3g s after %zu of them; the limit is %g s, so "
                                 "the back-off has no cap or the firmware gave up",
                                 hili_net_seconds(to - from), i, hili_net_seconds(longest));
        if (i && i < count && to - from < shortest)
            return FAIL_FIRMWARE(error,
                                 "attempt %zu of %zu came %.3g s after the one before; the "
                                 "shortest pause allowed is %g s",
                                 i + 1, count, hili_net_seconds(to - from),
                                 hili_net_seconds(shortest));
    }
    return HIL_OK;
}

/* A median, so that one hiccup of the host does not make a fixed interval look like a back-off. */
static hil_result check_growth(const hil_time *times, size_t count, double growth,
                               hil_error **error)
{
    size_t later = count / 2;
    double *pauses = malloc(later * sizeof *pauses);
    if (!pauses)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < later; i++)
        pauses[i] = hili_net_seconds(times[count - 1 - i] - times[count - 2 - i]);
    qsort(pauses, later, sizeof *pauses, hili_net_compare_doubles);
    double median = pauses[(later - 1) / 2];
    free(pauses);

    double first = hili_net_seconds(times[1] - times[0]);
    if (median >= growth * MAX(first, hili_net_seconds(HIL_BACKOFF_LEAST_PAUSE)))
        return HIL_OK;
    return FAIL_FIRMWARE(error,
                         "retries do not back off: over %zu attempts the pause went from %.3g s to "
                         "%.3g s, and it must grow %g times",
                         count, first, median, growth);
}

hil_result hil_backoff_check(const hil_time *times, size_t count, hil_time start, hil_time end,
                             hil_time shortest, hil_time longest, double growth, hil_error **error)
{
    TRY(hil_backoff_limits_check(shortest, longest, growth, error));
    TRY(check_pauses(times, count, start, end, shortest, longest, error));
    size_t needed = growth > 1 ? 4 : 2;
    if (count < needed)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                    "%zu attempts in %.3g s are too few to judge a back-off; make the outage long "
                    "enough for %zu",
                    count, hili_net_seconds(end - start), needed);
    if (end - start <= longest)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                    "an outage of %.3g s cannot show that pauses stay within %g s; make it longer",
                    hili_net_seconds(end - start), hili_net_seconds(longest));
    return growth > 1 ? check_growth(times, count, growth, error) : HIL_OK;
}
