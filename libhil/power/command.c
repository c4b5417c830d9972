/* The user's own program, run with no shell. */
#include "base/process.h"
#include "base/util.h"
#include "power/address.h"
#include "power/backends.h"
#include "power/sharing.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const options[] = {"status", NULL};

typedef struct command {
    const hil_rail_address *address;
    bool has_status;
} command;

/* Puts the arguments in `words`, each followed by a NUL. */
static void spell(const hil_rail_address *address, const char *action, hili_buffer *words)
{
    const hili_placeholder places[] = {{"{action}", action}, {0}};
    bool placed = false;
    hili_buffer_add(words, address->target, strlen(address->target) + 1);
    for (const char *const *argument = address->arguments; *argument; argument++)
        placed |= hili_process_add_word(words, *argument, places);
    if (!placed)
        hili_buffer_add(words, action, strlen(action) + 1);
}

static hil_result read_state(const char *said, hil_rail_state *state, hil_error **error)
{
    bool on = strcasecmp(said, "on") == 0 || strcmp(said, "1") == 0;
    if (!on && strcasecmp(said, "off") != 0 && strcmp(said, "0") != 0)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG,
                    "the program must print on or off, not '%s'", said);
    *state = hili_rail_state_of(on);
    return HIL_OK;
}

static hil_result run(const command *self, const char *action, hil_rail_state *state,
                      hil_deadline deadline, hil_error **error)
{
    hili_buffer words = {0};
    hili_process program = {.words = &words};
    spell(self->address, action, &words);
    hil_result result = hili_process_run(&program, deadline, error);
    if (result == HIL_OK && state)
        result = read_state(hili_process_output(&program), state, error);
    if (result != HIL_OK)
        hil_error_prefix(error, "for '%s'", action);
    hili_process_free(&program);
    hili_buffer_free(&words);
    return result;
}

static hil_result command_get(void *state, hil_rail_state *out, hil_deadline deadline,
                              hil_error **error)
{
    const command *self = state;
    return self->has_status ? run(self, "status", out, deadline, error) : HIL_OK;
}

static hil_result command_set(void *state, bool on, hil_deadline deadline, hil_error **error)
{
    return run(state, on ? "on" : "off", NULL, deadline, error);
}

/* Rails that run one program share its lock, and are told apart by their arguments. */
static hil_result command_open(const hil_rail_address *address, hil_rail_info *info, void **out,
                               hil_error **error)
{
    bool has_status = false;
    if (address->remote || !address->target[0])
        return FAIL_USAGE(error, "expected command:PROGRAM");
    TRY(hili_rail_flag(address->values[0], "status", &has_status, error));
    command *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (command){address, has_status};
    uint64_t hash = HILI_HASH_START;
    for (const char *const *argument = address->arguments; *argument; argument++)
        hash = hili_rail_hash(hili_rail_hash(hash, *argument), "\n");
    snprintf(info->device, sizeof info->device, "command:%s", basename(address->target));
    info->channel = (unsigned)hili_rail_hash(hash, address->target);
    *out = self;
    return HIL_OK;
}

const hil_rail_ops hili_command_rail = {
    .version = HIL_RAIL_OPS_VERSION,
    .scheme = "command",
    .options = options,
    .caveat = "the program switches another outlet",
    .open = command_open,
    .close = free,
    .get = command_get,
    .set = command_set,
};
