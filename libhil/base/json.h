/* JSON output, on jansson. */
#ifndef HILI_BASE_JSON_H
#define HILI_BASE_JSON_H

#include "base/buffer.h"
#include <jansson.h>

/* A JSON string from any bytes, made printable by hili_text_add_printable(). */
json_t *hili_json_bytes(const void *data, size_t size);
/* The same from a C string; null for NULL. */
json_t *hili_json_text(const char *text);
/* Dumps `value` on one line and releases it. A NULL `value` is reported as out of memory. */
hil_result hili_json_finish(json_t *value, char **out_text, hil_error **error);
/* The same, onto the end of a buffer. */
void hili_json_add(hili_buffer *into, json_t *value);

#endif
