/* Seeded choices for property tests. */
#ifndef TESTS_CONSOLE_DICE_H
#define TESTS_CONSOLE_DICE_H

#include "base/buffer.h"
#include <stdlib.h>
#include <string.h>

static inline size_t roll(unsigned *seed, size_t sides)
{
    return (size_t)rand_r(seed) % sides;
}

/* Appends `count` of the `pieces`, chosen at random. */
static inline void add_pieces(hili_buffer *into, unsigned *seed, const char *const *pieces,
                              size_t choices, size_t count)
{
    while (count--) {
        const char *piece = pieces[roll(seed, choices)];
        hili_buffer_add(into, piece, strlen(piece));
    }
}

#endif
