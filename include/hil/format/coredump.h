/**
 * @file
 * ESP-IDF core dumps. A hil_coredump belongs to one thread at a time.
 */
#ifndef HIL_FORMAT_COREDUMP_H
#define HIL_FORMAT_COREDUMP_H

#include <hil/format/chip.h>
#include <hil/format/symbols.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_register {
    const char *name; /**< In lower case: "pc", "a0", "exccause", "ra", "mcause". */
    uint32_t value;
} hil_register;

typedef struct hil_task {
    const char *name; /**< "" if the dump does not tell. */
    uint32_t handle;  /**< The address of its control block. */
    bool crashed;
    size_t register_count;
    const hil_backtrace *backtrace;
} hil_task;

typedef struct hil_coredump_info {
    const hil_chip *chip;
    int revision; /**< Major * 100 + minor, or -1 if the dump does not tell. */
    uint32_t version;
    const char *checksum;   /**< "crc32" or "sha256". It has been verified. */
    const char *elf_sha256; /**< The prefix that the dump holds, or "". */
    hil_elf_match elf;      /**< From the last hil_coredump_decode(). */
    const char *kind;       /**< A fault kind: "panic", "abort", "assert", "task_wdt" and so on. */
    const char *reason;     /**< The panic's own text, else the name of the exception. */
    unsigned line;          /**< Where the dump starts in a log, from 1; 0 for raw bytes. */
    size_t task_count;      /**< At least 1. The one that crashed, if it was saved, is first. */
} hil_coredump_info;

typedef struct hil_coredump hil_coredump;

/**
 * Parses raw bytes, a copy of the coredump partition or the whole flash, base64 text, or a log that
 * holds such text between ESP-IDF's markers. Of several dumps in a log, `index` picks one, from 0.
 * Each task gets the frames that can be told without an ELF.
 * @retval HIL_ERR_NOT_FOUND The partition is erased, or `index` is past the last dump.
 * @retval HIL_ERR_INVALID It is no core dump, it is cut short, or its checksum is wrong.
 * @retval HIL_ERR_UNSUPPORTED Its version or chip is not one that we know.
 */
hil_result hil_coredump_parse(const void *data, size_t size, size_t index, hil_coredump **out,
                              hil_error **error);
/** As hil_coredump_parse(), from a file. */
hil_result hil_coredump_load(const char *path, size_t index, hil_coredump **out, hil_error **error);
void hil_coredump_free(hil_coredump *dump);

/**
 * Unwinds and names every task's frames, replacing the earlier backtraces. If `symbols` is not the
 * ELF that the dump came from, the call succeeds, the frames stay unnamed and `elf` says so.
 * ROM functions are named from the files in $ESP_ROM_ELF_DIR, which ESP-IDF sets.
 */
hil_result hil_coredump_decode(hil_coredump *dump, hil_symbols *symbols, hil_error **error);

const hil_coredump_info *hil_coredump_get_info(const hil_coredump *dump);
/** The task at `index`, or NULL past the last. */
const hil_task *hil_coredump_task(const hil_coredump *dump, size_t index);
/** A task's register at `index`, or NULL past the last. */
const hil_register *hil_coredump_register(const hil_coredump *dump, size_t task, size_t index);

/** An ELF core file, for `gdb app.elf FILE`. */
hil_result hil_coredump_to_core(const hil_coredump *dump, void **out_data, size_t *out_size,
                                hil_error **error);
/** For people: the reason, the crashed task's registers, and every task's frames. */
hil_result hil_coredump_to_text(const hil_coredump *dump, char **out_text, hil_error **error);
/** A fault as a scan reports it (kind, line, text, frames), with task, registers and tasks. */
hil_result hil_coredump_to_json(const hil_coredump *dump, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
