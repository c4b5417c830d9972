/* Stands in for the other elf_*.c files in a build without libdw, where no hil_symbols exists. */
#include "base/util.h"
#include "format/backtrace.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

hil_result hil_symbols_open(const char *path, hil_symbols **out, hil_error **error)
{
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                "%s: this libhil cannot read ELF files; build it with -Ddecode=enabled", path);
}

void hil_symbols_close(hil_symbols *symbols)
{
}

const char *hil_symbols_sha256(hil_symbols *symbols)
{
    return "";
}

hil_elf_match hil_symbols_compare(hil_symbols *symbols, const char *printed)
{
    return HIL_ELF_UNKNOWN;
}

hil_result hili_symbols_describe(hil_symbols *symbols, uint32_t address, hil_frame frame,
                                 hil_backtrace *trace, hil_error **error)
{
    return hili_backtrace_append(trace, frame, error);
}

bool hili_symbols_is_riscv(const hil_symbols *symbols)
{
    return false;
}

bool hili_symbols_same_function(hil_symbols *symbols, uint32_t first, uint32_t second)
{
    return false;
}

bool hili_symbols_function_start(hil_symbols *symbols, uint32_t address, uint32_t *out)
{
    return false;
}

bool hili_symbols_code(hil_symbols *symbols, uint32_t address, uint16_t *out)
{
    return false;
}

hili_step hili_symbols_step(hil_symbols *symbols, const hili_memory *memory,
                            hili_riscv_frame *frame)
{
    return HILI_STEP_UNCOVERED;
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
