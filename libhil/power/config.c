#include "base/buffer.h"
#include "base/util.h"
#include "power/rail.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

hil_result hil_rail_config_new(hil_rail_config **out, hil_error **error)
{
    hil_rail_config *config = calloc(1, sizeof *config);
    if (!config)
        return FAIL_MEMORY(error);
    *out = config;
    return HIL_OK;
}

void hil_rail_config_free(hil_rail_config *config)
{
    if (!config)
        return;
    for (size_t i = 0; i < config->argument_count; i++)
        free(config->arguments[i]);
    free((void *)config->arguments);
    free((void *)config->backends);
    free(config->board);
    free(config);
}

hil_result hil_rail_config_set_max_volts(hil_rail_config *config, double volts, hil_error **error)
{
    if (!isfinite(volts) || volts <= 0)
        return FAIL_USAGE(error, "max_volts must be a positive number, not %g", volts);
    config->max_volts = volts;
    return HIL_OK;
}

hil_result hil_rail_config_set_board(hil_rail_config *config, const char *name, hil_error **error)
{
    char *copy = strdup(name);
    if (!copy)
        return FAIL_MEMORY(error);
    free(config->board);
    config->board = copy;
    return HIL_OK;
}

hil_result hil_rail_config_add_argument(hil_rail_config *config, const char *argument,
                                        hil_error **error)
{
    char *copy = strdup(argument);
    char **slot =
        copy ? hili_array_push((void *)&config->arguments, &config->argument_count, sizeof copy)
             : NULL;
    if (!slot) {
        free(copy);
        return FAIL_MEMORY(error);
    }
    *slot = copy;
    return HIL_OK;
}

static hil_result check_backend(const hil_rail_ops *ops, hil_error **error)
{
    if (ops->version != HIL_RAIL_OPS_VERSION)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "the rail back end has version %u; this library takes version %u", ops->version,
                    HIL_RAIL_OPS_VERSION);
    if (!ops->scheme || !ops->open || !ops->close || !ops->set)
        return FAIL_USAGE(error, "a rail back end needs a scheme, open, close and set");
    int supply =
        !!ops->get_volts + !!ops->set_volts + !!ops->get_amps + !!ops->set_amps + !!ops->measure;
    if (supply != 0 && supply != 5)
        return FAIL_USAGE(error, "the %s back end has only some of a supply's calls", ops->scheme);
    for (size_t i = 0; ops->options && ops->options[i]; i++)
        if (i == HILI_RAIL_OPTIONS_MAX)
            return FAIL_USAGE(error, "the %s back end has over %d options", ops->scheme,
                              HILI_RAIL_OPTIONS_MAX);
    return HIL_OK;
}

hil_result hil_rail_config_add_backend(hil_rail_config *config, const hil_rail_ops *ops,
                                       hil_error **error)
{
    TRY(check_backend(ops, error));
    const hil_rail_ops **slot = hili_array_push((void *)&config->backends, &config->backend_count,
                                                sizeof(const hil_rail_ops *));
    if (!slot)
        return FAIL_MEMORY(error);
    *slot = ops;
    return HIL_OK;
}
