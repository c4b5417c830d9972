/* Files and sockets. */
#ifndef HILI_BASE_IO_H
#define HILI_BASE_IO_H

#include "base/buffer.h"
#include <sys/socket.h>

/* Appends a user's file of at most `limit` bytes to `into`. Failures are blamed on usage. */
hil_result hili_file_read(const char *path, size_t limit, hili_buffer *into, hil_error **error);

/* Writes everything to a file, pipe, tty or socket, with no SIGPIPE from a socket. A descriptor
 * that can stall must be non-blocking. Failures are blamed on the rig. */
hil_result hili_write_all(int fd, const void *data, size_t size, hil_deadline deadline,
                          hil_error **error);
/* Writes everything at `offset` in a regular file. On failure errno says why. */
bool hili_write_at(int fd, const void *data, size_t size, off_t offset);
/* Reads what a non-blocking descriptor has, possibly nothing. Its end is HIL_ERR_DISCONNECTED. */
hil_result hili_read_some(int fd, void *buffer, size_t capacity, size_t *out, hil_error **error);

/* Connects to "host:port" or "[v6]:port", which ends at a NUL, '/' or '?'. `default_port` is used
 * when the port is left out, unless it is 0. The socket is non-blocking, with Nagle off. */
hil_result hili_tcp_connect(const char *address, uint16_t default_port, int *out,
                            hil_deadline deadline, hil_error **error);
/* The socket address behind "host:port": its IPv4 one if it has both. If it is to be listened on,
 * the port may be 0 or left out. */
hil_result hili_tcp_resolve(const char *address, bool listening, struct sockaddr_storage *out,
                            hil_deadline deadline, hil_error **error);
/* The IP address behind "host:port", as text: its IPv4 one if it has both. False if it has none. */
#define HILI_NUMERIC_HOST_SIZE 64
bool hili_tcp_numeric_host(const char *address, char text[HILI_NUMERIC_HOST_SIZE],
                           hil_deadline deadline);

#endif
