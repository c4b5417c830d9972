/* hil-rig list [SELECTOR]: the hub tree, with its serial ports. */
#ifndef HIL_RIG_LIST_H
#define HIL_RIG_LIST_H

#include "common/tool.h"

/* Shows every port, or those that `selector` picks if it is not NULL. Needs no rig file. */
hil_result rig_list(tool *self, const char *selector);

#endif
