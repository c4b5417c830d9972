/* Why a board died, in the words and kinds that its panic handler would have printed. */
#include "base/text.h"
#include "base/util.h"
#include "format/coredump.h"

#include <string.h>

typedef struct cause {
    uint32_t code;
    const char *text, *kind;
} cause;

/* How the texts that ESP-IDF passes to esp_system_abort() start. */
static const cause messages[] = {
    {0, "abort() was called", "abort"},
    {0, "assert failed", "assert"},
    {0, "***ERROR*** A stack overflow", "stack_overflow"},
    {0, "Stack smashing protect failure", "stack_overflow"},
    {0, "Task watchdog got triggered", "task_wdt"},
    {0, "Undefined behavior of type", "abort"},
    {0, "Mem alloc fail", "abort"},
    {0},
};

/* From 64 on, these are ESP-IDF's own. */
static const cause xtensa[] = {
    {0, "IllegalInstruction", "panic"},
    {2, "InstructionFetchError", "panic"},
    {3, "LoadStoreError", "panic"},
    {6, "IntegerDivideByZero", "panic"},
    {8, "Privileged", "panic"},
    {9, "LoadStoreAlignment", "panic"},
    {20, "InstrFetchProhibited", "panic"},
    {28, "LoadProhibited", "panic"},
    {29, "StoreProhibited", "panic"},
    {65, "Unhandled debug exception", "panic"},
    {66, "Double exception", "panic"},
    {67, "Unhandled kernel exception", "panic"},
    {68, "Coprocessor exception", "panic"},
    {69, "Interrupt wdt timeout on CPU0", "int_wdt"},
    {70, "Interrupt wdt timeout on CPU1", "int_wdt"},
    {71, "Cache error", "panic"},
    {0},
};

/* From 24 on, these are the interrupts that ESP-IDF routes to its panic handler. */
static const cause riscv[] = {
    {0, "Instruction address misaligned", "panic"},
    {1, "Instruction access fault", "panic"},
    {2, "Illegal instruction", "panic"},
    {3, "Breakpoint", "panic"},
    {4, "Load address misaligned", "panic"},
    {5, "Load access fault", "panic"},
    {6, "Store address misaligned", "panic"},
    {7, "Store access fault", "panic"},
    {24, "Interrupt wdt timeout on CPU0", "int_wdt"},
    {0x1000 | 24, "Interrupt wdt timeout on CPU1", "int_wdt"},
    {25, "Cache error", "panic"},
    {26, "Memory protection fault", "panic"},
    {27, "Stack protection fault", "stack_overflow"},
    {0},
};

static const cause *message_of(const void *text, size_t size)
{
    for (const cause *row = messages; row->text; row++)
        if (size >= strlen(row->text) && memcmp(text, row->text, strlen(row->text)) == 0)
            return row;
    return NULL;
}

/* Older dumps have no note for the text, but panic_abort() still holds it as its argument. */
static void recover_message(hil_coredump *dump, const char *argument)
{
    hili_span text = hili_memory_at(&dump->memory, hili_task_register(dump->tasks, argument, 0));
    if (text.size && message_of(text.data, text.size))
        hili_text_add_printable(&dump->reason, text.data,
                                strnlen((const char *)text.data, MIN(text.size, 256U)));
}

static const char *name_exception(hil_coredump *dump, const cause *table, const char *name)
{
    uint32_t code = hili_task_register(dump->tasks, name, UINT32_MAX);
    for (; table->text; table++)
        if (table->code == code) {
            hili_buffer_printf(&dump->reason, "%s", table->text);
            return table->kind;
        }
    if (code == UINT32_MAX)
        hili_buffer_printf(&dump->reason, "the dump does not tell why");
    else
        hili_buffer_printf(&dump->reason, "an exception with %s 0x%x", name, code);
    return "panic";
}

void hili_coredump_explain(hil_coredump *dump)
{
    bool is_riscv = dump->info.chip->architecture == HIL_ARCH_RISCV;
    if (dump->reason.size == 0)
        recover_message(dump, is_riscv ? "a0" : "a2");
    if (dump->reason.size) {
        const cause *message = message_of(dump->reason.data, dump->reason.size);
        dump->info.kind = message ? message->kind : "abort";
    } else {
        dump->info.kind =
            name_exception(dump, is_riscv ? riscv : xtensa, is_riscv ? "mcause" : "exccause");
    }
    dump->info.reason = hili_buffer_text(&dump->reason);
}
