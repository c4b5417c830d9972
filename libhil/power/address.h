/* A rail's URI, taken apart. No message from here quotes what could be a credential. */
#ifndef HILI_POWER_ADDRESS_H
#define HILI_POWER_ADDRESS_H

#include <hil/power.h>

#define HILI_RAIL_OPTIONS_MAX 16

typedef struct hili_rail_uri {
    hil_rail_address address;
    char *name;       /* for messages */
    double max_volts; /* 0 without ?max_volts= */
    bool active_low;

    char *text; /* the copy that `address` points into */
    const char *values[HILI_RAIL_OPTIONS_MAX];
} hili_rail_uri;

/* Parses what follows "scheme:". `into` starts zeroed, and is freed after a failure too. The name
 * leaves out the options unless they are known to be `public`. */
hil_result hili_rail_uri_parse(const char *rest, const hil_rail_ops *ops, bool public,
                               hili_rail_uri *into, hil_error **error);
void hili_rail_uri_free(hili_rail_uri *uri);

/* For back ends. */

/* These two read `text`, which the message calls `what`. NULL leaves `*out` as it is. */
hil_result hili_rail_number(const char *text, const char *what, unsigned least, unsigned most,
                            unsigned *out, hil_error **error);
hil_result hili_rail_flag(const char *text, const char *what, bool *out, hil_error **error);
/* Splits "left:right" at its last colon. Returns the right part, or NULL if either is missing. */
const char *hili_rail_split(const char *target, char *left, size_t capacity);

typedef struct hili_endpoint {
    char host[264];   /* "host:port" */
    const char *path; /* after the slash, or NULL */
} hili_endpoint;

/* Splits "host[:port][/path]", and names the device by its address so that aliases share a lock. */
hil_result hili_rail_endpoint(const char *target, uint16_t default_port, hili_endpoint *out,
                              hil_rail_info *info, hil_error **error);
/* Names the device behind a port URI, whichever link or selector leads to it. */
void hili_rail_name_port(const char *uri, hil_rail_info *info);

#endif
