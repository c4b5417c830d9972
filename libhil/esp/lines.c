/* DTR and RTS, a port that comes and goes with the chip, and the banner that follows a reset. */
#include "base/util.h"
#include "esp/session.h"
#include "stream/tap.h"
#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { ESPRESSIF_VID = 0x303A, USB_JTAG_PID = 0x1001, BANNER_MAX = 16 << 10 };

#define RETURN_TIME (5 * HIL_SECOND)

hili_transport hili_esp_transport(const hil_esp *esp)
{
    hil_port_info port = hil_port_get_info(esp->link.port);
    if (port.usb_vid == ESPRESSIF_VID && port.usb_pid == USB_JTAG_PID)
        return HILI_TRANSPORT_USB_JTAG;
    /* The ROM's USB-OTG console has the chip's id for its product id. */
    if (port.usb_vid == ESPRESSIF_VID && hil_chip_by_id(port.usb_pid))
        return HILI_TRANSPORT_USB_OTG;
    if (esp->config->before == HILI_BEFORE_USB_RESET || esp->usb_reset_works)
        return HILI_TRANSPORT_USB_JTAG;
    return port.usb_vid ? HILI_TRANSPORT_UART : HILI_TRANSPORT_UNKNOWN;
}

bool hili_esp_native_usb(const hil_esp *esp)
{
    return hili_esp_transport(esp) >= HILI_TRANSPORT_USB_JTAG;
}

bool hili_esp_can_reset(const hil_esp *esp)
{
    return hil_port_get_info(esp->link.port).has_lines &&
           esp->config->before < HILI_BEFORE_NO_RESET;
}

/* Other calls may have waited for the port already, so its time counts from when it left. */
static hil_time lost_since(const hil_esp *esp)
{
    hil_mark mark;
    unsigned kinds = HILI_KIND(HIL_MARK_LOST) | HILI_KIND(HIL_MARK_BACK);
    if (hili_stream_last_mark(esp->link.stream, kinds, &mark) && mark.kind == HIL_MARK_LOST)
        return MAX(mark.time, esp->began);
    return hil_now();
}

hil_result hili_esp_await_port(hil_esp *esp, hil_error **error)
{
    hil_stream *stream = esp->link.stream;
    for (hil_time until = lost_since(esp) + RETURN_TIME;;) {
        hil_error *cause = NULL;
        if (hil_stream_status(stream, &cause) == HIL_ERR_DISCONNECTED)
            hil_error_prefix(&cause, "the port was lost while talking to the loader");
        hil_result result = hil_error_copy(error, cause);
        hil_error_free(cause);
        if (result != HIL_OK || hil_stream_connected(stream))
            return result;
        if (hil_now() >= until)
            return FAIL(error, HIL_ERR_DISCONNECTED, HIL_BLAME_RIG,
                        "%s: the port was lost and did not come back; check the cable, the hub and "
                        "the board's supply",
                        hili_esp_name(esp));
        /* The port's return puts a mark, which wakes the cursor. */
        hili_link_discard(&esp->link);
        if (!hil_stream_connected(stream) &&
            hil_wait_fd(hil_cursor_fd(esp->link.cursor), POLLIN,
                        hil_deadline_within(esp->link.deadline, 100 * HIL_MS)) != HIL_OK)
            TRY(hili_link_sleep(&esp->link, 1, error));
    }
}

hil_result hili_esp_set_lines(hil_esp *esp, unsigned lines, hil_time span, hil_error **error)
{
    hili_link *link = &esp->link;
    hil_error *failure = NULL;
    hil_result result = hil_port_set_lines(
        link->port, lines, hil_deadline_within(link->deadline, RETURN_TIME), &failure);
    bool left = (result == HIL_ERR_DISCONNECTED || result == HIL_ERR_IO) &&
                hil_port_get_info(link->port).may_return;
    if (!left)
        hil_error_copy(error, failure);
    hil_error_free(failure);
    if (!left)
        return result == HIL_OK && span ? hili_link_sleep(link, span, error) : result;
    /* The reader thread needs a moment to notice it too. */
    TRY(hili_link_sleep(link, 50 * HIL_MS, error));
    return hili_esp_await_port(esp, error);
}

hil_result hili_esp_release_lines(hil_esp *esp, hil_error **error)
{
    /* A cancel must not leave the chip held in reset. */
    hil_deadline deadline = esp->link.deadline;
    esp->link.deadline = hil_deadline_in(RETURN_TIME, NULL);
    unsigned idle = hil_port_get_settings(esp->link.port).idle_lines;
    hil_result result = hili_esp_set_lines(esp, idle, 0, error);
    esp->link.deadline = deadline;
    return result;
}

hili_boot_mode hili_esp_read_banner(hil_esp *esp, uint64_t from)
{
    void *text = NULL;
    size_t size = 0;
    hil_stream_copy(esp->link.stream, from, from + BANNER_MAX, &text, &size, NULL);
    esp->banner.size = 0;
    hili_buffer_add(&esp->banner, text ? text : "", size);
    free(text);

    /* "rst:0x1 (POWERON),boot:0x5 (DOWNLOAD(USB/UART0/1))", "... (SPI_FAST_FLASH_BOOT)" */
    hili_boot_mode boot = HILI_BOOT_UNSEEN;
    const uint8_t *line = esp->banner.data, *end = line ? line + esp->banner.size : NULL;
    while (line && (line = memmem(line, (size_t)(end - line), "boot:0x", 7))) {
        const uint8_t *stop = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((stop ? stop : end) - line);
        if (memmem(line, length, "DOWNLOAD", 8))
            boot = HILI_BOOT_DOWNLOAD;
        else if (stop || memmem(line, length, "(SPI_", 5))
            boot = HILI_BOOT_FLASH;
        line = stop;
    }
    if (hili_esp_banner_has(esp, "boot mode:(1")) /* the ESP8266 */
        return HILI_BOOT_DOWNLOAD;
    if (hili_esp_banner_has(esp, "boot mode:(3"))
        return HILI_BOOT_FLASH;
    return boot;
}

bool hili_esp_banner_has(const hil_esp *esp, const char *text)
{
    return esp->banner.data && memmem(esp->banner.data, esp->banner.size, text, strlen(text));
}

bool hili_esp_banner_is_text(const hil_esp *esp)
{
    size_t readable = 0;
    for (size_t i = 0; i < esp->banner.size; i++)
        readable += isprint(esp->banner.data[i]) || isspace(esp->banner.data[i]);
    return readable * 10 >= esp->banner.size * 9;
}
