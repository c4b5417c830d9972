/* The encodings are those of "The RISC-V Instruction Set Manual", volume I. */
#include "format/riscv.h"

enum { OPCODE_AUIPC = 0x17, OPCODE_JALR = 0x67, OPCODE_JAL = 0x6F, PROLOGUE_MAX = 256 };

static uint32_t instruction_at(hil_symbols *symbols, uint32_t address)
{
    uint16_t low = 0;
    uint16_t high = 0;
    hili_symbols_code(symbols, address, &low);
    hili_symbols_code(symbols, address + 2, &high);
    return (uint32_t)high << 16 | low;
}

static uint32_t extend(uint32_t value, unsigned bits)
{
    uint32_t sign = 1U << (bits - 1);
    return (value ^ sign) - sign;
}

static uint32_t jal_offset(uint32_t code)
{
    return extend((code >> 11 & 0x100000) | (code & 0xFF000) | (code >> 9 & 0x800) |
                      (code >> 20 & 0x7FE),
                  21);
}

static uint32_t short_jal_offset(uint32_t code)
{
    return extend((code >> 1 & 0xB40) | (code << 2 & 0x400) | (code << 1 & 0x80) |
                      (code << 3 & 0x20) | (code >> 7 & 0x10) | (code >> 2 & 0xE),
                  12);
}

bool hili_riscv_follows_call(hil_symbols *symbols, uint32_t address, uint32_t *target)
{
    if (address % 2 != 0)
        return false;
    uint32_t last = instruction_at(symbols, address - 4);
    uint32_t before = instruction_at(symbols, address - 8);
    uint32_t links = HILI_RISCV_RA << 7;
    *target = HILI_INDIRECT;
    if ((last & 0xFFF) == (links | OPCODE_JAL)) {
        *target = address - 4 + jal_offset(last);
        return true;
    }
    if ((last & 0x7FFF) == (links | OPCODE_JALR)) {
        if ((before & 0x7F) == OPCODE_AUIPC && (before >> 7 & 0x1F) == (last >> 15 & 0x1F))
            *target = address - 8 + (before & 0xFFFFF000) + extend(last >> 20, 12);
        return true;
    }
    if ((last >> 16 & 0xE003) == 0x2001) { /* c.jal */
        *target = address - 2 + short_jal_offset(last >> 16);
        return true;
    }
    return (last >> 16 & 0xF07F) == 0x9002 && (last >> 16) != 0x9002; /* c.jalr, not c.ebreak */
}

/* What an instruction adds to the stack pointer. */
static uint32_t stack_change(uint32_t code)
{
    if ((code & 0xFFFFF) == 0x10113) /* addi sp, sp */
        return extend(code >> 20, 12);
    if ((code & 0xEF83) == 0x0101) /* c.addi sp */
        return extend((code >> 7 & 0x20) | (code >> 2 & 0x1F), 6);
    if ((code & 0xEF83) == 0x6101) /* c.addi16sp */
        return extend((code >> 3 & 0x200) | (code << 4 & 0x180) | (code << 1 & 0x40) |
                          (code << 3 & 0x20) | (code >> 2 & 0x10),
                      10);
    return 0;
}

static bool saves_return_address(uint32_t code, uint32_t *offset)
{
    if ((code & 0xE07F) == 0xC006) { /* c.swsp ra */
        *offset = (code >> 1 & 0xC0) | (code >> 7 & 0x3C);
        return true;
    }
    *offset = (code >> 20 & 0xFE0) | (code >> 7 & 0x1F);
    return (code & 0x1FFF07F) == 0x112023; /* sw ra, offset(sp) */
}

bool hili_riscv_read_prologue(hil_symbols *symbols, uint32_t pc, uint32_t *frame_size,
                              uint32_t *saved_at)
{
    uint32_t start;
    if (!hili_symbols_function_start(symbols, pc - 1, &start))
        return false;
    *frame_size = 0;
    for (uint32_t at = start; at < pc && at - start < PROLOGUE_MAX;) {
        uint32_t code = instruction_at(symbols, at);
        *frame_size -= stack_change(code);
        if (saves_return_address(code, saved_at))
            return *saved_at < *frame_size;
        at += (code & 3) == 3 ? 4 : 2;
    }
    return false;
}
