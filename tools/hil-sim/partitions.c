/* The partition table, as the second-stage bootloader reads it. */
#include "layout.h"

#include <string.h>

static bool add_entry(struct sim *sim, const uint8_t *raw, uint32_t flash_size, struct table *table)
{
    struct partition *entry = &table->entries[table->count];
    *entry = (struct partition){
        .type = raw[2], .subtype = raw[3], .offset = get32(raw + 4), .size = get32(raw + 8)};
    memcpy(entry->name, raw + 12, sizeof entry->name - 1);
    if ((uint64_t)entry->offset + entry->size > flash_size) {
        uart_log(sim, 'E',
                 "flash_parts: partition %zu invalid - offset 0x%x size 0x%x exceeds flash chip "
                 "size 0x%x",
                 table->count, entry->offset, entry->size, flash_size);
        return false;
    }
    table->count++;
    return true;
}

bool table_read(struct sim *sim, uint32_t offset, uint32_t flash_size, struct table *table)
{
    const uint8_t *start = sim->nor.data + offset;
    table->count = 0;
    for (const uint8_t *raw = start; raw < start + TABLE_SIZE; raw += ENTRY_SIZE) {
        if (get16(raw) == ENTRY_MAGIC) {
            if (!add_entry(sim, raw, flash_size, table))
                return false;
        } else if (get16(raw) == ENTRY_MD5_MAGIC) {
            uint8_t digest[16];
            digest_md5(start, (size_t)(raw - start), digest);
            if (memcmp(digest, raw + 16, sizeof digest) != 0) {
                uart_log(sim, 'E', "flash_parts: Incorrect MD5 checksum");
                return false;
            }
        } else if (raw != start && get32(raw) == UINT32_MAX) {
            return true;
        } else {
            uart_log(sim, 'E', "flash_parts: partition %zu invalid magic number 0x%x", table->count,
                     get16(raw));
            return false;
        }
    }
    uart_log(sim, 'E', "flash_parts: partition table has no terminating entry, not valid");
    return false;
}

static const char *usage(const struct partition *entry)
{
    static const char *const data[] = {"OTA data",     "RF data",  "WiFi data",
                                       "Unknown data", "NVS keys", "efuse"};
    if (entry->type == TYPE_DATA)
        return entry->subtype < COUNT(data) ? data[entry->subtype] : "Unknown data";
    if (entry->type != TYPE_APP)
        return "unknown";
    if (entry->subtype == APP_FACTORY || entry->subtype == APP_TEST)
        return entry->subtype == APP_TEST ? "test app" : "factory app";
    return (entry->subtype & 0xf0) == APP_OTA_0 ? "OTA app" : "Unknown app";
}

void table_print(struct sim *sim, const struct table *table)
{
    uart_log(sim, 'I', "boot: Partition Table:");
    uart_log(sim, 'I', "boot: ## Label            Usage          Type ST Offset   Length");
    for (size_t i = 0; i < table->count; i++) {
        const struct partition *entry = &table->entries[i];
        uart_log(sim, 'I', "boot: %2zu %-16s %-16s %02x %02x %08x %08x", i, entry->name,
                 usage(entry), entry->type, entry->subtype, entry->offset, entry->size);
    }
    uart_log(sim, 'I', "boot: End of partition table");
}

const struct partition *table_find(const struct table *table, unsigned type, unsigned subtype)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->entries[i].type == type && table->entries[i].subtype == subtype)
            return &table->entries[i];
    return NULL;
}
