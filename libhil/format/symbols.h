/* What unwinding asks of an ELF file. Each call is safe from any thread, and one that returns bool
 * gives false for NULL `symbols`. */
#ifndef HILI_FORMAT_SYMBOLS_H
#define HILI_FORMAT_SYMBOLS_H

#include "format/memory.h"

#include <hil/format/symbols.h>

enum { HILI_RISCV_PC = 0, HILI_RISCV_RA = 1, HILI_RISCV_SP = 2, HILI_RISCV_REGISTERS = 32 };

/* x0 is always zero, so its place holds the program counter, as in ESP-IDF's exception frame. */
typedef struct hili_riscv_frame {
    uint32_t x[HILI_RISCV_REGISTERS];
    bool interrupted; /* the counter is the next instruction to run, not a return address */
} hili_riscv_frame;

/* Appends `frame` to `trace` for each function at `address`, with that function's name and line. */
hil_result hili_symbols_describe(hil_symbols *symbols, uint32_t address, hil_frame frame,
                                 hil_backtrace *trace, hil_error **error);
bool hili_symbols_is_riscv(const hil_symbols *symbols);
/* Whether two addresses lie in the same function, or in the same inlined copy of one. */
bool hili_symbols_same_function(hil_symbols *symbols, uint32_t first, uint32_t second);
/* Where the function that holds `address` starts. */
bool hili_symbols_function_start(hil_symbols *symbols, uint32_t address, uint32_t *out);
/* The 16 bits of code at `address`. */
bool hili_symbols_code(hil_symbols *symbols, uint32_t address, uint16_t *out);

typedef enum hili_step {
    HILI_STEP_DONE,
    HILI_STEP_UNCOVERED, /* the ELF has no call-frame data for this code */
    HILI_STEP_END,       /* there is no caller, or its part of the stack was not captured */
} hili_step;

/* Turns `frame` into its caller's, by the call-frame data. */
hili_step hili_symbols_step(hil_symbols *symbols, const hili_memory *memory,
                            hili_riscv_frame *frame);

#endif
