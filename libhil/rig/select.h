/* Picking boards by name, chip and tag. */
#ifndef HILI_RIG_SELECT_H
#define HILI_RIG_SELECT_H

#include <hil/rig/file.h>

/* Fails, saying what there is, unless `selector` picks a board. `*out`: it names one. */
hil_result hili_selector_check(const hil_rig *rig, const char *selector, bool *out,
                               hil_error **error);

#endif
