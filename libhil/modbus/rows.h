/* A register map's rows on their way to becoming points. */
#ifndef HILI_MODBUS_ROWS_H
#define HILI_MODBUS_ROWS_H

#include "modbus/columns.h"

typedef struct hili_row {
    char *cells[HILI_COLUMNS]; /* "" if empty or absent */
    hil_modbus_point point;
    int section; /* the table that a heading above it names, or -1 */
    bool has_table, has_type;
    unsigned characters; /* from a type such as string[8] */
    unsigned repeats;    /* how many points of its type it stands for */
} hili_row;

typedef struct hili_rows {
    hili_columns columns;
    hili_row *rows;
    size_t count;
    hil_modbus_addressing addressing; /* the caller's, then the file's */
    hil_modbus_order order;
    const char *unread_tables; /* the title of an unread column that names tables */
    bool tables_assumed, decimal_commas, lengths_in_bytes;
} hili_rows;

/* These run in this order. Messages start with the line. */

/* Refuses a row with a cell that is not read, but bears on what is served. */
hil_result hili_rows_check_unread(hili_rows *rows, const hili_sheet_row *cells, hil_error **error);
/* Reads what rows say about their table and type. */
hil_result hili_rows_read_kinds(hili_rows *rows, hil_error **error);
/* Settles the addressing, and each row's table and start. */
hil_result hili_rows_place(hili_rows *rows, hil_error **error);
/* Settles the rest of a row's point, but for its name and value. */
hil_result hili_row_shape(const hili_rows *rows, hili_row *row, hil_error **error);
hil_result hili_row_value(const hili_rows *rows, const hili_row *row, uint16_t *values,
                          hil_error **error);

bool hili_row_read_type(const char *text, hili_row *row);
bool hili_cell_is_blank(const char *text);

/* From point.c. A string's count is 0. */
unsigned hili_modbus_type_registers(hil_modbus_type type);
const char *hili_modbus_type_name(hil_modbus_type type);

#endif
