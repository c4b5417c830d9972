/* The parts of a board's memory that a crash report holds. */
#ifndef HILI_FORMAT_MEMORY_H
#define HILI_FORMAT_MEMORY_H

#include <hil/base.h>

typedef struct hili_span {
    uint32_t address, size;
    const uint8_t *data;
} hili_span;

typedef struct hili_memory {
    hili_span *spans;
    size_t count;
} hili_memory;

/* The bytes from `address` to the end of their span; none if it was not captured. */
hili_span hili_memory_at(const hili_memory *memory, uint32_t address);
bool hili_memory_word(const hili_memory *memory, uint32_t address, uint32_t *out);

#endif
