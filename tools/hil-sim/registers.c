/* The registers that flashers use: identity, eFuses, the SPI controller and the watchdogs. */
#include "sim.h"

#define MAGIC_ADDRESS 0x40001000
#define WATCHDOG_KEY 0x50d83aa1
#define WATCHDOG_ENABLE (1U << 31)
#define SLOW_CLOCK_HZ 136000

#define SPI_USER_COMMAND (1U << 18)
#define SPI_READ_ID (1U << 28)
#define FLASH_READ_ID 0x9f
#define WINBOND_ID 0x40efU

#define ESP32_EFUSE(word) (0x3ff5a000 + 4 * (word))
#define ESP32_APB_DATE 0x3ff6607c
#define ESP32_CALIBRATION 0x3ff5f06c
#define ESP32C5_ID 23
#define ESP32C5_CLOCK 0x60096110

void register_store(struct register_file *file, uint32_t address, uint32_t value)
{
    size_t i = 0;
    while (i < file->count && file->words[i].address != address)
        i++;
    if (i == COUNT(file->words))
        return;
    file->words[i].address = address;
    file->words[i].value = value;
    file->count = MAX(file->count, i + 1);
}

static uint32_t load(const struct sim *sim, uint32_t address)
{
    for (size_t i = 0; i < sim->registers.count; i++)
        if (sim->registers.words[i].address == address)
            return sim->registers.words[i].value;
    return 0;
}

static void set_bits(struct sim *sim, uint32_t address, uint32_t bits)
{
    register_store(&sim->registers, address, load(sim, address) | bits);
}

/* Returns the part of `value` that did not fit. */
static uint32_t set_field(struct sim *sim, struct field field, uint32_t value)
{
    if (field.width)
        set_bits(sim, field.address, (value & ((1U << field.width) - 1)) << field.shift);
    return value >> field.width;
}

uint32_t register_field(const struct sim *sim, struct field field)
{
    return load(sim, field.address) >> field.shift & ((1U << field.width) - 1);
}

static void set_mac(struct sim *sim)
{
    const uint8_t *mac = sim->config.mac;
    uint32_t base = sim->chip->mac;
    uint32_t high = (uint32_t)mac[0] << 8 | mac[1];
    uint32_t middle = (uint32_t)mac[3] << 8 | mac[4];
    if (sim->chip->family == FAMILY_ESP8266) {
        set_bits(sim, base, (uint32_t)mac[5] << 24);
        set_bits(sim, base + 4, middle);
        set_bits(sim, base + 12, high << 8 | mac[2]);
        return;
    }
    set_bits(sim, base, (uint32_t)mac[2] << 24 | middle << 8 | mac[5]);
    set_bits(sim, base + 4, high);
}

/* The classic ESP32 counts its major revision in three separate bits, and measures its crystal. */
static void set_esp32_words(struct sim *sim, uint32_t major)
{
    const uint32_t rc_clock = 100;
    set_bits(sim, ESP32_EFUSE(3), major >= 1 ? 1U << 15 : 0);
    set_bits(sim, ESP32_EFUSE(5), major >= 2 ? 1U << 20 : 0);
    set_bits(sim, ESP32_APB_DATE, major >= 3 ? 1U << 31 : 0);
    set_bits(sim, ESP32_EFUSE(4), rc_clock);
    set_bits(sim, ESP32_CALIBRATION, sim->config.crystal_mhz * 2560 / rc_clock << 7);
}

void registers_reset(struct sim *sim)
{
    const struct chip *chip = sim->chip;
    const struct config *config = &sim->config;
    sim->registers.count = 0;
    set_bits(sim, MAGIC_ADDRESS, chip->magic);
    set_mac(sim);
    set_field(sim, chip->minor_high, set_field(sim, chip->minor_low, config->revision % 100));
    set_field(sim, chip->major_high, set_field(sim, chip->major_low, config->revision / 100));
    set_field(sim, chip->crypt_count, config->flash_encryption);
    set_field(sim, chip->secure_boot, config->secure_boot);
    if (chip->family == FAMILY_ESP32)
        set_esp32_words(sim, config->revision / 100);
    if (chip->id == ESP32C5_ID)
        set_bits(sim, ESP32C5_CLOCK, config->crystal_mhz << 24);
    if (config->wiring == WIRING_USB_JTAG)
        set_bits(sim, chip->console, chip->console_jtag);
    if (config->wiring == WIRING_USB_OTG)
        set_bits(sim, chip->console, chip->console_otg);
    for (size_t i = 0; i < config->efuses.count; i++)
        register_store(&sim->registers, config->efuses.words[i].address,
                       config->efuses.words[i].value);
}

uint32_t register_read(const struct sim *sim, uint32_t address)
{
    if (address != sim->chip->uart_divider)
        return load(sim, address);
    uint32_t clock = sim->config.crystal_mhz * 1000000;
    if (sim->chip->family == FAMILY_ESP8266)
        clock *= 2;
    return clock / (sim->uart.chip_baud ? sim->uart.chip_baud : DEFAULT_BAUD);
}

/* A command finishes at once, so the register is never seen busy. Only the id is modelled. */
static void run_spi_command(struct sim *sim, uint32_t command)
{
    enum family family = sim->chip->family;
    uint32_t base = sim->chip->spi_base;
    uint32_t user2 = base + (family <= FAMILY_ESP32 ? 0x24 : 0x20);
    uint32_t data = base + (family == FAMILY_ESP8266 ? 0x40 : family == FAMILY_ESP32 ? 0x80 : 0x58);
    bool reads_id = command & SPI_USER_COMMAND ? (load(sim, user2) & 0xffff) == FLASH_READ_ID
                                               : (command & SPI_READ_ID) != 0;
    uint32_t size_code = (uint32_t)__builtin_ctz(sim->nor.size);
    /* Winbond goes on from 0x19, for 32 MiB, with 0x20. */
    if (size_code > 0x19)
        size_code += 6;
    register_store(&sim->registers, data, reads_id ? WINBOND_ID | size_code << 16 : 0);
}

void register_write(struct sim *sim, uint32_t address, uint32_t value)
{
    const struct watchdog_registers *watchdog = &sim->chip->watchdog;
    if (!address || address == MAGIC_ADDRESS)
        return;
    if (address == sim->chip->spi_base) {
        run_spi_command(sim, value);
        return;
    }
    if (address == watchdog->config) {
        if (load(sim, watchdog->protect) != WATCHDOG_KEY)
            return;
        nanos timeout = load(sim, address + 4) * SECONDS / SLOW_CLOCK_HZ;
        sim->board.rtc_watchdog = value & WATCHDOG_ENABLE ? clock_now() + timeout : NEVER;
    }
    if (address == watchdog->auto_feed.address) {
        if (load(sim, address + 4) != watchdog->super_key)
            return;
        if (value >> watchdog->auto_feed.shift & 1)
            sim->board.super_watchdog = NEVER;
    }
    register_store(&sim->registers, address, value);
}
