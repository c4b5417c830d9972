#include "rig/report/html.h"
#include "base/text.h"
#include "base/util.h"
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static void add_escaped(hili_buffer *html, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "&<>\"'");
        hili_text_add_printable(html, text, plain);
        text += plain;
        const char *entity = *text == '&'   ? "&amp;"
                             : *text == '<' ? "&lt;"
                             : *text == '>' ? "&gt;"
                             : *text == '"' ? "&quot;"
                                            : "&#39;";
        if (!*text++)
            return;
        hili_buffer_add(html, entity, strlen(entity));
    }
}

void hili_html(hili_page *page, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *hole; (hole = strstr(markup, "{}")); markup = hole + 2) {
        hili_buffer_add(&page->html, markup, (size_t)(hole - markup));
        add_escaped(&page->html, va_arg(arguments, const char *));
    }
    hili_buffer_add(&page->html, markup, strlen(markup));
    va_end(arguments);
}

/* The program may have set a locale whose decimal mark is a comma, which SVG would misread. */
static hili_words with_point(hili_words words)
{
    char *comma = strchr(words.text, ',');
    if (comma)
        *comma = '.';
    return words;
}

hili_words hili_fixed(double value, unsigned decimals)
{
    hili_words words;
    snprintf(words.text, sizeof words.text, "%.*f", (int)decimals, value + 0.0);
    return with_point(words);
}

hili_words hili_count(uint64_t count)
{
    hili_words words;
    snprintf(words.text, sizeof words.text, "%" PRIu64, count);
    return words;
}

hili_words hili_rounded(double value, int digits)
{
    hili_words words;
    if (fabs(value) >= pow(10, digits - 1) && fabs(value) < 1e12)
        return hili_fixed(value, 0);
    snprintf(words.text, sizeof words.text, "%.*g", digits, value + 0.0);
    return with_point(words);
}

static hili_words with_unit(double value, const char *unit)
{
    hili_words words;
    snprintf(words.text, sizeof words.text, "%.32s %s", hili_rounded(value, 3).text, unit);
    return words;
}

hili_words hili_duration(double seconds)
{
    return seconds >= 7200  ? with_unit(seconds / 3600, "h")
           : seconds >= 120 ? with_unit(seconds / 60, "min")
           : seconds >= 1   ? with_unit(seconds, "s")
                            : with_unit(seconds * 1e3, "ms");
}

hili_words hili_size(uint64_t bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    size_t unit = 0;
    double value = (double)bytes;
    for (; value >= 1000 && unit + 1 < COUNT(units); unit++)
        value /= 1000;
    return with_unit(value, units[unit]);
}

const char *hili_blame_class(const json_t *event)
{
    return json_object_get(event, "blame") ? hil_blame_name(hili_event_blame(event)) : "";
}

void hili_page_time_link(hili_page *page, hili_ref ref)
{
    hili_html(page, "<a class=t href=\"#at-{}\">{} s</a>", hili_count(ref.offset).text,
              hili_fixed(ref.t, 3).text);
}

void hili_page_file_link(hili_page *page, const json_t *event)
{
    char safe[HILI_NAME_SIZE];
    const char *name = hili_member(hili_data(event), "file");
    hili_evidence_safe_name(safe, sizeof safe, name);
    if (page->beside_files && strcmp(safe, name) == 0)
        hili_html(page, "<a href=\"./{}\">{}</a>", name, name);
    else
        hili_html(page, "{}", name);
}

void hili_page_left_out(hili_page *page, hili_list list, const char *what)
{
    const hili_pick *pick = &page->report->lists[list];
    if (pick->count < pick->total)
        hili_html(page, "<p class=dim>{} more {} are only in " HILI_JOURNAL ".</p>\n",
                  hili_count(pick->total - pick->count).text, what);
}
