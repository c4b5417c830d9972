#ifndef HILI_PORT_CONFIG_H
#define HILI_PORT_CONFIG_H

#include <hil/port.h>

hil_result hili_port_check_baud(uint32_t baud, hil_error **error);
/* Checks `config`, which may be NULL, and picks the back end for `uri`: NULL for a local port,
 * whose node decides. */
hil_result hili_port_choose(const char *uri, const hil_port_config *config,
                            hil_port_settings *settings, const hil_port_ops **out,
                            hil_error **error);
/* Whether opening `uri` takes round trips to a server, beyond connecting. */
bool hili_port_negotiates(const char *uri);

#endif
