/* Taking a board out of service, and bringing it back. */
#include "rig/offline.h"

#include "base/io.h"
#include "base/shortage.h"
#include "base/state.h"
#include "base/util.h"
#include "rig/keys.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In the lasting folder: every note's text, and a NUL. */
#define KEPT "offline"
/* In the state folder: it has had those notes since it was last emptied. */
#define RESTORED "restored"
#define KEPT_MAX (4 << 20)

static bool lasts(const hili_folder *folder)
{
    return strcmp(folder->path, hili_state_lasting_path()) == 0;
}

static hil_result keep_notes(const hili_folder *folder, hil_error **error)
{
    hili_queue queue = {0};
    hili_buffer text = {0};
    int fd = -1;
    hil_result result = hili_folder_read(folder, &queue, error);
    for (size_t i = 0; i < queue.count; i++)
        if (queue.tickets[i].offline)
            hili_folder_copy_text(folder, &queue.tickets[i], &text);
    if (result == HIL_OK)
        result = text.failed ? FAIL_MEMORY(error) : hili_state_open_lasting(KEPT, &fd, error);
    ssize_t size = (ssize_t)text.size + 1;
    if (result == HIL_OK &&
        (!hili_write_at(fd, hili_buffer_text(&text), (size_t)size, 0) || ftruncate(fd, size) != 0))
        result = FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot write in %s",
                            hili_state_lasting_path());
    if (result != HIL_OK)
        hil_error_prefix(error, "the change will last only until a reboot");
    if (fd >= 0)
        close(fd);
    hili_buffer_free(&text);
    hili_queue_free(&queue);
    return result;
}

static hil_result add_kept(const hili_folder *folder, char *text, hil_error **error)
{
    int fd;
    TRY(hili_state_open_lasting(KEPT, &fd, error));
    (void)!read(fd, text, KEPT_MAX);
    close(fd);
    for (char *note = strstr(text, HILI_TICKET_HEADING); note;) {
        char *start = note + strlen(HILI_TICKET_HEADING);
        note = strstr(start, "\n" HILI_TICKET_HEADING);
        note = note ? note + 1 : NULL;
        hili_buffer body = {.data = (uint8_t *)start,
                            .size = note ? (size_t)(note - start) : strlen(start)};
        TRY(hili_folder_add(folder, &body, NULL, error));
    }
    return HIL_OK;
}

hil_result hili_offline_restore(const hili_folder *folder, hil_error **error)
{
    if (lasts(folder) || faccessat(folder->fd, RESTORED, F_OK, 0) == 0)
        return HIL_OK;
    hil_error *failure = NULL;
    char *text = calloc(KEPT_MAX + 1, 1);
    hil_result result = text ? add_kept(folder, text, &failure) : FAIL_MEMORY(&failure);
    free(text);
    /* A host where nothing can be kept still serves, but a shortage must not put a board online. */
    bool postponed = hili_shortage_caused(failure);
    int fd;
    if (postponed)
        hil_error_copy(error, failure);
    else if (hili_state_open_file(folder->fd, RESTORED, &fd, NULL) == HIL_OK)
        close(fd);
    hil_error_free(failure);
    return postponed ? result : HIL_OK;
}

typedef struct change {
    const char *reason; /* NULL only removes */
    bool by_check;
    bool removed, added;
} change;

static bool gives_way(const hili_ticket *note, const change *wanted)
{
    return !wanted->by_check || strcmp(note->job.label, HILI_BY_CHECK) == 0;
}

/* Adds the fresh note before the old ones go, so that a kill leaves the board offline. */
static hil_result replace_notes(const hili_folder *folder, const hili_place *place,
                                const hili_buffer *fresh, change *wanted, hil_error **error)
{
    hili_queue queue = {0};
    hil_result result = hili_folder_read(folder, &queue, error);
    wanted->added = result == HIL_OK && wanted->reason;
    if (wanted->added)
        result = hili_folder_add(folder, fresh, NULL, error);
    for (size_t i = 0; i < queue.count && result == HIL_OK; i++) {
        const hili_ticket *note = &queue.tickets[i];
        if (note->offline && hili_ticket_involves(note, place) && gives_way(note, wanted)) {
            wanted->removed = true;
            result = hili_folder_remove_note(folder, note, error);
        }
    }
    hili_queue_free(&queue);
    if (result != HIL_OK || lasts(folder) || !(wanted->added || wanted->removed))
        return result;
    /* A job must move on from a bad board even where nothing can be kept. */
    result = keep_notes(folder, wanted->by_check ? NULL : error);
    return wanted->by_check ? HIL_OK : result;
}

static hil_result set_note(const hil_rig_board *board, change *wanted, hil_deadline deadline,
                           hil_error **error)
{
    hili_keys_scan scan = {0};
    hili_buffer body = {0};
    hili_keys_add_board(&body, board, &scan);
    hili_keys_add_aliases(&body, board, NULL);
    hil_usb_free(scan.usb);
    hili_buffer_printf(&body, "want 0\ntaken 0 0\n");
    hili_ticket_sign(&body, wanted->by_check ? HILI_BY_CHECK : "", "");
    hili_ticket_line(&body, "offline", wanted->reason ? wanted->reason : "");
    hili_ticket note = {.text.failed = body.failed, .shortage = scan.shortage};
    hili_buffer_printf(&note.text, HILI_TICKET_HEADING "%s", hili_buffer_text(&body));

    hili_folder folder;
    hil_result result = hili_folder_open(&folder, error);
    if (result == HIL_OK)
        result = hili_ticket_parse(&note) ? hili_folder_lock(&folder, deadline, error)
                                          : hili_keys_fail(note.shortage, error);
    if (result == HIL_OK) {
        result = replace_notes(&folder, note.places, &body, wanted, error);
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
    change wanted = {.reason = reason && *reason ? reason : "no reason was given"};
    return set_note(board, &wanted, deadline, error);
}

hil_result hil_rig_set_online(const hil_rig_board *board, bool *out, hil_deadline deadline,
                              hil_error **error)
{
    change wanted = {0};
    TRY(set_note(board, &wanted, deadline, error));
    *out = wanted.removed;
    return HIL_OK;
}

hil_result hili_offline_by_check(const hil_rig_board *board, const char *reason, bool *out,
                                 hil_deadline deadline, hil_error **error)
{
    change wanted = {.reason = reason, .by_check = true};
    TRY(set_note(board, &wanted, deadline, error));
    if (out)
        *out = wanted.removed;
    return HIL_OK;
}
