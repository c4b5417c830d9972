/* The host-wide folder of tickets.
 *
 * A ticket is two files. ID.ticket is its text, and ID.lock is a FIFO that its process keeps open
 * and locked. The ticket counts for as long as that lock exists, so a file that is left behind
 * means nothing, and whoever meets one removes it.
 *
 * The lock is a POSIX record lock, the only kind that a fork does not inherit. The price is that
 * closing any descriptor of the file drops it, so a process never opens its own FIFOs twice.
 *
 * Being a FIFO, the file also carries wake-ups: a byte tells a waiter to look again, and a byte or
 * a hang-up tells those who watch a holder that it has gone.
 *
 * A note that a board is offline is a ticket with no FIFO, which counts until it is removed. */
#ifndef HILI_RIG_FOLDER_H
#define HILI_RIG_FOLDER_H

#include "rig/ticket.h"
#include <signal.h>

typedef struct hili_folder {
    int fd;
    int mutex;        /* open between _lock() and _unlock() */
    sigset_t signals; /* the thread's mask before _lock() */
    char *path;
} hili_folder;

/* The live tickets, in order of arrival. */
typedef struct hili_queue {
    hili_ticket *tickets;
    size_t count;
} hili_queue;

/* This process's own ticket. */
typedef struct hili_ticket_stub {
    char id[HILI_ID_SIZE];
    int fd; /* its FIFO, or -1 */
} hili_ticket_stub;

/* Call _close() even if this fails. */
hil_result hili_folder_open(hili_folder *folder, hil_error **error);
void hili_folder_close(hili_folder *folder);
/* Keeps every other reader and writer out. It tries for some seconds even past the deadline. */
hil_result hili_folder_lock(hili_folder *folder, hil_deadline deadline, hil_error **error);
void hili_folder_unlock(hili_folder *folder);

/* Opens the folder, reads it under the lock and closes it. */
hil_result hili_queue_read(hili_queue *queue, hil_deadline deadline, hil_error **error);

/* These need the lock. */
hil_result hili_folder_read(const hili_folder *folder, hili_queue *queue, hil_error **error);
void hili_queue_free(hili_queue *queue);
/* Appends a ticket's text as it was written. */
void hili_folder_copy_text(const hili_folder *folder, const hili_ticket *ticket, hili_buffer *into);
/* Adds a ticket with `body` behind all others; with no `stub`, a note. */
hil_result hili_folder_add(const hili_folder *folder, const hili_buffer *body,
                           hili_ticket_stub *stub, hil_error **error);
hil_result hili_folder_remove_note(const hili_folder *folder, const hili_ticket *note,
                                   hil_error **error);
hil_result hili_folder_append(const hili_folder *folder, const hili_ticket_stub *stub,
                              const hili_buffer *lines, hil_error **error);
/* Shows that a waiter is still looking, and takes its wake-ups. */
void hili_folder_touch(const hili_folder *folder, const hili_ticket_stub *stub);
void hili_folder_wake(const hili_folder *folder, const hili_ticket *waiter);
/* A descriptor that polls ready once `holder` has gone, or -1 if it has already. Close it unless
 * the ticket is `ours`. */
int hili_folder_watch(const hili_folder *folder, const hili_ticket *holder);

/* These do not. */
void hili_folder_remove(const hili_folder *folder, const hili_ticket_stub *stub);
/* Makes the ticket last for as long as any copy of its descriptor. */
hil_result hili_folder_share(const hili_ticket_stub *stub, hil_error **error);
/* The file in the folder that is locked for as long as the ticket lives. */
#define HILI_TICKET_NAME_SIZE (HILI_ID_SIZE + sizeof ".ticket")
void hili_folder_lock_name(const hili_ticket_stub *stub, char name[HILI_TICKET_NAME_SIZE]);

#endif
