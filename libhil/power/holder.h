/* A thread that owns a line for other processes, behind a socket in the state folder. */
#ifndef HILI_POWER_HOLDER_H
#define HILI_POWER_HOLDER_H

#include <hil/power.h>

/* Sets the line to `wanted`, or for HIL_RAIL_UNKNOWN reads it into `*out`. */
typedef hil_result hili_holder_fn(void *user, hil_rail_state wanted, hil_rail_state *out,
                                  hil_error **error);

typedef struct hili_holder hili_holder;

/* Call it with the device locked, having found no holder. The socket gets the group and mode of
 * `node`, so whoever could take the line may ask for it. `act` runs on the holder's thread. */
hil_result hili_holder_start(const hil_rail_info *info, const char *node, hili_holder_fn *act,
                             void *user, hili_holder **out, hil_error **error);
void hili_holder_stop(hili_holder *holder);

/* Connects to the line's holder; `*out` is -1 if there is none. close() ends the connection. */
hil_result hili_holder_connect(const hil_rail_info *info, int *out, hil_error **error);
/* Has the holder run its `act`. */
hil_result hili_holder_ask(int fd, hil_rail_state wanted, hil_rail_state *out,
                           hil_deadline deadline, hil_error **error);

#endif
