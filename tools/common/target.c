#include "common/target.h"

#include <stdlib.h>

void tool_target_init(tool_target *target)
{
    *target = (tool_target){
        .options = {
            {"port|p", TOOL_TEXT, (void *)&target->uri, "PORT", "the board's serial port"},
            {"log", TOOL_TEXT, (void *)&target->log, "FILE", "append the raw bytes to FILE"},
        }};
}

void tool_target_allow_several(tool_target *target)
{
    target->options[0].value = TOOL_LIST;
    target->options[0].target = &target->uris;
}

bool tool_target_given(const tool_target *target)
{
    return target->uri || target->uris.count;
}

hil_result tool_target_claim(tool *self, tool_target *target)
{
    if (target->boards)
        return HIL_OK;
    if (!tool_target_given(target))
        return tool_usage_error(self, "name a board with --port PORT");
    tool_list uris = target->uri ? (tool_list){&target->uri, 1} : target->uris;
    target->boards = calloc(uris.count, sizeof *target->boards);
    if (!target->boards)
        return hil_error_set(&self->error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory");
    for (; target->count < uris.count; target->count++)
        target->boards[target->count].name = uris.items[target->count];
    target->uri = target->boards[0].name;
    return HIL_OK;
}

hil_result tool_board_open(const tool *self, tool_target *target, size_t index, tool_role role,
                           uint32_t baud, hil_error **error)
{
    (void)role;
    tool_board *board = &target->boards[index];
    hil_port_config *port = NULL;
    hil_stream_config *stream = NULL;
    hil_result result = hil_port_config_new(&port, error);
    if (result == HIL_OK && baud)
        hil_port_config_set_baud(port, baud);
    if (result == HIL_OK)
        result = hil_stream_config_new(&stream, error);
    if (result == HIL_OK)
        result = hil_stream_config_set_spool(stream, target->log, error);
    if (result == HIL_OK)
        result = hil_port_open(board->name, port, &board->port,
                               hil_deadline_in(10 * HIL_SECOND, self->cancel), error);
    if (result == HIL_OK)
        result = hil_stream_open(board->port, stream, &board->stream, error);
    board->console = board->stream;
    hil_port_config_free(port);
    hil_stream_config_free(stream);
    return result;
}

hil_result tool_target_open(tool *self, tool_target *target, tool_role role, uint32_t baud)
{
    hil_result result = tool_target_claim(self, target);
    if (result != HIL_OK)
        return result;
    result = tool_board_open(self, target, 0, role, baud, &self->error);
    target->port = target->boards[0].port;
    target->stream = target->console = target->boards[0].stream;
    return result;
}

hil_result tool_target_rail(tool *self, tool_target *target, hil_rail **out)
{
    (void)target, (void)out;
    return tool_usage_error(self, "a bare port has no rail");
}

hil_result tool_target_bus(tool *self, tool_target *target, const char *name,
                           const hil_rig_bus **out)
{
    (void)name;
    *out = NULL;
    return tool_target_claim(self, target);
}

void tool_target_close(tool_target *target)
{
    for (size_t i = 0; i < target->count; i++) {
        hil_stream_close(target->boards[i].stream);
        hil_port_close(target->boards[i].port);
    }
    free(target->boards);
}
