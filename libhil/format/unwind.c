/* From a task's registers and stack to its frames. */
#include "base/util.h"
#include "format/backtrace.h"
#include "format/riscv.h"

enum {
    FRAMES_MAX = 256,
    STACK_ALIGNMENT = 16,
    GAP_MAX = 2048,       /* the stack that a run of ROM functions may use */
    SAVED_ARGUMENTS = 32, /* which a variadic function keeps above its return address */
};

static bool is_code(hil_symbols *symbols, uint32_t address)
{
    uint16_t code;
    return hili_symbols_code(symbols, address, &code);
}

static hil_symbols *owner_of(const hili_unwinder *self, uint32_t address)
{
    return !is_code(self->app, address) && is_code(self->rom, address) ? self->rom : self->app;
}

static hil_result add_frame(const hili_unwinder *self, hil_frame frame, bool returns,
                            hil_backtrace *trace, hil_error **error)
{
    hil_symbols *symbols = owner_of(self, frame.pc - returns);
    /* What follows a call to abort() is another function altogether. */
    bool back = returns &&
                (self->call_lines || !hili_symbols_same_function(symbols, frame.pc - 1, frame.pc));
    return hili_symbols_describe(symbols, frame.pc - back, frame, trace, error);
}

/* A call keeps its window size in the top two bits of the return address. */
static uint32_t xtensa_code_address(uint32_t word)
{
    return (word & 0x3FFFFFFF) | 0x40000000;
}

hil_result hili_unwind_xtensa(const hili_unwinder *self, uint32_t pc, uint32_t a0, uint32_t a1,
                              hil_backtrace *trace, hil_error **error)
{
    TRY(add_frame(self, (hil_frame){.pc = pc}, false, trace, error));
    for (int depth = 1; depth < FRAMES_MAX && (a0 & 0x3FFFFFFF) != 0; depth++) {
        TRY(add_frame(self, (hil_frame){.pc = xtensa_code_address(a0)}, true, trace, error));
        /* The caller's a0 and a1 lie just below the callee's stack pointer. */
        uint32_t callee = a1;
        if (!hili_memory_word(self->memory, callee - 16, &a0) ||
            !hili_memory_word(self->memory, callee - 12, &a1) || a1 == callee ||
            a1 % STACK_ALIGNMENT != 0 || a0 >> 30 == 0)
            break;
    }
    return HIL_OK;
}

/* Whether `frame` unwinds to a call that could have reached its function. */
static bool has_caller(const hili_unwinder *self, hili_riscv_frame frame)
{
    uint32_t start;
    uint32_t target;
    return hili_symbols_function_start(self->app, frame.x[HILI_RISCV_PC] - 1, &start) &&
           hili_symbols_step(self->app, self->memory, &frame) == HILI_STEP_DONE &&
           hili_riscv_follows_call(self->app, frame.x[HILI_RISCV_PC], &target) &&
           (target == HILI_INDIRECT || target == start);
}

/* Makes `frame` the one that returns to `address`, if some stack pointer in a range bears it out.
 */
static bool resume(const hili_unwinder *self, uint32_t address, uint32_t lowest, uint32_t range,
                   hili_riscv_frame *frame)
{
    hili_riscv_frame guess = *frame;
    guess.x[HILI_RISCV_PC] = address;
    guess.interrupted = false;
    for (uint32_t above = -lowest % STACK_ALIGNMENT; above <= range; above += STACK_ALIGNMENT) {
        guess.x[HILI_RISCV_SP] = lowest + above;
        if (has_caller(self, guess)) {
            *frame = guess;
            return true;
        }
    }
    return false;
}

/* Code without call-frame data is mostly the ROM's. Looks up the stack for the app's call to it. */
static bool cross_gap(const hili_unwinder *self, hili_riscv_frame *frame)
{
    uint32_t function = HILI_INDIRECT;
    hili_symbols_function_start(self->app, frame->x[HILI_RISCV_PC] - 1, &function);
    uint32_t word;
    uint32_t target;
    uint32_t sp = frame->x[HILI_RISCV_SP];
    for (uint32_t at = sp; at - sp < GAP_MAX && hili_memory_word(self->memory, at, &word); at += 4)
        if (hili_riscv_follows_call(self->app, word, &target) &&
            (target == function || !is_code(self->app, target)) &&
            resume(self, word, at + 4, SAVED_ARGUMENTS, frame))
            return true;
    return false;
}

/* A jump to a bad address, or a leaf such as the ROM's memcpy(), leaves RA as the call set it. */
static void return_by_register(const hili_unwinder *self, hili_riscv_frame *frame)
{
    uint32_t address = frame->x[HILI_RISCV_RA];
    if (resume(self, address, frame->x[HILI_RISCV_SP], GAP_MAX / 16, frame))
        return;
    frame->x[HILI_RISCV_PC] = address;
    frame->interrupted = false;
}

/* Espressif's ROM files and closed libraries name their functions, but do not describe them. */
static bool step_by_prologue(const hili_unwinder *self, hil_symbols *symbols,
                             hili_riscv_frame *frame)
{
    uint32_t size;
    uint32_t saved_at;
    uint32_t address;
    uint32_t target;
    if (!hili_riscv_read_prologue(symbols, frame->x[HILI_RISCV_PC], &size, &saved_at) ||
        !hili_memory_word(self->memory, frame->x[HILI_RISCV_SP] + saved_at, &address) ||
        !hili_riscv_follows_call(owner_of(self, address - 1), address, &target))
        return false;
    frame->x[HILI_RISCV_PC] = address;
    frame->x[HILI_RISCV_SP] += size;
    frame->interrupted = false;
    return true;
}

static bool step_riscv(const hili_unwinder *self, hili_riscv_frame *frame, bool *gap)
{
    hil_symbols *symbols = owner_of(self, frame->x[HILI_RISCV_PC] - !frame->interrupted);
    hili_step step = hili_symbols_step(symbols, self->memory, frame);
    if (step == HILI_STEP_UNCOVERED && step_by_prologue(self, symbols, frame))
        step = HILI_STEP_DONE;
    *gap = step == HILI_STEP_UNCOVERED && !frame->interrupted;
    if (*gap)
        return self->app && cross_gap(self, frame);
    if (step == HILI_STEP_UNCOVERED)
        return_by_register(self, frame);
    return step != HILI_STEP_END;
}

hil_result hili_unwind_riscv(const hili_unwinder *self, const uint32_t registers[32],
                             hil_backtrace *trace, hil_error **error)
{
    hili_riscv_frame frame = {.interrupted = true};
    for (size_t i = 0; i < HILI_RISCV_REGISTERS; i++)
        frame.x[i] = registers[i];
    bool gap = false;
    for (int depth = 0; depth < FRAMES_MAX; depth++) {
        hil_frame found = {.pc = frame.x[HILI_RISCV_PC], .after_gap = gap};
        TRY(add_frame(self, found, !frame.interrupted, trace, error));
        if (!step_riscv(self, &frame, &gap) || frame.x[HILI_RISCV_PC] == 0)
            break;
    }
    return HIL_OK;
}

hil_result hil_backtrace_unwind_riscv(hil_backtrace *trace, hil_symbols *symbols,
                                      const uint32_t registers[32], uint32_t stack_address,
                                      const void *data, size_t size, hil_error **error)
{
    hili_span stack = {stack_address, (uint32_t)MIN(size, UINT32_MAX), data};
    hili_memory memory = {&stack, 1};
    return hili_unwind_riscv(&(hili_unwinder){.app = symbols, .memory = &memory}, registers, trace,
                             error);
}
