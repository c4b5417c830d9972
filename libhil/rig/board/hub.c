/* The board's neighbours on USB, as witnesses: firmware can drop its own port, but not theirs. */
#include "rig/folder.h"
#include "rig/keys.h"
#include "rig/lease.h"
#include <hil/usb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void hili_board_note_neighbours(hil_board *board)
{
    hili_holding *held = &board->held;
    hil_usb_location at;
    hil_usb *usb = NULL;
    /* The scan takes milliseconds, which a bare port's job is spared. */
    if (!held->entry || held->neighbours ||
        hil_usb_locate(held->entry->console ? held->entry->console : held->uri, &at, NULL) !=
            HIL_OK ||
        !at.path[0] || hil_usb_scan(&usb, NULL) != HIL_OK)
        return;
    const hil_usb_device *own = hil_usb_device_find(usb, at.path), *device = NULL;
    for (size_t i = 0; own && own->parent && (device = hil_usb_device_at(usb, i)); i++) {
        bool is_hub = strcmp(device->path, own->parent) == 0;
        if (!is_hub &&
            (device == own || !device->parent || strcmp(device->parent, own->parent) != 0))
            continue;
        hili_neighbour *added =
            hili_array_push(&held->neighbours, &held->neighbour_count, sizeof *added);
        if (!added)
            break;
        *added = (hili_neighbour){.address = device->address, .is_hub = is_hub};
        snprintf(added->path, sizeof added->path, "%s", device->path);
    }
    hil_usb_free(usb);
}

/* A device that a job holds may have been switched off on purpose. In doubt, it is held. */
static bool is_held(const hili_neighbour *neighbour, hil_deadline deadline)
{
    hili_ticket device = {0};
    hili_queue queue = {0};
    hili_buffer_printf(&device.text, HILI_TICKET_HEADING "port neighbour\nkey usb/%s/\n",
                       neighbour->path);
    bool held = !hili_ticket_parse(&device) || hili_queue_read(&queue, deadline, NULL) != HIL_OK;
    for (size_t i = 0; i < queue.count && !held; i++)
        held =
            queue.tickets[i].job.holding && hili_ticket_involves(&queue.tickets[i], device.places);
    hili_queue_free(&queue);
    hili_ticket_free(&device);
    return held;
}

bool hili_board_hub_failed(const hil_board *board, hili_buffer *into, hil_deadline deadline)
{
    const hili_holding *held = &board->held;
    hil_usb *usb = NULL;
    if (!held->neighbour_count || hil_usb_scan(&usb, NULL) != HIL_OK)
        return false;
    bool failed = false;
    for (size_t i = 0; i < held->neighbour_count && !failed; i++) {
        const hili_neighbour *was = &held->neighbours[i];
        const hil_usb_device *now = hil_usb_device_find(usb, was->path);
        failed = (!now || now->address != was->address) && (was->is_hub || !is_held(was, deadline));
        if (failed)
            hili_buffer_printf(into, "its %s at %s left the bus too",
                               was->is_hub ? "hub" : "idle neighbour", was->path);
    }
    hil_usb_free(usb);
    return failed;
}
