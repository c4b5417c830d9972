/* The inside of a hil_expect: deciding on bytes as they come. It does no I/O. */
#ifndef HILI_CONSOLE_MATCHER_H
#define HILI_CONSOLE_MATCHER_H

#include "console/pattern.h"
#include "console/window.h"

typedef enum hili_found { HILI_FOUND_NOTHING, HILI_FOUND_PART, HILI_FOUND_WHOLE } hili_found;

typedef struct hili_sought {
    hili_pattern pattern;
    hili_buffer source;
    hil_syntax syntax;
    bool rejected;

    /* Indices in the window. */
    size_t from; /* no match starts before it */
    size_t start, end;
    hili_found found;

    bool matched;
    hil_match match;
    hili_buffer groups; /* the bytes that the groups cover, which `pattern.spans` then indexes */
} hili_sought;

struct hil_expect {
    hili_sought *sought;
    size_t count;
    bool all;
    size_t context; /* how much to keep before a possible match, for look-behinds */

    hili_window window;
    bool rejects_only;
    int matched;
    uint64_t origin;
    unsigned gaps;
};

/* What may follow the bytes so far. */
typedef enum hili_sequel {
    HILI_MORE,    /* anything: a match that could still change decides nothing */
    HILI_LOST,    /* bytes that we shall never see: such a match is dropped */
    HILI_NOTHING, /* silence: it stands as it is */
} hili_sequel;

/* Forgets the last wait. */
void hili_matcher_begin(hil_expect *expect, uint64_t offset, bool rejects_only);
/* Goes on at `offset`, so that no match spans the place. */
void hili_matcher_resume(hil_expect *expect, uint64_t offset);
/* Searches the window. `matched` is set once the wait is decided. */
hil_result hili_matcher_search(hil_expect *expect, hili_sequel sequel, hil_error **error);
/* Whether silence could decide the wait. */
bool hili_matcher_undecided(const hil_expect *expect);
/* Whether the window has outgrown its limit, and must be searched to shrink it. */
bool hili_matcher_full(const hil_expect *expect);

/* Appends the awaited patterns that have not matched, quoted. */
void hili_matcher_describe(const hil_expect *expect, hili_buffer *into);
/* Appends the line of `text` that is most like one of them, if any is much like it. */
void hili_matcher_nearest_miss(const hil_expect *expect, const char *text, hili_buffer *into);

#endif
