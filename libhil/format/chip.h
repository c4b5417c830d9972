/* The flash settings in bytes 2 and 3 of an image header. */
#ifndef HILI_FORMAT_CHIP_H
#define HILI_FORMAT_CHIP_H

#include <hil/format/chip.h>

typedef enum hili_setting {
    HILI_FLASH_MODE,
    HILI_FLASH_SIZE,
    HILI_FLASH_FREQUENCY,
    HILI_SETTING_COUNT,
} hili_setting;

typedef struct hili_code {
    const char *name;
    uint8_t code;
} hili_code;

/* The name of a setting's code, or "" if it has none. */
const char *hili_setting_name(const hil_chip *chip, hili_setting setting, unsigned code);
/* Looks a name up, in any letter case. With a NULL `chip`, any chip's names will do. */
hil_result hili_setting_find(const hil_chip *chip, hili_setting setting, const char *name,
                             const hili_code **out, hil_error **error);
/* The minimum revision that byte 14 of a header stands for, in images from before ESP-IDF 5. */
unsigned hili_chip_old_revision(const hil_chip *chip, uint8_t field);

#endif
