/* The plan object: its regions and settings. */
#include "format/plan.h"

#include "base/json.h"
#include "base/util.h"
#include "format/burns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REGIONS_MAX = 4096 };

hil_result hil_plan_new(hil_plan **out, hil_error **error)
{
    hil_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return FAIL_MEMORY(error);
    *out = plan;
    return HIL_OK;
}

void hil_plan_free(hil_plan *plan)
{
    if (!plan)
        return;
    for (size_t i = 0; i < plan->region_count; i++) {
        free((void *)plan->regions[i].region.data);
        free((void *)plan->regions[i].region.name);
        free(plan->regions[i].elf_path);
    }
    for (size_t i = 0; i < plan->image_count; i++)
        hil_image_free((hil_image *)plan->images[i].image);
    free(plan->regions);
    free(plan->images);
    hil_partitions_free(plan->table);
    hil_error_free(plan->failure);
    free(plan);
}

static hil_result check_addition(const hil_plan *plan, uint32_t offset, size_t size,
                                 const char *name, hil_error **error)
{
    if (size == 0)
        return FAIL_USAGE(error, "%s is empty", name);
    if (size > HIL_FLASH_MAX || offset > HIL_FLASH_MAX - size)
        return FAIL_USAGE(error, "%s: %zu bytes at 0x%x would end beyond any flash (256 MiB)", name,
                          size, offset);
    if (plan->region_count == REGIONS_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE, "%s: a plan holds at most %d regions",
                    name, REGIONS_MAX);
    return HIL_OK;
}

hil_result hili_plan_add(hil_plan *plan, uint32_t offset, hili_buffer *bytes, const char *name,
                         hili_role role, hili_plan_region **out, hil_error **error)
{
    char *copy = strdup(name);
    hil_result result = bytes->failed || !copy
                            ? FAIL_MEMORY(error)
                            : check_addition(plan, offset, bytes->size, name, error);
    if (result == HIL_OK &&
        !hili_array_push(&plan->regions, &plan->region_count, sizeof *plan->regions))
        result = FAIL_MEMORY(error);
    if (result != HIL_OK) {
        free(copy);
        hili_buffer_free(bytes);
        return result;
    }
    hili_plan_region *slot = &plan->regions[plan->region_count - 1];
    for (; slot > plan->regions && slot[-1].region.offset > offset; slot--)
        slot[0] = slot[-1];
    *slot =
        (hili_plan_region){{offset, (uint32_t)bytes->size, bytes->data, copy, false}, role, NULL};
    *bytes = (hili_buffer){0};
    if (out)
        *out = slot;
    return HIL_OK;
}

hil_result hili_plan_finish(hil_plan *plan, hil_error *failure, hil_error **error)
{
    if (!failure && hili_plan_survey(plan, &failure) == HIL_OK)
        return HIL_OK;
    hili_plan_refresh(plan);
    hil_error_free(plan->failure);
    plan->failure = failure;
    return hil_error_copy(error, failure);
}

hil_result hil_plan_add_bytes(hil_plan *plan, uint32_t offset, const void *data, size_t size,
                              const char *name, hil_error **error)
{
    hil_error *failure = NULL;
    name = name ? name : "data";
    if (check_addition(plan, offset, size, name, &failure) == HIL_OK) {
        hili_buffer bytes = {0};
        hili_buffer_add(&bytes, data, size);
        hili_plan_add(plan, offset, &bytes, name, HILI_ROLE_ANY, NULL, &failure);
    }
    return hili_plan_finish(plan, failure, error);
}

hil_result hili_plan_set_flash(hili_plan_settings *settings, hili_setting setting, const char *name,
                               hil_error **error)
{
    const hili_code *found;
    if (!name)
        return HIL_OK;
    if (strcasecmp(name, "keep") == 0) {
        settings->flash[setting] = "keep";
    } else if (setting == HILI_FLASH_SIZE && strcasecmp(name, "detect") == 0) {
        settings->flash[setting] = "detect";
    } else {
        TRY(hili_setting_find(NULL, setting, name, &found, error));
        settings->flash[setting] = found->name;
    }
    return HIL_OK;
}

static hil_result set_flash(hil_plan *plan, hili_setting setting, const char *name,
                            hil_error **error)
{
    TRY(hili_plan_set_flash(&plan->user, setting, name, error));
    hili_plan_refresh(plan);
    return HIL_OK;
}

hil_result hil_plan_set_chip(hil_plan *plan, const char *chip, hil_error **error)
{
    if (chip && strcasecmp(chip, "auto") == 0)
        plan->user.chip = NULL;
    else if (chip)
        TRY(hil_chip_parse(chip, &plan->user.chip, error));
    hili_plan_refresh(plan);
    return HIL_OK;
}

hil_result hil_plan_set_flash_mode(hil_plan *plan, const char *mode, hil_error **error)
{
    return set_flash(plan, HILI_FLASH_MODE, mode, error);
}

hil_result hil_plan_set_flash_size(hil_plan *plan, const char *size, hil_error **error)
{
    return set_flash(plan, HILI_FLASH_SIZE, size, error);
}

hil_result hil_plan_set_flash_frequency(hil_plan *plan, const char *frequency, hil_error **error)
{
    return set_flash(plan, HILI_FLASH_FREQUENCY, frequency, error);
}

const hil_plan_info *hil_plan_get_info(const hil_plan *plan)
{
    return &plan->info;
}

size_t hil_plan_region_count(const hil_plan *plan)
{
    return plan->region_count;
}

const hil_region *hil_plan_region(const hil_plan *plan, size_t index)
{
    return index < plan->region_count ? &plan->regions[index].region : NULL;
}

const hil_plan_image *hil_plan_get_image(const hil_plan *plan, size_t index)
{
    return index < plan->image_count ? &plan->images[index] : NULL;
}

hil_result hil_plan_to_json(const hil_plan *plan, char **out_text, hil_error **error)
{
    const hil_plan_info *info = &plan->info;
    json_t *regions = json_array();
    for (size_t i = 0; i < plan->region_count; i++) {
        const hil_region *region = &plan->regions[i].region;
        hili_json_push(&regions,
                       json_pack("{sIsIso}", "offset", (json_int_t)region->offset, "size",
                                 (json_int_t)region->size, "name", hili_json_text(region->name)));
    }
    json_t *object = json_pack(
        "{ss? ss? ss? ss? ss? ss? so so ss? so so}", "chip", info->chip ? info->chip->name : NULL,
        "flash_mode", info->flash_mode, "flash_size", info->flash_size, "flash_frequency",
        info->flash_frequency, "before", info->before, "after", info->after, "burns",
        hili_burns_to_json(info->burns), "elf_path", hili_json_text(info->elf_path), "elf_sha256",
        info->elf_sha256, "app_offset", info->app ? json_integer(info->app->offset) : json_null(),
        "regions", regions);
    return hili_json_finish(object, out_text, error);
}

/* The size to put in the header, with "detect" settled. */
static const char *header_size(const hil_plan_info *info, uint32_t flash_bytes)
{
    if (!info->flash_size || info->flash_bytes)
        return info->flash_size;
    const char *name = hil_flash_size_name(flash_bytes);
    const hili_code *found;
    const hil_chip *chip = info->bootloader->info->chip;
    return name && hili_setting_find(chip, HILI_FLASH_SIZE, name, &found, NULL) == HIL_OK ? name
                                                                                          : NULL;
}

hil_result hil_plan_rewrite(const hil_plan *plan, size_t index, uint32_t flash_bytes,
                            void **out_data, size_t *out_size, hil_error **error)
{
    const hil_plan_info *info = &plan->info;
    const hil_plan_image *bootloader = info->bootloader;
    if (index >= plan->region_count)
        return FAIL_USAGE(error, "the plan has no region %zu", index);
    const hil_region *region = &plan->regions[index].region;
    uint8_t *copy = NULL;
    if (bootloader && bootloader->info->valid && !bootloader->info->is_signed &&
        hili_plan_region_at(plan, bootloader->offset) == &plan->regions[index]) {
        size_t at = bootloader->offset - region->offset;
        void *image;
        size_t size;
        TRY(hil_image_rewrite(region->data + at, MIN(bootloader->info->size, region->size - at),
                              info->flash_mode, header_size(info, flash_bytes),
                              info->flash_frequency, &image, &size, error));
        bool changed = memcmp(image, region->data + at, size) != 0;
        if (changed && (copy = malloc(region->size))) {
            memcpy(copy, region->data, region->size);
            memcpy(copy + at, image, size);
        }
        free(image);
        if (changed && !copy)
            return FAIL_MEMORY(error);
    }
    *out_data = copy;
    *out_size = copy ? region->size : 0;
    return HIL_OK;
}
