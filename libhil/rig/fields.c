#include "rig/fields.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/util.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FIELDS = 32, MAX_NAME = 100 };

/* Adds " (did you mean 'x'?); use a, b, c". */
static hil_result offer(hili_yaml *yaml, const yaml_node_t *node, const char *complaint,
                        const char *word, const char *const *choices, size_t count)
{
    hili_buffer hint = {0};
    int nearest = hili_text_nearest(word, choices, count);
    if (nearest >= 0)
        hili_buffer_printf(&hint, " (did you mean '%s'?)", choices[nearest]);
    for (size_t i = 0; i < count; i++)
        hili_buffer_printf(&hint, "%s%s", i ? ", " : "; use ", choices[i]);
    /* A comma in a password can make a key of a URI's tail. */
    hili_yaml_complain(yaml, node, "%s '%.64s'%s", complaint, strpbrk(word, "@/") ? "..." : word,
                       hili_buffer_text(&hint));
    hili_buffer_free(&hint);
    return HIL_ERR_INVALID;
}

static hil_result read_field(hili_yaml *yaml, const hili_entry *entry, const hili_field *fields,
                             void *record)
{
    const char *keys[MAX_FIELDS];
    size_t count = 0;
    for (const hili_field *field = fields; field->key; field++) {
        if (hili_yaml_same_key(field->key, entry->name))
            return hili_yaml_is_null(entry->value)
                       ? HIL_OK
                       : field->read(yaml, entry, (char *)record + field->offset);
        keys[count++] = field->key;
    }
    if (strncasecmp(entry->name, "x-", 2) == 0)
        return HIL_OK;
    return offer(yaml, entry->key, "unknown key", entry->name, keys, count);
}

static bool is_given(const char *key, const hili_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (hili_yaml_same_key(key, entries[i].name))
            return !hili_yaml_is_null(entries[i].value);
    return false;
}

hil_result hili_read_record(hili_yaml *yaml, const hili_entry *entry, const hili_field *fields,
                            void *record)
{
    hili_entry *entries = NULL;
    size_t count = 0;
    bool empty = hili_yaml_is_null(entry->value);
    if (!empty && entry->value->type == YAML_SCALAR_NODE && fields->required && entry->key)
        return fields->read(yaml, entry, (char *)record + fields->offset);
    if (!empty)
        TRY(hili_yaml_entries(yaml, entry, &entries, &count));
    for (size_t i = 0; i < count; i++)
        TRY(read_field(yaml, &entries[i], fields, record));
    for (const hili_field *field = fields; field->key; field++)
        if (field->required && !is_given(field->key, entries, count))
            return FAIL_AT(yaml, entry->key ? entry->key : entry->value, "%s has no '%s'",
                           entry->name, field->key);
    return HIL_OK;
}

hil_result hili_read_named(hili_yaml *yaml, const hili_entry *entry, hili_field_reader *read,
                           size_t size, const void **out, size_t *out_count)
{
    hili_entry *entries = NULL;
    size_t count = 0;
    TRY(hili_yaml_entries(yaml, entry, &entries, &count));
    char *records = hili_yaml_alloc(yaml, count, size);
    if (!records)
        return HIL_ERR_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        TRY(hili_read_name(yaml, &(hili_entry){"a name", NULL, entries[i].key},
                           records + i * size));
        TRY(read(yaml, &entries[i], records + i * size));
    }
    *out = records;
    *out_count = count;
    return HIL_OK;
}

hil_result hili_read_list(hili_yaml *yaml, const hili_entry *entry, hili_field_reader *read,
                          const char *const **out, size_t *out_count)
{
    hili_entry *items = NULL;
    size_t count = 0;
    TRY(hili_yaml_items(yaml, entry, &items, &count));
    const char **texts = (const char **)hili_yaml_alloc(yaml, count, sizeof *texts);
    if (!texts)
        return HIL_ERR_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        TRY(read(yaml, &items[i], (void *)&texts[i]));
    *out = texts;
    *out_count = count;
    return HIL_OK;
}

hil_result hili_read_choice(hili_yaml *yaml, const hili_entry *entry, const char *const *words,
                            unsigned *out)
{
    const char *text = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    unsigned count = 0;
    for (; words[count]; count++) {
        if (strcasecmp(words[count], text) == 0) {
            *out = count;
            return HIL_OK;
        }
    }
    char complaint[64];
    snprintf(complaint, sizeof complaint, "%.32s cannot be", entry->name);
    return offer(yaml, entry->value, complaint, text, words, count);
}

hil_result hili_read_text(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    return hili_yaml_text(yaml, entry, (const char **)into);
}

hil_result hili_read_name(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    const char *text = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    size_t size = strlen(text);
    if (strpbrk(text, ",;=/") || size > MAX_NAME || text[0] == ' ' || text[size - 1] == ' ')
        return FAIL_AT(yaml, entry->value,
                       "%s: '%.100s' may not have , ; = / or a space at either end, or be over %d "
                       "bytes long; a list is written [one, other]",
                       entry->name, text, MAX_NAME);
    *(const char **)into = text;
    return HIL_OK;
}

hil_result hili_read_path(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    const char *text = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    if (text[0] == '~')
        return FAIL_AT(yaml, entry->value, "%s: write out '~', as jobs run as different users",
                       entry->name);
    return hili_path_from_file(yaml, text, into);
}

hil_result hili_path_from_file(hili_yaml *yaml, const char *text, const char **out)
{
    int folder = text[0] == '/' ? 0 : (int)(strrchr(yaml->path, '/') + 1 - yaml->path);
    size_t size = (size_t)folder + strlen(text) + 1;
    char *path = hili_yaml_alloc(yaml, size, 1);
    if (!path)
        return HIL_ERR_NO_MEMORY;
    snprintf(path, size, "%.*s%s", folder, yaml->path, text + (strncmp(text, "./", 2) ? 0 : 2));
    *out = path;
    return HIL_OK;
}

hil_result hili_read_flag(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    unsigned index = 0;
    TRY(hili_read_choice(yaml, entry, words, &index));
    *(bool *)into = index % 2;
    return HIL_OK;
}

hil_result hili_read_baud(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    const char *text = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    /* Not hil_number_parse(), whose 2M is 2097152. */
    unsigned long baud = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || baud < 50 || baud > 50000000)
        return FAIL_AT(yaml, entry->value,
                       "%s: '%.32s' is not a rate in plain digits, such as 115200", entry->name,
                       text);
    *(uint32_t *)into = (uint32_t)baud;
    return HIL_OK;
}

hil_result hili_read_duration(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    const char *text = NULL;
    hil_error *failure = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    hil_duration_parse(text, into, &failure);
    return hili_yaml_relay(yaml, entry, failure);
}

hil_result hili_read_volts(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    const char *text = NULL;
    char *end = NULL;
    TRY(hili_yaml_text(yaml, entry, &text));
    double volts = hili_strtod(text, &end);
    end += strspn(end, " ");
    if ((*end && strcasecmp(end, "V") != 0) || !isfinite(volts) || volts <= 0)
        return FAIL_AT(yaml, entry->value, "%s: '%.32s' is not a voltage such as 3.6", entry->name,
                       text);
    *(double *)into = volts;
    return HIL_OK;
}
