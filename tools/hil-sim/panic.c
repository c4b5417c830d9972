/* ESP-IDF's crash reports, for Xtensa and RISC-V. */
#include "app.h"

#include <stdio.h>

#define STACK_POINTER 0x3fc8c5d0U
#define FRAME_SIZE 0x20U

struct named_word {
    const char *name;
    uint32_t value;
};

static bool is_xtensa(const struct sim *sim)
{
    return sim->chip->quirks & QUIRK_XTENSA;
}

/* The middle of the line's bytes, since decoders step back from an address. */
static uint32_t program_counter(const struct sim *sim)
{
    return APP_MAIN_ADDRESS(sim->chip) + sim->app->run.line * BYTES_PER_LINE + BYTES_PER_LINE / 2;
}

static uint32_t return_address(const struct sim *sim)
{
    return MAIN_TASK_ADDRESS(sim->chip) + MAIN_TASK_SIZE / 2;
}

/* `names` has spaces between them; a register that is not in `words` is 0. */
static void print_registers(struct sim *sim, const char *names, const struct named_word *words)
{
    uart_line(sim, "Core  0 register dump:");
    for (unsigned column = 1; *names; column++) {
        int length = (int)strcspn(names, " ");
        uint32_t value = 0;
        for (const struct named_word *word = words; word->name; word++)
            if (!strncmp(names, word->name, (size_t)length) && !word->name[length])
                value = word->value;
        char text[32];
        snprintf(text, sizeof text, "%-8.*s: 0x%08x  ", length, names, value);
        uart_write(sim, text, strlen(text));
        names += length + (names[length] != '\0');
        if (column % 4 == 0 || !*names)
            uart_write(sim, "\r\n", 2);
    }
}

static void print_xtensa_registers(struct sim *sim, uint32_t cause)
{
    const struct named_word words[] = {{"PC", program_counter(sim)},
                                       {"PS", 0x60130},
                                       {"A0", (return_address(sim) + 3) ^ 0xc0000000},
                                       {"A1", STACK_POINTER},
                                       {"EXCCAUSE", cause},
                                       {NULL, 0}};
    print_registers(sim,
                    "PC PS A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12 A13 A14 A15 SAR EXCCAUSE "
                    "EXCVADDR LBEG LEND LCOUNT",
                    words);
}

static void print_backtrace(struct sim *sim)
{
    uart_line(sim, "\r\n\r\nBacktrace: 0x%08x:0x%08x 0x%08x:0x%08x\r\n", program_counter(sim),
              STACK_POINTER, return_address(sim), STACK_POINTER + FRAME_SIZE);
}

static void print_riscv_state(struct sim *sim, uint32_t cause)
{
    const struct named_word words[] = {{"MEPC", program_counter(sim)},
                                       {"RA", return_address(sim)},
                                       {"SP", STACK_POINTER},
                                       {"MSTATUS", 0x1881},
                                       {"MCAUSE", cause},
                                       {NULL, 0}};
    print_registers(sim,
                    "MEPC RA SP GP TP T0 T1 T2 S0/FP S1 A0 A1 A2 A3 A4 A5 A6 A7 S2 S3 S4 S5 S6 S7 "
                    "S8 S9 S10 S11 T3 T4 T5 T6 MSTATUS MTVEC MCAUSE MTVAL MHARTID",
                    words);
    uart_line(sim, "\r\nStack memory:");
    for (uint32_t row = 0; row < 4; row++) {
        uint32_t fill = row ? 0xa5a5a5a5 : 0;
        uart_line(sim, "%08x: 0x%08x 0x%08x 0x%08x 0x%08x 0x%08x 0x%08x 0x%08x 0x%08x",
                  STACK_POINTER + row * FRAME_SIZE, fill, fill, fill, fill, fill, fill, fill, fill);
    }
    uart_line(sim, "\r\n");
}

static _Noreturn void reboot(struct sim *sim, enum cause cause)
{
    char hash[2 * SHA256_SIZE + 1];
    app_short_hash(sim, hash);
    uart_line(sim, "\r\nELF file SHA256: %s\r\n\r\nRebooting...", hash);
    cpu_restart(sim, cause);
}

static _Noreturn void end_exception(struct sim *sim, uint32_t xtensa_cause, uint32_t riscv_cause)
{
    if (is_xtensa(sim)) {
        print_xtensa_registers(sim, xtensa_cause);
        print_backtrace(sim);
    } else {
        print_riscv_state(sim, riscv_cause);
    }
    reboot(sim, CAUSE_PANIC);
}

/* On Xtensa a deliberate stop prints no registers. */
static _Noreturn void end_abort(struct sim *sim)
{
    if (is_xtensa(sim))
        print_backtrace(sim);
    else
        print_riscv_state(sim, 2);
    reboot(sim, CAUSE_PANIC);
}

void panic_abort(struct sim *sim)
{
    uart_line(sim, "\r\nabort() was called at PC 0x%08x on core 0", program_counter(sim));
    end_abort(sim);
}

void panic_assert(struct sim *sim, const char *where, const char *expression)
{
    uart_line(sim, "\r\nassert failed: %s (%s)", where, expression);
    end_abort(sim);
}

static void report_task_watchdog(struct sim *sim)
{
    uart_log(sim, 'E',
             "task_wdt: Task watchdog got triggered. The following tasks/users did not reset the "
             "watchdog in time:");
    uart_log(sim, 'E', "task_wdt:  - IDLE0 (CPU 0)");
    uart_log(sim, 'E', "task_wdt: Tasks currently running:");
    uart_log(sim, 'E', "task_wdt: CPU 0: main");
}

void panic_raise(struct sim *sim, enum panic_kind kind)
{
    char where[32];
    switch (kind) {
    case PANIC_EXCEPTION:
        uart_line(sim, "Guru Meditation Error: Core  0 panic'ed (%s). Exception was unhandled.\r\n",
                  is_xtensa(sim) ? "StoreProhibited" : "Store access fault");
        end_exception(sim, 29, 7);
    case PANIC_INT_WDT:
        uart_line(sim,
                  "Guru Meditation Error: Core  0 panic'ed (Interrupt wdt timeout on CPU0). \r\n");
        end_exception(sim, 5, 24);
    case PANIC_ABORT: panic_abort(sim);
    case PANIC_ASSERT:
        snprintf(where, sizeof where, "app_main main.c:%u", sim->app->run.line);
        panic_assert(sim, where, "false");
    case PANIC_STACK_OVERFLOW:
        uart_line(sim, "\r\n***ERROR*** A stack overflow in task main has been detected.");
        end_abort(sim);
    case PANIC_HEAP_CORRUPTION:
        uart_line(sim, "CORRUPT HEAP: Bad tail at 0x3fc8d2a4. Expected 0xbaad5678 got 0x00000000");
        panic_assert(sim, "multi_heap_free multi_heap_poisoning.c:279", "head != NULL");
    case PANIC_WDT_RESET: cpu_restart(sim, CAUSE_TIMER_WATCHDOG);
    case PANIC_TASK_WDT: report_task_watchdog(sim);
    }
}
