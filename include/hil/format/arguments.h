/**
 * @file
 * Command lines with `@file` arguments, as esptool takes them.
 */
#ifndef HIL_FORMAT_ARGUMENTS_H
#define HIL_FORMAT_ARGUMENTS_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_arguments hil_arguments;

hil_result hil_arguments_new(hil_arguments **out, hil_error **error);
void hil_arguments_free(hil_arguments *arguments);

/**
 * Appends `word`, or for "@FILE" the words in FILE. White space separates them, quotes group them,
 * and '#' at the start of one begins a comment. A relative file name after an offset is looked for
 * beside FILE, then in the current folder; if both exist and differ, that is an error.
 */
hil_result hil_arguments_add(hil_arguments *arguments, const char *word, hil_error **error);

size_t hil_arguments_count(const hil_arguments *arguments);
#ifndef SWIG
/** The words and a NULL, like argv. Valid until the next hil_arguments_add(). */
char **hil_arguments_words(hil_arguments *arguments);
#endif

#ifdef __cplusplus
}
#endif
#endif
