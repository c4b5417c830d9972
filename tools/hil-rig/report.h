/* hil-rig report and notify: what a run's evidence says. */
#ifndef HIL_RIG_TOOL_REPORT_H
#define HIL_RIG_TOOL_REPORT_H

#include "common/tool.h"

typedef struct report_options {
    tool_option options[8]; /* give this to tool_start() in a TOOL_GROUP row */
    const char *output, *url, *title, *link;
    uint32_t status; /* UINT32_MAX if it was not given */
    bool exercise, only_failed;
} report_options;

void report_options_init(report_options *options);
/* `run` may be NULL. */
hil_result report_write(tool *self, const report_options *options, const char *run);
hil_result report_notify(tool *self, const report_options *options, const char *run);

#endif
