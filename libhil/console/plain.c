#include "console/plain.h"
#include "base/text.h"
#include "base/util.h"
#include <string.h>

int hili_colour_length(const uint8_t *data, size_t size)
{
    if (size > 1 && data[1] != '[')
        return 0;
    for (size_t at = 2; at < MIN(size, HILI_COLOUR_MAX); at++) {
        uint8_t byte = data[at];
        /* Not every final byte of ECMA-48: a panic can cut a code short, and its first letter must
         * not be taken for the code's end. */
        if (byte == 'm' || byte == 'K' || byte == 'J' || byte == 'D')
            return (int)at + 1;
        if (byte < '0' || byte > ';')
            return 0;
    }
    return size < HILI_COLOUR_MAX ? HILI_COLOUR_UNFINISHED : 0;
}

size_t hili_colour_strip(uint8_t *into, const uint8_t *data, size_t size)
{
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        int code = data[at] == HILI_ESC ? hili_colour_length(data + at, size - at) : 0;
        if (code > 0) {
            at += (size_t)code;
            continue;
        }
        const uint8_t *next = memchr(data + at + 1, HILI_ESC, size - at - 1);
        size_t run = next ? (size_t)(next - data) - at : size - at;
        memmove(into + kept, data + at, run);
        kept += run;
        at += run;
    }
    return kept;
}

size_t hili_colour_locate(const uint8_t *data, size_t size, size_t index)
{
    size_t at = 0;
    while (at < size) {
        int code = data[at] == HILI_ESC ? hili_colour_length(data + at, size - at) : 0;
        if (code <= 0 && index-- == 0)
            break;
        at += (size_t)MAX(code, 1);
    }
    return at;
}

void hili_plain_add(hili_buffer *into, const void *data, size_t size)
{
    hili_buffer bare = {0};
    if (!hili_buffer_reserve(&bare, size)) {
        into->failed = true;
        return;
    }
    size = hili_colour_strip(bare.data, data, size);
    for (size_t at = 0; at < size; at++)
        if (bare.data[at] != '\r')
            bare.data[bare.size++] = bare.data[at];
    hili_text_add_printable(into, bare.data, bare.size);
    hili_buffer_free(&bare);
}

bool hili_plain_is_noise(const void *data, size_t size)
{
    enum { ESCAPE_GROWTH = 3, TOLERATED_ONE_IN = 5 };
    hili_buffer text = {0};
    hili_plain_add(&text, data, size);
    size_t unreadable = text.size > size ? (text.size - size) / ESCAPE_GROWTH : 0;
    hili_buffer_free(&text);
    return unreadable * TOLERATED_ONE_IN > size;
}

size_t hili_plain_last_lines(const char *text, size_t size, unsigned count)
{
    size_t at = size;
    while (count--) {
        const char *end = at ? memrchr(text, '\n', at - 1) : NULL;
        if (!end)
            return 0;
        at = (size_t)(end - text) + 1;
    }
    return at;
}
