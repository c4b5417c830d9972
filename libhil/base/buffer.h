/* Growable bytes and arrays. */
#ifndef HILI_BASE_BUFFER_H
#define HILI_BASE_BUFFER_H

#include <hil/base.h>

/* Starts zeroed. A failed allocation sets `failed` and makes later additions do nothing, so one
 * check at the end is enough. Once `data` is set, a NUL follows its `size` bytes. */
typedef struct hili_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} hili_buffer;

/* Makes room for `extra` bytes after `size`. */
bool hili_buffer_reserve(hili_buffer *buffer, size_t extra);
void hili_buffer_add(hili_buffer *buffer, const void *data, size_t size);
void hili_buffer_printf(hili_buffer *buffer, const char *format, ...) HIL_PRINTF(2, 3);
/* Removes the first `size` bytes. */
void hili_buffer_drop(hili_buffer *buffer, size_t size);
/* The contents as a C string; "" when empty. */
const char *hili_buffer_text(const hili_buffer *buffer);
/* Hands a buffer's text to the caller, for an `out_text`. */
hil_result hili_buffer_finish(hili_buffer *text, char **out_text, hil_error **error);
/* Frees the bytes and zeroes the buffer. */
void hili_buffer_free(hili_buffer *buffer);

/* Appends a zeroed item to a malloc'ed array that only this function grows, and returns it, or
 * NULL. `array` is the address of the array's pointer. */
void *hili_array_push(void *array, size_t *count, size_t item_size);

#endif
