#include "format/nvs_pages.h"

#include "base/buffer.h"
#include "base/util.h"
#include "format/image.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SEQUENCE_AT = 4, VERSION_AT = 8, CRC_AT = 28, BITMAP_AT = 32, ITEMS_AT = 64, SLOTS = 126 };
enum { SLOT_WRITTEN = 2, VERSION_2 = 0xFE }; /* versions count down */

#define PAGE_ACTIVE 0xFFFFFFFEU
#define PAGE_FULL 0xFFFFFFFCU
#define PAGE_FREEING 0xFFFFFFF8U

static bool is_written(const uint8_t *page, unsigned slot)
{
    return (page[BITMAP_AT + slot / 4] >> slot % 4 * 2 & 3) == SLOT_WRITTEN;
}

static bool page_holds(const uint8_t *page)
{
    uint32_t state = hili_le32(page);
    return (state == PAGE_ACTIVE || state == PAGE_FULL || state == PAGE_FREEING) &&
           crc32(UINT32_MAX, page + SEQUENCE_AT, CRC_AT - SEQUENCE_AT) == hili_le32(page + CRC_AT);
}

static bool header_holds(const uint8_t *item, unsigned slot)
{
    uLong crc =
        crc32(crc32(UINT32_MAX, item, 4), item + HILI_NVS_KEY, HILI_NVS_ITEM_SIZE - HILI_NVS_KEY);
    return crc == hili_le32(item + 4) && item[HILI_NVS_SPAN] > 0 &&
           slot + item[HILI_NVS_SPAN] <= SLOTS;
}

static bool contents_hold(const uint8_t *page, const uint8_t *item, unsigned slot)
{
    uint8_t type = item[HILI_NVS_TYPE];
    if (type != HILI_NVS_STRING && type != HILI_NVS_BLOB && type != HILI_NVS_BLOB_CHUNK)
        return true;
    for (unsigned i = 1; i < item[HILI_NVS_SPAN]; i++)
        if (!is_written(page, slot + i))
            return false;
    uint16_t size = hili_le16(item + HILI_NVS_VALUE);
    return size <= (item[HILI_NVS_SPAN] - 1) * HILI_NVS_ITEM_SIZE &&
           crc32(UINT32_MAX, item + HILI_NVS_ITEM_SIZE, size) ==
               hili_le32(item + HILI_NVS_VALUE + 4);
}

static hil_result read_page(const uint8_t *page, hili_nvs_items *found, hil_error **error)
{
    if (page[VERSION_AT] < VERSION_2)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "NVS format version %d is newer than this libhil", 0x100 - page[VERSION_AT]);
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        const uint8_t *bytes = page + ITEMS_AT + (size_t)slot * HILI_NVS_ITEM_SIZE;
        if (!is_written(page, slot))
            continue;
        bool sound = header_holds(bytes, slot);
        if (sound && contents_hold(page, bytes, slot)) {
            hili_nvs_item *item = hili_array_push(&found->items, &found->count, sizeof *item);
            if (!item)
                return FAIL_MEMORY(error);
            *item = (hili_nvs_item){bytes, hili_le32(page + SEQUENCE_AT)};
        } else {
            found->damaged++;
        }
        slot += sound ? bytes[HILI_NVS_SPAN] - 1U : 0;
    }
    return HIL_OK;
}

int hili_nvs_compare(const uint8_t *first, const uint8_t *second)
{
    if (first[HILI_NVS_SPACE] != second[HILI_NVS_SPACE])
        return first[HILI_NVS_SPACE] - second[HILI_NVS_SPACE];
    return strncmp((const char *)first + HILI_NVS_KEY, (const char *)second + HILI_NVS_KEY,
                   HILI_NVS_KEY_SIZE);
}

static int by_key_then_age(const void *first, const void *second)
{
    const hili_nvs_item *a = first;
    const hili_nvs_item *b = second;
    int order = hili_nvs_compare(a->bytes, b->bytes);
    if (order != 0)
        return order;
    if (a->sequence != b->sequence)
        return a->sequence < b->sequence ? 1 : -1;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

hil_result hili_nvs_read_pages(const uint8_t *data, size_t size, hili_nvs_items *found,
                               hil_error **error)
{
    if (size == 0 || size % HILI_SECTOR != 0)
        return FAIL_USAGE(error, "not an NVS partition: %zu bytes are not whole pages of 4096",
                          size);
    size_t pages = 0;
    size_t bad_pages = 0;
    for (const uint8_t *page = data; page < data + size; page += HILI_SECTOR) {
        bool sound = page_holds(page);
        pages += sound;
        bad_pages += !sound && !hili_is_erased(page, HILI_SECTOR);
        if (sound)
            TRY(read_page(page, found, error));
    }
    if (pages == 0 && bad_pages > 0)
        return FAIL_USAGE(error, "not an NVS partition: no page has a valid header");
    /* Encryption leaves the pages' headers and bitmaps readable. */
    if (found->count == 0 && found->damaged > 1)
        return FAIL_USAGE(
            error, "no NVS item has a valid checksum: the partition is encrypted or corrupt");
    found->damaged += bad_pages;
    if (found->items)
        qsort(found->items, found->count, sizeof *found->items, by_key_then_age);
    return HIL_OK;
}
