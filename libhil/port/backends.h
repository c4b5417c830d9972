/* The built-in back ends, and what they share. */
#ifndef HILI_PORT_BACKENDS_H
#define HILI_PORT_BACKENDS_H

#include <hil/port.h>

/* The first two open a node by its path, and leave in `info` what they do not know. */
extern const hil_port_ops hili_tty_ops, hili_pty_ops, hili_socket_ops, hili_rfc2217_ops;

/* Ops for a back end whose state starts with a descriptor that carries plain bytes. */
int hili_plain_fd(void *state);
hil_result hili_plain_read(void *state, void *buffer, size_t capacity, size_t *out,
                           hil_error **error);
hil_result hili_plain_write(void *state, const void *data, size_t size, hil_deadline deadline,
                            hil_error **error);

/* Fails unless a divider that reached `actual` is close enough to `wanted` for a UART. */
hil_result hili_port_check_reached(uint32_t actual, uint32_t wanted, hil_error **error);

#endif
