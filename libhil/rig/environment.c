/* What a command that runs under a lease is told. */
#include "rig/lease.h"
#include "usb/selector.h"
#include <stdio.h>

static void add(hili_buffer *text, const char *name, const char *suffix, const char *value)
{
    hili_buffer_printf(text, "%s%s=%s\n", name, suffix, value ? value : "");
}

/* A board that is absent keeps its URI: with no port, esptool would try every port it finds. */
static void add_tty(hili_buffer *text, const char *suffix, const char *uri)
{
    hil_usb *usb = NULL;
    const hil_usb_serial *serial = NULL;
    hil_usb_location at;
    if (hili_usb_has_scheme(uri) && hil_usb_locate(uri, &at, NULL) == HIL_OK &&
        hili_usb_scan_serials(at.path, &usb, NULL) == HIL_OK)
        hil_usb_select(usb, uri, &serial, NULL);
    add(text, "ESPPORT", suffix, serial ? serial->tty : uri); /* for idf.py */
    add(text, "ESPTOOL_PORT", suffix, serial ? serial->tty : uri);
    hil_usb_free(usb);
}

void hili_lease_describe(const hil_lease *lease, size_t first, size_t count, hili_buffer *text)
{
    add(text, "HIL_LEASE", "", hil_lease_token(lease));
    add(text, "HIL_EVIDENCE_RUN", "", hil_evidence_path(hil_lease_evidence(lease)));
    for (size_t i = 0; i < count; i++) {
        const hil_rig_board *board = hil_lease_board(lease, first + i);
        const char *port = hil_lease_port(lease, first + i);
        char suffix[24] = "";
        if (i > 0)
            snprintf(suffix, sizeof suffix, "_%zu", i);
        add(text, "HIL_BOARD", suffix, board ? board->name : NULL);
        add(text, "HIL_CHIP", suffix, board ? board->chip : NULL);
        add(text, "HIL_PORT", suffix, port);
        add(text, "HIL_CONSOLE", suffix, board && board->console ? board->console : port);
        add_tty(text, suffix, port);
    }
    const hil_rig_board *lead = hil_lease_board(lease, first);
    hili_buffer_printf(text, "HIL_RAIL_OWNER=");
    if (lead)
        hili_rail_owner(text, lead);
    hili_buffer_printf(text, "\n");
    if (lease->claim->rig)
        add(text, "HIL_RIG", "", hil_rig_path(lease->claim->rig));
}

hil_result hil_lease_environment(const hil_lease *lease, char **out_text, hil_error **error)
{
    hili_buffer text = {0};
    hili_lease_describe(lease, 0, lease->count, &text);
    if (text.failed) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *out_text = (char *)text.data;
    return HIL_OK;
}
