#include "power/address.h"

#include "base/io.h"
#include "base/text.h"
#include "base/util.h"
#include <ctype.h>
#include <hil/usb.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOOKUP_TIME (2 * HIL_SECOND)

static void percent_decode(char *text)
{
    char *to = text;
    for (; *text; text++) {
        if (text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            *to++ = (char)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        } else {
            *to++ = *text;
        }
    }
    *to = '\0';
}

/* People paste passwords unescaped, so everything up to the last '@' counts as a credential. */
static hil_result take_credentials(char **rest, hil_rail_address *address, hil_error **error)
{
    char *user = *rest;
    char *at = strrchr(user, '@');
    if (!at || (!address->remote && !memchr(user, ':', (size_t)(at - user))) ||
        (!address->remote && user[0] == '/'))
        return HIL_OK;
    *at = '\0';
    const char *query = strchr(user, '?');
    if (!address->remote || (query && strchr(query, '=')))
        return FAIL_USAGE(error, "write a rail's credentials as user:password@host after the //, "
                                 "with %%3F for a '?' in them");
    char *password = strchr(user, ':');
    if (password) {
        *password++ = '\0';
        percent_decode(password);
    }
    percent_decode(user);
    address->user = user;
    address->password = password;
    *rest = at + 1;
    return HIL_OK;
}

/* Where the port of "host:port/path" starts, or NULL. */
static const char *port_of(const char *target)
{
    const char *after = target[0] == '[' ? target + strcspn(target, "]") : target;
    after += strcspn(after, ":/");
    return *after == ':' ? after + 1 : NULL;
}

/* Whatever stands in the port's place may be a password whose "@host" was forgotten. */
static hil_result check_port(const char *target, hil_error **error)
{
    const char *port = port_of(target);
    if (!port)
        return HIL_OK;
    size_t digits = strspn(port, "0123456789");
    unsigned long number = strtoul(port, NULL, 10);
    if ((port[digits] && port[digits] != '/') || number < 1 || number > UINT16_MAX)
        return FAIL_USAGE(error, "a rail's TCP port must be a number from 1 to 65535");
    return HIL_OK;
}

static hil_result take_max_volts(const char *value, hili_rail_uri *uri, hil_error **error)
{
    char *end;
    double volts = hili_strtod(value, &end);
    if (end == value || (*end && strcasecmp(end, "V") != 0) || !isfinite(volts) || volts <= 0)
        return FAIL_USAGE(error, "max_volts must be a positive number, such as 3.6");
    uri->max_volts = uri->max_volts > 0 ? MIN(volts, uri->max_volts) : volts;
    return HIL_OK;
}

static hil_result unknown_option(const char *name, const hil_rail_ops *ops, hil_error **error)
{
    hili_buffer known = {0};
    for (size_t i = 0; ops->options && ops->options[i]; i++)
        hili_buffer_printf(&known, " %s", ops->options[i]);
    hili_buffer_printf(&known, "%s%s", ops->invertible ? " active" : "",
                       ops->set_volts ? " max_volts" : "");
    hil_error_set(error, HIL_ERR_INVALID, HIL_BLAME_USAGE,
                  "%s rails have no option '%.32s'; they take:%s", ops->scheme, name,
                  known.size ? hili_buffer_text(&known) : " none");
    hili_buffer_free(&known);
    return HIL_ERR_INVALID;
}

static hil_result take_option(char *name, const hil_rail_ops *ops, hili_rail_uri *uri,
                              hil_error **error)
{
    char *value = strchr(name, '=');
    if (!value)
        return FAIL_USAGE(error, "a rail's options are written ?name=value&name=value");
    *value++ = '\0';
    percent_decode(value);
    if (ops->set_volts && strcasecmp(name, "max_volts") == 0)
        return take_max_volts(value, uri, error);
    if (ops->invertible && strcasecmp(name, "active") == 0) {
        uri->active_low = strcasecmp(value, "low") == 0;
        if (!uri->active_low && strcasecmp(value, "high") != 0)
            return FAIL_USAGE(error, "active must be high or low");
        return HIL_OK;
    }
    for (size_t i = 0; ops->options && ops->options[i]; i++) {
        if (strcasecmp(name, ops->options[i]) != 0)
            continue;
        if (uri->values[i] && strcmp(uri->values[i], value) != 0)
            return FAIL_USAGE(error, "the option %s is given twice", ops->options[i]);
        uri->values[i] = value;
        return HIL_OK;
    }
    return unknown_option(name, ops, error);
}

hil_result hili_rail_uri_parse(const char *rest, const hil_rail_ops *ops, bool public,
                               hili_rail_uri *into, hil_error **error)
{
    hil_rail_address *address = &into->address;
    address->remote = strncmp(rest, "//", 2) == 0 && rest[2] != '/';
    address->values = into->values;
    char *target = into->text = strdup(rest + (strncmp(rest, "//", 2) == 0 ? 2 : 0));
    if (!target)
        return FAIL_MEMORY(error);
    TRY(take_credentials(&target, address, error));
    size_t shown = public && !address->remote ? strlen(target) : strcspn(target, "?");
    if (asprintf(&into->name, "%s:%s%.*s", ops->scheme, address->remote ? "//" : "", (int)shown,
                 target) < 0) {
        into->name = NULL;
        return FAIL_MEMORY(error);
    }
    address->target = strsep(&target, "?");
    if (address->remote)
        TRY(check_port(address->target, error));
    for (char *option; (option = strsep(&target, "&"));)
        if (*option)
            TRY(take_option(option, ops, into, error));
    return HIL_OK;
}

void hili_rail_uri_free(hili_rail_uri *uri)
{
    free(uri->text);
    free(uri->name);
}

hil_result hili_rail_number(const char *text, const char *what, unsigned least, unsigned most,
                            unsigned *out, hil_error **error)
{
    uint64_t number;
    if (!text)
        return HIL_OK;
    if (hil_number_parse(text, most, &number, NULL) != HIL_OK || number < least)
        return FAIL_USAGE(error, "%s must be a number from %u to %u", what, least, most);
    *out = (unsigned)number;
    return HIL_OK;
}

hil_result hili_rail_flag(const char *text, const char *what, bool *out, hil_error **error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; text && i < COUNT(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *out = i % 2;
            return HIL_OK;
        }
    }
    return text ? FAIL_USAGE(error, "%s must be yes or no", what) : HIL_OK;
}

const char *hili_rail_split(const char *target, char *left, size_t capacity)
{
    const char *colon = strrchr(target, ':');
    if (!colon || colon == target || !colon[1] || (size_t)(colon - target) >= capacity)
        return NULL;
    snprintf(left, capacity, "%.*s", (int)(colon - target), target);
    return colon + 1;
}

hil_result hili_rail_endpoint(const char *target, uint16_t default_port, hili_endpoint *out,
                              hil_rail_info *info, hil_error **error)
{
    const char *port = port_of(target);
    size_t authority = strcspn(target, "/");
    size_t length = port ? (size_t)(port - 1 - target) : authority;
    if (length == 0 || length > 253)
        return FAIL_USAGE(error, "the host's name is missing or too long");
    unsigned number = port ? (unsigned)strtoul(port, NULL, 10) : default_port;
    snprintf(out->host, sizeof out->host, "%.*s:%u", (int)length, target, number);
    out->path = target[authority] && target[authority + 1] ? target + authority + 1 : NULL;
    char numeric[HILI_NUMERIC_HOST_SIZE];
    if (hili_tcp_numeric_host(out->host, numeric, hil_deadline_in(LOOKUP_TIME, NULL)))
        snprintf(info->device, sizeof info->device, "%s:%u", numeric, number);
    else
        snprintf(info->device, sizeof info->device, "%.159s", out->host);
    return HIL_OK;
}

void hili_rail_name_port(const char *uri, hil_rail_info *info)
{
    hil_usb_location location;
    if (hil_usb_locate(uri, &location, NULL) == HIL_OK && location.path[0]) {
        snprintf(info->device, sizeof info->device, "usb:%s:%d.%d", location.path,
                 MAX(location.interface, 0), MAX(location.port_number, 0));
        return;
    }
    char *real = realpath(uri, NULL);
    snprintf(info->device, sizeof info->device, "%s", real ? real : uri);
    free(real);
}
