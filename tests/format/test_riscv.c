/* Unwinding, on a real ESP32-C3 app. */
#include "base/util.h"
#include "format/riscv.h"
#include "unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { CODE_START = 0x42000020, CODE_END = 0x4200CDC4, STACK = 0x3FC80000, WORDS = 256 };

static hil_symbols *open_app(void)
{
    const char *given = getenv("HIL_TEST_DATA");
    char path[4096];
    snprintf(path, sizeof path, "%s%s/esp/builds/panic_esp32c3/hello_world.elf",
             given ? given : getenv("HOME"), given ? "" : "/.cache/libhil/test-data");
    hil_symbols *symbols = NULL;
    if (hil_symbols_open(path, &symbols, NULL) != HIL_OK) {
        print_message("needs the decode feature, and the test data in HIL_TEST_DATA\n");
        skip();
    }
    return symbols;
}

/* The compiler's call-frame data is the judge of our reading of its machine code. */
static void prologues_and_calls_read_as_the_compiler_describes_them(void **state)
{
    (void)state;
    hil_symbols *symbols = open_app();
    uint8_t stack[4 * WORDS];
    for (uint32_t i = 0; i < WORDS; i++)
        hili_put_le32(stack + 4 * i, 4 * i);
    hili_memory memory = {&(hili_span){STACK, sizeof stack, stack}, 1};
    unsigned compared = 0;
    unsigned direct = 0;
    uint16_t code;
    for (uint32_t pc = CODE_START; pc < CODE_END && hili_symbols_code(symbols, pc, &code);) {
        bool is_short = (code & 3) != 3;
        pc += is_short ? 2 : 4;
        uint32_t target;
        uint32_t start;
        uint32_t size;
        uint32_t saved_at;
        /* Read backwards, half of a long instruction can pass for a short call. */
        bool may_call = is_short ? (code & 0xE003) == 0x2001 : (code & 0xFF7) == 0xE7;
        if (!may_call)
            continue;
        assert_true(hili_riscv_follows_call(symbols, pc, &target));
        if (hili_symbols_function_start(symbols, target, &start)) {
            assert_int_equal(target, start);
            direct++;
        }
        hili_riscv_frame frame = {.x = {pc, 0, STACK}};
        if (hili_symbols_step(symbols, &memory, &frame) == HILI_STEP_DONE &&
            hili_riscv_read_prologue(symbols, pc, &size, &saved_at)) {
            assert_int_equal(frame.x[HILI_RISCV_SP], STACK + size);
            assert_int_equal(frame.x[HILI_RISCV_PC], saved_at);
            compared++;
        }
    }
    assert_true(compared > 1000 && direct > 1000);
    hil_symbols_close(symbols);
}

static void *unwind_noise(void *symbols)
{
    uint32_t seed = 1;
    uint32_t words[WORDS];
    bool sound = true;
    for (int round = 0; round < 100 && sound; round++) {
        for (size_t i = 0; i < WORDS; i++) {
            seed = seed * 1664525 + 1013904223;
            words[i] = CODE_START + (seed >> 8) % 0x7000 * 2;
        }
        words[HILI_RISCV_SP] = STACK;
        hil_backtrace *trace = NULL;
        sound = hil_backtrace_new(&trace, NULL) == HIL_OK &&
                hil_backtrace_unwind_riscv(trace, symbols, words, STACK, words, sizeof words,
                                           NULL) == HIL_OK &&
                hil_backtrace_frame(trace, 0)->pc == words[0] &&
                hil_symbols_compare(symbols, "a511d501e") == HIL_ELF_MATCH;
        hil_backtrace_free(trace);
    }
    return sound ? symbols : NULL;
}

static void threads_may_unwind_smashed_stacks_with_one_elf(void **state)
{
    (void)state;
    hil_symbols *symbols = open_app();
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, unwind_noise, symbols), 0);
    for (size_t i = 0; i < COUNT(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    hil_symbols_close(symbols);
}

static void without_an_elf_a_panic_gives_its_counter_and_return_address(void **state)
{
    (void)state;
    const uint32_t registers[32] = {0x42000010, 0x42000020, STACK};
    hil_backtrace *trace = NULL;
    char *text = NULL;
    assert_int_equal(hil_backtrace_new(&trace, NULL), HIL_OK);
    assert_int_equal(hil_backtrace_unwind_riscv(trace, NULL, registers, STACK, NULL, 0, NULL),
                     HIL_OK);
    assert_int_equal(hil_backtrace_to_text(trace, &text, NULL), HIL_OK);
    assert_string_equal(text, "0x42000010: ??\n0x42000020: ??\n");
    free(text);
    hil_backtrace_free(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prologues_and_calls_read_as_the_compiler_describes_them),
        cmocka_unit_test(threads_may_unwind_smashed_stacks_with_one_elf),
        cmocka_unit_test(without_an_elf_a_panic_gives_its_counter_and_return_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
