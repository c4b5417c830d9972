/* Memory, tasks and registers, from an ELF core file. */
#include "base/text.h"
#include "base/util.h"
#include "format/coredump.h"

#include <ctype.h>
#include <elf.h>
#include <string.h>

enum { NOTE_HEADER = 12, REASON_MAX = 1024 };

/* clang-format off */
static const char *const riscv_names[HILI_RISCV_REGISTERS] = {
    "pc", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
};
static const char *const riscv_causes[] = {"mstatus", "mtvec", "mcause", "mtval", "mhartid"};
static const char *const xtensa_names[] = {"pc", "ps", "lbeg", "lend", "lcount", "sar"};
static const char *const xtensa_window[] = {
    "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "a10", "a11", "a12", "a13", "a14", "a15",
};
static const struct {
    uint32_t number;
    const char *name;
} xtensa_causes[] = {
    {232, "exccause"}, {238, "excvaddr"},
    {177, "epc1"}, {178, "epc2"}, {179, "epc3"}, {180, "epc4"}, {181, "epc5"}, {182, "epc6"}, {183, "epc7"},
    {194, "eps2"}, {195, "eps3"}, {196, "eps4"}, {197, "eps5"}, {198, "eps6"}, {199, "eps7"},
};
/* clang-format on */

static hil_result damaged(hil_error **error)
{
    return FAIL_USAGE(error, "the core dump is damaged: it does not hold a sound ELF core file");
}

static bool is_riscv(const hil_coredump *dump)
{
    return dump->info.chip->architecture == HIL_ARCH_RISCV;
}

static void add_registers(hili_task *task, const char *const *names, size_t count,
                          const uint8_t *words)
{
    for (size_t i = 0; i < count && task->task.register_count < HILI_TASK_REGISTERS_MAX; i++)
        task->registers[task->task.register_count++] =
            (hil_register){names[i], hili_le32(words + 4 * i)};
}

uint32_t hili_task_register(const hili_task *task, const char *name, uint32_t otherwise)
{
    for (size_t i = 0; i < task->task.register_count; i++)
        if (strcmp(task->registers[i].name, name) == 0)
            return task->registers[i].value;
    return otherwise;
}

static hil_result add_task(hil_coredump *dump, hili_span note, hil_error **error)
{
    size_t words = is_riscv(dump) ? COUNT(riscv_names) : HILI_XTENSA_A0 + COUNT(xtensa_window);
    if (note.size < HILI_STATUS_REGISTERS + 4 * words)
        return damaged(error);
    if (dump->info.task_count == HILI_TASKS_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE, "the core dump has more than %d tasks",
                    HILI_TASKS_MAX);
    hili_task *task = hili_array_push(&dump->tasks, &dump->info.task_count, sizeof *task);
    if (!task)
        return FAIL_MEMORY(error);
    task->task.handle = hili_le32(note.data + HILI_STATUS_HANDLE);
    const uint8_t *registers = note.data + HILI_STATUS_REGISTERS;
    if (is_riscv(dump)) {
        add_registers(task, riscv_names, COUNT(riscv_names), registers);
    } else {
        add_registers(task, xtensa_names, COUNT(xtensa_names), registers);
        add_registers(task, xtensa_window, COUNT(xtensa_window),
                      registers + (size_t)4 * HILI_XTENSA_A0);
    }
    return HIL_OK;
}

static void read_text_note(hil_coredump *dump, uint32_t type, hili_span note)
{
    if (type == HILI_NOTE_PANIC_TEXT && dump->reason.size == 0)
        hili_text_add_printable(
            &dump->reason, note.data,
            strnlen((const char *)note.data, MIN(note.size, (uint32_t)REASON_MAX)));
    /* After the version come as many digits as the app keeps. */
    for (size_t i = 0; type == HILI_NOTE_APP && i + 1 < sizeof dump->elf_sha256 &&
                       4 + i < note.size && isxdigit(note.data[4 + i]);
         i++)
        dump->elf_sha256[i] = (char)note.data[4 + i];
}

static hil_result read_notes(hil_coredump *dump, hili_span notes, hili_span *crash,
                             hil_error **error)
{
    for (uint64_t at = 0; at + NOTE_HEADER <= notes.size;) {
        uint64_t name_size = hili_le32(notes.data + at);
        uint32_t size = hili_le32(notes.data + at + 4);
        uint32_t type = hili_le32(notes.data + at + 8);
        at += NOTE_HEADER + name_size + -name_size % 4;
        if (at + size > notes.size)
            return damaged(error);
        hili_span note = {0, size, notes.data + at};
        if (type == HILI_NOTE_STATUS)
            TRY(add_task(dump, note, error));
        else if (type == HILI_NOTE_CRASH)
            *crash = note;
        else
            read_text_note(dump, type, note);
        at += size + -size % 4;
    }
    return HIL_OK;
}

static hil_result read_segment(hil_coredump *dump, const uint8_t *header, hili_span *crash,
                               hil_error **error)
{
    uint32_t offset = hili_le32(header + offsetof(Elf32_Phdr, p_offset));
    uint32_t size = hili_le32(header + offsetof(Elf32_Phdr, p_filesz));
    if ((uint64_t)offset + size > dump->core.size)
        return damaged(error);
    hili_span segment = {hili_le32(header + offsetof(Elf32_Phdr, p_vaddr)), size,
                         dump->core.data + offset};
    if (hili_le32(header) == PT_NOTE)
        return read_notes(dump, segment, crash, error);
    hili_span *span = hili_array_push(&dump->memory.spans, &dump->memory.count, sizeof *span);
    if (!span)
        return FAIL_MEMORY(error);
    *span = segment;
    return HIL_OK;
}

/* Where FreeRTOS keeps the name depends on its options, but it always follows the priority and the
 * stack's address, which is near the stack pointer that starts the block. */
static void read_name(const hili_memory *memory, hili_task *task)
{
    enum { FIRST = 52, LAST = 96, NEAR = 1 << 20 };
    hili_span block = hili_memory_at(memory, task->task.handle);
    task->task.name = task->name;
    for (uint32_t at = FIRST; at <= LAST && at + sizeof task->name < block.size; at += 4) {
        uint32_t stack = hili_le32(block.data + at - 4);
        if (hili_le32(block.data + at - 8) <= UINT8_MAX &&
            hili_le32(block.data) - stack + NEAR < 2 * NEAR) {
            for (size_t i = 0; i + 1 < sizeof task->name && isprint(block.data[at + i]); i++)
                task->name[i] = (char)block.data[at + i];
            return;
        }
    }
}

/* The crash note is the task's handle, then pairs of a special register's number and its value. */
static void read_xtensa_cause(hili_task *task, hili_span crash)
{
    for (size_t i = 0; i < COUNT(xtensa_causes); i++)
        for (size_t at = 4; at + 8 <= crash.size; at += 8)
            if (hili_le32(crash.data + at) == xtensa_causes[i].number)
                add_registers(task, &xtensa_causes[i].name, 1, crash.data + at + 4);
}

/* No note has them, but they follow the other registers in the exception frame on the stack. */
static void read_riscv_cause(hili_task *task, const hili_memory *memory)
{
    uint8_t frame[4 * HILI_RISCV_REGISTERS];
    for (size_t i = 0; i < HILI_RISCV_REGISTERS; i++)
        hili_put_le32(frame + 4 * i, task->registers[i].value);
    for (size_t i = 0; i < memory->count; i++) {
        const hili_span *span = &memory->spans[i];
        size_t room = span->size - MIN(span->size, 4 * COUNT(riscv_causes));
        const uint8_t *found = memmem(span->data, room, frame, sizeof frame);
        if (found) {
            add_registers(task, riscv_causes, COUNT(riscv_causes), found + sizeof frame);
            return;
        }
    }
}

static void put_crashed_first(hil_coredump *dump, hili_span crash)
{
    for (size_t i = 0; crash.size >= 4 && i < dump->info.task_count; i++) {
        if (dump->tasks[i].task.handle != hili_le32(crash.data))
            continue;
        hili_task crashed = dump->tasks[i];
        crashed.task.crashed = true;
        if (is_riscv(dump))
            read_riscv_cause(&crashed, &dump->memory);
        else
            read_xtensa_cause(&crashed, crash);
        memmove(dump->tasks + 1, dump->tasks, i * sizeof crashed);
        dump->tasks[0] = crashed;
        return;
    }
}

hil_result hili_coredump_read_core(hil_coredump *dump, hil_error **error)
{
    const uint8_t *core = dump->core.data;
    if (dump->core.size < sizeof(Elf32_Ehdr) || memcmp(core, ELFMAG, SELFMAG) != 0)
        return damaged(error);
    uint64_t first = hili_le32(core + offsetof(Elf32_Ehdr, e_phoff));
    size_t count = hili_le16(core + offsetof(Elf32_Ehdr, e_phnum));
    if (count > HILI_SPANS_MAX || first + count * sizeof(Elf32_Phdr) > dump->core.size)
        return damaged(error);
    hili_span crash = {0};
    for (size_t i = 0; i < count; i++)
        TRY(read_segment(dump, core + first + i * sizeof(Elf32_Phdr), &crash, error));
    if (dump->info.task_count == 0)
        return FAIL_USAGE(error, "the core dump holds no task");
    put_crashed_first(dump, crash);
    for (size_t i = 0; i < dump->info.task_count; i++)
        read_name(&dump->memory, &dump->tasks[i]);
    return HIL_OK;
}
