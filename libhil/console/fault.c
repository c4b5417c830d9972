/* A fault as users get it: copied out of the watch and decoded with the right ELF file. */
#include "base/util.h"
#include "console/watch_state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct owned_fault {
    hil_fault fault;
    hili_buffer text, before, report;
    char elf_sha256[65];
    hil_backtrace *trace;
} owned_fault;

static const char *const kind_names[] = {
    "panic",   "abort",     "assert",   "stack_overflow", "heap_corruption", "task_wdt",
    "int_wdt", "wdt_reset", "brownout", "boot_failure",   "boot_loop",       "custom",
};

const char *hil_fault_kind_name(hil_fault_kind kind)
{
    for (unsigned bit = 0; bit < COUNT(kind_names); bit++)
        if (kind == 1U << bit)
            return kind_names[bit];
    return kind ? "any" : "none";
}

hil_result hil_fault_kind_parse(const char *name, unsigned *out, hil_error **error)
{
    unsigned kinds = strcasecmp(name, "any") ? 0 : HIL_FAULT_ANY;
    for (unsigned bit = 0; bit < COUNT(kind_names); bit++)
        kinds |= strcasecmp(name, kind_names[bit]) ? 0 : 1U << bit;
    if (kinds) {
        *out = kinds;
        return HIL_OK;
    }
    hili_buffer names = {0};
    for (size_t i = 0; i < COUNT(kind_names); i++)
        hili_buffer_printf(&names, "%s, ", kind_names[i]);
    hil_result result =
        FAIL_USAGE(error, "'%s' is no kind of fault; use %sor any", name, hili_buffer_text(&names));
    hili_buffer_free(&names);
    return result;
}

hil_result hil_watch_add_elf(hil_watch *watch, const char *path, hil_error **error)
{
    hil_symbols *symbols;
    TRY(hil_symbols_open(path, &symbols, error));
    pthread_mutex_lock(&watch->elf_lock);
    hil_symbols_close(watch->elves[HILI_ELVES_KEPT - 1]);
    for (size_t i = HILI_ELVES_KEPT - 1; i; i--)
        watch->elves[i] = watch->elves[i - 1];
    watch->elves[0] = symbols;
    pthread_mutex_unlock(&watch->elf_lock);
    return HIL_OK;
}

/* Call with `elf_lock` held. Gives NULL rather than an ELF file that is known to be wrong. */
static hil_symbols *choose_elf(hil_watch *watch, const char *printed, hil_elf_match *match)
{
    *match = HIL_ELF_UNKNOWN;
    for (size_t i = 0; i < HILI_ELVES_KEPT && watch->elves[i]; i++) {
        *match = hil_symbols_compare(watch->elves[i], printed);
        if (*match != HIL_ELF_MISMATCH)
            return watch->elves[i];
    }
    return NULL;
}

void hil_fault_free(hil_fault *fault)
{
    owned_fault *owned = (owned_fault *)fault;
    if (!owned)
        return;
    hili_buffer_free(&owned->text);
    hili_buffer_free(&owned->before);
    hili_buffer_free(&owned->report);
    hil_backtrace_free(owned->trace);
    free(owned);
}

static void copy_record(owned_fault *owned, hili_buffer *dump, const hili_record *record)
{
    hili_buffer_add(&owned->text, record->text.data, record->text.size);
    hili_buffer_add(&owned->before, record->before.data, record->before.size);
    hili_buffer_add(&owned->report, record->report.data, record->report.size);
    hili_buffer_add(dump, record->dump.data, record->dump.size);
    owned->text.failed |= record->text.failed || record->before.failed || record->report.failed ||
                          record->dump.failed;
    memcpy(owned->elf_sha256, record->elf_sha256, sizeof owned->elf_sha256);
    owned->fault = (hil_fault){.index = record->index,
                               .kind = record->kind,
                               .blame = record->blame,
                               .line = record->line,
                               .offset = record->offset,
                               .text = hili_buffer_text(&owned->text),
                               .before = hili_buffer_text(&owned->before),
                               .report = hili_buffer_text(&owned->report),
                               .expected = hili_record_expected(record),
                               .has_coredump = record->dump.size,
                               .elf_sha256 = owned->elf_sha256};
}

static hil_result decode(hil_watch *watch, owned_fault *owned, const hili_buffer *dump,
                         hil_error **error)
{
    if (owned->text.failed || owned->before.failed || owned->report.failed || dump->failed)
        return FAIL_MEMORY(error);
    TRY(hil_backtrace_new(&owned->trace, error));
    owned->fault.backtrace = owned->trace;
    pthread_mutex_lock(&watch->elf_lock);
    hil_symbols *symbols = choose_elf(watch, owned->elf_sha256, &owned->fault.elf);
    hil_result result = hili_frames_read(owned->trace, symbols, owned->fault.report, dump, error);
    pthread_mutex_unlock(&watch->elf_lock);
    return result;
}

hil_result hil_watch_get_fault(hil_watch *watch, uint64_t index, hil_fault **out, hil_error **error)
{
    owned_fault *owned = calloc(1, sizeof *owned);
    if (!owned)
        return FAIL_MEMORY(error);
    hili_buffer dump = {0};
    hili_watch_lock(watch);
    const hili_record *record = hili_faults_from(watch, index);
    if (record)
        copy_record(owned, &dump, record);
    hili_watch_unlock(watch);
    hil_result result = record ? decode(watch, owned, &dump, error)
                               : FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                                      "there is no fault %" PRIu64, index);
    hili_buffer_free(&dump);
    if (result == HIL_OK)
        *out = &owned->fault;
    else
        hil_fault_free(&owned->fault);
    return result;
}

hil_result hili_fault_fail(hil_watch *watch, uint64_t index, hil_error **error)
{
    hil_fault *fault = NULL;
    char *text = NULL;
    hil_result result = hil_watch_get_fault(watch, index, &fault, error);
    if (result == HIL_OK)
        result = hil_fault_to_text(fault, &text, error);
    if (result == HIL_OK)
        result = FAIL(error, HIL_ERR_FAULT, fault->blame, "%s", text);
    else /* there is a fault all the same, so this must not be retried */
        hil_error_set_blame(error, fault ? fault->blame : HIL_BLAME_UNKNOWN);
    free(text);
    hil_fault_free(fault);
    return result;
}

/* Adds each code address in `text` that the ELF file can name. */
static hil_result add_addresses(hil_backtrace *trace, hil_symbols *symbols, const char *text,
                                size_t size, hil_error **error)
{
    hili_pattern pattern = {0};
    hil_result result = HIL_OK;
    for (size_t from = 0;
         result == HIL_OK && hili_pattern_finds(&pattern, "0x4[0-9a-fA-F]{7}", text, size, from);
         from = pattern.spans[1]) {
        char digits[11] = "";
        memcpy(digits, text + pattern.spans[0], sizeof digits - 1);
        uint32_t address = (uint32_t)strtoul(digits, NULL, 16);
        hil_backtrace *probe = NULL;
        result = hil_backtrace_new(&probe, error);
        if (result == HIL_OK)
            result = hil_backtrace_add(probe, symbols, address, error);
        if (result == HIL_OK && hil_backtrace_frame(probe, 0)->function)
            result = hil_backtrace_add(trace, symbols, address, error);
        hil_backtrace_free(probe);
    }
    return hili_pattern_finish(&pattern, result, error);
}

hil_result hil_watch_annotate(hil_watch *watch, const void *data, size_t size, char **out_text,
                              hil_error **error)
{
    hili_watch_lock(watch);
    const hil_boot *current = hili_boots_current(watch);
    hil_boot boot = current ? *current : (hil_boot){.app_started = true};
    hili_watch_unlock(watch);

    hil_backtrace *trace;
    hil_elf_match match;
    TRY(hil_backtrace_new(&trace, error));
    pthread_mutex_lock(&watch->elf_lock);
    hil_symbols *symbols = choose_elf(watch, boot.elf_sha256, &match);
    /* The addresses that the ROM and the bootloader print are not the app's. */
    bool useful = symbols && boot.app_started && size && memmem(data, size, "0x4", 3);
    hil_result result = useful ? add_addresses(trace, symbols, data, size, error) : HIL_OK;
    pthread_mutex_unlock(&watch->elf_lock);
    if (result == HIL_OK)
        result = hil_backtrace_to_text(trace, out_text, error);
    hil_backtrace_free(trace);
    return result;
}
