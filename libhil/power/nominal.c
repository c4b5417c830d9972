#include "power/nominal.h"

#include "base/util.h"
#include "power/sharing.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The note is these numbers in hex, with the voltages in microvolts. */
enum { VERSION, MODEL, MOTION, FOUND, VOLTS, FROM, TO, FIELDS };
#define THIS_VERSION 1
#define MICRO 1e6

bool hili_same_setting(double a, double b)
{
    /* The coarsest supplies in the dialect table have steps of 10 mV and 10 mA. */
    return a - b < 0.0105 && b - a < 0.0105;
}

typedef struct topic {
    char text[24];
} topic;

static topic topic_of(const hil_rail_info *info)
{
    topic name;
    snprintf(name.text, sizeof name.text, "%u.volts", info->channel);
    return name;
}

/* Leaves `*out` zeroed if nothing is stored. */
static hil_result read_stored(const hil_rail_info *info, hili_nominal *out, uint64_t *model,
                              hil_error **error)
{
    char text[HILI_NOTE_SIZE];
    uint64_t fields[FIELDS];
    TRY(hili_rail_read_note(info, topic_of(info).text, text, error));
    char *next = text;
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = strtoull(next, &next, 16);
    if (text[0] && (fields[VERSION] != THIS_VERSION || fields[MOTION] > HILI_RAMPING))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                    "its stored nominal voltage is not in this libhil's format; check the supply "
                    "and empty its .volts file in the state folder");
    *model = fields[MODEL];
    *out = (hili_nominal){(double)fields[FOUND] / MICRO, (double)fields[VOLTS] / MICRO,
                          (double)fields[FROM] / MICRO, (double)fields[TO] / MICRO,
                          (hili_motion)fields[MOTION]};
    return HIL_OK;
}

hil_result hili_nominal_pending(const hil_rail_info *info, bool *out, hil_error **error)
{
    hili_nominal stored;
    uint64_t model;
    TRY(read_stored(info, &stored, &model, error));
    *out = stored.from != stored.volts || stored.to != stored.volts;
    return HIL_OK;
}

static bool explains(const hili_nominal *stored, double setpoint)
{
    return hili_same_setting(setpoint, stored->from) || hili_same_setting(setpoint, stored->to) ||
           (stored->motion == HILI_RAMPING && (setpoint > stored->from) != (setpoint > stored->to));
}

hil_result hili_nominal_load(const hil_rail_info *info, double setpoint, hili_nominal *out,
                             hil_error **error)
{
    uint64_t model;
    TRY(read_stored(info, out, &model, error));
    if (model != hili_rail_hash(HILI_HASH_START, info->model) || !explains(out, setpoint))
        *out = (hili_nominal){setpoint, setpoint, setpoint, setpoint, HILI_STEADY};
    return HIL_OK;
}

static uint64_t microvolts(double volts)
{
    return volts > 0 ? (uint64_t)(volts * MICRO * 2 + 1) / 2 : 0;
}

hil_result hili_nominal_store(const hil_rail_info *info, const hili_nominal *nominal,
                              hil_error **error)
{
    char text[HILI_NOTE_SIZE];
    snprintf(text, sizeof text, "%x %" PRIx64 " %x %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64,
             THIS_VERSION, hili_rail_hash(HILI_HASH_START, info->model), nominal->motion,
             microvolts(nominal->found), microvolts(nominal->volts), microvolts(nominal->from),
             microvolts(nominal->to));
    return hili_rail_write_note(info, topic_of(info).text, text, error);
}
