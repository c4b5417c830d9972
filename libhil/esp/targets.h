/* The chips, as their loaders see them. */
#ifndef HILI_ESP_TARGETS_H
#define HILI_ESP_TARGETS_H

#include <hil/format/chip.h>

enum { HILI_RTC_WATCHDOG_KEY = 0x50D83AA1 };

/* Bits of the eFuse word at `offset` from the chip's base. A width of 0 reads as 0. */
typedef struct hili_fuse {
    uint8_t offset, shift, width;
} hili_fuse;

typedef enum hili_quirk {
    /* No digests, compression, reading, baud change or SPI setup, and it erases too much. */
    HILI_QUIRK_BASIC_ROM = 1 << 0,
    /* The ROM overruns compressed writes, guesses its crystal and has no GET_SECURITY_INFO; the
     * revision, the security state and the flash's pins are scattered over the eFuses. */
    HILI_QUIRK_FIRST_ESP32 = 1 << 1,
    HILI_QUIRK_ASSUMES_40_MHZ = 1 << 2, /* the ROM does, whatever the crystal */
    HILI_QUIRK_STATES_CRYSTAL = 1 << 3, /* the ROM's assumption is in a register */
    HILI_QUIRK_V0_HAS_NO_STUB = 1 << 4,
    HILI_QUIRK_V0_REUSES_FUSES = 1 << 5,  /* v0.0 keeps something else in the major revision */
    HILI_QUIRK_TWO_GENERATIONS = 1 << 6,  /* v3 has its own stub, and from v3.1 unpowered flash */
    HILI_QUIRK_32_BIT_ADDRESSES = 1 << 7, /* its stub reaches beyond 16 MiB */
    HILI_QUIRK_WATCHDOG_RESETS = 1 << 8,  /* the RTC watchdog is a sound way to restart it */
} hili_quirk;

typedef struct hili_target {
    const char *name;
    const char *boot_pin;
    uint32_t magic; /* the word at 0x40001000, for a ROM without GET_SECURITY_INFO */
    unsigned quirks;
    unsigned crystal_mhz;  /* 0 if boards differ */
    uint32_t uart_divider; /* the register that then gives it away */
    struct {
        uint32_t base;
        uint8_t user, user2, read_length, read_length_shift, data; /* offsets, and a bit number */
    } spi;
    struct {
        uint32_t base;
        uint8_t mac;
        hili_fuse major[2], minor[2]; /* low bits, then high bits */
    } efuse;
    struct {
        uint32_t config, protect;
    } rtc_watchdog;
    struct {
        uint32_t config, protect, key, auto_feed;
    } super_watchdog;        /* only on chips with USB-Serial/JTAG, which leaves it running */
    uint32_t force_download; /* a register whose bit 0 would survive a reset */
} hili_target;

const hili_target *hili_target_by_chip(const hil_chip *chip);
const hili_target *hili_target_by_magic(uint32_t magic);

#endif
