/* Reads the frames out of a fault's report, in whichever form the firmware printed them. */
#include "base/util.h"
#include "console/watch_state.h"
#include <hil/format/coredump.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 8, FRAMES_MAX = 128, ROW_WORDS = 8 };

#define WORD "[0-9a-fA-F]{8}"

typedef struct reader {
    hil_backtrace *trace;
    hil_symbols *symbols;
    const char *text;
    size_t size;
    hil_error **error;
} reader;

/* Exactly 8 digits: ESP-IDF 4.4.1 prints no space between the first two frames. */
static uint32_t word_at(const char *text)
{
    char digits[DIGITS + 1] = "";
    memcpy(digits, text, DIGITS);
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* Adds group 1 of each of the first `limit` matches of `regex`. */
static hil_result add_matches(const reader *in, const char *regex, size_t from, size_t limit)
{
    hili_pattern pattern = {0};
    hil_result result = HIL_OK;
    for (; result == HIL_OK && limit-- &&
           hili_pattern_finds(&pattern, regex, in->text, in->size, from);
         from = pattern.spans[1])
        result = hil_backtrace_add(in->trace, in->symbols, word_at(in->text + pattern.spans[2]),
                                   in->error);
    return hili_pattern_finish(&pattern, result, in->error);
}

/* Only the first backtrace: a second one is the other core's. */
static hil_result read_backtrace(const reader *in)
{
    const char *label = strstr(in->text, "Backtrace:");
    if (!label)
        return HIL_OK;
    size_t from = (size_t)(label - in->text) + strlen("Backtrace:");
    /* A monitor may have put its own decoding, and line breaks, between the pairs. */
    const char *next = strstr(in->text + from, "Backtrace:");
    reader first = *in;
    first.size = next ? (size_t)(next - in->text) : in->size;
    TRY(add_matches(&first, "0x(" WORD "):0x" WORD, from, FRAMES_MAX));
    if (hil_backtrace_count(in->trace))
        return HIL_OK;
    return add_matches(&first, "(?<![^\\s\\]])(?<![^\\]]: )0x(4[0-9a-f]{7})(?: - .*| *)$", from,
                       FRAMES_MAX);
}

/* `*enough` is whether MEPC and RA were among them. */
static hil_result read_registers(const reader *in, size_t from, uint32_t registers[32],
                                 bool *enough)
{
    static const char *const names[32] = {"MEPC",  "RA", "SP",  "GP",  "TP", "T0", "T1", "T2",
                                          "S0/FP", "S1", "A0",  "A1",  "A2", "A3", "A4", "A5",
                                          "A6",    "A7", "S2",  "S3",  "S4", "S5", "S6", "S7",
                                          "S8",    "S9", "S10", "S11", "T3", "T4", "T5", "T6"};
    hili_pattern pattern = {0};
    uint32_t seen = 0;
    for (; hili_pattern_finds(&pattern, "([A-Z][A-Z0-9/]+) *: 0x(" WORD ")", in->text, in->size,
                              from);
         from = pattern.spans[1]) {
        size_t length = pattern.spans[3] - pattern.spans[2];
        for (unsigned i = 0; i < COUNT(names); i++) {
            if (seen & 1U << i || strlen(names[i]) != length ||
                memcmp(names[i], in->text + pattern.spans[2], length) != 0)
                continue;
            registers[i] = word_at(in->text + pattern.spans[4]);
            seen |= 1U << i;
        }
    }
    *enough = (seen & 3) == 3;
    return hili_pattern_finish(&pattern, HIL_OK, in->error);
}

/* Takes rows for as long as each goes on where the last ended. Returns the first one's address. */
static uint32_t read_stack(const reader *in, size_t from, hili_buffer *stack)
{
    hili_pattern pattern = {0};
    uint32_t address = 0;
    for (; hili_pattern_finds(&pattern, WORD ":(?: 0x" WORD "){8}", in->text, in->size, from);
         from = pattern.spans[1]) {
        const char *row = in->text + pattern.spans[0];
        address = stack->size ? address : word_at(row);
        if (word_at(row) != address + stack->size)
            break;
        for (size_t i = 0; i < ROW_WORDS; i++) {
            uint8_t bytes[4];
            hili_put_le32(bytes, word_at(row + strlen("00000000: 0x") + i * strlen("00000000 0x")));
            hili_buffer_add(stack, bytes, sizeof bytes);
        }
    }
    stack->failed |= pattern.starved;
    hili_pattern_free(&pattern);
    return address;
}

static hil_result read_riscv(const reader *in)
{
    const char *first = strstr(in->text, "MEPC");
    uint32_t registers[32] = {0};
    bool enough = false;
    if (first)
        TRY(read_registers(in, (size_t)(first - in->text), registers, &enough));
    if (!enough)
        return HIL_OK;
    hili_buffer stack = {0};
    uint32_t address = read_stack(in, (size_t)(first - in->text), &stack);
    hil_result result = stack.failed
                            ? FAIL_MEMORY(in->error)
                            : hil_backtrace_unwind_riscv(in->trace, in->symbols, registers, address,
                                                         stack.data, stack.size, in->error);
    hili_buffer_free(&stack);
    return result;
}

/* A damaged dump gives no frames here; hil_watch_get_coredump() lets the user find out why. */
static hil_result read_dump(const reader *in, const hili_buffer *text)
{
    hil_coredump *dump = NULL;
    hil_result parsed =
        text->size ? hil_coredump_parse(text->data, text->size, 0, &dump, NULL) : HIL_OK;
    if (!dump)
        return parsed == HIL_ERR_NO_MEMORY ? FAIL_MEMORY(in->error) : HIL_OK;
    hil_result result = in->symbols ? hil_coredump_decode(dump, in->symbols, in->error) : HIL_OK;
    bool wrong_elf = hil_coredump_get_info(dump)->elf == HIL_ELF_MISMATCH;
    const hil_backtrace *crashed = hil_coredump_task(dump, 0)->backtrace;
    for (size_t i = 0; result == HIL_OK && i < hil_backtrace_count(crashed); i++) {
        const hil_frame *frame = hil_backtrace_frame(crashed, i);
        if (!frame->inlined)
            result =
                hil_backtrace_add(in->trace, wrong_elf ? NULL : in->symbols, frame->pc, in->error);
    }
    hil_coredump_free(dump);
    return result;
}

hil_result hili_frames_read(hil_backtrace *trace, hil_symbols *symbols, const char *report,
                            const hili_buffer *dump, hil_error **error)
{
    const reader in = {trace, symbols, report, strlen(report), error};
    TRY(read_backtrace(&in));
    if (!hil_backtrace_count(trace))
        TRY(read_riscv(&in));
    if (!hil_backtrace_count(trace))
        TRY(read_dump(&in, dump));
    if (hil_backtrace_count(trace))
        return HIL_OK;
    return add_matches(&in, "\\b(?:M?E?PC *:? |epc1=|mepc[=:] ?)(?:0x)?(" WORD ")", 0, 1);
}
