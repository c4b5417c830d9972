/* ESP-IDF's test menu, its tags, and the selection of cases. No I/O. */
#ifndef HILI_CONSOLE_UNITY_MENU_H
#define HILI_CONSOLE_UNITY_MENU_H

#include "base/buffer.h"
#include <hil/console/unity.h>

typedef struct hili_entry {
    hil_unity_case shown; /* it owns `name` and `tags` */
    char **steps;
} hili_entry;

/* Starts zeroed. */
typedef struct hili_menu {
    hili_entry *entries;
    size_t count;
    size_t lines;   /* of cases and steps; past HILI_CASES_MAX they are only counted */
    bool broken;    /* a number is missing */
    bool disturbed; /* other output came in between, so the last entry may be missing */
} hili_menu;

/* Reads a line from between the menu's title and its prompt. */
void hili_menu_line(hili_menu *menu, const char *line);
void hili_menu_free(hili_menu *menu);
/* The number of a `(2) "function"` line under a case, or 0. */
size_t hili_menu_step(const char *line);

enum { HILI_TAG_MAX = 256 };

/* Copies the next "[...]" of `*tags`, without its brackets and outer spaces. */
bool hili_tag_next(const char **tags, char tag[HILI_TAG_MAX]);
bool hili_tag_has(const char *tags, const char *wanted);
/* Copies the value of "[key=value]". */
bool hili_tag_value(const char *tags, const char *key, char value[HILI_TAG_MAX]);
/* Whether a "[reset=...]" tag names this fault. */
bool hili_tag_declares_fault(const char *tags, const hil_fault *fault);
/* Whether it names a fault at all, and not only kinds of reset. */
bool hili_tag_needs_fault(const char *tags);
/* Whether it names the reason for this boot. */
bool hili_tag_declares_boot(const char *tags, const hil_boot *boot);

typedef struct hili_choice {
    hil_selector by;
    char *text;
} hili_choice;

bool hili_choice_matches(const hili_choice *choice, const hil_unity_case *entry);
/* Fails if the choice names something that the menu does not have. */
hil_result hili_choice_check(const hili_choice *choice, const hili_menu *menu, hil_error **error);

#endif
