/* Partition tables as CSV: "Partition Tables" in the ESP-IDF manual, and what a spreadsheet makes
 * of them. */
#include "base/text.h"
#include "base/util.h"
#include "format/image.h"
#include "format/lines.h"
#include "format/partitions.h"

#include <string.h>
#include <strings.h>

enum { NAME, TYPE, SUBTYPE, OFFSET, SIZE, FLAGS, COLUMNS, CELLS_MAX = 16 };
enum { SUBTYPE_UNDEFINED = 0x06 };

static const char *const headings[COLUMNS] = {"name", "type", "subtype", "offset", "size", "flags"};

typedef struct reader {
    hil_partitions *table;
    uint32_t table_offset;
    uint64_t next_free;
    size_t cell_of[COLUMNS]; /* as the heading row orders them */
    unsigned line;
    unsigned title_line; /* of a doubtful title, until a heading row settles it */
} reader;

typedef struct row {
    char *cells[CELLS_MAX + 1]; /* all set; "" past the row's end */
    size_t filled;              /* how many are not empty */
    bool open_quote;
} row;

static char separator_of(const char *line)
{
    size_t length = strcspn(line, "#");
    for (const char *candidate = ",;\t|"; *candidate; candidate++)
        if (memchr(line, *candidate, length))
            return *candidate;
    return ',';
}

/* Cuts one cell off `*rest`, in place. An unquoted '#' starts a comment. */
static char *next_cell(char **rest, char separator, bool *open_quote)
{
    char *from = *rest + strspn(*rest, " ");
    char *cell = from;
    char *to = from;
    bool quoted = *from == '"';
    for (from += quoted; *from && (quoted || *from != separator); from++) {
        if (quoted && *from == '"' && from[1] != '"') {
            quoted = false;
            continue;
        }
        if (!quoted && *from == '#' && (to == cell || to[-1] == ' ' || to[-1] == '\t'))
            break;
        from += quoted && *from == '"';
        *to++ = *from;
    }
    *open_quote = quoted;
    *rest = *from == separator ? from + 1 : NULL;
    *to = '\0';
    return hili_lines_trim(cell);
}

static row split(char *line)
{
    row cut = {0};
    char *end = line + strlen(line);
    char separator = separator_of(line);
    for (size_t i = 0; i <= CELLS_MAX; i++) {
        cut.cells[i] = line && i < CELLS_MAX ? next_cell(&line, separator, &cut.open_quote) : end;
        cut.filled += *cut.cells[i] != '\0';
    }
    return cut;
}

static size_t find_heading(const row *cut, size_t column)
{
    size_t cell = 0;
    while (cell < CELLS_MAX && strcasecmp(cut->cells[cell], headings[column]) != 0)
        cell++;
    return cell;
}

/* One partition may be named "size", but no row of them holds two such words. */
static bool is_headings(const row *cut)
{
    size_t found = 0;
    for (size_t column = 0; column < COLUMNS; column++)
        found += find_heading(cut, column) < CELLS_MAX;
    return found >= 2;
}

static hil_result read_headings(reader *self, const row *cut, hil_error **error)
{
    size_t *cell_of = self->cell_of;
    for (size_t column = 0; column < COLUMNS; column++) {
        cell_of[column] = find_heading(cut, column);
        if (cell_of[column] == CELLS_MAX && column != FLAGS)
            return FAIL_USAGE(error, "the heading row has no '%s' column", headings[column]);
    }
    /* Flags in a sixth column count even if it has no heading. */
    if (cell_of[FLAGS] == CELLS_MAX && cut->filled == FLAGS && !*cut->cells[FLAGS])
        cell_of[FLAGS] = FLAGS;
    self->title_line = 0;
    return HIL_OK;
}

static hil_result read_types(char *const *fields, hil_partition *partition, hil_error **error)
{
    TRY(hili_partition_type_parse(-1, fields[TYPE], &partition->type, error));
    partition->subtype = SUBTYPE_UNDEFINED;
    if (!*fields[SUBTYPE] && partition->type != HIL_PARTITION_APP)
        return HIL_OK;
    return hili_partition_type_parse(partition->type, fields[SUBTYPE], &partition->subtype, error);
}

static hil_result read_number(const char *text, const char *what, uint32_t *out, hil_error **error)
{
    uint64_t number;
    if (hil_number_parse(text, UINT32_MAX, &number, NULL) != HIL_OK)
        return FAIL_USAGE(error, "the %s '%.64s' is not a number like 0x6000, 24K or 1M", what,
                          text);
    *out = (uint32_t)number;
    return HIL_OK;
}

static bool is_blank(const char *field)
{
    return !*field || strcasecmp(field, "n/a") == 0;
}

static hil_result read_offset(const reader *self, const char *field, hil_partition *partition,
                              hil_error **error)
{
    if (!is_blank(field))
        return read_number(field, "offset", &partition->offset, error);
    if (hili_partition_is_primary(partition)) {
        partition->offset = self->table_offset;
        return partition->type == HIL_PARTITION_TABLE
                   ? HIL_OK
                   : FAIL_USAGE(error, "give the bootloader's offset, which depends on the chip");
    }
    uint64_t alignment = partition->type == HIL_PARTITION_APP ? HILI_APP_ALIGNMENT : HILI_SECTOR;
    uint64_t offset = (self->next_free + alignment - 1) / alignment * alignment;
    if (offset > UINT32_MAX)
        return FAIL_USAGE(error, "the partition would start beyond 4 GiB");
    partition->offset = (uint32_t)offset;
    return HIL_OK;
}

static hil_result read_size(const reader *self, const char *field, hil_partition *partition,
                            hil_error **error)
{
    if (is_blank(field)) {
        const hil_partition *primary =
            hili_partition_is_primary(partition)
                ? partition
                : hil_partitions_find_type(self->table, HIL_PARTITION_BOOTLOADER, 0);
        if (partition->type == HIL_PARTITION_TABLE)
            partition->size = HILI_SECTOR;
        else if (partition->type == HIL_PARTITION_BOOTLOADER && primary)
            partition->size = self->table_offset - primary->offset;
        else
            return FAIL_USAGE(error,
                              "the size is missing; a row is name, type, subtype, offset, size");
        return HIL_OK;
    }
    /* A negative size names the address at which the partition ends. */
    bool is_end = *field == '-';
    TRY(read_number(field + is_end, "size", &partition->size, error));
    if (is_end && partition->size <= partition->offset)
        return FAIL_USAGE(error, "the partition would end at 0x%x, before its start at 0x%x",
                          partition->size, partition->offset);
    if (is_end)
        partition->size -= partition->offset;
    return HIL_OK;
}

static hil_result read_flags(char *field, hil_partition *partition, hil_error **error)
{
    for (char *flag; (flag = strsep(&field, ": "));) {
        if (strcasecmp(flag, "encrypted") == 0)
            partition->encrypted = true;
        else if (strcasecmp(flag, "readonly") == 0)
            partition->readonly = true;
        else if (*flag)
            return FAIL_USAGE(error, "unknown flag '%.64s'; the choices are encrypted and readonly",
                              flag);
    }
    return HIL_OK;
}

static hil_result read_partition(reader *self, const row *cut, hil_error **error)
{
    char *fields[COLUMNS];
    for (size_t column = 0; column < COLUMNS; column++)
        fields[column] = cut->cells[self->cell_of[column]];
    if (self->table->count == HILI_PARTITIONS_MAX - 1)
        return FAIL_USAGE(error, "a table holds at most %d partitions", HILI_PARTITIONS_MAX - 1);
    if (!*fields[TYPE])
        return FAIL_USAGE(error, "'%.64s' has no type; a row is name, type, subtype, offset, size",
                          fields[NAME]);
    hil_partition partition = {.name = fields[NAME]};
    TRY(read_types(fields, &partition, error));
    TRY(read_offset(self, fields[OFFSET], &partition, error));
    TRY(read_size(self, fields[SIZE], &partition, error));
    TRY(read_flags(fields[FLAGS], &partition, error));
    if (!hili_partition_is_primary(&partition))
        self->next_free = (uint64_t)partition.offset + partition.size;
    hili_partitions_add(self->table, &partition, self->line);
    return HIL_OK;
}

static hil_result read_line(reader *self, char *line, hil_error **error)
{
    /* ESP-IDF's own heading row is a comment, and its reader pays it no heed. */
    bool comment = line[*line == '"'] == '#';
    row cut = split(line);
    if (cut.filled == 0 || comment)
        return HIL_OK;
    if (cut.open_quote)
        return FAIL_USAGE(error, "a quote is not closed on this line");
    if (is_headings(&cut))
        return read_headings(self, &cut, error);
    /* A lone cell above the partitions is a title, unless it reads like a row without commas. */
    if (self->table->count == 0 && cut.filled == 1) {
        if (strcasestr(cut.cells[0], " app ") || strcasestr(cut.cells[0], " data "))
            self->title_line = self->line;
        return HIL_OK;
    }
    return read_partition(self, &cut, error);
}

hil_result hili_partitions_read_csv(hil_partitions *table, const void *data, size_t size,
                                    uint32_t table_offset, hil_error **error)
{
    if (size > HILI_TEXT_MAX)
        return FAIL(error, HIL_ERR_LIMIT, HIL_BLAME_USAGE, "a partition table is at most 4 MiB");
    reader self = {.table = table,
                   .table_offset = table_offset,
                   .next_free = (uint64_t)table_offset + HILI_SECTOR,
                   .cell_of = {NAME, TYPE, SUBTYPE, OFFSET, SIZE, FLAGS}};
    hili_buffer text = {0};
    hil_result result = hili_lines_decode(data, size, &text, error);
    if (result != HIL_OK)
        hil_error_prefix(error, "neither a binary partition table nor CSV");
    char *rest = (char *)text.data;
    for (char *line; result == HIL_OK && (line = strsep(&rest, "\n"));) {
        self.line++;
        result = read_line(&self, line + strspn(line, " "), error);
        if (result != HIL_OK)
            hil_error_prefix(error, "line %u", self.line);
    }
    hili_buffer_free(&text);
    if (result == HIL_OK && self.title_line)
        return FAIL_USAGE(error, "line %u: put commas between the fields", self.title_line);
    return result;
}

/* Quotes a name that would otherwise be read as more cells or as a comment. */
static void write_name(hili_buffer *text, const char *name)
{
    hili_buffer printable = {0};
    hili_text_add_printable(&printable, name, strlen(name));
    bool quoted = strpbrk(name, ",\"#") != NULL;
    hili_buffer_add(text, "\"", quoted);
    /* Readers of tables drop the space, which keeps a spreadsheet from seeing a formula. */
    hili_buffer_add(text, " ", strspn(name, "=+-@") > 0);
    for (const char *at = hili_buffer_text(&printable); *at; at++) {
        hili_buffer_add(text, "\"", *at == '"');
        hili_buffer_add(text, *at == '\n' ? " " : at, 1);
    }
    hili_buffer_add(text, "\"", quoted);
    text->failed |= printable.failed;
    hili_buffer_free(&printable);
}

static void write_partition(hili_buffer *text, const hil_partition *partition)
{
    write_name(text, partition->name);
    hili_buffer_printf(text, ",%s,%s,0x%x,", partition->type_name, partition->subtype_name,
                       partition->offset);
    if (partition->size % (1 << 20) == 0)
        hili_buffer_printf(text, "%uM", partition->size >> 20);
    else if (partition->size % (1 << 10) == 0)
        hili_buffer_printf(text, "%uK", partition->size >> 10);
    else
        hili_buffer_printf(text, "0x%x", partition->size);
    hili_buffer_printf(text, ",%s%s%s\n", partition->encrypted ? "encrypted" : "",
                       partition->encrypted && partition->readonly ? ":" : "",
                       partition->readonly ? "readonly" : "");
}

hil_result hil_partitions_to_csv(const hil_partitions *table, char **out_text, hil_error **error)
{
    hili_buffer text = {0};
    hili_buffer_printf(&text,
                       "# ESP-IDF Partition Table\n# Name, Type, SubType, Offset, Size, Flags\n");
    for (size_t i = 0; i < table->count; i++)
        write_partition(&text, &table->rows[i].partition);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}
