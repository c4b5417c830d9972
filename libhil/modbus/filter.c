#include "modbus/filter.h"
#include "base/util.h"
#include "format/lines.h"
#include "modbus/frame.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

hil_result hili_modbus_terms_parse(const char *text, const char *what, hili_modbus_term_fn *take,
                                   void *into, hil_error **error)
{
    char *copy = strdup(text ? text : "");
    if (!copy)
        return FAIL_MEMORY(error);
    hil_result result = HIL_OK;
    for (char *rest = copy; rest && result == HIL_OK;) {
        char *value = strsep(&rest, ",");
        const char *name = hili_lines_trim(strsep(&value, "="));
        if (*name || value)
            result = take(into, name, value ? hili_lines_trim(value) : NULL, error);
    }
    free(copy);
    if (result != HIL_OK)
        hil_error_prefix(error, "%s '%s'", what, text);
    return result;
}

hil_result hili_modbus_term_number(const char *name, const char *value, uint64_t least,
                                   uint64_t most, uint64_t *out, hil_error **error)
{
    if (!value || hil_number_parse(value, most, out, NULL) != HIL_OK || *out < least)
        return FAIL_USAGE(error, "%s takes a number from %" PRIu64 " to %" PRIu64, name, least,
                          most);
    return HIL_OK;
}

static hil_result take_range(hili_modbus_range *range, const char *name, char *value, uint64_t most,
                             hil_error **error)
{
    if (range->given)
        return FAIL_USAGE(error, "%s is given twice; a range is written 1-3", name);
    const char *low = value ? strsep(&value, "-") : NULL;
    range->given = true;
    TRY(hili_modbus_term_number(name, low, 0, most, &range->low, error));
    return hili_modbus_term_number(name, value ? value : low, range->low, most, &range->high,
                                   error);
}

hil_result hili_modbus_filter_take(hili_modbus_filter *filter, const char *name, char *value,
                                   hil_error **error)
{
    if (strcasecmp(name, "device") == 0)
        return take_range(&filter->device, name, value, HIL_MODBUS_MAX_ADDRESS, error);
    if (strcasecmp(name, "function") == 0)
        return take_range(&filter->function, name, value, HILI_MODBUS_EXCEPTION_BIT - 1, error);
    if (strcasecmp(name, "register") == 0)
        return take_range(&filter->registers, name, value, HILI_MODBUS_TABLE_SIZE - 1, error);
    if (strcasecmp(name, "table") != 0)
        return HIL_ERR_NOT_FOUND;
    hil_modbus_table table;
    TRY(hil_modbus_table_parse(value, &table, error));
    filter->tables |= 1U << table;
    return HIL_OK;
}

static hil_result take_term(void *into, const char *name, char *value, hil_error **error)
{
    hili_modbus_filter *filter = into;
    for (unsigned kind = 0; kind < HILI_MODBUS_KINDS && !value; kind++) {
        if (strcasecmp(name, hil_modbus_event_kind_name((hil_modbus_event_kind)kind)) == 0) {
            filter->kinds |= 1U << kind;
            return HIL_OK;
        }
    }
    if (!value && strcasecmp(name, "failed") == 0) {
        filter->failed = true;
        return HIL_OK;
    }
    hil_result result = hili_modbus_filter_take(filter, name, value, error);
    if (result == HIL_ERR_NOT_FOUND)
        return FAIL_USAGE(error,
                          "'%s' is unknown; use kinds such as request, reply or fault, and failed, "
                          "device=, function=, register= or table=",
                          name);
    return result;
}

hil_result hili_modbus_filter_parse(const char *text, hili_modbus_filter *filter, hil_error **error)
{
    return hili_modbus_terms_parse(text, "filter", take_term, filter, error);
}

static bool touches(const hili_modbus_range *range, unsigned start, unsigned count)
{
    return !range->given || (count && start <= range->high && start + count > range->low);
}

bool hili_modbus_filter_matches(const hili_modbus_filter *filter, const hil_modbus_event *event)
{
    if ((filter->kinds && !(filter->kinds >> event->kind & 1)) || (filter->failed && !event->blame))
        return false;
    const hili_modbus_function *function = hili_modbus_function_of(event->function);
    if (filter->tables &&
        !(function && function->table >= 0 && filter->tables >> function->table & 1))
        return false;
    bool framed = event->kind != HIL_MODBUS_EVENT_NOISE;
    return touches(&filter->device, event->address, framed) &&
           touches(&filter->function, event->function, framed) &&
           (touches(&filter->registers, event->start, event->count) ||
            touches(&filter->registers, event->write_start, event->write_count));
}
