/* Explains a wait that found nothing. */
#include "base/text.h"
#include "base/util.h"
#include "console/matcher.h"
#include <ctype.h>
#include <string.h>

enum { WORDS_MAX = 64, WORDS_MIN = 3, SHOWN_MAX = 200 };

static bool missing(const hili_sought *sought)
{
    return !sought->rejected && !sought->matched;
}

void hili_matcher_describe(const hil_expect *expect, hili_buffer *into)
{
    const char *joint = "";
    for (const hili_sought *one = expect->sought; one < expect->sought + expect->count; one++) {
        if (!missing(one))
            continue;
        hili_buffer_printf(into, "%s'", joint);
        hili_text_add_printable(into, one->source.data, MIN(one->source.size, SHOWN_MAX));
        hili_buffer_printf(into, "'");
        joint = expect->all ? " and " : " or ";
    }
}

/* The characters that a pattern spells out. A rough reading of a regex is enough for a hint. */
static size_t words_of(const hili_sought *sought, char *words)
{
    const char *text = hili_buffer_text(&sought->source);
    size_t count = 0;
    for (; *text && count < WORDS_MAX; text++) {
        const char *close = *text == '['   ? strchr(text, ']')
                            : *text == '{' ? strchr(text, '}')
                                           : NULL;
        bool escaped = sought->syntax == HIL_REGEX && *text == '\\' && text[1];
        text += escaped;
        bool special =
            escaped ? isalnum((unsigned char)*text) : strchr("^$.|?*+()[{", *text) != NULL;
        if (sought->syntax == HIL_LITERAL || !special)
            words[count++] = *text;
        else if (close)
            text = close;
    }
    return count;
}

/* The fewest edits that put `words` somewhere in `line`, ignoring case (Sellers, 1980). */
static size_t edits_to_find(const char *words, size_t count, const char *line, size_t size)
{
    size_t cost[WORDS_MAX + 1];
    size_t best = count;
    for (size_t i = 0; i <= count; i++)
        cost[i] = i;
    for (size_t at = 0; at < size; at++) {
        size_t diagonal = 0;
        int letter = tolower((unsigned char)line[at]);
        for (size_t i = 1; i <= count; i++) {
            size_t replaced = diagonal + (tolower((unsigned char)words[i - 1]) != letter);
            diagonal = cost[i];
            cost[i] = MIN(replaced, MIN(cost[i], cost[i - 1]) + 1);
        }
        best = MIN(best, cost[count]);
    }
    return best;
}

void hili_matcher_nearest_miss(const hil_expect *expect, const char *text, hili_buffer *into)
{
    const char *nearest = NULL;
    double least = 0.4; /* edits per character */
    for (const hili_sought *one = expect->sought; one < expect->sought + expect->count; one++) {
        char words[WORDS_MAX];
        size_t count = missing(one) ? words_of(one, words) : 0;
        for (const char *line = text; count >= WORDS_MIN && *line; line += strspn(line, "\n")) {
            size_t size = strcspn(line, "\n");
            double share = (double)edits_to_find(words, count, line, size) / (double)count;
            if (share <= least) {
                least = share;
                nearest = line;
            }
            line += size;
        }
    }
    if (nearest)
        hili_buffer_printf(into, "\nnearest miss: %.*s",
                           (int)MIN(strcspn(nearest, "\n"), SHOWN_MAX), nearest);
}
