/* The results of runs, and the verdict on them. */
#include "base/util.h"
#include "console/unity/state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OUTPUT_END = 128 << 10, NAMED_MAX = 10 };

static const char *copy(hil_unity *unity, const char *text)
{
    char *safe = NULL;
    text = text ? text : "";
    unity->starved |= hil_text_printable(text, strlen(text), &safe, NULL) != HIL_OK;
    return safe;
}

void hili_result_free(hil_unity_result *result)
{
    const char *texts[] = {result->name, result->group, result->file, result->message,
                           result->output};
    for (size_t i = 0; i < COUNT(texts); i++)
        free((char *)texts[i]);
}

const char *hil_verdict_name(hil_verdict verdict)
{
    return verdict == HIL_VERDICT_PASS ? "pass" : verdict == HIL_VERDICT_SKIP ? "skip" : "fail";
}

void hili_results_add(hil_unity *unity, hil_unity_result result)
{
    result.name = copy(unity, result.name);
    result.group = copy(unity, result.group);
    result.file = copy(unity, result.file);
    result.message = copy(unity, result.message);
    result.output = copy(unity, result.output);
    hil_unity_result *slot = unity->starved ? NULL
                                            : hili_array_push((void *)&unity->results,
                                                              &unity->result_count, sizeof result);
    if (!slot) {
        unity->starved = true;
        hili_result_free(&result);
        return;
    }
    *slot = result;
    hili_log(&unity->logger, HIL_LOG_INFO, "%s  %s%s%.*s", hil_verdict_name(result.verdict),
             result.name, *result.message ? ": " : "", (int)strcspn(result.message, "\n"),
             result.message);
}

static void add_text(const hili_player *player, uint64_t start, uint64_t end, hili_buffer *into)
{
    char *text = NULL;
    if (hil_console_text(player->console, start, end, &text, NULL) == HIL_OK)
        hili_buffer_add(into, text, strlen(text));
    free(text);
}

void hili_results_output(const hili_player *player, uint64_t start, uint64_t end, hili_buffer *into)
{
    uint64_t last = hil_stream_end(player->console->stream);
    end = MIN(end, last);
    if (end > start + 2 * OUTPUT_END) {
        add_text(player, start, start + OUTPUT_END, into);
        hili_buffer_printf(into, "\n--- %" PRIu64 " bytes left out\n",
                           end - start - 2 * OUTPUT_END);
        start = end - OUTPUT_END;
    }
    add_text(player, start, end, into);
}

void hili_results_fail(hil_unity *unity, const hili_player *player, const char *name,
                       hil_blame blame, const char *message, uint64_t start)
{
    hili_buffer output = {0};
    if (player)
        hili_results_output(player, start, UINT64_MAX, &output);
    hili_results_add(unity, (hil_unity_result){.name = name,
                                               .verdict = HIL_VERDICT_FAIL,
                                               .blame = blame,
                                               .message = message,
                                               .output = hili_buffer_text(&output)});
    hili_buffer_free(&output);
}

void hil_unity_add_failure(hil_unity *unity, const char *name, const hil_error *failure)
{
    hili_results_fail(unity, NULL, name, hil_error_blame(failure), hil_error_message(failure), 0);
}

/* A retry is safe only if nothing but the rig has failed. */
static hil_blame graver(hil_blame a, hil_blame b)
{
    static const int ranks[] = {[HIL_BLAME_RIG] = 1,
                                [HIL_BLAME_USAGE] = 2,
                                [HIL_BLAME_UNKNOWN] = 3,
                                [HIL_BLAME_FIRMWARE] = 4};
    return ranks[b] > ranks[a] ? b : a;
}

hil_result hili_results_judge(hil_unity *unity, size_t first, const hil_error *failure,
                              hil_error **error)
{
    size_t counts[3] = {0};
    hil_blame blame = hil_error_blame(failure);
    hili_buffer names = {0};
    for (const hil_unity_result *one = unity->results + first;
         first < unity->result_count && one < unity->results + unity->result_count; one++) {
        blame = graver(blame, one->blame);
        if (counts[one->verdict]++ < NAMED_MAX && one->verdict == HIL_VERDICT_FAIL &&
            strcmp(one->message, hil_error_message(failure)) != 0)
            hili_buffer_printf(&names, "\n%s: %s", one->name, one->message);
        else if (one->verdict == HIL_VERDICT_FAIL && !failure && counts[one->verdict] <= NAMED_MAX)
            hili_buffer_printf(&names, "\n%s", one->name);
    }
    size_t failed = counts[HIL_VERDICT_FAIL];
    hil_result result = HIL_OK;
    if (failure) {
        result = FAIL(error, hil_error_code(failure), blame, "%s%s", hil_error_message(failure),
                      hili_buffer_text(&names));
    } else if (unity->starved) {
        result = FAIL_MEMORY(error);
    } else if (failed) {
        result = FAIL(error, HIL_ERR_FAILED, blame, "%zu failed, %zu passed, %zu skipped%s", failed,
                      counts[HIL_VERDICT_PASS], counts[HIL_VERDICT_SKIP], hili_buffer_text(&names));
    } else if (!counts[HIL_VERDICT_PASS] && !unity->only_case) {
        hili_buffer_printf(&names, "no case passed, so nothing is proven; %zu skipped",
                           counts[HIL_VERDICT_SKIP]);
        hili_results_fail(unity, NULL, "(run)", HIL_BLAME_UNKNOWN, hili_buffer_text(&names), 0);
        result = FAIL(error, HIL_ERR_FAILED, HIL_BLAME_UNKNOWN, "%s", hili_buffer_text(&names));
    }
    hili_buffer_free(&names);
    return result;
}

size_t hil_unity_result_count(const hil_unity *unity)
{
    return unity->result_count;
}

const hil_unity_result *hil_unity_get_result(const hil_unity *unity, size_t index)
{
    return index < unity->result_count ? &unity->results[index] : NULL;
}
