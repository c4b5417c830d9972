/* Erasing, proven by the digests of blank flash. */
#include "base/util.h"
#include "esp/news.h"
#include "esp/stash.h"
#include "esp/transfer.h"

enum { CHECKED_AT_ONCE = 256 << 10 };

typedef struct erasure {
    uint32_t offset, size, checked;
    bool whole, erased;
    hili_guard guard;
} erasure;

hil_result hili_esp_check_unlocked(const hil_esp *esp, hil_error **error)
{
    const hil_esp_info *info = &esp->info;
    if (esp->config->force || (!info->secure_boot && !info->flash_encryption))
        return HIL_OK;
    return HILI_ESP_REFUSE(error,
                           "%s: this board has %s turned on, and plain text or erased flash could "
                           "leave it unable to boot for good (--force changes it anyway)",
                           hili_esp_name(esp),
                           !info->flash_encryption ? "secure boot"
                           : info->secure_boot     ? "secure boot and flash encryption"
                                                   : "flash encryption");
}

static hil_result send_erase(hil_esp *esp, const erasure *self, hil_error **error)
{
    hili_request request = {.opcode = HILI_ERASE_REGION,
                            HILI_WORDS(self->offset, self->size),
                            .work = hili_link_flash_time(&esp->link, self->size)};
    if (!esp->link.stub)
        return hili_esp_flash_begin(esp, HILI_FLASH_BEGIN, self->offset, self->size, 0, 0x400,
                                    error);
    if (self->whole) {
        request.opcode = HILI_ERASE_FLASH;
        request.word_count = 0;
    }
    return hili_link_command(&esp->link, &request, NULL, error);
}

static hil_result check_blank(hil_esp *esp, erasure *self, hil_error **error)
{
    uint8_t blank[HILI_MD5_SIZE];
    for (uint32_t hashed = 0; self->checked < self->size;) {
        uint32_t at = self->offset + self->checked;
        uint32_t size = MIN(self->size - self->checked, CHECKED_AT_ONCE);
        bool same;
        if (size != hashed)
            TRY(hili_esp_blank_digest(hashed = size, blank, error));
        TRY(hili_esp_confirm(esp, at, size, blank, &same, error));
        if (!same)
            return FAIL(
                error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                "%s: the flash from 0x%x to 0x%x is not blank after erasing; it is worn out "
                "or write-protected",
                hili_esp_name(esp), at, at + size);
        self->checked += size;
        esp->stalls = 0;
        hili_esp_progress(esp, HIL_ESP_VERIFYING, self->checked);
    }
    return HIL_OK;
}

static hil_result erase_rest(hil_esp *esp, void *state, hil_error **error)
{
    erasure *self = state;
    if (self->whole)
        self->size = esp->info.flash_size;
    TRY(hili_esp_check_range(esp, "the range to erase", self->offset, self->size, error));
    TRY(hili_esp_check_unlocked(esp, error));
    if (self->size == HILI_ESP_SECTOR && !esp->link.stub && !esp->config->force &&
        hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM))
        return HILI_ESP_REFUSE(error,
                               "%s: the ESP8266's ROM would erase the next sector too; install "
                               "esptool for its stub (--force erases both)",
                               hili_esp_name(esp));
    esp->total = self->size;
    if (!self->guard.size)
        TRY(hili_guard_post(esp, self->offset + self->size, HILI_ESP_SECTOR, &self->guard, error));
    if (!self->erased) {
        hili_esp_progress(esp, HIL_ESP_ERASING, 0);
        hili_esp_tell_erase(esp, self->offset, self->size);
        hili_stash_drop(esp, self->offset, self->size);
        TRY(send_erase(esp, self, error));
        self->erased = true;
    }
    TRY(hili_guard_check(esp, &self->guard, error));
    return hili_esp_can_see(esp) ? check_blank(esp, self, error) : HIL_OK;
}

hil_result hili_esp_erase_all(hil_esp *esp, hil_error **error)
{
    return hili_esp_persist(esp, erase_rest, &(erasure){.whole = true}, error);
}

static hil_result check_seen(const hil_esp *esp, hil_error **error)
{
    if (hili_esp_can_see(esp))
        return HIL_OK;
    return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN, "%s: erased, but unverified: %s",
                hili_esp_name(esp), hili_esp_why_blind(esp));
}

hil_result hil_esp_erase(hil_esp *esp, uint32_t offset, uint32_t size, hil_deadline deadline,
                         hil_error **error)
{
    if (!size || offset % HILI_ESP_SECTOR || size % HILI_ESP_SECTOR)
        return FAIL_USAGE(error,
                          "cannot erase 0x%x bytes at 0x%x: flash is erased in whole sectors, so "
                          "both must be multiples of 0x1000 and the size not 0",
                          size, offset);
    hili_esp_begin(esp, deadline);
    TRY(hili_esp_persist(esp, erase_rest, &(erasure){.offset = offset, .size = size}, error));
    return check_seen(esp, error);
}

hil_result hil_esp_erase_chip(hil_esp *esp, hil_deadline deadline, hil_error **error)
{
    hili_esp_begin(esp, deadline);
    TRY(hili_esp_erase_all(esp, error));
    return check_seen(esp, error);
}
