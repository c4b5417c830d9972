#include "faults.h"

#include <stdio.h>
#include <string.h>

enum value_kind { VALUE_NONE, VALUE_LEVEL, VALUE_SHARE, VALUE_BAUD, VALUE_COUNT };

static const struct {
    const char *name;
    enum value_kind value;
    const char *fallback;     /* the value when none is given */
    enum fault_event counted; /* what `times` counts, if not the fault's own firing */
} kinds[] = {
    [FAULT_NO_ANSWER] = {"no-answer", VALUE_NONE, NULL, EVENT_LINE_RESET},
    [FAULT_DEAD_RX] = {"dead-rx", VALUE_NONE, NULL, EVENT_LINE_RESET},
    [FAULT_NO_RESET] = {"no-reset", VALUE_NONE, NULL, EVENT_LINE_RESET},
    [FAULT_STUCK_BOOT_PIN] = {"stuck-boot-pin", VALUE_LEVEL, "high", EVENT_LINE_RESET},
    [FAULT_STAY_IN_DOWNLOAD] = {"stay-in-download", VALUE_NONE, NULL, EVENT_LINE_RESET},
    [FAULT_NOISE] = {"noise", VALUE_SHARE, NULL, EVENT_LINE_RESET},
    [FAULT_BAD_BAUD] = {"bad-baud", VALUE_BAUD, NULL, EVENT_LINE_RESET},
    [FAULT_STRAY_BYTE] = {"stray-byte", VALUE_COUNT, NULL, EVENT_NONE},
    [FAULT_DROP_REPLY] = {"drop-reply", VALUE_COUNT, NULL, EVENT_NONE},
    [FAULT_LOSE_PORT] = {"lose-port", VALUE_COUNT, "0", EVENT_NONE},
    [FAULT_LOSE_PORT_OUT] = {"lose-port-out", VALUE_COUNT, NULL, EVENT_NONE},
    [FAULT_LOSE_PORT_WRITING] = {"lose-port-writing", VALUE_COUNT, "4096", EVENT_NONE},
    [FAULT_IGNORE_WRITES] = {"ignore-writes", VALUE_NONE, NULL, EVENT_LINE_RESET},
    [FAULT_POWER_CUT] = {"power-cut", VALUE_COUNT, NULL, EVENT_NONE},
    [FAULT_BACK_POWER] = {"back-power", VALUE_NONE, NULL, EVENT_POWER_OFF},
    [FAULT_STUCK_RAIL] = {"stuck-rail", VALUE_NONE, NULL, EVENT_POWER_OFF},
};

static int kind_index(const char *name)
{
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (!strcasecmp(name, kinds[i].name))
            return (int)i;
    return -1;
}

static const char *parse_value(struct fault *fault, const char *text)
{
    static const char *const levels[] = {"low", "high", NULL};
    enum value_kind kind = kinds[fault->kind].value;
    if (kind == VALUE_NONE)
        return text ? "this fault takes no value" : NULL;
    if (!text)
        text = kinds[fault->kind].fallback;
    if (!text)
        return "this fault needs a value, as NAME=VALUE";
    if (kind == VALUE_LEVEL) {
        fault->value = word_index(text, levels);
        return fault->value < 0 ? "the level must be high or low" : NULL;
    }
    if (kind == VALUE_SHARE) {
        bool valid = parse_number(text, &fault->value) && fault->value >= 0 && fault->value <= 1;
        return valid ? NULL : "the rate must be a number from 0 to 1";
    }
    uint32_t number;
    if (!parse_size(text, &number))
        return "the value must be a whole number";
    fault->value = number;
    return NULL;
}

static const char *parse_option(struct fault *fault, char *text)
{
    static const char *const events[] = {"never", "power-cycle", "disconnect", NULL};
    static const char *const directions[] = {"in", "out", "both", NULL};
    const char *name = text_trim(strsep(&text, "="));
    const char *value = text ? text_trim(text) : "";
    if (!strcasecmp(name, "times"))
        return parse_uint(value, &fault->times) ? NULL : "times must be a whole number";
    if (!strcasecmp(name, "for"))
        return parse_time(value, &fault->duration) ? NULL : "for must be a time, such as 1.5s";
    if (!strcasecmp(name, "byte"))
        return parse_uint(value, &fault->byte) && fault->byte <= 0xff ? NULL : "byte is 0 to 0xff";
    if (!strcasecmp(name, "until") && word_index(value, events) >= 0) {
        fault->until = (enum fault_event)word_index(value, events);
        return NULL;
    }
    if (!strcasecmp(name, "dir") && word_index(value, directions) >= 0) {
        fault->direction = (enum direction)word_index(value, directions);
        return NULL;
    }
    return "options are times=N, until=power-cycle|disconnect, for=TIME, dir=in|out and byte=N";
}

const char *faults_add(struct faults *faults, const char *spec)
{
    char copy[256];
    if (faults->count == COUNT(faults->list))
        return "too many faults";
    if ((size_t)snprintf(copy, sizeof copy, "%s", spec) >= sizeof copy)
        return "too long";
    char *options = copy;
    char *value = strsep(&options, ",");
    int kind = kind_index(text_trim(strsep(&value, "=")));
    if (kind < 0)
        return "no such fault; --help lists them";

    struct fault fault = {.kind = (enum fault_kind)kind,
                          .times = kinds[kind].value == VALUE_COUNT,
                          .direction = DIRECTION_BOTH,
                          .byte = 0x78,
                          .duration = NEVER};
    const char *problem = parse_value(&fault, value ? text_trim(value) : NULL);
    while (!problem && options)
        problem = parse_option(&fault, strsep(&options, ","));
    if (!problem)
        faults->list[faults->count++] = fault;
    return problem;
}

static void remove_at(struct faults *faults, size_t index)
{
    faults->count--;
    memmove(&faults->list[index], &faults->list[index + 1],
            (faults->count - index) * sizeof(struct fault));
}

bool faults_clear(struct faults *faults, const char *name)
{
    int kind = kind_index(name);
    for (size_t i = faults->count; i-- > 0;)
        if (!*name || (int)faults->list[i].kind == kind)
            remove_at(faults, i);
    return !*name || kind >= 0;
}

const struct fault *fault_find(const struct faults *faults, enum fault_kind kind)
{
    for (size_t i = 0; i < faults->count; i++)
        if (faults->list[i].kind == kind)
            return &faults->list[i];
    return NULL;
}

bool fault_count(struct faults *faults, enum fault_kind kind, uint32_t amount, struct fault *out)
{
    bool fired = false;
    for (size_t i = faults->count; i-- > 0;) {
        struct fault *fault = &faults->list[i];
        if (fault->kind != kind)
            continue;
        fault->progress += amount;
        if ((double)fault->progress < fault->value)
            continue;
        fault->progress = 0;
        faults->fired++;
        fired = true;
        *out = *fault;
        if (++fault->fired == fault->times)
            remove_at(faults, i);
    }
    return fired;
}

void faults_notify(struct faults *faults, enum fault_event event)
{
    for (size_t i = faults->count; i-- > 0;) {
        struct fault *fault = &faults->list[i];
        /* A standing fault spoils `times` events, and is gone when the next one begins. */
        bool spent =
            fault->times && kinds[fault->kind].counted == event && fault->fired++ == fault->times;
        if (spent || fault->until == event)
            remove_at(faults, i);
    }
}
