/* Writing events. Each is one write() to a file in append mode, so writers never interleave. */
#include "rig/evidence/journal.h"
#include "base/redact.h"
#include "base/text.h"
#include "base/util.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

uint64_t hili_evidence_random(void)
{
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, GRND_NONBLOCK) != sizeof bits)
        bits = (uint64_t)hil_now() * 0x9e3779b97f4a7c15U ^ (uint64_t)gettid();
    return bits;
}

hil_result hil_evidence_status(hil_evidence *evidence, hil_error **error)
{
    /* The failure never changes once the flag is up. */
    return evidence->failed ? hili_failure(hil_error_copy(error, evidence->failure)) : HIL_OK;
}

hil_result hili_evidence_fail(hil_evidence *evidence, int number, hil_error **error)
{
    pthread_mutex_lock(&evidence->lock);
    hil_error_set_errno(&evidence->failure, number, HIL_BLAME_RIG,
                        "cannot keep evidence in %s (free some space there, or set "
                        "HIL_EVIDENCE_DIR to another folder)",
                        evidence->path);
    evidence->failed = true;
    pthread_mutex_unlock(&evidence->lock);
    return hili_failure(hil_evidence_status(evidence, error));
}

/* Returns an errno or 0. */
static int write_all(int fd, const uint8_t *data, size_t size)
{
    while (size) {
        ssize_t count = write(fd, data, size);
        if (count < 0 && errno != EINTR)
            return errno;
        data += MAX(count, 0);
        size -= (size_t)MAX(count, 0);
    }
    return 0;
}

hil_result hili_evidence_append(hil_evidence *evidence, int fd, const void *data, size_t size,
                                hil_error **error)
{
    TRY(hil_evidence_status(evidence, error));
    int number = write_all(fd, data, size);
    return number ? hili_evidence_fail(evidence, number, error) : HIL_OK;
}

static void add_text(hili_buffer *line, const char *key, const char *text)
{
    if (!text)
        return;
    /* Masked before it is cut, which could part a password from its '@'. */
    char *masked = NULL;
    hil_text_redact(text, &masked, NULL);
    json_t *value = masked ? hili_json_bytes(masked, strnlen(masked, HILI_TEXT_MAX)) : NULL;
    hili_buffer_printf(line, ",\"%s\":", key);
    hili_json_add(line, value);
    free(masked);
}

/* The first members have a fixed order, so that a reader can skim lines without parsing them. */
static void format(hili_buffer *line, const hil_evidence *evidence, const char *board,
                   const hili_news *news)
{
    int64_t micros = ((news->time ? news->time : hil_now()) - evidence->origin) / HIL_US;
    hili_buffer_printf(line,
                       "{\"t\":%s%" PRId64 ".%06" PRId64 ",\"by\":%" PRIu32 ",\"kind\":\"%s\"",
                       micros < 0 ? "-" : "", imaxabs(micros) / 1000000, imaxabs(micros) % 1000000,
                       evidence->writer, news->kind);
    add_text(line, "blame", news->blame ? hil_blame_name(news->blame) : NULL);
    add_text(line, "board", board);
    add_text(line, "text", news->text ? news->text : "");
    size_t plain = line->size;
    if (news->json && strlen(news->json) <= 2 * (size_t)HILI_DATA_MAX)
        hili_buffer_printf(line, ",\"data\":%s", news->json);
    hili_buffer_add(line, "}\n", 2);
    if (!line->failed)
        hili_redact((char *)line->data + plain, line->size - plain, false);
}

/* Call with the lock held. Returns an errno or 0. */
static int write_line(hil_evidence *evidence, const hili_buffer *line, bool last_words)
{
    if (evidence->failed && !last_words)
        return 0;
    if (evidence->failed && evidence->reserve >= 0) {
        close(evidence->reserve);
        evidence->reserve = -1;
    }
    return line->failed ? ENOMEM : write_all(evidence->journal, line->data, line->size);
}

hil_result hili_evidence_write(hil_evidence *evidence, const char *board, const hili_news *news,
                               hil_error **error)
{
    hili_buffer line = {0};
    format(&line, evidence, board, news);
    bool last_words = strcmp(news->kind, "verdict") == 0 || strcmp(news->kind, "exit") == 0;
    pthread_mutex_lock(&evidence->lock);
    int number = write_line(evidence, &line, last_words);
    pthread_mutex_unlock(&evidence->lock);
    hili_buffer_free(&line);
    return number ? hili_evidence_fail(evidence, number, error)
                  : hil_evidence_status(evidence, error);
}

hil_result hili_evidence_write_data(hil_evidence *evidence, const char *board, hili_news news,
                                    json_t *data, hil_error **error)
{
    char *json = data ? hili_json_dump(data, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    json_decref(data);
    if (!json)
        return hili_evidence_fail(evidence, ENOMEM, error);
    news.json = json;
    hil_result result = hili_evidence_write(evidence, board, &news, error);
    free(json);
    return result;
}

hil_result hili_evidence_parse(const char *json, json_t **out, hil_error **error)
{
    if (json && strlen(json) > HILI_DATA_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                    "an event's details are at most 1 MiB; attach them as a file");
    json_error_t why = {.text = "it is not an object"};
    json_t *value;
    json = json ? json : "{}";
    TRY(hili_json_parse(json, strlen(json), JSON_ALLOW_NUL, &why, &value, error));
    if (json_is_object(value)) {
        *out = value;
        return HIL_OK;
    }
    json_decref(value);
    return FAIL_USAGE(error, "an event's details must be a JSON object%s%s", *why.text ? ": " : "",
                      why.text);
}
