/* Which physical port a URI means, as the key lines of a ticket. */
#ifndef HILI_RIG_KEYS_H
#define HILI_RIG_KEYS_H

#include "base/buffer.h"
#include <hil/rig/file.h>
#include <hil/usb.h>

/* These append a place. `usb` caches a scan between calls: start with NULL and free it after. */
void hili_keys_add_board(hili_buffer *text, const hil_rig_board *board, hil_usb **usb);
void hili_keys_add_port(hili_buffer *text, const char *uri, hil_usb **usb);
/* Adds to the last place. */
void hili_keys_add_buses(hili_buffer *text, const hil_rig_board *board, hil_usb **usb);
/* Adds to the last place the names that would stop leading to a board, or with NULL to the bare
 * `port`, while it is off or resets. Only its holder needs them. */
void hili_keys_add_aliases(hili_buffer *text, const hil_rig_board *board, const char *port);

/* Adds the keys of ports that were absent when `text` was written and have appeared since. */
void hili_keys_refresh(hili_buffer *text);

#endif
