/* The part of a stream that a wait still looks at, without colour codes, and the way back from an
 * index in it to a stream offset. Starts zeroed. */
#ifndef HILI_CONSOLE_WINDOW_H
#define HILI_CONSOLE_WINDOW_H

#include "console/plain.h"

typedef struct hili_window {
    hili_buffer text;
    hili_buffer codes; /* where codes were removed, in order */
    uint64_t offset;   /* of the first byte of `text`, but for codes before it */
    uint64_t next;     /* the offset of the first byte of `unfinished`, or of the next to come */
    bool keep_colour;
    uint8_t unfinished[HILI_COLOUR_MAX];
    size_t unfinished_size;
} hili_window;

void hili_window_start(hili_window *window, uint64_t offset);
/* Returns false when out of memory. */
bool hili_window_add(hili_window *window, const uint8_t *data, size_t size);
void hili_window_drop(hili_window *window, size_t size);
uint64_t hili_window_offset(const hili_window *window, size_t index);
void hili_window_free(hili_window *window);

#endif
