/* A port's options, and the choice of its back end. */
#include "port/config.h"
#include "base/buffer.h"
#include "base/util.h"
#include "port/backends.h"
#include "port/local.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BAUD_MIN = 50, BAUD_MAX = 20000000 };

struct hil_port_config {
    hil_port_settings settings;
    const hil_port_ops **backends;
    size_t backend_count;
};

static const hil_port_config defaults = {.settings = {.baud = 115200, .stop_bits = 1}};
static const hil_port_ops *const built_in[] = {&hili_rfc2217_ops, &hili_socket_ops};

hil_result hil_port_config_new(hil_port_config **out, hil_error **error)
{
    hil_port_config *config = malloc(sizeof *config);
    if (!config)
        return FAIL_MEMORY(error);
    *config = defaults;
    *out = config;
    return HIL_OK;
}

void hil_port_config_free(hil_port_config *config)
{
    if (config)
        free((void *)config->backends);
    free(config);
}

void hil_port_config_set_baud(hil_port_config *config, uint32_t baud)
{
    config->settings.baud = baud;
}

void hil_port_config_set_framing(hil_port_config *config, hil_parity parity, unsigned stop_bits)
{
    config->settings.parity = parity;
    config->settings.stop_bits = stop_bits;
}

void hil_port_config_set_idle_lines(hil_port_config *config, unsigned lines)
{
    config->settings.lines = config->settings.idle_lines = lines & (HIL_LINE_DTR | HIL_LINE_RTS);
}

hil_result hil_port_config_add_backend(hil_port_config *config, const hil_port_ops *ops,
                                       hil_error **error)
{
    if (ops->version != HIL_PORT_OPS_VERSION)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "the back end has version %u; this library takes %d", ops->version,
                    HIL_PORT_OPS_VERSION);
    if (!ops->scheme || !ops->open || !ops->close || !ops->fd || !ops->read || !ops->write)
        return FAIL_USAGE(error, "a back end needs scheme, open, close, fd, read and write");
    const hil_port_ops **slot = (const hil_port_ops **)hili_array_push(
        (void *)&config->backends, &config->backend_count, sizeof(const hil_port_ops *));
    if (!slot)
        return FAIL_MEMORY(error);
    *slot = ops;
    return HIL_OK;
}

hil_result hili_port_check_baud(uint32_t baud, hil_error **error)
{
    if (baud < BAUD_MIN || baud > BAUD_MAX)
        return FAIL_USAGE(error, "the baud rate %" PRIu32 " is not from %d to %d", baud, BAUD_MIN,
                          BAUD_MAX);
    return HIL_OK;
}

hil_result hili_port_check_reached(uint32_t actual, uint32_t wanted, hil_error **error)
{
    if (MAX(actual, wanted) - MIN(actual, wanted) <= wanted / 33)
        return HIL_OK;
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                "the adapter cannot do %" PRIu32 " baud: it set %" PRIu32, wanted, actual);
}

static const hil_port_ops *find(const char *uri, size_t length, const hil_port_ops *const *backends,
                                size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strncasecmp(uri, backends[i]->scheme, length) == 0 && !backends[i]->scheme[length])
            return backends[i];
    return NULL;
}

bool hili_port_negotiates(const char *uri)
{
    return find(uri, strcspn(uri, ":"), built_in, COUNT(built_in)) == &hili_rfc2217_ops;
}

hil_result hili_port_choose(const char *uri, const hil_port_config *config,
                            hil_port_settings *settings, const hil_port_ops **out,
                            hil_error **error)
{
    config = config ? config : &defaults;
    *settings = config->settings;
    TRY(hili_port_check_baud(settings->baud, error));
    if ((unsigned)settings->parity > HIL_PARITY_ODD || settings->stop_bits - 1 > 1)
        return FAIL_USAGE(error, "parity must be none, even or odd, with 1 or 2 stop bits");

    size_t length = strcspn(uri, ":/");
    *out = NULL;
    if (uri[length] != ':')
        return HIL_OK;
    *out = find(uri, length, config->backends, config->backend_count);
    if (!*out)
        *out = find(uri, length, built_in, COUNT(built_in));
    if (!*out && !hili_is_local(uri))
        return FAIL_USAGE(error, "unknown kind of port; use /dev/..., usb:PATH, usb-serial:NUMBER, "
                                 "rfc2217://host:port or socket://host:port");
    return HIL_OK;
}
