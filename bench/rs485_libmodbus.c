/* The least that a libmodbus device can be, for bench/rs485.py to compare with. */
#include <modbus.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    modbus_t *context = argc == 2 ? modbus_new_rtu(argv[1], 115200, 'N', 8, 1) : NULL;
    if (!context || modbus_set_slave(context, 1) || modbus_connect(context))
        return 1;
    modbus_mapping_t *tables = modbus_mapping_new(0, 0, 200, 0);
    puts("{\"data\": {}}");
    fflush(stdout);
    uint8_t request[MODBUS_RTU_MAX_ADU_LENGTH];
    for (int size; (size = modbus_receive(context, request)) >= 0;)
        modbus_reply(context, request, size, tables);
    return 0;
}
