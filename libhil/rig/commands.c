#include "rig/commands.h"

#include "base/util.h"
#include "console/pattern.h"
#include <string.h>

#define FLASH_TIMEOUT (300 * HIL_SECOND)
#define OTHER_TIMEOUT (30 * HIL_SECOND)

enum { STATUS_MAX = 255 };

bool hili_command_mentions(const hil_rig_command *command, const char *placeholder)
{
    for (size_t i = 0; command && i < command->argument_count; i++)
        if (strstr(command->arguments[i], placeholder))
            return true;
    return false;
}

static hil_result read_run(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    hil_rig_command *command = into;
    TRY(hili_read_list(yaml, entry, hili_read_text, &command->arguments, &command->argument_count));
    if (!command->argument_count ||
        (entry->value->type == YAML_SCALAR_NODE && strchr(command->arguments[0], ' ')))
        return FAIL_AT(yaml, entry->value,
                       "%s must be a list such as [pyocd, reset], since no shell splits it",
                       entry->name);
    return hili_path_from_file(yaml, ".", &command->folder);
}

static hil_result read_blame(hili_yaml *yaml, const hili_entry *entry, hil_blame *out)
{
    static const char *const words[] = {"rig", "firmware", "usage", "unknown", NULL};
    static const hil_blame blames[] = {HIL_BLAME_RIG, HIL_BLAME_FIRMWARE, HIL_BLAME_USAGE,
                                       HIL_BLAME_UNKNOWN};
    unsigned index = 0;
    TRY(hili_read_choice(yaml, entry, words, &index));
    *out = blames[index];
    return HIL_OK;
}

static hil_result read_blames(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    hil_rig_command *command = into;
    if (entry->value->type == YAML_SCALAR_NODE)
        return read_blame(yaml, entry, &command->other_blame);
    hili_entry *rows = NULL;
    size_t count = 0;
    TRY(hili_yaml_entries(yaml, entry, &rows, &count));
    hil_blame *blames = hili_yaml_alloc(yaml, STATUS_MAX + 1, sizeof *blames);
    if (!blames)
        return HIL_ERR_NO_MEMORY;
    command->status_blames = blames;
    for (const hili_entry *row = rows; row < rows + count; row++) {
        uint64_t status = 0;
        if (hili_yaml_same_key(row->name, "timeout"))
            TRY(read_blame(yaml, row, &command->timeout_blame));
        else if (hili_yaml_same_key(row->name, "other"))
            TRY(read_blame(yaml, row, &command->other_blame));
        else if (hil_number_parse(row->name, STATUS_MAX, &status, NULL) == HIL_OK && status)
            TRY(read_blame(yaml, row, &blames[status]));
        else
            return FAIL_AT(yaml, row->key,
                           "a key of blame is an exit status from 1 to %d, timeout or other",
                           STATUS_MAX);
    }
    return HIL_OK;
}

static hil_result read_pattern(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    TRY(hili_read_text(yaml, entry, into));
    const char *text = *(const char **)into;
    hili_pattern pattern;
    hil_error *failure = NULL;
    if (hili_pattern_init(&pattern, HIL_REGEX, text, strlen(text), &failure) != HIL_OK)
        return hili_yaml_relay(yaml, entry, failure);
    uint32_t groups = 0;
    pcre2_pattern_info(pattern.code, PCRE2_INFO_CAPTURECOUNT, &groups);
    hili_pattern_free(&pattern);
    return groups == 1 ? HIL_OK
                       : FAIL_AT(yaml, entry->value, "pattern needs one group, round the version");
}

static hil_result check_command(hili_yaml *yaml, const hili_entry *entry,
                                const hil_rig_command *command)
{
    bool flashes = hili_yaml_same_key(entry->name, "flash");
    if (hili_command_mentions(command, HILI_IMAGE_PLACEHOLDER) != flashes ||
        (hili_command_mentions(command, HILI_PORT_PLACEHOLDER) && !flashes))
        return FAIL_AT(yaml, entry->value, "%s",
                       flashes ? "flash needs " HILI_IMAGE_PLACEHOLDER " in an argument"
                               : "only flash has " HILI_IMAGE_PLACEHOLDER
                                 " and " HILI_PORT_PLACEHOLDER);
    if (command->pattern && !hili_yaml_same_key(entry->name, "version"))
        return FAIL_AT(yaml, entry->value, "only version has a pattern");
    if (command->banner && !hili_yaml_same_key(entry->name, "reset"))
        return FAIL_AT(yaml, entry->value, "only reset has a banner");
    return command->timeout > 0 ? HIL_OK : FAIL_AT(yaml, entry->value, "timeout must not be 0");
}

static hil_result read_command(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    static const hili_field fields[] = {
        {"run", read_run, 0, true},
        {"timeout", hili_read_duration, offsetof(hil_rig_command, timeout), false},
        {"blame", read_blames, 0, false},
        {"banner", hili_read_text, offsetof(hil_rig_command, banner), false},
        {"pattern", read_pattern, offsetof(hil_rig_command, pattern), false},
        {0},
    };
    hil_rig_command *command = hili_yaml_alloc(yaml, 1, sizeof *command);
    if (!command)
        return HIL_ERR_NO_MEMORY;
    command->timeout = hili_yaml_same_key(entry->name, "flash") ? FLASH_TIMEOUT : OTHER_TIMEOUT;
    command->other_blame = HIL_BLAME_UNKNOWN;
    TRY(entry->value->type == YAML_SEQUENCE_NODE ? read_run(yaml, entry, command)
                                                 : hili_read_record(yaml, entry, fields, command));
    *(const hil_rig_command **)into = command;
    return check_command(yaml, entry, command);
}

hil_result hili_read_commands(hili_yaml *yaml, const hili_entry *entry, void *into)
{
    static const hili_field fields[] = {
        {"flash", read_command, offsetof(hil_rig_commands, flash), false},
        {"reset", read_command, offsetof(hil_rig_commands, reset), false},
        {"version", read_command, offsetof(hil_rig_commands, version), false},
        {0},
    };
    return hili_read_record(yaml, entry, fields, into);
}

/* Only a restart that libhil makes tells the new firmware's output from the old one's. */
hil_result hili_commands_check(hili_yaml *yaml, const hili_entry *entry, const hil_rig_board *board)
{
    if (board->commands.flash && !board->commands.reset && !board->rail.uri)
        return FAIL_AT(yaml, entry->key,
                       "%s has a flash command, so it needs a reset command or a rail",
                       entry->name);
    return HIL_OK;
}

static void add_json(json_t **object, const char *name, const hil_rig_command *command)
{
    if (command)
        hili_json_put(object, name,
                      json_pack("{so sf sb}", "program", hili_json_text(command->arguments[0]),
                                "timeout", (double)command->timeout / HIL_SECOND, "uses_port",
                                hili_command_mentions(command, HILI_PORT_PLACEHOLDER)));
}

json_t *hili_commands_json(const hil_rig_commands *commands)
{
    json_t *object = json_object();
    add_json(&object, "flash", commands->flash);
    add_json(&object, "reset", commands->reset);
    add_json(&object, "version", commands->version);
    return object;
}

bool hil_rig_flashes_by_command(const hil_rig *rig, const char *selector)
{
    bool any = false;
    for (size_t i = 0; i < hil_rig_board_count(rig); i++) {
        const hil_rig_board *board = hil_rig_board_at(rig, i);
        bool matches = false;
        hil_rig_board_matches(board, selector, &matches, NULL);
        if (matches && !board->commands.flash)
            return false;
        any |= matches;
    }
    return any;
}
