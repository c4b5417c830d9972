/* Files to and from the parsers. A merged image or a flash dump is searched as a plan would search
 * it. */
#include "base/io.h"
#include "base/util.h"
#include "format/build.h"
#include "format/files.h"
#include "format/image.h"

#include <stdlib.h>
#include <string.h>

static hil_result name_file(hil_result result, const char *path, hil_error **error)
{
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", path);
    return result;
}

/* The file as a surveyed plan, or NULL if it is not a merged image. */
static hil_plan *survey_merged(const char *path, const hili_buffer *bytes)
{
    hil_plan *plan = NULL;
    if (bytes->size <= HILI_SECTOR || hil_plan_new(&plan, NULL) != HIL_OK)
        return NULL;
    if (hili_build_add_merged(plan, path, NULL) == HIL_OK && hili_plan_survey(plan, NULL) == HIL_OK)
        return plan;
    hil_plan_free(plan);
    return NULL;
}

/* The bytes of `plan` from `offset` on, or with no plan those of the file. */
static hil_region part_of(const hil_plan *plan, uint32_t offset, const hili_buffer *bytes)
{
    if (!plan)
        return (hil_region){.data = bytes->data, .size = (uint32_t)bytes->size};
    const hil_region *region = &hili_plan_region_at(plan, offset)->region;
    uint32_t skipped = offset - region->offset;
    return (hil_region){.data = region->data + skipped, .size = region->size - skipped};
}

hil_result hil_image_load(const char *path, hil_image **out, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK) {
        hil_plan *plan = survey_merged(path, &bytes);
        const hil_plan_image *image = NULL;
        if (plan)
            image = plan->info.app ? plan->info.app : hil_plan_get_image(plan, 0);
        hil_region part = part_of(image ? plan : NULL, image ? image->offset : 0, &bytes);
        result = name_file(hil_image_parse(part.data, part.size, out, error), path, error);
        hil_plan_free(plan);
    }
    hili_buffer_free(&bytes);
    return result;
}

hil_result hil_partitions_load(const char *path, uint32_t table_offset, hil_partitions **out,
                               hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK) {
        hil_plan *plan = survey_merged(path, &bytes);
        uint32_t found = plan ? plan->info.table_offset : 0;
        hil_region part = part_of(found ? plan : NULL, found, &bytes);
        result = name_file(hil_partitions_parse(part.data, part.size, table_offset, out, error),
                           path, error);
        hil_plan_free(plan);
    }
    hili_buffer_free(&bytes);
    return result;
}

hil_result hil_partitions_save(const hil_partitions *table, const char *path, hil_error **error)
{
    void *data;
    size_t size;
    if (hili_path_ends_with(path, ".csv")) {
        char *text;
        TRY(hil_partitions_to_csv(table, &text, error));
        data = text;
        size = strlen(text);
    } else {
        TRY(hil_partitions_to_binary(table, &data, &size, error));
    }
    hil_result result = hil_file_write(path, data, size, error);
    free(data);
    return result;
}
