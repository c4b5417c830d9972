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

/* Reads the file, and gives it as a surveyed plan too if it is a merged image. */
static hil_result read_merged(const char *path, hili_buffer *bytes, hil_plan **out,
                              hil_error **error)
{
    TRY(hili_file_read(path, HIL_FLASH_MAX, bytes, error));
    if (bytes->size <= HILI_SECTOR)
        return HIL_OK;
    hil_plan *plan;
    TRY(hil_plan_new(&plan, error));
    hil_result result = hili_build_add_merged(plan, path, NULL);
    if (result == HIL_OK)
        result = hili_plan_survey(plan, NULL);
    if (result == HIL_OK)
        *out = plan;
    else
        hil_plan_free(plan);
    return result == HIL_ERR_NO_MEMORY ? FAIL_MEMORY(error) : HIL_OK;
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
    hil_plan *plan = NULL;
    hil_result result = read_merged(path, &bytes, &plan, error);
    if (result == HIL_OK) {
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
    hil_plan *plan = NULL;
    hil_result result = read_merged(path, &bytes, &plan, error);
    if (result == HIL_OK) {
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
