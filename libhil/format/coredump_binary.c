/* Turns the older, binary core dump format into the ELF core file that newer firmware writes. */
#include "base/util.h"
#include "format/coredump.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

/* Words into an Xtensa exception frame, and into the shorter frame of a task that yielded. */
enum {
    FRAME_EXIT,
    FRAME_PC,
    FRAME_PS,
    FRAME_A0,
    FRAME_SAR = 19,
    FRAME_CAUSE,
    FRAME_ADDRESS,
    FRAME_LBEG
};
enum { YIELD_A0 = 4, YIELD_WORDS = 8 };
enum { PS_EXCEPTION = 1 << 4, PS_USER = 1 << 5, EXCCAUSE = 232, EXCVADDR = 238, RISCV_WORDS = 33 };

typedef struct converter {
    const hil_chip *chip;
    hili_span rest;
    hili_memory memory;
    hili_buffer notes;
} converter;

static void add_words(hili_buffer *into, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        hili_put_le32(bytes, words[i]);
        hili_buffer_add(into, bytes, sizeof bytes);
    }
}

static void add_note(hili_buffer *notes, const char *name, uint32_t type, const uint32_t *words,
                     uint32_t count)
{
    uint32_t length = (uint32_t)strlen(name) + 1;
    add_words(notes, (uint32_t[]){length, 4 * count, type}, 3);
    hili_buffer_add(notes, name, length);
    hili_buffer_add(notes, "\0\0\0", -length % 4);
    add_words(notes, words, count);
}

/* The next `size` bytes, which are padded to a word, or NULL. */
static const uint8_t *take(converter *self, uint32_t size)
{
    const uint8_t *data = self->rest.data;
    if (size > self->rest.size)
        return NULL;
    size = MIN(self->rest.size, size + -size % 4);
    self->rest.data += size;
    self->rest.size -= size;
    return data;
}

static hil_result damaged(hil_error **error)
{
    return FAIL_USAGE(error, "the core dump is damaged: its parts do not add up to its length");
}

static hil_result take_memory(converter *self, uint32_t address, uint32_t size, hil_error **error)
{
    const uint8_t *data = take(self, size);
    if (!data || self->memory.count == HILI_SPANS_MAX)
        return damaged(error);
    hili_span *span = hili_array_push(&self->memory.spans, &self->memory.count, sizeof *span);
    if (!span)
        return FAIL_MEMORY(error);
    *span = (hili_span){address, size, data};
    return HIL_OK;
}

static void read_xtensa(const hil_chip *chip, const uint32_t *frame, uint32_t *registers)
{
    registers[0] = frame[FRAME_PC];
    registers[1] = frame[FRAME_PS];
    if (frame[FRAME_EXIT] == 0) {
        memcpy(registers + HILI_XTENSA_A0, frame + YIELD_A0,
               (YIELD_WORDS - YIELD_A0) * sizeof *frame);
        return;
    }
    /* GDB takes the exception bit to mean that register windows are not in use. */
    if (registers[1] & PS_USER)
        registers[1] &= ~(uint32_t)PS_EXCEPTION;
    if (chip != hil_chip_by_name("esp32s2")) /* which has no loop registers */
        memcpy(registers + 2, frame + FRAME_LBEG, 3 * sizeof *frame);
    registers[5] = frame[FRAME_SAR];
    memcpy(registers + HILI_XTENSA_A0, frame + FRAME_A0, 16 * sizeof *frame);
}

/* A task's registers are on the top of its stack. The first task is the one that crashed. */
static void add_task_notes(converter *self, uint32_t handle, hili_span stack)
{
    uint32_t frame[HILI_RISCV_REGISTERS] = {0};
    for (size_t i = 0; i < MIN(COUNT(frame), stack.size / 4); i++)
        frame[i] = hili_le32(stack.data + 4 * i);
    bool riscv = self->chip->architecture == HIL_ARCH_RISCV;
    if (self->notes.size == 0)
        add_note(&self->notes, "EXTRA_INFO", HILI_NOTE_CRASH,
                 (uint32_t[]){handle, EXCCAUSE, frame[FRAME_CAUSE], EXCVADDR, frame[FRAME_ADDRESS]},
                 riscv ? 1 : 5);
    uint32_t status[HILI_STATUS_REGISTERS / 4 + HILI_XTENSA_WORDS] = {[HILI_STATUS_HANDLE / 4] =
                                                                          handle};
    if (riscv)
        memcpy(status + HILI_STATUS_REGISTERS / 4, frame, sizeof frame);
    else
        read_xtensa(self->chip, frame, status + HILI_STATUS_REGISTERS / 4);
    add_note(&self->notes, "CORE", HILI_NOTE_STATUS, status,
             HILI_STATUS_REGISTERS / 4 + (riscv ? RISCV_WORDS : HILI_XTENSA_WORDS));
}

static hil_result read_body(converter *self, const uint8_t *header, uint32_t segment_count,
                            hil_error **error)
{
    for (uint32_t i = 0; i < hili_le32(header + 8); i++) {
        const uint8_t *task = take(self, 12);
        if (!task)
            return damaged(error);
        uint32_t top = hili_le32(task + 4);
        uint32_t end = hili_le32(task + 8);
        TRY(take_memory(self, hili_le32(task), hili_le32(header + 12), error));
        TRY(take_memory(self, MIN(top, end), MAX(top, end) - MIN(top, end), error));
        add_task_notes(self, hili_le32(task), self->memory.spans[self->memory.count - 1]);
    }
    for (uint32_t i = 0; i < segment_count; i++) {
        const uint8_t *segment = take(self, 8);
        if (!segment)
            return damaged(error);
        TRY(take_memory(self, hili_le32(segment), hili_le32(segment + 4), error));
    }
    return self->notes.failed ? FAIL_MEMORY(error) : HIL_OK;
}

static void add_program_header(hili_buffer *core, uint32_t type, hili_span span, uint32_t *offset)
{
    add_words(core,
              (uint32_t[]){type, *offset, span.address, span.address, span.size, span.size,
                           PF_R | PF_W, 0},
              8);
    *offset += span.size;
}

static void write_core(const converter *self, hili_buffer *core)
{
    uint32_t machine = self->chip->architecture == HIL_ARCH_RISCV ? EM_RISCV : EM_XTENSA;
    uint32_t count = (uint32_t)self->memory.count + 1;
    uint32_t header_size = sizeof(Elf32_Ehdr);
    uint32_t entry_size = sizeof(Elf32_Phdr);
    const uint8_t ident[EI_NIDENT] = {ELFMAG0,    ELFMAG1,     ELFMAG2,   ELFMAG3,
                                      ELFCLASS32, ELFDATA2LSB, EV_CURRENT};
    hili_buffer_add(core, ident, sizeof ident);
    add_words(core,
              (uint32_t[]){ET_CORE | machine << 16, EV_CURRENT, 0, header_size, 0, 0,
                           header_size | entry_size << 16, count | sizeof(Elf32_Shdr) << 16, 0},
              9);
    uint32_t offset = header_size + count * entry_size;
    add_program_header(core, PT_NOTE, (hili_span){.size = (uint32_t)self->notes.size}, &offset);
    for (size_t i = 0; i < self->memory.count; i++)
        add_program_header(core, PT_LOAD, self->memory.spans[i], &offset);
    hili_buffer_add(core, self->notes.data, self->notes.size);
    for (size_t i = 0; i < self->memory.count; i++)
        hili_buffer_add(core, self->memory.spans[i].data, self->memory.spans[i].size);
}

hil_result hili_coredump_convert(hil_coredump *dump, const uint8_t *header, hili_span body,
                                 uint32_t segment_count, hil_error **error)
{
    converter self = {.chip = dump->info.chip, .rest = body};
    hil_result result = read_body(&self, header, segment_count, error);
    if (result == HIL_OK)
        write_core(&self, &dump->core);
    free(self.memory.spans);
    hili_buffer_free(&self.notes);
    return result;
}
