/**
 * @file
 * The chips, as their images see them. The records are constants, so their addresses compare, and
 * every call is safe from any thread.
 */
#ifndef HIL_FORMAT_CHIP_H
#define HIL_FORMAT_CHIP_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hil_architecture {
    HIL_ARCH_LX106,  /**< Xtensa without register windows: the ESP8266. */
    HIL_ARCH_XTENSA, /**< Xtensa with register windows. */
    HIL_ARCH_RISCV,
} hil_architecture;

typedef struct hil_chip {
    const char *name;  /**< "esp32c3" */
    const char *title; /**< "ESP32-C3" */
    int id;            /**< In image headers and GET_SECURITY_INFO; -1 on the ESP8266. */
    uint32_t bootloader_offset;
    hil_architecture architecture;
} hil_chip;

/** The chip at `index`, or NULL past the last. */
const hil_chip *hil_chip_at(size_t index);
/** The chip with this id (-1 gives the ESP8266), or NULL. */
const hil_chip *hil_chip_by_id(int id);
/** The chip spelled "esp32c3", "ESP32-C3" or "esp32_c3", or NULL. */
const hil_chip *hil_chip_by_name(const char *name);
/** As hil_chip_by_name(), with an error that lists the choices. */
hil_result hil_chip_parse(const char *name, const hil_chip **out, hil_error **error);

/** The bytes in a flash size such as "4MB", "512KB" or "2MB-c1"; 0 for anything else. */
uint32_t hil_flash_size_bytes(const char *name);
/** The name of a flash size, such as "4MB", or NULL if no image header can state it. */
const char *hil_flash_size_name(uint32_t bytes);

#ifdef __cplusplus
}
#endif
#endif
