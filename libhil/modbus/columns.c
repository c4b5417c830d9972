#include "modbus/columns.h"
#include "base/util.h"
#include "modbus/names.h"
#include <stdlib.h>
#include <string.h>

/* How far into the file a header is looked for. */
enum { SEARCHED_BYTES = 1 << 16, SEARCHED_ROWS = 100 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each entry is a list of words
static const char *const titles[HILI_COLUMNS] = {
    [HILI_COLUMN_ADDRESS] = "address addr adress adresse registeraddress regaddress regaddr start "
                            "startaddress startingaddress dataaddress",
    [HILI_COLUMN_REGISTER] = "register reg registernumber registerno regno regnum startregister",
    [HILI_COLUMN_OFFSET] = "offset registeroffset addressoffset",
    [HILI_COLUMN_NAME] = "name registername tag tagname parameter parametername variable "
                         "variablename signal signalname point pointname label field symbol",
    [HILI_COLUMN_DESCRIPTION] = "description desc",
    [HILI_COLUMN_DEVICE] =
        "device deviceid deviceaddress slave slaveid slaveaddress unitid serverid",
    [HILI_COLUMN_TABLE] = "table area block space bank registertype regtype objecttype",
    [HILI_COLUMN_FUNCTION] = "function functioncode functioncodes fc func readfunction "
                             "readfunctioncode readfc readcode",
    [HILI_COLUMN_KIND] = "type kind typ",
    [HILI_COLUMN_TYPE] = "datatype dtype format dataformat valuetype encoding",
    [HILI_COLUMN_REGISTERS] = "registers regs words count quantity qty registercount wordcount "
                              "numberofregisters noofregisters numregisters",
    [HILI_COLUMN_BYTES] = "bytes chars characters bytecount",
    [HILI_COLUMN_LENGTH] = "length len size datalength datasize",
    [HILI_COLUMN_WORD_ORDER] = "wordorder order registerorder",
    [HILI_COLUMN_BYTE_ORDER] = "byteorder endian endianness endianess",
    [HILI_COLUMN_SCALE] = "scale scaling scalefactor scalingfactor factor multiplier resolution",
    [HILI_COLUMN_VALUE] = "value val default defaultvalue initial initialvalue init initvalue "
                          "startvalue testvalue examplevalue currentvalue actualvalue "
                          "presentvalue simulatedvalue wert",
    [HILI_COLUMN_RAW] = "raw rawvalue",
    [HILI_COLUMN_ACCESS] = "access rw readwrite accesstype accessmode permission permissions",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

/* Removes from `key` the first of `words` that it holds. */
static bool remove_word(char *key, const char *const *words)
{
    for (; *words; words++) {
        char *found = strstr(key, *words);
        if (found) {
            memmove(found, found + strlen(*words), strlen(found + strlen(*words)) + 1);
            return true;
        }
    }
    return false;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Takes out of `key` the words that say how a column is written. */
static void read_hints(char *key, bool *hex, hil_modbus_addressing *addressing)
{
    *hex |= remove_word(key, WORDS("hexadecimal", "hex"));
    if (remove_word(key, WORDS("0based", "zerobased", "base0", "pdu", "protocol", "wire")))
        *addressing = HIL_MODBUS_ADDRESSING_ZERO;
    else if (remove_word(key, WORDS("1based", "onebased", "base1")))
        *addressing = HIL_MODBUS_ADDRESSING_ONE;
    else if (remove_word(key, WORDS("modicon")))
        *addressing = HIL_MODBUS_ADDRESSING_MODICON;
    remove_word(key, WORDS("decimal", "dec"));
    remove_word(key, WORDS("modbus", "plc"));
}

/* A title is a name and perhaps a note in brackets, as in "Address (hex)" or "Size [bytes]". */
static int role_of(const char *title, bool *hex, hil_modbus_addressing *addressing)
{
    char name[HILI_MODBUS_KEY_SIZE];
    char note[HILI_MODBUS_KEY_SIZE];
    size_t length = strcspn(title, "([");
    hili_modbus_key(title, length, name);
    hili_modbus_key(title + length, strlen(title + length), note);
    read_hints(name, hex, addressing);
    read_hints(note, hex, addressing);
    int role = hili_modbus_lookup(name, titles, COUNT(titles));
    int noted = hili_modbus_lookup(note, titles, COUNT(titles));
    if (role == HILI_COLUMN_LENGTH &&
        (noted == HILI_COLUMN_BYTES || noted == HILI_COLUMN_REGISTERS))
        return noted;
    if (role == HILI_COLUMN_VALUE && noted == HILI_COLUMN_RAW)
        return noted;
    bool address = role >= 0 ? role < HILI_ADDRESS_COLUMNS : !*name && (*hex || *addressing);
    if (address && *hex)
        return HILI_COLUMN_HEX;
    return address && role < 0 ? HILI_COLUMN_ADDRESS : role;
}

/* Returns how many cells have a meaning, or 0 if none is an address. `twice` is set to the second
 * of two that have the same. */
static size_t read_titles(hili_columns *columns, const char **twice)
{
    size_t known = 0;
    bool addressed = false;
    memset(columns->index, -1, sizeof columns->index);
    for (size_t i = 0; i < columns->header.count; i++) {
        bool hex = false;
        hil_modbus_addressing addressing = HIL_MODBUS_ADDRESSING_UNSTATED;
        int role = role_of(columns->header.cells[i], &hex, &addressing);
        /* The same address is often given in two forms. */
        while (role >= 0 && role < HILI_COLUMN_OFFSET && columns->index[role] >= 0)
            role++;
        if (role >= 0 && columns->index[role] >= 0 && role != HILI_COLUMN_NAME &&
            role != HILI_COLUMN_DESCRIPTION && role >= HILI_ADDRESS_COLUMNS)
            *twice = columns->header.cells[i];
        if (role < 0 || columns->index[role] >= 0)
            continue;
        columns->index[role] = (int)i;
        columns->title[role] = columns->header.cells[i];
        columns->hex[role] = hex;
        columns->decimal[role] = strcasestr(columns->title[role], "dec");
        columns->addressing[role] = addressing;
        addressed |= role < HILI_ADDRESS_COLUMNS;
        known++;
    }
    return addressed ? known : 0;
}

typedef struct candidate {
    size_t known, offset;
    unsigned line;
    char separator;
} candidate;

/* Lines are tried one by one, since a title above the header may hold a stray quote. */
static hil_result search(const char *text, hili_columns *columns, candidate *best,
                         hil_error **error)
{
    const char *twice;
    size_t offset = 0;
    for (unsigned line = 0; line < SEARCHED_ROWS && text[offset] && offset < SEARCHED_BYTES;
         line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            char *copy = strndup(text + offset, SEARCHED_BYTES / 16);
            if (!copy)
                return FAIL_MEMORY(error);
            hili_sheet sheet = {copy, *separator, 0};
            bool read = hili_sheet_next(&sheet, &columns->header, NULL) == HIL_OK;
            size_t known = read ? read_titles(columns, &twice) : 0;
            if (known > best->known)
                *best = (candidate){known, offset, line, *separator};
            free(copy);
        }
        offset += strcspn(text + offset, "\n");
        offset += text[offset] == '\n';
    }
    return HIL_OK;
}

/* The last table that the `size` bytes above the header name. */
static int table_above(const char *text, size_t size)
{
    int table = -1;
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strcspn(text + at, "\n");
        int named = hili_modbus_table_in(text + at, length);
        table = named < 0 ? table : named;
    }
    return table;
}

static void read_table_note(hili_columns *columns)
{
    for (size_t role = 0; role < HILI_ADDRESS_COLUMNS; role++) {
        const char *note = columns->index[role] < 0 ? NULL : strpbrk(columns->title[role], "([");
        int named = note ? hili_modbus_table_in(note + 1, strlen(note + 1)) : -1;
        columns->table = named < 0 ? columns->table : named;
    }
}

hil_result hili_columns_find(hili_sheet *sheet, hili_columns *columns, hil_error **error)
{
    candidate best = {0};
    TRY(search(sheet->rest, columns, &best, error));
    if (!best.known)
        return FAIL_USAGE(error,
                          "%s; the first row should name the columns, as in "
                          "name,table,address,type,value",
                          sheet->rest[strspn(sheet->rest, " \t\n")]
                              ? "no row has a column called address or register"
                              : "the file is empty");
    columns->table = table_above(sheet->rest, best.offset);
    *sheet = (hili_sheet){sheet->rest + best.offset, best.separator, best.line};
    const char *twice = NULL;
    TRY(hili_sheet_next(sheet, &columns->header, error));
    read_titles(columns, &twice);
    read_table_note(columns);
    if (twice)
        return FAIL_USAGE(error,
                          "line %u: column '%s' means the same as an earlier one; rename or "
                          "remove one of them",
                          columns->header.line, twice);
    return HIL_OK;
}

bool hili_columns_use(const hili_columns *columns, size_t index)
{
    for (size_t role = 0; role < HILI_COLUMNS; role++)
        if (columns->index[role] == (int)index)
            return true;
    return false;
}
