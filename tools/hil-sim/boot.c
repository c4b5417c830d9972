/* The mask ROM from reset: its banner, then the serial loader or the image in flash. */
#include "app.h"
#include "loader.h"

#include <string.h>

#define ESP32P4_ID 18
#define HEADER_TRIES 12

struct reason {
    uint8_t code;
    const char *name;
};

/* By cause, then by family. The ESP8266 prints no name. */
static const struct reason reasons[][4] = {
    [CAUSE_POWER_ON] = {{2, ""}, {1, "POWERON_RESET"}, {1, "POWERON"}, {1, "POWERON"}},
    [CAUSE_SYSTEM] = {{2, ""}, {3, "SW_RESET"}, {3, "RTC_SW_SYS_RST"}, {3, "LP_SW_HPSYS"}},
    [CAUSE_RESTART] = {{2, ""}, {0xc, "SW_CPU_RESET"}, {0xc, "RTC_SW_CPU_RST"}, {0xc, "SW_CPU"}},
    [CAUSE_DEEP_SLEEP] = {{2, ""}, {5, "DEEPSLEEP_RESET"}, {5, "DSLEEP"}, {5, "SLEEP_WAKEUP"}},
    [CAUSE_TIMER_WATCHDOG] = {{4, ""},
                              {7, "TG0WDT_SYS_RESET"},
                              {7, "TG0WDT_SYS_RST"},
                              {7, "TG0_WDT_HPSYS"}},
    [CAUSE_RTC_WATCHDOG] = {{4, ""},
                            {0x10, "RTCWDT_RTC_RESET"},
                            {0x10, "RTCWDT_RTC_RST"},
                            {0x10, "LP_WDT_SYS"}},
    [CAUSE_SUPER_WATCHDOG] = {[FAMILY_RTC] = {0x12, "SUPER_WDT_RST"}, {0x12, "LP_SWDT_SYS"}},
    [CAUSE_BROWNOUT] = {{1, ""},
                        {0xf, "RTCWDT_BROWN_OUT_RESET"},
                        {0xf, "BROWNOUT_RST"},
                        {0xf, "LP_BOD_SYS"}},
    [CAUSE_USB] = {[FAMILY_RTC] = {0x15, "USB_UART_CHIP_RESET"}, {0x15, "USB_UART_HPSYS"}},
};

static struct reason reset_reason(const struct sim *sim)
{
    enum cause cause = sim->board.cause;
    if (cause == CAUSE_USB && sim->chip->id == ESP32P4_ID)
        return (struct reason){0x17, "CHIP_USB_UART_RESET"};
    /* The hardware cannot tell these from any other restart by software. */
    if (cause == CAUSE_PANIC)
        cause = CAUSE_RESTART;
    if (cause == CAUSE_BROWNOUT_HANDLED)
        cause = CAUSE_SYSTEM;
    return reasons[cause][sim->chip->family];
}

static void print_banner(struct sim *sim)
{
    const struct chip *chip = sim->chip;
    bool download = sim->board.download;
    struct reason reason = reset_reason(sim);
    if (chip->family == FAMILY_ESP8266) {
        uart_line(sim, "\r\n ets Jan  8 2013,rst cause:%u, boot mode:(%d,6)\r\n", reason.code,
                  download ? 1 : 3);
        if (reason.code == 4)
            uart_line(sim, "wdt reset");
        return;
    }
    uart_line(sim, "%s", chip->banner);
    uart_line(sim, "rst:0x%x (%s),boot:0x%x (%s)", reason.code, reason.name,
              download ? chip->strap_download : chip->strap_flash,
              download ? chip->download_mode : "SPI_FAST_FLASH_BOOT");
    if (download)
        uart_line(sim, sim->config.secure_download ? "wait uart download(secure mode)"
                                                   : "waiting for download");
}

static _Noreturn void complain_of_header(struct sim *sim, const struct image *image)
{
    if (sim->chip->family == FAMILY_ESP8266) {
        uart_line(sim, "ets_main.c ");
        cpu_hang(sim);
    }
    for (;;) {
        for (int i = 0; i < HEADER_TRIES; i++)
            uart_line(sim, "invalid header: 0x%08x", get32(image->data));
        cpu_sleep(sim, SECONDS);
        uart_await_listener(sim);
    }
}

static void print_loading(struct sim *sim, const struct image *image)
{
    static const char *const modes[] = {"QIO", "QOUT", "DIO", "DOUT"};
    enum family family = sim->chip->family;
    unsigned speed = image->data[HEADER_SIZE_SPEED] & 0xf;
    if (family == FAMILY_ESP32) {
        uart_line(sim, "configsip: 0, SPIWP:0x%02x", image->data[HEADER_WP_PIN]);
        uart_line(sim, "clk_drv:0x00,q_drv:0x00,d_drv:0x00,cs0_drv:0x00,hd_drv:0x00,wp_drv:0x00");
    } else if (family != FAMILY_ESP8266) {
        uart_line(sim, "SPIWP:0x%02x", image->data[HEADER_WP_PIN]);
    }
    if (family != FAMILY_ESP8266)
        uart_line(sim, "mode:%s, clock div:%u", modes[image->data[HEADER_MODE] % COUNT(modes)],
                  speed == 0xf ? 1 : speed + 2);
    for (size_t i = 0; i < image->segment_count; i++) {
        const struct segment *segment = &image->segments[i];
        if (family == FAMILY_ESP8266)
            uart_line(sim, "load 0x%08x, len %u, room 16 ", segment->address, segment->size);
        else if (family == FAMILY_ESP32)
            uart_line(sim, "load:0x%08x,len:%u", segment->address, segment->size);
        else
            uart_line(sim, "load:0x%08x,len:0x%x", segment->address, segment->size);
    }
}

/* Without secure boot a wrong hash stops nothing, and the classic ESP32 does not look at it. */
static void complain_of_hash(struct sim *sim, const struct image *image)
{
    char calculated[2 * SHA256_SIZE + 1], expected[2 * SHA256_SIZE + 1];
    if (sim->chip->family == FAMILY_ESP32)
        return;
    to_hex(image->hash, SHA256_SIZE, calculated);
    to_hex(image->data + image->size - SHA256_SIZE, SHA256_SIZE, expected);
    uart_line(sim, "SHA-256 comparison failed:\r\nCalculated: %s\r\nExpected: %s", calculated,
              expected);
    uart_line(sim, "Attempting to boot anyway...");
}

static _Noreturn void give_up(struct sim *sim, const struct image *image)
{
    if (sim->chip->family <= FAMILY_ESP32)
        uart_line(sim, "csum err:0x%02x!=0x%02x", image->checksum, image->stored_checksum);
    else
        uart_line(sim, "Checksum failure. Calculated 0x%02x stored 0x%02x", image->checksum,
                  image->stored_checksum);
    uart_line(sim, "ets_main.c %d ", sim->chip->family <= FAMILY_ESP32 ? 371 : 333);
    cpu_sleep(sim, 300 * MILLIS);
    uart_await_listener(sim);
    cpu_restart(sim, CAUSE_TIMER_WATCHDOG);
}

void boot_from_flash(struct sim *sim)
{
    struct image image;
    board_enter(sim, STATE_BOOT);
    enum image_problem problem = image_read(sim, sim->chip->bootloader_offset, UINT32_MAX, &image);
    if (problem == IMAGE_NO_MAGIC && sim->config.play.data)
        app_play(sim);
    if (problem == IMAGE_NO_MAGIC)
        complain_of_header(sim, &image);
    print_loading(sim, &image);
    if (problem == IMAGE_BAD_HASH)
        complain_of_hash(sim, &image);
    else if (problem)
        give_up(sim, &image);
    if (sim->chip->family == FAMILY_ESP8266)
        uart_line(sim, "csum 0x%02x", image.checksum);
    else
        uart_line(sim, "entry 0x%08x", get32(image.data + HEADER_ENTRY));
    bootloader_run(sim, &image);
}

static bool has_own_banner(const struct bytes *log)
{
    return log->data && (memmem(log->data, log->size, "rst:0x", strlen("rst:0x")) ||
                         memmem(log->data, log->size, "rst cause:", strlen("rst cause:")));
}

void boot_run(struct sim *sim)
{
    sim->cpu.now = sim->cpu.started;
    sim->uart.quiet = sim->uart.coloured = false;
    sim->uart.chip_baud = DEFAULT_BAUD;
    if (sim->chip->quirks & QUIRK_ASSUMES_40_MHZ)
        sim->uart.chip_baud = DEFAULT_BAUD * sim->config.crystal_mhz / 40;
    if (sim->board.cause == CAUSE_POWER_ON)
        json_object_clear(sim->app->rtc);
    if (!sim->board.download && has_own_banner(&sim->config.play))
        app_play(sim);
    print_banner(sim);
    if (sim->board.download)
        rom_loader_run(sim);
    boot_from_flash(sim);
}
