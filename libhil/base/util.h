/* Small helpers for every layer. Names that start with hili_ are not exported. */
#ifndef HILI_BASE_UTIL_H
#define HILI_BASE_UTIL_H

#include <hil/base.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the calling function unless `call` gives HIL_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        hil_result tried = (call);                                                                 \
        if (tried != HIL_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

/* hil_error_set(), written so that static analysis sees which code comes back. */
#define FAIL(error, code, blame, ...) (hil_error_set(error, code, blame, __VA_ARGS__), (code))
#define FAIL_USAGE(error, ...) FAIL(error, HIL_ERR_INVALID, HIL_BLAME_USAGE, __VA_ARGS__)
#define FAIL_MEMORY(error) FAIL(error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory")
#define FAIL_ERRNO(error, number, blame, ...)                                                      \
    hili_failure(hil_error_set_errno(error, number, blame, __VA_ARGS__))

static inline hil_result hili_failure(hil_result code)
{
    return code == HIL_OK ? HIL_ERR_IO : code;
}

static inline uint16_t hili_le16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t hili_le32(const uint8_t *bytes)
{
    return hili_le16(bytes) | (uint32_t)hili_le16(bytes + 2) << 16;
}

static inline void hili_put_le32(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

#endif
