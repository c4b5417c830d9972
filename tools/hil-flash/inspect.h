/* The commands that only read files. Each prints its text unless --json is given. */
#ifndef HIL_FLASH_INSPECT_H
#define HIL_FLASH_INSPECT_H

#include "common/tool.h"
#include <hil/format/nvs.h>

/* image-info. An image that is not valid is described, and is then a usage error. */
hil_result inspect_image(tool *self, const char *path);
/* partitions. `table_offset` may be 0 and `output` NULL. */
hil_result inspect_partitions(tool *self, const char *path, uint32_t table_offset,
                              const char *output);

/* nvs, from a copy of the partition or of the whole flash. */
hil_result inspect_nvs(tool *self, const char *path);
/* Lists what has been parsed, and frees it. */
hil_result inspect_keys(tool *self, hil_nvs *nvs);

#endif
