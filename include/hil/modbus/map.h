/**
 * @file
 * Register maps from CSV; docs/modbus.md gives the columns. A map does not change once loaded, so
 * any number of threads may read it.
 */
#ifndef HIL_MODBUS_MAP_H
#define HIL_MODBUS_MAP_H

#include <hil/modbus/line.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a file numbers its registers. */
typedef enum hil_modbus_addressing {
    HIL_MODBUS_ADDRESSING_UNSTATED, /**< Taken from the file; an error if it reads both ways. */
    HIL_MODBUS_ADDRESSING_ZERO,     /**< As on the wire. */
    HIL_MODBUS_ADDRESSING_ONE,      /**< From 1. */
    HIL_MODBUS_ADDRESSING_MODICON,  /**< 40001 or 400001 is the first holding register. */
} hil_modbus_addressing;

/** The order of a value's bytes on the wire, with A the most significant. */
typedef enum hil_modbus_order {
    HIL_MODBUS_ORDER_UNSTATED, /**< An error for a 32-bit row that gives none itself. */
    HIL_MODBUS_ORDER_ABCD,     /**< High word first. */
    HIL_MODBUS_ORDER_CDAB,     /**< Low word first. */
    HIL_MODBUS_ORDER_BADC,
    HIL_MODBUS_ORDER_DCBA,
} hil_modbus_order;

typedef enum hil_modbus_type {
    HIL_MODBUS_TYPE_BOOL,
    HIL_MODBUS_TYPE_UINT16,
    HIL_MODBUS_TYPE_INT16,
    HIL_MODBUS_TYPE_UINT32,
    HIL_MODBUS_TYPE_INT32,
    HIL_MODBUS_TYPE_UINT64,
    HIL_MODBUS_TYPE_INT64,
    HIL_MODBUS_TYPE_FLOAT32,
    HIL_MODBUS_TYPE_FLOAT64,
    HIL_MODBUS_TYPE_STRING,
} hil_modbus_type;

/** One row of a map. */
typedef struct hil_modbus_point {
    const char *name; /**< "" if it has none. */
    unsigned line;
    unsigned address; /**< The device that has it, or 0 for all. */
    hil_modbus_table table;
    uint16_t start;
    uint16_t count;
    hil_modbus_type type;
    hil_modbus_order order;
    double scale; /**< The value is the stored number times this. */
    bool read_only;
    const uint16_t *initial; /**< `count` values. */
} hil_modbus_point;

/** Reads "zero-based", "one-based" or "modicon"; also "0", "1" and "40001". */
hil_result hil_modbus_addressing_parse(const char *text, hil_modbus_addressing *out,
                                       hil_error **error);
/** Reads "ABCD", "CDAB", "BADC" or "DCBA"; also "high-first" or "big", "low-first" or "little". */
hil_result hil_modbus_order_parse(const char *text, hil_modbus_order *out, hil_error **error);

typedef struct hil_modbus_map hil_modbus_map;

/**
 * Loads a map of at most 32 MiB. `order` is for numbers whose row gives none.
 * @retval HIL_ERR_INVALID The message names the line, the value and the fix (blame: usage).
 */
hil_result hil_modbus_map_load(const char *path, hil_modbus_addressing addressing,
                               hil_modbus_order order, hil_modbus_map **out, hil_error **error);
void hil_modbus_map_free(hil_modbus_map *map);
size_t hil_modbus_map_size(const hil_modbus_map *map);
/** The rows in the file's order; NULL past the end. */
const hil_modbus_point *hil_modbus_map_point(const hil_modbus_map *map, size_t index);
/**
 * Finds a device's row by name, in any letter case.
 * @retval HIL_ERR_NOT_FOUND, HIL_ERR_INVALID No row has the name, or several do (blame: usage).
 */
hil_result hil_modbus_map_find(const hil_modbus_map *map, unsigned address, const char *name,
                               const hil_modbus_point **out, hil_error **error);
/** One line that says how the file was read: rows, addressing and ignored columns. */
const char *hil_modbus_map_summary(const hil_modbus_map *map);
/** `addressing`, `ignored_columns` and `points`, each with its value and its registers. */
hil_result hil_modbus_map_to_json(const hil_modbus_map *map, char **out_text, hil_error **error);

/**
 * Turns a value into registers. `count` must be the point's. A scaled value is rounded to the
 * nearest step.
 * @retval HIL_ERR_INVALID The type cannot hold the value (blame: usage).
 */
hil_result hil_modbus_point_encode(const hil_modbus_point *point, double value,
                                   uint16_t *out_values, size_t count, hil_error **error);
/** The same from a string, or from a number as a map would spell it. */
hil_result hil_modbus_point_encode_text(const hil_modbus_point *point, const char *text,
                                        uint16_t *out_values, size_t count, hil_error **error);
/** Turns the registers of any point but a string into its value. */
hil_result hil_modbus_point_decode(const hil_modbus_point *point, const uint16_t *values,
                                   size_t count, double *out, hil_error **error);
/** The value of any point as JSON. NaN, the infinities and integers from 2^63 on are strings. */
hil_result hil_modbus_point_to_json(const hil_modbus_point *point, const uint16_t *values,
                                    size_t count, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
