/* A series as SVG. Each column of the plot keeps its least and its greatest sample, so that no
 * spike is lost however many samples there are. */
#include "base/trend.h"
#include "base/util.h"
#include "base/wait.h"
#include "rig/report/html.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEFT = 70, WIDTH = 900, TOP = 18, HEIGHT = 170, PIECE = 4096, FEW = 60, MOST_MARKS = 40 };

typedef struct column {
    bool used;
    hil_sample least, most;
} column;

typedef struct plot {
    hili_fit fit;
    double from, to, low, high; /* what the axes span; the first two on the samples' clock */
    double shift;               /* from that clock to the run's */
    column columns[WIDTH + 1];
    hil_sample piece[PIECE];
} plot;

static void take(plot *self, hil_sample sample, double scale)
{
    hili_fit_add(&self->fit, sample);
    double position = (sample.seconds - self->from) * scale;
    column *at = &self->columns[position > 0 ? (size_t)MIN(position, WIDTH) : 0];
    if (!at->used || sample.value < at->least.value)
        at->least = sample;
    if (!at->used || sample.value > at->most.value)
        at->most = sample;
    at->used = true;
}

static hil_result read_samples(plot *self, FILE *file, uint64_t count, hil_deadline deadline)
{
    double scale = self->to > self->from ? WIDTH / (self->to - self->from) : 0;
    self->fit = (hili_fit){0};
    memset(self->columns, 0, sizeof self->columns);
    fseeko(file, 0, SEEK_SET);
    for (size_t got; (got = fread(self->piece, sizeof *self->piece, MIN(count, PIECE), file));
         count -= got) {
        TRY(hil_deadline_check(deadline));
        for (size_t i = 0; i < got; i++)
            if (isfinite(self->piece[i].seconds) && isfinite(self->piece[i].value))
                take(self, self->piece[i], scale);
    }
    return HIL_OK;
}

static double seconds_at(FILE *file, uint64_t index)
{
    hil_sample sample;
    bool read = !fseeko(file, (off_t)(index * sizeof sample), SEEK_SET) &&
                fread(&sample, sizeof sample, 1, file);
    return read ? sample.seconds : 0;
}

/* Samples nearly always come in order, and then one pass is enough. */
static hil_result measure(plot *self, FILE *file, uint64_t count, hil_deadline deadline)
{
    self->from = seconds_at(file, 0);
    self->to = seconds_at(file, count - 1);
    TRY(read_samples(self, file, count, deadline));
    if (self->from == self->fit.first && self->to == self->fit.last)
        return HIL_OK;
    self->from = self->fit.first;
    self->to = self->fit.last;
    return read_samples(self, file, count, deadline);
}

static double shift_of(const hil_report *report, const json_t *series)
{
    double shift = -(double)report->header.origin / HIL_SECOND;
    HILI_EACH_EVENT (align, report, HILI_ALIGNS)
        if (!strcmp(hili_member(hili_data(align), "file"), hili_member(hili_data(series), "file")))
            shift = json_number_value(json_object_get(align, "t")) -
                    json_number_value(json_object_get(hili_data(align), "seconds"));
    return shift;
}

static hili_words x_of(const plot *self, double seconds)
{
    double span = self->to - self->from;
    return hili_fixed(LEFT + WIDTH * (span > 0 ? (seconds - self->from) / span : 0.5), 1);
}

static hili_words y_of(const plot *self, double value)
{
    return hili_fixed(TOP + HEIGHT * (self->high - value) / (self->high - self->low), 1);
}

/* 1, 2 or 5 times a power of ten, such that `span` has about `count` of them. */
static double tick_step(double span, double count)
{
    double power = pow(10, floor(log10(span / count))), rest = span / count / power;
    return power * (rest > 5 ? 10 : rest > 2 ? 5 : rest > 1 ? 2 : 1);
}

static hili_words tick_label(double value, double step)
{
    return hili_rounded(value, (int)MIN(MAX(log10(fabs(value) / step + 1) + 2, 3), 15));
}

static void add_value_axis(hili_page *page, const plot *self)
{
    double step = tick_step(self->high - self->low, 5), first = ceil(self->low / step);
    for (int i = 0; i < 12 && (first + i) * step <= self->high; i++) {
        hili_words y = y_of(self, (first + i) * step);
        hili_html(page, "<path class=grid d=\"M70 {}h900\"/><text class=y x=64 y={}>{}</text>",
                  y.text, y.text, tick_label((first + i) * step, step).text);
    }
}

/* A waveform of microseconds is labelled from its own start, which the caption gives. */
static void add_time_axis(hili_page *page, const plot *self)
{
    double span = self->to - self->from;
    if (!(span > 0))
        return;
    bool brief = span < 0.05;
    double unit = !brief ? 1 : span < 2e-6 ? 1e-9 : span < 2e-3 ? 1e-6 : 1e-3;
    const char *name = !brief ? "s" : span < 2e-6 ? "ns" : span < 2e-3 ? "µs" : "ms";
    double zero = brief ? self->from : -self->shift;
    double step = tick_step(span, 9), first = ceil((self->from - zero) / step);
    for (int i = 0; i < 12 && zero + (first + i) * step <= self->to; i++) {
        hili_words x = x_of(self, zero + (first + i) * step);
        hili_html(page, "<path class=grid d=\"M{} 18v170\"/><text x={} y=204>{}{} {}</text>",
                  x.text, x.text, brief ? "+" : "",
                  tick_label((first + i) * step / unit, step / unit).text, name);
    }
}

static void add_marks(hili_page *page, const plot *self, hili_list list)
{
    const hili_pick *pick = &page->report->lists[list];
    double labelled = -INFINITY;
    unsigned drawn = 0;
    for (size_t i = 0; i < pick->count && drawn < MOST_MARKS; i++) {
        double at = pick->kept[i].t - self->shift;
        json_t *event = at >= self->from - 1e-6 && at <= self->to + 1e-6
                            ? hili_report_load(page->report, pick->kept[i])
                            : NULL;
        if (!event)
            continue;
        char text[200], label[25];
        snprintf(text, sizeof text, "%s", hili_member(event, "text"));
        snprintf(label, sizeof label, "%s", hili_member(event, "text"));
        hili_words x = x_of(self, MIN(MAX(at, self->from), self->to));
        hili_html(
            page,
            "<a class=\"{}\" href=\"#at-{}\"><title>{}</title><path class=mark d=\"M{} 14v174\"/>",
            hili_blame_class(event), hili_count(pick->kept[i].offset).text, text, x.text);
        if (list == HILI_MARKERS && at - labelled > (self->to - self->from) / 8) {
            hili_html(page, "<text x={} y=10>{}</text>", x.text, label);
            labelled = at;
        }
        hili_html(page, "</a>");
        json_decref(event);
        drawn++;
    }
}

static void add_curve(hili_page *page, const plot *self, hil_trend trend)
{
    hili_html(page, "<polyline class=curve points=\"");
    for (const column *at = self->columns; at <= self->columns + WIDTH; at++) {
        bool rises = at->least.seconds <= at->most.seconds;
        const hil_sample ends[] = {rises ? at->least : at->most, rises ? at->most : at->least};
        for (size_t i = 0; at->used && i < (ends[0].value == ends[1].value ? 1U : 2U); i++)
            hili_html(page, "{},{} ", x_of(self, ends[i].seconds).text,
                      y_of(self, ends[i].value).text);
    }
    hili_html(page, "\"/>");
    for (const column *at = self->columns; trend.count <= FEW && at <= self->columns + WIDTH; at++)
        if (at->used)
            hili_html(page, "<circle r=2.5 cx={} cy={} />", x_of(self, at->most.seconds).text,
                      y_of(self, at->most.value).text);
    if (trend.count > 2 && trend.seconds >= 0.05)
        hili_html(page, "<path class=trend d=\"M70 {}L970 {}\"/>",
                  y_of(self, trend.mean + trend.slope * (self->from - self->fit.mean_time)).text,
                  y_of(self, trend.mean + trend.slope * (self->to - self->fit.mean_time)).text);
}

static void add_caption(hili_page *page, const plot *self, const char *unit, hil_trend trend)
{
    hili_html(page, " <span class=dim>{} samples from {} s; {} to {}, mean {} {}",
              hili_count(trend.count).text, hili_fixed(self->from + self->shift, 6).text,
              hili_rounded(trend.least, 4).text, hili_rounded(trend.most, 4).text,
              hili_rounded(trend.mean, 4).text, unit);
    bool hours = trend.seconds >= 600;
    if (trend.count > 2 && trend.seconds >= 0.05)
        hili_html(
            page, "; trend {} ± {} {}/{}", hili_rounded(trend.slope * (hours ? 3600 : 1), 3).text,
            hili_rounded(trend.slope_error * (hours ? 3600 : 1), 2).text, unit, hours ? "h" : "s");
    hili_html(page, "</span>");
}

static void draw(hili_page *page, plot *self, const json_t *series)
{
    hil_trend trend = hili_fit_trend(&self->fit);
    double margin = MAX((trend.most - trend.least) / 12, fabs(trend.most) * 1e-9);
    if (trend.most == trend.least)
        margin = MAX(fabs(trend.most) / 10, 1e-9);
    self->low = trend.least - margin;
    self->high = trend.most + margin;
    self->shift = shift_of(page->report, series);
    add_caption(page, self, hili_member(hili_data(series), "unit"), trend);
    hili_html(page, "</figcaption><svg viewBox=\"0 0 1000 212\" role=img aria-label=\"{}\">",
              hili_member(series, "text"));
    add_value_axis(page, self);
    add_time_axis(page, self);
    add_curve(page, self, trend);
    add_marks(page, self, HILI_MARKERS);
    add_marks(page, self, HILI_FAILURES);
    hili_html(page, "</svg>");
}

static hil_result add_plot(hili_page *page, plot *self, const json_t *series)
{
    uint64_t size = 0;
    FILE *file = hili_report_open_file(page->report, series, "", &size);
    self->fit = (hili_fit){0};
    hil_result result = size >= sizeof(hil_sample)
                            ? measure(self, file, size / sizeof(hil_sample), page->deadline)
                            : HIL_OK;
    if (file)
        fclose(file);
    hili_html(page, "<figure class=card><figcaption><b>{}</b> {}", hili_member(series, "text"),
              hili_member(series, "board"));
    if (self->fit.count)
        draw(page, self, series);
    else
        hili_html(page, " <span class=dim>no samples</span></figcaption>");
    hili_html(page, "</figure>\n");
    return result;
}

hil_result hili_page_add_plots(hili_page *page, hil_error **error)
{
    if (!page->report->lists[HILI_SERIES].count)
        return HIL_OK;
    plot *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    hil_result result = HIL_OK;
    hili_html(page, "<section id=plots><h2>Plots</h2>\n");
    HILI_EACH_EVENT (series, page->report, HILI_SERIES)
        if (result == HIL_OK)
            result = add_plot(page, self, series);
    free(self);
    hili_page_left_out(page, HILI_SERIES, "series");
    hili_html(page, "</section>\n");
    return hili_wait_error(error, result, HIL_BLAME_UNKNOWN, "plotting %s", page->report->path);
}
