#include "net/fault_spec.h"
#include "base/util.h"
#include <ctype.h>
#include <string.h>

#define MAX_TEXT 256
#define MAX_SPAN (HIL_SECOND * 3600 * 24 * 365)
#define MAX_AMOUNT ((uint64_t)1 << 48)

typedef enum value_kind { NO_VALUE, TIME_VALUE, RATE_VALUE, OPTIONAL_BYTE } value_kind;

static const struct {
    const char *name;
    value_kind value;
    bool directed;
} kinds[] = {
    [NET_LATENCY] = {"latency", TIME_VALUE, true},
    [NET_BANDWIDTH] = {"bandwidth", RATE_VALUE, true},
    [NET_STALL] = {"stall", OPTIONAL_BYTE, true},
    [NET_TLS_STALL] = {"tls-stall", OPTIONAL_BYTE, false},
    [NET_RESET] = {"reset", OPTIONAL_BYTE, true},
    [NET_CLOSE] = {"close", OPTIONAL_BYTE, true},
    [NET_HALF_OPEN] = {"half-open", OPTIONAL_BYTE, true},
    [NET_REFUSE] = {"refuse", NO_VALUE, false},
    [NET_OUTAGE] = {"outage", NO_VALUE, false},
};

bool hili_net_fault_is_instant(const hili_net_fault_spec *spec)
{
    return !spec->at_byte &&
           (spec->kind == NET_RESET || spec->kind == NET_CLOSE || spec->kind == NET_HALF_OPEN);
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Takes "name[=value]" off the front of `*rest`. */
static const char *next_term(char **rest, const char **value)
{
    char *term = strsep(rest, ",");
    char *name = trim(strsep(&term, "="));
    *value = term ? trim(term) : NULL;
    for (char *each = name; *each; each++)
        *each = (char)(*each == '_' ? '-' : tolower((unsigned char)*each));
    return name;
}

static hil_result parse_span(const char *name, const char *value, hil_time *out, hil_error **error)
{
    if (!value)
        return FAIL_USAGE(error, "%s needs a time, as in %s=200ms", name, name);
    TRY(hil_duration_parse(value, out, error));
    if (*out <= 0 || *out > MAX_SPAN)
        return FAIL_USAGE(error, "%s must be more than 0 and at most a year", name);
    return HIL_OK;
}

static hil_result parse_count(const char *name, const char *value, uint64_t *out, hil_error **error)
{
    if (value)
        TRY(hil_number_parse(value, MAX_AMOUNT, out, error));
    if (!value || !*out)
        return FAIL_USAGE(error, "%s needs a number above 0, as in %s=100", name, name);
    return HIL_OK;
}

static hil_result parse_kind(const char *name, const char *value, hili_net_fault_spec *spec,
                             hil_error **error)
{
    size_t kind = 0;
    while (kind < COUNT(kinds) && strcmp(kinds[kind].name, name) != 0)
        kind++;
    if (kind == COUNT(kinds))
        return FAIL_USAGE(error, "it must start with latency, bandwidth, stall, tls-stall, reset, "
                                 "close, half-open, refuse or outage");
    spec->kind = (hili_net_fault_kind)kind;
    hil_time span;
    switch (kinds[kind].value) {
    case TIME_VALUE:
        TRY(parse_span(name, value, &span, error));
        spec->amount = (uint64_t)span;
        return HIL_OK;
    case RATE_VALUE: return parse_count(name, value, &spec->amount, error);
    case OPTIONAL_BYTE:
        spec->at_byte = value || kind == NET_TLS_STALL;
        return value ? hil_number_parse(value, MAX_AMOUNT, &spec->amount, error) : HIL_OK;
    default: return value ? FAIL_USAGE(error, "%s takes no value", name) : HIL_OK;
    }
}

static hil_result parse_direction(const char *value, hili_net_fault_spec *spec, hil_error **error)
{
    if (!kinds[spec->kind].directed || hili_net_fault_is_instant(spec))
        return FAIL_USAGE(error, "dir has no meaning here");
    bool both = !strcasecmp(value, "both");
    spec->directions[HIL_PROXY_DOWN] = both || !strcasecmp(value, "down");
    spec->directions[HIL_PROXY_UP] = both || !strcasecmp(value, "up");
    if (!spec->directions[HIL_PROXY_DOWN] && !spec->directions[HIL_PROXY_UP])
        return FAIL_USAGE(error, "dir is down (to the client), up (to the server) or both");
    return HIL_OK;
}

static hil_result parse_option(const char *name, const char *value, hili_net_fault_spec *spec,
                               hil_error **error)
{
    if (!strcmp(name, "dir"))
        return parse_direction(value ? value : "", spec, error);
    if (!strcmp(name, "times"))
        return parse_count(name, value, &spec->times, error);
    if (strcmp(name, "for") != 0)
        return FAIL_USAGE(error, "the options are dir, times and for; add each fault by itself");
    if (hili_net_fault_is_instant(spec))
        return FAIL_USAGE(error, "it is over at once, so it cannot last; use outage or stall");
    return parse_span(name, value, &spec->span, error);
}

static hil_result parse_terms(char *rest, hili_net_fault_spec *spec, hil_error **error)
{
    const char *value;
    const char *name = next_term(&rest, &value);
    TRY(parse_kind(name, value, spec, error));
    spec->directions[HIL_PROXY_DOWN] = true;
    spec->directions[HIL_PROXY_UP] = !spec->at_byte;
    while (rest) {
        name = next_term(&rest, &value);
        TRY(parse_option(name, value, spec, error));
    }
    return HIL_OK;
}

hil_result hili_net_fault_parse(const char *text, hili_net_fault_spec *out, hil_error **error)
{
    char copy[MAX_TEXT];
    if (!text || strlen(text) >= sizeof copy)
        return FAIL_USAGE(error, "a network fault is a text of under %d characters", MAX_TEXT);
    memcpy(copy, text, strlen(text) + 1);
    *out = (hili_net_fault_spec){0};
    hil_result result = parse_terms(copy, out, error);
    if (result != HIL_OK)
        hil_error_prefix(error, "network fault \"%s\"", text);
    return result;
}
