#include "settings.h"
#include <string.h>

static hil_result add_pairs(tool *self, tool_list words, hil_plan *plan)
{
    if (words.count % 2)
        return tool_usage_error(self, "offsets and files go in pairs, and '%s' is left over",
                                words.items[words.count - 1]);
    for (size_t i = 0; i < words.count; i += 2) {
        uint32_t offset = 0;
        TRY(options_number(self, "an offset must come before each file", words.items[i], &offset));
        TRY(hil_plan_add_file(plan, offset, words.items[i + 1], &self->error));
    }
    return HIL_OK;
}

hil_result settings_plan(tool *self, const flash_options *options, tool_list words, hil_plan **out)
{
    hil_error **error = &self->error;
    TRY(hil_plan_new(out, error));
    TRY(hil_plan_set_chip(*out, options->chip, error));
    TRY(hil_plan_set_flash_mode(*out, options->flash_mode, error));
    TRY(hil_plan_set_flash_size(*out, options->flash_size, error));
    TRY(hil_plan_set_flash_frequency(*out, options->flash_frequency, error));
    return words.count == 1 ? hil_plan_add_path(*out, words.items[0], error)
                            : add_pairs(self, words, *out);
}

static hil_result set_numbers(tool *self, const flash_options *options, uint32_t baud,
                              hil_esp_config *config)
{
    uint32_t table_offset = 0;
    uint32_t attempts = 0;
    TRY(options_number(self, "--baud", options->baud, &baud));
    TRY(options_number(self, "--table-offset", options->table_offset, &table_offset));
    hil_esp_config_set_baud(config, baud);
    hil_esp_config_set_table_offset(config, table_offset);
    if (!options->attempts)
        return HIL_OK;
    if (options->attempts[0] != '-') /* to esptool, a negative number is the same as 0 */
        TRY(options_number(self, "--connect-attempts", options->attempts, &attempts));
    hil_esp_config_set_connect_attempts(config, attempts);
    return HIL_OK;
}

hil_result settings_config(tool *self, const flash_options *options, const hil_rig_board *entry,
                           hil_esp_config **out)
{
    hil_error **error = &self->error;
    TRY(hil_esp_config_new(out, error));
    hil_esp_config *config = *out;
    bool named = options->chip && hil_chip_by_name(options->chip);
    TRY(hil_esp_config_set_chip(config, options->chip, error));
    TRY(hil_esp_config_set_chip(config, entry && !named ? entry->chip : NULL, error));
    TRY(hil_esp_config_set_before(config, options->before, error));
    TRY(hil_esp_config_set_after(config, options->after, error));
    TRY(hil_esp_config_set_flash_size(config, options->flash_size, error));
    if (options->stub_dir)
        TRY(hil_esp_config_set_stub_dir(config, options->stub_dir, error));
    hil_esp_config_set_stub(config, !options->no_stub);
    hil_esp_config_set_sacrificial(config, options->sacrificial || (entry && entry->sacrificial));
    hil_esp_config_set_force(config, options->force);
    hil_esp_config_set_erase_all(config, options->erase_all);
    hil_esp_config_set_write_all(config, options->write_all);
    hil_esp_config_set_compress(config, !options->no_compress);
    hil_esp_config_set_log(config, tool_log, self);
    return set_numbers(self, options, entry ? entry->flash_baud : 0, config);
}

static hil_result duration(tool *self, const char *what, const char *text, hil_time *span)
{
    hil_result result = hil_duration_parse(text, span, &self->error);
    if (result != HIL_OK)
        hil_error_prefix(&self->error, "%s", what);
    return result;
}

hil_result settings_boot_check(tool *self, const flash_options *options, hil_boot_check **out)
{
    const struct {
        tool_list texts;
        hil_result (*add)(hil_boot_check *, hil_syntax, const void *, size_t, hil_error **);
    } lists[] = {{options->until, hil_boot_check_until},
                 {options->fail_on, hil_boot_check_fail_on},
                 {options->allow, hil_boot_check_allow}};
    TRY(hil_boot_check_new(out, &self->error));
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (size_t j = 0; j < lists[i].texts.count; j++) {
            const char *text = lists[i].texts.items[j];
            TRY(lists[i].add(*out, options->regex ? HIL_REGEX : HIL_LITERAL, text, strlen(text),
                             &self->error));
        }
    hil_time span;
    if (options->timeout) {
        TRY(duration(self, "--timeout", options->timeout, &span));
        hil_boot_check_set_timeout(*out, span);
    }
    if (options->settle) {
        TRY(duration(self, "--settle", options->settle, &span));
        hil_boot_check_set_settle(*out, span);
    }
    return hil_boot_check_set_elf(*out, options->elf, &self->error);
}

hil_result settings_deadline(tool *self, const char *timeout, hil_deadline *out)
{
    hil_time span = 0;
    TRY(duration(self, "--timeout", timeout ? timeout : "24h", &span));
    *out = hil_deadline_in(span, self->cancel);
    return HIL_OK;
}
