#include "base/util.h"
#include "console/watch_state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RULES_MAX = 4096 };

hil_result hil_watch_new(hil_watch **out, hil_error **error)
{
    hil_watch *watch = calloc(1, sizeof *watch);
    hil_boot *boots = malloc(HILI_BOOTS_KEPT * sizeof *boots);
    if (!watch || !boots) {
        free(watch);
        free(boots);
        return FAIL_MEMORY(error);
    }
    pthread_mutex_init(&watch->lock, NULL);
    pthread_mutex_init(&watch->elf_lock, NULL);
    hili_finder_init(&watch->finder);
    watch->lines.number = 1;
    watch->boots.kept = boots;
    watch->boots.forbidden_at = watch->boots.download_at = HILI_NOWHERE;
    *out = watch;
    return HIL_OK;
}

void hil_watch_free(hil_watch *watch)
{
    if (!watch)
        return;
    for (size_t i = 0; i < watch->rule_count; i++)
        hili_pattern_free(&watch->rules[i].pattern);
    for (size_t i = 0; i < watch->faults.kept_count; i++)
        hili_record_free(watch->faults.kept[i]);
    for (size_t i = 0; i < watch->note_count; i++)
        hili_buffer_free(&watch->notes[i]);
    for (size_t i = 0; i < HILI_ELVES_KEPT; i++)
        hil_symbols_close(watch->elves[i]);
    hili_rom_acquit(watch);
    hili_finder_free(&watch->finder);
    hili_pattern_free(&watch->report_line);
    hili_pattern_free(&watch->frames_line);
    pthread_mutex_destroy(&watch->lock);
    pthread_mutex_destroy(&watch->elf_lock);
    free(watch->faults.scopes);
    free(watch->boots.kept);
    free(watch->rules);
    free(watch);
}

void hili_watch_lock(hil_watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    if (watch->heard && watch->lines.partial_size && hil_now() - watch->heard >= HILI_QUIET &&
        hili_lines_suspect(watch, true))
        hili_lines_cut(watch);
}

void hili_watch_unlock(hil_watch *watch)
{
    pthread_mutex_unlock(&watch->lock);
}

static hil_result add_rule(hil_watch *watch, hil_fault_kind kind, hil_syntax syntax,
                           const void *data, size_t size, hil_error **error)
{
    hili_rule rule = {.kind = kind};
    TRY(hili_pattern_init(&rule.pattern, syntax, data, size, error));
    hili_watch_lock(watch);
    bool full = watch->rule_count == RULES_MAX;
    hili_rule *slot =
        full ? NULL : hili_array_push((void *)&watch->rules, &watch->rule_count, sizeof rule);
    if (slot)
        *slot = rule;
    hili_watch_unlock(watch);
    if (slot)
        return HIL_OK;
    hili_pattern_free(&rule.pattern);
    if (full)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                    "a watch takes at most %d signatures and allowances; join some in one regex",
                    RULES_MAX);
    return FAIL_MEMORY(error);
}

hil_result hil_watch_add_signature(hil_watch *watch, hil_fault_kind kind, hil_syntax syntax,
                                   const void *data, size_t size, hil_error **error)
{
    if (!(kind & HIL_FAULT_ANY) || kind & (kind - 1))
        return FAIL_USAGE(error, "a signature needs exactly one kind of fault, such as custom");
    return add_rule(watch, kind, syntax, data, size, error);
}

hil_result hil_watch_allow(hil_watch *watch, hil_syntax syntax, const void *data, size_t size,
                           hil_error **error)
{
    return add_rule(watch, HIL_FAULT_NONE, syntax, data, size, error);
}

void hil_watch_feed(hil_watch *watch, const void *data, size_t size)
{
    hili_watch_lock(watch);
    hili_lines_feed(watch, data, size);
    hili_watch_unlock(watch);
}

void hil_watch_finish(hil_watch *watch)
{
    hili_watch_lock(watch);
    hili_lines_cut(watch);
    hili_rom_release(watch);
    hili_watch_unlock(watch);
}

static uint64_t read_counter(hil_watch *watch, const uint64_t *counter)
{
    hili_watch_lock(watch);
    uint64_t value = *counter;
    hili_watch_unlock(watch);
    return value;
}

uint64_t hil_watch_fault_count(hil_watch *watch)
{
    return read_counter(watch, &watch->faults.count);
}

uint64_t hil_watch_boot_count(hil_watch *watch)
{
    return read_counter(watch, &watch->boots.count);
}

uint64_t hil_watch_reboot_count(hil_watch *watch)
{
    return read_counter(watch, &watch->boots.reboots);
}

hil_result hil_watch_get_note(hil_watch *watch, size_t index, char **out_text, hil_error **error)
{
    hili_watch_lock(watch);
    bool kept = index < watch->note_count;
    char *text = kept ? strdup(hili_buffer_text(&watch->notes[index])) : NULL;
    hili_watch_unlock(watch);
    if (!kept)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "there is no note %zu", index);
    if (!text)
        return FAIL_MEMORY(error);
    *out_text = text;
    return HIL_OK;
}

hil_result hil_watch_get_boot(hil_watch *watch, uint64_t index, hil_boot *out, hil_error **error)
{
    hili_watch_lock(watch);
    bool kept = index < watch->boots.count && watch->boots.count - index <= HILI_BOOTS_KEPT;
    if (kept)
        *out = watch->boots.kept[index % HILI_BOOTS_KEPT];
    hili_watch_unlock(watch);
    return kept ? HIL_OK
                : FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "there is no boot %" PRIu64,
                       index);
}

hil_result hil_watch_get_coredump(hil_watch *watch, uint64_t index, void **out_data,
                                  size_t *out_size, hil_error **error)
{
    hili_buffer copy = {0};
    hili_watch_lock(watch);
    const hili_record *record = hili_faults_from(watch, index);
    if (record && record->index == index && record->dump.size)
        hili_buffer_add(&copy, record->dump.data, record->dump.size);
    hili_watch_unlock(watch);
    if (copy.failed)
        return FAIL_MEMORY(error);
    if (!copy.data)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "no core dump is kept for fault %" PRIu64, index);
    *out_data = copy.data;
    *out_size = copy.size;
    return HIL_OK;
}

hil_result hili_download_fail(hil_error **error)
{
    return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_RIG,
                "the chip started in download mode, so the app will never run; check what holds "
                "its boot pin low");
}

hil_result hili_starved_fail(hil_error **error)
{
    return FAIL(error, HIL_ERR_NO_MEMORY, HIL_BLAME_UNKNOWN,
                "out of memory while watching the console, so a crash may have been missed");
}

hil_result hil_watch_check(hil_watch *watch, hil_error **error)
{
    hili_watch_lock(watch);
    const hili_record *record = hili_faults_blocking(watch, false);
    uint64_t index = record ? record->index : 0;
    bool download = watch->boots.download_at != HILI_NOWHERE;
    bool starved = watch->starved;
    hili_watch_unlock(watch);
    if (record)
        return hili_fault_fail(watch, index, error);
    if (starved)
        return hili_starved_fail(error);
    return download ? hili_download_fail(error) : HIL_OK;
}
