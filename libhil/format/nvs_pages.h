/* The pages of an NVS partition: "Non-Volatile Storage Library, Internals" in the ESP-IDF manual.
 */
#ifndef HILI_FORMAT_NVS_PAGES_H
#define HILI_FORMAT_NVS_PAGES_H

#include <hil/base.h>

/* Bytes into an item. A string's or a blob's bytes follow it. */
enum { HILI_NVS_SPACE, HILI_NVS_TYPE, HILI_NVS_SPAN, HILI_NVS_CHUNK };
enum { HILI_NVS_KEY = 8, HILI_NVS_KEY_SIZE = 16, HILI_NVS_VALUE = 24, HILI_NVS_ITEM_SIZE = 32 };

enum {
    HILI_NVS_STRING = 0x21,
    HILI_NVS_BLOB = 0x41, /* of version 1, in one piece */
    HILI_NVS_BLOB_CHUNK = 0x42,
    HILI_NVS_BLOB_INDEX = 0x48,
};

typedef struct hili_nvs_item {
    const uint8_t *bytes;
    uint32_t sequence; /* of its page */
} hili_nvs_item;

typedef struct hili_nvs_items {
    hili_nvs_item *items; /* by namespace and key, and then the newest first */
    size_t count, damaged;
} hili_nvs_items;

/* Fills a zeroed `found` with the items whose checksums hold. Free `items` even after a failure. */
hil_result hili_nvs_read_pages(const uint8_t *data, size_t size, hili_nvs_items *found,
                               hil_error **error);
/* Orders two items by namespace and key. */
int hili_nvs_compare(const uint8_t *first, const uint8_t *second);

#endif
