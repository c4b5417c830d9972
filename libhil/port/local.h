/* Ports on this machine, named by a file or by a USB selector. */
#ifndef HILI_PORT_LOCAL_H
#define HILI_PORT_LOCAL_H

#include "port/url.h"
#include "usb/selector.h"
#include <limits.h>

typedef struct hili_local {
    hili_url_options options;
    bool is_file;
    char file[PATH_MAX];
    bool on_usb;              /* as far as is known yet */
    hili_usb_selector wanted; /* if `on_usb` or the file exists */
    /* Set by the first open: the socket to come back to, and what was plugged in there. */
    hil_usb_location place;
    uint16_t vid, pid;
    unsigned interface, port_number;
} hili_local;

bool hili_is_local(const char *uri);
hil_result hili_local_init(hili_local *local, const char *uri, hil_error **error);
/* Finds the port's node as it is named now, and opens it with the back end that it gives in `ops`.
 * It may change the lines in `settings`. */
hil_result hili_local_open(hili_local *local, hil_port_settings *settings, hil_port_info *info,
                           const hil_port_ops **ops, void **out, hil_deadline deadline,
                           hil_error **error);
/* Whether a first open that failed with `result` may work once USB and udev have settled. */
bool hili_local_may_settle(const hili_local *local, hil_result result);

#endif
