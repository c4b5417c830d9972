/* The binary partition table, and look-ups. */
#include "format/partitions.h"

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "format/digest.h"
#include "format/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTRY_SIZE = 32,
    ENTRY_MAGIC = 0x50AA,
    MD5_MAGIC = 0xEBEB,
    FLAG_ENCRYPTED = 1,
    FLAG_READONLY = 2,
    TABLE_OFFSET_MAX = 1 << 20,
};

bool hili_partitions_probe(const uint8_t *data, size_t size)
{
    return size >= ENTRY_SIZE && hili_le16(data) == ENTRY_MAGIC &&
           hili_le32(data + 4) % HILI_SECTOR == 0 && hili_le32(data + 28) <= 0xFF;
}

static void read_entry(hil_partitions *table, const uint8_t *entry)
{
    uint32_t flags = hili_le32(entry + 28);
    hil_partition partition = {.name = (const char *)entry + 12,
                               .type = entry[2],
                               .subtype = entry[3],
                               .offset = hili_le32(entry + 4),
                               .size = hili_le32(entry + 8),
                               .encrypted = flags & FLAG_ENCRYPTED,
                               .readonly = flags & FLAG_READONLY};
    hili_partitions_add(table, &partition, 0);
}

static hil_result read_binary(hil_partitions *table, const uint8_t *data, size_t size,
                              hil_error **error)
{
    size = MIN(size, (size_t)HIL_PARTITIONS_SIZE);
    for (size_t at = 0; at + ENTRY_SIZE <= size; at += ENTRY_SIZE) {
        const uint8_t *entry = data + at;
        if (hili_is_erased(entry, 4))
            return HIL_OK;
        if (hili_le16(entry) == MD5_MAGIC) {
            uint8_t digest[HILI_MD5_SIZE];
            hili_format_md5(data, at, digest);
            if (memcmp(digest, entry + 16, sizeof digest) != 0)
                return FAIL_USAGE(error, "the partition table is corrupt: its MD5 does not match");
        } else if (hili_le16(entry) != ENTRY_MAGIC) {
            return FAIL_USAGE(error, "the partition table is corrupt: entry %zu has no magic bytes",
                              at / ENTRY_SIZE + 1);
        } else if (table->count < HILI_PARTITIONS_MAX) {
            read_entry(table, entry);
        }
    }
    return FAIL_USAGE(error, "the partition table is missing an end-of-table marker");
}

static bool is_binary(const void *data, size_t size)
{
    return size >= 2 && hili_le16(data) == ENTRY_MAGIC;
}

static hil_result hand_over(hil_partitions *table, hil_result result, hil_partitions **out)
{
    if (result == HIL_OK)
        *out = table;
    else
        free(table);
    return result;
}

hil_result hil_partitions_parse_flash(const void *data, size_t size, hil_partitions **out,
                                      hil_error **error)
{
    if (!is_binary(data, size))
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "there is no partition table");
    hil_partitions *table = calloc(1, sizeof *table);
    if (!table)
        return FAIL_MEMORY(error);
    return hand_over(table, read_binary(table, data, size, error), out);
}

hil_result hil_partitions_parse(const void *data, size_t size, uint32_t table_offset,
                                hil_partitions **out, hil_error **error)
{
    if (table_offset % HILI_SECTOR != 0)
        return FAIL_USAGE(error, "the table's offset, 0x%x, is not a multiple of 0x1000",
                          table_offset);
    bool binary = is_binary(data, size);
    if (!binary && table_offset == 0)
        table_offset = HIL_PARTITIONS_OFFSET;
    hil_partitions *table = calloc(1, sizeof *table);
    if (!table)
        return FAIL_MEMORY(error);
    hil_result result = binary ? read_binary(table, data, size, error)
                               : hili_partitions_read_csv(table, data, size, table_offset, error);
    if (result == HIL_OK)
        result = hili_partitions_check(table, table_offset, error);
    return hand_over(table, result, out);
}

void hil_partitions_free(hil_partitions *table)
{
    free(table);
}

size_t hil_partitions_count(const hil_partitions *table)
{
    return table->count;
}

const hil_partition *hil_partitions_get(const hil_partitions *table, size_t index)
{
    return index < table->count ? &table->rows[index].partition : NULL;
}

hil_result hil_partitions_find(const hil_partitions *table, const char *name,
                               const hil_partition **out, hil_error **error)
{
    for (size_t i = 0; i < table->count; i++)
        if (strncmp(table->rows[i].name, name, HILI_PARTITION_NAME_MAX) == 0) {
            *out = &table->rows[i].partition;
            return HIL_OK;
        }
    hili_buffer names = {0};
    for (size_t i = 0; i < table->count; i++)
        hili_buffer_printf(&names, "%s%s", i ? ", " : "", table->rows[i].name);
    hil_result result =
        FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
             "no partition is named '%s'; the table has %s", name, hili_buffer_text(&names));
    hili_buffer_free(&names);
    return result;
}

const hil_partition *hil_partitions_find_type(const hil_partitions *table, uint8_t type,
                                              uint8_t subtype)
{
    for (size_t i = 0; i < table->count; i++) {
        const hil_partition *partition = &table->rows[i].partition;
        if (partition->type == type && partition->subtype == subtype)
            return partition;
    }
    return NULL;
}

const hil_partition *hil_partitions_find_offset(const hil_partitions *table, uint32_t offset)
{
    for (size_t i = 0; i < table->count; i++) {
        const hil_partition *partition = &table->rows[i].partition;
        if (offset >= partition->offset && offset - partition->offset < partition->size)
            return partition;
    }
    return NULL;
}

hil_result hili_partition_in_flash(const uint8_t **data, size_t *size, uint8_t subtype,
                                   const char *subtype_name, hil_error **error)
{
    for (size_t at = HILI_SECTOR; at < MIN(*size, (size_t)TABLE_OFFSET_MAX); at += HILI_SECTOR) {
        hil_partitions table = {0};
        if (!hili_partitions_probe(*data + at, *size - at) ||
            read_binary(&table, *data + at, *size - at, NULL) != HIL_OK)
            continue;
        const hil_partition *partition =
            hil_partitions_find_type(&table, HIL_PARTITION_DATA, subtype);
        if (!partition)
            return FAIL_USAGE(error, "this copy of the flash has no %s partition", subtype_name);
        if ((uint64_t)partition->offset + partition->size > *size)
            return FAIL_USAGE(error, "this copy of the flash ends before its %s partition does",
                              subtype_name);
        *data += partition->offset;
        *size = partition->size;
        break;
    }
    return HIL_OK;
}

static void write_entry(uint8_t *entry, const hili_partition_row *row)
{
    const hil_partition *partition = &row->partition;
    hili_put_le32(entry, ENTRY_MAGIC);
    entry[2] = partition->type;
    entry[3] = partition->subtype;
    hili_put_le32(entry + 4, partition->offset);
    hili_put_le32(entry + 8, partition->size);
    memcpy(entry + 12, row->name, HILI_PARTITION_NAME_MAX);
    hili_put_le32(entry + 28, (partition->encrypted ? FLAG_ENCRYPTED : 0) |
                                  (partition->readonly ? FLAG_READONLY : 0));
}

hil_result hil_partitions_to_binary(const hil_partitions *table, void **out_data, size_t *out_size,
                                    hil_error **error)
{
    if (table->count == HILI_PARTITIONS_MAX)
        return FAIL_USAGE(error, "%d partitions leave no room for the MD5", HILI_PARTITIONS_MAX);
    uint8_t *data = malloc(HIL_PARTITIONS_SIZE);
    if (!data)
        return FAIL_MEMORY(error);
    memset(data, 0xFF, HIL_PARTITIONS_SIZE);
    for (size_t i = 0; i < table->count; i++)
        write_entry(data + i * ENTRY_SIZE, &table->rows[i]);
    size_t end = table->count * ENTRY_SIZE;
    hili_put_le32(data + end, 0xFFFF0000 | MD5_MAGIC);
    hili_format_md5(data, end, data + end + 16);
    *out_data = data;
    *out_size = HIL_PARTITIONS_SIZE;
    return HIL_OK;
}

hil_result hil_partitions_to_json(const hil_partitions *table, char **out_text, hil_error **error)
{
    json_t *array = json_array();
    for (size_t i = 0; i < table->count; i++) {
        const hil_partition *row = &table->rows[i].partition;
        hili_json_push(&array,
                       json_pack("{sosssssIsIsisisbsb}", "name", hili_json_text(row->name), "type",
                                 row->type_name, "subtype", row->subtype_name, "offset",
                                 (json_int_t)row->offset, "size", (json_int_t)row->size, "type_id",
                                 row->type, "subtype_id", row->subtype, "encrypted", row->encrypted,
                                 "readonly", row->readonly));
    }
    return hili_json_finish(array, out_text, error);
}
