/* Durations and numbers, as users type them. */
#include "base/text.h"
#include "base/util.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST ((hil_time)366 * 24 * 3600 * HIL_SECOND)

typedef struct unit {
    const char *name;
    int64_t size;
} unit;

/* The size of the unit that `text` names, or 0. */
static int64_t unit_size(const char *text, const unit *units, size_t count)
{
    text += strspn(text, " ");
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(text, units[i].name) == 0)
            return units[i].size;
    return 0;
}

hil_result hil_duration_parse(const char *text, hil_time *out, hil_error **error)
{
    static const unit units[] = {{"", HIL_SECOND},        {"us", HIL_US},
                                 {"ms", HIL_MS},          {"s", HIL_SECOND},
                                 {"m", 60 * HIL_SECOND},  {"min", 60 * HIL_SECOND},
                                 {"h", 3600 * HIL_SECOND}};
    char *end;
    double value = hili_strtod(text, &end);
    bool decimal = end != text && end == text + strspn(text, "0123456789.");
    int64_t size = decimal ? unit_size(end, units, COUNT(units)) : 0;
    if (!size)
        return FAIL_USAGE(error, "'%s' is not a duration such as 250ms, 10s or 2m", text);
    if (value * (double)size > (double)LONGEST)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE, "'%s' is longer than a year", text);
    *out = (hil_time)(value * (double)size + 0.5); // NOLINT(bugprone-incorrect-roundings): >= 0
    return HIL_OK;
}

hil_result hil_number_parse(const char *text, uint64_t max, uint64_t *out, hil_error **error)
{
    static const unit units[] = {
        {"", 1}, {"k", 1 << 10}, {"kb", 1 << 10}, {"m", 1 << 20}, {"mb", 1 << 20}};
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    bool overflow = errno == ERANGE;
    uint64_t size =
        isdigit((unsigned char)*text) ? (uint64_t)unit_size(end, units, COUNT(units)) : 0;
    if (!size)
        return FAIL_USAGE(error, "'%s' is not a number such as 4096, 0x1000 or 4K", text);
    if (overflow || value > max / size)
        return FAIL_USAGE(error, "'%s' is more than %" PRIu64, text, max);
    *out = value * size;
    return HIL_OK;
}
