/* The faults that a watch keeps, and which of them are expected. */
#include "base/text.h"
#include "base/util.h"
#include "console/watch_state.h"
#include <stdlib.h>
#include <string.h>

enum { OLDEST_KEPT = 64, TEXT_MAX = 512, LEAD_MAX = 128, BEFORE_LINES = 10, BEFORE_MAX = 1024 };

static void copy_context(hili_record *record, const hili_lines *lines, const hili_line *line,
                         size_t at)
{
    size_t from = line->size > TEXT_MAX ? at - MIN(at, LEAD_MAX) : 0;
    hili_text_add_printable(&record->text, line->text + from, MIN(line->size - from, TEXT_MAX));
    hili_buffer_add(&record->report, record->text.data, record->text.size);
    hili_buffer_add(&record->report, "\n", 1);

    size_t size = MIN(lines->recent_size, BEFORE_MAX);
    const char *recent = lines->recent + lines->recent_size - size;
    from = hili_plain_last_lines(recent, size, BEFORE_LINES);
    hili_text_add_printable(&record->before, recent + from, size - from);
}

hili_record *hili_record_new(hil_watch *watch, hil_fault_kind kind, const hili_line *line,
                             const hili_hit *hit)
{
    if (hili_line_is_allowed(watch, line))
        return NULL;
    hili_record *record = malloc(sizeof *record);
    if (!record) {
        watch->starved = true;
        return NULL;
    }
    *record = (hili_record){
        .kind = kind,
        .blame = kind == HIL_FAULT_BROWNOUT ? HIL_BLAME_UNKNOWN : HIL_BLAME_FIRMWARE,
        .line = line->number,
        .offset = hili_line_offset(line, hit->start),
        .trigger = hili_line_offset(line, MAX(hit->end, 1) - 1) + 1,
        .lines_end = line->offset + line->raw_size,
    };
    copy_context(record, &watch->lines, line, hit->start);
    const hil_boot *boot = hili_boots_current(watch);
    /* After a reset by the host, the last boot that was seen may have been another app's. */
    if (boot && !watch->boots.requested)
        memcpy(record->elf_sha256, boot->elf_sha256, sizeof record->elf_sha256);
    return record;
}

void hili_record_free(hili_record *record)
{
    if (!record)
        return;
    hili_buffer_free(&record->text);
    hili_buffer_free(&record->before);
    hili_buffer_free(&record->report);
    hili_buffer_free(&record->dump);
    free(record);
}

void hili_record_set_kind(hil_watch *watch, hili_record *record, hil_fault_kind kind)
{
    record->kind = kind;
    record->scope = 0;
    for (size_t i = 0; i < watch->faults.scope_count; i++) {
        const hili_scope *scope = &watch->faults.scopes[i];
        if (scope->kinds & kind && record->index >= scope->first_fault)
            record->scope = scope->id;
    }
}

bool hili_record_expected(const hili_record *record)
{
    return record->scope || record->dismissed;
}

static void apply_claim(const hili_faults *faults, hili_record *record)
{
    if (faults->claim_start < record->lines_end && faults->claim_end > record->offset)
        record->dismissed = true;
}

/* Drops the oldest of the newer records, unless it is the one that keeps waits from passing. */
static void make_room(hil_watch *watch)
{
    hili_faults *faults = &watch->faults;
    size_t at = OLDEST_KEPT + (faults->kept[OLDEST_KEPT] == hili_faults_blocking(watch, false));
    if (faults->kept[at] == watch->incident.record)
        hili_incident_end(watch);
    hili_record_free(faults->kept[at]);
    memmove((void *)(faults->kept + at), (void *)(faults->kept + at + 1),
            (--faults->kept_count - at) * sizeof(hili_record *));
}

void hili_faults_add(hil_watch *watch, hili_record *record)
{
    hili_faults *faults = &watch->faults;
    if (!record)
        return;
    if (faults->kept_count == HILI_FAULTS_KEPT)
        make_room(watch);
    record->index = faults->count++;
    faults->kept[faults->kept_count++] = record;
    hili_record_set_kind(watch, record, record->kind);
    apply_claim(faults, record);
}

hili_record *hili_faults_from(hil_watch *watch, uint64_t index)
{
    size_t at = watch->faults.kept_count;
    while (at && watch->faults.kept[at - 1]->index >= index)
        at--;
    return at < watch->faults.kept_count ? watch->faults.kept[at] : NULL;
}

hili_record *hili_faults_blocking(hil_watch *watch, bool unreported)
{
    for (size_t i = 0; i < watch->faults.kept_count; i++) {
        hili_record *record = watch->faults.kept[i];
        if (!hili_record_expected(record) && !record->past && !(unreported && record->reported))
            return record;
    }
    return NULL;
}

void hili_faults_claim(hil_watch *watch, uint64_t start, uint64_t end)
{
    watch->faults.claim_start = start;
    watch->faults.claim_end = end;
    for (size_t i = 0; i < watch->faults.kept_count; i++)
        apply_claim(&watch->faults, watch->faults.kept[i]);
}
