/* Whether firmware burns eFuses when it first runs. Every result is a mask of hil_burn bits. */
#ifndef HILI_FORMAT_BURNS_H
#define HILI_FORMAT_BURNS_H

#include "base/buffer.h"

#include <hil/format/image.h>
#include <jansson.h>

unsigned hili_burns_of_image(const hil_image_info *info, const uint8_t *data, size_t size);
/* `config` is shaped like sdkconfig.json: keys without "CONFIG_". */
unsigned hili_burns_of_config(const json_t *config);

/* Appends words such as "flash encryption and secure boot". */
void hili_burns_describe(unsigned burns, hili_buffer *into);
/* An array of names such as "flash_encryption". */
json_t *hili_burns_to_json(unsigned burns);

#endif
