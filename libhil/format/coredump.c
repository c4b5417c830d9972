/* The core dump object: finding a dump in its input, and unwinding its tasks. */
#include "format/coredump.h"

#include "base/io.h"
#include "base/util.h"
#include "format/files.h"
#include "format/image.h"
#include "format/partitions.h"

#include <hil/format/plan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A dump starts with its length in whole words and a version, which no text resembles. */
static bool is_raw(const uint8_t *data, size_t size)
{
    return size >= 8 && hili_le32(data) != 0 && data[0] % 4 == 0 && data[3] == 0 && data[7] == 0;
}

/* esp_core_dump_image_erase() leaves a blank length, and may leave zeros in the next 12 bytes. */
static bool is_blank(const uint8_t *data, size_t size)
{
    return size >= HILI_SECTOR && hili_is_erased(data, 4) && hili_is_erased(data + 16, size - 16);
}

static hil_result unwrap(hil_coredump *dump, const uint8_t *data, size_t size, size_t index,
                         hil_error **error)
{
    if (size == 0)
        return FAIL_USAGE(error, "it is empty");
    if (size >= 4 && memcmp(data, "\177ELF", 4) == 0)
        return FAIL_USAGE(error,
                          "this is an ELF file; give the dump as the board printed or stored it");
    size_t whole = size;
    if (!is_raw(data, size))
        TRY(hili_partition_in_flash(&data, &size, HIL_SUBTYPE_COREDUMP, "coredump", error));
    bool stored = size != whole || is_raw(data, size);
    if (is_blank(data, size))
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "the partition is erased: it holds no core dump");
    if (stored && index > 0)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "there is no core dump %zu", index);
    if (stored)
        return hili_coredump_unwrap(dump, data, size, error);
    hili_buffer raw = {0};
    hil_result result = hili_coredump_from_text(data, size, index, &raw, &dump->info.line, error);
    if (result == HIL_OK && (result = hili_coredump_unwrap(dump, raw.data, raw.size, error)))
        hil_error_prefix(error, "line %u", dump->info.line);
    hili_buffer_free(&raw);
    return result;
}

static hil_result unwind_task(const hili_unwinder *unwinder, const hil_chip *chip,
                              const hili_task *task, hil_backtrace *trace, hil_error **error)
{
    if (chip->architecture != HIL_ARCH_RISCV)
        return hili_unwind_xtensa(unwinder, hili_task_register(task, "pc", 0),
                                  hili_task_register(task, "a0", 0),
                                  hili_task_register(task, "a1", 0), trace, error);
    uint32_t registers[HILI_RISCV_REGISTERS];
    for (size_t i = 0; i < COUNT(registers); i++)
        registers[i] = task->registers[i].value;
    return hili_unwind_riscv(unwinder, registers, trace, error);
}

static hil_result unwind(hil_coredump *dump, hil_symbols *app, hil_symbols *rom, hil_error **error)
{
    hili_unwinder unwinder = {app, rom, &dump->memory, .call_lines = true};
    for (size_t i = 0; i < dump->info.task_count; i++) {
        hil_backtrace *trace;
        TRY(hil_backtrace_new(&trace, error));
        hil_backtrace_free((hil_backtrace *)dump->tasks[i].task.backtrace);
        dump->tasks[i].task.backtrace = trace;
        TRY(unwind_task(&unwinder, dump->info.chip, &dump->tasks[i], trace, error));
    }
    return HIL_OK;
}

static hil_result parse(hil_coredump *dump, const void *data, size_t size, size_t index,
                        hil_error **error)
{
    dump->info.elf_sha256 = dump->elf_sha256;
    TRY(unwrap(dump, data, size, index, error));
    TRY(hili_coredump_read_core(dump, error));
    hili_coredump_explain(dump);
    return dump->reason.failed ? FAIL_MEMORY(error) : unwind(dump, NULL, NULL, error);
}

hil_result hil_coredump_parse(const void *data, size_t size, size_t index, hil_coredump **out,
                              hil_error **error)
{
    hil_coredump *dump = calloc(1, sizeof *dump);
    if (!dump)
        return FAIL_MEMORY(error);
    hil_result result = parse(dump, data, size, index, error);
    if (result == HIL_OK)
        *out = dump;
    else
        hil_coredump_free(dump);
    return result;
}

hil_result hil_coredump_load(const char *path, size_t index, hil_coredump **out, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK &&
        (result = hil_coredump_parse(bytes.data, bytes.size, index, out, error)))
        hil_error_prefix(error, "%s", path);
    hili_buffer_free(&bytes);
    return result;
}

void hil_coredump_free(hil_coredump *dump)
{
    if (!dump)
        return;
    for (size_t i = 0; i < dump->info.task_count; i++)
        hil_backtrace_free((hil_backtrace *)dump->tasks[i].task.backtrace);
    free(dump->tasks);
    free(dump->memory.spans);
    hili_buffer_free(&dump->core);
    hili_buffer_free(&dump->reason);
    free(dump);
}

/* Each of ESP-IDF's ROM files is named for the first revision that has that ROM. */
static hil_symbols *open_rom(const hil_coredump_info *info)
{
    const char *folder = getenv("ESP_ROM_ELF_DIR");
    hil_symbols *rom = NULL;
    for (int revision = info->revision; folder && revision >= 0; revision--) {
        char name[64];
        snprintf(name, sizeof name, "%s_rev%d_rom.elf", info->chip->name, revision);
        hili_path path = hili_path_join(folder, name);
        if (hili_path_exists(path.text)) {
            hil_symbols_open(path.text, &rom, NULL);
            break;
        }
    }
    return rom;
}

hil_result hil_coredump_decode(hil_coredump *dump, hil_symbols *symbols, hil_error **error)
{
    dump->info.elf = hil_symbols_compare(symbols, dump->elf_sha256);
    /* A dump without a hash can still give an ELF away by its architecture. */
    if (symbols &&
        hili_symbols_is_riscv(symbols) != (dump->info.chip->architecture == HIL_ARCH_RISCV))
        dump->info.elf = HIL_ELF_MISMATCH;
    hil_symbols *rom = open_rom(&dump->info);
    hil_result result =
        unwind(dump, dump->info.elf == HIL_ELF_MISMATCH ? NULL : symbols, rom, error);
    hil_symbols_close(rom);
    return result;
}

const hil_coredump_info *hil_coredump_get_info(const hil_coredump *dump)
{
    return &dump->info;
}

const hil_task *hil_coredump_task(const hil_coredump *dump, size_t index)
{
    return index < dump->info.task_count ? &dump->tasks[index].task : NULL;
}

const hil_register *hil_coredump_register(const hil_coredump *dump, size_t task, size_t index)
{
    const hil_task *found = hil_coredump_task(dump, task);
    return found && index < found->register_count ? &dump->tasks[task].registers[index] : NULL;
}
