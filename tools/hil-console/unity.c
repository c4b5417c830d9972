/* hil-console unity */
#include "attach.h"
#include "commands.h"
#include <stdio.h>
#include <stdlib.h>

static hil_result select_all(tool *self, hil_unity *unity, hil_selector by, tool_list texts)
{
    hil_result result = HIL_OK;
    for (size_t i = 0; result == HIL_OK && i < texts.count; i++)
        result = hil_unity_select(unity, by, texts.items[i], &self->error);
    return result;
}

static hil_result configure(tool *self, const options *given, hil_unity *unity)
{
    unsigned kinds = 0;
    hil_result result = options_faults(self, given, &kinds);
    hil_unity_set_stage_faults(unity, kinds);
    hil_unity_set_reset_each(unity, given->reset_each);
    hil_unity_set_run_ignored(unity, given->run_ignored);
    hil_unity_set_log(unity, tool_log, self);
    if (given->timeout != UNSET)
        hil_unity_set_timeout(unity, given->timeout);
    if (result == HIL_OK)
        result = select_all(self, unity, HIL_SELECT_NAME, given->names);
    if (result == HIL_OK)
        result = select_all(self, unity, HIL_SELECT_GROUP, given->groups);
    return result == HIL_OK ? select_all(self, unity, HIL_SELECT_ATTRIBUTE, given->attributes)
                            : result;
}

static hil_result add_boards(tool *self, options *given, hil_unity *unity, attached *boards)
{
    hil_result result = tool_target_claim(self, &given->target);
    if (result == HIL_OK && given->target.count > HIL_UNITY_BOARDS_MAX)
        return tool_usage_error(self, "name at most %d boards", HIL_UNITY_BOARDS_MAX);
    for (size_t i = 0; result == HIL_OK && i < given->target.count; i++) {
        result = attach(self, given, i, &boards[i]);
        if (result != HIL_OK)
            break;
        bool resets = hil_port_get_info(hil_stream_port(boards[i].lines)).has_lines;
        result = hil_unity_add_board(unity, boards[i].console, resets ? attached_reset : NULL,
                                     &boards[i], &self->error);
    }
    return result;
}

static void list(tool *self, hil_unity *unity)
{
    if (hil_unity_list(unity, hil_deadline_in(INT64_MAX, self->cancel), &self->error) != HIL_OK)
        return;
    const hil_unity_case *entry;
    for (size_t i = 0; !self->json && (entry = hil_unity_get_case(unity, i)); i++)
        printf("%u\t%s\t%s\n", entry->number, entry->name, entry->tags);
    tool_summary(self, "%zu cases", hil_unity_case_count(unity));
}

static void report(tool *self, hil_unity *unity)
{
    char *json = NULL;
    if (hil_unity_to_json(unity, &json, &self->error) == HIL_OK)
        tool_add_json(self, NULL, json);
    if (hil_unity_result_count(unity))
        tool_summary(self, "%" JSON_INTEGER_FORMAT " passed, %" JSON_INTEGER_FORMAT " skipped",
                     json_integer_value(json_object_get(self->data, "passed")),
                     json_integer_value(json_object_get(self->data, "skipped")));
}

void unity_command(tool *self, options *given)
{
    attached boards[HIL_UNITY_BOARDS_MAX] = {0};
    hil_unity *unity = NULL;
    if (hil_unity_new(&unity, &self->error) != HIL_OK)
        return;
    hil_result result = configure(self, given, unity);
    /* At once, so that a bad path costs no run and an older file cannot pass for this run's. */
    if (result == HIL_OK && given->junit)
        result = hil_unity_write_junit(unity, "unity", given->junit, &self->error);
    if (result == HIL_OK && (result = add_boards(self, given, unity, boards)) != HIL_OK)
        hil_unity_add_failure(unity, "(setup)", self->error);
    if (result == HIL_OK && given->list)
        list(self, unity);
    else if (result == HIL_OK)
        hil_unity_run(unity, given->settle == UNSET ? DEFAULT_SETTLE : given->settle,
                      hil_deadline_in(INT64_MAX, self->cancel), &self->error);
    if (given->junit)
        hil_unity_write_junit(unity, "unity", given->junit, &self->error);
    attached_report(self, &boards[0]);
    report(self, unity);
    hil_unity_free(unity);
    for (size_t i = 0; i < HIL_UNITY_BOARDS_MAX; i++)
        detach(&boards[i]);
}
