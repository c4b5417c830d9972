#include "esp/config.h"
#include "base/buffer.h"
#include "base/util.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_BAUD = 921600 };

static const hil_esp_config defaults = {
    .baud = DEFAULT_BAUD,
    .connect_attempts = 5,
    .reply_timeout = 3 * HIL_SECOND,
    .stub = true,
    .compress = true,
};

const char *hil_esp_phase_name(hil_esp_phase phase)
{
    static const char *const names[] = {"comparing", "erasing", "writing", "verifying", "reading"};
    return (size_t)phase < COUNT(names) ? names[phase] : "unknown";
}

hil_result hil_esp_config_new(hil_esp_config **out, hil_error **error)
{
    return hil_esp_config_copy(NULL, out, error);
}

hil_result hil_esp_config_copy(const hil_esp_config *config, hil_esp_config **out,
                               hil_error **error)
{
    hil_esp_config *copy = malloc(sizeof *copy);
    if (!copy)
        return FAIL_MEMORY(error);
    *copy = config ? *config : defaults;
    if (copy->stub_dir && !(copy->stub_dir = strdup(copy->stub_dir))) {
        free(copy);
        return FAIL_MEMORY(error);
    }
    *out = copy;
    return HIL_OK;
}

void hil_esp_config_free(hil_esp_config *config)
{
    if (config)
        free(config->stub_dir);
    free(config);
}

static bool spells(const char *word, const char *name)
{
    for (; *name; word++, name++)
        if ((*word == '_' ? '-' : tolower((unsigned char)*word)) != *name)
            return false;
    return !*word;
}

/* Gives the place of `word` among `names`, counted from 1. */
static hil_result choose(const char *option, const char *word, const char *const *names,
                         size_t count, unsigned *out, hil_error **error)
{
    for (size_t i = 0; i < count; i++) {
        if (spells(word, names[i])) {
            *out = (unsigned)i + 1;
            return HIL_OK;
        }
    }
    hili_buffer choices = {0};
    for (size_t i = 0; i < count; i++)
        hili_buffer_printf(&choices, "%s%s", i ? ", " : "", names[i]);
    hil_result result = FAIL_USAGE(error, "'%s' is no choice for %s: use %s", word, option,
                                   hili_buffer_text(&choices));
    hili_buffer_free(&choices);
    return result;
}

hil_result hil_esp_config_set_chip(hil_esp_config *config, const char *chip, hil_error **error)
{
    if (chip && !spells(chip, "auto"))
        return hil_chip_parse(chip, &config->chip, error);
    if (chip)
        config->chip = NULL;
    return HIL_OK;
}

hil_result hil_esp_config_set_before(hil_esp_config *config, const char *before, hil_error **error)
{
    static const char *const names[] = {"default-reset", "usb-reset", "no-reset",
                                        "no-reset-no-sync"};
    unsigned choice = config->before;
    if (before)
        TRY(choose("--before", before, names, COUNT(names), &choice, error));
    config->before = choice;
    return HIL_OK;
}

hil_result hil_esp_config_set_after(hil_esp_config *config, const char *after, hil_error **error)
{
    static const char *const names[] = {"hard-reset", "soft-reset", "watchdog-reset", "no-reset",
                                        "no-reset-stub"};
    unsigned choice = config->after;
    if (after)
        TRY(choose("--after", after, names, COUNT(names), &choice, error));
    config->after = choice;
    return HIL_OK;
}

hil_result hil_esp_config_set_flash_size(hil_esp_config *config, const char *size,
                                         hil_error **error)
{
    if (!size)
        return HIL_OK;
    uint32_t bytes = hil_flash_size_bytes(size);
    if (!bytes && !spells(size, "detect") && !spells(size, "keep"))
        return FAIL_USAGE(error, "'%s' is no flash size: use 4MB or the like, detect or keep",
                          size);
    config->flash_size = bytes;
    return HIL_OK;
}

void hil_esp_config_set_baud(hil_esp_config *config, uint32_t baud)
{
    config->baud = baud ? baud : DEFAULT_BAUD;
}

void hil_esp_config_set_connect_attempts(hil_esp_config *config, unsigned attempts)
{
    config->connect_attempts = attempts;
}

void hil_esp_config_set_reply_timeout(hil_esp_config *config, hil_time span)
{
    config->reply_timeout = MIN(MAX(span, HIL_MS), 3600 * HIL_SECOND);
}

void hil_esp_config_set_stub(hil_esp_config *config, bool stub)
{
    config->stub = stub;
    config->stub_set = true;
}

hil_result hil_esp_config_set_stub_dir(hil_esp_config *config, const char *path, hil_error **error)
{
    struct stat status;
    if (!path)
        return HIL_OK;
    if (stat(path, &status) || !S_ISDIR(status.st_mode))
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "%s is not a folder of stubs", path);
    char *copy = strdup(path);
    if (!copy)
        return FAIL_MEMORY(error);
    free(config->stub_dir);
    config->stub_dir = copy;
    return HIL_OK;
}

void hil_esp_config_set_table_offset(hil_esp_config *config, uint32_t offset)
{
    config->table_offset = offset;
}

void hil_esp_config_set_sacrificial(hil_esp_config *config, bool sacrificial)
{
    config->sacrificial = sacrificial;
}

void hil_esp_config_set_force(hil_esp_config *config, bool force)
{
    config->force = force;
}

void hil_esp_config_set_erase_all(hil_esp_config *config, bool erase_all)
{
    config->erase_all = erase_all;
}

void hil_esp_config_set_write_all(hil_esp_config *config, bool write_all)
{
    config->write_all = write_all;
}

void hil_esp_config_set_compress(hil_esp_config *config, bool compress)
{
    config->compress = compress;
}

void hil_esp_config_set_log(hil_esp_config *config, hil_log_fn log, void *user)
{
    config->logger = (hili_logger){log, user};
}

void hil_esp_config_set_progress(hil_esp_config *config, hil_esp_progress_fn progress, void *user)
{
    config->progress = progress;
    config->progress_user = user;
}

unsigned hili_esp_config_allow(const hil_esp_config *config)
{
    if (!config)
        return 0;
    return (config->sacrificial ? HIL_ALLOW_EFUSES : 0) | (config->force ? HIL_ALLOW_ANY_IMAGE : 0);
}

hil_result hili_esp_config_adopt(hil_esp_config *config, const hil_plan_info *plan,
                                 hil_error **error)
{
    if (!config->stub_set)
        config->stub = !plan->no_stub;
    if (!config->before)
        TRY(hil_esp_config_set_before(config, plan->before, error));
    return config->after ? HIL_OK : hil_esp_config_set_after(config, plan->after, error);
}
