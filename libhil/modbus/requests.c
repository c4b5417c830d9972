/* The master's standard requests. */
#include "base/util.h"
#include "modbus/frame.h"
#include <hil/modbus/master.h>

typedef struct pdu {
    uint8_t bytes[HIL_MODBUS_MAX_ADU];
    size_t size;
} pdu;

static void add_word(pdu *request, size_t value)
{
    hili_put_be16(request->bytes + request->size, (unsigned)value);
    request->size += 2;
}

static hil_result add_read(pdu *request, unsigned address, hil_modbus_table table, unsigned start,
                           size_t count, hil_error **error)
{
    if (!address)
        return FAIL_USAGE(error, "a read cannot be broadcast; give an address from 1 to 247");
    const hili_modbus_function *function = hili_modbus_function_of(request->bytes[0]);
    TRY(hili_modbus_check_range(table, start, count, function ? function->most_read : 0, error));
    add_word(request, start);
    add_word(request, count);
    return HIL_OK;
}

static hil_result check_write(const pdu *request, hil_modbus_table table, unsigned start,
                              const uint16_t *values, size_t count, hil_error **error)
{
    const hili_modbus_function *function = hili_modbus_function_of(request->bytes[0]);
    if ((int)table != function->table)
        return FAIL_USAGE(error, "the %s table cannot be written", hil_modbus_table_name(table));
    TRY(hili_modbus_check_range(table, start, count, function->most_written, error));
    return hili_modbus_check_values(table, values, count, error);
}

static hil_result add_write(pdu *request, hil_modbus_table table, unsigned start,
                            const uint16_t *values, size_t count, hil_error **error)
{
    TRY(check_write(request, table, start, values, count, error));
    size_t size = hili_modbus_packed_size(table, count);
    add_word(request, start);
    add_word(request, count);
    request->bytes[request->size] = (uint8_t)size;
    hili_modbus_pack(table, values, count, request->bytes + request->size + 1);
    request->size += 1 + size;
    return HIL_OK;
}

/* Sends the request, and takes `count` values from the reply. */
static hil_result ask(hil_modbus_master *master, unsigned address, const pdu *request,
                      uint16_t *values, size_t count, hil_deadline deadline, hil_error **error)
{
    const void *reply;
    size_t size;
    TRY(hil_modbus_master_request(master, address, request->bytes, request->size, &reply, &size,
                                  deadline, error));
    hili_modbus_unpack(hili_modbus_function_of(request->bytes[0])->table,
                       (const uint8_t *)reply + 2, count, values);
    return HIL_OK;
}

hil_result hil_modbus_master_read(hil_modbus_master *master, unsigned address,
                                  hil_modbus_table table, unsigned start, uint16_t *out_values,
                                  size_t count, hil_deadline deadline, hil_error **error)
{
    pdu request = {{(uint8_t)(table + 1)}, 1};
    TRY(add_read(&request, address, table, start, count, error));
    return ask(master, address, &request, out_values, count, deadline, error);
}

hil_result hil_modbus_master_write_one(hil_modbus_master *master, unsigned address,
                                       hil_modbus_table table, unsigned start, uint16_t value,
                                       hil_deadline deadline, hil_error **error)
{
    bool coil = table == HIL_MODBUS_COILS;
    pdu request = {{coil ? HILI_MODBUS_WRITE_COIL : HILI_MODBUS_WRITE_REGISTER}, 1};
    TRY(check_write(&request, table, start, &value, 1, error));
    add_word(&request, start);
    add_word(&request, coil && value ? 0xff00 : value);
    return ask(master, address, &request, NULL, 0, deadline, error);
}

hil_result hil_modbus_master_write(hil_modbus_master *master, unsigned address,
                                   hil_modbus_table table, unsigned start, const uint16_t *values,
                                   size_t count, hil_deadline deadline, hil_error **error)
{
    bool coils = table == HIL_MODBUS_COILS;
    pdu request = {{coils ? HILI_MODBUS_WRITE_COILS : HILI_MODBUS_WRITE_REGISTERS}, 1};
    TRY(add_write(&request, table, start, values, count, error));
    return ask(master, address, &request, NULL, 0, deadline, error);
}

hil_result hil_modbus_master_mask_write(hil_modbus_master *master, unsigned address, unsigned start,
                                        uint16_t and_mask, uint16_t or_mask, hil_deadline deadline,
                                        hil_error **error)
{
    pdu request = {{HILI_MODBUS_MASK_WRITE}, 1};
    TRY(hili_modbus_check_range(HIL_MODBUS_HOLDING_REGISTERS, start, 1, 1, error));
    add_word(&request, start);
    add_word(&request, and_mask);
    add_word(&request, or_mask);
    return ask(master, address, &request, NULL, 0, deadline, error);
}

hil_result hil_modbus_master_write_read(hil_modbus_master *master, unsigned address,
                                        unsigned write_start, const uint16_t *values, size_t count,
                                        unsigned read_start, uint16_t *out_values,
                                        size_t read_count, hil_deadline deadline, hil_error **error)
{
    pdu request = {{HILI_MODBUS_WRITE_READ}, 1};
    TRY(add_read(&request, address, HIL_MODBUS_HOLDING_REGISTERS, read_start, read_count, error));
    TRY(add_write(&request, HIL_MODBUS_HOLDING_REGISTERS, write_start, values, count, error));
    return ask(master, address, &request, out_values, read_count, deadline, error);
}
