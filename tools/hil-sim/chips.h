/* What differs between the chips. */
#ifndef SIM_CHIPS_H
#define SIM_CHIPS_H

#include "util.h"

enum family { FAMILY_ESP8266, FAMILY_ESP32, FAMILY_RTC, FAMILY_LP };

enum quirk {
    QUIRK_XTENSA = 1 << 0,
    QUIRK_USB_JTAG = 1 << 1,
    QUIRK_USB_OTG = 1 << 2,
    QUIRK_CRYSTAL_26 = 1 << 3,          /* is also made with a 26 MHz crystal */
    QUIRK_ASSUMES_40_MHZ = 1 << 4,      /* the ROM's baud rates scale with the real crystal */
    QUIRK_SHORT_SECURITY_INFO = 1 << 5, /* no chip id or ROM version in it */
    QUIRK_LAX_DATA = 1 << 6,            /* other answers to data without a begin */
    QUIRK_NO_STUB_ON_V0 = 1 << 7,       /* revision 0.0 cannot run a stub */
    QUIRK_NO_STUB_WHEN_SECURE = 1 << 8, /* with secure boot, MEM_END does not jump */
    QUIRK_STUB_RESETS_BAUD = 1 << 9,    /* the new stub raises the clock, then sets 115200 */
    QUIRK_NO_KEY_PURPOSES = 1 << 10,
};

/* Some bits of a register. A width of 0 means that the chip has no such field. */
struct field {
    uint32_t address;
    uint8_t shift;
    uint8_t width;
};

struct watchdog_registers {
    uint32_t config; /* the first stage's timeout is in the next word */
    uint32_t protect;
    struct field auto_feed; /* of the super watchdog, whose protection is in the next word */
    uint32_t super_key;
};

struct chip {
    const char *name;
    const char *banner;
    const char *download_mode;
    enum family family;
    unsigned quirks;
    uint16_t id;
    uint16_t revision; /* major * 100 + minor */
    uint8_t rom_version;
    uint8_t crystal_mhz;
    uint8_t flash_mhz; /* what speed code 0 in an image means, if not 40 */
    uint8_t strap_flash;
    uint8_t strap_download;
    uint32_t magic;
    uint32_t bootloader_offset;
    uint32_t spi_base;
    uint32_t uart_divider;
    uint32_t mac; /* the low word; the high one follows */
    struct field minor_low, minor_high, major_low, major_high;
    struct field crypt_count, secure_boot;
    struct watchdog_registers watchdog;
    uint32_t force_download; /* bit 0 of this register makes a reset enter the loader */
    uint32_t console;        /* the ROM variable that says which port it talks on */
    uint8_t console_otg, console_jtag;
    uint32_t rom_buffer;       /* where the ROM keeps the command, if a host can meet it */
    uint32_t legacy_stub_data; /* the size of the legacy stub's data; the new stub has more */
    uint32_t irom, drom, iram;
};

/* Takes `esp32c3`, `ESP32-C3` and the like; dies on an unknown name. */
const struct chip *chip_find(const char *name);

#endif
