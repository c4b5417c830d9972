%{
#include <hil/format.h>
%}

%include "hil/format/arguments.h"
%include "hil/format/chip.h"
%include "hil/format/image.h"
%include "hil/format/partitions.h"
%include "hil/format/plan.h"
%include "hil/format/nvs.h"
%include "hil/format/symbols.h"
%include "hil/format/coredump.h"

/* What the headers keep from SWIG, in shapes that it can carry. */
%apply (const void *data, size_t size) { (const void *registers, size_t registers_size) };
%inline %{
static const char *arguments_word(hil_arguments *arguments, size_t index)
{
    return hil_arguments_words(arguments)[index];
}

static void region_data(const hil_region *region, const void **out_view, size_t *out_size)
{
    *out_view = region->data;
    *out_size = region->size;
}

static void nvs_entry_data(const hil_nvs_entry *entry, const void **out_view, size_t *out_size)
{
    *out_view = entry->data;
    *out_size = entry->size;
}

static hil_result unwind_riscv(hil_backtrace *trace, hil_symbols *symbols, const void *registers,
                               size_t registers_size, uint32_t stack_address, const void *data,
                               size_t size, hil_error **error)
{
    uint32_t words[32];
    if (registers_size != sizeof words)
        return hil_error_set(error, HIL_ERR_INVALID, HIL_BLAME_USAGE,
                             "give 32 registers: MEPC, then x1 (RA) to x31 (T6)");
    memcpy(words, registers, sizeof words);
    return hil_backtrace_unwind_riscv(trace, symbols, words, stack_address, data, size, error);
}
%}
