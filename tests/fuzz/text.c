/* What boards print and what people type. */
#include "base/text.h"
#include "console/unity/menu.h"
#include "console/unity/reading.h"
#include "fuzz/target.h"
#include <errno.h>
#include <hil/console/watch.h>
#include <hil/modbus/map.h>
#include <hil/rig/file.h>
#include <string.h>
#include <unistd.h>

static hil_result report_watch(hil_watch *watch, hili_buffer *report, hil_error **error)
{
    char *text;
    hil_error *verdict = NULL;
    hil_result result = hil_watch_check(watch, &verdict);
    hili_buffer_printf(report, "%s ", hil_result_name(result));
    hil_error_free(verdict);
    if (result == HIL_ERR_NO_MEMORY)
        return FAIL_MEMORY(error);
    MUST(result != HIL_OK || hil_watch_fault_count(watch) == 0);
    return fuzz_add_text(report, hil_watch_to_json(watch, &text, error), &text);
}

static hil_result read_log(const uint8_t *data, size_t size, size_t piece, hili_buffer *report,
                           hil_error **error)
{
    hil_watch *watch;
    TRY(hil_watch_new(&watch, error));
    for (size_t at = 0; at < size; at += piece)
        hil_watch_feed(watch, data + at, MIN(piece, size - at));
    hil_watch_finish(watch);
    hil_result result = report_watch(watch, report, error);
    hil_watch_free(watch);
    return result;
}

hil_result fuzz_crash(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    return fuzz_in_pieces(read_log, data, size, report, error);
}

static void report_menu(const hili_menu *menu, hili_buffer *report)
{
    for (size_t i = 0; !menu->broken && i < menu->count; i++) {
        const hil_unity_case *entry = &menu->entries[i].shown;
        char value[HILI_TAG_MAX];
        hili_choice choice = {HIL_SELECT_GROUP, (char *)entry->name};
        hili_buffer_printf(report, "%s %zu %d %d %s\n", entry->name, entry->step_count,
                           hili_tag_needs_fault(entry->tags), hili_choice_matches(&choice, entry),
                           hili_tag_value(entry->tags, "timeout", value) ? value : "");
    }
}

/* A run that nothing is held against has a summary, and that counts no failure. */
static void report_reading(const hili_reading *reading, hili_buffer *report)
{
    size_t before = report->size;
    hili_reading_doubt(reading, report);
    bool failed = report->size > before || report->failed;
    for (size_t i = 0; i < reading->count; i++) {
        const hili_outcome *outcome = &reading->outcomes[i];
        failed |= !outcome->decided || outcome->verdict == HIL_VERDICT_FAIL;
        hili_buffer_printf(report, "%s %d\n", hili_buffer_text(&outcome->name), outcome->verdict);
    }
    MUST(failed || (reading->summarised && !reading->failures && !reading->said_fail));
}

/* With an odd size, the output is that of the menu's case "a". */
hil_result fuzz_unity(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    hili_buffer text = {0};
    hili_reading reading = {.expected = size % 2 ? "a" : NULL};
    hili_menu menu = {0};
    errno = 0;
    hili_text_add_printable(&text, data, size);
    for (char *rest = (char *)text.data, *line; (line = strsep(&rest, "\n"));) {
        if (!reading.concluded)
            hili_reading_line(&reading, line, reading.offset + strlen(line) + 1);
        hili_menu_line(&menu, line);
    }
    report_menu(&menu, report);
    report_reading(&reading, report);
    bool starved = text.failed || reading.starved || (menu.broken && errno == ENOMEM);
    hili_menu_free(&menu);
    hili_reading_free(&reading);
    hili_buffer_free(&text);
    return starved ? FAIL_MEMORY(error) : HIL_OK;
}

hil_result fuzz_rig(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    fuzz_file file = fuzz_file_of(data, size);
    hil_rig *rig = NULL;
    char *text;
    hil_result result = hil_rig_load(file.path, &rig, error);
    close(file.fd);
    for (size_t i = 0; result == HIL_OK && hil_rig_board_at(rig, i); i++)
        result = fuzz_add_text(
            report, hil_rig_board_to_json(hil_rig_board_at(rig, i), &text, error), &text);
    hil_rig_free(rig);
    return result;
}

/* The size picks the addressing and the word order that the user states. */
hil_result fuzz_map(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    fuzz_file file = fuzz_file_of(data, size);
    hil_modbus_map *map = NULL;
    char *text;
    hil_result result = hil_modbus_map_load(file.path, size % 4, size % 5, &map, error);
    close(file.fd);
    if (result == HIL_OK)
        result = fuzz_add_text(report, hil_modbus_map_to_json(map, &text, error), &text);
    hil_modbus_map_free(map);
    return result;
}
