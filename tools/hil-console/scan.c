#include "commands.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report_watch(tool *self, hil_watch *watch)
{
    char *text = NULL;
    /* It decodes every fault, so it is not made where nobody reads it. */
    if ((self->json || self->evidence) && hil_watch_to_json(watch, &text, &self->error) == HIL_OK)
        tool_add_json(self, NULL, text);
    for (size_t i = 0; hil_watch_get_note(watch, i, &text, NULL) == HIL_OK; i++) {
        tool_log(self, HIL_LOG_WARNING, text);
        free(text);
    }
}

static void print_faults(hil_watch *watch)
{
    hil_fault *fault;
    for (uint64_t index = 0; hil_watch_get_fault(watch, index, &fault, NULL) == HIL_OK;) {
        char *text = NULL;
        if (hil_fault_to_text(fault, &text, NULL) == HIL_OK)
            puts(text);
        index = fault->index + 1;
        free(text);
        hil_fault_free(fault);
    }
}

static hil_result scan(tool *self, const options *given, hil_watch *watch, const char *path)
{
    hil_time span = given->timeout == UNSET ? INT64_MAX : given->timeout;
    hil_result result = hil_watch_scan(watch, strcmp(path, "-") ? path : "/dev/stdin",
                                       hil_deadline_in(span, self->cancel), &self->error);
    if (result != HIL_OK)
        return result;
    report_watch(self, watch);
    if (!self->json && hil_watch_fault_count(watch) > 1) /* the verdict has only the first */
        print_faults(watch);
    uint64_t reboots = hil_watch_reboot_count(watch);
    tool_summary(self, "no fault in %s; boots: %" PRIu64, path, hil_watch_boot_count(watch));
    result = hil_watch_check(watch, &self->error);
    if (hil_watch_fault_count(watch) > 1)
        hil_error_prefix(&self->error, "the first of %" PRIu64 " faults",
                         hil_watch_fault_count(watch));
    if (result != HIL_OK || !given->forbid_reboots || !reboots)
        return result;
    return hil_error_set(&self->error, HIL_ERR_FAILED, HIL_BLAME_UNKNOWN,
                         "reboots are forbidden, and the log has %" PRIu64, reboots);
}

void scan_command(tool *self, const options *given, const char *path)
{
    hil_watch *watch = NULL;
    if (options_watch(self, given, &watch) == HIL_OK)
        scan(self, given, watch, path);
    hil_watch_free(watch);
}
