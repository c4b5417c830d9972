/* What the cells of a map's row mean, its address aside. */
#include "modbus/rows.h"
#include "base/text.h"
#include "base/util.h"
#include "modbus/frame.h"
#include "modbus/names.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {
    [HIL_MODBUS_TYPE_BOOL] = "bool boolean bit",
    [HIL_MODBUS_TYPE_UINT16] =
        "uint16 uint16t u16 uint word ushort unsignedshort unsigned unsigned16 "
        "unsignedint unsignedint16 unsignedinteger int16u 16bitunsigned "
        "unsigned16bit 16bitunsignedinteger enum enum16 bitfield bitfield16 bitmap",
    [HIL_MODBUS_TYPE_INT16] =
        "int16 int16t i16 s16 sint16 int integer short signed signed16 signedint "
        "signedint16 signedinteger 16bitsigned signed16bit 16bitsignedinteger",
    [HIL_MODBUS_TYPE_UINT32] =
        "uint32 uint32t u32 udint dword ulong unsignedlong unsigned32 int32u "
        "unsignedint32 32bitunsigned unsigned32bit 32bitunsignedinteger "
        "bitfield32 acc32",
    [HIL_MODBUS_TYPE_INT32] =
        "int32 int32t i32 s32 sint32 dint long signedlong signed32 signedint32 "
        "32bitsigned signed32bit 32bitsignedinteger",
    [HIL_MODBUS_TYPE_UINT64] = "uint64 uint64t u64 ulint int64u unsigned64 acc64",
    [HIL_MODBUS_TYPE_INT64] = "int64 int64t i64 s64 lint signed64",
    [HIL_MODBUS_TYPE_FLOAT32] = "float32 f32 fp32 float real real32 single ieee754 32bitfloat "
                                "float32bit floatingpoint",
    [HIL_MODBUS_TYPE_FLOAT64] = "float64 f64 fp64 double lreal real64 64bitfloat",
    [HIL_MODBUS_TYPE_STRING] = "string str ascii text char chars utf8",
};

/* A type's name, then perhaps a string's length or a word order: "string[8]", "float32 CDAB". */
bool hili_row_read_type(const char *text, hili_row *row)
{
    char key[HILI_MODBUS_KEY_SIZE];
    char name[HILI_MODBUS_KEY_SIZE];
    hili_modbus_key(text, strlen(text), key);
    for (size_t length = strlen(key); length; length--) {
        hili_modbus_key(key, length, name);
        int type = hili_modbus_lookup(name, type_names, COUNT(type_names));
        const char *rest = key + length;
        bool sized = type == HIL_MODBUS_TYPE_STRING && !rest[strspn(rest, "0123456789")];
        if (type < 0 ||
            (*rest && !sized && hil_modbus_order_parse(rest, &row->point.order, NULL) != HIL_OK))
            continue;
        row->characters = sized ? (unsigned)MIN(strtoul(rest, NULL, 10), 1UL << 20) : 0;
        row->point.type = (hil_modbus_type)type;
        return row->has_type = true;
    }
    return false;
}

static hil_result set_table(hili_row *row, hil_modbus_table table, hil_error **error)
{
    if (row->has_table && row->point.table != table)
        return FAIL_USAGE(error, "one column says %s, and another %s",
                          hil_modbus_table_name(row->point.table), hil_modbus_table_name(table));
    row->point.table = table;
    row->has_table = true;
    return HIL_OK;
}

/* The first code in such as "3", "0x04", "FC03" or "03/06/16". */
static hil_result read_function(const char *text, hili_row *row, hil_error **error)
{
    const char *digits = text + (strncasecmp(text, "fc", 2) == 0 ? 2 : 0);
    unsigned long code = strtoul(digits, NULL, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    const hili_modbus_function *function = hili_modbus_function_of((unsigned)MIN(code, UINT8_MAX));
    hil_modbus_table table;
    if (hil_modbus_table_parse(text, &table, NULL) == HIL_OK)
        return set_table(row, table, error);
    if (function && function->table >= 0)
        return set_table(row, (hil_modbus_table)function->table, error);
    /* The column may just as well say what the register is for. */
    return row->has_table ? HIL_OK
                          : FAIL_USAGE(error, "'%s' is not a function code such as 3 or 4", text);
}

static hil_result read_kinds(hili_row *row, hil_error **error)
{
    hil_modbus_table table;
    if (*row->cells[HILI_COLUMN_TABLE]) {
        TRY(hil_modbus_table_parse(row->cells[HILI_COLUMN_TABLE], &table, error));
        TRY(set_table(row, table, error));
    }
    for (hili_column column = HILI_COLUMN_TYPE; column >= HILI_COLUMN_KIND; column--) {
        const char *text = row->cells[column];
        if (hil_modbus_table_parse(text, &table, NULL) == HIL_OK)
            TRY(set_table(row, table, error));
        else if (*text && !row->has_type && !hili_row_read_type(text, row))
            return FAIL_USAGE(error,
                              "'%s' is not a type; use bool, uint16, int16, uint32, int32, uint64, "
                              "int64, float32, float64 or string",
                              text);
    }
    const char *function = row->cells[HILI_COLUMN_FUNCTION];
    return *function ? read_function(function, row, error) : HIL_OK;
}

hil_result hili_rows_read_kinds(hili_rows *rows, hil_error **error)
{
    for (hili_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        hil_result result = read_kinds(row, error);
        if (result != HIL_OK) {
            hil_error_prefix(error, "line %u", row->point.line);
            return result;
        }
        bool numeric = row->has_type && row->point.type != HIL_MODBUS_TYPE_STRING;
        unsigned long length = strtoul(row->cells[HILI_COLUMN_LENGTH], NULL, 10);
        rows->lengths_in_bytes |= numeric && row->point.type > HIL_MODBUS_TYPE_INT16 &&
                                  length == 2UL * hili_modbus_type_registers(row->point.type);
        rows->decimal_commas |=
            hili_sheet_has_decimal_comma(row->cells[HILI_COLUMN_SCALE]) ||
            (numeric && hili_sheet_has_decimal_comma(row->cells[HILI_COLUMN_VALUE]));
    }
    return HIL_OK;
}

bool hili_cell_is_blank(const char *text)
{
    return !*text || strcmp(text, "-") == 0 || strcasecmp(text, "n/a") == 0;
}

/* The row's stated size in registers, or 0. */
static hil_result read_size(const hili_rows *rows, const hili_row *row, uint64_t *out,
                            hil_error **error)
{
    *out = (row->characters + 1) / 2;
    for (hili_column column = HILI_COLUMN_LENGTH; column >= HILI_COLUMN_REGISTERS; column--) {
        if (hili_cell_is_blank(row->cells[column]))
            continue;
        if (hil_number_parse(row->cells[column], UINT16_MAX, out, NULL) != HIL_OK || !*out)
            return FAIL_USAGE(error, "'%s' is not a length", row->cells[column]);
        bool bytes = column == HILI_COLUMN_LENGTH
                         ? rows->lengths_in_bytes || *out == row->characters
                         : column == HILI_COLUMN_BYTES;
        *out = bytes ? (*out + 1) / 2 : *out;
    }
    return HIL_OK;
}

static hil_result settle_size(const hili_rows *rows, hili_row *row, hil_error **error)
{
    hil_modbus_point *point = &row->point;
    uint64_t size;
    TRY(read_size(rows, row, &size, error));
    uint64_t count = hili_modbus_type_registers(point->type);
    if (!count)
        count = size ? size : (strlen(row->cells[HILI_COLUMN_VALUE]) + 1) / 2;
    if (!count)
        return FAIL_USAGE(error, "a string needs a value or a length, as in string[16]");
    /* A block of plain registers or bits, unless its value says that it is one wide number. */
    bool block =
        point->type <= HIL_MODBUS_TYPE_UINT16 && hili_cell_is_blank(row->cells[HILI_COLUMN_VALUE]);
    if (size && size != count && !block)
        return FAIL_USAGE(error, "the length is %u registers, but a %s takes %u", (unsigned)size,
                          hili_modbus_type_name(point->type), (unsigned)count);
    row->repeats = size ? (unsigned)(size / count) : 1;
    if (count > UINT16_MAX || point->start + count * row->repeats > HILI_MODBUS_TABLE_SIZE)
        return FAIL_USAGE(error, "it runs past 65535, the end of the table");
    point->count = (uint16_t)count;
    return HIL_OK;
}

static hil_result settle_order(const hili_rows *rows, hili_row *row, hil_error **error)
{
    static const char *const little[] = {"little littleendian le"};
    hil_modbus_point *point = &row->point;
    const char *words = row->cells[HILI_COLUMN_WORD_ORDER];
    const char *bytes = row->cells[HILI_COLUMN_BYTE_ORDER];
    bool wide = point->count > 1 && point->type != HIL_MODBUS_TYPE_STRING;
    bool swapped = hili_modbus_lookup(bytes, little, 1) == 0;
    if (!hili_cell_is_blank(words))
        TRY(hil_modbus_order_parse(words, &point->order, error));
    else if (!hili_cell_is_blank(bytes) && !swapped)
        TRY(hil_modbus_order_parse(bytes, &point->order, error));
    if (swapped && hili_cell_is_blank(words))
        return FAIL_USAGE(error, "byte order '%s' can be CDAB or DCBA; write which", bytes);
    if (swapped && point->order <= HIL_MODBUS_ORDER_CDAB)
        point->order =
            point->order == HIL_MODBUS_ORDER_ABCD ? HIL_MODBUS_ORDER_BADC : HIL_MODBUS_ORDER_DCBA;
    if (!point->order)
        point->order = wide ? rows->order : HIL_MODBUS_ORDER_ABCD;
    if (!point->order)
        return FAIL_USAGE(
            error,
            "a %s needs a word order, ABCD (high word first) or CDAB (low word first); "
            "give it with --word-order, or in a column called 'word order'",
            hili_modbus_type_name(point->type));
    return HIL_OK;
}

static hil_result read_scale(const hili_rows *rows, hili_row *row, hil_error **error)
{
    char *text = row->cells[HILI_COLUMN_SCALE];
    row->point.scale = 1;
    if (hili_cell_is_blank(text))
        return HIL_OK;
    char *end;
    TRY(hili_sheet_number(text, rows->decimal_commas, error));
    row->point.scale = hili_strtod(text, &end);
    if (*end || !isnormal(row->point.scale))
        return FAIL_USAGE(error, "'%s' is not a scale such as 0.1 or 10", text);
    return HIL_OK;
}

static hil_result read_access(hili_row *row, hil_error **error)
{
    static const char *const names[] = {"rw wr w wo readwrite write writeonly writable",
                                        "r ro read readonly"};
    const char *text = row->cells[HILI_COLUMN_ACCESS];
    int found = hili_cell_is_blank(text) ? 0 : hili_modbus_lookup(text, names, COUNT(names));
    row->point.read_only = found == 1 || row->point.table % 2;
    return found < 0 ? FAIL_USAGE(error, "'%s' is not an access; use R or RW", text) : HIL_OK;
}

hil_result hili_row_shape(const hili_rows *rows, hili_row *row, hil_error **error)
{
    hil_modbus_point *point = &row->point;
    bool bit = hili_modbus_is_bits(point->table);
    if (bit && row->has_type && point->type > HIL_MODBUS_TYPE_INT16)
        return FAIL_USAGE(error, "the %s table holds bits, not a %s",
                          hil_modbus_table_name(point->table), hili_modbus_type_name(point->type));
    if (bit || !row->has_type)
        point->type = bit ? HIL_MODBUS_TYPE_BOOL : HIL_MODBUS_TYPE_UINT16;
    uint64_t device = 0;
    if (rows->columns.index[HILI_COLUMN_DEVICE] >= 0 &&
        (hil_number_parse(row->cells[HILI_COLUMN_DEVICE], HIL_MODBUS_MAX_ADDRESS, &device, NULL) !=
             HIL_OK ||
         !device))
        return FAIL_USAGE(error, "'%s' in column '%s' is not a device's address, 1 to 247",
                          row->cells[HILI_COLUMN_DEVICE], rows->columns.title[HILI_COLUMN_DEVICE]);
    point->address = (unsigned)device;
    TRY(settle_size(rows, row, error));
    TRY(settle_order(rows, row, error));
    TRY(read_scale(rows, row, error));
    return read_access(row, error);
}

hil_result hili_row_value(const hili_rows *rows, const hili_row *row, uint16_t *values,
                          hil_error **error)
{
    hil_modbus_point point = row->point;
    hili_column column = *row->cells[HILI_COLUMN_RAW] ? HILI_COLUMN_RAW : HILI_COLUMN_VALUE;
    char *text = row->cells[column];
    if (point.type == HIL_MODBUS_TYPE_STRING)
        return hil_modbus_point_encode_text(&point, text, values, point.count, error);
    if (hili_cell_is_blank(text))
        return HIL_OK;
    if (column == HILI_COLUMN_RAW)
        point.scale = 1;
    char hex[32] = "0x";
    if (rows->columns.hex[column] && strncasecmp(text, "0x", 2) != 0)
        text = strncat(hex, text, sizeof hex - 3);
    bool whole = point.type < HIL_MODBUS_TYPE_FLOAT32 && point.scale == 1;
    TRY(hili_sheet_number(text, rows->decimal_commas || whole, error));
    return hil_modbus_point_encode_text(&point, text, values, point.count, error);
}
