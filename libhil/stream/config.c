#include "base/util.h"
#include "stream/private.h"
#include <stdlib.h>
#include <string.h>

const hil_stream_config hili_stream_defaults = {
    .memory = 1 << 20, .disk = 256 << 20, .return_time = HIL_SECOND * 24 * 3600};

hil_result hil_stream_config_new(hil_stream_config **out, hil_error **error)
{
    hil_stream_config *config = malloc(sizeof *config);
    if (!config)
        return FAIL_MEMORY(error);
    *config = hili_stream_defaults;
    *out = config;
    return HIL_OK;
}

void hil_stream_config_free(hil_stream_config *config)
{
    if (config)
        free(config->spool);
    free(config);
}

hil_result hil_stream_config_set_spool(hil_stream_config *config, const char *path,
                                       hil_error **error)
{
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy)
        return FAIL_MEMORY(error);
    free(config->spool);
    config->spool = copy;
    return HIL_OK;
}

void hil_stream_config_set_history(hil_stream_config *config, size_t memory, uint64_t disk)
{
    config->memory = memory;
    config->disk = disk;
}

void hil_stream_config_set_return_time(hil_stream_config *config, hil_time span)
{
    config->return_time = span;
}
