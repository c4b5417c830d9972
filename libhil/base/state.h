/* The host-wide state folder: $HIL_STATE_DIR, else /run/lock/hil. Every user may write there, so
 * nothing in it is trusted: links are not followed, and readers check what they read. */
#ifndef HILI_BASE_STATE_H
#define HILI_BASE_STATE_H

#include <hil/base.h>

const char *hili_state_path(void);
/* Opens the folder, making it if need be. There is no fallback: a private folder would let two
 * jobs each believe that they hold a board. */
hil_result hili_state_open_dir(int *out, hil_error **error);
/* Opens a regular file in the folder `dir` to read and write, making it, for all users, if it is
 * not there. `name` has no slash. */
hil_result hili_state_open_file(int dir, const char *name, int *out, hil_error **error);

/* Where what must outlast a reboot is: $HIL_RECORD_DIR, else $HIL_STATE_DIR, else /var/tmp/hil. */
const char *hili_state_lasting_path(void);
/* As hili_state_open_dir(), for that folder. */
hil_result hili_state_open_lasting_dir(int *out, hil_error **error);
/* As hili_state_open_file(), in that folder. */
hil_result hili_state_open_lasting(const char *name, int *out, hil_error **error);

#endif
