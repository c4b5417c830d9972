/* What is refused before anything is erased. */
#include "base/util.h"
#include "format/burns.h"
#include "format/image.h"
#include "format/partitions.h"
#include "format/plan.h"

#define REFUSE(error, ...) FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_USAGE, __VA_ARGS__)
#define FORCE_HINT " (--force writes it anyway)"

static uint32_t end_of(const hil_region *region)
{
    return region->offset + region->size;
}

static const char *size_name(uint32_t bytes)
{
    const char *name = hil_flash_size_name(bytes);
    return name ? name : "an unusual size";
}

static hil_result check_layout(const hil_plan *plan, hil_error **error)
{
    if (plan->region_count == 0)
        return FAIL_USAGE(error, "there is nothing to write");
    for (size_t i = 0; i < plan->region_count; i++) {
        const hil_region *region = &plan->regions[i].region;
        const hil_region *next = hil_plan_region(plan, i + 1);
        if (next && next->offset < end_of(region))
            return FAIL_USAGE(error, "%s (0x%x to 0x%x) overlaps %s at 0x%x", region->name,
                              region->offset, end_of(region), next->name, next->offset);
        if (plan->info.flash_bytes && end_of(region) > plan->info.flash_bytes)
            return FAIL_USAGE(error,
                              "%s ends at 0x%x and does not fit the declared flash size of %s",
                              region->name, end_of(region), plan->info.flash_size);
    }
    return HIL_OK;
}

static hil_result check_settings(const hil_plan_info *info, const hil_chip *chip, hil_error **error)
{
    const hili_code *found;
    if (chip && info->flash_bytes)
        TRY(hili_setting_find(chip, HILI_FLASH_SIZE, info->flash_size, &found, error));
    if (chip && info->flash_frequency)
        TRY(hili_setting_find(chip, HILI_FLASH_FREQUENCY, info->flash_frequency, &found, error));
    return HIL_OK;
}

static const hil_partition *app_partition_at(const hil_partitions *table, uint32_t offset)
{
    const hil_partition *partition = table ? hil_partitions_find_offset(table, offset) : NULL;
    return partition && partition->type == HIL_PARTITION_APP && partition->offset == offset
               ? partition
               : NULL;
}

static hil_result check_soundness(const hil_plan *plan, const hil_plan_image *image,
                                  hil_error **error)
{
    const hil_image_info *info = image->info;
    bool expected = hili_plan_region_at(plan, image->offset)->role != HILI_ROLE_ANY ||
                    app_partition_at(plan->table, image->offset);
    /* Older tools changed a bootloader's header and left its SHA-256 stale; the ROM accepts it. */
    bool tolerated = image == plan->info.bootloader && hili_image_only_hash_stale(info);
    if (info->truncated || (!info->valid && expected && !tolerated))
        return FAIL_USAGE(error, "%s: the image at 0x%x is %s; build or copy it again" FORCE_HINT,
                          image->name, image->offset, info->problem);
    return HIL_OK;
}

static hil_result check_chip(const hil_plan_image *image, const hil_chip *chip, const char *whose,
                             hil_result code, hil_error **error)
{
    const hil_image_info *info = image->info;
    if (!info->chip)
        return FAIL(error, code, HIL_BLAME_USAGE, "%s is for an unknown chip (id %d)", image->name,
                    info->chip_id);
    if (info->chip != chip)
        return FAIL(error, code, HIL_BLAME_USAGE, "wrong chip: %s is for an %s, but %s an %s",
                    image->name, info->chip->title, whose, chip->title);
    return HIL_OK;
}

static hil_result check_place(const hil_plan *plan, const hil_plan_image *image, hil_error **error)
{
    const hil_chip *chip = image->info->chip;
    const hil_partition *partition =
        plan->table ? hil_partitions_find_offset(plan->table, image->offset) : NULL;
    if (image->info->kind == HIL_IMAGE_APP && image->offset <= HIL_PARTITIONS_OFFSET)
        return FAIL_USAGE(error,
                          "%s is an app, and at 0x%x it would overwrite the bootloader or the "
                          "partition table; apps usually go at 0x10000" FORCE_HINT,
                          image->name, image->offset);
    if (image->offset == chip->bootloader_offset ||
        (partition && partition->type == HIL_PARTITION_BOOTLOADER))
        return HIL_OK;
    /* An image that does not say what it is can only be a bootloader this low in the flash. */
    if (image->info->kind == HIL_IMAGE_BOOTLOADER ||
        (image->info->kind == HIL_IMAGE_OTHER && image->offset <= 2 * HILI_SECTOR &&
         chip->architecture != HIL_ARCH_LX106))
        return FAIL_USAGE(error,
                          "%s: the bootloader would be at 0x%x, but on an %s it belongs at "
                          "0x%x",
                          image->name, image->offset, chip->title, chip->bootloader_offset);
    if (plan->table && image->info->kind == HIL_IMAGE_APP &&
        !app_partition_at(plan->table, image->offset))
        return FAIL_USAGE(error,
                          "%s: the app would be at 0x%x, where the partition table starts no "
                          "app partition" FORCE_HINT,
                          image->name, image->offset);
    return HIL_OK;
}

static hil_result check_fit(const char *name, uint32_t size, const hil_partition *partition,
                            hil_error **error)
{
    if (partition && size > partition->size)
        return FAIL_USAGE(error,
                          "%s is too large: its %u bytes do not fit the %u of partition '%s' "
                          "at 0x%x",
                          name, size, partition->size, partition->name, partition->offset);
    return HIL_OK;
}

static hil_result check_apps_fit(const hil_plan *plan, const hil_partitions *table,
                                 hil_error **error)
{
    for (size_t i = 0; i < plan->image_count; i++) {
        const hil_plan_image *image = &plan->images[i];
        TRY(check_fit(image->name, image->info->size, app_partition_at(table, image->offset),
                      error));
    }
    return HIL_OK;
}

static hil_result check_images(const hil_plan *plan, hil_error **error)
{
    const char *whose = plan->user.chip    ? "the chip asked for is"
                        : plan->build.chip ? "the build is for"
                                           : "another image is for";
    for (size_t i = 0; i < plan->image_count; i++) {
        const hil_plan_image *image = &plan->images[i];
        TRY(check_soundness(plan, image, error));
        TRY(check_chip(image, plan->info.chip, whose, HIL_ERR_INVALID, error));
        TRY(check_place(plan, image, error));
    }
    if (plan->user.chip && plan->build.chip && plan->user.chip != plan->build.chip)
        return FAIL_USAGE(error, "wrong chip: the build is for an %s, but %s an %s",
                          plan->build.chip->title, whose, plan->user.chip->title);
    return HIL_OK;
}

/* Reports a table that the survey passed over because it is damaged. */
static hil_result check_table_bytes(const hili_plan_region *holder, hil_error **error)
{
    const hil_region *region = &holder->region;
    bool declared = holder->role == HILI_ROLE_TABLE;
    uint32_t at = declared ? 0 : HIL_PARTITIONS_OFFSET - region->offset;
    if (!declared &&
        (at >= region->size || !hili_partitions_probe(region->data + at, region->size - at)))
        return HIL_OK;
    hil_partitions *table = NULL;
    hil_error *why = NULL;
    hil_result result = HIL_OK;
    if (hil_partitions_parse_flash(region->data + at, region->size - at, &table, &why) != HIL_OK)
        result = FAIL_USAGE(error, "%s: %s" FORCE_HINT, region->name, hil_error_message(why));
    hil_partitions_free(table);
    hil_error_free(why);
    return result;
}

static bool must_be_image(const hil_plan *plan, const hili_plan_region *holder)
{
    const hil_region *region = &holder->region;
    if (holder->role == HILI_ROLE_IMAGE)
        return true;
    if (hili_is_erased(region->data, MIN(region->size, (uint32_t)HILI_SECTOR)))
        return false;
    if (app_partition_at(plan->table, region->offset))
        return true;
    return holder->role == HILI_ROLE_BUILT && plan->table && plan->info.chip &&
           region->offset == plan->info.chip->bootloader_offset;
}

static hil_result check_region(const hil_plan *plan, const hili_plan_region *holder,
                               hil_error **error)
{
    const hil_region *region = &holder->region;
    if (must_be_image(plan, holder) && !hili_plan_image_at(plan, region->offset))
        return FAIL_USAGE(error,
                          "%s: an image belongs at 0x%x, but these %u bytes are not one, or "
                          "are truncated" FORCE_HINT,
                          region->name, region->offset, region->size);
    if (!plan->table)
        return check_table_bytes(holder, error);
    const hil_partition *partition = hil_partitions_find_offset(plan->table, region->offset);
    if (partition && partition->offset == region->offset && holder->role != HILI_ROLE_MERGED &&
        !hili_partition_is_primary(partition))
        return check_fit(region->name, region->size, partition, error);
    return HIL_OK;
}

/* A bootloader stops at a table that reaches beyond the size in its own header. */
static hil_result check_table_reach(const hil_plan *plan, hil_error **error)
{
    const hil_plan_info *info = &plan->info;
    for (size_t i = 0; info->bootloader && info->flash_bytes && i < plan->table->count; i++) {
        const hil_partition *partition = &plan->table->rows[i].partition;
        if ((uint64_t)partition->offset + partition->size > info->flash_bytes)
            return FAIL_USAGE(error,
                              "partition '%s' ends beyond the declared flash size of %s, so "
                              "the bootloader would stop" FORCE_HINT,
                              partition->name, info->flash_size);
    }
    return HIL_OK;
}

static hil_result check_contents(const hil_plan *plan, hil_error **error)
{
    TRY(check_images(plan, error));
    for (size_t i = 0; i < plan->region_count; i++)
        TRY(check_region(plan, &plan->regions[i], error));
    if (!plan->table)
        return HIL_OK;
    TRY(check_apps_fit(plan, plan->table, error));
    return check_table_reach(plan, error);
}

static hil_result refuse_burning(unsigned burns, hil_error **error)
{
    hili_buffer features = {0};
    hili_burns_describe(burns, &features);
    hil_result result = REFUSE(error,
                               "this build turns on %s, which burns eFuses at its first boot "
                               "and cannot be undone; pass --sacrificial if this board may be "
                               "changed for good",
                               hili_buffer_text(&features));
    hili_buffer_free(&features);
    return result;
}

hil_result hil_plan_check(const hil_plan *plan, unsigned allow, hil_error **error)
{
    if (plan->failure)
        return hil_error_copy(error, plan->failure);
    TRY(check_layout(plan, error));
    if (!(allow & HIL_ALLOW_ANY_IMAGE))
        TRY(check_contents(plan, error));
    TRY(check_settings(&plan->info, plan->info.chip, error));
    if (plan->info.burns && !(allow & HIL_ALLOW_EFUSES))
        return refuse_burning(plan->info.burns, error);
    return HIL_OK;
}

static hil_result check_revision(const hil_plan_image *image, unsigned revision, hil_error **error)
{
    const hil_image_info *info = image->info;
    bool too_old = revision < info->min_revision;
    unsigned limit = too_old ? info->min_revision : info->max_revision;
    if (too_old || revision > info->max_revision)
        return REFUSE(error,
                      "%s needs chip revision v%u.%u or %s, and this one is v%u.%u" FORCE_HINT,
                      image->name, limit / 100, limit % 100, too_old ? "later" : "earlier",
                      revision / 100, revision % 100);
    return HIL_OK;
}

static hil_result check_real_size(const hil_plan *plan, uint32_t flash_bytes, hil_error **error)
{
    const hil_region *last = hil_plan_region(plan, plan->region_count - 1);
    const char *declared = plan->info.flash_bytes ? plan->info.flash_size : NULL;
    if (last && end_of(last) > flash_bytes)
        return REFUSE(error,
                      "%s ends at 0x%x and does not fit the board's flash of %s (0x%x bytes)%s%s",
                      last->name, end_of(last), size_name(flash_bytes), flash_bytes,
                      declared ? "; the declared size is " : "", declared ? declared : "");
    return HIL_OK;
}

hil_result hil_plan_check_board(const hil_plan *plan, const hil_chip *chip, int revision,
                                uint32_t flash_bytes, unsigned allow, hil_error **error)
{
    const hil_plan_info *info = &plan->info;
    bool forced = allow & HIL_ALLOW_ANY_IMAGE;
    const hil_chip *wanted = forced ? plan->user.chip : info->chip;
    for (size_t i = 0; !forced && i < plan->image_count; i++) {
        TRY(check_chip(&plan->images[i], chip, "the board has", HIL_ERR_REFUSED, error));
        if (revision >= 0)
            TRY(check_revision(&plan->images[i], (unsigned)revision, error));
    }
    if (wanted && wanted != chip)
        return REFUSE(error, "wrong chip: an %s was asked for, but the board has an %s",
                      wanted->title, chip->title);
    if (flash_bytes)
        TRY(check_real_size(plan, flash_bytes, error));
    /* ESP-IDF aborts at start-up when the header claims more flash than there is. */
    if (flash_bytes && info->flash_bytes > flash_bytes && !forced)
        return REFUSE(error,
                      "the declared flash size is %s, but the board has %s; build for that "
                      "size, or pass --flash-size detect",
                      info->flash_size, size_name(flash_bytes));
    return check_settings(info, chip, error);
}

hil_result hil_plan_check_table(const hil_plan *plan, const hil_partitions *table, unsigned allow,
                                hil_error **error)
{
    return plan->table || allow & HIL_ALLOW_ANY_IMAGE ? HIL_OK : check_apps_fit(plan, table, error);
}
