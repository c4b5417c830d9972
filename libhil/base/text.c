#include "base/text.h"
#include "base/util.h"
#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* The length of the printable character at `text`, or 0. RFC 3629, less what XML 1.0 forbids. */
static size_t printable_length(const uint8_t *text, size_t size)
{
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80)
        return (text[0] >= 0x20 && text[0] != 0x7f) || text[0] == '\t' || text[0] == '\n';
    size_t length = (size_t)__builtin_clz(~((uint32_t)text[0] << 24));
    if (length < 2 || length > 4 || length > size)
        return 0;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool forbidden = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
    return code < least[length] || code > 0x10ffff || forbidden ? 0 : length;
}

void hili_text_add_printable(hili_buffer *into, const void *data, size_t size)
{
    const uint8_t *text = data;
    size_t run = 0;
    for (size_t at = 0; at < size;) {
        size_t length = printable_length(text + at, size - at);
        if (length) {
            at += length;
            continue;
        }
        char escape[5] = "\\x";
        hili_hex(escape + 2, text + at, 1);
        hili_buffer_add(into, text + run, at - run);
        hili_buffer_add(into, escape, 4);
        run = ++at;
    }
    hili_buffer_add(into, size ? text + run : NULL, size - run);
}

hil_result hil_text_printable(const void *data, size_t size, char **out_text, hil_error **error)
{
    hili_buffer text = {0};
    hili_text_add_printable(&text, data, size);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}

void hili_hex(char *text, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++) {
        *text++ = "0123456789abcdef"[bytes[i] >> 4];
        *text++ = "0123456789abcdef"[bytes[i] & 15];
    }
    *text = 0;
}

enum { WORD_MAX = 64 };

/* Edits that turn `a` into `b`, ignoring case; swapping two neighbours counts as one. */
static size_t distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, WORD_MAX);
    size_t columns = strnlen(b, WORD_MAX);
    uint8_t cost[WORD_MAX + 1][WORD_MAX + 1] = {{0}};
    for (size_t i = 0; i <= WORD_MAX; i++)
        cost[i][0] = cost[0][i] = (uint8_t)i;
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            int best = MIN(cost[i - 1][j - 1] + !same, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

int hili_text_nearest(const char *word, const char *const *choices, size_t count)
{
    int nearest = -1;
    size_t limit = strlen(word) / 2 + 1;
    for (size_t i = 0; i < count; i++) {
        size_t edits = distance(word, choices[i]);
        if (edits < limit) {
            limit = edits;
            nearest = (int)i;
        }
    }
    return nearest;
}

double hili_strtod(const char *text, char **end)
{
    /* Asking for the C locale allocates nothing, and so cannot fail. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double value = strtod_l(text, end, plain);
    freelocale(plain);
    return value;
}
