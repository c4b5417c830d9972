/* What a port's URI holds besides its address. */
#ifndef HILI_PORT_URL_H
#define HILI_PORT_URL_H

#include <hil/port.h>

/* The options after '?': pyserial's, and ours. */
typedef struct hili_url_options {
    bool ignore_control_reply, reconnect, open_resets;
    hil_time timeout; /* for a device to appear, a connection, and each of a server's replies */
} hili_url_options;

hil_result hili_url_parse_options(const char *uri, hili_url_options *out, hil_error **error);
/* Connects to "scheme://host:port?options", and notes in `info` what the options say. */
hil_result hili_url_connect(const char *uri, hili_url_options *options, hil_port_info *info,
                            int *out, hil_deadline deadline, hil_error **error);
/* A copy of `uri` for messages, without any "user:password@". NULL if memory runs out. */
char *hili_url_for_messages(const char *uri);

#endif
