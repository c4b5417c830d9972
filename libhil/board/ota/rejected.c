/* The cases whose image the board must not take. */
#include "base/util.h"
#include "board/inject/boots.h"
#include "board/ota/state.h"
#include <hil/net/recovery.h>
#include <stdio.h>

/* An update may erase the other slot's entry before it writes, but must not make one. */
static const hil_slot *newly_selected(const hil_ota *ota)
{
    for (size_t i = 0; i < MIN(ota->before.count, ota->after.count); i++) {
        const hil_slot *was = &ota->before.apps[i], *is = &ota->after.apps[i];
        if (is->offset != ota->old.offset && is->has_entry &&
            (!was->has_entry || was->sequence != is->sequence || was->state != is->state))
            return is;
    }
    return NULL;
}

static bool booted_another(const hil_ota *ota)
{
    for (uint64_t i = ota->first_boot; i < hili_follow_count(ota->console); i++) {
        hil_boot boot = hili_follow_boot(ota->console, i);
        bool named = boot.partition_offset >= 0 || *boot.elf_sha256;
        if (boot.fell_back || (named && !hili_ota_ran(&boot, &ota->old)))
            return true;
    }
    return false;
}

static hil_result expect_rejection(hil_ota *ota, const void *data, size_t size)
{
    hili_delivery delivery;
    TRY(hili_ota_deliver(ota, data, size, &delivery));
    if (delivery.restarted)
        TRY(hili_ota_await_app(ota, ota->first_boot));
    bool booted = booted_another(ota);
    TRY(hili_ota_inspect(ota));
    TRY(hili_ota_check_untouched(ota));
    const hil_slot *taken = newly_selected(ota);
    if (taken || booted) {
        hil_storage_select(ota->esp, ota->old.name, HIL_OTA_VALID, ota->deadline, NULL);
        return HILI_OTA_FAIL(ota, "the firmware accepted it, and selected %s",
                             taken ? taken->name : "its slot");
    }
    hil_slot old = ota->old;
    TRY(hili_ota_rebase(ota));
    return hili_ota_check_running(ota, &old);
}

static hil_result about(hil_ota *ota, const char *what, hil_result result)
{
    if (result != HIL_OK)
        hil_error_prefix(ota->error, "%s", what);
    hili_buffer_printf(&ota->story, "%s was rejected; ", what);
    return result;
}

static hil_result try_flaws(hil_ota *ota, hil_ota_flaw first, hil_ota_flaw last)
{
    static const char *const names[] = {"a truncated image", "an image with a flipped bit",
                                        "an image for another chip", "an image of another project"};
    const hili_buffer *good = &ota->images[HIL_OTA_CASE_GOOD].bytes;
    for (hil_ota_flaw flaw = first; flaw <= last; flaw++) {
        size_t size;
        TRY(hil_ota_derive(good->data, good->size, flaw, &ota->flawed[flaw], &size, ota->error));
        TRY(about(ota, names[flaw], expect_rejection(ota, ota->flawed[flaw], size)));
    }
    hili_buffer_printf(&ota->story, "%s is untouched", ota->old.name);
    return HIL_OK;
}

hil_result hili_ota_damaged(hil_ota *ota, hil_ota_case which)
{
    (void)which;
    const hili_buffer *good = &ota->images[HIL_OTA_CASE_GOOD].bytes;
    char spec[32];
    unsigned fault;
    snprintf(spec, sizeof spec, "close=%zu", good->size / 2);
    TRY(hil_proxy_add_fault(ota->proxy, spec, &fault, ota->error));
    hil_result result = expect_rejection(ota, good->data, good->size);
    hil_proxy_clear_fault(ota->proxy, fault);
    /* Firmware that turns the good image down by its header would pass all of this unseen. */
    if (result == HIL_OK)
        result = hil_proxy_check_struck(ota->proxy, fault, ota->error);
    TRY(about(ota, "a download that broke off", result));
    return try_flaws(ota, HIL_OTA_FLAW_SHORT, HIL_OTA_FLAW_FLIPPED);
}

hil_result hili_ota_foreign(hil_ota *ota, hil_ota_case which)
{
    (void)which;
    return try_flaws(ota, HIL_OTA_FLAW_CHIP, HIL_OTA_FLAW_PROJECT);
}
