/* Intel HEX. */
#ifndef HILI_FORMAT_HEX_H
#define HILI_FORMAT_HEX_H

#include "base/buffer.h"

/* Bytes at consecutive addresses. */
typedef struct hili_hex_run {
    uint32_t address;
    hili_buffer bytes;
} hili_hex_run;

typedef struct hili_hex_file {
    hili_hex_run *runs; /* sorted, with a gap between each and the next */
    size_t count;
} hili_hex_file;

/* Whether the bytes start with a record, whole or damaged. */
hil_result hili_hex_probe(const uint8_t *data, size_t size, bool *out, hil_error **error);
/* Fills a zeroed `file`, which must be freed even after a failure. */
hil_result hili_hex_parse(const void *data, size_t size, hili_hex_file *file, hil_error **error);
void hili_hex_free(hili_hex_file *file);

#endif
