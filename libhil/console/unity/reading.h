/* Unity's result lines and summary, plain or from a fixture. No I/O. */
#ifndef HILI_CONSOLE_UNITY_READING_H
#define HILI_CONSOLE_UNITY_READING_H

#include "base/buffer.h"
#include <hil/console/unity.h>

enum { HILI_CASES_MAX = 100000 };

typedef struct hili_outcome {
    hili_buffer name, group, file, message;
    unsigned line;
    bool decided; /* otherwise the case has only begun */
    hil_verdict verdict;
    uint64_t start, end; /* the offsets of its output */
} hili_outcome;

/* The cases up to one summary. Starts zeroed, but for the first three fields. */
typedef struct hili_reading {
    const char *expected; /* the name of the only case, if it was started from the menu */
    uint64_t start;       /* of the first line */
    uint64_t offset;      /* after the last line */
    hili_outcome *outcomes;
    size_t count;
    bool announced; /* the last case came from a "Running NAME..." line, which any app may print */
    bool fixture, verbose, in_fixture_case;
    size_t dots; /* a quiet fixture prints one for each case that it runs */
    bool starved;

    bool summarised, concluded; /* the counts have come; the word after them has */
    unsigned long tests, failures, ignored;
    bool said_fail;
} hili_reading;

/* `line` is printable and has no line end. Returns whether it is one of Unity's. */
bool hili_reading_line(hili_reading *reading, const char *line, uint64_t end);
/* The case that has begun and has no result, or NULL. */
hili_outcome *hili_reading_running(hili_reading *reading);
/* Whether there is more than an announcement. */
bool hili_reading_begun(const hili_reading *reading);
/* Appends why the result lines and the summary do not prove the run, if they do not. */
void hili_reading_doubt(const hili_reading *reading, hili_buffer *into);
void hili_reading_free(hili_reading *reading);

#endif
