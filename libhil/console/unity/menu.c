#include "console/unity/menu.h"
#include "base/text.h"
#include "base/util.h"
#include "console/unity/reading.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct item {
    size_t number;
    bool is_step;
    const char *name, *tags;
    size_t name_size;
} item;

/* Reads `(1)<TAB>"name" [tags]`. The name is free text, so it ends where the tags start. */
static bool read_item(const char *line, item *out)
{
    for (const char *open = line; (open = strchr(open, '(')); open++) {
        char *rest;
        size_t number = isdigit((unsigned char)open[1]) ? strtoul(open + 1, &rest, 10) : 0;
        size_t gap = number && *rest == ')' ? strspn(rest + 1, "\t ") : 0;
        if (!gap || rest[gap + 1] != '"' ||
            (open > line && open[-1] == ' ' && rest[1] != '\t' &&
             strspn(line, " ") != (size_t)(open - line)))
            continue;
        const char *name = rest + gap + 2;
        const char *end = NULL;
        for (const char *at = name; (at = strstr(at, "\" [")); at++)
            end = at;
        if (!end && !(end = strrchr(name, '"')))
            return false;
        bool indented = open > line && (open[-1] == '\t' || open == line + strspn(line, " "));
        *out = (item){number, indented, name, end + 1 + strspn(end + 1, " "), (size_t)(end - name)};
        return true;
    }
    return false;
}

size_t hili_menu_step(const char *line)
{
    item found;
    return read_item(line, &found) && found.is_step ? found.number : 0;
}

static char *copy_printable(hili_menu *menu, const char *text, size_t size)
{
    hili_buffer copy = {0};
    hili_text_add_printable(&copy, text, size);
    menu->broken |= copy.failed;
    return (char *)copy.data;
}

static void add_step(hili_menu *menu, const item *found)
{
    hili_entry *entry = menu->count ? &menu->entries[menu->count - 1] : NULL;
    char **step =
        entry && found->number == entry->shown.step_count + 1
            ? hili_array_push((void *)&entry->steps, &entry->shown.step_count, sizeof *step)
            : NULL;
    menu->broken |= !step;
    if (!step)
        return;
    *step = copy_printable(menu, found->name, found->name_size);
    bool devices = entry->shown.tags && strstr(entry->shown.tags, "[multi_device]");
    entry->shown.type = devices ? HIL_CASE_MULTI_DEVICE : HIL_CASE_MULTI_STAGE;
}

static void add_case(hili_menu *menu, const item *found)
{
    hili_entry *entry = found->number == menu->count + 1
                            ? hili_array_push((void *)&menu->entries, &menu->count, sizeof *entry)
                            : NULL;
    menu->broken |= !entry;
    if (!entry)
        return;
    size_t size = strlen(found->tags);
    while (size && found->tags[size - 1] == ' ')
        size--;
    menu->disturbed |= size && found->tags[size - 1] != ']';
    entry->shown = (hil_unity_case){.number = (unsigned)found->number,
                                    .name = copy_printable(menu, found->name, found->name_size),
                                    .tags = copy_printable(menu, found->tags, size)};
}

void hili_menu_line(hili_menu *menu, const char *line)
{
    item found;
    if (!read_item(line, &found))
        menu->disturbed |= line[strspn(line, " \t")] != 0;
    else if (++menu->lines > HILI_CASES_MAX)
        menu->broken = true;
    else if (found.is_step)
        add_step(menu, &found);
    else
        add_case(menu, &found);
}

void hili_menu_free(hili_menu *menu)
{
    for (size_t i = 0; i < menu->count; i++) {
        hili_entry *entry = &menu->entries[i];
        for (size_t step = 0; step < entry->shown.step_count; step++)
            free(entry->steps[step]);
        free((void *)entry->steps);
        free((char *)entry->shown.name);
        free((char *)entry->shown.tags);
    }
    free(menu->entries);
    *menu = (hili_menu){0};
}
