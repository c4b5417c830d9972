/* What hil-console does. Each command leaves its verdict in `self`. */
#ifndef HIL_CONSOLE_COMMANDS_H
#define HIL_CONSOLE_COMMANDS_H

#include "options.h"

void scan_command(tool *self, const options *given, const char *path);
/* Reports the dumps in a file, or for NULL in the board's flash, as faults, which fail the run. */
void coredump_command(tool *self, options *given, const char *path);
/* With --until, --fail-on, --expect-fault or --timeout it is a check, and otherwise a monitor. */
void live_command(tool *self, options *given);
void unity_command(tool *self, options *given);

/* Adds the watch's faults and boots to the result's data. */
void report_watch(tool *self, hil_watch *watch);

#endif
