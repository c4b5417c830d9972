/* In place of engine.c, in a build without libmodbus. */
#include "base/util.h"
#include "modbus/device.h"

hil_result hili_modbus_engine_new(hili_modbus_engine **out, hil_error **error)
{
    (void)out;
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                "this libhil cannot play Modbus devices; build it with -Dmodbus=enabled");
}

void hili_modbus_engine_free(hili_modbus_engine *engine)
{
    (void)engine;
}

hil_result hili_modbus_engine_run(hili_modbus_engine *engine, hili_modbus_device *device,
                                  const hil_modbus_event *request,
                                  uint8_t reply[HIL_MODBUS_MAX_ADU], size_t *size,
                                  hil_error **error)
{
    (void)device;
    (void)request;
    (void)reply;
    (void)size;
    return hili_modbus_engine_new(&engine, error);
}
