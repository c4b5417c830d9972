/* A partition table, as its binary and CSV readers build it. */
#ifndef HILI_FORMAT_PARTITIONS_H
#define HILI_FORMAT_PARTITIONS_H

#include <hil/format/partitions.h>

enum {
    HILI_PARTITION_NAME_MAX = 16,
    HILI_PARTITIONS_MAX = 95, /* and an end marker; one fewer with an MD5 entry */
    HILI_APP_ALIGNMENT = 0x10000,
    HILI_OTA_SLOTS = 16,
};

typedef struct hili_partition_row {
    hil_partition partition;
    char name[HILI_PARTITION_NAME_MAX + 1], type_name[8], subtype_name[8];
    unsigned line; /* in a CSV file, else 0 */
} hili_partition_row;

struct hil_partitions {
    size_t count;
    hili_partition_row rows[HILI_PARTITIONS_MAX];
};

/* Appends a copy to a table that has room, with its name cut to fit and its types named. */
void hili_partitions_add(hil_partitions *table, const hil_partition *partition, unsigned line);
/* Reads a type, or with a `type` of 0 or more one of its subtypes, by name or number. */
hil_result hili_partition_type_parse(int type, const char *text, uint8_t *out, hil_error **error);
/* Whether this row describes the bootloader or the table itself, and so lies before the rest. */
bool hili_partition_is_primary(const hil_partition *partition);
/* Whether the bytes start with something that looks like a table's first entry. */
bool hili_partitions_probe(const uint8_t *data, size_t size);

/* If the bytes are a copy of the flash, narrows them to its first data partition of `subtype`. */
hil_result hili_partition_in_flash(const uint8_t **data, size_t *size, uint8_t subtype,
                                   const char *subtype_name, hil_error **error);

hil_result hili_partitions_read_csv(hil_partitions *table, const void *data, size_t size,
                                    uint32_t table_offset, hil_error **error);
/* Applies ESP-IDF's rules. A `table_offset` of 0 is unknown. */
hil_result hili_partitions_check(const hil_partitions *table, uint32_t table_offset,
                                 hil_error **error);

/* The OTA slot that an entry with this sequence number stands for, or NULL. */
const hil_partition *hili_otadata_slot(const hil_partitions *table, uint32_t sequence);

#endif
