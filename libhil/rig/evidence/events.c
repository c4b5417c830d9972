/* What a caller puts on the timeline: events, steps and the verdict. */
#include "base/util.h"
#include "rig/evidence/journal.h"
#include <string.h>

static hil_result check_word(const char *what, const char *word, hil_error **error)
{
    size_t size = word ? strlen(word) : 0;
    if (!size || size >= HILI_KIND_SIZE ||
        word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return FAIL_USAGE(error, "%s is 1 to %d of a-z, 0-9 and _, not '%s'", what,
                          HILI_KIND_SIZE - 1, word ? word : "");
    return HIL_OK;
}

static hil_result check_kind(const char *kind, hil_error **error)
{
    static const char *const reserved[] = {"run", "start",   "exit",   "verdict", "begin",
                                           "end", "capture", "series", "align",   "file"};
    TRY(check_word("an event's kind", kind, error));
    for (size_t i = 0; i < COUNT(reserved); i++)
        if (strcmp(kind, reserved[i]) == 0)
            return FAIL_USAGE(error, "the evidence format keeps the kind '%s' for itself", kind);
    return HIL_OK;
}

hil_result hil_evidence_add(hil_evidence *evidence, hil_time time, const char *kind,
                            const char *board, hil_blame blame, const char *text, const char *json,
                            hil_error **error)
{
    TRY(check_kind(kind, error));
    hili_news news = {.time = time, .kind = kind, .text = text, .blame = blame};
    if (!json)
        return hili_evidence_write(evidence, board, &news, error);
    json_t *data;
    TRY(hili_evidence_parse(json, &data, error));
    return hili_evidence_write_data(evidence, board, news, data, error);
}

hil_result hil_evidence_begin(hil_evidence *evidence, const char *kind, const char *board,
                              const char *name, uint64_t *out, hil_error **error)
{
    TRY(check_word("a step's kind", kind, error));
    uint64_t step = hili_evidence_random() >> 12; /* exact as a double, for any JSON reader */
    TRY(hili_evidence_write_data(evidence, board, (hili_news){.kind = "begin", .text = name},
                                 json_pack("{sI ss}", "step", (json_int_t)step, "kind", kind),
                                 error));
    *out = step;
    return HIL_OK;
}

hil_result hil_evidence_end(hil_evidence *evidence, uint64_t step, hil_blame blame,
                            const char *outcome, const char *summary, hil_error **error)
{
    if (!outcome)
        outcome = blame ? "failed" : "passed";
    TRY(check_word("a step's outcome", outcome, error));
    return hili_evidence_write_data(
        evidence, NULL, (hili_news){.kind = "end", .text = summary, .blame = blame},
        json_pack("{sI ss}", "step", (json_int_t)step, "outcome", outcome), error);
}

hil_result hil_evidence_finish(hil_evidence *evidence, hil_blame blame, const char *summary,
                               hil_error **error)
{
    hili_news verdict = {.kind = "verdict", .text = summary, .blame = blame};
    if (!evidence->failed && hili_evidence_write(evidence, NULL, &verdict, NULL) == HIL_OK)
        return HIL_OK;
    /* A failure that was seen stands: as the rig's, it would be retried. */
    if (!blame) {
        verdict.blame = HIL_BLAME_RIG;
        verdict.text = hil_error_message(evidence->failure);
    }
    return hili_evidence_write(evidence, NULL, &verdict, error);
}
