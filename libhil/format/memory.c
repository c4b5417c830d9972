#include "format/memory.h"

#include "base/util.h"

hili_span hili_memory_at(const hili_memory *memory, uint32_t address)
{
    for (size_t i = 0; i < memory->count; i++) {
        const hili_span *span = &memory->spans[i];
        uint32_t skipped = address - span->address;
        if (skipped < span->size)
            return (hili_span){address, span->size - skipped, span->data + skipped};
    }
    return (hili_span){address, 0, NULL};
}

bool hili_memory_word(const hili_memory *memory, uint32_t address, uint32_t *out)
{
    hili_span span = hili_memory_at(memory, address);
    if (span.size < 4)
        return false;
    *out = hili_le32(span.data);
    return true;
}
