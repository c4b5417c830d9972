/* Numbers over time. The file is an array of hil_sample, as the caller gave them. */
#include "base/trend.h"
#include "base/util.h"
#include "rig/evidence/journal.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the format is little-endian");

struct hil_series {
    hil_evidence *evidence;
    char file[HILI_NAME_SIZE];
    int fd;
    pthread_mutex_t lock;
    hili_fit fit;
};

hil_result hil_series_open(hil_evidence *evidence, const char *board, const char *name,
                           const char *unit, const char *json, hil_series **out, hil_error **error)
{
    json_t *details;
    if (!name || !*name)
        return FAIL_USAGE(error, "a series needs a name");
    TRY(hili_evidence_parse(json, &details, error));
    hil_series *series = malloc(sizeof *series);
    if (!series) {
        json_decref(details);
        return FAIL_MEMORY(error);
    }
    *series = (hil_series){.evidence = hil_evidence_retain(evidence), .fd = -1};
    pthread_mutex_init(&series->lock, NULL);
    hil_result result =
        hili_evidence_create(evidence, name, ".series", series->file, &series->fd, error);
    if (result == HIL_OK)
        result =
            hili_evidence_write_data(evidence, board, (hili_news){.kind = "series", .text = name},
                                     json_pack("{ss so sO}", "file", series->file, "unit",
                                               hili_json_text(unit), "details", details),
                                     error);
    json_decref(details);
    if (result == HIL_OK)
        *out = series;
    else
        hil_series_close(series);
    return result;
}

void hil_series_close(hil_series *series)
{
    if (!series)
        return;
    if (series->fd >= 0)
        close(series->fd);
    hil_evidence_close(series->evidence);
    pthread_mutex_destroy(&series->lock);
    free(series);
}

static hil_sample sample_at(const void *data, size_t index)
{
    hil_sample sample;
    memcpy(&sample, (const char *)data + index * sizeof sample, sizeof sample);
    return sample;
}

hil_result hil_series_add_samples(hil_series *series, const void *data, size_t size,
                                  hil_error **error)
{
    size_t count = size / sizeof(hil_sample);
    if (size % sizeof(hil_sample))
        return FAIL_USAGE(error, "%zu bytes are not a whole number of samples", size);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(sample_at(data, i).seconds) || !isfinite(sample_at(data, i).value))
            return FAIL_USAGE(error, "%s: sample %zu is not a finite number", series->file, i);
    pthread_mutex_lock(&series->lock);
    for (size_t i = 0; i < count; i++)
        hili_fit_add(&series->fit, sample_at(data, i));
    hil_result result = hili_evidence_append(series->evidence, series->fd, data, size, error);
    pthread_mutex_unlock(&series->lock);
    return result;
}

hil_result hil_series_add(hil_series *series, hil_time time, double value, hil_error **error)
{
    hil_sample sample = {(double)(time ? time : hil_now()) / HIL_SECOND, value};
    return hil_series_add_samples(series, &sample, sizeof sample, error);
}

hil_result hil_series_sink(void *series, hil_time time, double value, hil_error **error)
{
    return hil_series_add(series, time, value, error);
}

hil_result hil_series_align(hil_series *series, double seconds, hil_time time, hil_error **error)
{
    if (!isfinite(seconds))
        return FAIL_USAGE(error, "%s: the instrument's time is not a finite number", series->file);
    return hili_evidence_write_data(
        series->evidence, NULL, (hili_news){.time = time, .kind = "align", .text = series->file},
        json_pack("{ss sf}", "file", series->file, "seconds", seconds), error);
}

hil_trend hil_series_get_trend(hil_series *series)
{
    pthread_mutex_lock(&series->lock);
    hil_trend trend = hili_fit_trend(&series->fit);
    pthread_mutex_unlock(&series->lock);
    return trend;
}
