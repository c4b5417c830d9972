#include "esp/margin.h"
#include "base/util.h"
#include "esp/stash.h"
#include <string.h>

uint32_t hili_blank_end(const uint8_t *data, uint32_t size)
{
    while (size && data[size - 1] == 0xFF)
        size--;
    return size;
}

/* Erasing, and programming that stops early, leave bits set that should be clear. A bit that is
 * clear and should be set shows that something else has written here since. */
static bool is_remnant(const uint8_t *found, const uint8_t *kept, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        if (kept[i] & ~found[i])
            return false;
    return memcmp(found, kept, size) != 0;
}

static bool find_copy(const hil_esp *esp, const hili_margin *margin, uint8_t *sector)
{
    return margin->size && hili_esp_can_see(esp) &&
           hili_stash_get(esp, margin->offset & ~(HILI_ESP_SECTOR - 1u), sector);
}

hil_result hili_margin_read(hil_esp *esp, hili_margin *margin, hil_error **error)
{
    if (margin->known)
        return HIL_OK;
    memset(margin->data, 0xFF, margin->size);
    if (margin->size && hili_esp_can_see(esp))
        TRY(hili_esp_fetch(esp, margin->offset, margin->size, margin->data, error));
    margin->known = true;

    uint8_t sector[HILI_ESP_SECTOR];
    const uint8_t *kept = sector + margin->offset % HILI_ESP_SECTOR;
    margin->lost = find_copy(esp, margin, sector) && is_remnant(margin->data, kept, margin->size);
    if (margin->lost) {
        memcpy(margin->data, kept, margin->size);
        hili_esp_note_retry(esp, "putting back the %u bytes at 0x%x that an interrupted run erased",
                            margin->size, margin->offset);
    }
    return HIL_OK;
}

hil_result hili_margin_recover(hil_esp *esp, hili_margin *margin, hil_error **error)
{
    uint8_t sector[HILI_ESP_SECTOR];
    return find_copy(esp, margin, sector) ? hili_margin_read(esp, margin, error) : HIL_OK;
}
