#include "modbus/sheet.h"
#include "base/util.h"
#include "format/lines.h"
#include <string.h>

#define DIGITS "0123456789"

static char *skip_blanks(const hili_sheet *sheet, char *text)
{
    return text + strspn(text, sheet->separator == '\t' ? " " : " \t");
}

/* RFC 4180. Returns what follows the closing quote, or NULL if there is none. */
static char *unquote(hili_sheet *sheet, char *cell)
{
    char *to = cell;
    for (char *from = cell + 1; *from; from++) {
        if (from[0] == '"' && from[1] != '"') {
            *to = 0;
            return skip_blanks(sheet, from + 1);
        }
        from += *from == '"';
        sheet->lines_read += *from == '\n';
        *to++ = *from;
    }
    return NULL;
}

static hil_result read_row(hili_sheet *sheet, hili_sheet_row *row, hil_error **error)
{
    const char ends[] = {sheet->separator, '\n', 0};
    row->line = ++sheet->lines_read;
    for (size_t column = 0;; column++) {
        char *cell = skip_blanks(sheet, sheet->rest);
        bool quoted = *cell == '"';
        char *end = quoted ? unquote(sheet, cell) : cell + strcspn(cell, ends);
        if (!end || (*end && !strchr(ends, *end)))
            return FAIL_USAGE(error, "line %u: a quote is not closed, or text follows it",
                              row->line);
        char mark = *end;
        *end = 0;
        sheet->rest = mark ? end + 1 : end;
        cell = quoted ? cell : hili_lines_trim(cell);
        if (column < HILI_SHEET_COLUMNS)
            row->cells[column] = cell;
        else if (*cell)
            return FAIL_USAGE(error, "line %u: more than %d columns", row->line,
                              HILI_SHEET_COLUMNS);
        if (*cell)
            row->count = column + 1;
        if (mark != sheet->separator)
            return HIL_OK;
    }
}

hil_result hili_sheet_next(hili_sheet *sheet, hili_sheet_row *row, hil_error **error)
{
    for (row->count = 0; !row->count && *sheet->rest;)
        TRY(read_row(sheet, row, error));
    return HIL_OK;
}

/* Whether the digits up to `end` are in groups of three, with one kind of mark between them. */
static bool is_grouped(const char *digits, const char *end)
{
    size_t first = strspn(digits, DIGITS);
    if (!first || first > 3 || *digits == '0')
        return false;
    const char *at = digits + first;
    while (at < end && *at == digits[first] && strspn(at + 1, DIGITS) == 3)
        at += 4;
    return at == end;
}

bool hili_sheet_has_decimal_comma(const char *text)
{
    text += *text == '-' || *text == '+';
    const char *comma = text + strspn(text, DIGITS ".");
    const char *end = comma + (*comma == ',' ? 1 + strspn(comma + 1, DIGITS) : 0);
    return comma > text && end > comma + 1 && !*end && !is_grouped(text, end);
}

hil_result hili_sheet_number(char *text, bool strict_point, hil_error **error)
{
    static const char minus_sign[] = "\xe2\x88\x92";
    if (strncmp(text, minus_sign, 3) == 0) {
        *text = '-';
        memmove(text + 1, text + 3, strlen(text + 3) + 1);
    }
    char *digits = text + (*text == '-' || *text == '+');
    char *end = digits + strspn(digits, DIGITS "., '");
    char *last = end;
    while (last > digits && strchr(DIGITS, last[-1]))
        last--;
    if (last == digits || (*end && *end != 'e' && *end != 'E'))
        return HIL_OK;
    last--;

    bool alone = last == digits + strspn(digits, DIGITS);
    bool grouped = !*end && is_grouped(digits, end);
    if (grouped && alone && (*last == ',' || (*last == '.' && strict_point)))
        return FAIL_USAGE(error,
                          "'%s' may have a decimal mark or a thousands separator; write it without "
                          "separators, or with one more 0 after the decimals",
                          text);
    if (alone && *last == '.')
        return HIL_OK;
    if (!grouped && (!strchr(".,", *last) || (!alone && !is_grouped(digits, last))))
        return HIL_OK;
    char *to = digits;
    for (const char *from = digits; *from; from++)
        if (from >= end || strchr(DIGITS, *from) || (from == last && !grouped))
            *to++ = (char)(from == last ? '.' : *from);
    *to = 0;
    return HIL_OK;
}
