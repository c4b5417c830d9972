#include "esp/guard.h"
#include "base/util.h"

enum { SECTOR = HILI_ESP_SECTOR, GUARDED_AT_ONCE = 256 << 10 };

hil_result hili_guard_post(hil_esp *esp, uint32_t offset, uint32_t size, hili_guard *out,
                           hil_error **error)
{
    hili_guard guard = {.offset = offset, .size = size};
    if (!hili_esp_can_see(esp) || hili_esp_check_range(esp, "", offset, size, NULL) != HIL_OK)
        return HIL_OK;
    TRY(hili_esp_baseline(esp, offset, size, guard.digest, error));
    *out = guard;
    return HIL_OK;
}

hil_result hili_guard_check(hil_esp *esp, const hili_guard *guard, hil_error **error)
{
    bool intact = true;
    if (guard->size)
        TRY(hili_esp_confirm(esp, guard->offset, guard->size, guard->digest, &intact, error));
    if (!intact)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "%s: the flash from 0x%x to 0x%x changed, though it was to be left alone, so "
                    "noise has altered a command; check the cable and flash the whole board again",
                    hili_esp_name(esp), guard->offset, guard->offset + guard->size);
    return HIL_OK;
}

static hil_result post_up_to(hil_esp *esp, hili_cordon *cordon, uint32_t end, hil_error **error)
{
    while (cordon->reached < end) {
        uint32_t at = cordon->reached, size = MIN(end - at, GUARDED_AT_ONCE - at % GUARDED_AT_ONCE);
        hili_guard guard = {0};
        TRY(hili_guard_post(esp, at, size, &guard, error));
        hili_guard *slot = hili_array_push(&cordon->guards, &cordon->count, sizeof *slot);
        if (!slot)
            return FAIL_MEMORY(error);
        *slot = guard;
        cordon->reached += size;
        esp->stalls = 0;
    }
    return HIL_OK;
}

hil_result hili_cordon_post(hil_esp *esp, hili_cordon *cordon, const hil_esp_region *current,
                            hil_error **error)
{
    /* The neighbours of the region in hand may be erased just now. */
    uint32_t first = current->offset & ~(SECTOR - 1u);
    uint32_t last = (current->offset + current->size + SECTOR - 1) & ~(SECTOR - 1u);
    for (size_t i = 0; i < esp->report.region_count; i++) {
        const hil_esp_region *region = &esp->regions[i];
        uint32_t end = region->offset + region->size;
        TRY(post_up_to(esp, cordon, region <= current ? MIN(region->offset, first) : region->offset,
                       error));
        cordon->reached = MAX(cordon->reached, region == current ? last : end);
    }
    return post_up_to(esp, cordon, esp->info.flash_size, error);
}

hil_result hili_cordon_check(hil_esp *esp, void *state, hil_error **error)
{
    for (hili_cordon *cordon = state; cordon->checked < cordon->count; cordon->checked++) {
        TRY(hili_guard_check(esp, &cordon->guards[cordon->checked], error));
        esp->stalls = 0;
    }
    return HIL_OK;
}
