/* Argument files, for the code that reads a build's flash_args. */
#ifndef HILI_FORMAT_ARGUMENTS_H
#define HILI_FORMAT_ARGUMENTS_H

#include <hil/format/arguments.h>

/* Appends the words in a file just as they are written. */
hil_result hili_arguments_read(hil_arguments *arguments, const char *path, hil_error **error);
/* Whether `word` is `name` in any letter case, with '_' or '-'. `length` bytes of it count. */
bool hili_word_is(const char *word, size_t length, const char *name);

#endif
