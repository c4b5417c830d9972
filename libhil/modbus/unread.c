/* Columns that a map does not read, but that would change what is served if it did. */
#include "base/util.h"
#include "modbus/names.h"
#include "modbus/rows.h"
#include <string.h>

#define AS_SCALE "give it as a multiplier, such as 0.1, in a column called 'scale'"

static const struct {
    const char *titles;
    const char *harmless; /* cells that change nothing */
    const char *advice;
} weighty[] = {
    /* Makers differ on whether a gain multiplies or divides. */
    {"gain divisor divider divideby", "1 none", AS_SCALE},
    {"decimals decimalplaces decimalpoint", "0 none", AS_SCALE},
    {"bit bitno bitnumber bitindex bitposition bitoffset", "0 none",
     "give the whole register as one uint16 row"},
    {"swap swapped wordswap swapwords byteswap swapbytes", "0 no false none",
     "give ABCD, CDAB, BADC or DCBA in a column called 'word order'"},
};

static const char *advice_by_title(const char *title, const char *cell)
{
    char key[HILI_MODBUS_KEY_SIZE];
    hili_modbus_key(title, strcspn(title, "(["), key);
    for (size_t i = 0; i < COUNT(weighty); i++)
        if (hili_modbus_lookup(key, &weighty[i].titles, 1) == 0 &&
            hili_modbus_lookup(cell, &weighty[i].harmless, 1) != 0)
            return weighty[i].advice;
    return NULL;
}

/* "long" or "text" may be a remark, but "int32" is not. */
static bool is_surely_a_type(const char *cell)
{
    hili_row probe = {0};
    return (strpbrk(cell, "1236") || strcasestr(cell, "float")) && hili_row_read_type(cell, &probe);
}

hil_result hili_rows_check_unread(hili_rows *rows, const hili_sheet_row *cells, hil_error **error)
{
    const hili_columns *columns = &rows->columns;
    bool typed = columns->index[HILI_COLUMN_TYPE] >= 0 || columns->index[HILI_COLUMN_KIND] >= 0;
    for (size_t i = 0; i < cells->count; i++) {
        const char *title = columns->header.cells[i];
        const char *cell = cells->cells[i];
        hil_modbus_table table;
        if (hili_cell_is_blank(cell) || hili_columns_use(columns, i))
            continue;
        const char *advice = advice_by_title(title, cell);
        if (!advice && !typed && is_surely_a_type(cell))
            advice = "if it holds the types, call it 'type'";
        if (advice)
            return FAIL_USAGE(error,
                              "line %u: column '%s' is not read, so its '%s' would be lost; %s, or "
                              "remove the column",
                              cells->line, title, cell, advice);
        if (!rows->unread_tables && strlen(cell) > 2 &&
            hil_modbus_table_parse(cell, &table, NULL) == HIL_OK)
            rows->unread_tables = title;
    }
    return HIL_OK;
}
