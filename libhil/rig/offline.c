/* Taking a board out of service, and bringing it back. */
#include "base/util.h"
#include "rig/folder.h"
#include "rig/keys.h"

/* Adds the note `fresh`, if any, before the old ones go, so that a kill leaves the board offline.
 */
static hil_result replace_notes(const hili_folder *folder, const hili_place *place,
                                const hili_buffer *fresh, bool *out, hil_error **error)
{
    hili_queue queue = {0};
    hil_result result = hili_folder_read(folder, &queue, error);
    if (result == HIL_OK && fresh)
        result = hili_folder_add(folder, fresh, NULL, error);
    for (size_t i = 0; i < queue.count && result == HIL_OK; i++) {
        if (queue.tickets[i].offline && hili_ticket_involves(&queue.tickets[i], place)) {
            *out = true;
            result = hili_folder_remove_note(folder, &queue.tickets[i], error);
        }
    }
    hili_queue_free(&queue);
    return result;
}

/* With no `reason`, it only removes. `*out`: there was a note. */
static hil_result set_note(const hil_rig_board *board, const char *reason, bool *out,
                           hil_deadline deadline, hil_error **error)
{
    hil_usb *usb = NULL;
    hili_buffer body = {0};
    hili_keys_add_board(&body, board, &usb);
    hili_keys_add_aliases(&body, board, NULL);
    hil_usb_free(usb);
    hili_buffer_printf(&body, "want 0\ntaken 0 0\n");
    hili_ticket_sign(&body, "", "");
    hili_ticket_line(&body, "offline", reason ? reason : "");
    hili_ticket note = {.text.failed = body.failed};
    hili_buffer_printf(&note.text, HILI_TICKET_HEADING "%s", hili_buffer_text(&body));

    hili_folder folder;
    hil_result result = hili_folder_open(&folder, error);
    if (result == HIL_OK)
        result = hili_ticket_parse(&note) ? hili_folder_lock(&folder, deadline, error)
                                          : FAIL_MEMORY(error);
    if (result == HIL_OK) {
        result = replace_notes(&folder, note.places, reason ? &body : NULL, out, error);
        hili_folder_unlock(&folder);
    }
    hili_folder_close(&folder);
    hili_ticket_free(&note);
    hili_buffer_free(&body);
    return result;
}

hil_result hil_rig_set_offline(const hil_rig_board *board, const char *reason,
                               hil_deadline deadline, hil_error **error)
{
    bool was_offline = false;
    return set_note(board, reason && *reason ? reason : "no reason was given", &was_offline,
                    deadline, error);
}

hil_result hil_rig_set_online(const hil_rig_board *board, bool *out, hil_deadline deadline,
                              hil_error **error)
{
    bool was_offline = false;
    TRY(set_note(board, NULL, &was_offline, deadline, error));
    *out = was_offline;
    return HIL_OK;
}
