/* Typed values in registers. */
#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include "modbus/names.h"
#include "modbus/rows.h"
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned registers;
    int64_t least;
    uint64_t most;
} types[] = {
    [HIL_MODBUS_TYPE_BOOL] = {"bool", 1, 0, 1},
    [HIL_MODBUS_TYPE_UINT16] = {"uint16", 1, 0, UINT16_MAX},
    [HIL_MODBUS_TYPE_INT16] = {"int16", 1, INT16_MIN, INT16_MAX},
    [HIL_MODBUS_TYPE_UINT32] = {"uint32", 2, 0, UINT32_MAX},
    [HIL_MODBUS_TYPE_INT32] = {"int32", 2, INT32_MIN, INT32_MAX},
    [HIL_MODBUS_TYPE_UINT64] = {"uint64", 4, 0, UINT64_MAX},
    [HIL_MODBUS_TYPE_INT64] = {"int64", 4, INT64_MIN, INT64_MAX},
    [HIL_MODBUS_TYPE_FLOAT32] = {"float32", 2, 0, 0},
    [HIL_MODBUS_TYPE_FLOAT64] = {"float64", 4, 0, 0},
    [HIL_MODBUS_TYPE_STRING] = {"string", 0, 0, 0},
};

typedef union word {
    uint64_t bits;
    double real;
} word;

typedef union half {
    uint32_t bits;
    float real;
} half;

unsigned hili_modbus_type_registers(hil_modbus_type type)
{
    return types[type].registers;
}

const char *hili_modbus_type_name(hil_modbus_type type)
{
    return types[type].name;
}

/* round() would load libm, which is a tenth of hil-modbus's memory. */
static double nearest(double value)
{
    return fabs(value) < 0x1p52 ? (double)(int64_t)(value + (value < 0 ? -0.5 : 0.5)) : value;
}

static bool is_integer(const hil_modbus_point *point)
{
    return types[point->type].most != 0;
}

static hil_result check(const hil_modbus_point *point, size_t count, bool number, hil_error **error)
{
    if ((unsigned)point->type >= COUNT(types) || count != point->count ||
        (point->type != HIL_MODBUS_TYPE_STRING && count != types[point->type].registers))
        return FAIL_USAGE(error, "the point takes %u registers, not %zu", point->count, count);
    if (number && point->type == HIL_MODBUS_TYPE_STRING)
        return FAIL_USAGE(error, "the point is a string, not a number");
    return HIL_OK;
}

static uint16_t order_bytes(const hil_modbus_point *point, uint16_t value)
{
    bool swap = point->order >= HIL_MODBUS_ORDER_BADC && point->type != HIL_MODBUS_TYPE_BOOL;
    return swap ? __builtin_bswap16(value) : value;
}

/* Which register holds word `rank`, counted from the least significant. */
static size_t place_of(const hil_modbus_point *point, size_t rank)
{
    bool low_first = point->order == HIL_MODBUS_ORDER_CDAB || point->order == HIL_MODBUS_ORDER_DCBA;
    return low_first ? rank : point->count - 1 - rank;
}

static hil_result store(const hil_modbus_point *point, uint64_t bits, uint16_t *values)
{
    for (size_t i = 0; i < point->count; i++)
        values[place_of(point, i)] = order_bytes(point, (uint16_t)(bits >> 16 * i));
    return HIL_OK;
}

/* With the sign extended. */
static uint64_t load(const hil_modbus_point *point, const uint16_t *values)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < point->count; i++)
        bits |= (uint64_t)order_bytes(point, values[place_of(point, i)]) << 16 * i;
    bool negative = types[point->type].least && bits > types[point->type].most;
    return negative ? bits | ~types[point->type].most : bits;
}

hil_result hil_modbus_point_encode(const hil_modbus_point *point, double value,
                                   uint16_t *out_values, size_t count, hil_error **error)
{
    TRY(check(point, count, true, error));
    double raw = value / point->scale;
    if (point->type == HIL_MODBUS_TYPE_FLOAT64)
        return store(point, (word){.real = raw}.bits, out_values);
    if (point->type == HIL_MODBUS_TYPE_FLOAT32 && !(isfinite(raw) && isinf((float)raw)))
        return store(point, (half){.real = (float)raw}.bits, out_values);
    double whole = nearest(raw);
    if (!is_integer(point) || !(whole >= (double)types[point->type].least) ||
        whole >= (double)types[point->type].most + 1 || (point->scale == 1 && whole != raw))
        return FAIL_USAGE(error, "%s cannot hold %.10g%s", types[point->type].name, value,
                          point->scale == 1 ? "" : " at this scale");
    return store(point, whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole, out_values);
}

static hil_result encode_string(const hil_modbus_point *point, const char *text, uint16_t *values,
                                hil_error **error)
{
    size_t length = strlen(text);
    if (length > 2U * point->count)
        return FAIL_USAGE(error, "'%s' is %zu bytes, but there is room for %u", text, length,
                          2U * point->count);
    for (size_t i = 0; i < point->count; i++) {
        unsigned first = 2 * i < length ? (uint8_t)text[2 * i] : 0;
        unsigned second = 2 * i < length ? (uint8_t)text[2 * i + 1] : 0;
        values[i] = order_bytes(point, (uint16_t)(first << 8 | second));
    }
    return HIL_OK;
}

/* Hex is the bits as they are stored. A decimal integer may have more digits than a double. */
static bool read_exactly(const hil_modbus_point *point, const char *text, uint64_t *bits)
{
    char *end;
    errno = 0;
    if (strncasecmp(text, "0x", 2) == 0) {
        *bits = strtoull(text, &end, 16);
        uint64_t most =
            point->type == HIL_MODBUS_TYPE_BOOL ? 1 : UINT64_MAX >> (64 - 16 * point->count);
        return !*end && !errno && *bits <= most;
    }
    *bits = *text == '-' ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
    bool fits = *text == '-' ? (int64_t)*bits >= types[point->type].least
                             : *bits <= types[point->type].most;
    return end != text && !*end && !errno && fits && is_integer(point) && point->scale == 1;
}

hil_result hil_modbus_point_encode_text(const hil_modbus_point *point, const char *text,
                                        uint16_t *out_values, size_t count, hil_error **error)
{
    static const char *const truths[] = {"false off no", "true on yes"};
    TRY(check(point, count, false, error));
    text = text ? text : "";
    if (point->type == HIL_MODBUS_TYPE_STRING)
        return encode_string(point, text, out_values, error);
    text += strspn(text, " \t\n");
    uint64_t bits;
    if (read_exactly(point, text, &bits))
        return store(point, bits, out_values);
    int truth = hili_modbus_lookup(text, truths, COUNT(truths));
    if (truth >= 0)
        return hil_modbus_point_encode(point, truth, out_values, count, error);
    char *end;
    double value = hili_strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || strpbrk(text, "xX"))
        return FAIL_USAGE(error, "'%s' is not a value that %s can hold", text,
                          types[point->type].name);
    return hil_modbus_point_encode(point, value, out_values, count, error);
}

hil_result hil_modbus_point_decode(const hil_modbus_point *point, const uint16_t *values,
                                   size_t count, double *out, hil_error **error)
{
    TRY(check(point, count, true, error));
    uint64_t bits = load(point, values);
    double raw = point->type == HIL_MODBUS_TYPE_FLOAT64   ? (word){.bits = bits}.real
                 : point->type == HIL_MODBUS_TYPE_FLOAT32 ? (half){.bits = (uint32_t)bits}.real
                 : types[point->type].least               ? (double)(int64_t)bits
                                                          : (double)bits;
    /* 3 / 10 is 0.3, which 3 * 0.1 is not. */
    double divisor = nearest(1 / point->scale);
    *out = divisor > 1 && 1 / divisor == point->scale ? raw / divisor : raw * point->scale;
    return HIL_OK;
}

static json_t *string_json(const hil_modbus_point *point, const uint16_t *values)
{
    hili_buffer text = {0};
    for (size_t i = 0; i < point->count; i++) {
        uint16_t pair = order_bytes(point, values[i]);
        hili_buffer_add(&text, (uint8_t[]){(uint8_t)(pair >> 8), (uint8_t)pair}, 2);
    }
    json_t *value = text.failed ? NULL : hili_json_text(hili_buffer_text(&text));
    hili_buffer_free(&text);
    return value;
}

/* The fewest digits that read back as the same value. */
static char *real_text(double value, bool single)
{
    json_t *real = json_real(value);
    char *text = NULL;
    for (size_t digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        free(text);
        text = hili_json_dump(real, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        double back = text ? hili_strtod(text, NULL) : value;
        if (single ? (float)back == (float)value : back == value)
            break;
    }
    json_decref(real);
    return text;
}

hil_result hil_modbus_point_to_json(const hil_modbus_point *point, const uint16_t *values,
                                    size_t count, char **out_text, hil_error **error)
{
    TRY(check(point, count, false, error));
    if (point->type == HIL_MODBUS_TYPE_STRING)
        return hili_json_finish(string_json(point, values), out_text, error);
    uint64_t bits = load(point, values);
    if (point->type == HIL_MODBUS_TYPE_BOOL)
        return hili_json_finish(json_boolean(bits), out_text, error);
    double value;
    TRY(hil_modbus_point_decode(point, values, count, &value, error));
    char digits[24];
    snprintf(digits, sizeof digits, "%llu", (unsigned long long)bits);
    if (is_integer(point) && point->scale == 1)
        return hili_json_finish(value > 0 && bits > INT64_MAX ? json_string(digits)
                                                              : json_integer((json_int_t)bits),
                                out_text, error);
    if (!isfinite(value))
        return hili_json_finish(json_string(isnan(value) ? "NaN"
                                            : value > 0  ? "Infinity"
                                                         : "-Infinity"),
                                out_text, error);
    char *text = real_text(value, point->type == HIL_MODBUS_TYPE_FLOAT32);
    if (!text)
        return FAIL_MEMORY(error);
    *out_text = text;
    return HIL_OK;
}
