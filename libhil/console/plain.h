/* A board's bytes as text: colour codes, and telling words from line noise. */
#ifndef HILI_CONSOLE_PLAIN_H
#define HILI_CONSOLE_PLAIN_H

#include "base/buffer.h"

enum { HILI_ESC = 0x1b, HILI_COLOUR_MAX = 32, HILI_COLOUR_UNFINISHED = -1 };

/* The length of the colour or erase code that the ESC at `data` starts, 0 if it starts none, or
 * HILI_COLOUR_UNFINISHED if `size` bytes do not tell. */
int hili_colour_length(const uint8_t *data, size_t size);
/* Copies `data` without its colour codes, and returns the new size. `into` may be `data`. */
size_t hili_colour_strip(uint8_t *into, const uint8_t *data, size_t size);
/* The index in `data` of the byte that hili_colour_strip() puts at `index`. */
size_t hili_colour_locate(const uint8_t *data, size_t size, size_t index);

/* Appends bytes as printable text, without colour codes or CR. */
void hili_plain_add(hili_buffer *into, const void *data, size_t size);
/* Whether the bytes look like a wrong baud rate or a settling line, rather than text. */
bool hili_plain_is_noise(const void *data, size_t size);
/* The index at which the last `count` lines of `text` start. */
size_t hili_plain_last_lines(const char *text, size_t size, unsigned count);

#endif
