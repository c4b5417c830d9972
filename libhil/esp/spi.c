/* The flash chip behind the loader: attaching it, and finding its size. */
#include "base/util.h"
#include "esp/session.h"

enum { RESET_ENABLE = 0x66, RESET = 0x99, READ_ID = 0x9F };
enum { POWER_DOWN = 0xB9, DEEP_POWER_DOWN = 0x79, EXIT_DEEP = 0xFF, WAKE = 0xAB };
enum { START = 1 << 18, HAS_INPUT = 1 << 28, EIGHT_BIT_OPCODE = 7 << 28, ID_BITS = 24 };
enum { ADESTO = 0x1F, THREE_BYTE_REACH = 16 << 20 };

#define HAS_OPCODE (1u << 31)

/* An instruction to the flash, and how long to leave it alone afterwards. */
typedef struct instruction {
    uint8_t opcode;
    uint16_t pause_us;
} instruction;

/* An app may have left the flash in a mode that the loader does not expect. */
static const instruction reset[] = {{RESET_ENABLE, 50}, {RESET, 1000}, {READ_ID, 200}, {0, 0}};
/* Some XMC parts start up confused until they have been through deep power-down. */
static const instruction wake[] = {{POWER_DOWN, 50}, {DEEP_POWER_DOWN, 50}, {EXIT_DEEP, 2000},
                                   {WAKE, 100},      {READ_ID, 200},        {0, 0}};

static uint32_t size_from_id(uint32_t id)
{
    unsigned capacity = id & 0xFF;
    if (id >> 16 == ADESTO) {
        unsigned density = id >> 8 & 0x1F;
        return density >= 4 && density <= 9 ? 1u << (density + 15) : 0;
    }
    if (capacity >= 0x20 && capacity <= 0x22)
        return 1u << (capacity - 6);
    if (capacity >= 0x32 && capacity <= 0x3A)
        capacity -= 0x20;
    return capacity >= 0x12 && capacity <= 0x1C ? 1u << capacity : 0;
}

/* Runs instructions that end in READ_ID in one round trip, with pauses in place of polling. */
static hil_result read_id(hil_esp *esp, const instruction *next, uint32_t *out, hil_error **error)
{
    hili_link *link = &esp->link;
    const uint32_t base = esp->target->spi.base, data = base + esp->target->spi.data;
    const uint32_t user = base + esp->target->spi.user, user2 = base + esp->target->spi.user2;
    uint32_t old_user, old_user2, id, again, pause = 0;
    TRY(hili_link_read_reg(link, user, &old_user, error));
    TRY(hili_link_read_reg(link, user2, &old_user2, error));

    hili_poke pokes[HILI_POKES_MAX] = {
        {data, 0, HILI_ALL_BITS, 0},
        {base + esp->target->spi.read_length, (ID_BITS - 1u) << esp->target->spi.read_length_shift,
         HILI_ALL_BITS, 0},
        {user, HAS_OPCODE, HILI_ALL_BITS, 0},
    };
    size_t count = 3;
    for (; next->opcode; pause = next++->pause_us) {
        pokes[count++] = (hili_poke){user2, EIGHT_BIT_OPCODE | next->opcode, HILI_ALL_BITS, pause};
        if (next->opcode == READ_ID)
            pokes[count++] = (hili_poke){user, HAS_OPCODE | HAS_INPUT, HILI_ALL_BITS, 0};
        pokes[count++] = (hili_poke){base, START, HILI_ALL_BITS, 0};
    }
    pokes[count++] = (hili_poke){user, old_user, HILI_ALL_BITS, pause};
    pokes[count++] = (hili_poke){user2, old_user2, HILI_ALL_BITS, 0};
    TRY(hili_link_write_regs(link, pokes, count, error));

    /* Replies have no checksum, and a size too large would let writes wrap round unnoticed. */
    TRY(hili_link_read_reg(link, data, &id, error));
    TRY(hili_link_read_reg(link, data, &again, error));
    if (id != again)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "two readings of the flash id differ");
    *out = __builtin_bswap32(id) >> 8;
    return HIL_OK;
}

static hil_result attach(hil_esp *esp, hil_error **error)
{
    hili_link *link = &esp->link;
    if (link->stub) /* it has done so itself */
        return HIL_OK;
    if (hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM))
        return hili_link_command(
            link, &(hili_request){.opcode = HILI_FLASH_BEGIN, HILI_WORDS(0, 0, 0x400, 0)}, NULL,
            error);
    return hili_link_command(
        link, &(hili_request){.opcode = HILI_SPI_ATTACH, HILI_WORDS(esp->flash_pins, 0)}, NULL,
        error);
}

hil_result hili_esp_attach_flash(hil_esp *esp, hil_error **error)
{
    hil_esp_info *info = &esp->info;
    TRY(attach(esp, error));
    if (!info->secure_download) {
        TRY(read_id(esp, reset, &info->flash_id, error));
        if (!size_from_id(info->flash_id))
            TRY(read_id(esp, wake, &info->flash_id, error));
    }
    uint32_t detected = size_from_id(info->flash_id);
    info->flash_size = detected ? detected : esp->config->flash_size;
    if (!info->flash_size || (!esp->link.stub && hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM)))
        return HIL_OK;
    hili_request request = {
        .opcode = HILI_SPI_SET_PARAMS,
        HILI_WORDS(0, info->flash_size, HILI_ESP_ERASE_BLOCK, HILI_ESP_SECTOR, 256, 0xFFFF)};
    return hili_link_command(&esp->link, &request, NULL, error);
}

static hil_result check_size_known(const hil_esp *esp, hil_error **error)
{
    const hil_esp_info *info = &esp->info;
    if (!info->secure_download && (info->flash_id == 0 || info->flash_id == 0xFFFFFF))
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_RIG,
                    "%s: the flash chip does not answer (its id reads %06x); check what is "
                    "connected to its pins and to the pin that selects its voltage",
                    hili_esp_name(esp), info->flash_id);
    if (!info->flash_size)
        return FAIL_USAGE(error, "%s: %s; give it with --flash-size", hili_esp_name(esp),
                          info->secure_download ? "secure download mode hides the flash size"
                                                : "the flash chip's id does not tell its size");
    return HIL_OK;
}

hil_result hili_esp_check_range(const hil_esp *esp, const char *what, uint32_t offset,
                                uint32_t size, hil_error **error)
{
    uint64_t end = (uint64_t)offset + size;
    TRY(check_size_known(esp, error));
    if (end > esp->info.flash_size)
        return FAIL_USAGE(error, "%s: %s ends at 0x%llx, beyond the flash's %u KB",
                          hili_esp_name(esp), what, (unsigned long long)end,
                          esp->info.flash_size >> 10);
    /* The address would wrap round onto the bootloader, and so would the digest's. */
    if (end > THREE_BYTE_REACH &&
        !(esp->link.stub && hili_esp_has_quirk(esp, HILI_QUIRK_32_BIT_ADDRESSES)))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s: %s ends beyond 16 MB, which the %s's %s cannot address",
                    hili_esp_name(esp), what, esp->info.chip->title,
                    esp->link.stub ? "stub" : "ROM loader");
    return HIL_OK;
}
