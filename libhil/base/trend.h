/* A least-squares line through any number of samples, in constant memory. */
#ifndef HILI_BASE_TREND_H
#define HILI_BASE_TREND_H

#include <hil/base.h>

/* Starts zeroed. The sums are taken about the running means, as Welford's are, so that a slow drift
 * on a large value loses no digits. */
typedef struct hili_fit {
    uint64_t count;
    double first, last, least, most;
    double mean_time, mean_value;
    double time_squares, value_squares, products;
} hili_fit;

void hili_fit_add(hili_fit *fit, hil_sample sample);
hil_trend hili_fit_trend(const hili_fit *fit);

#endif
