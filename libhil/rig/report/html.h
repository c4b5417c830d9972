/* The page, and its parts. */
#ifndef HILI_RIG_REPORT_HTML_H
#define HILI_RIG_REPORT_HTML_H

#include "rig/report/report.h"

typedef struct hili_page {
    const hil_report *report;
    hili_buffer html;
    hil_deadline deadline;
    bool beside_files; /* the page is in the run's folder, so links to its files work */
    json_t *steps;     /* see hili_page_read_steps() */
} hili_page;

/* Appends `markup`, with each "{}" replaced by the next argument, a string, escaped. All that comes
 * from a run goes through here. */
void hili_html(hili_page *page, const char *markup, ...);

typedef struct hili_words {
    char text[48];
} hili_words;

/* Numbers as words, whatever the locale. */
hili_words hili_fixed(double value, unsigned decimals);
hili_words hili_count(uint64_t count);
/* To `digits` significant ones. */
hili_words hili_rounded(double value, int digits);
hili_words hili_duration(double seconds);
hili_words hili_size(uint64_t bytes);

/* A class for the colour of an event's blame: one of the blames' names, or "". */
const char *hili_blame_class(const json_t *event);
/* A link to an event's row in the timeline, labelled with its time. */
void hili_page_time_link(hili_page *page, hili_ref ref);
/* A link to the file that an event's `data.file` names. */
void hili_page_file_link(hili_page *page, const json_t *event);
/* Says how many of a list are not shown, if any. */
void hili_page_left_out(hili_page *page, hili_list list, const char *what);

/* steps.c: an object of the steps by their number, in order of beginning. Each has `t`, `name`,
 * `kind` and `board`, and once it has ended `ended`, `outcome` and `blame`. */
json_t *hili_page_read_steps(const hil_report *report);
/* The step that a "begin" or "end" event belongs to, or NULL. */
json_t *hili_page_step(const hili_page *page, const json_t *event);
void hili_page_add_steps(hili_page *page);

hil_result hili_page_add_timeline(hili_page *page, hil_error **error);
hil_result hili_page_add_plots(hili_page *page, hil_error **error);
void hili_page_add_facts(hili_page *page);
const char *hili_page_style(void);

#endif
