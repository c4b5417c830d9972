/* Finds the partition table, the bootloader and the apps among a plan's bytes. */
#include "base/util.h"
#include "format/image.h"
#include "format/partitions.h"
#include "format/plan.h"

#include <string.h>

const hili_plan_region *hili_plan_region_at(const hil_plan *plan, uint32_t offset)
{
    size_t past = 0;
    for (size_t high = plan->region_count; past < high;) {
        size_t middle = (past + high) / 2;
        if (plan->regions[middle].region.offset <= offset)
            past = middle + 1;
        else
            high = middle;
    }
    /* Until the plan is checked, regions may overlap. */
    for (; past > 0; past--) {
        const hil_region *region = &plan->regions[past - 1].region;
        if (offset - region->offset < region->size)
            return &plan->regions[past - 1];
    }
    return NULL;
}

const hil_plan_image *hili_plan_image_at(const hil_plan *plan, uint32_t offset)
{
    for (size_t i = 0; i < plan->image_count; i++)
        if (plan->images[i].offset == offset)
            return &plan->images[i];
    return NULL;
}

/* The bytes from `offset` to the end of their region, or NULL. */
static const uint8_t *bytes_at(const hil_plan *plan, uint32_t offset, size_t *size)
{
    const hili_plan_region *holder = hili_plan_region_at(plan, offset);
    *size = holder ? holder->region.size - (offset - holder->region.offset) : 0;
    return holder ? holder->region.data + (offset - holder->region.offset) : NULL;
}

static hil_result look_for_image(hil_plan *plan, uint32_t offset, hil_error **error)
{
    const hili_plan_region *holder = hili_plan_region_at(plan, offset);
    if (!holder || hili_plan_image_at(plan, offset))
        return HIL_OK;
    size_t size;
    const uint8_t *data = bytes_at(plan, offset, &size);
    hil_image *image;
    TRY(hili_image_probe(data, size, &image, error));
    if (!image)
        return HIL_OK;
    if (!hili_array_push(&plan->images, &plan->image_count, sizeof *plan->images)) {
        hil_image_free(image);
        return FAIL_MEMORY(error);
    }
    hil_plan_image *slot = &plan->images[plan->image_count - 1];
    for (; slot > plan->images && slot[-1].offset > offset; slot--)
        slot[0] = slot[-1];
    *slot = (hil_plan_image){offset, holder->region.name, hil_image_get_info(image), image};
    return HIL_OK;
}

/* A merged image pads up to its bootloader. The search ends at the first image, as what follows an
 * ESP8266's is a sketch whose checksum the Arduino core leaves wrong. */
static hil_result look_in_region(hil_plan *plan, const hil_region *region, hil_error **error)
{
    TRY(look_for_image(plan, region->offset, error));
    uint32_t last = MIN(region->offset + region->size - 1, region->offset + 2 * HILI_SECTOR);
    for (uint32_t at = region->offset; region->offset <= 2 * HILI_SECTOR && at <= last;
         at += HILI_SECTOR) {
        TRY(look_for_image(plan, at, error));
        if (hili_plan_image_at(plan, at))
            break;
    }
    return HIL_OK;
}

/* A table that lies among its own partitions is a spare copy, or mere data. */
static bool precedes_its_partitions(const hil_partitions *table, uint32_t offset)
{
    for (size_t i = 0; i < table->count; i++) {
        const hil_partition *partition = &table->rows[i].partition;
        if (partition->offset <= offset && !hili_partition_is_primary(partition))
            return false;
    }
    return true;
}

static hil_result look_for_table(hil_plan *plan, const hili_plan_region *holder, hil_error **error)
{
    const hil_region *region = &holder->region;
    for (uint32_t at = -region->offset % HILI_SECTOR; at < region->size && !plan->table;
         at += HILI_SECTOR) {
        hil_partitions *table;
        if (!hili_partitions_probe(region->data + at, region->size - at))
            continue;
        hil_result result =
            hil_partitions_parse_flash(region->data + at, region->size - at, &table, NULL);
        if (result == HIL_ERR_NO_MEMORY)
            return FAIL_MEMORY(error);
        if (result != HIL_OK)
            continue;
        if (holder->role == HILI_ROLE_TABLE ||
            precedes_its_partitions(table, region->offset + at)) {
            plan->table = table;
            plan->info.table_offset = region->offset + at;
        } else {
            hil_partitions_free(table);
        }
    }
    return HIL_OK;
}

/* An image in a data partition is cargo, such as a coprocessor's firmware. */
static void forget_cargo(hil_plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->image_count; i++) {
        hil_plan_image image = plan->images[i];
        const hil_partition *partition = hil_partitions_find_offset(plan->table, image.offset);
        if (partition && partition->type != HIL_PARTITION_APP &&
            partition->type != HIL_PARTITION_BOOTLOADER &&
            hili_plan_region_at(plan, image.offset)->role != HILI_ROLE_IMAGE)
            hil_image_free((hil_image *)image.image);
        else
            plan->images[kept++] = image;
    }
    plan->image_count = kept;
}

hil_result hili_plan_survey(hil_plan *plan, hil_error **error)
{
    hil_partitions_free(plan->table);
    plan->table = NULL;
    plan->info.table_offset = 0;
    for (size_t i = 0; i < plan->region_count; i++) {
        TRY(look_for_table(plan, &plan->regions[i], error));
        TRY(look_in_region(plan, &plan->regions[i].region, error));
    }
    for (size_t i = 0; plan->table && i < plan->table->count; i++)
        if (plan->table->rows[i].partition.type == HIL_PARTITION_APP)
            TRY(look_for_image(plan, plan->table->rows[i].partition.offset, error));
    if (plan->table)
        forget_cargo(plan);
    hili_plan_refresh(plan);
    return HIL_OK;
}

static const hil_plan_image *find_app(const hil_plan *plan)
{
    if (plan->table) {
        const hil_partition *partition =
            hil_partitions_find_type(plan->table, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA);
        size_t size = 0;
        const uint8_t *otadata = partition ? bytes_at(plan, partition->offset, &size) : NULL;
        for (unsigned i = 0; (partition = hil_otadata_boot_choice(plan->table, otadata, size, i));
             i++)
            if (hili_plan_image_at(plan, partition->offset))
                return hili_plan_image_at(plan, partition->offset);
    }
    for (size_t i = 0; i < plan->image_count; i++) {
        const hil_plan_image *image = &plan->images[i];
        if (image->info->kind == HIL_IMAGE_APP ||
            (image->info->kind == HIL_IMAGE_OTHER && image != plan->info.bootloader))
            return image;
    }
    return NULL;
}

static const char *setting_of(const hil_plan *plan, hili_setting setting)
{
    const char *name =
        plan->user.flash[setting] ? plan->user.flash[setting] : plan->build.flash[setting];
    return name && strcmp(name, "keep") != 0 ? name : NULL;
}

void hili_plan_refresh(hil_plan *plan)
{
    hil_plan_info *info = &plan->info;
    info->flash_mode = setting_of(plan, HILI_FLASH_MODE);
    info->flash_size = setting_of(plan, HILI_FLASH_SIZE);
    info->flash_frequency = setting_of(plan, HILI_FLASH_FREQUENCY);
    info->flash_bytes = hil_flash_size_bytes(info->flash_size);
    info->table = plan->table;
    info->chip = plan->user.chip ? plan->user.chip : plan->build.chip;
    info->burns = plan->build_burns;
    info->bootloader = NULL;
    for (size_t i = 0; i < plan->image_count; i++) {
        const hil_plan_image *image = &plan->images[i];
        const hil_chip *chip = image->info->chip;
        info->burns |= image->info->burns;
        if (!info->chip)
            info->chip = chip;
        if (chip && image->offset == chip->bootloader_offset)
            info->bootloader = image;
    }
    info->app = find_app(plan);
    info->elf_sha256 =
        info->app && *info->app->info->elf_sha256 ? info->app->info->elf_sha256 : NULL;
    info->elf_path = info->app ? hili_plan_region_at(plan, info->app->offset)->elf_path : NULL;
}
