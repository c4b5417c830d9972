/* The commands for what a board keeps in flash: NVS, otadata, and damage to a partition. */
#include "inspect.h"
#include "operations.h"
#include "settings.h"
#include <hil/board/storage.h>
#include <hil/board/trigger.h>
#include <stdio.h>

hil_result operation_corrupt(operation *self)
{
    const flash_options *options = self->options;
    hil_corrupt_mode mode;
    hil_damage damage;
    uint32_t seed = 0;
    char *json;
    if (!options->partition || !options->mode)
        return tool_usage_error(self->tool, "corrupt needs --partition NAME and --mode MODE");
    TRY(hil_corrupt_mode_parse(options->mode, &mode, self->error));
    TRY(options->seed ? options_number(self->tool, "--seed", options->seed, &seed)
                      : hil_seed_choose(&seed, self->error));
    TRY(operation_enter(self));
    operation_note_erase(self);
    TRY(hil_storage_corrupt(self->esp, options->partition, mode, seed, &damage, self->deadline,
                            self->error));
    TRY(hil_damage_to_json(&damage, &json, self->error));
    tool_add_json(self->tool, "damage", json);
    tool_summary(self->tool, "%s", damage.summary);
    return HIL_OK;
}

hil_result operation_read_nvs(operation *self)
{
    hil_nvs *nvs;
    TRY(operation_enter(self));
    TRY(hil_storage_read_nvs(self->esp, self->options->partition, &nvs, self->deadline,
                             self->error));
    progress_clear(&self->bar);
    return inspect_keys(self->tool, nvs);
}

static const char *cell(const json_t *slot, const char *key)
{
    const char *text = json_string_value(json_object_get(slot, key));
    return text ? text : "-";
}

hil_result operation_read_otadata(operation *self)
{
    hil_slots slots;
    char *json;
    if (!self->esp)
        TRY(operation_enter(self));
    TRY(hil_storage_read_slots(self->esp, &slots, self->deadline, self->error));
    TRY(hil_slots_to_json(&slots, &json, self->error));
    tool_add_json(self->tool, NULL, json);
    progress_clear(&self->bar);
    const json_t *data = self->tool->data, *slot;
    for (size_t i = 0;
         !self->tool->json && (slot = json_array_get(json_object_get(data, "slots"), i)); i++)
        printf("%-16s %-14s %-9.9s %s %s\n", cell(slot, "name"), cell(slot, "state"),
               cell(slot, "elf_sha256"), cell(slot, "project"), cell(slot, "version"));
    tool_summary(self->tool, "%s is selected",
                 slots.selected < 0 ? "no app" : cell(data, "selected"));
    return HIL_OK;
}

hil_result operation_set_otadata(operation *self)
{
    hil_ota_state state = HIL_OTA_UNDEFINED;
    if (self->options->state)
        TRY(hil_ota_state_parse(self->options->state, &state, self->error));
    TRY(operation_enter(self));
    operation_note_erase(self);
    TRY(hil_storage_select(self->esp, self->words[0], state, self->deadline, self->error));
    return operation_read_otadata(self);
}
