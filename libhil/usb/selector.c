/* The grammar of selectors. */
#include "usb/selector.h"

#include "base/util.h"
#include "usb/sysfs.h"
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool hili_usb_is_file(const char *uri)
{
    return uri[strcspn(uri, ":/")] != ':';
}

bool hili_usb_has_scheme(const char *uri)
{
    return after(uri, "usb:") || after(uri, "usb-serial:");
}

/* Reads up to 255 in decimal or ffff in hex. Returns what follows; NULL stays NULL. */
static const char *read_number(const char *text, int base, int *out)
{
    if (!text || !isxdigit((unsigned char)*text))
        return NULL;
    char *end;
    unsigned long value = strtoul(text, &end, base);
    if (end == text || value > (base == 16 ? 0xffff : 0xff))
        return NULL;
    *out = (int)value;
    return end;
}

static bool is_number(const char *text, int base, int *out)
{
    text = read_number(text, base, out);
    return text && !*text;
}

bool hili_usb_location_parse(const char *text, hil_usb_location *out)
{
    size_t length = hili_usb_path_length(text);
    if (length >= sizeof out->path || !memchr(text, '-', length))
        return false;
    memcpy(out->path, text, length);
    out->path[length] = '\0';
    text += length;
    if (*text != ':')
        return !*text;
    text = read_number(text + 1, 10, &out->interface);
    if (text && *text == '.') /* that was the configuration, of which only one is ever active */
        text = read_number(text + 1, 10, &out->interface);
    return text && (!*text || is_number(after(text, "-port"), 10, &out->port_number));
}

static bool copy_text(char *into, size_t capacity, const char *text)
{
    size_t size = 0;
    for (; *text && size + 1 < capacity; size++) {
        into[size] = *text++;
        if (into[size] == '%' && isxdigit((unsigned char)text[0]) &&
            isxdigit((unsigned char)text[1])) {
            into[size] = (char)strtol((char[]){text[0], text[1], '\0'}, NULL, 16);
            text += 2;
        }
    }
    into[size] = '\0';
    /* An empty value would match every port. */
    return size > 0 && strlen(into) == size && !*text;
}

static bool set_path(hili_usb_selector *selector, const char *value)
{
    return !selector->location.path[0] && hili_usb_location_parse(value, &selector->location);
}

static bool set_interface(hili_usb_selector *selector, const char *value)
{
    return selector->location.interface < 0 && is_number(value, 10, &selector->location.interface);
}

static bool set_port(hili_usb_selector *selector, const char *value)
{
    int *port_number = &selector->location.port_number;
    return *port_number < 0 && is_number(value, 10, port_number);
}

static bool set_vid(hili_usb_selector *selector, const char *value)
{
    return selector->vid < 0 && is_number(value, 16, &selector->vid);
}

static bool set_pid(hili_usb_selector *selector, const char *value)
{
    return selector->pid < 0 && is_number(value, 16, &selector->pid);
}

static bool set_id(hili_usb_selector *selector, const char *value)
{
    value = selector->vid < 0 ? read_number(value, 16, &selector->vid) : NULL;
    return value && *value == ':' && set_pid(selector, value + 1);
}

static bool set_serial(hili_usb_selector *selector, const char *value)
{
    return !selector->serial[0] && copy_text(selector->serial, sizeof selector->serial, value);
}

static bool set_driver(hili_usb_selector *selector, const char *value)
{
    return !selector->driver[0] && copy_text(selector->driver, sizeof selector->driver, value);
}

static const struct key {
    const char *name;
    bool (*set)(hili_usb_selector *selector, const char *value);
    const char *expected;
} keys[] = {
    {"path=", set_path, "one USB path, such as 1-2.3, 1-2.3:1.0 or 1-2.3:1.0-port5"},
    {"serial=", set_serial, "one serial number"},
    {"interface=", set_interface, "one interface number"},
    {"port=", set_port, "one port number"},
    {"id=", set_id, "one pair of ids in hex, such as 303a:1001"},
    {"vid=", set_vid, "one vendor id in hex"},
    {"pid=", set_pid, "one product id in hex"},
    {"driver=", set_driver, "one driver name"},
};

/* `bare` is the key of a term that names none, or NULL. */
static hil_result parse_term(hili_usb_selector *selector, const char *term, const struct key *bare,
                             hil_error **error)
{
    const struct key *key = bare;
    const char *value = term;
    for (size_t i = 0; i < COUNT(keys); i++) {
        if (after(term, keys[i].name)) {
            key = &keys[i];
            value = after(term, key->name);
        }
    }
    if (!key || (key->set == set_path && strchr(value, '=')))
        return FAIL_USAGE(error,
                          "'%s' is not KEY=VALUE with path, interface, port, id, vid, pid, "
                          "serial or driver",
                          term);
    if (!key->set(selector, value))
        return FAIL_USAGE(error, "expected %s, not '%s'; `hil-rig list` shows each port's name",
                          key->expected, value);
    return HIL_OK;
}

static hil_result parse_terms(hili_usb_selector *selector, char *text, hil_error **error)
{
    const struct key *bare = after(text, "usb:") ? &keys[0] : &keys[1];
    for (char *rest = strchr(text, ':') + 1; rest; bare = NULL)
        TRY(parse_term(selector, strsep(&rest, ","), bare, error));
    return HIL_OK;
}

static hil_result parse_file(hili_usb_selector *selector, const char *file, hil_error **error)
{
    struct stat status;
    if (stat(file, &status) == 0) {
        selector->number = S_ISCHR(status.st_mode) ? status.st_rdev : (dev_t)-1;
        return HIL_OK;
    }
    int number = errno;
    if (hili_usb_by_path_parse(file, &selector->location))
        return HIL_OK;
    return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot find the port");
}

hil_result hili_usb_selector_parse(const char *text, hili_usb_selector *out, hil_error **error)
{
    *out =
        (hili_usb_selector){.location = {.interface = -1, .port_number = -1}, .vid = -1, .pid = -1};
    char copy[PATH_MAX];
    size_t length = strcspn(text, "?"); /* pyserial's options */
    if (length == 0 || length >= sizeof copy)
        return FAIL_USAGE(error, "a port's name must have 1 to %zu characters", sizeof copy - 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (hili_usb_is_file(copy))
        return parse_file(out, copy, error);
    if (!hili_usb_has_scheme(copy))
        return FAIL_USAGE(error, "expected usb:PATH, usb-serial:NUMBER or a file in /dev");
    return parse_terms(out, copy, error);
}
