#include "format/arguments.h"

#include "base/util.h"
#include "format/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct hil_arguments {
    char **words; /* the last is NULL */
    size_t slots;
};

hil_result hil_arguments_new(hil_arguments **out, hil_error **error)
{
    hil_arguments *arguments = calloc(1, sizeof *arguments);
    if (!arguments || !hili_array_push(&arguments->words, &arguments->slots, sizeof(char *))) {
        free(arguments);
        return FAIL_MEMORY(error);
    }
    *out = arguments;
    return HIL_OK;
}

void hil_arguments_free(hil_arguments *arguments)
{
    if (!arguments)
        return;
    for (size_t i = 0; i < arguments->slots; i++)
        free(arguments->words[i]);
    free(arguments->words);
    free(arguments);
}

size_t hil_arguments_count(const hil_arguments *arguments)
{
    return arguments->slots - 1;
}

char **hil_arguments_words(hil_arguments *arguments)
{
    return arguments->words;
}

bool hili_word_is(const char *word, size_t length, const char *name)
{
    if (length != strlen(name))
        return false;
    for (size_t i = 0; i < length; i++)
        if ((word[i] == '_' ? '-' : tolower((unsigned char)word[i])) != name[i])
            return false;
    return true;
}

static hil_result append(hil_arguments *arguments, const char *word, size_t length,
                         hil_error **error)
{
    char *copy = strndup(word, length);
    if (!copy || !hili_array_push(&arguments->words, &arguments->slots, sizeof copy)) {
        free(copy);
        return FAIL_MEMORY(error);
    }
    arguments->words[arguments->slots - 2] = copy;
    return HIL_OK;
}

/* Skips white space, comments, and a backslash that continues a line. */
static char *skip_gap(char *at)
{
    for (;;) {
        if (*at == '#')
            at += strcspn(at, "\n");
        else if (isspace((unsigned char)*at) || (at[0] == '\\' && at[1] == '\n'))
            at++;
        else
            return at;
    }
}

/* A backslash escapes only a space or a quote, so that a Windows path survives. */
static hil_result split(hil_arguments *arguments, char *at, const char *path, hil_error **error)
{
    while (*(at = skip_gap(at))) {
        char *word = at;
        char *end = at;
        char quote = '\0';
        for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (*at == quote)
                quote = '\0';
            else if (!quote && (*at == '"' || *at == '\''))
                quote = *at;
            else if (!quote && *at == '\\' && at[1] && strchr(" \"'", at[1]))
                *end++ = *++at;
            else
                *end++ = *at;
        }
        if (quote)
            return FAIL_USAGE(error, "%s: a %c quote is never closed", path, quote);
        TRY(append(arguments, word, (size_t)(end - word), error));
    }
    return HIL_OK;
}

hil_result hili_arguments_read(hil_arguments *arguments, const char *path, hil_error **error)
{
    hili_buffer text = {0};
    hil_result result = hili_load_text(path, &text, error);
    if (result == HIL_OK)
        result = split(arguments, (char *)text.data, path, error);
    hili_buffer_free(&text);
    return result;
}

/* esptool looks only in the current folder, so that `@build/flash_args` fails there. */
static hil_result resolve(char **word, const char *folder, hil_error **error)
{
    hili_path beside = hili_path_join(folder, *word);
    struct stat there;
    struct stat here;
    if (stat(beside.text, &there) != 0 || !S_ISREG(there.st_mode))
        return HIL_OK;
    if (stat(*word, &here) == 0 && (here.st_dev != there.st_dev || here.st_ino != there.st_ino))
        return FAIL_USAGE(error,
                          "'%s' could mean %s or the one in the current folder; run the "
                          "command in %s",
                          *word, beside.text, folder);
    char *copy = strdup(beside.text);
    if (!copy)
        return FAIL_MEMORY(error);
    free(*word);
    *word = copy;
    return HIL_OK;
}

hil_result hil_arguments_add(hil_arguments *arguments, const char *word, hil_error **error)
{
    if (word[0] != '@' || word[1] == '\0')
        return append(arguments, word, strlen(word), error);
    size_t first = hil_arguments_count(arguments);
    TRY(hili_arguments_read(arguments, word + 1, error));
    hili_path folder = hili_path_folder(word + 1);
    char **words = arguments->words;
    for (size_t i = 0; words[i]; i++) {
        uint64_t offset;
        /* Its file is an output, which goes where it is told. */
        if (hili_word_is(words[i], strlen(words[i]), "read-flash"))
            break;
        if (i > first && hil_number_parse(words[i - 1], UINT32_MAX, &offset, NULL) == HIL_OK)
            TRY(resolve(&words[i], folder.text, error));
    }
    return HIL_OK;
}
