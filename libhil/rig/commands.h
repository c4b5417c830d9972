/* A board's `commands` in the rig file. */
#ifndef HILI_RIG_COMMANDS_H
#define HILI_RIG_COMMANDS_H

#include "base/json.h"
#include "rig/fields.h"
#include <hil/rig/file.h>

#define HILI_IMAGE_PLACEHOLDER "{image}"
#define HILI_PORT_PLACEHOLDER "{port}"

hili_field_reader hili_read_commands; /* hil_rig_commands */
/* Refuses commands that make no sense with the rest of the board's entry. */
hil_result hili_commands_check(hili_yaml *yaml, const hili_entry *entry,
                               const hil_rig_board *board);
bool hili_command_mentions(const hil_rig_command *command, const char *placeholder);
/* Without the arguments, which may hold a token. */
json_t *hili_commands_json(const hil_rig_commands *commands);

#endif
