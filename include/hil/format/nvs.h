/**
 * @file
 * The keys and values in an NVS partition, in format version 1 or 2. A parsed partition does not
 * change, so any thread may read it.
 */
#ifndef HIL_FORMAT_NVS_H
#define HIL_FORMAT_NVS_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_nvs_entry {
    const char *space; /**< Its namespace. */
    const char *key;
    const char *type; /**< "u8" to "u64", "i8" to "i64", "float", "double", "string", "blob" */
    uint64_t unsigned_value; /**< Of the u types. */
    int64_t signed_value;    /**< Of the i types. */
    double real_value;       /**< Of a float or a double. */
#ifndef SWIG
    const uint8_t *data; /**< A string or a blob. A NUL, which `size` leaves out, follows it. */
#endif
    size_t size;
} hil_nvs_entry;

typedef struct hil_nvs hil_nvs;

/**
 * Parses a copy of the partition, or of the whole flash, where it takes the first NVS partition.
 * It gives what the firmware would find: the newest whole value of each key. An erased partition
 * has no entries.
 * @retval HIL_ERR_INVALID The bytes are not NVS, or they are encrypted.
 */
hil_result hil_nvs_parse(const void *data, size_t size, hil_nvs **out, hil_error **error);
/** As hil_nvs_parse(), from a file. */
hil_result hil_nvs_load(const char *path, hil_nvs **out, hil_error **error);
void hil_nvs_free(hil_nvs *nvs);

size_t hil_nvs_count(const hil_nvs *nvs);
/** The entry at `index`, or NULL past the last. */
const hil_nvs_entry *hil_nvs_get(const hil_nvs *nvs, size_t index);
/** The entry with this namespace and key, or NULL. */
const hil_nvs_entry *hil_nvs_find(const hil_nvs *nvs, const char *space, const char *key);
/** How many pages and items were passed over as torn or corrupt. */
size_t hil_nvs_damaged(const hil_nvs *nvs);
/**
 * An object with `damaged` and `entries`: namespace, key, type and value. A blob is in hex, and a
 * u64 from 2^63 on, or a float that is not finite, is a string.
 */
hil_result hil_nvs_to_json(const hil_nvs *nvs, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
