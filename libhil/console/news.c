/* Tells the stream's observer of faults, once their reports are whole. */
#include "base/util.h"
#include "console/session_state.h"
#include <stdlib.h>

static void tell(hil_console *console, const hili_observer *observer, const hil_fault *fault)
{
    char *text = NULL, *json = NULL;
    hil_fault_to_text(fault, &text, NULL);
    hil_fault_to_json(fault, &json, NULL);
    hili_observer_tell(observer,
                       (hili_news){.time = hil_stream_time_of(console->stream, fault->offset),
                                   .kind = "fault",
                                   .text = text ? text : fault->text,
                                   .blame = fault->expected ? HIL_BLAME_NONE : fault->blame,
                                   .json = json,
                                   .offset = fault->offset});
    free(text);
    free(json);
}

void hili_console_tell_faults(hil_console *console, uint64_t last)
{
    hili_observer observer = hili_stream_observer(console->stream);
    if (!observer.tell)
        return;
    hili_watch_lock(console->watch);
    uint64_t next = console->faults_told;
    if (last != HILI_NOWHERE)
        console->faults_told = MAX(next, last + 1);
    hili_watch_unlock(console->watch);
    for (hil_fault *fault;
         next <= last && !hil_watch_get_fault(console->watch, next, &fault, NULL);) {
        if (fault->index <= last)
            tell(console, &observer, fault);
        next = fault->index + 1;
        hil_fault_free(fault);
    }
}
