/* The runner's settings, selection and menu. */
#include "base/util.h"
#include "console/unity/state.h"
#include <stdlib.h>
#include <string.h>

hil_result hil_unity_new(hil_unity **out, hil_error **error)
{
    hil_unity *unity = calloc(1, sizeof *unity);
    if (!unity)
        return FAIL_MEMORY(error);
    unity->timeout = 30 * HIL_SECOND;
    *out = unity;
    return HIL_OK;
}

void hil_unity_free(hil_unity *unity)
{
    if (!unity)
        return;
    for (size_t i = 0; i < unity->board_count; i++)
        hili_menu_free(&unity->menus[i]);
    for (size_t i = 0; i < unity->result_count; i++)
        hili_result_free(&unity->results[i]);
    hil_unity_clear_selection(unity);
    free(unity->results);
    free(unity);
}

hil_result hil_unity_add_board(hil_unity *unity, hil_console *console, hil_reset_fn reset,
                               void *user, hil_error **error)
{
    if (unity->board_count == HIL_UNITY_BOARDS_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE, "a run takes at most %d boards",
                    HIL_UNITY_BOARDS_MAX);
    for (size_t i = 0; i < unity->board_count; i++)
        if (unity->players[i].console == console)
            return FAIL_USAGE(error, "that board is in the run already");
    unity->players[unity->board_count++] =
        (hili_player){.console = console, .reset = reset, .user = user};
    return HIL_OK;
}

void hil_unity_set_timeout(hil_unity *unity, hil_time span)
{
    unity->timeout = span;
}

void hil_unity_set_reset_each(hil_unity *unity, bool reset)
{
    unity->reset_each = reset;
}

void hil_unity_set_run_ignored(hil_unity *unity, bool run)
{
    unity->run_ignored = run;
}

void hil_unity_set_stage_faults(hil_unity *unity, unsigned kinds)
{
    unity->stage_faults = kinds;
}

void hil_unity_set_log(hil_unity *unity, hil_log_fn log, void *user)
{
    unity->logger = (hili_logger){log, user};
}

hil_result hil_unity_select(hil_unity *unity, hil_selector by, const char *text, hil_error **error)
{
    if (!text || !text[strspn(text, " ")])
        return FAIL_USAGE(error, "an empty name, group or attribute selects nothing");
    if (by == HIL_SELECT_ATTRIBUTE && !strchr(text, '='))
        return FAIL_USAGE(error, "an attribute is KEY=VALUE, not '%s'", text);
    char *copy = strdup(text);
    hili_choice *slot =
        copy ? hili_array_push((void *)&unity->choices, &unity->choice_count, sizeof *slot) : NULL;
    if (!slot) {
        free(copy);
        return FAIL_MEMORY(error);
    }
    *slot = (hili_choice){by, copy};
    return HIL_OK;
}

void hil_unity_clear_selection(hil_unity *unity)
{
    while (unity->choice_count)
        free(unity->choices[--unity->choice_count].text);
    free(unity->choices);
    unity->choices = NULL;
}

size_t hil_unity_case_count(const hil_unity *unity)
{
    return unity->menus->count;
}

const hil_unity_case *hil_unity_get_case(const hil_unity *unity, size_t index)
{
    return index < unity->menus->count ? &unity->menus->entries[index].shown : NULL;
}

const char *hil_unity_step_name(const hil_unity *unity, size_t index, size_t step)
{
    const hil_unity_case *entry = hil_unity_get_case(unity, index);
    return entry && step < entry->step_count ? unity->menus->entries[index].steps[step] : NULL;
}

const char *hil_case_type_name(hil_case_type type)
{
    return type == HIL_CASE_MULTI_STAGE    ? "multi_stage"
           : type == HIL_CASE_MULTI_DEVICE ? "multi_device"
                                           : "normal";
}
