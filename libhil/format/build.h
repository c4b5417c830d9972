/* Reading builds into a plan. */
#ifndef HILI_FORMAT_BUILD_H
#define HILI_FORMAT_BUILD_H

#include "format/plan.h"

#include <jansson.h>

/* Adds a file's bytes as they are, and notes an ELF file beside it. */
hil_result hili_build_add_file(hil_plan *plan, uint32_t offset, const char *path, hili_role role,
                               bool encrypt, hil_error **error);
/* Adds Intel HEX, or a merged image at the offset that its bootloader implies. */
hil_result hili_build_add_merged(hil_plan *plan, const char *path, hil_error **error);
/* Reads an offset in a build's file. */
hil_result hili_build_offset(const char *text, uint32_t *out, hil_error **error);

/* Notes what the sdkconfig of the build in `folder` would burn, and gives its table's offset. */
hil_result hili_build_read_config(hil_plan *plan, const char *folder, uint32_t *table_offset,
                                  hil_error **error);

hil_result hili_build_add_flasher_args(hil_plan *plan, const char *path, hil_error **error);
hil_result hili_build_add_flash_args(hil_plan *plan, const char *path, hil_error **error);
hil_result hili_build_add_folder(hil_plan *plan, const char *folder, hil_error **error);

#endif
