/* Register addresses are the ones that esptool's target descriptions read and write. */
#include "chips.h"

#include <ctype.h>
#include <string.h>

#define LP_KEY 0x50d83aa1
#define RTC_KEY 0x8f1d312a

/* clang-format off */
static const struct chip chips[] = {
    {
        .name = "esp8266", .family = FAMILY_ESP8266, .magic = 0xfff0c101,
        .quirks = QUIRK_XTENSA | QUIRK_CRYSTAL_26 | QUIRK_ASSUMES_40_MHZ, .crystal_mhz = 26,
        .spi_base = 0x60000200, .uart_divider = 0x60000014, .mac = 0x3ff00050,
        .legacy_stub_data = 768, .irom = 0x40210000, .drom = 0x40210000, .iram = 0x40100000,
    },
    {
        .name = "esp32", .family = FAMILY_ESP32, .id = 0, .revision = 300, .magic = 0x00f01d83,
        .quirks = QUIRK_XTENSA | QUIRK_CRYSTAL_26 | QUIRK_STUB_RESETS_BAUD, .crystal_mhz = 40,
        .banner = "ets Jul 29 2019 12:21:46\r\n", .strap_flash = 0x13, .strap_download = 0x3,
        .download_mode = "DOWNLOAD_BOOT(UART0/UART1/SDIO_REI_REO_V2)",
        .bootloader_offset = 0x1000, .spi_base = 0x3ff42000, .uart_divider = 0x3ff40014,
        .mac = 0x3ff5a004, .minor_low = {0x3ff5a014, 24, 2},
        .crypt_count = {0x3ff5a000, 20, 7}, .secure_boot = {0x3ff5a018, 4, 1},
        .rom_buffer = 0x3ffc0000,
        .legacy_stub_data = 160, .irom = 0x400d0000, .drom = 0x3f400000, .iram = 0x40080000,
    },
    {
        .name = "esp32s2", .family = FAMILY_RTC, .id = 2, .revision = 0, .magic = 0x000007c6,
        .quirks = QUIRK_XTENSA | QUIRK_USB_OTG | QUIRK_SHORT_SECURITY_INFO, .crystal_mhz = 40,
        .banner = "ESP-ROM:esp32s2-rc4-20191025\r\nBuild:Oct 25 2019",
        .strap_flash = 0x8, .strap_download = 0x0, .download_mode = "DOWNLOAD(USB/UART0/1/SPI)",
        .bootloader_offset = 0x1000, .spi_base = 0x3f402000, .uart_divider = 0x3f400014,
        .mac = 0x3f41a044, .minor_low = {0x3f41a054, 4, 3}, .minor_high = {0x3f41a050, 20, 1},
        .major_low = {0x3f41a050, 18, 2},
        .crypt_count = {0x3f41a034, 18, 3}, .secure_boot = {0x3f41a038, 20, 1},
        .watchdog = {0x3f408094, 0x3f4080ac}, .force_download = 0x3f408128,
        .console = 0x3ffffd14, .console_otg = 2,
        .legacy_stub_data = 160, .irom = 0x40080000, .drom = 0x3f000000, .iram = 0x40022000,
    },
    {
        .name = "esp32s3", .family = FAMILY_RTC, .id = 9, .revision = 0, .magic = 0x00000009,
        .quirks = QUIRK_XTENSA | QUIRK_USB_JTAG | QUIRK_USB_OTG | QUIRK_NO_STUB_WHEN_SECURE |
                  QUIRK_STUB_RESETS_BAUD,
        .crystal_mhz = 40, .banner = "ESP-ROM:esp32s3-20210327\r\nBuild:Mar 27 2021",
        .strap_flash = 0x8, .strap_download = 0x0, .download_mode = "DOWNLOAD(USB/UART0)",
        .spi_base = 0x60002000, .uart_divider = 0x60000014,
        .mac = 0x60007044, .minor_low = {0x60007050, 18, 3}, .minor_high = {0x60007058, 23, 1},
        .major_low = {0x60007058, 24, 2},
        .crypt_count = {0x60007034, 18, 3}, .secure_boot = {0x60007038, 20, 1},
        .watchdog = {0x60008098, 0x600080b0, {0x600080b4, 31, 1}, RTC_KEY},
        .force_download = 0x6000812c, .console = 0x3fcef14c, .console_otg = 3, .console_jtag = 4,
        .legacy_stub_data = 252, .irom = 0x42000000, .drom = 0x3c100000, .iram = 0x40374000,
    },
    {
        .name = "esp32c2", .family = FAMILY_RTC, .id = 12, .revision = 100, .magic = 0x7c41a06f,
        .quirks = QUIRK_CRYSTAL_26 | QUIRK_ASSUMES_40_MHZ | QUIRK_LAX_DATA | QUIRK_NO_STUB_ON_V0 |
                  QUIRK_NO_KEY_PURPOSES,
        .crystal_mhz = 40, .flash_mhz = 30, .rom_version = 1,
        .banner = "ESP-ROM:esp8684-api2-20220127\r\nBuild:Jan 27 2022",
        .strap_flash = 0xc, .strap_download = 0x4, .download_mode = "DOWNLOAD(UART0)",
        .spi_base = 0x60002000, .uart_divider = 0x60000014,
        .mac = 0x60008840, .minor_low = {0x60008844, 16, 4}, .major_low = {0x60008844, 20, 2},
        .crypt_count = {0x60008830, 7, 3}, .secure_boot = {0x60008830, 21, 1},
        .watchdog = {0x60008084, 0x6000809c},
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x3c100000, .iram = 0x40380000,
    },
    {
        .name = "esp32c3", .family = FAMILY_RTC, .id = 5, .revision = 3, .magic = 0x1b31506f,
        .quirks = QUIRK_USB_JTAG, .crystal_mhz = 40, .rom_version = 3,
        .banner = "ESP-ROM:esp32c3-api1-20210207\r\nBuild:Feb  7 2021",
        .strap_flash = 0xc, .strap_download = 0x4, .download_mode = "DOWNLOAD(USB/UART0/1)",
        .spi_base = 0x60002000, .uart_divider = 0x60000014,
        .mac = 0x60008844, .minor_low = {0x60008850, 18, 3}, .minor_high = {0x60008858, 23, 1},
        .major_low = {0x60008858, 24, 2},
        .crypt_count = {0x60008834, 18, 3}, .secure_boot = {0x60008838, 20, 1},
        .watchdog = {0x60008090, 0x600080a8, {0x600080ac, 31, 1}, RTC_KEY},
        .console = 0x3fcdf07c, .console_jtag = 3,
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x3c100000, .iram = 0x40380000,
    },
    {
        .name = "esp32c5", .family = FAMILY_LP, .id = 23, .revision = 100, .magic = 0x5fd1406f,
        .quirks = QUIRK_USB_JTAG, .crystal_mhz = 48, .rom_version = 2,
        .banner = "ESP-ROM:esp32c5-eco2-20250121\r\nBuild:Jan 21 2025",
        .strap_flash = 0x18, .strap_download = 0x8, .download_mode = "DOWNLOAD(UART0/USB)",
        .bootloader_offset = 0x2000, .spi_base = 0x60003000, .uart_divider = 0x60000014,
        .mac = 0x600b4844, .minor_low = {0x600b484c, 0, 4}, .major_low = {0x600b484c, 4, 2},
        .crypt_count = {0x600b4834, 16, 3}, .secure_boot = {0x600b4838, 25, 1},
        .watchdog = {0x600b1c00, 0x600b1c18, {0x600b1c1c, 18, 1}, LP_KEY},
        .console = 0x4085f514, .console_jtag = 3,
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x42800000, .iram = 0x40800000,
    },
    {
        .name = "esp32c6", .family = FAMILY_LP, .id = 13, .revision = 0, .magic = 0x2ce0806f,
        .quirks = QUIRK_USB_JTAG | QUIRK_STUB_RESETS_BAUD, .crystal_mhz = 40,
        .banner = "ESP-ROM:esp32c6-20220919\r\nBuild:Sep 19 2022", .strap_flash = 0xc,
        .strap_download = 0x4, .download_mode = "DOWNLOAD(USB/UART0/SDIO_FEI_FEO)",
        .spi_base = 0x60003000, .uart_divider = 0x60000014,
        .mac = 0x600b0844, .minor_low = {0x600b0850, 18, 4}, .major_low = {0x600b0850, 22, 2},
        .crypt_count = {0x600b0834, 18, 3}, .secure_boot = {0x600b0838, 20, 1},
        .watchdog = {0x600b1c00, 0x600b1c18, {0x600b1c1c, 18, 1}, LP_KEY},
        .console = 0x4087f580, .console_jtag = 3,
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x42800000, .iram = 0x40800000,
    },
    {
        .name = "esp32c61", .family = FAMILY_LP, .id = 20, .revision = 100, .magic = 0,
        .quirks = QUIRK_USB_JTAG, .crystal_mhz = 40, .rom_version = 3,
        .banner = "ESP-ROM:esp32c61-eco3-20250228\r\nBuild:Feb 28 2025", .strap_flash = 0xc,
        .strap_download = 0x4, .download_mode = "DOWNLOAD(USB/UART0/SDIO_FEI_FEO)",
        .spi_base = 0x60003000, .uart_divider = 0x60000014,
        .mac = 0x600b4844, .minor_low = {0x600b484c, 0, 4}, .major_low = {0x600b484c, 4, 2},
        .crypt_count = {0x600b4830, 23, 3}, .secure_boot = {0x600b4834, 26, 1},
        .watchdog = {0x600b1c00, 0x600b1c18, {0x600b1c1c, 18, 1}, LP_KEY},
        .console = 0x4084f5e4, .console_jtag = 4,
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x42800000, .iram = 0x40800000,
    },
    {
        .name = "esp32h2", .family = FAMILY_LP, .id = 16, .revision = 1, .magic = 0xd7b73e80,
        .quirks = QUIRK_USB_JTAG, .crystal_mhz = 32, .flash_mhz = 24,
        .banner = "ESP-ROM:esp32h2-20221101\r\nBuild:Nov  1 2022",
        .strap_flash = 0xc, .strap_download = 0x4, .download_mode = "DOWNLOAD(USB/UART0)",
        .spi_base = 0x60003000, .uart_divider = 0x60000014,
        .mac = 0x600b0844, .minor_low = {0x600b0850, 18, 3}, .major_low = {0x600b0850, 21, 2},
        .crypt_count = {0x600b0834, 18, 3}, .secure_boot = {0x600b0838, 20, 1},
        .watchdog = {0x600b1c00, 0x600b1c1c, {0x600b1c20, 18, 1}, LP_KEY},
        .console = 0x4084fefc, .console_jtag = 3,
        .legacy_stub_data = 160, .irom = 0x42000000, .drom = 0x42800000, .iram = 0x40800000,
    },
    {
        .name = "esp32p4", .family = FAMILY_LP, .id = 18, .revision = 100, .magic = 0,
        .quirks = QUIRK_USB_JTAG | QUIRK_USB_OTG, .crystal_mhz = 40, .rom_version = 2,
        .banner = "ESP-ROM:esp32p4-eco2-20240710\r\nBuild:Jul 10 2024",
        .strap_flash = 0xf, .strap_download = 0x7, .download_mode = "DOWNLOAD(USB/UART0/SPI)",
        .bootloader_offset = 0x2000, .spi_base = 0x5008d000, .uart_divider = 0x500ca014,
        .mac = 0x5012d044, .minor_low = {0x5012d04c, 0, 4}, .major_low = {0x5012d04c, 4, 2},
        .major_high = {0x5012d04c, 23, 1},
        .crypt_count = {0x5012d034, 18, 3}, .secure_boot = {0x5012d038, 20, 1},
        .watchdog = {0x50116000, 0x50116018, {0x5011601c, 18, 1}, LP_KEY},
        .console = 0x4ff3fec8, .console_otg = 5, .console_jtag = 6,
        .legacy_stub_data = 160, .irom = 0x40000000, .drom = 0x40800000, .iram = 0x4ff00000,
    },
};
/* clang-format on */

const struct chip *chip_find(const char *name)
{
    char plain[16] = "";
    size_t length = 0;
    for (const char *at = name; *at && length + 1 < sizeof plain; at++)
        if (*at != '-' && *at != '_')
            plain[length++] = (char)tolower((unsigned char)*at);

    struct bytes known = {0};
    for (size_t i = 0; i < COUNT(chips); i++)
        if (!strcmp(plain, chips[i].name))
            return &chips[i];
    for (size_t i = 0; i < COUNT(chips); i++) {
        bytes_add(&known, " ", 1);
        bytes_add(&known, chips[i].name, strlen(chips[i].name));
    }
    die("unknown chip '%s'; choose one of:%s", name, (char *)known.data);
}
