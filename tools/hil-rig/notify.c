/* hil-rig notify. It succeeds once the notice is posted, whatever the notice says. */
#include "report.h"

#include <hil/rig/notify.h>
#include <stdlib.h>

#define READ_PATIENCE (600 * HIL_SECOND)
#define POST_PATIENCE (60 * HIL_SECOND)

/* Leaves `*out_text` NULL if there is nothing to say. */
static void compose(tool *self, const report_options *options, const char *run, char **out_text)
{
    int status = options->status == UINT32_MAX ? -1 : (int)options->status;
    hil_report *report = NULL;
    hil_result result =
        hil_report_open(run, &report, hil_deadline_in(READ_PATIENCE, self->cancel), &self->error);
    if (result == HIL_ERR_NOT_FOUND && status >= 0)
        hil_error_clear(&self->error);
    else if (result == HIL_ERR_NOT_FOUND)
        hil_error_prefix(&self->error, "nothing to post without --status or --exercise");
    if (self->error)
        return;
    hil_blame blame = hil_notice_blame(report, status);
    json_object_update_new(self->data,
                           json_pack("{sb ss? ss?}", "passed", !blame, "blame",
                                     blame ? hil_blame_name(blame) : NULL, "path",
                                     report ? hil_report_get_info(report)->path : NULL));
    if (blame || !options->only_failed)
        hil_notice_compose(report, status, options->title, options->link, out_text, &self->error);
    hil_report_close(report);
}

hil_result report_notify(tool *self, const report_options *options, const char *run)
{
    char *text = NULL;
    if (options->status != UINT32_MAX && options->status > UINT8_MAX)
        return tool_usage_error(self, "--status is an exit status, from 0 to 255");
    if (options->exercise)
        hil_notice_compose_exercise(options->title, options->link, &text, &self->error);
    else
        compose(self, options, run, &text);
    if (text)
        hil_notice_post(options->url, text, hil_deadline_in(POST_PATIENCE, self->cancel),
                        &self->error);
    json_object_set_new(self->data, "posted", json_boolean(text && !self->error));
    tool_summary(self, !text               ? "the run passed, so nothing was posted"
                       : options->exercise ? "posted an exercise"
                                           : "posted the verdict");
    free(text);
    return hil_error_code(self->error);
}
