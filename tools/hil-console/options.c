#include "options.h"
#include <string.h>

hil_syntax options_syntax(const options *given)
{
    return given->regex ? HIL_REGEX : HIL_LITERAL;
}

hil_result options_watch(tool *self, const options *given, hil_watch **out)
{
    hil_watch *watch = NULL;
    hil_syntax syntax = options_syntax(given);
    hil_result result = hil_watch_new(&watch, &self->error);
    for (size_t i = 0; result == HIL_OK && i < given->elves.count; i++)
        result = hil_watch_add_elf(watch, given->elves.items[i], &self->error);
    for (size_t i = 0; result == HIL_OK && i < given->signatures.count; i++) {
        const char *text = given->signatures.items[i];
        result = hil_watch_add_signature(watch, HIL_FAULT_CUSTOM, syntax, text, strlen(text),
                                         &self->error);
    }
    for (size_t i = 0; result == HIL_OK && i < given->allowed.count; i++) {
        const char *text = given->allowed.items[i];
        result = hil_watch_allow(watch, syntax, text, strlen(text), &self->error);
    }
    if (result == HIL_OK)
        *out = watch;
    else
        hil_watch_free(watch);
    return result;
}

hil_result options_faults(tool *self, const options *given, unsigned *out)
{
    *out = 0;
    for (size_t i = 0; i < given->faults.count; i++) {
        unsigned kinds;
        hil_result result = hil_fault_kind_parse(given->faults.items[i], &kinds, &self->error);
        if (result != HIL_OK)
            return result;
        *out |= kinds;
    }
    return HIL_OK;
}
