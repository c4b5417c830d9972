#include "format/burns.h"

#include "base/json.h"
#include "base/util.h"

#include <string.h>

typedef struct sign {
    const char *text;
    hil_burn burn;
} sign;

static const sign options[] = {
    {"SECURE_FLASH_ENC_ENABLED", HIL_BURN_FLASH_ENCRYPTION},
    {"FLASH_ENCRYPTION_ENABLED", HIL_BURN_FLASH_ENCRYPTION}, /* ESP-IDF 3 */
    {"SECURE_BOOT", HIL_BURN_SECURE_BOOT},
    {"SECURE_BOOT_ENABLED", HIL_BURN_SECURE_BOOT}, /* ESP-IDF 3 */
    {"SECURE_BOOT_V1_ENABLED", HIL_BURN_SECURE_BOOT},
    {"SECURE_BOOT_V2_ENABLED", HIL_BURN_SECURE_BOOT},
    {"BOOTLOADER_APP_ANTI_ROLLBACK", HIL_BURN_ANTI_ROLLBACK},
    {"APP_ANTI_ROLLBACK", HIL_BURN_ANTI_ROLLBACK}, /* ESP-IDF 3 */
    {"BOOTLOADER_ANTI_ROLLBACK_ENABLE", HIL_BURN_ANTI_ROLLBACK},
    {"SECURE_DISABLE_ROM_DL_MODE", HIL_BURN_OTHER},
    {"SECURE_ENABLE_SECURE_ROM_DL_MODE", HIL_BURN_OTHER},
    {"ESP32_DISABLE_BASIC_ROM_CONSOLE", HIL_BURN_OTHER},
    {"BOOT_ROM_LOG_ALWAYS_OFF", HIL_BURN_OTHER},
    {"BOOT_ROM_LOG_ON_GPIO_HIGH", HIL_BURN_OTHER},
    {"BOOT_ROM_LOG_ON_GPIO_LOW", HIL_BURN_OTHER},
};

/* Messages that are linked into a bootloader only along with the code that burns. Each feature has
 * some at the error level, which is the last that a build turns off. */
static const sign messages[] = {
    {"Checking flash encryption", HIL_BURN_FLASH_ENCRYPTION},
    {"Flash encryption check failed", HIL_BURN_FLASH_ENCRYPTION},
    {"Enabling of Flash encryption failed", HIL_BURN_FLASH_ENCRYPTION},
    {"Failed to encrypt bootloader in place", HIL_BURN_FLASH_ENCRYPTION},
    {"enabling secure boot v2", HIL_BURN_SECURE_BOOT},
    {"Secure Boot v2 failed", HIL_BURN_SECURE_BOOT},
    {"FAILED TO ENABLE SECURE BOOT", HIL_BURN_SECURE_BOOT},
    {"Bootloader digest generation for secure boot failed", HIL_BURN_SECURE_BOOT},
    {"secure version of app for anti rollback", HIL_BURN_ANTI_ROLLBACK},
    {"Max secure version is", HIL_BURN_ANTI_ROLLBACK},
};

/* With logging off, an assertion still names the function that starts a batch of writes. */
static const char batch_write[] = "esp_efuse_batch_write_begin";
static const char any_error[] = "load partition table error";
static const char virtual_mode[] = "eFuse virtual mode is enabled";

static const struct {
    const char *key, *words;
} names[] = {
    {"flash_encryption", "flash encryption"},
    {"secure_boot", "secure boot"},
    {"anti_rollback", "anti-rollback"},
    {"other", "a setting kept in eFuses"},
};

static bool holds(const uint8_t *data, size_t size, const char *text)
{
    return memmem(data, size, text, strlen(text)) != NULL;
}

/* The eFuse controller programs only after it is given this number. */
enum { WRITE_OP_CODE = 0x5A5A };

/* Xtensa code loads the number from a word of its own, and RISC-V code with a `lui` of 6 and an
 * `addi` of the rest. */
static bool loads_op_code(const uint8_t *data, size_t at, hil_architecture architecture)
{
    enum { LUI = 6 << 12 | 0x37, SHORT_LUI = 0x6001 | 6 << 2, REACH = 32 };
    const uint32_t addi = (WRITE_OP_CODE & 0xFFFu) << 20 | 0x13, word = hili_le32(data + at);
    if (architecture != HIL_ARCH_RISCV)
        return at % 4 == 0 && word == WRITE_OP_CODE;
    uint32_t target = (word >> 15 & 31) << 7;
    for (size_t back = 2; (word & 0xFFF0707F) == addi && back <= MIN(at, REACH); back += 2)
        if (hili_le16(data + at - back) == (SHORT_LUI | target) ||
            hili_le32(data + at - back) == (LUI | target))
            return true;
    return false;
}

/* Old bootloaders link this code without using it, so it counts only where no message could. */
static bool burns_silently(const hil_chip *chip, const uint8_t *data, size_t size)
{
    if (!chip || chip->architecture == HIL_ARCH_LX106 || holds(data, size, any_error))
        return false;
    for (size_t at = 0; at + 4 <= size; at += 2)
        if (loads_op_code(data, at, chip->architecture))
            return true;
    return false;
}

unsigned hili_burns_of_image(const hil_image_info *info, const uint8_t *data, size_t size)
{
    /* Only a build with anti-rollback can set a secure version. */
    unsigned burns = info->secure_version ? HIL_BURN_ANTI_ROLLBACK : 0;
    if (info->kind == HIL_IMAGE_APP)
        return burns;
    if (holds(data, size, virtual_mode))
        return 0;
    for (size_t i = 0; i < COUNT(messages); i++)
        if (holds(data, size, messages[i].text))
            burns |= messages[i].burn;
    if (info->kind == HIL_IMAGE_BOOTLOADER && info->is_signed)
        burns |= HIL_BURN_SECURE_BOOT;
    if (!burns && size <= 0x10000 &&
        (holds(data, size, batch_write) || burns_silently(info->chip, data, size)))
        burns = HIL_BURN_OTHER;
    return burns;
}

static bool is_on(const json_t *config, const char *option)
{
    return json_is_true(json_object_get(config, option));
}

unsigned hili_burns_of_config(const json_t *config)
{
    if (is_on(config, "EFUSE_VIRTUAL"))
        return 0;
    unsigned burns = 0;
    for (size_t i = 0; i < COUNT(options); i++)
        if (is_on(config, options[i].text))
            burns |= options[i].burn;
    if (is_on(config, "NVS_ENCRYPTION") && is_on(config, "NVS_SEC_KEY_PROTECT_USING_HMAC"))
        burns |= HIL_BURN_OTHER;
    return burns;
}

void hili_burns_describe(unsigned burns, hili_buffer *into)
{
    for (unsigned i = 0; i < COUNT(names); i++)
        if (burns & 1U << i)
            hili_buffer_printf(into, "%s%s", burns & ((1U << i) - 1) ? " and " : "",
                               names[i].words);
}

json_t *hili_burns_to_json(unsigned burns)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < COUNT(names); i++)
        if (burns & 1U << i)
            hili_json_push(&array, json_string(names[i].key));
    return array;
}
