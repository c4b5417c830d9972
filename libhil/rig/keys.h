/* Which physical port a URI means, as the key lines of a ticket. */
#ifndef HILI_RIG_KEYS_H
#define HILI_RIG_KEYS_H

#include "base/buffer.h"
#include <hil/rig/file.h>
#include <hil/usb.h>

/* Keeps a look at USB between calls. It starts zeroed; free `usb` after. */
typedef struct hili_scans {
    hil_usb *usb;
    unsigned count;
} hili_scans;

/* These append a place. */
void hili_keys_add_board(hili_buffer *text, const hil_rig_board *board, hili_scans *scans);
void hili_keys_add_port(hili_buffer *text, const char *uri, hili_scans *scans);
/* Adds to the last place. */
void hili_keys_add_buses(hili_buffer *text, const hil_rig_board *board, hili_scans *scans);

/* Adds the keys of ports that were absent when `text` was written and have appeared since. */
void hili_keys_refresh(hili_buffer *text);

#endif
