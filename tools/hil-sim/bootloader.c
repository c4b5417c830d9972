/* ESP-IDF's second-stage bootloader: the table, the choice of slot, rollback and fallback. */
#include "app.h"

#include <string.h>

#define FACTORY (-1)
#define LAST_TABLE_OFFSET 0x20000U

static _Noreturn void give_up(struct sim *sim)
{
    uart_await_listener(sim);
    cpu_restart(sim, CAUSE_SYSTEM);
}

static void print_introduction(struct sim *sim, const struct image *image, uint32_t flash_size)
{
    const struct segment *first = &image->segments[0];
    const uint8_t *description = image->data + first->offset;
    if (first->size >= 80 && *description == BOOTLOADER_DESCRIPTION_MAGIC)
        uart_log(sim, 'I', "boot: ESP-IDF %.32s 2nd stage bootloader",
                 (const char *)description + BOOTLOADER_DESCRIPTION_IDF);
    else
        uart_log(sim, 'I', "boot: ESP-IDF 2nd stage bootloader");
    uart_log(sim, 'I', "boot: chip revision: v%u.%u", sim->config.revision / 100,
             sim->config.revision % 100);
    uart_log(sim, 'I', "boot.%s: SPI Flash Size : %gMB", sim->chip->name, (double)flash_size / MIB);
    uart_log(sim, 'I', "boot: Enabling RNG early entropy source...");
}

/* The real one has the offset compiled in. This takes the first table after the bootloader. */
static uint32_t find_table(const struct sim *sim, const struct image *image)
{
    uint32_t first = MAX(TABLE_OFFSET, roundup(image->offset + image->size, SECTOR));
    for (uint32_t offset = first; offset <= LAST_TABLE_OFFSET; offset += SECTOR)
        if (get16(sim->nor.data + offset) == ENTRY_MAGIC)
            return offset;
    return TABLE_OFFSET;
}

static bool is_unused(const struct ota_entry *entry)
{
    return entry->sequence == UINT32_MAX || entry->state == OTA_INVALID ||
           entry->state == OTA_ABORTED;
}

/* The OTA slot to try first, or FACTORY. */
static int choose_slot(struct sim *sim, const struct boot *boot, struct otadata *otadata)
{
    struct ota_entry *entries = otadata->entries;
    for (int i = 0; i < 2 && boot->rollback; i++)
        if (entries[i].intact && entries[i].state == OTA_PENDING_VERIFY)
            otadata_write(sim, otadata, i, entries[i].sequence, OTA_ABORTED);

    int active = otadata_active(otadata);
    if (active >= 0) {
        if (boot->rollback && entries[active].state == OTA_NEW)
            otadata_write(sim, otadata, active, entries[active].sequence, OTA_PENDING_VERIFY);
        return (int)otadata_slot(otadata, active);
    }
    bool has_factory = table_find(&boot->table, TYPE_APP, APP_FACTORY);
    if (!otadata->slots || (is_unused(&entries[0]) && is_unused(&entries[1]))) {
        uart_log(sim, 'I', "boot: %s",
                 has_factory ? "Defaulting to factory image" : "No factory image, trying OTA 0");
        return has_factory ? FACTORY : 0;
    }
    uart_log(sim, 'E', "boot: ota data partition invalid%s",
             has_factory ? ", falling back to factory"
                         : " and no factory, will try all partitions");
    return FACTORY;
}

static bool try_slot(struct sim *sim, struct boot *boot, int index)
{
    unsigned subtype = index == FACTORY ? APP_FACTORY : APP_OTA_0 + (unsigned)index;
    boot->slot = table_find(&boot->table, TYPE_APP, subtype);
    if (!boot->slot)
        return false;
    if (image_verify(sim, boot->slot, &boot->image))
        return true;
    if (index == FACTORY)
        uart_log(sim, 'E', "boot: Factory app partition is not bootable");
    else if (subtype != APP_TEST)
        uart_log(sim, 'E', "boot: OTA app partition slot %d is not bootable", index);
    return false;
}

/* Downwards from the chosen slot to the factory app, then upwards, and the test app last. */
static bool load_app(struct sim *sim, struct boot *boot, int chosen)
{
    for (int index = chosen; index >= FACTORY; index--)
        if (try_slot(sim, boot, index))
            return true;
    for (int index = chosen + 1; index <= APP_TEST - APP_OTA_0; index++)
        if (try_slot(sim, boot, index))
            return true;
    return false;
}

static bool select_app(struct sim *sim, struct boot *boot)
{
    struct otadata otadata;
    if (!otadata_read(sim, &boot->table, &otadata))
        return load_app(sim, boot, FACTORY);
    int chosen = choose_slot(sim, boot, &otadata);
    if (!load_app(sim, boot, chosen))
        return false;
    /* With no factory app, the first boot records the slot, so that an update can roll back. */
    if (chosen != FACTORY && !otadata.entries[0].intact && !otadata.entries[1].intact) {
        uint32_t sequence = boot->slot->subtype - APP_OTA_0 + 1U;
        uart_log(sim, 'I', "boot: Set actual ota_seq=%u in otadata[0]", sequence);
        otadata_write(sim, &otadata, 0, sequence, OTA_VALID);
    }
    return true;
}

void bootloader_run(struct sim *sim, const struct image *bootloader)
{
    struct boot *boot = &sim->app->boot;
    sim->uart.chip_baud = DEFAULT_BAUD;
    app_adopt_log_style(sim, bootloader, !image_find(bootloader, TEXT_OF_BOOT_LOG));
    boot->rollback = sim->config.rollback || image_find(bootloader, TEXT_OF_ROLLBACK);
    boot->flash_size = image_flash_size(sim->chip, bootloader->data[HEADER_SIZE_SPEED] >> 4);
    if (!boot->flash_size)
        boot->flash_size = 2 * MIB;
    print_introduction(sim, bootloader, boot->flash_size);

    if (!table_read(sim, find_table(sim, bootloader), boot->flash_size, &boot->table)) {
        uart_log(sim, 'E', "boot: Failed to verify partition table");
        uart_log(sim, 'E', "boot: load partition table error!");
        give_up(sim);
    }
    table_print(sim, &boot->table);
    if (!select_app(sim, boot)) {
        uart_log(sim, 'E', "boot: No bootable app partitions in the partition table");
        give_up(sim);
    }
    uart_log(sim, 'I', "boot: " TEXT_OF_BOOT_LOG " 0x%x", boot->slot->offset);
    uart_log(sim, 'I', "boot: Disabling RNG early entropy source...");
    app_run(sim);
}
