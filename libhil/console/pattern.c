#include "console/pattern.h"
#include "base/util.h"
#include <string.h>

enum { JIT_AFTER = 4096 };

static hil_result compile(hili_pattern *pattern, hil_syntax syntax, const void *data, size_t size,
                          hil_error **error)
{
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (!context)
        return FAIL_MEMORY(error);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    uint32_t options = syntax == HIL_LITERAL
                           ? PCRE2_LITERAL
                           : PCRE2_MULTILINE | PCRE2_ALT_CIRCUMFLEX | PCRE2_NEVER_UTF;
    int number;
    size_t at;
    pattern->code = pcre2_compile(data, size, options, &number, &at, context);
    pcre2_compile_context_free(context);
    if (pattern->code)
        return HIL_OK;
    if (number == PCRE2_ERROR_HEAP_FAILED)
        return FAIL_MEMORY(error);
    PCRE2_UCHAR why[128];
    pcre2_get_error_message(number, why, sizeof why);
    return FAIL_USAGE(error, "the pattern '%.*s' does not compile: %s, at character %zu",
                      (int)MIN(size, 200), (const char *)data, why, at);
}

hil_result hili_pattern_init(hili_pattern *pattern, hil_syntax syntax, const void *data,
                             size_t size, hil_error **error)
{
    *pattern = (hili_pattern){0};
    if (!size)
        return FAIL_USAGE(error, "the pattern is empty, so anything would match it");
    TRY(compile(pattern, syntax, data, size, error));
    pattern->found = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    if (!pattern->found) {
        hili_pattern_free(pattern);
        return FAIL_MEMORY(error);
    }
    pattern->spans = pcre2_get_ovector_pointer(pattern->found);
    return HIL_OK;
}

void hili_pattern_free(hili_pattern *pattern)
{
    pcre2_match_data_free(pattern->found);
    pcre2_code_free(pattern->code);
    *pattern = (hili_pattern){0};
}

hil_result hili_pattern_finish(hili_pattern *pattern, hil_result result, hil_error **error)
{
    bool starved = pattern->starved;
    hili_pattern_free(pattern);
    return result == HIL_OK && starved ? FAIL_MEMORY(error) : result;
}

int hili_pattern_search(hili_pattern *pattern, const void *text, size_t size, size_t from,
                        uint32_t options)
{
    if (pattern->searched < JIT_AFTER && (pattern->searched += size - from) >= JIT_AFTER)
        pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE | PCRE2_JIT_PARTIAL_HARD);
    int result = pcre2_match(pattern->code, text, size, from, options, pattern->found, NULL);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = pcre2_match(pattern->code, text, size, from, options | PCRE2_NO_JIT,
                             pattern->found, NULL);
    pattern->starved |= result == PCRE2_ERROR_NOMEMORY;
    return result;
}

bool hili_pattern_finds(hili_pattern *pattern, const char *regex, const void *text, size_t size,
                        size_t from)
{
    if (!pattern->code && hili_pattern_init(pattern, HIL_REGEX, regex, strlen(regex), NULL)) {
        pattern->starved = true;
        return false;
    }
    return hili_pattern_search(pattern, text, size, from, 0) > 0;
}
