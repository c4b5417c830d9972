#include "esp/targets.h"
#include "base/util.h"
#include <string.h>

#define SPI_AT(base) {base, 0x18, 0x20, 0x28, 0, 0x58}
#define LP_RTC_WATCHDOG(base, protect) {base, (base) + (protect)}
#define LP_SUPER_WATCHDOG(config) {config, (config) + 4, 0x50D83AA1, 1u << 18}

static const hili_target targets[] = {
    {
        .name = "esp8266",
        .boot_pin = "GPIO0",
        .magic = 0xFFF0C101,
        .quirks = HILI_QUIRK_BASIC_ROM,
        .uart_divider = 0x60000014,
        .spi = {0x60000200, 0x1C, 0x24, 0x20, 8, 0x40},
        .efuse = {.base = 0x3FF00050},
    },
    {
        .name = "esp32",
        .boot_pin = "GPIO0",
        .magic = 0x00F01D83,
        .quirks = HILI_QUIRK_FIRST_ESP32,
        .uart_divider = 0x3FF40014,
        .spi = {0x3FF42000, 0x1C, 0x24, 0x2C, 0, 0x80},
        .efuse = {0x3FF5A000, 0x04, .minor = {{0x14, 24, 2}}},
    },
    {
        .name = "esp32s2",
        .boot_pin = "GPIO0",
        .quirks = HILI_QUIRK_WATCHDOG_RESETS,
        .crystal_mhz = 40,
        .spi = SPI_AT(0x3F402000),
        .efuse = {0x3F41A000, 0x44, {{0x50, 18, 2}}, {{0x54, 4, 3}, {0x50, 20, 1}}},
        .rtc_watchdog = {0x3F408094, 0x3F4080AC},
        .force_download = 0x3F408128,
    },
    {
        .name = "esp32s3",
        .boot_pin = "GPIO0",
        .quirks =
            HILI_QUIRK_WATCHDOG_RESETS | HILI_QUIRK_V0_REUSES_FUSES | HILI_QUIRK_32_BIT_ADDRESSES,
        .crystal_mhz = 40,
        .spi = SPI_AT(0x60002000),
        .efuse = {0x60007000, 0x44, {{0x58, 24, 2}}, {{0x50, 18, 3}, {0x58, 23, 1}}},
        .rtc_watchdog = {0x60008098, 0x600080B0},
        .super_watchdog = {0x600080B4, 0x600080B8, 0x8F1D312A, 1u << 31},
        .force_download = 0x6000812C,
    },
    {
        .name = "esp32c2",
        .boot_pin = "GPIO9",
        .quirks =
            HILI_QUIRK_WATCHDOG_RESETS | HILI_QUIRK_ASSUMES_40_MHZ | HILI_QUIRK_V0_HAS_NO_STUB,
        .uart_divider = 0x60000014,
        .spi = SPI_AT(0x60002000),
        .efuse = {0x60008800, 0x40, {{0x44, 20, 2}}, {{0x44, 16, 4}}},
        .rtc_watchdog = {0x60008084, 0x6000809C},
    },
    {
        .name = "esp32c3",
        .boot_pin = "GPIO9",
        .quirks = HILI_QUIRK_WATCHDOG_RESETS,
        .crystal_mhz = 40,
        .spi = SPI_AT(0x60002000),
        .efuse = {0x60008800, 0x44, {{0x58, 24, 2}}, {{0x50, 18, 3}, {0x58, 23, 1}}},
        .rtc_watchdog = {0x60008090, 0x600080A8},
        .super_watchdog = {0x600080AC, 0x600080B0, 0x8F1D312A, 1u << 31},
    },
    {
        .name = "esp32c5",
        .boot_pin = "GPIO28",
        .quirks =
            HILI_QUIRK_WATCHDOG_RESETS | HILI_QUIRK_STATES_CRYSTAL | HILI_QUIRK_32_BIT_ADDRESSES,
        .uart_divider = 0x60000014,
        .spi = SPI_AT(0x60003000),
        .efuse = {0x600B4800, 0x44, {{0x4C, 4, 2}}, {{0x4C, 0, 4}}},
        .rtc_watchdog = LP_RTC_WATCHDOG(0x600B1C00, 0x18),
        .super_watchdog = LP_SUPER_WATCHDOG(0x600B1C1C),
    },
    {
        .name = "esp32c6",
        .boot_pin = "GPIO9",
        .crystal_mhz = 40,
        .spi = SPI_AT(0x60003000),
        .efuse = {0x600B0800, 0x44, {{0x50, 22, 2}}, {{0x50, 18, 4}}},
        .rtc_watchdog = LP_RTC_WATCHDOG(0x600B1C00, 0x18),
        .super_watchdog = LP_SUPER_WATCHDOG(0x600B1C1C),
    },
    {
        .name = "esp32c61",
        .boot_pin = "GPIO9",
        .quirks = HILI_QUIRK_WATCHDOG_RESETS | HILI_QUIRK_32_BIT_ADDRESSES,
        .crystal_mhz = 40,
        .spi = SPI_AT(0x60003000),
        .efuse = {0x600B4800, 0x44, {{0x4C, 4, 2}}, {{0x4C, 0, 4}}},
        .rtc_watchdog = LP_RTC_WATCHDOG(0x600B1C00, 0x18),
        .super_watchdog = LP_SUPER_WATCHDOG(0x600B1C1C),
    },
    {
        .name = "esp32h2",
        .boot_pin = "GPIO9",
        .crystal_mhz = 32,
        .spi = SPI_AT(0x60003000),
        .efuse = {0x600B0800, 0x44, {{0x50, 21, 2}}, {{0x50, 18, 3}}},
        .rtc_watchdog = LP_RTC_WATCHDOG(0x600B1C00, 0x1C),
        .super_watchdog = LP_SUPER_WATCHDOG(0x600B1C20),
    },
    {
        .name = "esp32p4",
        .boot_pin = "GPIO35",
        .quirks =
            HILI_QUIRK_WATCHDOG_RESETS | HILI_QUIRK_TWO_GENERATIONS | HILI_QUIRK_32_BIT_ADDRESSES,
        .crystal_mhz = 40,
        .spi = SPI_AT(0x5008D000),
        .efuse = {0x5012D000, 0x44, {{0x4C, 4, 2}, {0x4C, 23, 1}}, {{0x4C, 0, 4}}},
        .rtc_watchdog = LP_RTC_WATCHDOG(0x50116000, 0x18),
        .super_watchdog = LP_SUPER_WATCHDOG(0x5011601C),
    },
};

const hili_target *hili_target_by_chip(const hil_chip *chip)
{
    for (size_t i = 0; chip && i < COUNT(targets); i++)
        if (!strcmp(targets[i].name, chip->name))
            return &targets[i];
    return NULL;
}

const hili_target *hili_target_by_magic(uint32_t magic)
{
    for (size_t i = 0; magic && i < COUNT(targets); i++)
        if (targets[i].magic == magic)
            return &targets[i];
    return NULL;
}
