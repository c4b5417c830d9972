/* Text that a spreadsheet exported, as rows of cells. */
#ifndef HILI_MODBUS_SHEET_H
#define HILI_MODBUS_SHEET_H

#include <hil/base.h>

enum { HILI_SHEET_COLUMNS = 256 };

/* Reads `rest`, which it cuts up in place. Lines end in LF. */
typedef struct hili_sheet {
    char *rest;
    char separator;
    unsigned lines_read;
} hili_sheet;

typedef struct hili_sheet_row {
    unsigned line;
    size_t count; /* up to the last cell that is not empty; 0 at the end of the text */
    char *cells[HILI_SHEET_COLUMNS]; /* trimmed, outside any quotes */
} hili_sheet_row;

/* The next row that is not empty. */
hil_result hili_sheet_next(hili_sheet *sheet, hili_sheet_row *row, hil_error **error);

/* Rewrites a number such as "1 234,5" or "1,234.5" as C spells it. `strict_point` makes "1.234" as
 * doubtful as "1,234" is. Anything but a decimal number is left as it is. */
hil_result hili_sheet_number(char *text, bool strict_point, hil_error **error);
/* Whether `text` can only be a number with a decimal comma. */
bool hili_sheet_has_decimal_comma(const char *text);

#endif
