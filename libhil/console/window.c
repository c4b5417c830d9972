#include "console/window.h"
#include "base/util.h"
#include <string.h>

/* The byte at `index` follows a removed code, and has this `offset`. */
typedef struct removal {
    size_t index;
    uint64_t offset;
} removal;

void hili_window_start(hili_window *window, uint64_t offset)
{
    window->text.size = window->codes.size = window->unfinished_size = 0;
    window->offset = window->next = offset;
    hili_buffer_reserve(&window->text, 0);
}

static void note_removal(hili_window *window)
{
    removal entry = {window->text.size, window->next};
    removal *end = (removal *)window->codes.data;
    /* Merging neighbours bounds the list by the text, even if a board prints only codes. */
    if (window->codes.size && end[window->codes.size / sizeof entry - 1].index == entry.index)
        window->codes.size -= sizeof entry;
    hili_buffer_add(&window->codes, &entry, sizeof entry);
}

/* Returns how many bytes it took: all but an unfinished code. */
static size_t take(hili_window *window, const uint8_t *data, size_t size)
{
    size_t at = 0;
    while (at < size) {
        bool escape = data[at] == HILI_ESC && !window->keep_colour;
        int code = escape ? hili_colour_length(data + at, size - at) : 0;
        if (code == HILI_COLOUR_UNFINISHED)
            break;
        const uint8_t *next =
            code ? data + at + code : memchr(data + at + 1, HILI_ESC, size - at - 1);
        size_t run = next ? (size_t)(next - data) - at : size - at;
        window->next += run;
        if (code)
            note_removal(window);
        else
            hili_buffer_add(&window->text, data + at, run);
        at += run;
    }
    return at;
}

bool hili_window_add(hili_window *window, const uint8_t *data, size_t size)
{
    for (; window->unfinished_size && size; size--) {
        window->unfinished[window->unfinished_size++] = *data++;
        size_t taken = take(window, window->unfinished, window->unfinished_size);
        window->unfinished_size -= taken;
        memmove(window->unfinished, window->unfinished + taken, window->unfinished_size);
    }
    if (size) {
        size_t taken = take(window, data, size);
        window->unfinished_size = size - taken;
        memcpy(window->unfinished, data + taken, size - taken);
    }
    return !window->text.failed && !window->codes.failed;
}

static size_t removals_up_to(const hili_window *window, size_t index)
{
    const removal *all = (const removal *)window->codes.data;
    size_t count = window->codes.size / sizeof *all;
    while (count && all[count - 1].index > index)
        count--;
    return count;
}

uint64_t hili_window_offset(const hili_window *window, size_t index)
{
    size_t count = removals_up_to(window, index);
    if (!count)
        return window->offset + index;
    const removal *last = (const removal *)window->codes.data + count - 1;
    return last->offset + (index - last->index);
}

void hili_window_drop(hili_window *window, size_t size)
{
    window->offset = hili_window_offset(window, size);
    hili_buffer_drop(&window->codes, removals_up_to(window, size) * sizeof(removal));
    hili_buffer_drop(&window->text, size);
    removal *all = (removal *)window->codes.data;
    for (size_t i = 0; i < window->codes.size / sizeof *all; i++)
        all[i].index -= size;
}

void hili_window_free(hili_window *window)
{
    hili_buffer_free(&window->text);
    hili_buffer_free(&window->codes);
}
