#include "modbus/fault.h"
#include "base/text.h"
#include "base/util.h"
#include "modbus/frame.h"
#include <string.h>

#define LONGEST_PAUSE (3600 * HIL_SECOND)
enum { MOST_NOISE = HIL_MODBUS_MAX_EVENT_BYTES - HIL_MODBUS_MAX_ADU };

/* SplitMix64, so that a seed means the same on every machine. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t value = *state += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static hil_result take_span(const char *name, const char *value, hil_time *out, hil_error **error)
{
    if (!value)
        return FAIL_USAGE(error, "%s takes a time, as in %s=5ms", name, name);
    TRY(hil_duration_parse(value, out, error));
    return *out > LONGEST_PAUSE ? FAIL_USAGE(error, "%s is at most an hour", name) : HIL_OK;
}

static hil_result take_probability(const char *value, double *out, hil_error **error)
{
    char *end = NULL;
    *out = value ? hili_strtod(value, &end) : 0;
    if (end && strcmp(end, "%") == 0)
        *out /= 100;
    else if (end && *end)
        *out = 0;
    return *out > 0 && *out <= 1
               ? HIL_OK
               : FAIL_USAGE(error, "probability is above 0 and at most 1, as in 0.25 or 25%%");
}

static hil_result take_term(void *into, const char *name, char *value, hil_error **error)
{
    hili_modbus_fault *fault = into;
    hili_modbus_effect *effect = &fault->effect;
    const struct {
        const char *name;
        bool *flag;
        hil_time *span;
        uint64_t *number, least, most;
        const char *usual;
    } terms[] = {
        {.name = "crc", .flag = &effect->crc},
        {.name = "drop", .flag = &effect->drop},
        {.name = "optional", .flag = &fault->optional},
        {.name = "delay", .flag = &effect->delayed, .span = &effect->delay},
        {.name = "split", .flag = &effect->split, .span = &effect->gap},
        {"address", &effect->readdressed, NULL, &effect->address, 0, UINT8_MAX, NULL},
        {"exception", NULL, NULL, &effect->exception, 1, UINT8_MAX, NULL},
        {"truncate", NULL, NULL, &effect->truncate, 1, HIL_MODBUS_MAX_ADU - 1, "1"},
        {"noise", NULL, NULL, &effect->noise, 1, MOST_NOISE, "3"},
        {"at", NULL, NULL, &effect->split_at, 1, HIL_MODBUS_MAX_ADU - 1, NULL},
        {"nth", NULL, NULL, &fault->nth, 1, INT64_MAX, NULL},
        {"count", NULL, NULL, &fault->count, 1, INT64_MAX, NULL},
        {"seed", NULL, NULL, &fault->random, 0, UINT64_MAX, NULL},
    };
    for (size_t i = 0; i < COUNT(terms); i++) {
        if (strcasecmp(name, terms[i].name) != 0)
            continue;
        if (terms[i].flag)
            *terms[i].flag = true;
        if (terms[i].span)
            return take_span(name, value, terms[i].span, error);
        if (terms[i].number)
            return hili_modbus_term_number(name, value ? value : terms[i].usual, terms[i].least,
                                           terms[i].most, terms[i].number, error);
        return value ? FAIL_USAGE(error, "%s takes no value", name) : HIL_OK;
    }
    if (strcasecmp(name, "probability") == 0)
        return take_probability(value, &fault->probability, error);
    hil_result result = hili_modbus_filter_take(&fault->filter, name, value, error);
    if (result != HIL_ERR_NOT_FOUND)
        return result;
    return FAIL_USAGE(error,
                      "'%s' is unknown; the faults are crc, drop, delay=, exception=, address=, "
                      "split=, truncate and noise, and the limits are device=, function=, table=, "
                      "register=, nth=, count=, probability= and seed=",
                      name);
}

static const char *contradiction(const hili_modbus_effect *effect)
{
    bool changes = effect->delayed || effect->split || effect->crc || effect->exception ||
                   effect->truncate || effect->noise;
    if (!changes && !effect->drop && !effect->readdressed)
        return "it names no fault, such as crc, drop or delay=50ms";
    if ((changes || effect->drop) && effect->readdressed)
        return "address= is a fault of its own, a reply from the wrong address; to limit a fault "
               "to one device, write device=";
    if (effect->split_at && !effect->split)
        return "at= belongs with split=";
    return NULL;
}

hil_result hili_modbus_fault_parse(const char *text, hili_modbus_fault *fault, hil_error **error)
{
    *fault = (hili_modbus_fault){.probability = 1, .armed = true};
    TRY(hili_modbus_terms_parse(text, "fault", take_term, fault, error));
    const char *why = contradiction(&fault->effect);
    if (why)
        return FAIL_USAGE(error, "fault '%s': %s", text ? text : "", why);
    if (!fault->count)
        fault->count = fault->nth ? 1 : UINT64_MAX;
    return HIL_OK;
}

bool hili_modbus_fault_in_force(const hili_modbus_fault *fault)
{
    return fault->armed && fault->fired < fault->count;
}

bool hili_modbus_fault_try(hili_modbus_fault *fault, const hil_modbus_event *request,
                           hili_modbus_effect *total)
{
    const hili_modbus_effect *effect = &fault->effect;
    if (!hili_modbus_fault_in_force(fault) ||
        !hili_modbus_filter_matches(&fault->filter, request) ||
        (effect->readdressed && effect->address == request->address))
        return false;
    if (++fault->matched < fault->nth ||
        (double)(next_random(&fault->random) >> 11) * 0x1p-53 >= fault->probability)
        return false;
    fault->fired++;
    total->delayed |= effect->delayed;
    total->split |= effect->split;
    total->crc |= effect->crc;
    total->drop |= effect->drop;
    total->readdressed |= effect->readdressed;
    total->delay += effect->delay;
    total->gap += effect->gap;
    total->truncate += effect->truncate;
    total->noise = MIN(total->noise + effect->noise, MOST_NOISE);
    total->split_at = effect->split_at ? effect->split_at : total->split_at;
    total->exception = effect->exception ? effect->exception : total->exception;
    total->address = effect->readdressed ? effect->address : total->address;
    if (effect->noise)
        total->noise_seed = next_random(&fault->random);
    return true;
}

size_t hili_modbus_effect_apply(const hili_modbus_effect *effect, uint8_t *frame, size_t size,
                                size_t *split_at)
{
    if (effect->readdressed) {
        frame[0] = (uint8_t)effect->address;
        hili_modbus_seal(frame, size - 2);
    }
    if (effect->crc) {
        frame[size - 2] ^= 0xff;
        frame[size - 1] ^= 0xff;
    }
    size -= MIN(effect->truncate, size - 1);
    size_t before_gap = effect->split_at ? MIN(effect->split_at, size - 1) : size / 2;
    *split_at = effect->noise + (effect->split && before_gap ? before_gap : size);
    memmove(frame + effect->noise, frame, size);
    uint64_t random = effect->noise_seed;
    for (size_t i = 0; i < effect->noise; i++)
        frame[i] = (uint8_t)next_random(&random);
    return effect->noise + size;
}
