/* The record of each boot, and what the bootloader and the app add to it. */
#include "base/util.h"
#include "console/watch_state.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How long the old app's last words may be on their way after the host has reset the board. */
#define IN_FLIGHT (2 * HIL_SECOND)

hil_boot *hili_boots_current(hil_watch *watch)
{
    const hili_boots *boots = &watch->boots;
    return boots->count ? &boots->kept[(boots->count - 1) % HILI_BOOTS_KEPT] : NULL;
}

void hili_boots_request(hil_watch *watch, hil_time time)
{
    hili_boots *boots = &watch->boots;
    hili_rom_acquit(watch);
    hili_incident_end(watch);
    boots->requested = true;
    boots->requested_at = time;
    boots->spoke = false;
    boots->rom_line = 0;
    boots->download_at = HILI_NOWHERE;
    if (boots->forbidden_reported)
        boots->forbidden_at = HILI_NOWHERE;
}

/* Once an app has spoken, the requested boot may have passed unseen, as it does on native USB. A
 * later crash must not be put down to that request. */
static bool was_requested(const hil_watch *watch, const char *reason)
{
    const hili_boots *boots = &watch->boots;
    bool by_pin = !strcmp(reason, "power_on") || !strcmp(reason, "host");
    return boots->requested &&
           (!boots->spoke || (by_pin && watch->heard - boots->requested_at < IN_FLIGHT));
}

hil_boot *hili_boots_begin(hil_watch *watch, const hili_line *line, const char *reason,
                           bool after_fault)
{
    hili_boots *boots = &watch->boots;
    bool opens_log = !boots->count && !boots->spoke &&
                     (!strcmp(reason, "power_on") || !strcmp(reason, "unknown"));
    hil_boot *boot = &boots->kept[boots->count % HILI_BOOTS_KEPT];
    *boot = (hil_boot){.index = boots->count++,
                       .offset = boots->rom_line ? boots->rom_offset : line->offset,
                       .line = boots->rom_line ? boots->rom_line : line->number,
                       .requested = was_requested(watch, reason),
                       .reset_code = -1,
                       .reset_reason = reason,
                       .partition_offset = -1};
    memcpy(boot->chip, boots->chip, sizeof boot->chip);
    boots->reboots += !boot->requested && !opens_log;
    if (boots->forbid && !boot->requested && !after_fault && boots->forbidden_at == HILI_NOWHERE) {
        boots->forbidden_at = line->offset + line->raw_size;
        boots->forbidden = *boot;
        boots->forbidden_reported = false;
    }
    boots->requested = boots->spoke = boots->entered = false;
    boots->bootloader = boots->second_try = false;
    boots->after_fault = after_fault;
    boots->rom_line = boots->slot_count = boots->bad_headers = 0;
    boots->download_at = HILI_NOWHERE;
    return boot;
}

/* The boot that a line belongs to. It is a new one, whose banner was missed, if `repeated`. */
static hil_boot *boot_for(hil_watch *watch, const hili_line *line, bool repeated)
{
    hil_boot *boot = hili_boots_current(watch);
    if (boot && !repeated && !watch->boots.requested)
        return boot;
    if (watch->boots.requested)
        watch->boots.spoke = false; /* that was this boot, from the middle of a line on */
    watch->boots.run = 0;
    return hili_boots_begin(watch, line, "unknown", hili_incident_end(watch));
}

void hili_boots_speech(hil_watch *watch, const hili_line *line)
{
    hil_boot *boot = hili_boots_current(watch);
    if (watch->boots.held || watch->boots.rom_line || hili_line_is_filler(&watch->lines, line))
        return;
    watch->boots.spoke = true;
    if (boot && !watch->boots.requested)
        boot->app_started = true;
}

/* Copies text without its trailing spaces. What is not printable ASCII or UTF-8 is left to the
 * code that shows it. */
static void copy_field(char *field, size_t capacity, const char *text, size_t size)
{
    while (size && text[size - 1] == ' ')
        size--;
    size = MIN(size, capacity - 1);
    memcpy(field, text, size);
    field[size] = 0;
}

/* A row of the table is "%2d %-16s %-16s %02x %02x %08x %08x": the needle is the third field. */
static void on_slot(hili_boots *boots, const hili_line *line, const hili_hit *hit)
{
    enum { COLUMN = 17, TO_OFFSET = COLUMN + 6, DIGITS = 8 };
    if (hit->start < COLUMN || hit->start + TO_OFFSET + DIGITS > line->size ||
        boots->slot_count == HILI_SLOTS_MAX)
        return;
    const char *usage = line->text + hit->start;
    boots->slots[boots->slot_count].offset = (uint32_t)strtoul(usage + TO_OFFSET, NULL, 16);
    copy_field(boots->slots[boots->slot_count++].label, COLUMN, usage - COLUMN, COLUMN - 1);
}

static void on_loaded(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    const hili_boots *boots = &watch->boots;
    hil_boot *boot = hili_boots_current(watch);
    boot = boot_for(watch, line, boot && boot->partition_offset >= 0);
    boot->partition_offset = (uint32_t)strtoul(line->text + hit->end, NULL, 16);
    for (size_t i = 0; i < boots->slot_count; i++)
        if (boots->slots[i].offset == boot->partition_offset)
            memcpy(boot->partition, boots->slots[i].label, sizeof boot->partition);
}

static void on_app_info(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    static const struct {
        const char *label;
        size_t offset, size;
    } fields[] = {
        {"Project name:", offsetof(hil_boot, project), sizeof((hil_boot){0}.project)},
        {"App version:", offsetof(hil_boot, version), sizeof((hil_boot){0}.version)},
        {"ELF file SHA256:", offsetof(hil_boot, elf_sha256), sizeof((hil_boot){0}.elf_sha256)},
    };
    const char *text = line->text + hit->end;
    for (size_t i = 0; i < COUNT(fields); i++) {
        size_t length = strlen(fields[i].label);
        if (strncmp(text, fields[i].label, length) != 0)
            continue;
        const char *old = (const char *)hili_boots_current(watch);
        hil_boot *boot = boot_for(watch, line, old && old[fields[i].offset]);
        char *field = (char *)boot + fields[i].offset;
        text += length + strspn(text + length, " ");
        length = field == boot->elf_sha256 ? strspn(text, "0123456789abcdefABCDEF") : strlen(text);
        copy_field(field, fields[i].size, text, length);
    }
}

/* The bootloader's word for a reset whose banner was missed. */
static void on_after_watchdog(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    hil_boot *boot = hili_boots_current(watch);
    bool fresh = boot && !boot->app_started && !watch->boots.requested;
    if (!fresh)
        boot = boot_for(watch, line, true);
    if (strcmp(boot->reset_reason, "unknown") != 0)
        return;
    boot->reset_reason = "watchdog";
    if (boot->requested || watch->boots.after_fault)
        return;
    if (watch->boots.forbidden.index == boot->index)
        watch->boots.forbidden_at = HILI_NOWHERE; /* the fault tells more */
    hili_faults_add(watch, hili_record_new(watch, HIL_FAULT_WDT_RESET, line, hit));
}

void hili_boots_hit(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    hil_boot *boot = hili_boots_current(watch);
    switch (hit->signature->role) {
    case HILI_BOOTLOADER:
        hili_rom_acquit(watch);
        /* "entry" means that the banner came a moment ago, whatever else has been printed. */
        boot_for(watch, line,
                 watch->boots.bootloader || (watch->boots.spoke && !watch->boots.entered));
        watch->boots.bootloader = true;
        break;
    case HILI_AFTER_WATCHDOG: on_after_watchdog(watch, line, hit); break;
    case HILI_SLOT: on_slot(&watch->boots, line, hit); break;
    case HILI_BAD_SLOT:
        if (boot && !boot->app_started)
            boot->fell_back = true;
        break;
    case HILI_LOADED: on_loaded(watch, line, hit); break;
    default: on_app_info(watch, line, hit);
    }
}
