/* The library's objects, made as the options say. */
#ifndef FLASH_SETTINGS_H
#define FLASH_SETTINGS_H

#include "options.h"

/* In each of these, `*out` is the caller's to free even after a failure. */

/* From one path that knows its own offsets, or from pairs of an offset and a file. */
hil_result settings_plan(tool *self, const flash_options *options, tool_list words, hil_plan **out);
/* `entry` is the board in the rig file, or NULL. */
hil_result settings_config(tool *self, const flash_options *options, const hil_rig_board *entry,
                           hil_esp_config **out);
hil_result settings_boot_check(tool *self, const flash_options *options, hil_boot_check **out);
/* For a command with no boot check: --timeout, or else a day. */
hil_result settings_deadline(tool *self, const char *timeout, hil_deadline *out);

#endif
