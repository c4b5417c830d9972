#include "format/hex.h"

#include "base/util.h"
#include "format/lines.h"

#include <stdlib.h>
#include <string.h>

enum { DATA, END, SEGMENT_BASE, SEGMENT_START, LINEAR_BASE, LINEAR_START };
enum { RUNS_MAX = 1 << 20 };
enum { OVERHEAD = 5, RECORD_MAX = OVERHEAD + 255 }; /* length, address, type and checksum */

typedef struct reader {
    hili_hex_file *file;
    uint32_t base;
    bool ended;
} reader;

hil_result hili_hex_probe(const uint8_t *data, size_t size, bool *out, hil_error **error)
{
    hili_buffer text = {0};
    bool found = false;
    hil_result result = hili_lines_decode(data, MIN(size, (size_t)128), &text, NULL);
    if (result == HIL_OK) {
        const char *start = hili_buffer_text(&text);
        start += strspn(start, " \t\n");
        found =
            *start == ':' && strspn(start + 1, "0123456789abcdefABCDEF") >= (size_t)2 * OVERHEAD;
    }
    hili_buffer_free(&text);
    *out = found;
    return result == HIL_ERR_NO_MEMORY ? FAIL_MEMORY(error) : HIL_OK;
}

static int digit(char character)
{
    if (character >= '0' && character <= '9')
        return character - '0';
    character |= 0x20;
    return character >= 'a' && character <= 'f' ? character - 'a' + 10 : -1;
}

static hil_result decode(const char *line, uint8_t record[RECORD_MAX], hil_error **error)
{
    if (*line++ != ':')
        return FAIL_USAGE(error, "an Intel HEX record must start with ':'");
    size_t size = 0;
    uint8_t sum = 0;
    for (; line[0] && line[1] && size < RECORD_MAX; line += 2) {
        int high = digit(line[0]);
        int low = digit(line[1]);
        if (high < 0 || low < 0)
            return FAIL_USAGE(error, "'%.2s' is not a hex byte", line);
        record[size] = (uint8_t)(high << 4 | low);
        sum += record[size++];
    }
    if (*line || size < OVERHEAD || size != (size_t)OVERHEAD + record[0])
        return FAIL_USAGE(error, "the record's length does not match its byte count");
    return sum ? FAIL_USAGE(error, "the record's checksum is wrong") : HIL_OK;
}

static uint64_t end_of(const hili_hex_run *run)
{
    return (uint64_t)run->address + run->bytes.size;
}

static hil_result add_data(hili_hex_file *file, uint32_t address, const uint8_t *data, size_t size,
                           hil_error **error)
{
    hili_hex_run *run = file->count ? &file->runs[file->count - 1] : NULL;
    if (!run || end_of(run) != address) {
        if (file->count == RUNS_MAX)
            return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE,
                        "the address jumps more than %d times", RUNS_MAX);
        run = hili_array_push(&file->runs, &file->count, sizeof *run);
        if (!run)
            return FAIL_MEMORY(error);
        run->address = address;
    }
    hili_buffer_add(&run->bytes, data, size);
    return run->bytes.failed ? FAIL_MEMORY(error) : HIL_OK;
}

static hil_result read_record(reader *self, const char *line, hil_error **error)
{
    uint8_t record[RECORD_MAX] = {0};
    TRY(decode(line, record, error));
    if (self->ended)
        return FAIL_USAGE(error, "a record follows the end-of-file record");
    uint32_t address = self->base + (uint32_t)(record[1] << 8 | record[2]);
    switch (record[3]) {
    case DATA:
        return record[0] ? add_data(self->file, address, record + 4, record[0], error) : HIL_OK;
    case END: self->ended = true; return HIL_OK;
    case SEGMENT_BASE:
    case LINEAR_BASE:
        self->base = (uint32_t)(record[4] << 8 | record[5]) << (record[3] == LINEAR_BASE ? 16 : 4);
        return record[0] == 2 ? HIL_OK : FAIL_USAGE(error, "an address record must have 2 bytes");
    case SEGMENT_START:
    case LINEAR_START: return HIL_OK;
    default: return FAIL_USAGE(error, "unknown record type %u", record[3]);
    }
}

static int by_address(const void *first, const void *second)
{
    const hili_hex_run *a = first;
    const hili_hex_run *b = second;
    return (a->address > b->address) - (a->address < b->address);
}

/* Records may come in any order. */
static hil_result join_runs(hili_hex_file *file, hil_error **error)
{
    qsort(file->runs, file->count, sizeof *file->runs, by_address);
    hili_hex_run *last = file->runs;
    for (size_t i = 1; i < file->count; i++) {
        hili_hex_run *next = &file->runs[i];
        if (next->address < end_of(last))
            return FAIL_USAGE(error, "two records overlap at 0x%x", next->address);
        if (next->address == end_of(last)) {
            hili_buffer_add(&last->bytes, next->bytes.data, next->bytes.size);
            hili_buffer_free(&next->bytes);
        } else if (++last != next) {
            *last = *next;
            *next = (hili_hex_run){0};
        }
        if (last->bytes.failed)
            return FAIL_MEMORY(error);
    }
    file->count = (size_t)(last - file->runs) + 1;
    return HIL_OK;
}

hil_result hili_hex_parse(const void *data, size_t size, hili_hex_file *file, hil_error **error)
{
    reader self = {.file = file};
    hili_buffer text = {0};
    hil_result result = hili_lines_decode(data, size, &text, error);
    char *rest = (char *)text.data;
    char *line;
    for (unsigned number = 1; result == HIL_OK && (line = hili_lines_next(&rest)); number++) {
        /* 0x1A is the end-of-file mark of DOS. */
        if (*line && *line != 0x1A && (result = read_record(&self, line, error)) != HIL_OK)
            hil_error_prefix(error, "line %u", number);
    }
    hili_buffer_free(&text);
    TRY(result);
    if (size == 0)
        return FAIL_USAGE(error, "it is empty");
    if (!self.ended)
        return FAIL_USAGE(error, "truncated: the end-of-file record is missing");
    return file->count ? join_runs(file, error) : FAIL_USAGE(error, "it holds no data records");
}

void hili_hex_free(hili_hex_file *file)
{
    for (size_t i = 0; i < file->count; i++)
        hili_buffer_free(&file->runs[i].bytes);
    free(file->runs);
}
