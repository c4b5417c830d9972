#include "base/buffer.h"
#include "base/util.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool hili_buffer_reserve(hili_buffer *buffer, size_t extra)
{
    if (buffer->failed || extra > SIZE_MAX / 2 - buffer->size) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->size + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return true;
    size_t capacity = MAX(needed, MAX(2 * buffer->capacity, 64));
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    data[buffer->size] = 0;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void hili_buffer_add(hili_buffer *buffer, const void *data, size_t size)
{
    if (!hili_buffer_reserve(buffer, size))
        return;
    if (size)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
}

void hili_buffer_printf(hili_buffer *buffer, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->failed = true;
        return;
    }
    hili_buffer_add(buffer, text, (size_t)length);
    free(text);
}

void hili_buffer_drop(hili_buffer *buffer, size_t size)
{
    size = MIN(size, buffer->size);
    if (!size)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
    buffer->data[buffer->size] = 0;
}

const char *hili_buffer_text(const hili_buffer *buffer)
{
    return buffer->data ? (const char *)buffer->data : "";
}

void hili_buffer_free(hili_buffer *buffer)
{
    free(buffer->data);
    *buffer = (hili_buffer){0};
}

void *hili_array_push(void *array, size_t *count, size_t item_size)
{
    uint8_t *items;
    memcpy((void *)&items, array, sizeof items);
    /* The capacity is not stored: it is the power of two at or above the count. */
    if ((*count & (*count - 1)) == 0) {
        items = reallocarray(items, *count ? 2 * *count : 1, item_size);
        if (!items)
            return NULL;
        memcpy(array, (void *)&items, sizeof items);
    }
    return memset(items + (*count)++ * item_size, 0, item_size);
}

hil_result hili_buffer_finish(hili_buffer *text, char **out_text, hil_error **error)
{
    if (!hili_buffer_reserve(text, 0)) {
        hili_buffer_free(text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text->data;
    return HIL_OK;
}
