#include "port/url.h"
#include "base/io.h"
#include "base/util.h"
#include <stdio.h>
#include <string.h>

#define USUAL_TIMEOUT (5 * HIL_SECOND)

static hil_result parse_option(char *name, hili_url_options *options, hil_error **error)
{
    char *value = strchrnul(name, '=');
    if (*value)
        *value++ = 0;
    if (strcmp(name, "timeout") == 0)
        return hil_duration_parse(value, &options->timeout, error);
    bool *ours = strcmp(name, "reconnect") == 0     ? &options->reconnect
                 : strcmp(name, "open_resets") == 0 ? &options->open_resets
                                                    : NULL;
    if (ours && *value)
        return FAIL_USAGE(error, "the option %s takes no value", name);
    if (ours)
        *ours = true;
    else if (strcmp(name, "ign_set_control") == 0)
        options->ignore_control_reply = true;
    else if (strcmp(name, "logging") != 0 && strcmp(name, "poll_modem") != 0)
        return FAIL_USAGE(error,
                          "unknown option '%s'; use timeout, reconnect, open_resets, "
                          "ign_set_control, poll_modem or logging",
                          name);
    return HIL_OK;
}

hil_result hili_url_parse_options(const char *uri, hili_url_options *out, hil_error **error)
{
    char query[256];
    if (snprintf(query, sizeof query, "%s", strchrnul(uri, '?')) >= (int)sizeof query)
        return FAIL_USAGE(error, "the options are longer than %zu bytes", sizeof query - 1);
    *out = (hili_url_options){.timeout = USUAL_TIMEOUT};
    char *rest;
    for (char *next = strtok_r(query, "?&", &rest); next; next = strtok_r(NULL, "&", &rest))
        TRY(parse_option(next, out, error));
    return HIL_OK;
}

hil_result hili_url_connect(const char *uri, hili_url_options *options, hil_port_info *info,
                            int *out, hil_deadline deadline, hil_error **error)
{
    const char *address = strchrnul(uri, ':');
    if (strncmp(address, "://", 3) != 0 || strchr(address, '@'))
        return FAIL_USAGE(error, "expected %.*s://host:port, with no user or password",
                          (int)(address - uri), uri);
    TRY(hili_url_parse_options(uri, options, error));
    info->may_return = options->reconnect;
    if (options->open_resets)
        info->attach = HIL_ATTACH_RESET;
    return hili_tcp_connect(address + 3, 0, out, hil_deadline_within(deadline, options->timeout),
                            error);
}

char *hili_url_for_messages(const char *uri)
{
    char *name = strdup(uri);
    char *address = name ? strstr(name, "://") : NULL;
    const char *host = address ? strrchr(address, '@') : NULL;
    if (host)
        memmove(address + 3, host + 1, strlen(host + 1) + 1);
    return name;
}
