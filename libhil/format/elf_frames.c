/* One step of a RISC-V unwind, by DWARF call-frame data. */
#include "format/elf_file.h"

#include <dwarf.h>
#include <stdlib.h>

typedef struct context {
    const hili_memory *memory;
    const hili_riscv_frame *frame;
    uint32_t cfa; /* the caller's stack pointer */
} context;

static bool register_plus(const context *self, Dwarf_Word number, Dwarf_Word offset, uint32_t *out)
{
    if (number == 0 || number >= HILI_RISCV_REGISTERS)
        return false;
    *out = self->frame->x[number] + (uint32_t)offset;
    return true;
}

/* Compilers and ESP-IDF's vectors write only rules that need no stack of values. */
static bool apply(const context *self, const Dwarf_Op *op, uint32_t *value)
{
    if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
        return register_plus(self, op->atom - DW_OP_breg0, op->number, value);
    switch (op->atom) {
    case DW_OP_call_frame_cfa: *value = self->cfa; return true;
    case DW_OP_plus_uconst: *value += (uint32_t)op->number; return true;
    case DW_OP_bregx: return register_plus(self, op->number, op->number2, value);
    case DW_OP_regx: return register_plus(self, op->number, 0, value);
    case DW_OP_deref: return hili_memory_word(self->memory, *value, value);
    case DW_OP_stack_value: return true;
    default: return false;
    }
}

static bool evaluate(const context *self, const Dwarf_Op *ops, size_t count, uint32_t *out)
{
    *out = 0;
    for (size_t i = 0; i < count; i++)
        if (!apply(self, &ops[i], out))
            return false;
    return count > 0;
}

/* The value that a register had in the caller. One with no rule has not been touched. */
static bool recover(const context *self, Dwarf_Frame *rules, int number, uint32_t *out)
{
    Dwarf_Op room[3];
    Dwarf_Op *ops;
    size_t count;
    if (dwarf_frame_register(rules, number, room, &ops, &count) != 0)
        return false;
    if (count == 0) {
        /* A return address that is not saved is in its register only until the first call. */
        bool live = number != HILI_RISCV_RA || self->frame->interrupted;
        return live && register_plus(self, (Dwarf_Word)number, 0, out);
    }
    uint8_t last = ops[count - 1].atom;
    return evaluate(self, ops, count, out) && (last == DW_OP_stack_value || last == DW_OP_regx ||
                                               hili_memory_word(self->memory, *out, out));
}

static hili_step follow(Dwarf_Frame *rules, const hili_memory *memory, hili_riscv_frame *frame)
{
    context self = {memory, frame, 0};
    hili_riscv_frame caller = *frame;
    int return_column = dwarf_frame_info(rules, NULL, NULL, &caller.interrupted);
    Dwarf_Op *ops;
    size_t count;
    if (dwarf_frame_cfa(rules, &ops, &count) != 0 || !evaluate(&self, ops, count, &self.cfa) ||
        !recover(&self, rules, return_column, &caller.x[HILI_RISCV_PC]))
        return HILI_STEP_END;
    for (int number = 1; number < HILI_RISCV_REGISTERS; number++)
        if (!recover(&self, rules, number, &caller.x[number]))
            caller.x[number] = 0;
    caller.x[HILI_RISCV_SP] = self.cfa;
    *frame = caller;
    return HILI_STEP_DONE;
}

hili_step hili_symbols_step(hil_symbols *symbols, const hili_memory *memory,
                            hili_riscv_frame *frame)
{
    if (!symbols)
        return HILI_STEP_UNCOVERED;
    uint32_t address = frame->x[HILI_RISCV_PC] - !frame->interrupted;
    hili_step step = HILI_STEP_UNCOVERED;
    hili_elf_enter(symbols);
    Dwarf_Frame *rules = NULL;
    if (hili_memory_at(&symbols->code, address).size &&
        (dwarf_cfi_addrframe(dwarf_getcfi(symbols->dwarf), address, &rules) == 0 ||
         dwarf_cfi_addrframe(symbols->eh_frame, address, &rules) == 0))
        step = follow(rules, memory, frame);
    free(rules);
    hili_elf_leave(symbols);
    return step;
}
