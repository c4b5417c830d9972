/* Local terminals: exclusive use, and the mode in which they carry bytes unchanged. */
#ifndef HILI_PORT_TERMINAL_H
#define HILI_PORT_TERMINAL_H

#include <hil/port.h>
#include <sys/stat.h>

/* terminal.c */
/* Whether `path` leads to the terminal side of a pty. */
bool hili_is_pty(const char *path);
/* Opens a terminal without blocking and takes its flock. A busy one names its holder. */
hil_result hili_terminal_open(const char *path, int *out, hil_error **error);
/* Takes the flock on `fd`. */
hil_result hili_terminal_lock(int fd, hil_error **error);

/* holder.c */
/* Whether anything has locked the device, or another process has it open for reading. */
bool hili_terminal_in_use(const struct stat *node);
/* Fails with HIL_ERR_BUSY and the holder's name. */
hil_result hili_terminal_busy(const struct stat *node, hil_error **error);

/* mode.c */
/* Raw mode with no flow control, and the rate and framing of `settings` unless that is NULL. */
hil_result hili_terminal_set_mode(int fd, const hil_port_settings *settings, hil_error **error);
/* Fails unless the driver reports the rate and framing of `settings`. */
hil_result hili_terminal_check_mode(int fd, const hil_port_settings *settings, hil_error **error);
/* Whether the last close() releases DTR and RTS. */
void hili_terminal_set_hangup(int fd, bool hang_up);

#endif
