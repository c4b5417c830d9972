/* Parses scripts, and finds what can be found wrong before one runs. */
#include "script.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define UTF8_MARK "\xef\xbb\xbf"
#define LONGEST_NVS_KEY 15

static bool fail(struct script *script, uint32_t line, const char *format, ...) PRINTF(3, 4);

static bool fail(struct script *script, uint32_t line, const char *format, ...)
{
    int used = snprintf(script->problem, sizeof script->problem, "line %u: ", line);
    va_list args;
    va_start(args, format);
    vsnprintf(script->problem + used, sizeof script->problem - (size_t)used, format, args);
    va_end(args);
    return false;
}

const struct statement *script_at(const struct script *script, size_t index)
{
    const struct statement *statements = (const void *)script->statements.data;
    return index < script->statements.size / sizeof *statements ? &statements[index] : NULL;
}

size_t script_name_length(const char *text)
{
    size_t prefix = !strncmp(text, "rtc.", 4) || !strncmp(text, "nvs.", 4) ? 4 : 0;
    size_t length = strspn(text + prefix, NAME_CHARACTERS);
    return length ? prefix + length : 0;
}

static char argument_kind(const struct verb *verb, size_t n)
{
    const char *optional = strchr(verb->arguments, '?');
    return verb->arguments[n + (optional && verb->arguments + n >= optional)];
}

static const char *check_name(const char *name)
{
    if (!*name || name[script_name_length(name)])
        return "a variable's name, of letters, digits and _";
    bool too_long = !strncmp(name, "nvs.", 4) && strlen(name + 4) > LONGEST_NVS_KEY;
    return too_long ? "an NVS key of at most 15 characters" : NULL;
}

const char *script_convert(const struct script *script, const struct verb *verb, size_t n,
                           struct value *value)
{
    const char *text = value->text;
    switch (argument_kind(verb, n)) {
    case 'v': return check_name(text);
    case 't': return parse_time(text, &value->time) ? NULL : "a time, such as 250ms";
    case 'n': return parse_number(text, &value->number) ? NULL : "a number";
    case 'a': return parse_amps(text, &value->number) ? NULL : "a current, such as 120mA";
    case 'k': {
        int index = word_index(text, verb->keywords);
        value->index = (size_t)index;
        return index < 0 ? "one of the words that this statement takes" : NULL;
    }
    case 'l': {
        const json_t *label = json_object_get(script->labels, text);
        value->index = (size_t)json_integer_value(label);
        return label ? NULL : "a label in this script";
    }
    default: return NULL;
    }
}

/* Cuts the next word, or quoted text, off `*rest`. NULL at the end of the line. */
static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS);
    char *end = *word == '"' ? strchr(word + 1, '"') : NULL;
    if (!*word)
        return NULL;
    if (end)
        word++;
    else
        end = word + strcspn(word, BLANKS);
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static char *rest_of_line(char **rest)
{
    char *text = *rest + strspn(*rest, BLANKS);
    size_t length = strlen(text);
    *rest = text + length;
    if (length < 2 || *text != '"' || strchr(text + 1, '"') != text + length - 1)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static const struct verb *find_verb(const char *name)
{
    for (const struct verb *verb = script_verbs; verb->name; verb++)
        if (!strcasecmp(name, verb->name))
            return verb;
    return NULL;
}

/* Leaves `*rest` at the statement that an `if` governs, or NULL. */
static bool parse_statement(struct script *script, uint32_t line, char **rest)
{
    const char *name = next_word(rest);
    if (!name)
        return fail(script, line, "the if has no statement to run");
    struct statement statement = {.verb = find_verb(name), .line = line};
    if (!statement.verb)
        return fail(script, line, "there is no statement '%.40s'", name);
    size_t required = strcspn(statement.verb->arguments, "?");
    char kind;
    for (size_t n = 0; (kind = argument_kind(statement.verb, n)) && kind != 's'; n++) {
        statement.arguments[n] = kind == 'r' ? rest_of_line(rest) : next_word(rest);
        if (!statement.arguments[n] && n < required)
            return fail(script, line, "%s needs more arguments", name);
    }
    bytes_add(&script->statements, &statement, sizeof statement);
    if (kind == 's')
        return true;
    const char *extra = next_word(rest);
    *rest = NULL;
    return !extra || fail(script, line, "%s takes nothing more, but '%.40s' follows", name, extra);
}

static bool parse_line(struct script *script, uint32_t line, char *text)
{
    size_t length = strlen(text);
    if (!length || *text == '#')
        return true;
    if (text[length - 1] != ':' || strpbrk(text, BLANKS)) {
        while (text)
            if (!parse_statement(script, line, &text))
                return false;
        return true;
    }
    text[length - 1] = '\0';
    if (json_object_get(script->labels, text))
        return fail(script, line, "the label '%.40s' is there twice", text);
    size_t index = script->statements.size / sizeof(struct statement);
    json_object_set_new_nocheck(script->labels, text, json_integer((json_int_t)index));
    return true;
}

/* An argument with a variable in it is checked when it runs. */
static bool check_arguments(struct script *script)
{
    const struct statement *statement;
    for (size_t i = 0; (statement = script_at(script, i)); i++) {
        for (size_t n = 0; n < MOST_ARGUMENTS && statement->arguments[n]; n++) {
            struct value value = {.text = statement->arguments[n]};
            const char *wanted =
                strchr(value.text, '$') ? NULL : script_convert(script, statement->verb, n, &value);
            if (wanted)
                return fail(script, statement->line, "%s: '%.40s' is not %s", statement->verb->name,
                            value.text, wanted);
        }
    }
    return true;
}

bool script_parse(struct script *script, const void *text, size_t size)
{
    script_free(script);
    script->labels = must(json_object());
    if (memchr(text, '\0', size))
        return fail(script, 1, "it holds NUL bytes, as UTF-16 does; save it as UTF-8");
    bytes_add(&script->text, text, size);
    char *rest = (char *)script->text.data;
    if (!strncmp(rest, UTF8_MARK, strlen(UTF8_MARK)))
        rest += strlen(UTF8_MARK);
    for (uint32_t line = 1; *rest; line++) {
        char *start = rest;
        char *end = start + strcspn(start, "\r\n");
        rest = end + (!strncmp(end, "\r\n", 2) ? 2 : *end != '\0');
        *end = '\0';
        if (!parse_line(script, line, text_trim(start)))
            return false;
    }
    return check_arguments(script);
}

void script_free(struct script *script)
{
    free(script->text.data);
    free(script->statements.data);
    json_decref(script->labels);
    *script = (struct script){0};
}

struct bytes script_read_file(const char *path)
{
    struct script script = {0};
    struct bytes text = file_read(path, LARGEST_SCRIPT);
    if (!script_parse(&script, text.data, text.size))
        die("%s: %s", path, script.problem);
    script_free(&script);
    return text;
}
