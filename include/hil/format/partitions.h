/**
 * @file
 * Partition tables and otadata. A parsed table does not change, so any thread may read it.
 */
#ifndef HIL_FORMAT_PARTITIONS_H
#define HIL_FORMAT_PARTITIONS_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HIL_PARTITIONS_OFFSET = 0x8000, /**< Where the table is, unless the build moved it. */
    HIL_PARTITIONS_SIZE = 0xC00,    /**< The bytes of a binary table. */
    HIL_OTADATA_SIZE = 0x2000,      /**< Two sectors, each starting with an entry. */
    HIL_OTADATA_ENTRY_SIZE = 32,
};

/** The types and subtypes that the library itself looks for. */
enum {
    HIL_PARTITION_APP = 0,
    HIL_PARTITION_DATA = 1,
    HIL_PARTITION_BOOTLOADER = 2,
    HIL_PARTITION_TABLE = 3,

    HIL_SUBTYPE_FACTORY = 0x00,
    HIL_SUBTYPE_OTA_0 = 0x10, /**< Up to ota_15, 0x1F. */
    HIL_SUBTYPE_TEST = 0x20,
    HIL_SUBTYPE_OTADATA = 0x00,
    HIL_SUBTYPE_NVS = 0x02,
    HIL_SUBTYPE_COREDUMP = 0x03,
};

typedef struct hil_partition {
    const char *name;
    uint8_t type, subtype;
    const char *type_name, *subtype_name; /**< "app", "ota_0"; "0x40" for one without a name. */
    uint32_t offset, size;
    bool encrypted, readonly;
} hil_partition;

typedef struct hil_partitions hil_partitions;

/**
 * Parses a table, CSV or binary. `table_offset` is where the table itself lies: blank offsets in a
 * CSV start one sector after it, and no partition may start before that. With 0, a CSV's table is
 * at HIL_PARTITIONS_OFFSET and a binary's may be anywhere.
 * @retval HIL_ERR_INVALID The message names the line and the cause.
 */
hil_result hil_partitions_parse(const void *data, size_t size, uint32_t table_offset,
                                hil_partitions **out, hil_error **error);
/**
 * Parses bytes read from flash. Only what a bootloader checks is checked: magic, MD5, end marker.
 * @retval HIL_ERR_NOT_FOUND No table starts here.
 * @retval HIL_ERR_INVALID One does, but it is damaged.
 */
hil_result hil_partitions_parse_flash(const void *data, size_t size, hil_partitions **out,
                                      hil_error **error);
/** As hil_partitions_parse(), from a file, which may also be a merged image or a flash dump. */
hil_result hil_partitions_load(const char *path, uint32_t table_offset, hil_partitions **out,
                               hil_error **error);
void hil_partitions_free(hil_partitions *table);

size_t hil_partitions_count(const hil_partitions *table);
/** The partition at `index`, or NULL past the last. */
const hil_partition *hil_partitions_get(const hil_partitions *table, size_t index);
/** @retval HIL_ERR_NOT_FOUND The message lists the names that there are. */
hil_result hil_partitions_find(const hil_partitions *table, const char *name,
                               const hil_partition **out, hil_error **error);
/** The first partition of this type and subtype, or NULL. */
const hil_partition *hil_partitions_find_type(const hil_partitions *table, uint8_t type,
                                              uint8_t subtype);
/** The partition that holds the byte at `offset`, or NULL. */
const hil_partition *hil_partitions_find_offset(const hil_partitions *table, uint32_t offset);

/** HIL_PARTITIONS_SIZE bytes, with the MD5 entry. */
hil_result hil_partitions_to_binary(const hil_partitions *table, void **out_data, size_t *out_size,
                                    hil_error **error);
hil_result hil_partitions_to_csv(const hil_partitions *table, char **out_text, hil_error **error);
/** Writes CSV if `path` ends in ".csv", else binary, replacing an old file in one step. */
hil_result hil_partitions_save(const hil_partitions *table, const char *path, hil_error **error);
/** An array of objects: name, type, subtype, offset, size, encrypted, readonly. */
hil_result hil_partitions_to_json(const hil_partitions *table, char **out_text, hil_error **error);

typedef enum hil_ota_state {
    HIL_OTA_NEW,
    HIL_OTA_PENDING_VERIFY,
    HIL_OTA_VALID,
    HIL_OTA_INVALID,
    HIL_OTA_ABORTED,
    HIL_OTA_UNDEFINED, /**< Erased, as a build without rollback leaves it. */
} hil_ota_state;

typedef struct hil_ota_entry {
    uint32_t sequence;
    hil_ota_state state;
    bool usable; /**< Written, with the right CRC, and neither invalid nor aborted. */
} hil_ota_entry;

/*
 * In the calls below, `data` is the otadata partition, or just its two entries side by side (64
 * bytes). What it lacks counts as erased, so NULL and 0 are blank otadata.
 */

/** The entry of sector 0 or 1. */
hil_ota_entry hil_otadata_entry(const void *data, size_t size, unsigned sector);
/** The sector whose entry decides, or -1 if neither is usable. */
int hil_otadata_active(const void *data, size_t size);
/**
 * The app partition that a bootloader without rollback tries at its `attempt`, counted from 0, or
 * NULL past the last. It boots the first one that holds a valid image.
 */
const hil_partition *hil_otadata_boot_choice(const hil_partitions *table, const void *data,
                                             size_t size, unsigned attempt);
/**
 * HIL_OTADATA_SIZE bytes that boot the app partition `name`. For an OTA slot, the newer entry in
 * `data` is kept and the other replaced, as an update would do; for the factory app both are blank.
 */
hil_result hil_otadata_select(const hil_partitions *table, const void *data, size_t size,
                              const char *name, hil_ota_state state, void **out_data,
                              size_t *out_size, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
