/* Getting a chip into its loader, and telling why that failed. */
#include "base/util.h"
#include "esp/session.h"

enum { DTR = HIL_LINE_DTR, RTS = HIL_LINE_RTS };

/* The last step stays until the loader answers, or for `answer_ms`. */
typedef struct reset {
    const char *name;
    unsigned answer_ms;
    size_t count;
    struct {
        unsigned lines, hold_ms;
    } steps[5];
} reset;

static const reset short_reset = {"short", 250, 2, {{RTS, 5}, {DTR, 0}}};
static const reset long_reset = {"long", 600, 2, {{RTS, 100}, {DTR, 0}}};
/* USB-Serial/JTAG latches DTR alone as "download", and forgets it when both lines are released. */
static const reset short_usb_reset = {
    "short USB", 400, 4, {{DTR, 5}, {DTR | RTS, 0}, {RTS, 20}, {0, 0}}};
static const reset long_usb_reset = {
    "USB", 600, 5, {{0, 100}, {DTR, 100}, {DTR | RTS, 0}, {RTS, 100}, {0, 0}}};

/* What the board did, from least to most promising. */
typedef enum sign { SILENCE, GARBAGE, TEXT, FLASH_BOOT, DOWNLOAD_BOOT } sign;

static const reset *choose_reset(const hil_esp *esp, unsigned attempt)
{
    switch (hili_esp_transport(esp)) {
    case HILI_TRANSPORT_USB_JTAG: return attempt ? &long_usb_reset : &short_usb_reset;
    case HILI_TRANSPORT_USB_OTG: return &long_reset;
    case HILI_TRANSPORT_UNKNOWN:
        if (attempt % 3 == 2)
            return &long_usb_reset;
        break;
    case HILI_TRANSPORT_UART: break;
    }
    return attempt ? &long_reset : &short_reset;
}

static sign read_sign(hil_esp *esp, uint64_t from)
{
    hili_boot_mode boot = hili_esp_read_banner(esp, from);
    if (boot != HILI_BOOT_UNSEEN)
        return boot == HILI_BOOT_DOWNLOAD ? DOWNLOAD_BOOT : FLASH_BOOT;
    return !esp->banner.size ? SILENCE : hili_esp_banner_is_text(esp) ? TEXT : GARBAGE;
}

/* Lets the ROM finish its banner. One that is unreadable or switched off ends in silence. */
static hil_result await_banner(hil_esp *esp, uint64_t from, hil_error **error)
{
    hil_time until = hil_now() + 100 * HIL_MS, patience = 50 * HIL_MS;
    for (bool heard = true; heard && hil_now() < until; patience = 20 * HIL_MS) {
        hili_esp_read_banner(esp, from);
        if (hili_esp_banner_has(esp, "waiting for download"))
            break;
        TRY(hili_link_listen(&esp->link, patience, &heard, error));
    }
    return HIL_OK;
}

static hil_result await_loader(hil_esp *esp, const reset *how, uint64_t from, bool *out,
                               hil_error **error)
{
    hil_time until = hil_now() + how->answer_ms * HIL_MS;
    TRY(await_banner(esp, from, error));
    /* The ROM spends the first SYNC on measuring the baud rate. */
    for (hil_time patience = HIL_MS;; patience = MIN(8 * patience, 50 * HIL_MS)) {
        TRY(hili_esp_await_port(esp, error));
        TRY(hili_link_ping(&esp->link, patience, out, error));
        hili_boot_mode boot = hili_esp_read_banner(esp, from);
        if (*out || (patience > 8 * HIL_MS && (boot == HILI_BOOT_FLASH || hil_now() >= until)))
            return HIL_OK;
    }
}

static hil_result try_reset(hil_esp *esp, const reset *how, uint64_t from, bool *out,
                            hil_error **error)
{
    hil_result result = HIL_OK;
    for (size_t i = 0; result == HIL_OK && i < how->count; i++) {
        hili_link_discard(&esp->link);
        result =
            hili_esp_set_lines(esp, how->steps[i].lines, how->steps[i].hold_ms * HIL_MS, error);
    }
    if (result == HIL_OK)
        result = await_loader(esp, how, from, out, error);
    if (result != HIL_OK) {
        if (hil_stream_connected(esp->link.stream))
            hili_esp_release_lines(esp, NULL);
        return result;
    }
    if (*out) {
        esp->short_reset_works = how == &short_reset || how == &short_usb_reset;
        esp->short_reset_works &= hili_esp_banner_has(esp, "boot:0x");
        esp->usb_reset_works |= hili_esp_banner_has(esp, "(USB_UART");
    }
    return hili_esp_release_lines(esp, error);
}

/* With no reset, a loader may still be at the rate that a killed run or a failure left it at. */
static hil_result try_in_place(hil_esp *esp, unsigned attempt, uint32_t last_baud, bool *out,
                               hil_error **error)
{
    uint32_t other = last_baud == hili_esp_base_baud(esp) ? esp->config->baud : last_baud;
    if (hil_port_get_info(esp->link.port).has_baud)
        TRY(hili_link_set_baud(&esp->link, attempt % 2 ? other : hili_esp_base_baud(esp), error));
    hili_link_discard(&esp->link);
    return hili_link_sync(&esp->link, 700 * HIL_MS, out, error);
}

/* A 26 MHz crystal slows the banner to 74880 baud. One more reset, heard at that rate, reads it. */
static sign listen_slowly(hil_esp *esp)
{
    uint64_t from = hil_stream_end(esp->link.stream);
    bool answered;
    if (hili_link_set_baud(&esp->link, HILI_ESP_ROM_BAUD * 26 / 40, NULL) != HIL_OK ||
        try_reset(esp, &long_reset, from, &answered, NULL) != HIL_OK)
        return GARBAGE;
    sign seen = read_sign(esp, from);
    return seen >= FLASH_BOOT ? seen : GARBAGE;
}

static hil_result explain_in_place(hil_esp *esp, sign seen, hil_error **error)
{
    return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG,
                "%s: no answer from the ROM loader%s, and %s; put the chip in download mode by "
                "resetting it with its boot button held",
                hili_esp_name(esp), seen == SILENCE ? " and no bytes at all" : "",
                hil_port_get_info(esp->link.port).has_lines
                    ? "a reset was ruled out by --before"
                    : "this port has no DTR or RTS to reset it with");
}

static hil_result explain(hil_esp *esp, sign seen, unsigned resets, hil_error **error)
{
    const hili_target *target = esp->target ? esp->target : hili_target_by_chip(esp->expected);
    const char *pin = target ? target->boot_pin : "GPIO0, or GPIO9 on most RISC-V chips";
    static const char *const causes[] = {
        [SILENCE] = "the board sent no bytes at all, so check its power, the cable and the port",
        [GARBAGE] = "the board sent only unreadable bytes, so check the ground, the signal levels "
                    "and that RTS reaches EN",
        [TEXT] = "the board kept printing with no reset banner, so RTS is not reaching EN",
        [FLASH_BOOT] = "the board reset but booted from flash, so DTR is not pulling down the boot "
                       "pin",
        [DOWNLOAD_BOOT] = "the chip is in download mode but does not hear us, so check the line "
                          "from the adapter's TX to its RX",
    };
    bool name_pin = seen == FLASH_BOOT;
    return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG,
                "%s: no answer from the ROM loader after %u reset%s; %s%s%s%s", hili_esp_name(esp),
                resets, resets == 1 ? "" : "s", causes[seen], name_pin ? " (" : "",
                name_pin ? pin : "", name_pin ? ")" : "");
}

hil_result hili_esp_enter(hil_esp *esp, hil_error **error)
{
    hili_link *link = &esp->link;
    bool resets = hili_esp_can_reset(esp);
    unsigned limit = esp->config->connect_attempts, attempt = 0;
    uint32_t last_baud = esp->info.baud ? hili_link_baud(link) : hili_esp_base_baud(esp);
    sign seen = SILENCE;
    link->no_sync = esp->config->before == HILI_BEFORE_NO_SYNC;
    if (resets)
        TRY(hili_link_set_baud(link, hili_esp_base_baud(esp), error));
    while (!limit || attempt < limit) {
        const reset *how = choose_reset(esp, attempt);
        uint64_t from = hil_stream_end(link->stream);
        hil_error *failure = NULL;
        bool answered = false;
        hil_result result = resets ? try_reset(esp, how, from, &answered, &failure)
                                   : try_in_place(esp, attempt, last_baud, &answered, &failure);
        /* When time runs out, what the attempts have shown is the better message. */
        bool late = result == HIL_ERR_TIMEOUT && attempt && !hil_deadline_left(link->deadline);
        if (!late)
            hil_error_copy(error, failure);
        hil_error_free(failure);
        if (late)
            break;
        TRY(result);
        if (answered && attempt && resets)
            hili_esp_note_retry(esp, "the loader answered only after reset %u, a %s one",
                                attempt + 1, how->name);
        if (answered)
            return HIL_OK;
        sign latest = read_sign(esp, from);
        seen = MAX(seen, latest);
        attempt++;
    }
    esp->beyond_mending = true;
    if (resets && seen == GARBAGE)
        seen = listen_slowly(esp);
    return resets ? explain(esp, seen, attempt, error) : explain_in_place(esp, seen, error);
}
