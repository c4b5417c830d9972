/* A build's sdkconfig, in either of its forms. */
#include "base/util.h"
#include "format/build.h"
#include "format/burns.h"
#include "format/files.h"
#include "format/lines.h"

#include <string.h>

/* Turns the switches and numbers of "CONFIG_X=y" lines into the shape of sdkconfig.json. */
static hil_result load_kconfig(const char *path, json_t **out, hil_error **error)
{
    static const char prefix[] = "CONFIG_";
    hili_buffer text = {0};
    hil_result result = hili_load_text(path, &text, error);
    json_t *config = json_object();
    char *rest = (char *)text.data;
    for (char *value; result == HIL_OK && (value = hili_lines_next(&rest));) {
        char *key = hili_lines_trim(strsep(&value, "="));
        if (!value || strncmp(key, prefix, strlen(prefix)) != 0)
            continue;
        value = hili_lines_trim(value);
        uint64_t number;
        json_t *setting = hil_number_parse(value, UINT32_MAX, &number, NULL) == HIL_OK
                              ? json_integer((json_int_t)number)
                              : json_boolean(*value == 'y' || *value == 'Y');
        if (json_object_set_new_nocheck(config, key + strlen(prefix), setting) != 0)
            result = FAIL_MEMORY(error);
    }
    hili_buffer_free(&text);
    *out = config;
    return result;
}

hil_result hili_build_read_config(hil_plan *plan, const char *folder, uint32_t *table_offset,
                                  hil_error **error)
{
    /* The project's own comes last, as it may have changed since this build. */
    static const char *const places[] = {"config/sdkconfig.json", "sdkconfig", "../sdkconfig"};
    json_t *config = NULL;
    hil_result result = HIL_OK;
    for (size_t i = 0; i < COUNT(places) && !config && result == HIL_OK; i++) {
        hili_path path = hili_path_join(folder, places[i]);
        if (hili_path_exists(path.text))
            result = i == 0 ? hili_load_json(path.text, &config, error)
                            : load_kconfig(path.text, &config, error);
    }
    plan->build_burns |= hili_burns_of_config(config);
    json_int_t offset = json_integer_value(json_object_get(config, "PARTITION_TABLE_OFFSET"));
    if (table_offset)
        *table_offset = offset ? (uint32_t)offset : HIL_PARTITIONS_OFFSET;
    json_decref(config);
    return result;
}
