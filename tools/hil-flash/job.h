/* The commands that end in a boot, on one board or several. */
#ifndef FLASH_JOB_H
#define FLASH_JOB_H

#include "options.h"

/* Flashes what `words` name; with none, only resets. `check_boot` is the command's default. */
void job_run(tool *self, flash_options *options, tool_list words, bool check_boot);

#endif
