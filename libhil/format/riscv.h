/* Reading RV32IC machine code, where call-frame data is missing. */
#ifndef HILI_FORMAT_RISCV_H
#define HILI_FORMAT_RISCV_H

#include "format/symbols.h"

enum { HILI_INDIRECT = 0 };

/* Whether the instruction before `address` is a call, and if so its target or HILI_INDIRECT. */
bool hili_riscv_follows_call(hil_symbols *symbols, uint32_t address, uint32_t *target);
/* Reads the function at `pc` up to there. If it has saved its return address, gives the size of its
 * frame and how far above the stack pointer the address is. */
bool hili_riscv_read_prologue(hil_symbols *symbols, uint32_t pc, uint32_t *frame_size,
                              uint32_t *saved_at);

#endif
