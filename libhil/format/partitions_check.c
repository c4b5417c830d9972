/* The rules that a partition table must obey. */
#include "base/util.h"
#include "format/image.h"
#include "format/partitions.h"

#include <string.h>

static bool is(const hil_partition *partition, uint8_t type, uint8_t subtype)
{
    return partition->type == type && partition->subtype == subtype;
}

static uint64_t end_of(const hil_partition *partition)
{
    return (uint64_t)partition->offset + partition->size;
}

static hil_result check_place(const hil_partition *row, uint32_t table_offset, hil_error **error)
{
    uint32_t alignment = row->type == HIL_PARTITION_APP ? HILI_APP_ALIGNMENT : HILI_SECTOR;
    if (row->offset % alignment != 0)
        return FAIL_USAGE(error, "offset 0x%x is not aligned to 0x%x", row->offset, alignment);
    if (end_of(row) > UINT32_MAX)
        return FAIL_USAGE(error, "it ends beyond 4 GiB");
    uint64_t first_free = (uint64_t)table_offset + HILI_SECTOR;
    if (table_offset && row->offset < first_free && !hili_partition_is_primary(row))
        return FAIL_USAGE(error,
                          "offset 0x%x overlaps the partition table at 0x%x or lies before it; the "
                          "first free offset is 0x%llx",
                          row->offset, table_offset, (unsigned long long)first_free);
    return HIL_OK;
}

static hil_result check_contents(const hil_partition *row, hil_error **error)
{
    bool otadata = is(row, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA);
    if (row->type == HIL_PARTITION_APP && row->size % HILI_SECTOR != 0)
        return FAIL_USAGE(error, "size 0x%x is not aligned to 0x1000, as an app's must be",
                          row->size);
    if (otadata && row->size != HIL_OTADATA_SIZE)
        return FAIL_USAGE(error, "size is 0x%x, and otadata must have 0x2000 bytes", row->size);
    if (row->readonly && (otadata || is(row, HIL_PARTITION_DATA, HIL_SUBTYPE_COREDUMP)))
        return FAIL_USAGE(error, "subtype %s cannot be readonly", row->subtype_name);
    return HIL_OK;
}

static hil_result check_pair(const hili_partition_row *row, const hil_partition *earlier,
                             hil_error **error)
{
    const hil_partition *later = &row->partition;
    if (strcmp(later->name, earlier->name) == 0)
        return FAIL_USAGE(error, "partition names must be unique in their first 16 bytes");
    if (later->offset < end_of(earlier) && earlier->offset < end_of(later))
        return FAIL_USAGE(error, "partitions overlap: it starts at 0x%x, and '%s' ends at 0x%llx",
                          later->offset, earlier->name, (unsigned long long)end_of(earlier));
    bool single = is(later, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA) ||
                  (row->line && is(later, HIL_PARTITION_APP, HIL_SUBTYPE_FACTORY));
    if (single && is(earlier, later->type, later->subtype))
        return FAIL_USAGE(error, "'%s' has subtype %s too, and a bootloader uses only one",
                          earlier->name, later->subtype_name);
    return HIL_OK;
}

static hil_result check_row(const hil_partitions *table, size_t index, uint32_t table_offset,
                            hil_error **error)
{
    const hili_partition_row *row = &table->rows[index];
    TRY(check_place(&row->partition, table_offset, error));
    TRY(check_contents(&row->partition, error));
    for (size_t i = 0; i < index; i++)
        TRY(check_pair(row, &table->rows[i].partition, error));
    return HIL_OK;
}

hil_result hili_partitions_check(const hil_partitions *table, uint32_t table_offset,
                                 hil_error **error)
{
    if (table->count == 0)
        return FAIL_USAGE(error, "the table has no partitions");
    bool has_app = false;
    for (size_t i = 0; i < table->count; i++) {
        const hili_partition_row *row = &table->rows[i];
        has_app |= row->partition.type == HIL_PARTITION_APP;
        hil_result result = check_row(table, i, table_offset, error);
        if (result == HIL_OK)
            continue;
        hil_error_prefix(error, "partition '%s'", row->name);
        if (row->line)
            hil_error_prefix(error, "line %u", row->line);
        return result;
    }
    /* A binary table already exists, and its reader wants to see it whatever it lacks. */
    if (!has_app && table->rows[0].line)
        return FAIL_USAGE(error, "the table has no app partition, so nothing could boot");
    return HIL_OK;
}
