/* hil-rig's commands. Each sets self->error if it fails. */
#ifndef HIL_RIG_COMMANDS_H
#define HIL_RIG_COMMANDS_H

#include "common/target.h"
#include "report.h"

typedef struct rig_options {
    tool_target target;
    report_options report;
    const char *reason;
    bool background, print, quick;
    uint32_t retries;
    int exit_status; /* a command's own, if it is to replace that of the verdict */
} rig_options;

hil_result rig_init(tool *self, rig_options *options);
hil_result rig_show(tool *self, rig_options *options);
hil_result rig_status(tool *self, rig_options *options);
hil_result rig_check(tool *self, rig_options *options);
hil_result rig_offline(tool *self, rig_options *options);
hil_result rig_online(tool *self, rig_options *options);
hil_result rig_run(tool *self, rig_options *options);

#endif
