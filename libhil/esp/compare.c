#include "esp/compare.h"
#include "base/util.h"
#include <string.h>

/* In sectors. A probe's round trip costs about as much as hashing one, and writing one ten times
 * that. A wide probe that fails is wasted, so the widest are for images that look unchanged. */
enum { WIDE = 128, NARROW = 8 };
/* After this many sectors in a row that differ, more are taken to, and only samples are probed. */
enum { STREAK = 4, FIRST_LEAP = 8, LONGEST_LEAP = 256 };

typedef struct scan {
    uint8_t *verdicts;
    hili_probe probe;
    void *user;
    hil_error **error;
} scan;

static hil_result look(const scan *self, uint32_t first, uint32_t count, bool *same)
{
    TRY(self->probe(self->user, first, count, same, self->error));
    if (*same || count == 1)
        memset(self->verdicts + first, *same ? HILI_SAME : HILI_DIFFERS, count);
    return HIL_OK;
}

/* Follows a streak that has reached `*next`, by leaps and then by halving, to its end. */
static hil_result follow_streak(const scan *self, uint32_t *next, uint32_t end)
{
    bool bounded = false;
    for (uint32_t leap = FIRST_LEAP; *next < end; leap = MIN(2 * leap, LONGEST_LEAP)) {
        uint32_t sample = bounded ? *next + (end - *next) / 2 : MIN(*next + leap, end) - 1;
        bool same;
        TRY(look(self, sample, 1, &same));
        if (same) {
            bounded = true;
            end = sample;
        } else {
            memset(self->verdicts + *next, HILI_DIFFERS, sample - *next);
            *next = sample + 1;
        }
    }
    return HIL_OK;
}

static uint32_t unknown_from(const scan *self, uint32_t first, uint32_t limit)
{
    uint32_t count = 0;
    while (count < limit && self->verdicts[first + count] == HILI_UNKNOWN)
        count++;
    return count;
}

/* Decides the sectors from `next` to `end`. The one before them is decided. */
static hil_result sweep(const scan *self, uint32_t next, uint32_t end, uint32_t width)
{
    uint32_t streak = self->verdicts[next - 1] == HILI_DIFFERS, suspect_end = 0;
    while (next < end) {
        if (self->verdicts[next] != HILI_UNKNOWN) {
            streak = self->verdicts[next++] == HILI_DIFFERS ? streak + 1 : 0;
            suspect_end = streak ? 0 : suspect_end;
            continue;
        }
        if (streak >= STREAK) {
            TRY(follow_streak(self, &next, next + unknown_from(self, next, end - next)));
            continue;
        }
        /* Halve a failed probe's range until its first culprit is found. */
        uint32_t limit = streak ? 1 : next < suspect_end ? (suspect_end - next + 1) / 2 : width;
        uint32_t count = unknown_from(self, next, MIN(MIN(limit, width), end - next));
        bool same;
        TRY(look(self, next, count, &same));
        if (!same) {
            suspect_end = next + count;
            width = NARROW;
        }
    }
    return HIL_OK;
}

/* An app's first and last sectors hold its hashes, so they tell whether to expect a change. */
static hil_result compare_range(const scan *self, uint32_t first, uint32_t end)
{
    bool first_same, last_same;
    TRY(look(self, first, 1, &first_same));
    if (end - first == 1)
        return HIL_OK;
    TRY(look(self, end - 1, 1, &last_same));
    return sweep(self, first + 1, end - 1, first_same && last_same ? WIDE : NARROW);
}

hil_result hili_compare(uint8_t *verdicts, uint32_t count, hili_probe probe, void *user,
                        hil_error **error)
{
    const scan self = {verdicts, probe, user, error};
    for (uint32_t first = 0; first < count;) {
        uint32_t length = unknown_from(&self, first, count - first);
        if (length)
            TRY(compare_range(&self, first, first + length));
        first += length + 1;
    }
    return HIL_OK;
}
