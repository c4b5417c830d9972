#include "options.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(name, member, value, help) {name, TOOL_TEXT, (void *)&o->member, value, help}
#define FLAG(name, member, help) {name, TOOL_FLAG, &o->member, NULL, help}
#define LIST(name, member, help) {name, TOOL_LIST, &o->member, "TEXT", help}
#define GROUP(table, heading) {NULL, TOOL_GROUP, table, NULL, heading}

static void describe(flash_options *o)
{
    *o = (flash_options){
        .loader =
            {
                TEXT("chip|c", chip, "CHIP", "refuse any other chip"),
                TEXT("baud|b", baud, "N", "the rate to flash at (921600)"),
                TEXT("before", before, "HOW", "default-reset, usb-reset, no-reset[-no-sync]"),
                TEXT("after|a", after, "HOW",
                     "hard-reset, soft-reset, watchdog-reset, no-reset[-stub]"),
                FLAG("no-stub", no_stub, "use the ROM loader alone"),
                TEXT("stub-dir", stub_dir, "DIR", "where Espressif's stubs are"),
                TEXT("connect-attempts", attempts, "N", "how many resets to try (5)"),
                TEXT("flash-size|fs", flash_size, "SIZE", "4MB and the like, detect or keep"),
                TEXT("table-offset|offset", table_offset, "N",
                     "where the partition table is (0x8000)"),
                TEXT("timeout", timeout, "TIME",
                     "for the boot check (10s); without one, for the command"),
                FLAG("force", force, "skip the image and security checks, but not the eFuse one"),
                FLAG("no-progress", no_progress, "show no progress bar"),
                FLAG("silent|s", silent, NULL),
            },
        .image =
            {
                TEXT("flash-mode|fm", flash_mode, "MODE", "qio, qout, dio, dout or keep"),
                TEXT("flash-freq|ff", flash_frequency, "F", "80m and the like, or keep"),
            },
        .write =
            {
                FLAG("sacrificial", sacrificial, "allow a build that burns eFuses when it boots"),
                FLAG("erase-all|e", erase_all, "erase the whole flash first"),
                FLAG("write-all", write_all, "write equal sectors too"),
                FLAG("no-compress|u", no_compress, "send the bytes as they are"),
                /* These ask for what happens anyway. */
                FLAG("compress|z", compress, NULL),
                FLAG("skip-flashed", skip_flashed, NULL),
                FLAG("verify", verify, NULL),
                /* These let esptool skip what it believes to be there. We ask the chip. */
                LIST("diff-with", diff_with, NULL),
                FLAG("trust-flash-content|no-diff-verify", trust_content, NULL),
            },
        .boot =
            {
                LIST("until", until, "wait for TEXT; if repeated, for all of them"),
                LIST("fail-on", fail_on, "fail if TEXT comes"),
                LIST("allow", allow, "a line with TEXT is no fault"),
                FLAG("regex", regex, "take each TEXT as a regular expression"),
                TEXT("settle", settle, "TIME", "keep watching this long after --until (500ms)"),
                TEXT("elf", elf, "FILE", "decode a crash with FILE, not the build's ELF"),
                TEXT("console-baud", console_baud, "N", "the firmware's own rate (115200)"),
                FLAG("no-boot-check", no_boot_check, "flash BUILD and do not look at its boot"),
            },
        .health =
            {
                TEXT("retries", retries, "N", "of a rig error, on a board with a rail (2)"),
                FLAG("check", target.check, "check its health first"),
                FLAG("no-clean", target.no_clean, "do not power-cycle and clean it first"),
            },
        .table = {TEXT("output|o", output, "FILE", "write the table: CSV to *.csv, else binary")},
        .part = {TEXT("partition", partition, "NAME", "by the table on the board")},
        .damage = {TEXT("mode", mode, "MODE", "flip, truncate, erase or tear"),
                   TEXT("seed", seed, "N", "chooses where ($HIL_SEED, else a random one)")},
        .otadata = {TEXT(
            "state", state, "STATE",
            "new, pending-verify, valid, invalid, aborted or undefined (the default)")},
        .all = {GROUP(o->target.options, "Board"), GROUP(o->boot, "Boot check"),
                GROUP(o->health, "Boards of a rig file"), GROUP(o->loader, "Loader"),
                GROUP(o->write, "Writing"), GROUP(o->image, "Bootloader header"),
                GROUP(o->table, "partitions"), GROUP(o->part, "corrupt and read-nvs"),
                GROUP(o->damage, "corrupt"), GROUP(o->otadata, "set-otadata")},
    };
    tool_target_init(&o->target);
    tool_target_allow_several(&o->target);
}

bool options_spelled(const char *word, const char *name)
{
    while (*name && (*word == '_' ? '-' : *word) == *name) {
        word++;
        name++;
    }
    return !*word && !*name;
}

/* To esptool, -p and -s mean one thing before these commands and another after them. */
static const char *disambiguate(const char *word, bool *past_command)
{
    if (*past_command)
        return !strcmp(word, "-p")   ? "--no-progress"
               : !strcmp(word, "-s") ? "--skip-flashed"
                                     : word;
    *past_command |= options_spelled(word, "write-flash") || options_spelled(word, "read-flash");
    return word;
}

static bool is_pattern_option(const char *word)
{
    return options_spelled(word, "--until") || options_spelled(word, "--fail-on") ||
           options_spelled(word, "--allow");
}

static void add_joined(flash_options *options, const char *name, const char *value,
                       hil_error **error)
{
    char *joined;
    if (asprintf(&joined, "%s=%s", name, value) < 0) {
        hil_error_set(error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory");
        return;
    }
    hil_arguments_add(options->arguments, joined, error);
    free(joined);
}

/* esptool's --diff-with takes every word up to the next option. */
static bool continues_list(const char *word)
{
    return word && *word != '-' && *word != '@';
}

static void collect(flash_options *options, char **argv, hil_error **error)
{
    bool past_command = false;
    while (*argv && !*error) {
        const char *word = *argv++;
        /* A pattern is text, even if it looks like an @file or an option. */
        if (*argv && is_pattern_option(word))
            add_joined(options, word, *argv++, error);
        else if (options_spelled(word, "--diff-with") && continues_list(*argv))
            while (continues_list(*argv))
                add_joined(options, word, *argv++, error);
        else
            hil_arguments_add(options->arguments, disambiguate(word, &past_command), error);
    }
}

bool options_parse(tool *self, flash_options *options, int argc, char **argv)
{
    describe(options);
    hil_error *error = NULL;
    if (hil_arguments_new(&options->arguments, &error) == HIL_OK)
        collect(options, argv, &error);
    if (error) { /* the words as typed still tell whether the verdict is to be JSON */
        self->error = error;
        return tool_start(self, argc, argv, options->all);
    }
    bool parsed = tool_start(self, (int)hil_arguments_count(options->arguments),
                             hil_arguments_words(options->arguments), options->all);
    self->quiet |= options->silent;
    return parsed;
}

void options_free(flash_options *options)
{
    hil_arguments_free(options->arguments);
}

static bool is_given(const tool_option *row)
{
    return row->value == TOOL_FLAG   ? *(bool *)row->target
           : row->value == TOOL_LIST ? ((tool_list *)row->target)->count > 0
                                     : *(const char **)row->target != NULL;
}

hil_result options_allow(tool *self, const flash_options *o, unsigned groups, const char *command)
{
    const tool_option *const tables[] = {o->loader, o->image, o->write,  o->boot,
                                         o->table,  o->part,  o->damage, o->otadata};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        for (const tool_option *row = tables[i]; !(groups & 1U << i) && row->name; row++) {
            /* Files are read for a chip, and a table lies at an offset, with no board too. */
            bool always = row->target == &o->chip || row->target == &o->silent ||
                          (row->target == &o->table_offset && groups & GROUP_TABLE);
            if (!always && is_given(row))
                return tool_usage_error(self, "--%.*s does not go with %s",
                                        (int)strcspn(row->name, "|"), row->name, command);
        }
    if (o->compress && o->no_compress)
        return tool_usage_error(self, "--compress does not go with --no-compress");
    if (o->skip_flashed && o->write_all)
        return tool_usage_error(self, "--skip-flashed does not go with --write-all");
    if (o->no_boot_check && (o->until.count || o->fail_on.count || o->settle))
        return tool_usage_error(self,
                                "--no-boot-check does not go with --until, --fail-on or --settle");
    return HIL_OK;
}

static void fall_back(const char **value, const char *variable)
{
    const char *text = getenv(variable);
    if (!*value && text && *text)
        *value = text;
}

hil_result options_read_environment(tool *self, flash_options *o, unsigned groups)
{
    static const char *const refused[] = {"ESPTOOL_CFGFILE", "ESPTOOL_OPEN_PORT_ATTEMPTS",
                                          "ESPTOOL_STUB_VERSION", "ESPTOOL_ENV_FPGA"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        const char *value = NULL;
        fall_back(&value, refused[i]);
        if (value)
            return tool_usage_error(
                self, "%s is set, and hil-flash does not implement it; unset it", refused[i]);
    }
    const char *port = NULL;
    fall_back(&port, "ESPTOOL_PORT");
    if (port) /* every tool reads ESPPORT, which esptool's own variable outranks */
        setenv("ESPPORT", port, 1);
    fall_back(&o->chip, "ESPTOOL_CHIP");
    fall_back(&o->baud, "ESPTOOL_BAUD");
    fall_back(&o->baud, "ESPBAUD");
    fall_back(&o->before, "ESPTOOL_BEFORE");
    fall_back(&o->after, "ESPTOOL_AFTER");
    fall_back(&o->attempts, "ESPTOOL_CONNECT_ATTEMPTS");
    if (groups & GROUP_IMAGE) {
        fall_back(&o->flash_size, "ESPTOOL_FS");
        fall_back(&o->flash_mode, "ESPTOOL_FM");
        fall_back(&o->flash_frequency, "ESPTOOL_FF");
    }
    return HIL_OK;
}

hil_result options_number(tool *self, const char *what, const char *text, uint32_t *value)
{
    uint64_t number = *value;
    hil_result result = text ? hil_number_parse(text, UINT32_MAX, &number, &self->error) : HIL_OK;
    if (result != HIL_OK)
        hil_error_prefix(&self->error, "%s", what);
    *value = (uint32_t)number;
    return result;
}
