/* HTTP through libcurl: GET requests for JSON to one device on the local network, and a POST. */
#ifndef HILI_POWER_HTTP_H
#define HILI_POWER_HTTP_H

#include "base/buffer.h"
#include <jansson.h>

typedef enum hili_login { HILI_NO_LOGIN, HILI_BASIC, HILI_DIGEST, HILI_IN_QUERY } hili_login;

typedef struct hili_http hili_http;

/* `host` is "host:port". The strings are borrowed; `password` may be NULL. */
hil_result hili_http_new(const char *host, const char *user, const char *password, hili_http **out,
                         hil_error **error);
void hili_http_free(hili_http *http);
/* `path` starts with a slash, and has a query already for HILI_IN_QUERY. No message quotes the URL
 * or the reply, either of which could hold the password. */
hil_result hili_http_get(hili_http *http, const char *path, hili_login login, json_t **out,
                         hil_deadline deadline, hil_error **error);

typedef struct hili_http_reply {
    long status;
    hil_time retry_after; /* 0 if the server gave none */
    char start[48];       /* of the body */
} hili_http_reply;

/* Posts JSON to a webhook, through the environment's proxy unless it is on this host. Any status is
 * a success. No message quotes the URL. */
hil_result hili_http_post(const char *url, const char *json, hili_http_reply *out,
                          hil_deadline deadline, hil_error **error);

#endif
