/* Judges firmware that runs its tests by itself. */
#include "base/util.h"
#include "console/unity/state.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For the word after a summary's counts, or for a summary after app_main() has returned. */
#define AFTERTHOUGHT HIL_SECOND

typedef struct audience {
    hil_unity *unity;
    hili_player *player;
    hili_reading *reading;
    hil_time settle;
    hil_time end;
    bool satisfied; /* a summary has come, and no case has begun since */
    uint64_t boots;
    hil_blame blame; /* for `why` */
    hili_buffer why; /* the run ended early */
} audience;

static void add_outcome(audience *on, const hili_outcome *outcome)
{
    hil_stream *stream = on->player->console->stream;
    bool last = outcome == on->reading->outcomes + on->reading->count - 1;
    hil_unity_result result = {.name = hili_buffer_text(&outcome->name),
                               .group = hili_buffer_text(&outcome->group),
                               .file = hili_buffer_text(&outcome->file),
                               .line = outcome->line,
                               .verdict = outcome->decided ? outcome->verdict : HIL_VERDICT_FAIL,
                               .message = hili_buffer_text(&outcome->message)};
    result.blame = result.verdict == HIL_VERDICT_FAIL ? HIL_BLAME_FIRMWARE : HIL_BLAME_NONE;
    bool cut_short = !outcome->decided && last && on->why.size;
    if (!outcome->decided) {
        result.message = cut_short ? hili_buffer_text(&on->why) : "it printed no result";
        result.blame = cut_short ? on->blame : HIL_BLAME_UNKNOWN;
    }
    hil_time began = hil_stream_time_of(stream, outcome->start);
    result.duration = began ? MAX(hil_stream_time_of(stream, outcome->end - 1) - began, 0) : 0;
    hili_buffer output = {0};
    hili_results_output(on->player, outcome->start, cut_short ? UINT64_MAX : outcome->end, &output);
    result.output = hili_buffer_text(&output);
    hili_results_add(on->unity, result);
    hili_buffer_free(&output);
}

/* A quiet fixture names only the cases that fail. */
static void add_unnamed(audience *on)
{
    const hili_reading *reading = on->reading;
    unsigned long passes = reading->tests - reading->failures - reading->ignored;
    for (unsigned long i = reading->count; i < reading->tests && i < reading->count + 100000; i++) {
        char name[48];
        snprintf(name, sizeof name, "(unnamed %lu)", i - reading->count + 1);
        bool passed = i - reading->count < passes;
        hili_results_add(
            on->unity, (hil_unity_result){.name = name,
                                          .verdict = passed ? HIL_VERDICT_PASS : HIL_VERDICT_SKIP});
    }
}

/* Turns the reading into results, and starts the next. */
static void conclude(audience *on)
{
    hili_reading *reading = on->reading;
    if (on->satisfied && !hili_reading_begun(reading) && !on->why.size)
        return;
    for (size_t i = 0; i < reading->count; i++)
        add_outcome(on, &reading->outcomes[i]);
    hili_buffer doubt = {0};
    hili_reading_doubt(reading, &doubt);
    bool charged = on->why.size && hili_reading_running(reading);
    uint64_t start = reading->count ? reading->outcomes[reading->count - 1].end : reading->start;
    if (on->why.size && !charged)
        hili_results_fail(on->unity, on->player, "(outside any case)", on->blame,
                          hili_buffer_text(&on->why), start);
    else if (doubt.size && !charged)
        hili_results_fail(on->unity, on->player, "(summary)",
                          reading->failures ? HIL_BLAME_FIRMWARE : HIL_BLAME_UNKNOWN,
                          hili_buffer_text(&doubt), reading->start);
    else if (!charged)
        add_unnamed(on);
    hili_buffer_free(&doubt);
    hili_reading_free(reading);
    reading->start = reading->offset = on->player->offset;
    on->satisfied = true;
}

static void allow(audience *on, hil_time span)
{
    on->end = hil_deadline_in(span, NULL).at;
}

/* Sets the time that the next line of Unity's may take. */
static void pace(audience *on)
{
    hili_reading *reading = on->reading;
    if (reading->concluded)
        conclude(on);
    bool resting = on->satisfied && !hili_reading_begun(reading) && !reading->announced;
    allow(on, reading->summarised ? AFTERTHOUGHT : resting ? on->settle : on->unity->timeout);
}

static void take_line(audience *on)
{
    hili_reading *reading = on->reading;
    const char *line = hili_buffer_text(&on->player->line);
    if (hili_reading_line(reading, line, on->player->offset))
        pace(on);
    else if (strstr(line, "Returned from app_main()") && reading->count &&
             !hili_reading_running(reading))
        allow(on, MIN(AFTERTHOUGHT, on->unity->timeout));
}

/* A fault, or a restart, before the end of the last line ends the run. */
static hil_result look_for_trouble(audience *on, bool all)
{
    hil_watch *watch = on->player->console->watch;
    hil_fault *fault;
    hil_boot boot;
    TRY(hili_player_fault(on->player, all, &fault, on->unity->deadline, on->unity->error));
    if (fault) {
        char *text = NULL;
        hil_fault_to_text(fault, &text, NULL);
        hili_buffer_printf(&on->why, "%s", text ? text : fault->text);
        on->blame = fault->blame;
        free(text);
        hil_fault_free(fault);
    } else if (!hil_watch_get_boot(watch, on->boots, &boot, NULL) &&
               boot.offset < on->player->offset) {
        on->boots++;
        on->blame = strcmp(boot.reset_reason, "power_on") ? HIL_BLAME_FIRMWARE : HIL_BLAME_UNKNOWN;
        if (hili_reading_begun(on->reading))
            hili_buffer_printf(&on->why,
                               "the board restarted (reset reason: %s) before the summary",
                               boot.reset_reason);
        else if (on->satisfied)
            on->end = 0; /* it would only run them all again */
    }
    return HIL_OK;
}

static hil_result listen(audience *on)
{
    hil_unity *unity = on->unity;
    pace(on);
    while (!on->why.size && hil_now() < on->end) {
        bool got;
        TRY(hili_player_next(on->player, &got, unity->error));
        TRY(look_for_trouble(on, !got));
        if (on->why.size || !on->end)
            break;
        if (got)
            take_line(on);
        else
            TRY(hili_players_sleep(on->player, 1, on->end, unity->deadline, unity->error));
    }
    return HIL_OK;
}

hil_result hili_unasked_judge(hil_unity *unity, hili_reading *reading, hil_time settle)
{
    hili_player *player = unity->players;
    audience on = {.unity = unity, .player = player, .reading = reading, .settle = settle};
    hil_boot boot;
    on.boots = hil_watch_boot_count(player->console->watch);
    while (on.boots && !hil_watch_get_boot(player->console->watch, on.boots - 1, &boot, NULL) &&
           boot.offset >= player->offset)
        on.boots--;
    hil_result result = listen(&on);
    if (!on.why.size && !on.satisfied && hili_player_flush(player))
        take_line(&on);
    if (result != HIL_OK) {
        hili_buffer_printf(&on.why, "%s", hil_error_message(*unity->error));
        on.blame = hil_error_blame(*unity->error);
    } else if (!on.why.size && hili_reading_running(reading)) {
        hili_buffer_printf(&on.why, "timed out after %.3g s", (double)unity->timeout / HIL_SECOND);
        on.blame = HIL_BLAME_FIRMWARE;
    }
    conclude(&on);
    hili_buffer_free(&on.why);
    return result;
}
