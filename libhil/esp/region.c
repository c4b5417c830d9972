/* Bringing one region of the flash up to date: compare, keep the neighbours, send, verify. */
#include "base/util.h"
#include "esp/compare.h"
#include "esp/margin.h"
#include "esp/stash.h"
#include "esp/transfer.h"
#include <stdlib.h>
#include <string.h>

enum { SECTOR = HILI_ESP_SECTOR, SECTORS_PER_BLOCK = HILI_ESP_ERASE_BLOCK / SECTOR };
/* With this many sectors to write, one block erase and the extra bytes take less time. */
enum { WHOLE_BLOCK_FROM = 12, MISMATCHES_MAX = 3 };

typedef struct sector {
    bool written;
    bool seen; /* `old` is the digest that it had before */
    uint8_t old[HILI_MD5_SIZE];
} sector;

/* A transfer that has begun and is not yet proven. */
typedef struct pending {
    uint32_t first, count, blocks;
    bool sent, fresh;
    hili_guard guard;
} pending;

typedef struct region {
    hil_esp *esp;
    hil_esp_job *job;
    const uint8_t *data;
    uint32_t offset, size;
    uint32_t base, count; /* its first sector's address, and how many it touches */
    uint64_t done_before;
    uint8_t *verdicts;
    sector *sectors;
    hili_margin head, tail;
    const hil_esp_region *report;
    hili_cordon *cordon;
    pending pending;
    unsigned mismatches;
} region;

/* Where the region's own bytes in sector `index` start, or for `count`, where they end. */
static uint32_t edge(const region *self, uint32_t index)
{
    return MIN(MAX(self->base + index * SECTOR, self->offset), self->offset + self->size);
}

static const uint8_t *bytes_at(const region *self, uint32_t address)
{
    return self->data + (address - self->offset);
}

static uint32_t bytes_judged(const region *self, hili_verdict verdict)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < self->count; i++)
        if (self->verdicts[i] == verdict)
            total += edge(self, i + 1) - edge(self, i);
    return total;
}

static hil_result probe(void *user, uint32_t first, uint32_t count, bool *out, hil_error **error)
{
    region *self = user;
    uint32_t start = edge(self, first), size = edge(self, first + count) - start;
    uint8_t wanted[HILI_MD5_SIZE], found[HILI_MD5_SIZE];
    TRY(hili_esp_digest(self->esp, start, size, found, error));
    hili_format_md5(bytes_at(self, start), size, wanted);
    *out = !memcmp(found, wanted, sizeof found);
    if (*out) {
        self->esp->done += size;
        self->esp->stalls = 0;
    } else if (count == 1) {
        self->sectors[first].seen = true;
        memcpy(self->sectors[first].old, found, sizeof found);
    }
    hili_esp_progress(self->esp, HIL_ESP_COMPARING, 0);
    return HIL_OK;
}

static void fill_busy_blocks(region *self)
{
    uint32_t first =
        (SECTORS_PER_BLOCK - self->base / SECTOR % SECTORS_PER_BLOCK) % SECTORS_PER_BLOCK;
    for (; first + SECTORS_PER_BLOCK <= self->count; first += SECTORS_PER_BLOCK) {
        unsigned differing = 0;
        for (uint32_t i = 0; i < SECTORS_PER_BLOCK; i++)
            differing += self->verdicts[first + i] == HILI_DIFFERS;
        if (differing >= WHOLE_BLOCK_FROM)
            memset(self->verdicts + first, HILI_DIFFERS, SECTORS_PER_BLOCK);
    }
}

static bool is_worth_keeping(const hili_margin *margin)
{
    return margin->known && hili_blank_end(margin->data, margin->size);
}

/* Keeps a copy of the run's sector that holds `margin`. */
static void stash_sector(const region *self, const hili_run *run, const hili_margin *margin)
{
    uint8_t copy[SECTOR];
    uint32_t address = margin->offset & ~(SECTOR - 1u);
    if (!is_worth_keeping(margin))
        return;
    hili_run_copy(run, address - run->offset, SECTOR, copy);
    hili_stash_put(self->esp, address, copy);
}

static hil_result make_run(region *self, uint32_t first, uint32_t end, hili_run *run,
                           hil_error **error)
{
    uint32_t start = edge(self, first), stop = edge(self, end);
    *run = (hili_run){.offset = self->base + first * SECTOR};
    hili_run_set(run, HILI_RUN_BODY, bytes_at(self, start), stop - start);
    if (first == 0) {
        TRY(hili_margin_read(self->esp, &self->head, error));
        hili_run_set(run, HILI_RUN_HEAD, self->head.data, self->head.size);
    }
    if (end == self->count) {
        TRY(hili_margin_read(self->esp, &self->tail, error));
        hili_run_set(run, HILI_RUN_TAIL, self->tail.data,
                     hili_blank_end(self->tail.data, self->tail.size));
        stash_sector(self, run, &self->tail);
    }
    if (first == 0)
        stash_sector(self, run, &self->head);
    return HIL_OK;
}

/* Watches the region's next sector that an erase would spoil, or else the one after the region. */
static hil_result post_guard(region *self, pending *next, hil_error **error)
{
    for (uint32_t i = next->first + next->count; i < self->count; i++) {
        uint32_t start = edge(self, i), size = edge(self, i + 1) - start;
        if (self->verdicts[i] == HILI_SAME && hili_blank_end(bytes_at(self, start), size)) {
            next->guard = (hili_guard){.offset = start, .size = size};
            hili_format_md5(bytes_at(self, start), size, next->guard.digest);
            return HIL_OK;
        }
    }
    return hili_guard_post(self->esp, self->base + self->count * SECTOR, SECTOR, &next->guard,
                           error);
}

/* A failed run that left no trace where it should have begun may have gone elsewhere. Writing it
 * again would hide that. */
static hil_result check_landed(region *self, hil_error **error)
{
    const pending *last = &self->pending;
    const sector *first = &self->sectors[last->first];
    uint32_t start = edge(self, last->first), size = edge(self, last->first + 1) - start;
    uint8_t blank[HILI_MD5_SIZE];
    bool unchanged = false;
    TRY(hili_esp_blank_digest(size, blank, error));
    bool erase_would_show = last->blocks >= 2 && memcmp(first->old, blank, sizeof blank) != 0;
    if (first->seen && last->fresh && (last->sent || erase_would_show))
        TRY(hili_esp_confirm(self->esp, start, size, first->old, &unchanged, error));
    if (unchanged)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "%s: the loader took the data for 0x%x, but the flash there did not change; it "
                    "is worn out or write-protected, or noise sent the data elsewhere",
                    hili_esp_name(self->esp), start);
    return HIL_OK;
}

/* Finds out what a failed run has left behind. */
static hil_result review_failure(region *self, hil_error **error)
{
    pending *last = &self->pending;
    if (hili_esp_can_see(self->esp)) {
        TRY(check_landed(self, error));
        TRY(hili_guard_check(self->esp, &last->guard, error));
        memset(self->verdicts + last->first, HILI_UNKNOWN, last->count);
    }
    self->head.lost |= last->first == 0 && self->head.size;
    self->tail.lost |= last->first + last->count == self->count && is_worth_keeping(&self->tail);
    last->count = 0;
    return HIL_OK;
}

static hil_result verify_run(region *self, const hili_run *run, hil_error **error)
{
    uint32_t at = run->offset;
    hili_esp_progress(self->esp, HIL_ESP_VERIFYING, run->parts[HILI_RUN_BODY].size);
    for (size_t i = 0; i < COUNT(run->parts); at += run->parts[i++].size) {
        bool same = true;
        if (run->parts[i].size)
            TRY(hili_esp_confirm(self->esp, at, run->parts[i].size, run->parts[i].digest, &same,
                                 error));
        if (!same && ++self->mismatches < MISMATCHES_MAX)
            return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG,
                        "the flash at 0x%x does not hold what was sent", at);
        if (!same)
            return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                        "%s: the flash from 0x%x to 0x%x does not hold what was sent, after %d "
                        "tries; it is worn out or write-protected, or its supply sags",
                        hili_esp_name(self->esp), at, at + run->parts[i].size, MISMATCHES_MAX);
    }
    self->mismatches = 0;
    TRY(hili_guard_check(self->esp, &self->pending.guard, error));
    return hili_esp_end_transfer(self->esp, run, error);
}

/* Notes what would show that the run has gone astray. */
static hil_result take_bearings(region *self, pending *next, hil_error **error)
{
    bool same;
    uint64_t done = self->esp->done;
    if (hili_esp_met_noise(self->esp))
        TRY(hili_cordon_post(self->esp, self->cordon, self->report, error));
    if (next->fresh && !self->sectors[next->first].seen)
        TRY(probe(self, next->first, 1, &same, error));
    self->esp->done = done;
    return post_guard(self, next, error);
}

static hil_result write_run(region *self, uint32_t first, uint32_t end, hil_error **error)
{
    hil_esp *esp = self->esp;
    pending next = {.first = first, .count = end - first, .fresh = !self->sectors[first].written};
    hili_run run;
    TRY(make_run(self, first, end, &run, error));
    if (hili_esp_can_see(esp))
        TRY(take_bearings(self, &next, error));

    esp->link.deadline.finishing = true;
    esp->half_written = true;
    self->pending = next;
    for (uint32_t i = first; i < end; i++)
        self->sectors[i].written = true;
    TRY(hili_esp_transfer(esp, self->job, &run, &self->pending.blocks, error));
    self->pending.sent = true;
    if (hili_esp_can_see(esp))
        TRY(verify_run(self, &run, error));

    self->pending.count = 0;
    self->head.lost &= first != 0;
    self->tail.lost &= end != self->count;
    memset(self->verdicts + first, HILI_SAME, end - first);
    esp->done += run.parts[HILI_RUN_BODY].size;
    esp->stalls = 0;
    return HIL_OK;
}

/* Comparing covers only the region's own bytes, so it would not miss the neighbours. */
static hil_result judge_margins(region *self, hil_error **error)
{
    TRY(hili_margin_recover(self->esp, &self->head, error));
    TRY(hili_margin_recover(self->esp, &self->tail, error));
    if (self->head.lost)
        self->verdicts[0] = HILI_DIFFERS;
    if (self->tail.lost)
        self->verdicts[self->count - 1] = HILI_DIFFERS;
    return HIL_OK;
}

static hil_result write_rest(hil_esp *esp, void *state, hil_error **error)
{
    region *self = state;
    if (self->pending.count)
        TRY(review_failure(self, error));
    TRY(judge_margins(self, error));
    esp->done = self->done_before + bytes_judged(self, HILI_SAME);
    TRY(hili_compare(self->verdicts, self->count, probe, self, error));
    /* Without digests nothing is compared again, and single sectors may not be erasable. */
    uint32_t longest = hili_esp_can_see(esp) ? esp->span_limit / SECTOR : self->count;
    if (longest >= self->count)
        fill_busy_blocks(self);
    esp->done = self->done_before + bytes_judged(self, HILI_SAME);

    for (uint32_t first = 0, end; first < self->count; first = MAX(end, first + 1)) {
        for (end = first; end < self->count && self->verdicts[end] == HILI_DIFFERS;)
            if ((self->base / SECTOR + ++end) % longest == 0 && longest < self->count)
                break;
        if (end > first)
            TRY(write_run(self, first, end, error));
    }
    return HIL_OK;
}

static void count_bytes(const region *self, hil_esp_region *report)
{
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t size = edge(self, i + 1) - edge(self, i);
        if (self->verdicts[i] == HILI_SAME)
            *(self->sectors[i].written ? &report->bytes_written : &report->bytes_skipped) += size;
    }
}

hil_result hili_esp_write_region(hil_esp *esp, hil_esp_job *job, const uint8_t *data,
                                 hil_esp_region *report, hili_cordon *cordon, hil_error **error)
{
    region self = {.esp = esp,
                   .report = report,
                   .cordon = cordon,
                   .job = job,
                   .data = data,
                   .offset = report->offset,
                   .size = report->size,
                   .base = report->offset & ~(SECTOR - 1u),
                   .done_before = esp->done};
    self.count = (self.offset + self.size - self.base + SECTOR - 1) / SECTOR;
    self.head.offset = self.base;
    self.head.size = self.offset - self.base;
    self.tail.offset = self.offset + self.size;
    self.tail.size = -self.tail.offset % SECTOR;
    self.verdicts = calloc(self.count, 1);
    self.sectors = calloc(self.count, sizeof *self.sectors);
    hil_result result = self.verdicts && self.sectors ? HIL_OK : FAIL_MEMORY(error);
    if (result == HIL_OK) {
        if (esp->config->write_all || !hili_esp_can_see(esp))
            memset(self.verdicts, HILI_DIFFERS, self.count);
        result = hili_esp_persist(esp, write_rest, &self, error);
        count_bytes(&self, report);
    }
    if (result == HIL_OK)
        hili_stash_drop(esp, self.base, self.count * SECTOR);
    report->verified = result == HIL_OK && hili_esp_can_see(esp);
    free(self.verdicts);
    free(self.sectors);
    return result;
}
