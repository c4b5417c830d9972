#include "rig/select.h"

#include "base/text.h"
#include "base/util.h"
#include <hil/format/chip.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum field { NAME, CHIP, TAG } field;
static const char *const field_names[] = {"name", "chip", "tag"};

typedef struct term {
    field field;
    char value[128];
} term;

static void copy_trimmed(char *into, size_t capacity, const char *from, const char *end)
{
    while (from < end && *from == ' ')
        from++;
    while (end > from && end[-1] == ' ')
        end--;
    snprintf(into, capacity, "%.*s", (int)(end - from), from);
}

static hil_result next_term(const char **rest, term *out, hil_error **error)
{
    const char *start = *rest, *end = strchrnul(start, ',');
    const char *equals = memchr(start, '=', (size_t)(end - start));
    *rest = end + (*end == ',');
    char name[16] = "name";
    if (equals)
        copy_trimmed(name, sizeof name, start, equals);
    copy_trimmed(out->value, sizeof out->value, equals ? equals + 1 : start, end);
    for (out->field = NAME; out->field <= TAG && *out->value; out->field++) {
        if (strcasecmp(name, field_names[out->field]) != 0)
            continue;
        const hil_chip *chip = out->field == CHIP ? hil_chip_by_name(out->value) : NULL;
        if (chip)
            snprintf(out->value, sizeof out->value, "%s", chip->name);
        return HIL_OK;
    }
    return FAIL_USAGE(error, "'%.*s' picks no board; write NAME, chip=CHIP or tag=TAG",
                      (int)(end - start), start);
}

/* The board's value number `index` of a field, or NULL past its last. */
static const char *value_of(const hil_rig_board *board, field which, size_t index)
{
    if (which == TAG)
        return index < board->tag_count ? board->tags[index] : NULL;
    if (index > 0)
        return NULL;
    return which == NAME ? board->name : board->chip;
}

static bool term_holds(const hil_rig_board *board, const term *wanted)
{
    const char *value = NULL;
    for (size_t i = 0; (value = value_of(board, wanted->field, i)); i++)
        if (strcasecmp(value, wanted->value) == 0)
            return true;
    return false;
}

hil_result hil_rig_board_matches(const hil_rig_board *board, const char *selector, bool *out,
                                 hil_error **error)
{
    bool matches = true;
    while (selector && *selector) {
        term wanted;
        TRY(next_term(&selector, &wanted, error));
        matches = matches && term_holds(board, &wanted);
    }
    *out = matches;
    return HIL_OK;
}

#define MAX_LISTED 64

static size_t list_values(const hil_rig *rig, field which, const char **values)
{
    size_t count = 0;
    for (size_t i = 0; i < hil_rig_board_count(rig); i++) {
        const char *value = NULL;
        for (size_t j = 0; (value = value_of(hil_rig_board_at(rig, i), which, j)); j++) {
            size_t seen = 0;
            while (seen < count && strcasecmp(values[seen], value) != 0)
                seen++;
            if (seen == count && count < MAX_LISTED)
                values[count++] = value;
        }
    }
    return count;
}

static hil_result find_first(const hil_rig *rig, const term *wanted, const hil_rig_board **out,
                             hil_error **error)
{
    for (size_t i = 0; i < hil_rig_board_count(rig); i++) {
        if (term_holds(hil_rig_board_at(rig, i), wanted)) {
            *out = hil_rig_board_at(rig, i);
            return HIL_OK;
        }
    }
    const char *values[MAX_LISTED];
    size_t count = list_values(rig, wanted->field, values);
    int nearest = hili_text_nearest(wanted->value, values, count);
    hili_buffer hint = {0};
    if (nearest >= 0)
        hili_buffer_printf(&hint, " (did you mean '%s'?)", values[nearest]);
    for (size_t i = 0; i < count; i++)
        hili_buffer_printf(&hint, "%s%s", i ? ", " : "; it has ", values[i]);
    hil_error_set(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "%s has no board with the %s '%s'%s",
                  hil_rig_path(rig), field_names[wanted->field], wanted->value,
                  hili_buffer_text(&hint));
    hili_buffer_free(&hint);
    return HIL_ERR_NOT_FOUND;
}

hil_result hil_rig_find_board(const hil_rig *rig, const char *name, const hil_rig_board **out,
                              hil_error **error)
{
    term wanted = {.field = NAME};
    snprintf(wanted.value, sizeof wanted.value, "%s", name);
    return find_first(rig, &wanted, out, error);
}

hil_result hili_selector_check(const hil_rig *rig, const char *selector, bool *out,
                               hil_error **error)
{
    for (const char *rest = selector; rest && *rest;) {
        term wanted;
        const hil_rig_board *board = NULL;
        TRY(next_term(&rest, &wanted, error));
        TRY(find_first(rig, &wanted, &board, error));
        *out |= wanted.field == NAME;
    }
    bool matches = false;
    for (size_t i = 0; i < hil_rig_board_count(rig) && !matches; i++)
        TRY(hil_rig_board_matches(hil_rig_board_at(rig, i), selector, &matches, error));
    if (matches)
        return HIL_OK;
    return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "no one board in %s has all of %s",
                hil_rig_path(rig), selector ? selector : "");
}

hil_result hil_rig_find_bus(const hil_rig_board *board, const char *name, const hil_rig_bus **out,
                            hil_error **error)
{
    for (size_t i = 0; i < board->bus_count; i++) {
        if (name ? strcasecmp(board->buses[i].name, name) == 0 : board->bus_count == 1) {
            *out = &board->buses[i];
            return HIL_OK;
        }
    }
    if (board->bus_count == 0)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "%s is on no bus; give it `buses` in the rig file", board->name);
    hili_buffer names = {0};
    for (size_t i = 0; i < board->bus_count; i++)
        hili_buffer_printf(&names, "%s%s", i ? ", " : "", board->buses[i].name);
    if (name)
        hil_error_set(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "%s has no bus '%s'; it has %s",
                      board->name, name, hili_buffer_text(&names));
    else
        hil_error_set(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "name one of the buses of %s: %s",
                      board->name, hili_buffer_text(&names));
    hili_buffer_free(&names);
    return HIL_ERR_NOT_FOUND;
}
