/* hil-console coredump */
#ifndef HIL_CONSOLE_COREDUMP_H
#define HIL_CONSOLE_COREDUMP_H

#include "common/tool.h"

/* Reports the dumps in a file as faults, which fail the run. `elf` may be NULL. The first dump is
 * written to `core` for GDB, unless that is NULL. */
hil_result coredump_command(tool *self, const char *path, const char *elf, const char *core);

#endif
