#include "common/target.h"

void tool_target_init(tool_target *target)
{
    *target = (tool_target){
        .options = {
            {"port|p", TOOL_TEXT, (void *)&target->uri, "PORT", "the board's serial port"},
            {"log", TOOL_TEXT, (void *)&target->log, "FILE", "append the raw bytes to FILE"},
        }};
}

hil_result tool_target_open(tool *self, tool_target *target, tool_role role, uint32_t baud)
{
    (void)role;
    hil_port_config *port = NULL;
    hil_stream_config *stream = NULL;
    hil_result result = hil_port_config_new(&port, &self->error);
    if (result == HIL_OK && baud)
        hil_port_config_set_baud(port, baud);
    if (result == HIL_OK)
        result = hil_stream_config_new(&stream, &self->error);
    if (result == HIL_OK)
        result = hil_stream_config_set_spool(stream, target->log, &self->error);
    if (result == HIL_OK)
        result = hil_port_open(target->uri, port, &target->port,
                               hil_deadline_in(10 * HIL_SECOND, self->cancel), &self->error);
    if (result == HIL_OK)
        result = hil_stream_open(target->port, stream, &target->stream, &self->error);
    hil_port_config_free(port);
    hil_stream_config_free(stream);
    return result;
}

void tool_target_close(tool_target *target)
{
    hil_stream_close(target->stream);
    hil_port_close(target->port);
}
