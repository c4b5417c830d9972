/* Voltage and current: the limits, dips and ramps, and getting back to the nominal voltage. */
#include "base/util.h"
#include "base/wait.h"
#include "power/nominal.h"
#include "power/rail.h"
#include "power/recovery.h"
#include "power/sharing.h"
#include <math.h>
#include <stdio.h>

#define RAMP_STEP (5 * HIL_MS)
/* An output that is off has this long to fall below a share of its setpoint, or to next to 0. */
#define DISCHARGE_TIME (2 * HIL_SECOND)
#define STILL_ON_SHARE 0.9
#define DEAD_VOLTS 0.5
#define LARGEST_SETTING 10000
/* Covers the rounding of a stored voltage. */
#define SLACK 1e-6

typedef struct request {
    double value;
    hil_time span;
    hil_time achieved;
    bool changed;
} request;

hil_result hili_supply_read_setpoint(hil_rail *rail, hil_deadline deadline, hil_error **error)
{
    return rail->ops->get_volts(rail->state, &rail->setpoint, deadline, error);
}

static double limit_of(const hil_rail *rail, const hili_nominal *nominal)
{
    return rail->max_volts > 0 ? rail->max_volts : MAX(nominal->found, rail->setpoint);
}

static hil_result check_limit(const hil_rail *rail, const hili_nominal *nominal, double volts,
                              hil_error **error)
{
    double limit = limit_of(rail, nominal);
    if (volts <= limit + SLACK)
        return HIL_OK;
    if (rail->max_volts > 0)
        return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_USAGE,
                    "%g V is above the rail's max_volts of %g V", volts, limit);
    return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_USAGE,
                "%g V is above the %g V that the supply was found at; give the rail a max_volts "
                "to allow more",
                volts, limit);
}

/* For calls that would put out, or come back to, the present setpoint. */
static hil_result check_setpoint(const hil_rail *rail, hil_error **error)
{
    if (rail->max_volts > 0 && rail->setpoint > rail->max_volts + SLACK)
        return FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_RIG,
                    "the supply is set to %g V, above the rail's max_volts of %g V; set it lower "
                    "first",
                    rail->setpoint, rail->max_volts);
    return HIL_OK;
}

static hil_result confirm(hil_rail *rail, double volts, hil_deadline deadline, hil_error **error)
{
    TRY(hili_supply_read_setpoint(rail, deadline, error));
    if (!hili_same_setting(rail->setpoint, volts))
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "it was set to %g V but reads back %g V", volts, rail->setpoint);
    return HIL_OK;
}

static hil_result note(const hil_rail *rail, hili_nominal nominal, hili_motion motion, double to,
                       hil_error **error)
{
    nominal.motion = motion;
    nominal.from = rail->setpoint;
    nominal.to = to;
    return hili_nominal_store(&rail->info, &nominal, error);
}

static hil_result apply(hil_rail *rail, double volts, hil_time *taken_at, hil_deadline deadline,
                        hil_error **error)
{
    TRY(rail->ops->set_volts(rail->state, volts, deadline, error));
    if (taken_at)
        *taken_at = hil_now();
    TRY(confirm(rail, volts, deadline, error));
    hili_log(&rail->logger, HIL_LOG_INFO, "%s: %g V", rail->uri.name, volts);
    rail->setpoint = volts;
    return HIL_OK;
}

/* Sets the voltage that the supply is to stay at. */
static hil_result settle(hil_rail *rail, const hili_nominal *nominal, double volts,
                         hil_deadline deadline, hil_error **error)
{
    TRY(apply(rail, volts, NULL, deadline, error));
    return note(rail, *nominal, HILI_STEADY, volts, error);
}

static void announce(hil_rail *rail, const char *verb, double volts)
{
    char label[48];
    snprintf(label, sizeof label, "%s to %g V", verb, volts);
    hili_rail_announce(rail, HIL_MARK_NOTE, label);
}

static hil_result return_to_nominal(hil_rail *rail, const hili_nominal *nominal, bool *changed,
                                    hil_deadline deadline, hil_error **error)
{
    *changed = !hili_same_setting(rail->setpoint, nominal->volts);
    if (!*changed)
        return note(rail, *nominal, HILI_STEADY, rail->setpoint, error);
    TRY(check_limit(rail, nominal, nominal->volts, error));
    announce(rail, "restore", nominal->volts);
    return settle(rail, nominal, nominal->volts, deadline, error);
}

static hil_result load(hil_rail *rail, hili_nominal *out, hil_deadline deadline, hil_error **error)
{
    if (isnan(rail->setpoint))
        TRY(hili_supply_read_setpoint(rail, deadline, error));
    return hili_nominal_load(&rail->info, rail->setpoint, out, error);
}

/* A killed dip is undone before anything builds on the voltage that it left. */
static hil_result recover(hil_rail *rail, const hili_nominal *nominal, hil_deadline deadline,
                          hil_error **error)
{
    bool changed;
    if (nominal->motion == HILI_STEADY)
        return HIL_OK;
    return return_to_nominal(rail, nominal, &changed, deadline, error);
}

hil_result hili_supply_prepare_on(hil_rail *rail, hil_deadline deadline, hil_error **error)
{
    hili_nominal nominal;
    TRY(hili_supply_read_setpoint(rail, deadline, error));
    TRY(load(rail, &nominal, deadline, error));
    TRY(recover(rail, &nominal, deadline, error));
    return check_setpoint(rail, error);
}

/* The output's own state is only the supply's word; its meter is a second opinion. */
hil_result hili_supply_confirm_off(hil_rail *rail, hil_deadline deadline, hil_error **error)
{
    for (hil_time limit = hil_now() + DISCHARGE_TIME;;) {
        hil_rail_reading reading;
        TRY(rail->ops->measure(rail->state, &reading, deadline, error));
        if (reading.volts < DEAD_VOLTS)
            return HIL_OK;
        TRY(hili_supply_read_setpoint(rail, deadline, error));
        if (reading.volts < rail->setpoint * STILL_ON_SHARE)
            return HIL_OK;
        if (hil_now() > limit)
            return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                        "it says off, but still measures %g V: its output is stuck on, or another "
                        "supply feeds the board",
                        reading.volts);
        TRY(hili_wait_error(error, hil_sleep(20 * HIL_MS, deadline), HIL_BLAME_RIG,
                            "waiting for its output to fall from %g V", reading.volts));
    }
}

hil_result hili_supply_describe(hil_rail *rail, hil_rail_status *status, hil_deadline deadline,
                                hil_error **error)
{
    hili_nominal nominal;
    TRY(hili_supply_read_setpoint(rail, deadline, error));
    TRY(load(rail, &nominal, deadline, error));
    status->volts = rail->setpoint;
    status->most_volts = limit_of(rail, &nominal);
    return rail->ops->get_amps(rail->state, &status->amps, deadline, error);
}

static hil_result permit(hil_rail *rail, double volts, hili_nominal *nominal, hil_deadline deadline,
                         hil_error **error)
{
    TRY(hili_rail_check_others(&rail->info, rail->board, error));
    TRY(load(rail, nominal, deadline, error));
    return check_limit(rail, nominal, volts, error);
}

/* A job's setting ends with the job; anyone else's is the new nominal voltage. */
static hili_nominal after_setting(const hil_rail *rail, hili_nominal nominal, double volts)
{
    if (!rail->board || nominal.volts > limit_of(rail, &nominal) + SLACK)
        nominal.volts = volts;
    return nominal;
}

static hil_result set_volts(hil_rail *rail, void *argument, hil_deadline deadline,
                            hil_error **error)
{
    double volts = ((request *)argument)->value;
    hili_nominal nominal;
    TRY(permit(rail, volts, &nominal, deadline, error));
    TRY(note(rail, nominal, nominal.motion, volts, error));
    nominal = after_setting(rail, nominal, volts);
    announce(rail, "set", volts);
    return settle(rail, &nominal, volts, deadline, error);
}

typedef struct way_back {
    hil_rail *rail;
    double volts;
    bool in_step; /* no reply is on its way */
    bool reconnected;
    hil_time taken_at;
} way_back;

static hil_result try_way_back(void *argument, hil_deadline deadline, hil_error **error)
{
    way_back *way = argument;
    way->reconnected = !way->in_step;
    if (way->reconnected)
        TRY(hili_rail_reconnect(way->rail, deadline, error));
    way->in_step = false;
    return apply(way->rail, way->volts, &way->taken_at, deadline, error);
}

/* If this fails, the stored voltage stays for the next claim. */
static hil_result go_back(way_back *way, const hili_nominal *nominal, hil_result so_far,
                          hil_cancel *cancel, hil_error **error)
{
    way->in_step = so_far == HIL_OK || so_far == HIL_ERR_CANCELLED;
    hil_result result = hili_rail_recover(try_way_back, way, true, cancel, error);
    if (result != HIL_OK) {
        hil_error_prefix(error, "could not go back to %g V", way->volts);
        return result;
    }
    result = note(way->rail, *nominal, HILI_STEADY, way->volts, so_far ? NULL : error);
    return so_far ? so_far : result;
}

static hil_result stay_down(hil_rail *rail, const request *dip, hil_time *taken_at,
                            hil_deadline deadline, hil_error **error)
{
    announce(rail, "dip", dip->value);
    TRY(rail->ops->set_volts(rail->state, dip->value, deadline, error));
    *taken_at = hil_now();
    TRY(confirm(rail, dip->value, deadline, error));
    hili_log(&rail->logger, HIL_LOG_INFO, "%s: dip to %g V", rail->uri.name, dip->value);
    hil_time left = MAX(0, *taken_at + dip->span - hil_now());
    return hili_wait_error(error, hil_sleep(left, deadline), HIL_BLAME_USAGE, "holding the dip");
}

static hil_result dip(hil_rail *rail, void *argument, hil_deadline deadline, hil_error **error)
{
    request *wanted = argument;
    hili_nominal nominal;
    TRY(permit(rail, wanted->value, &nominal, deadline, error));
    TRY(recover(rail, &nominal, deadline, error));
    TRY(check_setpoint(rail, error));
    double start = rail->setpoint;
    if (wanted->value >= start)
        return FAIL_USAGE(error, "a dip must go below the present %g V, and %g V does not", start,
                          wanted->value);
    TRY(note(rail, nominal, HILI_DIPPING, wanted->value, error));
    hil_time down_at = 0;
    way_back way = {.rail = rail, .volts = start};
    hil_result result = stay_down(rail, wanted, &down_at, deadline, error);
    TRY(go_back(&way, &nominal, result, deadline.cancel, error));
    wanted->achieved = way.taken_at - down_at;
    if (way.reconnected && wanted->achieved - wanted->span > wanted->span / 10)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "the supply is back at %g V, but was lost meanwhile, so the dip of %g s may "
                    "have lasted %.3f s",
                    start, (double)wanted->span / HIL_SECOND,
                    (double)wanted->achieved / HIL_SECOND);
    return HIL_OK;
}

/* The voltage follows the clock, so a slow supply takes fewer steps, not longer. */
static hil_result slide(hil_rail *rail, double start, const request *ramp, hil_deadline deadline,
                        hil_error **error)
{
    announce(rail, "ramp", ramp->value);
    hili_log(&rail->logger, HIL_LOG_INFO, "%s: ramp to %g V", rail->uri.name, ramp->value);
    for (hil_time began = hil_now();;) {
        hil_time pause = MAX(0, MIN(RAMP_STEP, began + ramp->span - hil_now()));
        TRY(hili_wait_error(error, hil_sleep(pause, deadline), HIL_BLAME_USAGE, "ramping"));
        hil_time elapsed = hil_now() - began;
        if (elapsed >= ramp->span)
            return HIL_OK;
        double volts = start + (ramp->value - start) * (double)elapsed / (double)ramp->span;
        TRY(rail->ops->set_volts(rail->state, volts, deadline, error));
    }
}

static hil_result ramp(hil_rail *rail, void *argument, hil_deadline deadline, hil_error **error)
{
    const request *wanted = argument;
    hili_nominal nominal;
    TRY(permit(rail, wanted->value, &nominal, deadline, error));
    TRY(recover(rail, &nominal, deadline, error));
    TRY(check_setpoint(rail, error));
    double start = rail->setpoint;
    TRY(note(rail, nominal, HILI_RAMPING, wanted->value, error));
    hili_nominal after = after_setting(rail, nominal, wanted->value);
    hil_result result = slide(rail, start, wanted, deadline, error);
    if (result == HIL_OK)
        result = settle(rail, &after, wanted->value, deadline, error);
    way_back way = {.rail = rail, .volts = start};
    return result == HIL_OK ? HIL_OK : go_back(&way, &nominal, result, deadline.cancel, error);
}

static hil_result set_amps(hil_rail *rail, void *argument, hil_deadline deadline, hil_error **error)
{
    double amps = ((request *)argument)->value, now;
    TRY(hili_rail_check_others(&rail->info, rail->board, error));
    TRY(rail->ops->set_amps(rail->state, amps, deadline, error));
    TRY(rail->ops->get_amps(rail->state, &now, deadline, error));
    if (!hili_same_setting(now, amps))
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "its current limit was set to %g A but reads back %g A", amps, now);
    hili_log(&rail->logger, HIL_LOG_INFO, "%s: limit %g A", rail->uri.name, amps);
    return HIL_OK;
}

static hil_result restore(hil_rail *rail, void *argument, hil_deadline deadline, hil_error **error)
{
    hili_nominal nominal;
    TRY(load(rail, &nominal, deadline, error));
    if (nominal.motion == HILI_STEADY && !hili_same_setting(rail->setpoint, nominal.volts))
        TRY(hili_rail_check_others(&rail->info, rail->board, error));
    return return_to_nominal(rail, &nominal, &((request *)argument)->changed, deadline, error);
}

static hil_result measure(hil_rail *rail, void *argument, hil_deadline deadline, hil_error **error)
{
    return rail->ops->measure(rail->state, argument, deadline, error);
}

static hil_result check_supply(const hil_rail *rail, hil_error **error)
{
    if (!rail->ops->set_volts)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s only switches on and off; this needs a supply, such as scpi://host/1",
                    rail->uri.name);
    return HIL_OK;
}

static hil_result submit(hil_rail *rail, hili_rail_step *step, request *wanted,
                         hil_deadline deadline, hil_error **error)
{
    TRY(check_supply(rail, error));
    if (!(wanted->value >= 0 && wanted->value <= LARGEST_SETTING))
        return FAIL_USAGE(error, "%s: a setting must be from 0 to %d, not %g", rail->uri.name,
                          LARGEST_SETTING, wanted->value);
    if (wanted->span < 0 || wanted->span > hil_deadline_left(deadline))
        return FAIL_USAGE(error, "%s: the duration must be from 0 up to the timeout",
                          rail->uri.name);
    return hili_rail_run(rail, step, wanted, deadline, error);
}

hil_result hil_rail_set_volts(hil_rail *rail, double volts, hil_deadline deadline,
                              hil_error **error)
{
    return submit(rail, set_volts, &(request){.value = volts}, deadline, error);
}

hil_result hil_rail_set_amps(hil_rail *rail, double amps, hil_deadline deadline, hil_error **error)
{
    return submit(rail, set_amps, &(request){.value = amps}, deadline, error);
}

hil_result hil_rail_ramp(hil_rail *rail, double volts, hil_time span, hil_deadline deadline,
                         hil_error **error)
{
    return submit(rail, ramp, &(request){.value = volts, .span = span}, deadline, error);
}

hil_result hil_rail_dip(hil_rail *rail, double volts, hil_time span, hil_time *out,
                        hil_deadline deadline, hil_error **error)
{
    request wanted = {.value = volts, .span = span};
    TRY(submit(rail, dip, &wanted, deadline, error));
    if (out)
        *out = wanted.achieved;
    return HIL_OK;
}

hil_result hil_rail_measure(hil_rail *rail, hil_rail_reading *out, hil_deadline deadline,
                            hil_error **error)
{
    hil_rail_reading reading = {0};
    TRY(check_supply(rail, error));
    TRY(hili_rail_run(rail, measure, &reading, deadline, error));
    *out = reading;
    return HIL_OK;
}

hil_result hil_rail_restore(hil_rail *rail, bool *out, hil_deadline deadline, hil_error **error)
{
    request outcome = {0};
    bool pending = false;
    if (rail->ops->set_volts)
        TRY(hili_nominal_pending(&rail->info, &pending, error));
    if (pending)
        TRY(hili_rail_run(rail, restore, &outcome, deadline, error));
    if (out)
        *out = outcome.changed;
    return HIL_OK;
}
