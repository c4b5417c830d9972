/* The built-in back ends, and what they share. */
#ifndef HILI_PORT_BACKENDS_H
#define HILI_PORT_BACKENDS_H

#include <hil/port.h>

extern const hil_port_ops hili_tty_ops, hili_pty_ops, hili_socket_ops, hili_rfc2217_ops;

/* Whether `path` leads to the terminal side of a pty. */
bool hili_is_pty(const char *path);

/* Opens a terminal without blocking and takes its flock. A busy one names its holder. */
hil_result hili_terminal_open(const char *path, int *out, hil_error **error);
/* Takes the flock on `fd`, which is open on `path`. */
hil_result hili_terminal_lock(int fd, const char *path, hil_error **error);

/* Ops for a back end whose state starts with a descriptor that carries plain bytes. */
void hili_plain_close(void *state);
int hili_plain_fd(void *state);
hil_result hili_plain_read(void *state, void *buffer, size_t capacity, size_t *out,
                           hil_error **error);
hil_result hili_plain_write(void *state, const void *data, size_t size, hil_deadline deadline,
                            hil_error **error);

/* The options that pyserial takes after '?' and that mean something here. */
typedef struct hili_url_options {
    bool ignore_control_reply;
    hil_time timeout; /* for connecting, and for the server's replies */
} hili_url_options;

/* Connects to "scheme://host:port?options". */
hil_result hili_url_connect(const char *uri, hili_url_options *options, int *out,
                            hil_deadline deadline, hil_error **error);

#endif
