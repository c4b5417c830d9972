#include <hil/board/draw.h>

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "base/wait.h"
#include "format/files.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_VOLTS 0.5
/* How far a window and a voltage may be from the baseline's, as shares. */
#define SAME_WINDOW 0.25
#define SAME_VOLTS 0.05

static void add_reading(hil_draw *draw, const hil_rail_reading *last, const hil_rail_reading *now)
{
    if (draw->count++) {
        double gap = (double)(now->time - last->time) / HIL_SECOND;
        draw->seconds += gap;
        draw->longest_gap = MAX(draw->longest_gap, gap);
        draw->coulombs += gap * (last->amps + now->amps) / 2;
    }
    draw->volts = MIN(draw->volts, now->volts);
    draw->peak_amps = MAX(draw->peak_amps, now->amps);
}

static hil_result take_readings(hil_rail *rail, hil_time span, hil_time interval,
                                hil_sample_fn sink, void *user, hil_draw *draw,
                                hil_deadline deadline, hil_error **error)
{
    hil_rail_reading last = {0}, now;
    for (hil_time end = 0;; last = now) {
        hil_time asked = hil_now();
        TRY(hil_rail_measure(rail, &now, deadline, error));
        now.time = now.time ? now.time : hil_now();
        add_reading(draw, &last, &now);
        if (sink)
            TRY(sink(user, now.time, now.amps, error));
        end = end ? end : now.time + span;
        if (now.time >= end)
            return HIL_OK;
        hil_time pause = MAX(MIN(asked + interval, end) - hil_now(), 0);
        TRY(hili_wait_error(error, hil_sleep(pause, deadline), HIL_BLAME_USAGE,
                            "measuring the current"));
    }
}

hil_result hil_draw_measure(hil_rail *rail, hil_time span, hil_time interval, hil_sample_fn sink,
                            void *user, hil_draw *out, hil_deadline deadline, hil_error **error)
{
    if (span <= 0 || span > hil_deadline_left(deadline) || interval < 0 || interval > span)
        return FAIL_USAGE(error, "a window lasts from above 0 up to the timeout, and the interval "
                                 "between its readings from 0 up to the window");
    hil_draw draw = {.volts = INFINITY};
    TRY(hil_rail_lock(rail, deadline, error));
    hil_result result = take_readings(rail, span, interval, sink, user, &draw, deadline, error);
    hil_rail_unlock(rail);
    TRY(result);
    if (draw.volts < LEAST_VOLTS)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "%s: its output fell to %g V in the window, so the current means nothing",
                    hil_rail_name(rail), draw.volts);
    if (!(draw.coulombs > 0))
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "%s: it measured no current: the board is fed from elsewhere, or draws less "
                    "than this meter resolves",
                    hil_rail_name(rail));
    draw.amps = draw.coulombs / draw.seconds;
    *out = draw;
    return HIL_OK;
}

/* Figures may come from any instrument, and a NaN or a 0 would be under every limit. */
static hil_result check_figures(const hil_draw *draw, hil_error **error)
{
    const double figures[] = {draw->seconds, draw->amps, draw->peak_amps, draw->coulombs};
    for (size_t i = 0; i < COUNT(figures); i++)
        if (!isfinite(figures[i] + draw->volts + draw->longest_gap) || figures[i] <= 0)
            return FAIL_USAGE(error,
                              "a draw's time, currents and charge must be finite and above 0");
    return HIL_OK;
}

hil_result hil_draw_check(const hil_draw *draw, double amps, double peak_amps, double coulombs,
                          hil_error **error)
{
    const struct {
        const char *name, *unit;
        double value, limit;
    } rows[] = {{"mean current", "mA", draw->amps, amps},
                {"peak current", "mA", draw->peak_amps, peak_amps},
                {"charge", "mC", draw->coulombs, coulombs}};
    TRY(check_figures(draw, error));
    if (!(amps > 0 && peak_amps > 0 && coulombs > 0) || isinf(MIN(amps, MIN(peak_amps, coulombs))))
        return FAIL_USAGE(error, "give a limit above 0 for the current, its peak or the charge");
    for (size_t i = 0; i < COUNT(rows); i++)
        if (rows[i].value > rows[i].limit)
            return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                        "the %s over %.3g s was %.4g %s, above the limit of %.4g %s", rows[i].name,
                        draw->seconds, rows[i].value * 1e3, rows[i].unit, rows[i].limit * 1e3,
                        rows[i].unit);
    return HIL_OK;
}

hil_result hil_draw_save(const hil_draw *draw, const char *path, hil_error **error)
{
    TRY(check_figures(draw, error));
    json_t *object = json_pack("{si sf sf sf sf sf}", "version", HIL_BASELINE_FORMAT, "seconds",
                               draw->seconds, "volts", draw->volts, "amps", draw->amps, "peak_amps",
                               draw->peak_amps, "coulombs", draw->coulombs);
    char *text = hili_json_dump(object, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    hili_buffer file = {.failed = !text};
    hili_buffer_printf(&file, "%s\n", text ? text : "");
    hil_result result =
        file.failed ? FAIL_MEMORY(error) : hil_file_write(path, file.data, file.size, error);
    hili_buffer_free(&file);
    free(text);
    json_decref(object);
    return result;
}

static hil_result load(const char *path, hil_draw *out, hil_error **error)
{
    if (!hili_path_exists(path))
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "%s: there is no such baseline; save one from a good run first", path);
    json_t *object;
    TRY(hili_load_json(path, &object, error));
    double version = json_number_value(json_object_get(object, "version"));
    out->seconds = json_number_value(json_object_get(object, "seconds"));
    out->volts = json_number_value(json_object_get(object, "volts"));
    out->amps = json_number_value(json_object_get(object, "amps"));
    json_decref(object);
    if (version != HIL_BASELINE_FORMAT)
        return FAIL_USAGE(error, "%s: a baseline's \"version\" must be the number %d", path,
                          HIL_BASELINE_FORMAT);
    if (!(out->seconds > 0 && out->amps > 0))
        return FAIL_USAGE(error, "%s: a baseline needs seconds and amps above 0", path);
    return HIL_OK;
}

hil_result hil_draw_compare(const hil_draw *draw, const char *path, double tolerance,
                            hil_error **error)
{
    hil_draw base;
    if (!(tolerance >= 0 && tolerance < 1))
        return FAIL_USAGE(error, "a tolerance is a share from 0 to under 1: 0.1 is 10%%");
    TRY(check_figures(draw, error));
    TRY(load(path, &base, error));
    /* A window ends at a reading, so it overshoots by up to a gap. */
    if (fabs(draw->seconds - base.seconds) > SAME_WINDOW * base.seconds + draw->longest_gap ||
        fabs(draw->volts - base.volts) > SAME_VOLTS * base.volts)
        return FAIL_USAGE(error,
                          "%s: the baseline is of %.3g s at %.3g V, and this of %.3g s at %.3g V; "
                          "measure alike, or save a new baseline",
                          path, base.seconds, base.volts, draw->seconds, draw->volts);
    if (draw->amps > base.amps * (1 + tolerance))
        return FAIL(
            error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
            "the mean current was %.4g mA, %.0f%% above the %.4g mA in %s; %.3g%% is allowed",
            draw->amps * 1e3, (draw->amps / base.amps - 1) * 100, base.amps * 1e3, path,
            tolerance * 100);
    return HIL_OK;
}
