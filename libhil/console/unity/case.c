/* Runs one case of the menu, through all its stages or on all its boards, and judges it. */
#include "base/util.h"
#include "console/unity/state.h"
#include <stdlib.h>
#include <string.h>

typedef struct judgement {
    hil_verdict verdict;
    hil_blame blame;
    hili_buffer message, file;
    unsigned line;
} judgement;

static hil_unity_result result_for(const hil_unity_case *entry, char group[HILI_TAG_MAX])
{
    bool found = false;
    for (const char *tags = entry->tags; !found && hili_tag_next(&tags, group);)
        found = !strchr(group, '=');
    return (hil_unity_result){.name = entry->name, .group = found ? group : ""};
}

void hili_case_omit(hil_unity *unity, const hil_unity_case *entry, hil_blame blame, const char *why)
{
    char group[HILI_TAG_MAX];
    hil_unity_result result = result_for(entry, group);
    result.verdict = blame ? HIL_VERDICT_FAIL : HIL_VERDICT_SKIP;
    result.blame = blame;
    result.message = why;
    hili_results_add(unity, result);
}

static hil_time timeout_for(const hil_unity *unity, const hil_unity_case *entry)
{
    char value[HILI_TAG_MAX];
    hil_time span = unity->case_timeout;
    if (span <= 0 && hili_tag_value(entry->tags, "timeout", value))
        hil_duration_parse(value, &span, NULL);
    return span > 0 ? span : unity->timeout;
}

/* Whether a reboot is how this part was meant to end. */
static bool may_reboot(const hili_player *player, const hili_part *part, hil_boot *boot)
{
    hil_watch *watch = player->console->watch;
    const hil_unity_case *entry = part->entry;
    hil_watch_get_boot(watch, hil_watch_boot_count(watch) - 1, boot, NULL);
    if (entry->type == HIL_CASE_MULTI_STAGE && part->step < entry->step_count)
        return true;
    if (entry->type != HIL_CASE_NORMAL)
        return false;
    return hili_tag_needs_fault(entry->tags) ? part->faulted_as_declared
                                             : hili_tag_declares_boot(entry->tags, boot);
}

/* Appends why a part proves nothing, if so, and gives the blame for that. */
static hil_blame explain(const hili_player *player, const hili_part *part, hil_time timeout,
                         hili_buffer *why)
{
    char *text = NULL;
    hil_boot boot = {.reset_reason = "unknown"};
    size_t before = why->size;
    switch (part->ending) {
    case HILI_PLAYING: return HIL_BLAME_NONE; /* another board has ended the case */
    case HILI_CRASHED:
        hil_fault_to_text(part->crash, &text, NULL);
        hili_buffer_printf(why, "%s", text ? text : part->crash->text);
        free(text);
        return part->crash->blame;
    case HILI_HUNG:
        hili_buffer_printf(why, "timed out after %.3g s", (double)timeout / HIL_SECOND);
        return HIL_BLAME_FIRMWARE;
    case HILI_DEAF:
        hili_buffer_printf(why, "the board did not answer the command to run it");
        return HIL_BLAME_UNKNOWN;
    case HILI_REBOOTED:
        if (may_reboot(player, part, &boot) && !part->reading.summarised)
            return HIL_BLAME_NONE;
        if (part->reading.summarised)
            break;
        hili_buffer_printf(why, "the board restarted (reset reason: %s) before the case had ended",
                           boot.reset_reason);
        return strcmp(boot.reset_reason, "power_on") ? HIL_BLAME_FIRMWARE : HIL_BLAME_UNKNOWN;
    default: break;
    }
    hili_reading_doubt(&part->reading, why);
    return why->size == before      ? HIL_BLAME_NONE
           : part->reading.failures ? HIL_BLAME_FIRMWARE
                                    : HIL_BLAME_UNKNOWN;
}

static void judge(judgement *whole, const hili_player *player, const hili_part *part,
                  hil_time timeout)
{
    const hili_outcome *outcome = part->reading.count ? part->reading.outcomes : NULL;
    hil_verdict verdict = outcome ? outcome->verdict : HIL_VERDICT_PASS;
    hili_buffer why = {0};
    hil_blame blame = explain(player, part, timeout, &why);
    if (verdict == HIL_VERDICT_FAIL)
        blame = HIL_BLAME_FIRMWARE;
    verdict = blame ? HIL_VERDICT_FAIL : verdict;
    if (outcome && whole->verdict != HIL_VERDICT_FAIL) {
        whole->file.size = 0;
        hili_buffer_add(&whole->file, outcome->file.data, outcome->file.size);
        whole->line = outcome->line;
    }
    if (verdict != HIL_VERDICT_PASS) {
        const char *said = outcome ? hili_buffer_text(&outcome->message) : "";
        hili_buffer_printf(&whole->message, "%s", whole->message.size ? "; " : "");
        if (part->step)
            hili_buffer_printf(&whole->message, "%s %zu: ",
                               part->entry->type == HIL_CASE_MULTI_STAGE ? "stage" : "board",
                               part->step);
        hili_buffer_printf(&whole->message, "%s%s%s", said, *said && why.size ? "; then " : "",
                           hili_buffer_text(&why));
        whole->verdict = whole->verdict == HIL_VERDICT_FAIL ? HIL_VERDICT_FAIL : verdict;
        whole->blame = whole->blame ? whole->blame : blame;
    }
    hili_buffer_free(&why);
}

static hil_result play_and_judge(hil_unity *unity, hili_part *parts, size_t count, judgement *whole)
{
    hil_time timeout = timeout_for(unity, parts[0].entry);
    hil_result result = hili_stage_play(unity, parts, count, timeout);
    for (size_t i = 0; i < count; i++) {
        hili_player *player = &unity->players[i];
        judge(whole, player, &parts[i], timeout);
        /* Such a case prints the prompt and then restarts the board. */
        if (parts[i].ending == HILI_PROMPTED && strstr(parts[i].entry->tags, "[leaks")) {
            player->ready = false;
            player->restarting = true;
        }
        hili_reading_free(&parts[i].reading);
        hil_fault_free(parts[i].crash);
    }
    return result;
}

static hil_result run_stages(hil_unity *unity, const hil_unity_case *entry, judgement *whole)
{
    size_t count = entry->step_count;
    for (size_t step = count > 0; step <= count && whole->verdict == HIL_VERDICT_PASS; step++) {
        hili_part part = {
            .entry = entry, .step = step, .spared_faults = step < count ? unity->stage_faults : 0};
        size_t results = unity->result_count;
        if (step > 1)
            TRY(hili_ready_ensure(unity, unity->players, false));
        if (unity->result_count > results) {
            hili_buffer_printf(&whole->message, "the board crashed before stage %zu", step);
            whole->verdict = HIL_VERDICT_FAIL;
            whole->blame = HIL_BLAME_FIRMWARE;
            break;
        }
        TRY(play_and_judge(unity, &part, 1, whole));
    }
    return HIL_OK;
}

/* The same case in a board's own menu. Numbers differ between builds. */
static const hil_unity_case *counterpart(const hili_menu *menu, const hil_unity_case *entry)
{
    const hil_unity_case *found = NULL;
    for (size_t i = 0; i < menu->count; i++) {
        const hil_unity_case *other = &menu->entries[i].shown;
        if (!strcmp(other->name, entry->name) && other->step_count == entry->step_count &&
            (!found || other->number == entry->number))
            found = other;
    }
    return found;
}

static hil_result run_devices(hil_unity *unity, const hil_unity_case *entry, judgement *whole)
{
    hili_part parts[HIL_UNITY_BOARDS_MAX] = {{.entry = entry}};
    for (size_t i = 0; i < entry->step_count; i++) {
        parts[i] = (hili_part){.entry = counterpart(&unity->menus[i], entry), .step = i + 1};
        if (!parts[i].entry) {
            hili_buffer_printf(&whole->message, "board %zu's firmware does not have it", i + 1);
            whole->verdict = HIL_VERDICT_FAIL;
            whole->blame = HIL_BLAME_USAGE;
            return HIL_OK;
        }
    }
    return play_and_judge(unity, parts, entry->step_count, whole);
}

static hil_result prepare(hil_unity *unity, size_t boards)
{
    for (size_t i = 0; i < boards; i++) {
        if (!unity->menus[i].count)
            TRY(hili_ready_list(unity, i, NULL));
        TRY(hili_ready_ensure(unity, &unity->players[i], unity->reset_each));
    }
    return HIL_OK;
}

static void gather_output(hil_unity *unity, const uint64_t *starts, size_t boards, bool failed,
                          hili_buffer *into)
{
    for (size_t i = 0; i < boards; i++) {
        const hili_player *player = &unity->players[i];
        if (boards > 1)
            hili_buffer_printf(into, "--- board %zu\n", i + 1);
        /* A crash's report lies beyond the last line that was read. */
        hili_results_output(player, starts[i],
                            failed && !player->ready ? UINT64_MAX : player->offset, into);
    }
}

hil_result hili_case_run(hil_unity *unity, const hil_unity_case *entry)
{
    bool devices = entry->type == HIL_CASE_MULTI_DEVICE;
    size_t boards = devices ? entry->step_count : 1;
    hil_result ran = prepare(unity, boards);
    if (ran != HIL_OK) {
        hili_case_omit(unity, entry, hil_error_blame(*unity->error), "not run");
        return ran;
    }
    uint64_t starts[HIL_UNITY_BOARDS_MAX];
    for (size_t i = 0; i < boards; i++)
        starts[i] = unity->players[i].offset;
    judgement whole = {.verdict = HIL_VERDICT_PASS};
    hil_time began = hil_now();
    ran = devices ? run_devices(unity, entry, &whole) : run_stages(unity, entry, &whole);
    if (ran != HIL_OK && whole.verdict != HIL_VERDICT_FAIL) {
        hili_buffer_printf(&whole.message, "%s", hil_error_message(*unity->error));
        whole.verdict = HIL_VERDICT_FAIL;
        whole.blame = hil_error_blame(*unity->error);
    }

    char group[HILI_TAG_MAX];
    hili_buffer output = {0};
    gather_output(unity, starts, boards, whole.verdict == HIL_VERDICT_FAIL, &output);
    hil_unity_result result = result_for(entry, group);
    result.file = hili_buffer_text(&whole.file);
    result.line = whole.line;
    result.verdict = whole.verdict;
    result.blame = whole.blame;
    result.message = hili_buffer_text(&whole.message);
    result.output = hili_buffer_text(&output);
    result.duration = hil_now() - began;
    hili_results_add(unity, result);
    hili_buffer_free(&output);
    hili_buffer_free(&whole.message);
    hili_buffer_free(&whole.file);
    return ran;
}
