/* What a case's tags say to the host, and choosing cases by them. */
#include "base/text.h"
#include "base/util.h"
#include "console/unity/menu.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Copies the next part of `*list` up to one of `separators`, without outer spaces. */
static bool next_part(const char **list, const char *separators, char part[HILI_TAG_MAX])
{
    *list += strspn(*list, " ");
    if (!**list)
        return false;
    size_t size = strcspn(*list, separators);
    const char *text = *list;
    *list += size + (text[size] != 0);
    while (size && text[size - 1] == ' ')
        size--;
    snprintf(part, HILI_TAG_MAX, "%.*s", (int)MIN(size, HILI_TAG_MAX), text);
    return true;
}

bool hili_tag_next(const char **tags, char tag[HILI_TAG_MAX])
{
    const char *open = strchr(*tags, '[');
    if (!open)
        return false;
    *tags = open + 1;
    return next_part(tags, "]", tag);
}

/* Equal but for spaces, as in "timeout = 60". */
static bool same_tag(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool hili_tag_has(const char *tags, const char *wanted)
{
    for (char tag[HILI_TAG_MAX]; hili_tag_next(&tags, tag);)
        if (same_tag(tag, wanted))
            return true;
    return false;
}

bool hili_tag_value(const char *tags, const char *key, char value[HILI_TAG_MAX])
{
    for (char tag[HILI_TAG_MAX]; hili_tag_next(&tags, tag);) {
        const char *rest = tag;
        if (strchr(tag, '=') && next_part(&rest, "=", value) && !strcmp(value, key))
            return next_part(&rest, "", value);
    }
    return false;
}

/* The words of "[reset=...]". They are the classic ESP32's, whatever the chip. */
typedef struct reset_word {
    const char *part;
    const char *reason; /* for the name of a reset */
    unsigned kinds;
    const char *riscv; /* what a RISC-V chip calls this exception */
} reset_word;

static const reset_word reset_words[] = {
    {"WDT_", "watchdog", HIL_FAULT_WDT_RESET, NULL},
    {"BROWN", "brownout", HIL_FAULT_BROWNOUT, NULL},
    {"SLEEP", "deep_sleep", 0, NULL},
    {"POWERON", "power_on", 0, NULL},
    {"SW_", "software", 0, NULL},
    {"abort", NULL, HIL_FAULT_ABORT | HIL_FAULT_ASSERT, NULL},
    {"Interrupt wdt", NULL, HIL_FAULT_INT_WDT, NULL},
    {"LoadProhibited", NULL, 0, "Load access fault"},
    {"StoreProhibited", NULL, 0, "Store access fault"},
    {"InstrFetchProhibited", NULL, 0, "Instruction access fault"},
    {"IllegalInstruction", NULL, 0, "Illegal instruction"},
    {"Cache disabled", NULL, 0, "Cache error"},
};

static reset_word meaning_of(const char *word)
{
    reset_word meaning = {0};
    for (size_t i = COUNT(reset_words); i--;)
        if (strstr(word, reset_words[i].part))
            meaning = reset_words[i];
    if (!meaning.part)
        hil_fault_kind_parse(word, &meaning.kinds, NULL);
    return meaning;
}

static bool any_word(const char *tags, bool (*test)(const char *word, const void *subject),
                     const void *subject)
{
    char words[HILI_TAG_MAX];
    char word[HILI_TAG_MAX];
    const char *list = hili_tag_value(tags, "reset", words) ? words : "";
    while (next_part(&list, ",", word))
        if (word[0] && test(word, subject))
            return true;
    return false;
}

static bool names_fault(const char *word, const void *subject)
{
    const hil_fault *fault = subject;
    reset_word meaning = meaning_of(word);
    return meaning.kinds & fault->kind || (!meaning.reason && strstr(fault->text, word)) ||
           (meaning.riscv && strstr(fault->text, meaning.riscv));
}

static bool is_fault_word(const char *word, const void *subject)
{
    (void)subject;
    return !meaning_of(word).reason;
}

static bool names_boot(const char *word, const void *subject)
{
    const hil_boot *boot = subject;
    const char *reason = meaning_of(word).reason;
    return reason && !strcmp(reason, boot->reset_reason);
}

bool hili_tag_declares_fault(const char *tags, const hil_fault *fault)
{
    return any_word(tags, names_fault, fault);
}

bool hili_tag_needs_fault(const char *tags)
{
    return any_word(tags, is_fault_word, NULL);
}

bool hili_tag_declares_boot(const char *tags, const hil_boot *boot)
{
    return any_word(tags, names_boot, boot);
}

/* Reads the next term of "io&!slow" or "[io]". */
static bool next_group(const char **terms, char group[HILI_TAG_MAX], bool *negated)
{
    char term[HILI_TAG_MAX];
    if (!next_part(terms, "&", term))
        return false;
    *negated = term[0] == '!';
    const char *name = term + strspn(term, "![ ");
    if (!next_part(&name, "]", group))
        group[0] = 0;
    return true;
}

/* Unity shows a byte that is not ASCII as \xC3. */
static bool is_shown_as(const char *name, const char *shown)
{
    for (; *name; name++) {
        char escape[5];
        snprintf(escape, sizeof escape, "\\x%02X", (unsigned char)*name);
        if (*name == *shown)
            shown++;
        else if (!strncmp(shown, escape, 4))
            shown += 4;
        else
            return false;
    }
    return !*shown;
}

bool hili_choice_matches(const hili_choice *choice, const hil_unity_case *entry)
{
    if (choice->by == HIL_SELECT_NAME)
        return is_shown_as(choice->text, entry->name);
    if (choice->by == HIL_SELECT_ATTRIBUTE)
        return hili_tag_has(entry->tags, choice->text);
    char group[HILI_TAG_MAX];
    bool negated;
    for (const char *terms = choice->text; next_group(&terms, group, &negated);)
        if (hili_tag_has(entry->tags, group) == negated)
            return false;
    return true;
}

static hil_result fail_for_tag(const hili_menu *menu, const char *wanted, bool attribute,
                               hil_error **error)
{
    enum { LIST_MAX = 2000 };
    hili_buffer known = {0};
    for (size_t i = 0; i < menu->count && known.size < LIST_MAX; i++) {
        char tag[HILI_TAG_MAX];
        for (const char *tags = menu->entries[i].shown.tags; hili_tag_next(&tags, tag);)
            if (!strchr(tag, '=') != attribute && !hili_tag_has(hili_buffer_text(&known), tag))
                hili_buffer_printf(&known, " [%s]", tag);
    }
    hil_result result = FAIL(
        error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE, "no case has the %s '%s'; the firmware has%s",
        attribute ? "attribute" : "group", wanted, known.size ? hili_buffer_text(&known) : " none");
    hili_buffer_free(&known);
    return result;
}

static hil_result fail_for_name(const hili_menu *menu, const char *wanted, hil_error **error)
{
    const char **names = (const char **)calloc(menu->count + 1, sizeof *names);
    for (size_t i = 0; names && i < menu->count; i++)
        names[i] = menu->entries[i].shown.name;
    int nearest = names ? hili_text_nearest(wanted, names, menu->count) : -1;
    free((void *)names);
    if (nearest >= 0)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "there is no case '%s'; did you mean '%s'?", wanted,
                    menu->entries[nearest].shown.name);
    return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                "there is no case '%s' among the firmware's %zu; list them to see their names",
                wanted, menu->count);
}

static bool any_matches(const hili_choice *choice, const hili_menu *menu)
{
    for (size_t i = 0; i < menu->count; i++)
        if (hili_choice_matches(choice, &menu->entries[i].shown))
            return true;
    return false;
}

hil_result hili_choice_check(const hili_choice *choice, const hili_menu *menu, hil_error **error)
{
    if (choice->by == HIL_SELECT_NAME)
        return any_matches(choice, menu) ? HIL_OK : fail_for_name(menu, choice->text, error);
    if (choice->by == HIL_SELECT_ATTRIBUTE)
        return any_matches(choice, menu) ? HIL_OK : fail_for_tag(menu, choice->text, true, error);
    char group[HILI_TAG_MAX];
    bool negated;
    for (const char *terms = choice->text; next_group(&terms, group, &negated);)
        if (!any_matches(&(hili_choice){HIL_SELECT_ATTRIBUTE, group}, menu))
            return fail_for_tag(menu, group, false, error);
    return HIL_OK;
}
