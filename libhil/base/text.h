/* Text from users and devices. */
#ifndef HILI_BASE_TEXT_H
#define HILI_BASE_TEXT_H

#include "base/buffer.h"

/* Appends bytes as printable UTF-8: control characters other than tab and newline, and bytes that
 * are not UTF-8, become \xNN. The result is safe on a terminal, and in JSON or XML once escaped. */
void hili_text_add_printable(hili_buffer *into, const void *data, size_t size);
/* Writes 2 * size lower-case digits and a NUL. */
void hili_hex(char *text, const void *data, size_t size);
/* The index of the choice that `word` most likely misspells, or -1 if none is close. */
int hili_text_nearest(const char *word, const char *const *choices, size_t count);
/* strtod() in the C locale. */
double hili_strtod(const char *text, char **end);

#endif
