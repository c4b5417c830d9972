/* Writing and verifying a whole plan. */
#include "base/util.h"
#include "base/wait.h"
#include "esp/news.h"
#include "esp/transfer.h"
#include <stdlib.h>

enum { VERIFIED_AT_ONCE = 512 << 10 };

/* A plan as it goes to one board. */
typedef struct work {
    const hil_plan *plan;
    size_t count;
    void **rewritten; /* for each region; NULL where the plan's own bytes do */
    hil_partitions *board_table;
    hili_cordon cordon;
    size_t region; /* how far verifying has come */
    uint32_t position;
    const hil_esp_region *differing; /* the first that failed it */
} work;

static const uint8_t *bytes_of(const work *self, size_t index)
{
    return self->rewritten[index] ? self->rewritten[index]
                                  : hil_plan_region(self->plan, index)->data;
}

static hil_result connect_for(hil_esp *esp, const hil_plan *plan, hil_error **error)
{
    const hil_plan_info *info = hil_plan_get_info(plan);
    if (!esp->connected) {
        TRY(hili_esp_config_adopt(esp->config, info, error));
        esp->expected = info->chip;
    }
    if (!esp->config->flash_size && info->flash_bytes) {
        esp->config->flash_size = info->flash_bytes;
        esp->connected &= esp->info.flash_size != 0;
    }
    return hili_esp_persist(esp, NULL, NULL, error);
}

/* Images and tables own the rest of their last sector. */
static bool owns_last_sector(const hil_plan *plan, const hil_region *region)
{
    const hil_plan_info *info = hil_plan_get_info(plan);
    const hil_plan_image *image;
    for (size_t i = 0; (image = hil_plan_get_image(plan, i)); i++)
        if (image->offset - region->offset < region->size)
            return true;
    return info->table && (info->table_offset == region->offset ||
                           hil_partitions_find_offset(info->table, region->offset));
}

/* A loader that cannot read cannot put back what it erases around a region. */
static hil_result check_blind_write(hil_esp *esp, const hil_plan *plan, const hil_region *region,
                                    hil_error **error)
{
    bool loses_tail = region->size % HILI_ESP_SECTOR && !owns_last_sector(plan, region);
    bool loses_next = region->size <= HILI_ESP_SECTOR && !esp->info.secure_download;
    bool may_lose = esp->config->force || esp->config->erase_all;
    if (region->offset % HILI_ESP_SECTOR)
        return HILI_ESP_REFUSE(error, "%s: %s starts inside a sector, whose rest would be lost: %s",
                               hili_esp_name(esp), region->name, hili_esp_why_blind(esp));
    if ((loses_tail || loses_next) && !may_lose)
        return HILI_ESP_REFUSE(error,
                               "%s: writing %s would erase the bytes after it: %s (--force writes "
                               "it anyway)",
                               hili_esp_name(esp), region->name, hili_esp_why_blind(esp));
    return HIL_OK;
}

static hil_result check_board(hil_esp *esp, const hil_plan *plan, hil_error **error)
{
    const hil_esp_info *info = &esp->info;
    hil_result result = hil_plan_check_board(plan, info->chip, info->revision, info->flash_size,
                                             hili_esp_config_allow(esp->config), error);
    if (result != HIL_OK) {
        hil_error_prefix(error, "%s", hili_esp_name(esp));
        return result;
    }
    TRY(hili_esp_check_unlocked(esp, error));
    const hil_region *region;
    for (size_t i = 0; (region = hil_plan_region(plan, i)); i++) {
        TRY(hili_esp_check_range(esp, region->name, region->offset, region->size, error));
        if (region->encrypt && info->flash_encryption)
            return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                        "%s: %s is to be encrypted by the chip as it is written, which only "
                        "esptool does",
                        hili_esp_name(esp), region->name);
        if (!hili_esp_can_see(esp))
            TRY(check_blind_write(esp, plan, region, error));
    }
    return HIL_OK;
}

static hil_result check_board_twice(hil_esp *esp, const hil_plan *plan, hil_error **error)
{
    if (check_board(esp, plan, NULL) == HIL_OK)
        return HIL_OK;
    /* No checksum covers what the chip said of itself, and noise must not be blamed on usage. */
    esp->connected = false;
    TRY(hili_esp_persist(esp, NULL, NULL, error));
    return check_board(esp, plan, error);
}

/* An app that comes without a table must suit the one on the board. */
static hil_result check_board_table(hil_esp *esp, work *self, hil_error **error)
{
    const hil_plan_info *info = hil_plan_get_info(self->plan);
    if (info->table || !info->app || esp->config->erase_all || !hili_esp_can_see(esp))
        return HIL_OK;
    TRY(hili_esp_find_table(esp, info->app->offset, &self->board_table, error));
    if (!self->board_table)
        return HIL_OK;
    return hil_plan_check_table(self->plan, self->board_table, hili_esp_config_allow(esp->config),
                                error);
}

static hil_result rewrite_headers(hil_esp *esp, work *self, hil_error **error)
{
    for (size_t i = 0; i < self->count; i++) {
        size_t size;
        TRY(hil_plan_rewrite(self->plan, i, esp->info.flash_size, &self->rewritten[i], &size,
                             error));
    }
    return HIL_OK;
}

static void start_progress(hil_esp *esp, const work *self)
{
    esp->done = esp->total = 0;
    for (size_t i = 0; i < self->count; i++)
        esp->total += esp->regions[i].size;
}

static hil_result verify_rest(hil_esp *esp, void *state, hil_error **error)
{
    work *self = state;
    while (self->region < self->count) {
        hil_esp_region *region = &esp->regions[self->region];
        uint32_t size = MIN(region->size - self->position, VERIFIED_AT_ONCE);
        uint8_t digest[HILI_MD5_SIZE];
        bool same;
        hili_format_md5(bytes_of(self, self->region) + self->position, size, digest);
        TRY(hili_esp_confirm(esp, region->offset + self->position, size, digest, &same, error));
        size = same ? size : region->size - self->position;
        self->position += size;
        esp->done += size;
        esp->stalls = 0;
        hili_esp_progress(esp, HIL_ESP_VERIFYING, 0);
        if (self->position < region->size)
            continue;
        region->verified = same;
        if (!same && !self->differing)
            self->differing = region;
        self->region++;
        self->position = 0;
    }
    return HIL_OK;
}

static hil_result verify_regions(hil_esp *esp, work *self, hil_error **error)
{
    start_progress(esp, self);
    for (size_t i = 0; i < self->count; i++)
        esp->regions[i].verified = false;
    return hili_esp_persist(esp, verify_rest, self, error);
}

static hil_result write_regions(hil_esp *esp, hil_esp_job *job, work *self, hil_error **error)
{
    const hil_deadline deadline = esp->link.deadline;
    unsigned failures = esp->failures;
    start_progress(esp, self);
    for (size_t i = 0; i < self->count; i++) {
        esp->link.deadline = deadline;
        TRY(hili_wait_error(error, hil_deadline_check(deadline), HIL_BLAME_UNKNOWN,
                            "flashing %s, with %zu of %zu regions done", hili_esp_name(esp), i,
                            self->count));
        TRY(hili_esp_write_region(esp, job, bytes_of(self, i), &esp->regions[i], &self->cordon,
                                  error));
    }
    TRY(hili_esp_persist(esp, hili_cordon_check, &self->cordon, error));
    esp->report.complete = true;
    esp->half_written = false;
    if (!hili_esp_can_see(esp))
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN, "%s: written, but unverified: %s",
                    hili_esp_name(esp), hili_esp_why_blind(esp));
    if (esp->failures == failures)
        return HIL_OK;
    /* A damaged command may have struck sectors that had already been found right. */
    TRY(verify_regions(esp, self, error));
    if (self->differing)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "%s: %s changed in the flash after it was verified, so noise has altered a "
                    "command; check the cable and flash the whole board again",
                    hili_esp_name(esp), self->differing->name);
    return HIL_OK;
}

static hil_result write_plan(hil_esp *esp, hil_esp_job *job, work *self, hil_error **error)
{
    const hil_partitions *table = hil_plan_get_info(self->plan)->table;
    TRY(check_board_twice(esp, self->plan, error));
    TRY(check_board_table(esp, self, error));
    TRY(rewrite_headers(esp, self, error));
    if (esp->config->erase_all)
        TRY(hili_esp_erase_all(esp, error));
    TRY(write_regions(esp, job, self, error));
    return hili_esp_report_slots(esp, self->plan, table ? table : self->board_table, error);
}

static hil_result verify_plan(hil_esp *esp, work *self, hil_error **error)
{
    if (!hili_esp_can_see(esp))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE, "%s: cannot verify: %s",
                    hili_esp_name(esp), hili_esp_why_blind(esp));
    for (size_t i = 0; i < self->count; i++)
        TRY(hili_esp_check_range(esp, esp->regions[i].name, esp->regions[i].offset,
                                 esp->regions[i].size, error));
    TRY(rewrite_headers(esp, self, error));
    TRY(verify_regions(esp, self, error));
    for (size_t i = 0; i < self->count; i++)
        esp->regions[i].bytes_skipped = esp->regions[i].verified ? esp->regions[i].size : 0;
    esp->report.complete = !self->differing;
    if (self->differing)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                    "%s: the flash at 0x%x differs from %s", hili_esp_name(esp),
                    self->differing->offset, self->differing->name);
    return HIL_OK;
}

/* Writes `job`, or without one verifies. */
static hil_result operate(hil_esp *esp, const hil_plan *plan, hil_esp_job *job,
                          hil_deadline deadline, hil_error **error)
{
    hil_time started = hil_now();
    work self = {.plan = plan, .count = hil_plan_region_count(plan)};
    hili_esp_begin(esp, deadline);
    TRY(hili_esp_report_start(esp, plan, error));
    if (!self.count)
        return FAIL_USAGE(error, "there is nothing to verify");
    if (!(self.rewritten = calloc(self.count, sizeof *self.rewritten)))
        return FAIL_MEMORY(error);
    if (job)
        hili_esp_tell_plan(esp, plan);
    hil_result result = connect_for(esp, plan, error);
    if (result == HIL_OK)
        result = job ? write_plan(esp, job, &self, error) : verify_plan(esp, &self, error);
    hili_esp_report_end(esp, started);
    hili_esp_tell_report(esp, job ? "flash" : "verify", result, error ? *error : NULL);
    for (size_t i = 0; i < self.count; i++)
        free(self.rewritten[i]);
    free(self.rewritten);
    free(self.cordon.guards);
    hil_partitions_free(self.board_table);
    return result;
}

hil_result hil_esp_write(hil_esp *esp, hil_esp_job *job, hil_deadline deadline, hil_error **error)
{
    return operate(esp, hil_esp_job_plan(job), job, deadline, error);
}

hil_result hil_esp_verify(hil_esp *esp, const hil_plan *plan, hil_deadline deadline,
                          hil_error **error)
{
    return operate(esp, plan, NULL, deadline, error);
}
