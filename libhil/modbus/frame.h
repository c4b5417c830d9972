/* RTU frames, as the Modbus Application Protocol 1.1b3 and Modbus over Serial Line 1.02 lay them
 * out. No I/O. */
#ifndef HILI_MODBUS_FRAME_H
#define HILI_MODBUS_FRAME_H

#include <hil/modbus/record.h>

enum {
    HILI_MODBUS_MIN_ADU = 4,
    HILI_MODBUS_MAX_VALUES = 2000,
    HILI_MODBUS_TABLE_SIZE = 65536,
    HILI_MODBUS_EXCEPTION_BIT = 0x80,
};

enum {
    HILI_MODBUS_ILLEGAL_FUNCTION = 1,
    HILI_MODBUS_ILLEGAL_ADDRESS,
    HILI_MODBUS_ILLEGAL_VALUE,
    HILI_MODBUS_DEVICE_FAILURE,
};

typedef enum hili_modbus_code {
    HILI_MODBUS_WRITE_COIL = 5,
    HILI_MODBUS_WRITE_REGISTER = 6,
    HILI_MODBUS_DIAGNOSTICS = 8,
    HILI_MODBUS_WRITE_COILS = 15,
    HILI_MODBUS_WRITE_REGISTERS = 16,
    HILI_MODBUS_REPORT_ID = 17,
    HILI_MODBUS_MASK_WRITE = 22,
    HILI_MODBUS_WRITE_READ = 23,
} hili_modbus_code;

/* A frame is `size` bytes, plus as many as the byte at `count_at` says, unless that is 0. */
typedef struct hili_modbus_shape {
    uint8_t size, count_at;
} hili_modbus_shape;

typedef struct hili_modbus_function {
    hili_modbus_shape request, reply;
    int table; /* a hil_modbus_table, or -1 */
    uint16_t most_read, most_written;
} hili_modbus_function;

/* NULL for a function that is not served. */
const hili_modbus_function *hili_modbus_function_of(unsigned code);

static inline uint16_t hili_be16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline void hili_put_be16(uint8_t *bytes, unsigned value)
{
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

static inline bool hili_modbus_is_bits(int table)
{
    return table == HIL_MODBUS_COILS || table == HIL_MODBUS_DISCRETE_INPUTS;
}

/* 0 over a whole, undamaged frame. */
uint16_t hili_modbus_crc(const uint8_t *bytes, size_t size);
/* Appends the CRC and returns the new size. */
size_t hili_modbus_seal(uint8_t *frame, size_t size);

/* The size of the frame that starts with these two or more bytes, or the least that it can be
 * while its byte count is still to come. 0 if there is no telling. */
size_t hili_modbus_frame_size(const uint8_t *bytes, size_t size, bool reply);
/* How many bytes `count` values take, and their coding. */
size_t hili_modbus_packed_size(int table, size_t count);
void hili_modbus_pack(int table, const uint16_t *values, size_t count, uint8_t *bytes);
void hili_modbus_unpack(int table, const uint8_t *bytes, size_t count, uint16_t *values);

/* Refuses a table that is none, and a range that is empty, above `most` or past the table. */
hil_result hili_modbus_check_range(hil_modbus_table table, unsigned start, size_t count,
                                   size_t most, hil_error **error);
/* Refuses bits other than 0 and 1. */
hil_result hili_modbus_check_values(hil_modbus_table table, const uint16_t *values, size_t count,
                                    hil_error **error);

/* Fills in the address, function and ranges of a request from its bytes. */
void hili_modbus_describe_request(hil_modbus_event *request);
/* The exception that a described request draws whatever the device holds, or 0. */
unsigned hili_modbus_check_request(const hil_modbus_event *request);
/* Whether `reply` has the size and the repeated fields that `request` calls for. */
bool hili_modbus_reply_fits(const hil_modbus_event *request, const uint8_t *reply, size_t size);
/* Whether a good reply can be a copy of the request. */
bool hili_modbus_is_mirrored(unsigned function);

#endif
