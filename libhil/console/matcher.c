#include "console/matcher.h"
#include "base/util.h"

enum { SPAN_MAX = 1 << 20, DROP_AT = 16384 };

void hili_matcher_resume(hil_expect *expect, uint64_t offset)
{
    hili_window_start(&expect->window, offset);
    for (size_t i = 0; i < expect->count; i++) {
        expect->sought[i].from = 0;
        expect->sought[i].found = HILI_FOUND_NOTHING;
    }
}

void hili_matcher_begin(hil_expect *expect, uint64_t offset, bool rejects_only)
{
    expect->rejects_only = rejects_only;
    expect->matched = -1;
    expect->origin = offset;
    expect->gaps = 0;
    for (size_t i = 0; i < expect->count; i++)
        expect->sought[i].matched = false;
    hili_matcher_resume(expect, offset);
}

static bool in_play(const hil_expect *expect, const hili_sought *sought)
{
    return !sought->matched && (sought->rejected || !expect->rejects_only);
}

static hil_result search_one(hili_sought *sought, const hili_buffer *text, hili_sequel sequel,
                             hil_error **error)
{
    int result = hili_pattern_search(&sought->pattern, text->data, text->size, sought->from,
                                     sequel == HILI_NOTHING ? 0 : PCRE2_PARTIAL_HARD);
    if (result == PCRE2_ERROR_NOMEMORY)
        return FAIL_MEMORY(error);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH && result != PCRE2_ERROR_PARTIAL)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                    "the regex '%s' backtracks too much on this output; make it more specific",
                    hili_buffer_text(&sought->source));
    bool part = result == PCRE2_ERROR_PARTIAL && sequel == HILI_MORE;
    sought->found = result > 0 ? HILI_FOUND_WHOLE : part ? HILI_FOUND_PART : HILI_FOUND_NOTHING;
    sought->start = sought->found ? pcre2_get_startchar(sought->pattern.found) : text->size;
    sought->end = sought->found ? sought->pattern.spans[1] : text->size;
    if (sequel == HILI_MORE)
        sought->from = MAX(sought->start, text->size - MIN(text->size, part ? SPAN_MAX : SIZE_MAX));
    return HIL_OK;
}

/* Of the awaited or of the rejected patterns, the one that found at least `least` first. */
static hili_sought *earliest(hil_expect *expect, bool rejected, hili_found least)
{
    hili_sought *first = NULL;
    for (hili_sought *one = expect->sought; one < expect->sought + expect->count; one++)
        if (one->rejected == rejected && in_play(expect, one) && one->found >= least &&
            (!first || one->start < first->start))
            first = one;
    return first;
}

/* The pattern whose match no later byte can overturn, or NULL. */
static hili_sought *winner(hil_expect *expect)
{
    hili_sought *awaited = earliest(expect, false, HILI_FOUND_PART);
    hili_sought *rejected = earliest(expect, true, HILI_FOUND_WHOLE);
    hili_sought *threat = earliest(expect, true, HILI_FOUND_PART);
    if (!awaited)
        return rejected;
    if (awaited->found == HILI_FOUND_PART)
        return rejected && rejected->start <= awaited->start ? rejected : NULL;
    if (rejected && rejected->start < awaited->end)
        return rejected;
    return threat && threat->start < awaited->end ? NULL : awaited;
}

static bool keep_match(const hili_window *window, hili_sought *sought)
{
    size_t *spans = sought->pattern.spans;
    size_t count = pcre2_get_ovector_count(sought->pattern.found);
    uint64_t start = hili_window_offset(window, spans[0]);
    uint64_t end = spans[1] > spans[0] ? hili_window_offset(window, spans[1] - 1) + 1 : start;
    sought->match = (hil_match){start, end, count};
    sought->matched = true;

    /* A group in a look-around can lie outside the match. */
    size_t low = SIZE_MAX;
    size_t high = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        low = MIN(low, spans[i]);
        high = spans[i] == PCRE2_UNSET ? high : MAX(high, spans[i]);
    }
    for (size_t i = 0; i < 2 * count; i++)
        spans[i] -= spans[i] == PCRE2_UNSET ? 0 : low;
    sought->groups.size = 0;
    hili_buffer_add(&sought->groups, window->text.data + low, high - low);
    return !sought->groups.failed;
}

/* Moves the other awaited patterns past a match. Returns whether any of them is left. */
static bool pass_over(hil_expect *expect, size_t end)
{
    bool left = false;
    for (hili_sought *one = expect->sought; one < expect->sought + expect->count; one++) {
        if (one->rejected || one->matched)
            continue;
        one->from = MAX(one->from, end);
        left = true;
    }
    return left;
}

static void shrink(hil_expect *expect)
{
    size_t needed = expect->window.text.size;
    for (size_t i = 0; i < expect->count; i++)
        if (in_play(expect, &expect->sought[i]))
            needed = MIN(needed, expect->sought[i].from);
    if (needed < expect->context + DROP_AT)
        return;
    size_t spare = needed - expect->context;
    hili_window_drop(&expect->window, spare);
    for (size_t i = 0; i < expect->count; i++)
        expect->sought[i].from -= MIN(spare, expect->sought[i].from);
}

hil_result hili_matcher_search(hil_expect *expect, hili_sequel sequel, hil_error **error)
{
    if (expect->window.text.failed)
        return FAIL_MEMORY(error);
    while (expect->matched < 0) {
        for (size_t i = 0; i < expect->count; i++)
            if (in_play(expect, &expect->sought[i]))
                TRY(search_one(&expect->sought[i], &expect->window.text, sequel, error));
        hili_sought *won = winner(expect);
        if (!won) {
            shrink(expect);
            break;
        }
        if (!keep_match(&expect->window, won))
            return FAIL_MEMORY(error);
        if (won->rejected || !expect->all || !pass_over(expect, won->end))
            expect->matched = (int)(won - expect->sought);
    }
    return HIL_OK;
}

bool hili_matcher_undecided(const hil_expect *expect)
{
    for (size_t i = 0; i < expect->count; i++)
        if (in_play(expect, &expect->sought[i]) && expect->sought[i].found)
            return true;
    return false;
}

bool hili_matcher_full(const hil_expect *expect)
{
    return expect->window.text.size > 2 * SPAN_MAX;
}
