/* Finds all needles in one pass. A needle has at least 6 bytes, so wherever it lies, one of its
 * first three 4-byte grams starts at a multiple of 3: only those places are looked up. */
#include "base/buffer.h"
#include "console/signatures.h"
#include <string.h>

enum { GRAM = 4 };

static uint32_t hash(const char *text)
{
    uint32_t gram;
    memcpy(&gram, text, GRAM);
    return gram * 0x9e3779b1U >> (32 - HILI_GRAM_BITS);
}

void hili_finder_init(hili_finder *finder)
{
    /* Backwards, so that of two rows with one needle the earlier is found first. */
    for (size_t entry = hili_signature_count * HILI_GRAM_STRIDE; entry; entry--) {
        size_t row = (entry - 1) / HILI_GRAM_STRIDE;
        const char *needle = hili_signatures[row].needle;
        uint16_t *first = &finder->first[hash(needle + (entry - 1) % HILI_GRAM_STRIDE)];
        finder->length[row] = (uint8_t)strlen(needle);
        finder->next[entry] = *first;
        *first = (uint16_t)entry;
    }
}

void hili_finder_free(hili_finder *finder)
{
    for (size_t row = 0; row < hili_signature_count; row++)
        hili_pattern_free(&finder->shapes[row]);
}

size_t hili_finder_search(const hili_finder *finder, const char *text, size_t size, hili_hit *hits,
                          size_t capacity)
{
    size_t count = 0;
    for (size_t at = 0; at + GRAM <= size; at += HILI_GRAM_STRIDE) {
        for (unsigned entry = finder->first[hash(text + at)]; __builtin_expect(entry, 0);
             entry = finder->next[entry]) {
            size_t row = (entry - 1) / HILI_GRAM_STRIDE;
            size_t shift = (entry - 1) % HILI_GRAM_STRIDE;
            size_t end = at - shift + finder->length[row];
            if (shift <= at && end <= size && count < capacity &&
                !memcmp(text + at - shift, hili_signatures[row].needle, finder->length[row]))
                hits[count++] = (hili_hit){&hili_signatures[row], at - shift, end};
        }
    }
    return count;
}

static bool compile_shape(hili_pattern *shape, const hili_signature *signature)
{
    hili_buffer regex = {0};
    hili_buffer_printf(&regex, "\\G%s\\Q%s\\E(?:%s)", signature->before ? signature->before : "",
                       signature->needle, signature->after ? signature->after : "");
    if (!regex.failed)
        hili_pattern_init(shape, HIL_REGEX, regex.data, regex.size, NULL);
    hili_buffer_free(&regex);
    return shape->code;
}

bool hili_finder_confirm(hili_finder *finder, const hili_hit *hit, const char *text, size_t size,
                         bool cut)
{
    const hili_signature *signature = hit->signature;
    hili_pattern *shape = &finder->shapes[signature - hili_signatures];
    if (!signature->after && !signature->before)
        return true;
    bool found = (shape->code || compile_shape(shape, signature)) &&
                 hili_pattern_search(shape, text, size, hit->start, cut ? 0 : PCRE2_NOTEOL) > 0;
    finder->starved |= !shape->code || shape->starved;
    return found;
}
