/* Which column holds a map's addresses, and how it counts. */
#include "base/text.h"
#include "base/util.h"
#include "modbus/frame.h"
#include "modbus/rows.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct number {
    unsigned long value;
    size_t digits;
    bool hex;
} number;

static bool read_number(const char *text, bool hex, number *out)
{
    size_t length = strlen(text);
    bool prefixed = strncasecmp(text, "0x", 2) == 0;
    bool suffixed = length && (text[length - 1] == 'h' || text[length - 1] == 'H');
    *out = (number){.hex = hex || prefixed || suffixed};
    text += prefixed ? 2 : 0;
    out->digits = strspn(text, out->hex ? "0123456789abcdefABCDEF" : "0123456789");
    out->value = strtoul(text, NULL, out->hex ? 16 : 10);
    const char *rest = text + out->digits + suffixed;
    if (!out->digits || out->digits > 8 || !*rest || out->hex)
        return out->digits && out->digits <= 8 && !*rest;
    /* A column of floats exports 40001 as 40001.0 or 4.0001E+04. */
    char *end;
    double real = hili_strtod(text, &end);
    if (*end || real > UINT32_MAX || (strspn(rest, ".0") == 4 && !rest[4]))
        return false;
    out->value = (unsigned long)real;
    out->digits = MAX(out->digits, (size_t)snprintf(NULL, 0, "%lu", out->value));
    return (double)out->value == real;
}

/* Reads 40001 or 400001, if that fits what else the row says. A spreadsheet drops a coil's zeros.
 */
static bool read_modicon(const hili_row *row, const number *address, hil_modbus_table *table,
                         unsigned long *start)
{
    static const int tables[] = {HIL_MODBUS_COILS, HIL_MODBUS_DISCRETE_INPUTS, -1,
                                 HIL_MODBUS_INPUT_REGISTERS, HIL_MODBUS_HOLDING_REGISTERS};
    unsigned long unit = address->digits >= 6 ? 100000 : 10000;
    unsigned long prefix = address->value / unit;
    *start = address->value % unit - 1;
    if (address->hex || prefix >= COUNT(tables) || tables[prefix] < 0 || *start > UINT16_MAX)
        return false;
    *table = (hil_modbus_table)tables[prefix];
    if (row->has_table)
        return *table == row->point.table;
    return !hili_modbus_is_bits(*table) || !row->has_type ||
           row->point.type == HIL_MODBUS_TYPE_BOOL;
}

typedef struct survey {
    const hili_row *unreadable;
    const hili_row *modicon; /* the first that looks like 40001 */
    const hili_row *plain;   /* the first that cannot be */
    unsigned tables;         /* those that the former have, as bits */
    bool decisive;           /* one of the former has no other reading */
    bool from_zero;
} survey;

static survey look_over(const hili_rows *rows, hili_column column)
{
    survey found = {0};
    for (const hili_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        number address;
        hil_modbus_table table;
        unsigned long start;
        if (!read_number(row->cells[column], rows->columns.hex[column], &address)) {
            found.unreadable = row;
            break;
        }
        found.from_zero |= address.hex || !address.value;
        if (!read_modicon(row, &address, &table, &start)) {
            found.plain = found.plain ? found.plain : row;
        } else if (address.digits >= 5) {
            found.modicon = found.modicon ? found.modicon : row;
            found.tables |= 1U << table;
            found.decisive |=
                !row->has_table || address.value > UINT16_MAX || table == HIL_MODBUS_COILS;
        }
    }
    return found;
}

#define FIX "; say which with --addressing, or title the column "

/* How a column counts, if the file says or shows it. */
static hil_result deduce(const hili_rows *rows, hili_column column, hil_modbus_addressing *out,
                         hil_error **error)
{
    survey found = look_over(rows, column);
    const char *title = rows->columns.title[column];
    if (found.unreadable)
        return FAIL_USAGE(error,
                          "line %u: '%s' in column '%s' is not an address such as 0, 0x10 or 40001",
                          found.unreadable->point.line, found.unreadable->cells[column], title);
    bool all_modicon = found.modicon && !found.plain;
    *out = rows->columns.addressing[column];
    /* 40001 is "1-based" too. */
    if (*out == HIL_MODBUS_ADDRESSING_ONE && all_modicon)
        *out = HIL_MODBUS_ADDRESSING_UNSTATED;
    if (rows->addressing)
        *out = rows->addressing;
    if (*out)
        return HIL_OK;
    *out = all_modicon ? HIL_MODBUS_ADDRESSING_MODICON : HIL_MODBUS_ADDRESSING_ZERO;
    if (found.modicon && found.plain)
        return FAIL_USAGE(
            error,
            "line %u: '%s' looks like a 40001-style address, but '%s' on line %u cannot "
            "be one; make them alike, or say which with --addressing",
            found.modicon->point.line, found.modicon->cells[column], found.plain->cells[column],
            found.plain->point.line);
    if (all_modicon && !found.decisive && !(found.tables & (found.tables - 1)))
        return FAIL_USAGE(error,
                          "line %u: '%s' can be 40001-style (modicon) or the address on the wire "
                          "(zero-based)" FIX "'Address (Modicon)' or 'Address (0-based)'",
                          found.modicon->point.line, found.modicon->cells[column]);
    if (!all_modicon && !found.from_zero && column == HILI_COLUMN_REGISTER)
        return FAIL_USAGE(error,
                          "line %u: register '%s' can be zero-based or one-based" FIX
                          "'%s (0-based)' or '%s (1-based)'",
                          rows->rows->point.line, rows->rows->cells[column], title, title);
    return HIL_OK;
}

/* Of several address columns, a 40001-style one says most, then one whose title says how it counts.
 */
static hil_result choose(const hili_rows *rows, hili_column *chosen, hil_modbus_addressing *out,
                         hil_error **error)
{
    int best = -1;
    for (hili_column column = 0; column < HILI_ADDRESS_COLUMNS; column++) {
        if (rows->columns.index[column] < 0 || (column == HILI_COLUMN_OFFSET && best >= 0))
            continue;
        survey found = look_over(rows, column);
        hil_modbus_addressing addressing = HIL_MODBUS_ADDRESSING_UNSTATED;
        bool clear = deduce(rows, column, &addressing, NULL) == HIL_OK;
        bool modicon = addressing == HIL_MODBUS_ADDRESSING_MODICON && !found.plain;
        int rank = !clear ? 0 : modicon ? 3 : rows->columns.addressing[column] ? 2 : 1;
        if (rank > best) {
            best = rank;
            *chosen = column;
        }
    }
    return deduce(rows, *chosen, out, error);
}

static hil_result place(hili_rows *rows, hili_row *row, hili_column column, hil_error **error)
{
    hil_modbus_point *point = &row->point;
    const char *text = row->cells[column];
    number address;
    read_number(text, rows->columns.hex[column], &address);
    if (!address.hex && !rows->columns.decimal[column] && *text == '0' && address.digits == 4 &&
        address.value > 9 && rows->addressing != HIL_MODBUS_ADDRESSING_MODICON)
        return FAIL_USAGE(
            error,
            "line %u: '%s' can be hex or decimal; title the column 'Address (hex)' or "
            "'Address (dec)'",
            point->line, text);
    unsigned long start = address.value - (rows->addressing == HIL_MODBUS_ADDRESSING_ONE);
    hil_modbus_table table = point->table;
    if (rows->addressing == HIL_MODBUS_ADDRESSING_MODICON) {
        if (!read_modicon(row, &address, &table, &start))
            return FAIL_USAGE(
                error, "line %u: '%s' is no 40001-style address for this row's table and type",
                point->line, text);
    } else if (!row->has_table && row->section >= 0) {
        table = (hil_modbus_table)row->section;
    } else if (!row->has_table) {
        if (rows->columns.index[HILI_COLUMN_TABLE] >= 0)
            return FAIL_USAGE(error, "line %u: the table is missing", point->line);
        if (rows->unread_tables)
            return FAIL_USAGE(error,
                              "column '%s' seems to name tables; call it 'table', or remove it",
                              rows->unread_tables);
        bool bit = row->has_type && point->type == HIL_MODBUS_TYPE_BOOL;
        table = bit ? HIL_MODBUS_COILS : HIL_MODBUS_HOLDING_REGISTERS;
        rows->tables_assumed = true;
    }
    if (start > UINT16_MAX)
        return FAIL_USAGE(
            error, "line %u: address '%s' is outside the table, which runs from %s", point->line,
            text, rows->addressing == HIL_MODBUS_ADDRESSING_ONE ? "1 to 65536" : "0 to 65535");
    point->table = table;
    point->start = (uint16_t)start;
    return HIL_OK;
}

/* Beside an address, "Offset" is the address again, or else a number to add to the value. */
static hil_result check_offsets(const hili_rows *rows, hil_error **error)
{
    const hili_row *added = NULL;
    unsigned long shifts[4];
    unsigned seen = 0;
    bool in_step = true;
    for (const hili_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        const char *text = row->cells[HILI_COLUMN_OFFSET];
        hil_modbus_table table = row->point.table;
        number offset;
        if (hili_cell_is_blank(text))
            continue;
        bool read = read_number(text, false, &offset);
        added = added || (read && !offset.value) ? added : row;
        if (!(seen & 1U << table))
            shifts[table] = row->point.start - offset.value;
        seen |= 1U << table;
        in_step &= read && shifts[table] == row->point.start - offset.value;
    }
    if (in_step || !added)
        return HIL_OK;
    return FAIL_USAGE(error,
                      "line %u: the offset '%s' is not the address again, and none is added to "
                      "values; remove the column, and give the values without it",
                      added->point.line, added->cells[HILI_COLUMN_OFFSET]);
}

hil_result hili_rows_place(hili_rows *rows, hil_error **error)
{
    hili_column column = HILI_COLUMN_ADDRESS;
    hil_modbus_addressing addressing;
    TRY(choose(rows, &column, &addressing, error));
    rows->addressing = addressing;
    for (size_t i = 0; i < rows->count; i++)
        TRY(place(rows, &rows->rows[i], column, error));
    if (column != HILI_COLUMN_OFFSET && rows->columns.index[HILI_COLUMN_OFFSET] >= 0 &&
        strcasestr(rows->columns.title[HILI_COLUMN_OFFSET], "offset"))
        TRY(check_offsets(rows, error));
    for (hili_column other = 0; other < HILI_ADDRESS_COLUMNS; other++)
        if (other != column)
            rows->columns.index[other] = -1;
    return HIL_OK;
}
