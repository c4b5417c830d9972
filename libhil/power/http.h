/* GET requests for JSON, to one device on the local network. */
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

#endif
