/* A register map's header: where it is, and what its columns mean. */
#ifndef HILI_MODBUS_COLUMNS_H
#define HILI_MODBUS_COLUMNS_H

#include "base/buffer.h"
#include "modbus/sheet.h"
#include <hil/modbus/map.h>

typedef enum hili_column {
    /* Each of these can give a row's address. */
    HILI_COLUMN_ADDRESS,
    HILI_COLUMN_HEX,
    HILI_COLUMN_REGISTER,
    HILI_COLUMN_OFFSET,

    HILI_COLUMN_NAME,
    HILI_COLUMN_DESCRIPTION,
    HILI_COLUMN_DEVICE,
    HILI_COLUMN_TABLE,
    HILI_COLUMN_FUNCTION,
    HILI_COLUMN_KIND, /* "Type", which some files use for the table and some for the data type */
    HILI_COLUMN_TYPE,
    HILI_COLUMN_REGISTERS,
    HILI_COLUMN_BYTES,
    HILI_COLUMN_LENGTH, /* in either of those two */
    HILI_COLUMN_WORD_ORDER,
    HILI_COLUMN_BYTE_ORDER,
    HILI_COLUMN_SCALE,
    HILI_COLUMN_VALUE,
    HILI_COLUMN_RAW,
    HILI_COLUMN_ACCESS,
    HILI_COLUMNS,
    HILI_ADDRESS_COLUMNS = HILI_COLUMN_NAME,
} hili_column;

typedef struct hili_columns {
    int index[HILI_COLUMNS]; /* -1 if the file has none */
    const char *title[HILI_COLUMNS];
    bool hex[HILI_COLUMNS]; /* as the title says */
    hil_modbus_addressing addressing[HILI_COLUMNS];
    bool decimal[HILI_COLUMNS];
    int table; /* that the address column's title, or else a line above the header, names; or -1 */
    hili_sheet_row header;
} hili_columns;

/* Finds the separator and the header, and leaves `sheet` after it. */
hil_result hili_columns_find(hili_sheet *sheet, hili_columns *columns, hil_error **error);
/* Whether header cell `index` has a meaning. */
bool hili_columns_use(const hili_columns *columns, size_t index);

#endif
