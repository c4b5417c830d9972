#include "report.h"

#include <hil/rig/report.h>
#include <stdlib.h>

void report_options_init(report_options *options)
{
    *options = (report_options){
        .status = UINT32_MAX,
        .options = {
            {"output|o", TOOL_TEXT, (void *)&options->output, "FILE",
             "report: write here (report.html in the run's folder)"},
            {"url", TOOL_TEXT, (void *)&options->url, "URL",
             "notify: the webhook ($HIL_WEBHOOK_URL)"},
            {"exercise", TOOL_FLAG, &options->exercise, NULL, "notify: only try the webhook out"},
            {"status", TOOL_NUMBER, &options->status, "N",
             "notify: the job's exit status, in case it left no run"},
            {"only-failed", TOOL_FLAG, &options->only_failed, NULL,
             "notify: say nothing of a pass"},
            {"title", TOOL_TEXT, (void *)&options->title, "TEXT", "notify: such as nightly"},
            {"link", TOOL_TEXT, (void *)&options->link, "URL", "notify: a page (the CI job's)"},
        }};
}

hil_result report_write(tool *self, const report_options *options, const char *run)
{
    hil_deadline deadline = hil_deadline_in(3600 * HIL_SECOND, self->cancel);
    hil_report *report;
    char *json = NULL, *path = NULL;
    if (hil_report_open(run, &report, deadline, &self->error) != HIL_OK)
        return hil_error_code(self->error);
    if (hil_report_to_json(report, &json, &self->error) == HIL_OK)
        tool_add_json(self, NULL, json);
    if (hil_report_write_html(report, options->output, &path, deadline, &self->error) == HIL_OK) {
        json_object_set_new(self->data, "report", json_string(path));
        tool_summary(self, "%s", path);
    }
    free(path);
    hil_report_close(report);
    return hil_error_code(self->error);
}
