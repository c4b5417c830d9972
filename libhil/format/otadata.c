/* otadata, and the order in which ESP-IDF's bootloader tries the apps. */
#include "base/util.h"
#include "format/image.h"
#include "format/partitions.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { STATE_AT = 24, CRC_AT = 28, FACTORY = -1 };

static const uint8_t *entry_bytes(const uint8_t *data, size_t size, unsigned sector)
{
    size_t at =
        (size_t)sector * (size == (size_t)2 * HIL_OTADATA_ENTRY_SIZE ? size / 2 : HILI_SECTOR);
    return sector < 2 && at + HIL_OTADATA_ENTRY_SIZE <= size ? data + at : NULL;
}

static uint32_t sequence_crc(const uint8_t *entry)
{
    return (uint32_t)crc32(UINT32_MAX, entry, 4);
}

hil_ota_entry hil_otadata_entry(const void *data, size_t size, unsigned sector)
{
    const uint8_t *bytes = entry_bytes(data, size, sector);
    hil_ota_entry entry = {UINT32_MAX, HIL_OTA_UNDEFINED, false};
    if (!bytes)
        return entry;
    entry.sequence = hili_le32(bytes);
    entry.state = (hil_ota_state)MIN(hili_le32(bytes + STATE_AT), (uint32_t)HIL_OTA_UNDEFINED);
    entry.usable = entry.sequence != UINT32_MAX && entry.state != HIL_OTA_INVALID &&
                   entry.state != HIL_OTA_ABORTED &&
                   hili_le32(bytes + CRC_AT) == sequence_crc(bytes);
    return entry;
}

int hil_otadata_active(const void *data, size_t size)
{
    hil_ota_entry first = hil_otadata_entry(data, size, 0);
    hil_ota_entry second = hil_otadata_entry(data, size, 1);
    if (first.usable && (!second.usable || first.sequence >= second.sequence))
        return 0;
    return second.usable ? 1 : -1;
}

static const hil_partition *slot_at(const hil_partitions *table, int slot)
{
    uint8_t subtype = slot == FACTORY ? HIL_SUBTYPE_FACTORY : (uint8_t)(HIL_SUBTYPE_OTA_0 + slot);
    return hil_partitions_find_type(table, HIL_PARTITION_APP, subtype);
}

static unsigned slot_count(const hil_partitions *table)
{
    unsigned count = 0;
    for (int slot = 0; slot < HILI_OTA_SLOTS; slot++)
        count += slot_at(table, slot) != NULL;
    return count;
}

static bool has_otadata(const hil_partitions *table)
{
    return hil_partitions_find_type(table, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA) != NULL;
}

const hil_partition *hili_otadata_slot(const hil_partitions *table, uint32_t sequence)
{
    unsigned slots = slot_count(table);
    return slots && sequence != UINT32_MAX ? slot_at(table, (int)((sequence - 1) % slots)) : NULL;
}

const hil_partition *hil_otadata_boot_choice(const hil_partitions *table, const void *data,
                                             size_t size, unsigned attempt)
{
    unsigned slots = slot_count(table);
    int sector = hil_otadata_active(data, size);
    int first = FACTORY;
    if (slots && sector >= 0 && has_otadata(table))
        first = (int)((hil_otadata_entry(data, size, (unsigned)sector).sequence - 1) % slots);
    /* Down from the chosen slot to the factory app, then up from it, then the test app. */
    for (int step = 0; step <= (int)slots; step++) {
        int slot = first - step >= FACTORY ? first - step : step - 1;
        const hil_partition *partition = slot_at(table, slot);
        if (partition && attempt-- == 0)
            return partition;
    }
    return attempt ? NULL : hil_partitions_find_type(table, HIL_PARTITION_APP, HIL_SUBTYPE_TEST);
}

static void write_selection(uint8_t *otadata, const void *data, size_t size, unsigned slot,
                            unsigned slots, hil_ota_state state)
{
    int kept = hil_otadata_active(data, size);
    uint32_t newest = kept < 0 ? 0 : hil_otadata_entry(data, size, (unsigned)kept).sequence;
    if (newest >= UINT32_MAX - HILI_OTA_SLOTS) { /* no higher number is left: start again */
        kept = -1;
        newest = 0;
    }
    const uint8_t *old = entry_bytes(data, size, (unsigned)kept);
    if (old)
        memcpy(otadata + (size_t)kept * HILI_SECTOR, old, HIL_OTADATA_ENTRY_SIZE);
    uint8_t *entry = otadata + (kept == 0 ? HILI_SECTOR : 0);
    hili_put_le32(entry, newest + 1 + (slot + slots - newest % slots) % slots);
    hili_put_le32(entry + STATE_AT, state == HIL_OTA_UNDEFINED ? UINT32_MAX : (uint32_t)state);
    hili_put_le32(entry + CRC_AT, sequence_crc(entry));
}

hil_result hil_otadata_select(const hil_partitions *table, const void *data, size_t size,
                              const char *name, hil_ota_state state, void **out_data,
                              size_t *out_size, hil_error **error)
{
    const hil_partition *app;
    TRY(hil_partitions_find(table, name, &app, error));
    unsigned slots = slot_count(table);
    unsigned slot = app->subtype - (unsigned)HIL_SUBTYPE_OTA_0;
    if (!has_otadata(table))
        return FAIL_USAGE(error, "the table has no otadata partition");
    if (app->type != HIL_PARTITION_APP || (app->subtype != HIL_SUBTYPE_FACTORY && slot >= slots))
        return FAIL_USAGE(error,
                          "otadata cannot select '%s': it is neither the factory app nor one "
                          "of the OTA slots that count up from ota_0",
                          name);
    uint8_t *otadata = malloc(HIL_OTADATA_SIZE);
    if (!otadata)
        return FAIL_MEMORY(error);
    memset(otadata, 0xFF, HIL_OTADATA_SIZE);
    if (slot < slots)
        write_selection(otadata, data, size, slot, slots, state);
    *out_data = otadata;
    *out_size = HIL_OTADATA_SIZE;
    return HIL_OK;
}
