/* The chip table. Adding a chip is one row. */
#include "format/chip.h"

#include "base/buffer.h"
#include "base/util.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* Each list ends with a zeroed row. Of two names for one code, the first is shown. */
static const hili_code modes[] = {{"qio", 0}, {"qout", 1}, {"dio", 2}, {"dout", 3}, {0}};

static const hili_code sizes[] = {{"1MB", 0},  {"2MB", 1},  {"4MB", 2},   {"8MB", 3}, {"16MB", 4},
                                  {"32MB", 5}, {"64MB", 6}, {"128MB", 7}, {0}};
static const hili_code sizes_8266[] = {{"256KB", 1},  {"512KB", 0}, {"1MB", 2},  {"2MB", 3},
                                       {"4MB", 4},    {"8MB", 8},   {"16MB", 9}, {"2MB-c1", 5},
                                       {"4MB-c1", 6}, {0}};

static const hili_code mhz_80[] = {{"80m", 0xF}, {"40m", 0}, {"26m", 1}, {"20m", 2}, {0}};
static const hili_code mhz_c2[] = {{"60m", 0xF}, {"30m", 0}, {"20m", 1}, {"15m", 2}, {0}};
static const hili_code mhz_c5[] = {{"80m", 0xF}, {"40m", 0}, {"20m", 2}, {0}};
static const hili_code mhz_c6[] = {{"80m", 0}, {"40m", 0}, {"20m", 2}, {0}};
static const hili_code mhz_h2[] = {{"48m", 0xF}, {"24m", 0}, {"16m", 1}, {"12m", 2}, {0}};

typedef struct chip_row {
    hil_chip chip; /* first, so that a hil_chip leads back to its row */
    const hili_code *sizes, *frequencies;
    unsigned old_revision_unit;
} chip_row;

static const chip_row chips[] = {
    {{"esp8266", "ESP8266", -1, 0x0, HIL_ARCH_LX106}, sizes_8266, mhz_80, 0},
    {{"esp32", "ESP32", 0, 0x1000, HIL_ARCH_XTENSA}, sizes, mhz_80, 100},
    {{"esp32s2", "ESP32-S2", 2, 0x1000, HIL_ARCH_XTENSA}, sizes, mhz_80, 100},
    {{"esp32s3", "ESP32-S3", 9, 0x0, HIL_ARCH_XTENSA}, sizes, mhz_80, 1},
    {{"esp32c2", "ESP32-C2", 12, 0x0, HIL_ARCH_RISCV}, sizes, mhz_c2, 100},
    {{"esp32c3", "ESP32-C3", 5, 0x0, HIL_ARCH_RISCV}, sizes, mhz_80, 1},
    {{"esp32c5", "ESP32-C5", 23, 0x2000, HIL_ARCH_RISCV}, sizes, mhz_c5, 0},
    {{"esp32c6", "ESP32-C6", 13, 0x0, HIL_ARCH_RISCV}, sizes, mhz_c6, 0},
    {{"esp32c61", "ESP32-C61", 20, 0x0, HIL_ARCH_RISCV}, sizes, mhz_c5, 0},
    {{"esp32h2", "ESP32-H2", 16, 0x0, HIL_ARCH_RISCV}, sizes, mhz_h2, 0},
    {{"esp32p4", "ESP32-P4", 18, 0x2000, HIL_ARCH_RISCV}, sizes, mhz_80, 0},
};

const hil_chip *hil_chip_at(size_t index)
{
    return index < COUNT(chips) ? &chips[index].chip : NULL;
}

const hil_chip *hil_chip_by_id(int id)
{
    for (size_t i = 0; i < COUNT(chips); i++)
        if (chips[i].chip.id == id)
            return &chips[i].chip;
    return NULL;
}

static bool spells(const char *spelling, const char *name)
{
    for (; *spelling; spelling++)
        if (*spelling != '-' && *spelling != '_' && *spelling != ' ' &&
            tolower((unsigned char)*spelling) != *name++)
            return false;
    return *name == '\0';
}

const hil_chip *hil_chip_by_name(const char *name)
{
    for (size_t i = 0; name && i < COUNT(chips); i++)
        if (spells(name, chips[i].chip.name))
            return &chips[i].chip;
    return NULL;
}

hil_result hil_chip_parse(const char *name, const hil_chip **out, hil_error **error)
{
    const hil_chip *chip = hil_chip_by_name(name);
    if (chip) {
        *out = chip;
        return HIL_OK;
    }
    hili_buffer names = {0};
    for (size_t i = 0; i < COUNT(chips); i++)
        hili_buffer_printf(&names, "%s%s", i ? ", " : "", chips[i].chip.name);
    hil_result result = FAIL_USAGE(error, "unknown chip '%s'; the choices are %s", name ? name : "",
                                   hili_buffer_text(&names));
    hili_buffer_free(&names);
    return result;
}

unsigned hili_chip_old_revision(const hil_chip *chip, uint8_t field)
{
    return chip ? ((const chip_row *)chip)->old_revision_unit * field : 0;
}

static const hili_code *codes_of(const hil_chip *chip, hili_setting setting)
{
    const chip_row *row = (const chip_row *)chip;
    if (setting == HILI_FLASH_MODE)
        return modes;
    return setting == HILI_FLASH_SIZE ? row->sizes : row->frequencies;
}

const char *hili_setting_name(const hil_chip *chip, hili_setting setting, unsigned code)
{
    for (const hili_code *row = chip ? codes_of(chip, setting) : NULL; row && row->name; row++)
        if (row->code == code)
            return row->name;
    return "";
}

static const hili_code *find_code(const hil_chip *chip, hili_setting setting, const char *name)
{
    for (size_t i = 0; i < COUNT(chips); i++) {
        if (chip && chip != &chips[i].chip)
            continue;
        for (const hili_code *row = codes_of(&chips[i].chip, setting); row->name; row++)
            if (strcasecmp(row->name, name) == 0)
                return row;
    }
    return NULL;
}

hil_result hili_setting_find(const hil_chip *chip, hili_setting setting, const char *name,
                             const hili_code **out, hil_error **error)
{
    static const char *const titles[] = {"mode", "size", "frequency"};
    const hili_code *found = find_code(chip, setting, name);
    if (found) {
        *out = found;
        return HIL_OK;
    }
    const hil_chip *shown = chip ? chip : hil_chip_by_name("esp32");
    hili_buffer names = {0};
    for (const hili_code *row = codes_of(shown, setting); row->name; row++)
        hili_buffer_printf(&names, "%s, ", row->name);
    hil_result result = FAIL_USAGE(error, "unknown flash %s '%s'; an %s takes %sor keep",
                                   titles[setting], name, shown->title, hili_buffer_text(&names));
    hili_buffer_free(&names);
    return result;
}

uint32_t hil_flash_size_bytes(const char *name)
{
    const hili_code *found = name ? find_code(NULL, HILI_FLASH_SIZE, name) : NULL;
    if (!found)
        return 0;
    char *unit;
    uint32_t number = (uint32_t)strtoul(found->name, &unit, 10);
    return number << (*unit == 'K' ? 10 : 20);
}

const char *hil_flash_size_name(uint32_t bytes)
{
    for (size_t i = 0; i < COUNT(chips); i++)
        for (const hili_code *row = chips[i].sizes; row->name; row++)
            if (hil_flash_size_bytes(row->name) == bytes)
                return row->name;
    return NULL;
}
