/* libmodbus sends its reply itself, so it is given a pipe to send it to. It only sees requests
 * that have been checked: on a bad one it would sleep, and its versions differ in what they refuse.
 */
#include "base/util.h"
#include "modbus/device.h"
#include <errno.h>
#include <fcntl.h>
#include <modbus.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct hili_modbus_engine {
    modbus_t *context;
    int pipe[2];
};

hil_result hili_modbus_engine_new(hili_modbus_engine **out, hil_error **error)
{
    hili_modbus_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return FAIL_MEMORY(error);
    if (pipe2(engine->pipe, O_CLOEXEC | O_NONBLOCK)) {
        int number = errno;
        free(engine);
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot create a pipe");
    }
    engine->context = modbus_new_rtu("never opened", 115200, 'N', 8, 1);
    if (!engine->context) {
        hili_modbus_engine_free(engine);
        return FAIL_MEMORY(error);
    }
    modbus_set_socket(engine->context, engine->pipe[1]);
    modbus_set_response_timeout(engine->context, 0, 1);
    *out = engine;
    return HIL_OK;
}

void hili_modbus_engine_free(hili_modbus_engine *engine)
{
    if (!engine)
        return;
    modbus_free(engine->context);
    close(engine->pipe[0]);
    close(engine->pipe[1]);
    free(engine);
}

/* libmodbus can only report itself. */
static size_t report_identity(const hili_modbus_device *device, const hil_modbus_event *request,
                              uint8_t *reply)
{
    memcpy(reply, request->bytes, 2);
    reply[2] = (uint8_t)device->identity_size;
    memcpy(reply + 3, device->identity, device->identity_size);
    return hili_modbus_seal(reply, 3 + device->identity_size);
}

hil_result hili_modbus_engine_run(hili_modbus_engine *engine, hili_modbus_device *device,
                                  const hil_modbus_event *request,
                                  uint8_t reply[HIL_MODBUS_MAX_ADU], size_t *size,
                                  hil_error **error)
{
    if (request->function == HILI_MODBUS_REPORT_ID) {
        *size = report_identity(device, request, reply);
        return HIL_OK;
    }
    modbus_mapping_t tables = {.nb_bits = HILI_MODBUS_TABLE_SIZE,
                               .nb_input_bits = HILI_MODBUS_TABLE_SIZE,
                               .nb_registers = HILI_MODBUS_TABLE_SIZE,
                               .nb_input_registers = HILI_MODBUS_TABLE_SIZE,
                               .tab_bits = device->bits[0],
                               .tab_input_bits = device->bits[1],
                               .tab_registers = device->registers[0],
                               .tab_input_registers = device->registers[1]};
    int sent = modbus_reply(engine->context, request->bytes, (int)request->size, &tables);
    if (sent < 0 || (sent && read(engine->pipe[0], reply, HIL_MODBUS_MAX_ADU) != sent))
        return FAIL(error, HIL_ERR_IO, HIL_BLAME_RIG, "libmodbus built no reply: %s",
                    modbus_strerror(errno));
    *size = (size_t)sent;
    return HIL_OK;
}
