/* Core dumps as a UART prints them: base64, each line padded by itself. */
#include "base/util.h"
#include "format/coredump.h"
#include "format/lines.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <string.h>

static const char start_marker[] = " CORE DUMP START =";
static const char end_marker[] = " CORE DUMP END =";

typedef struct text {
    const uint8_t *at, *end;
} text;

static const uint8_t *find(text within, const char *needle)
{
    return memmem(within.at, (size_t)(within.end - within.at), needle, strlen(needle));
}

static bool is_break(uint8_t byte)
{
    return byte == '\n' || byte == '\r';
}

static text next_line(text *rest)
{
    text line = {rest->at, rest->at};
    while (line.end < rest->end && !is_break(*line.end))
        line.end++;
    rest->at = line.end + (line.end < rest->end);
    return line;
}

/* Gives the last word of a line and how many it has. Colour codes count as white space. */
static size_t last_word(text line, text *word)
{
    size_t count = 0;
    while (line.at < line.end) {
        if (*line.at == '\033') {
            while (line.at < line.end && !isalpha(*line.at))
                line.at++;
            line.at += line.at < line.end;
        } else if (*line.at <= ' ') {
            line.at++;
        } else {
            word->at = line.at;
            while (line.at < line.end && *line.at > ' ')
                line.at++;
            word->end = line.at;
            count++;
        }
    }
    return count;
}

/* Other lines are passed over: the checksum tells whether one of them mattered. */
static void add_base64(hili_buffer *raw, text word)
{
    size_t length = (size_t)(word.end - word.at);
    if (length % 4 != 0 || !hili_buffer_reserve(raw, length))
        return;
    int decoded = EVP_DecodeBlock(raw->data + raw->size, word.at, (int)length);
    if (decoded >= 3)
        raw->size += (size_t)decoded - (word.end[-1] == '=') - (word.end[-2] == '=');
}

/* A monitor or a CI log puts the same number of words, such as a time, before every line. */
static void decode(text body, size_t prefix_words, hili_buffer *raw)
{
    while (body.at < body.end) {
        text word;
        size_t count = last_word(next_line(&body), &word);
        if (count == 1 || count == prefix_words + 1)
            add_base64(raw, word);
    }
}

static const uint8_t *line_start(text log, const uint8_t *at)
{
    while (at > log.at && !is_break(at[-1]))
        at--;
    return at;
}

static unsigned line_number(text log, const uint8_t *at)
{
    unsigned number = 1;
    for (; (log.at = memchr(log.at, '\n', (size_t)(at - log.at))); log.at++)
        number++;
    return number;
}

static hil_result extract(text log, size_t index, hili_buffer *raw, unsigned *line,
                          hil_error **error)
{
    const uint8_t *start = find(log, start_marker);
    text body = log;
    size_t prefix_words = 0;
    if (start || index > 0) {
        for (size_t i = 0; start && i < index; i++)
            start = find((text){start + 1, log.end}, start_marker);
        if (!start)
            return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "there is no core dump %zu",
                        index);
        text word;
        size_t words = last_word((text){line_start(log, start), start}, &word);
        prefix_words = MAX(words, 1) - 1; /* the bar before the marker may have been lost */
        body.at = start;
        next_line(&body);
    }
    *line = start ? line_number(log, start) : 1;
    const char *const enders[] = {end_marker, start_marker};
    for (size_t i = 0; i < COUNT(enders); i++) {
        const uint8_t *end = find(body, enders[i]);
        body.end = end ? line_start(body, end) : body.end;
    }
    decode(body, prefix_words, raw);
    if (raw->failed)
        return FAIL_MEMORY(error);
    if (!start && (raw->size < 8 || raw->data[3] != 0 || raw->data[7] != 0))
        return FAIL_USAGE(error, "neither a core dump nor a log with a CORE DUMP START line");
    return HIL_OK;
}

hil_result hili_coredump_from_text(const uint8_t *data, size_t size, size_t index, hili_buffer *raw,
                                   unsigned *line, hil_error **error)
{
    /* A log may hold NUL bytes from line noise, so only a byte order mark calls for decoding. */
    hili_buffer decoded = {0};
    if (size > 3 && (data[0] >= 0xFE || data[0] == 0xEF) &&
        hili_lines_decode(data, size, &decoded, NULL) == HIL_OK) {
        data = decoded.data;
        size = decoded.size;
    }
    hil_result result = decoded.failed
                            ? FAIL_MEMORY(error)
                            : extract((text){data, data + size}, index, raw, line, error);
    hili_buffer_free(&decoded);
    return result;
}
