/* From a reset to a loader that is ready for work. */
#include "base/util.h"
#include "esp/session.h"
#include <stdio.h>

/* After one upload that did not start, the rate is raised only once the stub runs. */
enum { STUB_MISSES_MAX = 2 };

uint32_t hili_esp_base_baud(const hil_esp *esp)
{
    return MIN(esp->config->baud, HILI_ESP_ROM_BAUD);
}

/* A rate that the adapter refuses is one more reason to step down. */
static hil_result set_port(hil_esp *esp, uint32_t baud, hil_error **error)
{
    hil_error *refusal = NULL;
    hil_result result = hili_link_set_baud(&esp->link, baud, &refusal);
    if (result == HIL_ERR_UNSUPPORTED)
        result = FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "the port cannot do %u baud", baud);
    else
        hil_error_copy(error, refusal);
    hil_error_free(refusal);
    return result;
}

/* Gives HIL_ERR_PROTOCOL if the rate is to blame, and HIL_ERR_TIMEOUT if the chip did not agree. */
static hil_result switch_both(hil_esp *esp, uint32_t baud, uint32_t asked, hil_error **error)
{
    hili_link *link = &esp->link;
    uint32_t current = hili_link_baud(link);
    bool had_stub = link->stub, answered = false;
    /* Without a reset, nothing would bring the chip back from a rate that the port cannot follow.
     */
    if (!hili_esp_can_reset(esp)) {
        TRY(set_port(esp, baud, error));
        TRY(set_port(esp, current, error));
    }
    hili_request request = {.opcode = HILI_CHANGE_BAUDRATE,
                            HILI_WORDS(asked, had_stub ? current : 0)};
    hil_result result = hili_link_command(link, &request, NULL, error);
    TRY(result == HIL_ERR_PROTOCOL ? HIL_ERR_TIMEOUT : result);
    TRY(set_port(esp, baud, error));
    TRY(hili_link_sync(link, 400 * HIL_MS, &answered, error));
    if (!answered || link->stub != had_stub)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "the link does not work at %u baud",
                    baud);
    return HIL_OK;
}

hil_result hili_esp_change_baud(hil_esp *esp, uint32_t baud, hil_error **error)
{
    hili_link *link = &esp->link;
    uint32_t asked = baud;
    if (baud == hili_link_baud(link) || !hil_port_get_info(link->port).has_baud ||
        hili_esp_native_usb(esp))
        return HIL_OK;
    if (!link->stub) {
        bool crystal_unknown =
            hili_esp_has_quirk(esp, HILI_QUIRK_ASSUMES_40_MHZ) && !esp->info.crystal_mhz;
        if (crystal_unknown || hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM))
            return HIL_OK;
        asked = (uint32_t)((uint64_t)baud * esp->rom_baud.numerator / esp->rom_baud.denominator);
    }
    hil_result result = switch_both(esp, baud, asked, error);
    if (result == HIL_ERR_PROTOCOL && baud == esp->baud)
        hili_esp_step_down(esp);
    return result;
}

/* A reset over USB-Serial/JTAG leaves two watchdogs running. On a UART they are idle, so stopping
 * them does no harm where the transport is not known. */
static hil_result stop_watchdogs(hil_esp *esp, hil_error **error)
{
    const hili_target *target = esp->target;
    if (!target->super_watchdog.config || hili_esp_transport(esp) == HILI_TRANSPORT_UART)
        return HIL_OK;
    uint32_t feed = target->super_watchdog.auto_feed;
    const hili_poke pokes[] = {
        {target->rtc_watchdog.protect, HILI_RTC_WATCHDOG_KEY, HILI_ALL_BITS, 0},
        {target->rtc_watchdog.config, 0, HILI_ALL_BITS, 0},
        {target->rtc_watchdog.protect, 0, HILI_ALL_BITS, 0},
        {target->super_watchdog.protect, target->super_watchdog.key, HILI_ALL_BITS, 0},
        {target->super_watchdog.config, feed, feed, 0},
        {target->super_watchdog.protect, 0, HILI_ALL_BITS, 0},
    };
    return hili_link_write_regs(&esp->link, pokes, COUNT(pokes), error);
}

/* From v3.1 the ESP32-P4's ROM leaves the flash's regulator off. */
static hil_result power_flash(hil_esp *esp, hil_error **error)
{
    enum { PADS = 0x5011010C, LDO = 0x501151B8, LDO_ANALOG = 0x501151BC, FORCE = 0x501153FC };
    enum { CURRENT_LIMIT = 1 << 27, TARGET = 0xFF << 23, TIE_HIGH = 1 << 7, FORCE_ON = 3 };
    enum { DOWNLOAD_FUSES = 0x34, POWERED_BY_ROM = 1 << 16 };
    static const hili_poke power_up[] = {
        {PADS, 1, HILI_ALL_BITS, 0},
        {LDO_ANALOG, CURRENT_LIMIT, CURRENT_LIMIT, 10000},
        {LDO, TIE_HIGH, TIE_HIGH, 0},
        {FORCE, FORCE_ON, FORCE_ON, 0},
        {LDO_ANALOG, 0, CURRENT_LIMIT, 1000},
        {LDO, 0, TARGET, 1000},
        {LDO, 0, TIE_HIGH, 1000},
    };
    uint32_t fuses = 0;
    if (!hili_esp_has_quirk(esp, HILI_QUIRK_TWO_GENERATIONS) || esp->info.revision < 301)
        return HIL_OK;
    if (esp->info.revision == 302)
        TRY(hili_link_read_reg(&esp->link, esp->target->efuse.base + DOWNLOAD_FUSES, &fuses,
                               error));
    if (fuses & POWERED_BY_ROM)
        return hili_link_write_regs(&esp->link, &(hili_poke){FORCE, 0, FORCE_ON, 0}, 1, error);
    TRY(hili_link_write_regs(&esp->link, power_up, COUNT(power_up), error));
    return hili_link_sleep(&esp->link, 2 * HIL_MS, error);
}

static bool wants_stub(const hil_esp *esp)
{
    return esp->config->stub && !esp->link.stub && !esp->info.secure_boot &&
           esp->stub_misses < STUB_MISSES_MAX &&
           !(hili_esp_has_quirk(esp, HILI_QUIRK_V0_HAS_NO_STUB) && esp->info.revision == 0);
}

static hil_result start_stub(hil_esp *esp, hil_error **error)
{
    char name[32];
    bool early = hili_esp_has_quirk(esp, HILI_QUIRK_TWO_GENERATIONS) && esp->info.revision < 300;
    snprintf(name, sizeof name, "%s%s", esp->target->name, early ? "-rev1" : "");
    esp->info.stub_path = NULL;
    hili_stub_free(&esp->stub);
    TRY(hili_stub_load(esp->config->stub_dir, name, &esp->stub, error));
    if (!esp->stub.path) {
        hili_log(&esp->config->logger, HIL_LOG_INFO,
                 "%s: no stub is installed for the %s, so the ROM loader works alone",
                 hili_esp_name(esp), esp->info.chip->title);
        return HIL_OK;
    }
    TRY(hili_stub_upload(&esp->stub, &esp->link, hili_esp_block_limit(esp), error));
    hil_result result = hili_stub_run(&esp->stub, &esp->link, error);
    esp->stub_misses += result == HIL_ERR_TIMEOUT;
    if (result == HIL_OK)
        esp->info.stub_path = esp->stub.path;
    return result;
}

static hil_result check_chip(hil_esp *esp, hil_error **error)
{
    const hil_chip *wanted = esp->config->chip;
    if (wanted && wanted != esp->info.chip)
        return HILI_ESP_REFUSE(error, "%s: wrong chip: an %s was asked for, but this is an %s",
                               hili_esp_name(esp), wanted->title, esp->info.chip->title);
    if (esp->config->after == HILI_AFTER_SOFT_RESET &&
        !hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s: only the ESP8266 can do a soft reset; use hard-reset or watchdog-reset",
                    hili_esp_name(esp));
    return HIL_OK;
}

static hil_result set_up(hil_esp *esp, hil_error **error)
{
    TRY(hili_esp_identify(esp, error));
    TRY(check_chip(esp, error));
    if (!esp->stub_misses)
        TRY(hili_esp_change_baud(esp, esp->baud, error));
    if (!esp->info.secure_download) {
        TRY(stop_watchdogs(esp, error));
        TRY(hili_esp_read_fuses(esp, error));
        TRY(power_flash(esp, error));
        if (wants_stub(esp))
            TRY(start_stub(esp, error));
    }
    TRY(hili_esp_change_baud(esp, esp->baud, error));
    return hili_esp_attach_flash(esp, error);
}

hil_result hili_esp_connect_once(hil_esp *esp, hil_error **error)
{
    hil_esp_info *info = &esp->info;
    if (!esp->in_loader) {
        esp->port_baud = hili_link_baud(&esp->link);
        hil_stream_mark(esp->link.stream, HIL_MARK_LOADER, NULL);
        esp->in_loader = true;
    }
    if (!esp->expected)
        esp->expected = esp->config->chip;
    esp->banner.size = 0;
    esp->link.backlog = 0;
    TRY(hili_esp_enter(esp, error));
    info->baud = hili_link_baud(&esp->link);
    if (!esp->link.stub)
        info->stub_path = NULL;
    TRY(set_up(esp, error));

    esp->connected = true;
    info->baud = hili_link_baud(&esp->link);
    info->loader = esp->link.stub ? "stub" : "rom";
    hili_log(&esp->config->logger, HIL_LOG_INFO, "%s: %s, %s at %u baud", hili_esp_name(esp),
             info->chip->title, esp->link.stub ? "stub" : "ROM loader", info->baud);
    return HIL_OK;
}
