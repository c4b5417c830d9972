/* A script's variables, in RAM, RTC memory and NVS, and their expansion in text. */
#include "app.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_VARIABLES 4096
#define DESCRIPTION_TEXT 32

static json_t *memory_of(const struct sim *sim, const char *name)
{
    return strncmp(name, "rtc.", 4) ? sim->app->variables : sim->app->rtc;
}

void variable_get(struct sim *sim, const char *name, char out[LONGEST_VALUE + 1])
{
    const char *text = json_string_value(json_object_get(memory_of(sim, name), name));
    if (!strncmp(name, "nvs.", 4))
        nvs_get(sim, name + 4, out);
    else if (!strcmp(name, "millis"))
        snprintf(out, LONGEST_VALUE, "%lld", cpu_millis(sim));
    else if (!strcmp(name, "ota_state"))
        snprintf(out, LONGEST_VALUE, "%s", ota_state_name(sim));
    else
        snprintf(out, LONGEST_VALUE + 1, "%s", text ? text : "");
}

void variable_set(struct sim *sim, const char *name, const char *text)
{
    json_t *memory = memory_of(sim, name);
    if (strlen(text) > LONGEST_VALUE)
        app_fail(sim, "a variable holds at most %u bytes", LONGEST_VALUE);
    if (!strncmp(name, "nvs.", 4)) {
        if (!nvs_set(sim, name + 4, text))
            app_fail(sim, "no room for %s: the nvs partition is full or missing", name);
        return;
    }
    if (json_object_size(memory) == MOST_VARIABLES && !json_object_get(memory, name))
        app_fail(sim, "more than %d variables", MOST_VARIABLES);
    json_object_set_new_nocheck(memory, name, json_string_nocheck(text));
}

void variables_preset(struct sim *sim)
{
    static const char *const resets[] = {
        [CAUSE_POWER_ON] = "poweron",
        [CAUSE_SYSTEM] = "software",
        [CAUSE_RESTART] = "software",
        [CAUSE_PANIC] = "panic",
        [CAUSE_DEEP_SLEEP] = "deepsleep",
        [CAUSE_TIMER_WATCHDOG] = "watchdog",
        [CAUSE_RTC_WATCHDOG] = "watchdog",
        [CAUSE_SUPER_WATCHDOG] = "watchdog",
        [CAUSE_BROWNOUT] = "brownout",
        [CAUSE_BROWNOUT_HANDLED] = "brownout",
        [CAUSE_USB] = "usb",
    };
    const struct boot *boot = &sim->app->boot;
    const uint8_t *description = boot->image.description;
    variable_set(sim, "chip", sim->chip->name);
    variable_set(sim, "slot", boot->slot->name);
    variable_set(sim, "reset", resets[sim->board.cause]);
    if (!description)
        return;
    char text[2 * SHA256_SIZE + 1] = "";
    memcpy(text, description + DESCRIPTION_PROJECT, DESCRIPTION_TEXT);
    variable_set(sim, "project", text);
    memcpy(text, description + DESCRIPTION_VERSION, DESCRIPTION_TEXT);
    variable_set(sim, "version", text);
    to_hex(description + DESCRIPTION_ELF_SHA256, SHA256_SIZE, text);
    variable_set(sim, "elf_sha256", text);
}

/* These two return how much of `text` they replaced, or 0 if it stands for itself. */
static size_t expand_escape(const char *text, struct bytes *out)
{
    static const char letters[] = "nrte\\$\"";
    static const char meanings[] = "\n\r\t\033\\$\"";
    const char *letter = text[1] ? strchr(letters, text[1]) : NULL;
    if (letter) {
        bytes_add(out, &meanings[letter - letters], 1);
        return 2;
    }
    if (text[1] != 'x' || !isxdigit((unsigned char)text[2]) || !isxdigit((unsigned char)text[3]))
        return 0;
    uint8_t byte = (uint8_t)strtoul((char[]){text[2], text[3], '\0'}, NULL, 16);
    bytes_add(out, &byte, 1);
    return 4;
}

static size_t expand_variable(struct sim *sim, const char *text, struct bytes *out)
{
    char name[LONGEST_VALUE + 1], value[LONGEST_VALUE + 1];
    size_t braces = text[1] == '{';
    const char *start = text + 1 + braces;
    size_t length = script_name_length(start);
    if (!length || (braces && start[length] != '}'))
        return 0;
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    variable_get(sim, name, value);
    bytes_add(out, value, strlen(value));
    return 1 + length + 2 * braces;
}

void variables_expand(struct sim *sim, const char *text, struct bytes *out)
{
    out->size = 0;
    bytes_add(out, NULL, 0);
    while (*text) {
        size_t used = *text == '\\'  ? expand_escape(text, out)
                      : *text == '$' ? expand_variable(sim, text, out)
                                     : 0;
        if (!used) {
            used = 1 + strcspn(text + 1, "\\$");
            bytes_add(out, text, used);
        }
        text += used;
    }
}
