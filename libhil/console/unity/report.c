/* Results as JUnit XML and as JSON. Their strings are printable already. */
#include "base/io.h"
#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include "console/unity/state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_escaped(hili_buffer *xml, const char *text, bool attribute)
{
    while (*text) {
        size_t size = strcspn(text, attribute ? "&<>\"\n\t" : "&<>");
        hili_buffer_add(xml, text, size);
        text += size;
        if (*text)
            hili_buffer_printf(xml, "&#%d;", *text++);
    }
}

static void add_attribute(hili_buffer *xml, const char *name, const char *text)
{
    hili_buffer_printf(xml, " %s=\"", name);
    add_escaped(xml, text, true);
    hili_buffer_printf(xml, "\"");
}

/* Not %f, which follows the locale. */
static void add_time(hili_buffer *xml, hil_time span)
{
    hili_buffer_printf(xml, " time=\"%" PRId64 ".%03d\"", span / HIL_SECOND,
                       (int)(span % HIL_SECOND / HIL_MS));
}

static void add_case(hili_buffer *xml, const hil_unity_result *result, const char *suite)
{
    hili_buffer_printf(xml, "<testcase");
    add_attribute(xml, "classname", *result->group ? result->group : suite);
    add_attribute(xml, "name", result->name);
    if (*result->file) {
        add_attribute(xml, "file", result->file);
        hili_buffer_printf(xml, " line=\"%u\"", result->line);
    }
    add_time(xml, result->duration);
    hili_buffer_printf(xml, ">\n");
    if (result->verdict != HIL_VERDICT_PASS) {
        const char *element = result->verdict == HIL_VERDICT_SKIP ? "skipped"
                              : result->blame == HIL_BLAME_RIG    ? "error"
                                                                  : "failure";
        hili_buffer_printf(xml, "<%s", element);
        add_attribute(xml, "message", result->message);
        if (result->blame)
            add_attribute(xml, "type", hil_blame_name(result->blame));
        hili_buffer_printf(xml, ">");
        add_escaped(xml, result->message, false);
        hili_buffer_printf(xml, "</%s>\n", element);
    }
    hili_buffer_printf(xml, "<system-out>");
    add_escaped(xml, result->output, false);
    hili_buffer_printf(xml, "</system-out>\n</testcase>\n");
}

typedef struct totals {
    size_t passed, failed, skipped, errors; /* `errors` are among `failed` */
    hil_time duration;
} totals;

static totals add_up(const hil_unity_result *results, size_t count)
{
    totals sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum.passed += results[i].verdict == HIL_VERDICT_PASS;
        sum.failed += results[i].verdict == HIL_VERDICT_FAIL;
        sum.skipped += results[i].verdict == HIL_VERDICT_SKIP;
        sum.errors += results[i].blame == HIL_BLAME_RIG;
        sum.duration += results[i].duration;
    }
    return sum;
}

hil_result hil_unity_to_junit(const hil_unity *unity, const char *suite, char **out_text,
                              hil_error **error)
{
    static const hil_unity_result nothing = {.name = "(run)",
                                             .group = "",
                                             .file = "",
                                             .verdict = HIL_VERDICT_FAIL,
                                             .blame = HIL_BLAME_UNKNOWN,
                                             .message = "no run has finished",
                                             .output = ""};
    const hil_unity_result *results = unity->result_count ? unity->results : &nothing;
    size_t count = MAX(unity->result_count, 1);
    totals sum = add_up(results, count);
    char *name;
    TRY(hil_text_printable(suite, strlen(suite), &name, error));
    hili_buffer xml = {0};
    hili_buffer_printf(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    static const char *const elements[] = {"testsuites", "testsuite"};
    for (size_t i = 0; i < COUNT(elements); i++) {
        hili_buffer_printf(&xml, "<%s", elements[i]);
        add_attribute(&xml, "name", name);
        hili_buffer_printf(&xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", count,
                           sum.failed - sum.errors, sum.errors);
        if (i)
            hili_buffer_printf(&xml, " skipped=\"%zu\"", sum.skipped);
        add_time(&xml, sum.duration);
        hili_buffer_printf(&xml, ">\n");
    }
    for (size_t i = 0; i < count; i++)
        add_case(&xml, &results[i], name);
    hili_buffer_printf(&xml, "</testsuite>\n</testsuites>\n");
    free(name);
    return hili_buffer_finish(&xml, out_text, error);
}

hil_result hil_unity_write_junit(const hil_unity *unity, const char *suite, const char *path,
                                 hil_error **error)
{
    char *xml;
    TRY(hil_unity_to_junit(unity, suite, &xml, error));
    hil_result result = hil_file_write(path, xml, strlen(xml), error);
    free(xml);
    return result;
}

static json_t *result_json(const hil_unity_result *result)
{
    return json_pack("{ss ss ss sI ss ss? ss ss sf}", "name", result->name, "group", result->group,
                     "file", result->file, "line", (json_int_t)result->line, "verdict",
                     hil_verdict_name(result->verdict), "blame",
                     result->blame ? hil_blame_name(result->blame) : NULL, "message",
                     result->message, "output", result->output, "seconds",
                     (double)result->duration / HIL_SECOND);
}

static json_t *entry_json(const hil_unity *unity, size_t index)
{
    const hil_unity_case *entry = hil_unity_get_case(unity, index);
    json_t *steps = json_array();
    for (size_t i = 0; i < entry->step_count; i++)
        hili_json_push(&steps, hili_json_text(hil_unity_step_name(unity, index, i)));
    return json_pack("{sI ss ss ss so}", "number", (json_int_t)entry->number, "name", entry->name,
                     "tags", entry->tags, "type", hil_case_type_name(entry->type), "steps", steps);
}

hil_result hil_unity_to_json(const hil_unity *unity, char **out_text, hil_error **error)
{
    json_t *cases = json_array();
    json_t *menu = json_array();
    for (size_t i = 0; i < unity->result_count; i++)
        hili_json_push(&cases, result_json(&unity->results[i]));
    for (size_t i = 0; i < unity->menus->count; i++)
        hili_json_push(&menu, entry_json(unity, i));
    totals sum = add_up(unity->results, unity->result_count);
    return hili_json_finish(
        json_pack("{sI sI sI sI so so}", "tests", (json_int_t)unity->result_count, "passed",
                  (json_int_t)sum.passed, "failed", (json_int_t)sum.failed, "skipped",
                  (json_int_t)sum.skipped, "cases", cases, "menu", menu),
        out_text, error);
}
