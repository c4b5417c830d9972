/* Network ports, spelt as pyserial spells them. */
#include "base/io.h"
#include "base/util.h"
#include "port/backends.h"
#include <stdio.h>
#include <string.h>

static hil_result parse_option(char *name, hili_url_options *options, hil_error **error)
{
    char *value = strchrnul(name, '=');
    if (*value)
        *value++ = 0;
    if (strcmp(name, "timeout") == 0)
        return hil_duration_parse(value, &options->timeout, error);
    if (strcmp(name, "ign_set_control") == 0)
        options->ignore_control_reply = true;
    else if (strcmp(name, "logging") != 0 && strcmp(name, "poll_modem") != 0)
        return FAIL_USAGE(error,
                          "unknown option '%s'; use ign_set_control, timeout, poll_modem or logging",
                          name);
    return HIL_OK;
}

hil_result hili_url_connect(const char *uri, hili_url_options *options, int *out,
                            hil_deadline deadline, hil_error **error)
{
    const char *address = strchrnul(uri, ':');
    if (strncmp(address, "://", 3) != 0)
        return FAIL_USAGE(error, "expected %.*s://host:port", (int)(address - uri), uri);
    char query[256];
    if (snprintf(query, sizeof query, "%s", strchrnul(address, '?')) >= (int)sizeof query)
        return FAIL_USAGE(error, "the options are longer than %zu bytes", sizeof query - 1);

    *options = (hili_url_options){.timeout = 5 * HIL_SECOND};
    char *rest;
    for (char *next = strtok_r(query, "?&", &rest); next; next = strtok_r(NULL, "&", &rest))
        TRY(parse_option(next, options, error));
    return hili_tcp_connect(address + 3, 0, out, hil_deadline_within(deadline, options->timeout),
                            error);
}
