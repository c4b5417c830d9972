#include "format/backtrace.h"

#include "base/json.h"
#include "base/util.h"
#include "format/lines.h"

#include <stdlib.h>
#include <string.h>

struct hil_backtrace {
    hil_frame *frames;
    size_t count;
};

const char *hil_elf_match_name(hil_elf_match match)
{
    if (match == HIL_ELF_MATCH)
        return "match";
    return match == HIL_ELF_MISMATCH ? "mismatch" : "unknown";
}

hil_result hil_backtrace_new(hil_backtrace **out, hil_error **error)
{
    hil_backtrace *trace = calloc(1, sizeof *trace);
    if (!trace)
        return FAIL_MEMORY(error);
    *out = trace;
    return HIL_OK;
}

void hil_backtrace_free(hil_backtrace *trace)
{
    if (!trace)
        return;
    for (size_t i = 0; i < trace->count; i++) {
        free((void *)trace->frames[i].function);
        free((void *)trace->frames[i].file);
    }
    free(trace->frames);
    free(trace);
}

hil_result hili_backtrace_append(hil_backtrace *trace, hil_frame frame, hil_error **error)
{
    hil_frame *copy = hili_array_push(&trace->frames, &trace->count, sizeof *copy);
    if (!copy)
        return FAIL_MEMORY(error);
    *copy = frame;
    copy->function = frame.function ? strdup(frame.function) : NULL;
    copy->file = frame.file ? strdup(frame.file) : NULL;
    if ((frame.function && !copy->function) || (frame.file && !copy->file))
        return FAIL_MEMORY(error);
    return HIL_OK;
}

hil_result hil_backtrace_add(hil_backtrace *trace, hil_symbols *symbols, uint32_t pc,
                             hil_error **error)
{
    return hili_symbols_describe(symbols, pc, (hil_frame){.pc = pc}, trace, error);
}

size_t hil_backtrace_count(const hil_backtrace *trace)
{
    return trace->count;
}

const hil_frame *hil_backtrace_frame(const hil_backtrace *trace, size_t index)
{
    return index < trace->count ? &trace->frames[index] : NULL;
}

json_t *hili_json_word(uint32_t word)
{
    return json_sprintf("0x%08x", word);
}

json_t *hili_backtrace_json(const hil_backtrace *trace)
{
    json_t *array = json_array();
    for (size_t i = 0; i < trace->count; i++) {
        const hil_frame *frame = &trace->frames[i];
        hili_json_push(&array, json_pack("{sososososbsb}", "pc", hili_json_word(frame->pc),
                                         "function", hili_json_text(frame->function), "file",
                                         hili_json_text(frame->file), "line",
                                         frame->line ? json_integer(frame->line) : json_null(),
                                         "inlined", frame->inlined, "after_gap", frame->after_gap));
    }
    return array;
}

hil_result hil_backtrace_to_json(const hil_backtrace *trace, char **out_text, hil_error **error)
{
    return hili_json_finish(hili_backtrace_json(trace), out_text, error);
}

static void write_frame(hili_buffer *text, const hil_frame *frame, bool continued)
{
    if (continued)
        hili_buffer_printf(text, " (inlined by) ");
    else
        hili_buffer_printf(text, "%s0x%08x: ", frame->after_gap ? "...\n" : "", frame->pc);
    hili_buffer_printf(text, "%s", frame->function ? frame->function : "??");
    if (frame->file)
        hili_buffer_printf(text, " at %s:%u", frame->file, frame->line);
    hili_buffer_printf(text, "\n");
}

void hili_backtrace_write(const hil_backtrace *trace, hili_buffer *text)
{
    for (size_t i = 0; i < trace->count; i++)
        write_frame(text, &trace->frames[i], i > 0 && trace->frames[i - 1].inlined);
}

hil_result hil_backtrace_to_text(const hil_backtrace *trace, char **out_text, hil_error **error)
{
    hili_buffer text = {0};
    hili_backtrace_write(trace, &text);
    return hili_lines_finish(&text, out_text, error);
}
