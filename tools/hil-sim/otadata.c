/* The two sectors that say which OTA slot boots. */
#include "layout.h"

#include <string.h>

enum { AT_SEQUENCE = 0, AT_STATE = 24, AT_CRC = 28 };

bool otadata_read(const struct sim *sim, const struct table *table, struct otadata *otadata)
{
    const struct partition *partition = table_find(table, TYPE_DATA, DATA_OTA);
    if (!partition)
        return false;
    *otadata = (struct otadata){.offset = partition->offset};
    for (unsigned subtype = APP_OTA_0; subtype < APP_TEST; subtype++)
        otadata->slots += table_find(table, TYPE_APP, subtype) != NULL;
    for (uint32_t i = 0; i < 2; i++) {
        uint8_t raw[ENTRY_SIZE];
        nor_read(sim, partition->offset + i * SECTOR, raw, sizeof raw);
        uint32_t sequence = get32(raw + AT_SEQUENCE);
        bool intact = sequence != UINT32_MAX && get32(raw + AT_CRC) == esp_crc32(raw, 4);
        otadata->entries[i] = (struct ota_entry){sequence, get32(raw + AT_STATE), intact};
    }
    return true;
}

int otadata_active(const struct otadata *otadata)
{
    int active = -1;
    for (int i = 0; i < 2 && otadata->slots; i++) {
        const struct ota_entry *entry = &otadata->entries[i];
        if (entry->intact && entry->state != OTA_INVALID && entry->state != OTA_ABORTED &&
            (active < 0 || entry->sequence > otadata->entries[active].sequence))
            active = i;
    }
    return active;
}

uint32_t otadata_slot(const struct otadata *otadata, int entry)
{
    return (otadata->entries[entry].sequence - 1) % otadata->slots;
}

void otadata_write(struct sim *sim, struct otadata *otadata, int entry, uint32_t sequence,
                   uint32_t state)
{
    uint32_t address = otadata->offset + (uint32_t)entry * SECTOR;
    uint8_t raw[ENTRY_SIZE];
    memset(raw, 0xff, sizeof raw);
    put32(raw + AT_SEQUENCE, sequence);
    put32(raw + AT_STATE, state);
    put32(raw + AT_CRC, esp_crc32(raw, 4));
    nor_erase(sim, address, SECTOR);
    nor_program(sim, address, raw, sizeof raw);
    otadata->entries[entry] = (struct ota_entry){sequence, state, true};
}
