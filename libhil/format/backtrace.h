/* Filling a backtrace. */
#ifndef HILI_FORMAT_BACKTRACE_H
#define HILI_FORMAT_BACKTRACE_H

#include "base/buffer.h"
#include "format/symbols.h"

#include <jansson.h>

/* Appends a frame, with copies of its strings. */
hil_result hili_backtrace_append(hil_backtrace *trace, hil_frame frame, hil_error **error);
void hili_backtrace_write(const hil_backtrace *trace, hili_buffer *text);
json_t *hili_backtrace_json(const hil_backtrace *trace);
/* A word as a string such as "0x400d525d". */
json_t *hili_json_word(uint32_t word);

typedef struct hili_unwinder {
    hil_symbols *app, *rom; /* either may be NULL */
    const hili_memory *memory;
    /* Give a caller the line of its call, as GDB does, rather than the line that the call returns
     * to, as addr2line does. */
    bool call_lines;
} hili_unwinder;

hil_result hili_unwind_riscv(const hili_unwinder *self, const uint32_t registers[32],
                             hil_backtrace *trace, hil_error **error);
/* For the windowed ABI, with the register windows spilled to the stack. */
hil_result hili_unwind_xtensa(const hili_unwinder *self, uint32_t pc, uint32_t a0, uint32_t a1,
                              hil_backtrace *trace, hil_error **error);

#endif
