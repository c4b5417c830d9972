/* Device nodes, with an error that says which group or udev rule is missing. */
#ifndef HILI_POWER_ACCESS_H
#define HILI_POWER_ACCESS_H

#include <hil/base.h>

/* The error for `number`, an errno from opening `path`. */
hil_result hili_rail_access_error(const char *path, int number, hil_error **error);
/* Opens a node to read and write. */
hil_result hili_rail_open_node(const char *path, int *out, hil_error **error);

#endif
