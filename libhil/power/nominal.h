/* What a supply was set to before libhil changed it. It outlasts the process. */
#ifndef HILI_POWER_NOMINAL_H
#define HILI_POWER_NOMINAL_H

#include <hil/power.h>

typedef enum hili_motion { HILI_STEADY, HILI_DIPPING, HILI_RAMPING } hili_motion;

typedef struct hili_nominal {
    double found;    /* the limit, where there is no max_volts */
    double volts;    /* what hil_rail_restore() goes back to */
    double from, to; /* where libhil may have left the setpoint */
    /* Dips and ramps hold the device's lock, so a reader that finds one has found a killed one. */
    hili_motion motion;
} hili_nominal;

/* Whether two settings are the same, within a supply's resolution. */
bool hili_same_setting(double a, double b);
/* Whether there is anything that a restore could have to undo. */
hil_result hili_nominal_pending(const hil_rail_info *info, bool *out, hil_error **error);
/* What is stored, if it explains `setpoint`. Otherwise someone has adjusted or replaced the supply
 * since, and `setpoint` is the new nominal voltage. */
hil_result hili_nominal_load(const hil_rail_info *info, double setpoint, hili_nominal *out,
                             hil_error **error);
hil_result hili_nominal_store(const hil_rail_info *info, const hili_nominal *nominal,
                              hil_error **error);

#endif
