/* Text files as users save them. */
#ifndef HILI_FORMAT_LINES_H
#define HILI_FORMAT_LINES_H

#include "base/buffer.h"

/* No table, argument file or build setting file comes near this. */
enum { HILI_TEXT_MAX = 4 << 20 };

/* Fills an empty buffer with UTF-8 text that has no byte order mark, ends its lines with LF, and
 * has plain spaces for no-break ones. UTF-16 is known by its mark. A NUL is an error. */
hil_result hili_lines_decode(const void *data, size_t size, hili_buffer *text, hil_error **error);
/* Cuts the next line off `*rest`, in place and trimmed. NULL at the end. */
char *hili_lines_next(char **rest);
/* Removes white space from both ends, in place. */
char *hili_lines_trim(char *text);
/* Hands over a printable copy of `text`, and frees it. */
hil_result hili_lines_finish(hili_buffer *text, char **out_text, hil_error **error);

#endif
