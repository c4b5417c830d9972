#include "modbus/frame.h"
#include "base/util.h"
#include <string.h>

static const hili_modbus_function functions[] = {
    [1] = {{8, 0}, {5, 2}, HIL_MODBUS_COILS, 2000, 0},
    [2] = {{8, 0}, {5, 2}, HIL_MODBUS_DISCRETE_INPUTS, 2000, 0},
    [3] = {{8, 0}, {5, 2}, HIL_MODBUS_HOLDING_REGISTERS, 125, 0},
    [4] = {{8, 0}, {5, 2}, HIL_MODBUS_INPUT_REGISTERS, 125, 0},
    [HILI_MODBUS_WRITE_COIL] = {{8, 0}, {8, 0}, HIL_MODBUS_COILS, 0, 1},
    [HILI_MODBUS_WRITE_REGISTER] = {{8, 0}, {8, 0}, HIL_MODBUS_HOLDING_REGISTERS, 0, 1},
    [HILI_MODBUS_WRITE_COILS] = {{9, 6}, {8, 0}, HIL_MODBUS_COILS, 0, 1968},
    [HILI_MODBUS_WRITE_REGISTERS] = {{9, 6}, {8, 0}, HIL_MODBUS_HOLDING_REGISTERS, 0, 123},
    [HILI_MODBUS_REPORT_ID] = {{4, 0}, {5, 2}, -1, 0, 0},
    [HILI_MODBUS_MASK_WRITE] = {{10, 0}, {10, 0}, HIL_MODBUS_HOLDING_REGISTERS, 0, 1},
    [HILI_MODBUS_WRITE_READ] = {{13, 10}, {5, 2}, HIL_MODBUS_HOLDING_REGISTERS, 125, 121},
};

const hili_modbus_function *hili_modbus_function_of(unsigned code)
{
    return code < COUNT(functions) && functions[code].request.size ? &functions[code] : NULL;
}

bool hili_modbus_is_mirrored(unsigned function)
{
    const hili_modbus_function *known = hili_modbus_function_of(function);
    return function == HILI_MODBUS_DIAGNOSTICS || (known && known->most_written == 1);
}

/* libmodbus keeps its CRC to itself. This is polynomial 0xA001, a byte at a step. */
uint16_t hili_modbus_crc(const uint8_t *bytes, size_t size)
{
    unsigned crc = 0xffff;
    for (size_t i = 0; i < size; i++) {
        unsigned low = (crc ^ bytes[i]) & 0xff;
        crc = crc >> 8 ^ low << 6 ^ low << 7 ^ (__builtin_parity(low) ? 0xc001 : 0);
    }
    return (uint16_t)crc;
}

size_t hili_modbus_seal(uint8_t *frame, size_t size)
{
    uint16_t crc = hili_modbus_crc(frame, size);
    frame[size] = (uint8_t)crc;
    frame[size + 1] = (uint8_t)(crc >> 8);
    return size + 2;
}

size_t hili_modbus_frame_size(const uint8_t *bytes, size_t size, bool reply)
{
    if (reply && bytes[1] > HILI_MODBUS_EXCEPTION_BIT)
        return 5;
    const hili_modbus_function *function = hili_modbus_function_of(bytes[1]);
    if (!function)
        return 0;
    hili_modbus_shape shape = reply ? function->reply : function->request;
    size_t total =
        shape.size + (shape.count_at && shape.count_at < size ? bytes[shape.count_at] : 0);
    return total <= HIL_MODBUS_MAX_ADU ? total : 0;
}

size_t hili_modbus_packed_size(int table, size_t count)
{
    return hili_modbus_is_bits(table) ? (count + 7) / 8 : count * 2;
}

void hili_modbus_pack(int table, const uint16_t *values, size_t count, uint8_t *bytes)
{
    memset(bytes, 0, hili_modbus_packed_size(table, count));
    for (size_t i = 0; i < count; i++) {
        if (hili_modbus_is_bits(table))
            bytes[i / 8] |= (uint8_t)((values[i] != 0) << i % 8);
        else
            hili_put_be16(bytes + 2 * i, values[i]);
    }
}

void hili_modbus_unpack(int table, const uint8_t *bytes, size_t count, uint16_t *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] =
            hili_modbus_is_bits(table) ? bytes[i / 8] >> i % 8 & 1 : hili_be16(bytes + 2 * i);
}

hil_result hili_modbus_check_range(hil_modbus_table table, unsigned start, size_t count,
                                   size_t most, hil_error **error)
{
    if ((unsigned)table > HIL_MODBUS_INPUT_REGISTERS)
        return FAIL_USAGE(error, "%d is not a table", (int)table);
    if (!count || count > most)
        return FAIL_USAGE(error, "the count must be 1 to %zu, not %zu", most, count);
    if (start > HILI_MODBUS_TABLE_SIZE - count)
        return FAIL_USAGE(error, "%zu from %u on runs past 65535, the end of the table", count,
                          start);
    return HIL_OK;
}

hil_result hili_modbus_check_values(hil_modbus_table table, const uint16_t *values, size_t count,
                                    hil_error **error)
{
    for (size_t i = 0; i < count && hili_modbus_is_bits(table); i++)
        if (values[i] > 1)
            return FAIL_USAGE(error, "a bit is 0 or 1, not %u", values[i]);
    return HIL_OK;
}

void hili_modbus_describe_request(hil_modbus_event *request)
{
    const uint8_t *bytes = request->bytes;
    request->address = bytes[0];
    request->function = bytes[1];
    const hili_modbus_function *function = hili_modbus_function_of(bytes[1]);
    if (!function || function->table < 0 || request->size + 2 < function->request.size)
        return;
    request->start = hili_be16(bytes + 2);
    request->count = function->most_written == 1 ? 1 : hili_be16(bytes + 4);
    if (function->most_written) {
        request->write_start = function->most_read ? hili_be16(bytes + 6) : request->start;
        request->write_count = function->most_read ? hili_be16(bytes + 8) : request->count;
    }
}

unsigned hili_modbus_check_request(const hil_modbus_event *request)
{
    const uint8_t *bytes = request->bytes;
    const hili_modbus_function *function = hili_modbus_function_of(request->function);
    if (!function)
        return HILI_MODBUS_ILLEGAL_FUNCTION;
    if (request->size != hili_modbus_frame_size(bytes, request->size, false))
        return HILI_MODBUS_ILLEGAL_VALUE;
    if (function->most_read && (!request->count || request->count > function->most_read))
        return HILI_MODBUS_ILLEGAL_VALUE;
    if (function->request.count_at &&
        (!request->write_count || request->write_count > function->most_written ||
         bytes[function->request.count_at] !=
             hili_modbus_packed_size(function->table, request->write_count)))
        return HILI_MODBUS_ILLEGAL_VALUE;
    if (request->function == HILI_MODBUS_WRITE_COIL && (bytes[5] || (bytes[4] && bytes[4] != 0xff)))
        return HILI_MODBUS_ILLEGAL_VALUE;
    if (request->start + request->count > HILI_MODBUS_TABLE_SIZE ||
        request->write_start + request->write_count > HILI_MODBUS_TABLE_SIZE)
        return HILI_MODBUS_ILLEGAL_ADDRESS;
    return 0;
}

bool hili_modbus_reply_fits(const hil_modbus_event *request, const uint8_t *reply, size_t size)
{
    const hili_modbus_function *function = hili_modbus_function_of(request->function);
    if (reply[0] != request->address || reply[1] != request->function)
        return false;
    if (!function)
        return true;
    if (size != hili_modbus_frame_size(reply, size, true))
        return false;
    if (function->most_read)
        return reply[2] == hili_modbus_packed_size(function->table, request->count);
    return !function->most_written ||
           (size <= request->size && memcmp(reply, request->bytes, size - 2) == 0);
}
