/* A first rig file, from what is plugged in. */
#include "base/buffer.h"
#include "base/util.h"
#include <ctype.h>
#include <hil/rig/file.h>
#include <hil/usb.h>

/* A device names itself, so only plain ASCII may pass: YAML has line breaks beyond it. */
static void add_words(hili_buffer *text, const char *before, const char *words)
{
    if (words)
        hili_buffer_printf(text, "%s", before);
    for (; words && *words; words++)
        hili_buffer_add(text, *words >= ' ' && *words <= '~' ? words : "?", 1);
}

static void add_board(hili_buffer *text, const hil_usb_serial *serial)
{
    const hil_usb_device *device = serial->device;
    hili_buffer_printf(text, "  # %04x:%04x", device->vid, device->pid);
    add_words(text, " ", device->product);
    add_words(text, ", serial number ", device->serial);
    add_words(text, ", now ", serial->tty);
    hili_buffer_printf(text, "\n  ");
    for (const char *at = serial->uri; *at; at++)
        hili_buffer_add(text, *at == '.' || isalnum((unsigned char)*at) ? at : "-", 1);
    hili_buffer_printf(text, ":\n    port: %s\n    # chip: esp32c3\n    # tags: [smoke]\n",
                       serial->uri);
    if (device->parent)
        hili_buffer_printf(text, "    # rail: hub:%s:%u\n", device->parent, device->port);
}

hil_result hil_rig_draft(char **out_text, hil_error **error)
{
    hil_usb *usb = NULL;
    TRY(hil_usb_scan(&usb, error));
    hili_buffer text = {0};
    hili_buffer_printf(&text,
                       "# Rename the boards, fill in their chips, and delete what is no board.\n"
                       "version: %d\nboards:\n",
                       HIL_RIG_FILE_VERSION);
    for (size_t i = 0; i < hil_usb_serial_count(usb); i++)
        add_board(&text, hil_usb_serial_at(usb, i));
    if (hil_usb_serial_count(usb) == 0)
        hili_buffer_printf(&text, "  # c3-a:\n  #   chip: esp32c3\n  #   port: usb:1-2.3\n");
    hil_usb_free(usb);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}
