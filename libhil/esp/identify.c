/* What a chip tells of itself: its kind, crystal, security state, revision and MAC. */
#include "base/util.h"
#include "esp/session.h"
#include <stdio.h>
#include <string.h>

enum { ESP32_CALIBRATION = 0x3FF5F06C, ESP32_APB_DATE = 0x3FF6607C };
enum { C5_CLOCK_CONFIG = 0x60096110 };
/* Only this chip leaves its id out of its security info. */
enum { ESP32S2_ID = 2 };
enum { SECURE_BOOT = 1 << 0, SECURE_DOWNLOAD = 1 << 2, SECURITY_SIZE = 12, SECURITY_ID_SIZE = 20 };

/* Reads each eFuse word once. After a failure everything reads as 0, so one check is enough. */
typedef struct fuses {
    hil_esp *esp;
    hil_result result;
    hil_error **error;
    uint32_t known, words[32];
} fuses;

static uint32_t read_register(fuses *self, uint32_t address)
{
    uint32_t value = 0;
    if (self->result == HIL_OK)
        self->result = hili_link_read_reg(&self->esp->link, address, &value, self->error);
    return value;
}

static uint32_t word(fuses *self, unsigned offset)
{
    unsigned index = offset / 4;
    if (!(self->known >> index & 1))
        self->words[index] = read_register(self, self->esp->target->efuse.base + offset);
    self->known |= 1u << index;
    return self->words[index];
}

static uint32_t bits(fuses *self, hili_fuse fuse)
{
    return fuse.width ? word(self, fuse.offset) >> fuse.shift & ((1u << fuse.width) - 1) : 0;
}

static uint32_t joined(fuses *self, const hili_fuse parts[2])
{
    uint32_t low = bits(self, parts[0]);
    return low | bits(self, parts[1]) << parts[0].width;
}

static hil_result read_security_info(hil_esp *esp, hil_error **error)
{
    const hili_request request = {.opcode = HILI_GET_SECURITY_INFO};
    uint8_t body[SECURITY_ID_SIZE];
    hili_reply reply;
    TRY(hili_link_ask(&esp->link, &request, &reply, error));
    /* Just after SYNC, the ESP32 repeats its refusal as it would repeat a reply to SYNC. */
    if (reply.failed)
        return hili_link_drain(&esp->link, 20 * HIL_MS, 200 * HIL_MS, error);
    size_t size = MIN(reply.size, sizeof body);
    if (size < SECURITY_SIZE)
        return HIL_OK;
    /* Replies have no checksum, and one wrong bit here would make another chip or unlock a board.
     */
    memcpy(body, reply.body, size);
    TRY(hili_link_command(&esp->link, &request, &reply, error));
    if (MIN(reply.size, sizeof body) != size || memcmp(reply.body, body, size) != 0)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "two readings of the chip id differ");

    esp->info.secure_boot = body[0] & SECURE_BOOT;
    esp->info.secure_download = body[0] & SECURE_DOWNLOAD;
    esp->info.flash_encryption = __builtin_parity(body[4]);
    uint32_t id = size == SECURITY_ID_SIZE ? hili_le32(body + SECURITY_SIZE) : ESP32S2_ID;
    esp->target = id <= UINT16_MAX ? hili_target_by_chip(hil_chip_by_id((int)id)) : NULL;
    return esp->target ? HIL_OK
                       : FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                              "%s: the chip has id %u, which this version does not know",
                              hili_esp_name(esp), id);
}

static hil_result find_target(hil_esp *esp, hil_error **error)
{
    esp->target = NULL;
    /* Only the two chips that would refuse the question begin their banner so. */
    if (!hili_esp_banner_has(esp, "ets J") || hili_esp_banner_has(esp, "ESP-ROM:"))
        TRY(read_security_info(esp, error));
    if (esp->target)
        return HIL_OK;
    uint32_t magic;
    TRY(hili_link_read_reg(&esp->link, HILI_ESP_MAGIC_ADDRESS, &magic, error));
    esp->target = hili_target_by_magic(magic);
    return esp->target ? HIL_OK
                       : FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG,
                              "the chip gives no id, and its magic word 0x%08x is unknown", magic);
}

static void scale_rom_baud(hil_esp *esp, uint32_t assumed, uint32_t actual)
{
    esp->rom_baud.numerator = assumed;
    esp->rom_baud.denominator = actual;
}

/* The ROM has set its divider from the SYNC's bit time, which gives its clock away. */
static hil_result measure_crystal(hil_esp *esp, hil_error **error)
{
    fuses chip = {.esp = esp, .error = error};
    uint64_t divider = read_register(&chip, esp->target->uart_divider) & 0xFFFFF;
    uint64_t hertz = divider * hili_link_baud(&esp->link);
    if (hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM))
        hertz /= 2;
    unsigned mhz = hertz > 45000000 ? 48 : hertz > 33000000 ? 40 : 26;

    if (hili_esp_has_quirk(esp, HILI_QUIRK_ASSUMES_40_MHZ))
        scale_rom_baud(esp, 40, mhz);
    if (hili_esp_has_quirk(esp, HILI_QUIRK_STATES_CRYSTAL)) {
        uint32_t assumed = read_register(&chip, C5_CLOCK_CONFIG) >> 24 & 0x7F;
        if (assumed == 40 || assumed == 48)
            scale_rom_baud(esp, assumed, mhz);
    }
    if (hili_esp_has_quirk(esp, HILI_QUIRK_FIRST_ESP32)) {
        /* It has timed the crystal against its 8 MHz oscillator, which drifts. */
        uint64_t cycles = read_register(&chip, ESP32_CALIBRATION) >> 7;
        uint64_t guess = cycles * 15625 * bits(&chip, (hili_fuse){0x10, 0, 8}) / 40;
        if (guess > mhz * 750000ull && guess < mhz * 1250000ull)
            scale_rom_baud(esp, (uint32_t)guess, mhz * 1000000);
    }
    esp->info.crystal_mhz = mhz;
    return chip.result;
}

hil_result hili_esp_identify(hil_esp *esp, hil_error **error)
{
    esp->info.secure_boot = esp->info.flash_encryption = esp->info.secure_download = false;
    TRY(find_target(esp, error));
    esp->info.chip = hil_chip_by_name(esp->target->name);
    scale_rom_baud(esp, 1, 1);
    if (esp->target->crystal_mhz)
        esp->info.crystal_mhz = esp->target->crystal_mhz;
    else if (!esp->info.secure_download && !esp->link.stub &&
             hili_link_baud(&esp->link) == hili_esp_base_baud(esp))
        return measure_crystal(esp, error);
    return HIL_OK;
}

static void set_mac(hil_esp_info *info, uint32_t maker, uint32_t unit)
{
    snprintf(info->mac, sizeof info->mac, "%02x:%02x:%02x:%02x:%02x:%02x", maker >> 16 & 0xFF,
             maker >> 8 & 0xFF, maker & 0xFF, unit >> 16 & 0xFF, unit >> 8 & 0xFF, unit & 0xFF);
}

static void read_esp8266(fuses *chip, hil_esp_info *info)
{
    uint32_t first = word(chip, 0x0), second = word(chip, 0x4), maker = word(chip, 0xC);
    info->chip_id = first >> 24 | second << 8;
    if (!maker)
        maker = (second >> 16 & 0xFF) == 0 ? 0x18FE34 : 0xACD074;
    set_mac(info, maker, info->chip_id);
}

/* Gives the major revision. */
static uint32_t read_first_esp32(fuses *chip, hil_esp_info *info)
{
    uint32_t steps = bits(chip, (hili_fuse){0x0C, 15, 1});
    steps |= bits(chip, (hili_fuse){0x14, 20, 1}) << 1;
    steps |= read_register(chip, ESP32_APB_DATE) >> 31 << 2;
    uint32_t major = steps == 7 ? 3 : steps == 3 ? 2 : steps == 1;

    info->flash_encryption = __builtin_parity(bits(chip, (hili_fuse){0x00, 20, 7}));
    info->secure_boot = bits(chip, (hili_fuse){0x18, 4, major == 3 ? 2 : 1});

    /* The ROM does not find flash inside the package by itself: CLK, Q, D, CS and HD. */
    static const hili_fuse pads[] = {
        {0x14, 0, 5}, {0x14, 5, 5}, {0x14, 10, 5}, {0x14, 15, 5}, {0x0C, 4, 5}};
    chip->esp->flash_pins = 0;
    for (size_t i = 0; i < COUNT(pads); i++)
        chip->esp->flash_pins |= bits(chip, pads[i]) << 6 * i;
    return major;
}

hil_result hili_esp_read_fuses(hil_esp *esp, hil_error **error)
{
    fuses chip = {.esp = esp, .error = error};
    if (hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM)) {
        read_esp8266(&chip, &esp->info);
        return chip.result;
    }
    uint32_t low = word(&chip, esp->target->efuse.mac);
    set_mac(&esp->info, word(&chip, esp->target->efuse.mac + 4u) << 8 | low >> 24, low);

    uint32_t minor = joined(&chip, esp->target->efuse.minor);
    uint32_t major = hili_esp_has_quirk(esp, HILI_QUIRK_FIRST_ESP32)
                         ? read_first_esp32(&chip, &esp->info)
                         : joined(&chip, esp->target->efuse.major);
    /* Only v0.0 has eFuse block version 1.1. */
    if (hili_esp_has_quirk(esp, HILI_QUIRK_V0_REUSES_FUSES) && minor % 8 == 0 &&
        bits(&chip, (hili_fuse){0x50, 24, 3}) == 1 && bits(&chip, (hili_fuse){0x6C, 0, 2}) == 1)
        major = minor = 0;
    if (chip.result == HIL_OK)
        esp->info.revision = (int)(100 * major + minor);
    return chip.result;
}
