/* hil-console's command line, and the watch that it describes. */
#ifndef HIL_CONSOLE_OPTIONS_H
#define HIL_CONSOLE_OPTIONS_H

#include "common/target.h"
#include <hil/console.h>

/* A duration that was not given. */
#define UNSET ((hil_time) - 1)
#define DEFAULT_SETTLE (500 * HIL_MS)

typedef struct options {
    tool_target target;
    uint32_t baud;
    bool reset;
    hil_time timeout, settle;

    tool_list elves, signatures, allowed;
    bool regex, forbid_reboots;

    tool_list send, until, fail_on, faults;
    const char *core;

    tool_list names, groups, attributes;
    const char *junit;
    bool list, reset_each, run_ignored;
} options;

hil_syntax options_syntax(const options *given);
/* A watch with the ELF files, signatures and allow-list. */
hil_result options_watch(tool *self, const options *given, hil_watch **out);
/* The kinds that --expect-fault names, or 0. */
hil_result options_faults(tool *self, const options *given, unsigned *out);

#endif
