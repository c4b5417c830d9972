#include "base/trend.h"
#include "base/util.h"
#include <math.h>

void hili_fit_add(hili_fit *fit, hil_sample sample)
{
    if (fit->count++ == 0) {
        fit->first = fit->last = sample.seconds;
        fit->least = fit->most = sample.value;
    }
    fit->first = MIN(fit->first, sample.seconds);
    fit->last = MAX(fit->last, sample.seconds);
    fit->least = MIN(fit->least, sample.value);
    fit->most = MAX(fit->most, sample.value);
    double weight = 1 / (double)fit->count;
    double time = sample.seconds - fit->mean_time, value = sample.value - fit->mean_value;
    fit->mean_time += time * weight;
    fit->mean_value += value * weight;
    fit->time_squares += time * time * (1 - weight);
    fit->value_squares += value * value * (1 - weight);
    fit->products += time * value * (1 - weight);
}

hil_trend hili_fit_trend(const hili_fit *fit)
{
    hil_trend trend = {.count = fit->count,
                       .seconds = fit->last - fit->first,
                       .least = fit->least,
                       .most = fit->most,
                       .mean = fit->mean_value};
    if (fit->time_squares <= 0)
        return trend;
    trend.slope = fit->products / fit->time_squares;
    double residual = MAX(fit->value_squares - trend.slope * fit->products, 0);
    if (fit->count > 2)
        trend.slope_error = sqrt(residual / (double)(fit->count - 2) / fit->time_squares);
    return trend;
}
