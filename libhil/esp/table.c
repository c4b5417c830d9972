/* The partition table on a board: operations by name, and the slot that will boot. */
#include "base/util.h"
#include "esp/session.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Most tables end within the first read. A bootloader cannot push the table past SEARCH_END. */
enum { FIRST_READ = 0x140, ENTRY_SIZE = 32, SEARCH_END = 0x20000, IMAGE_MAGIC = 0xE9 };

typedef struct table_search {
    uint32_t next, limit;
    hil_partitions *table;
    hil_error *damage;
} table_search;

static hil_result starts_with(hil_esp *esp, uint32_t offset, const void *bytes, uint32_t size,
                              bool *out, hil_error **error)
{
    uint8_t wanted[HILI_MD5_SIZE], found[HILI_MD5_SIZE];
    TRY(hili_esp_digest(esp, offset, size, found, error));
    hili_format_md5(bytes, size, wanted);
    *out = !memcmp(found, wanted, sizeof found);
    return HIL_OK;
}

static hil_result read_table_at(hil_esp *esp, table_search *self, hil_error **error)
{
    uint8_t bytes[HIL_PARTITIONS_SIZE];
    memset(bytes, 0xFF, sizeof bytes);
    TRY(hili_esp_fetch(esp, self->next, FIRST_READ, bytes, error));
    if (bytes[FIRST_READ - ENTRY_SIZE] != 0xFF)
        TRY(hili_esp_fetch(esp, self->next + FIRST_READ, sizeof bytes - FIRST_READ,
                           bytes + FIRST_READ, error));
    if (hil_partitions_parse_flash(bytes, sizeof bytes, &self->table, &self->damage) ==
        HIL_ERR_NOT_FOUND)
        hil_error_clear(&self->damage);
    return HIL_OK;
}

static hil_result search_rest(hil_esp *esp, void *state, hil_error **error)
{
    table_search *self = state;
    for (; !self->table && self->next < self->limit; self->next += HILI_ESP_SECTOR) {
        bool likely = self->next == HIL_PARTITIONS_OFFSET || esp->config->table_offset;
        TRY(hili_esp_check_range(esp, "the partition table", self->next, HILI_ESP_SECTOR, error));
        if (!likely)
            TRY(starts_with(esp, self->next, "\xAA\x50", 2, &likely, error));
        if (likely)
            TRY(read_table_at(esp, self, error));
        if (self->damage)
            break;
    }
    return HIL_OK;
}

static hil_result search(hil_esp *esp, uint32_t limit, table_search *self, hil_error **error)
{
    uint32_t given = esp->config->table_offset;
    *self = (table_search){.next = given ? given : HIL_PARTITIONS_OFFSET,
                           .limit = given ? MAX(given, given + 1) : MIN(limit, SEARCH_END)};
    return hili_esp_persist(esp, search_rest, self, error);
}

hil_result hili_esp_find_table(hil_esp *esp, uint32_t limit, hil_partitions **out,
                               hil_error **error)
{
    table_search self;
    hil_result result = search(esp, limit, &self, error);
    hil_error_free(self.damage);
    *out = self.table;
    return result;
}

hil_result hil_esp_read_table(hil_esp *esp, hil_partitions **out, hil_deadline deadline,
                              hil_error **error)
{
    TRY(hil_esp_connect(esp, deadline, error));
    if (!hili_esp_can_see(esp) || esp->info.flash_encryption)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s: cannot read the partition table: %s; give offsets in place of names",
                    hili_esp_name(esp),
                    hili_esp_can_see(esp) ? "it is encrypted" : hili_esp_why_blind(esp));
    table_search self;
    hil_result result = search(esp, SEARCH_END, &self, error);
    if (result == HIL_OK && self.damage)
        result = FAIL_USAGE(error, "%s: at 0x%x on the board: %s; flash the table again",
                            hili_esp_name(esp), self.next, hil_error_message(self.damage));
    else if (result == HIL_OK && !self.table)
        result = FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                      "%s: the board has no partition table; flash a whole build first",
                      hili_esp_name(esp));
    hil_error_free(self.damage);
    if (result == HIL_OK)
        *out = self.table;
    return result;
}

/* Copies a partition's place. Its strings are not kept. */
static hil_result locate(hil_esp *esp, const char *name, bool to_change, hil_partition *out,
                         hil_deadline deadline, hil_error **error)
{
    hil_partitions *table;
    const hil_partition *found = NULL;
    TRY(hil_esp_read_table(esp, &table, deadline, error));
    hil_result result = hil_partitions_find(table, name, &found, error);
    if (result == HIL_OK)
        *out = (hil_partition){.offset = found->offset, .size = found->size};
    if (result == HIL_OK && to_change && found->readonly && !esp->config->force)
        result =
            HILI_ESP_REFUSE(error, "%s: partition '%s' is read-only (--force changes it anyway)",
                            hili_esp_name(esp), name);
    hil_partitions_free(table);
    return result;
}

hil_result hil_esp_read_partition(hil_esp *esp, const char *name, void **out_data, size_t *out_size,
                                  hil_deadline deadline, hil_error **error)
{
    hil_partition place;
    TRY(locate(esp, name, false, &place, deadline, error));
    return hil_esp_read(esp, place.offset, place.size, out_data, out_size, deadline, error);
}

hil_result hil_esp_erase_partition(hil_esp *esp, const char *name, hil_deadline deadline,
                                   hil_error **error)
{
    hil_partition place;
    TRY(locate(esp, name, true, &place, deadline, error));
    return hil_esp_erase(esp, place.offset, place.size, deadline, error);
}

hil_result hil_esp_write_partition(hil_esp *esp, const char *name, const void *data, size_t size,
                                   hil_deadline deadline, hil_error **error)
{
    hil_partition place;
    hili_esp_report_clear(esp);
    TRY(locate(esp, name, true, &place, deadline, error));
    if (size > place.size)
        return FAIL_USAGE(error, "%s: %zu bytes are too large for the %u of partition '%s'",
                          hili_esp_name(esp), size, place.size, name);
    if (esp->config->erase_all)
        return FAIL_USAGE(error, "erasing the whole flash would erase the table that names '%s'",
                          name);
    hil_plan *plan;
    hil_esp_job *job = NULL;
    TRY(hil_plan_new(&plan, error));
    hil_result result = hil_plan_add_bytes(plan, place.offset, data, size, name, error);
    if (result == HIL_OK)
        result = hil_esp_job_new(plan, esp->config, &job, error);
    if (result == HIL_OK)
        result = hil_esp_write(esp, job, deadline, error);
    hil_esp_job_free(job);
    hil_plan_free(plan);
    return result;
}

typedef struct slot_search {
    const hil_partitions *table;
    const hil_partition *written, *boots;
} slot_search;

static hil_result find_boot_slot(hil_esp *esp, void *state, hil_error **error)
{
    slot_search *self = state;
    uint8_t entries[2][HIL_OTADATA_ENTRY_SIZE];
    const hil_partition *otadata =
        hil_partitions_find_type(self->table, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA);
    memset(entries, 0xFF, sizeof entries);
    if (otadata && hili_esp_check_range(esp, "", otadata->offset, HIL_OTADATA_SIZE, NULL) != HIL_OK)
        return HIL_OK;
    for (uint32_t i = 0; otadata && i < COUNT(entries); i++)
        TRY(hili_esp_fetch(esp, otadata->offset + i * HILI_ESP_SECTOR, sizeof entries[i],
                           entries[i], error));
    const hil_partition *choice;
    for (unsigned i = 0;
         (choice = hil_otadata_boot_choice(self->table, entries, sizeof entries, i)); i++) {
        bool has_image = choice == self->written;
        if (!has_image && hili_esp_check_range(esp, "", choice->offset, 1, NULL) == HIL_OK)
            TRY(starts_with(esp, choice->offset, &(uint8_t){IMAGE_MAGIC}, 1, &has_image, error));
        if (has_image)
            break;
    }
    self->boots = choice;
    return HIL_OK;
}

hil_result hili_esp_report_slots(hil_esp *esp, const hil_plan *plan, const hil_partitions *table,
                                 hil_error **error)
{
    const hil_plan_image *app = hil_plan_get_info(plan)->app;
    hil_esp_report *report = &esp->report;
    slot_search self = {table, app && table ? hil_partitions_find_offset(table, app->offset) : NULL,
                        NULL};
    if (!self.written || self.written->type != HIL_PARTITION_APP)
        return HIL_OK;
    snprintf(report->written_slot, sizeof report->written_slot, "%s", self.written->name);
    if (hili_esp_can_see(esp) && !esp->info.flash_encryption)
        TRY(hili_esp_persist(esp, find_boot_slot, &self, error));
    if (!self.boots)
        return HIL_OK;
    snprintf(report->boot_slot, sizeof report->boot_slot, "%s", self.boots->name);
    report->other_slot_boots = self.boots != self.written;
    if (report->other_slot_boots)
        hili_log(&esp->config->logger, HIL_LOG_WARNING,
                 "%s: the app went to '%s', but the board will boot '%s'", hili_esp_name(esp),
                 report->written_slot, report->boot_slot);
    return HIL_OK;
}
