/* What other format code needs to know about images. */
#ifndef HILI_FORMAT_IMAGE_H
#define HILI_FORMAT_IMAGE_H

#include <hil/format/image.h>

enum { HILI_IMAGE_MAGIC = 0xE9, HILI_SECTOR = 0x1000 };

/* Gives the image that starts at `data`, whole or damaged, or NULL if these are other bytes, even
 * ones that happen to start with the magic byte. */
hil_result hili_image_probe(const uint8_t *data, size_t size, hil_image **out, hil_error **error);
/* Whether only bytes after the checksum are wrong. A ROM still runs such a bootloader. */
bool hili_image_only_hash_stale(const hil_image_info *info);
/* Whether every byte is 0xFF, as in erased flash. */
bool hili_is_erased(const uint8_t *data, size_t size);

#endif
