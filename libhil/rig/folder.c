#include "rig/folder.h"

#include "base/io.h"
#include "base/state.h"
#include "base/util.h"
#include "port/holder.h"
#include "rig/offline.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TEXT ".ticket"
#define LOCK ".lock"
#define NAME_SIZE HILI_TICKET_NAME_SIZE
#define MAX_TEXT (16 << 20)
#define MUTEX_PATIENCE (10 * HIL_SECOND)
#define ASLEEP_AFTER_SECONDS 5

/* Others can write in the folder, so no name in it is trusted to be what it should. */
#define CAREFULLY (O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY)

/* ThreadSanitizer does not know that flock() orders threads too. */
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
static char the_flock;
#define LOCKED() __tsan_acquire(&the_flock)
#define UNLOCKING() __tsan_release(&the_flock)
#else
#define LOCKED() (void)0
#define UNLOCKING() (void)0
#endif

/* Which byte of the FIFO is locked says who keeps the ticket alive. */
enum { OWNER_BYTE, CHILDREN_BYTE };

static hil_result folder_error(const char *path, int number, hil_error **error)
{
    return FAIL_ERRNO(error, number, HIL_BLAME_RIG,
                      "cannot keep leases in %s (every job on this host must be able to write "
                      "there, or to one folder that HIL_STATE_DIR names)",
                      path);
}

hil_result hili_folder_open(hili_folder *folder, hil_error **error)
{
    *folder = (hili_folder){.fd = -1, .mutex = -1, .path = strdup(hili_state_path())};
    return folder->path ? hili_state_open_dir(&folder->fd, error) : FAIL_MEMORY(error);
}

void hili_folder_close(hili_folder *folder)
{
    if (folder->fd >= 0)
        close(folder->fd);
    free(folder->path);
    *folder = (hili_folder){.fd = -1, .mutex = -1};
}

hil_result hili_folder_lock(hili_folder *folder, hil_deadline deadline, hil_error **error)
{
    /* A descriptor of its own, so that no earlier fork has a copy to keep the lock with. */
    folder->mutex = openat(folder->fd, ".", O_DIRECTORY | O_CLOEXEC);
    if (folder->mutex < 0)
        return folder_error(folder->path, errno, error);
    /* Ctrl-Z with the lock held would stop every job on the host. */
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &stop, &folder->signals);
    deadline.at = MAX(deadline.at, hil_now() + MUTEX_PATIENCE);
    hil_result result = HIL_OK;
    hil_time pause = 50 * HIL_US;
    while (result == HIL_OK && flock(folder->mutex, LOCK_EX | LOCK_NB) != 0) {
        result = errno == EWOULDBLOCK ? hil_sleep(pause, deadline)
                                      : folder_error(folder->path, errno, error);
        pause = MIN(2 * pause, 2 * HIL_MS);
    }
    if (result == HIL_OK) {
        LOCKED();
        hili_offline_restore(folder);
        return HIL_OK;
    }
    char holder[HILI_LOCKER_SIZE];
    bool seen = hili_describe_locker(folder->mutex, holder);
    hili_folder_unlock(folder);
    if (result == HIL_ERR_CANCELLED)
        return FAIL(error, result, HIL_BLAME_UNKNOWN, "cancelled while waiting for a lease");
    return FAIL(error, result, HIL_BLAME_RIG,
                "%s stays locked by %s, which may have been stopped; continue or end it",
                folder->path, seen ? holder : "a process of another container (see `lslocks`)");
}

void hili_folder_unlock(hili_folder *folder)
{
    UNLOCKING();
    flock(folder->mutex, LOCK_UN);
    close(folder->mutex);
    folder->mutex = -1;
    pthread_sigmask(SIG_SETMASK, &folder->signals, NULL);
}

static const char *file_name(char *name, const char *id, const char *suffix)
{
    snprintf(name, NAME_SIZE, "%s%s", id, suffix);
    return name;
}

static int open_fifo(const hili_folder *folder, const char *id, int mode)
{
    char name[NAME_SIZE];
    struct stat node;
    int fd = openat(folder->fd, file_name(name, id, LOCK), mode | CAREFULLY);
    if (fd >= 0 && (fstat(fd, &node) != 0 || !S_ISFIFO(node.st_mode) || node.st_nlink != 1)) {
        close(fd);
        errno = ENOENT;
        return -1;
    }
    return fd;
}

static void unlink_ticket(const hili_folder *folder, const char *id)
{
    char name[NAME_SIZE];
    unlinkat(folder->fd, file_name(name, id, LOCK), 0);
    unlinkat(folder->fd, file_name(name, id, TEXT), 0);
}

static struct flock byte_lock(short type, off_t byte)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

/* A failed look leaves the type as it was, and so counts as locked. */
static bool is_locked(int fd, hil_job *job)
{
    struct flock owner = byte_lock(F_WRLCK, OWNER_BYTE);
    struct flock children = byte_lock(F_WRLCK, CHILDREN_BYTE);
    fcntl(fd, F_OFD_GETLK, &owner);
    if (owner.l_type != F_UNLCK) {
        job->pid = owner.l_pid > 0 ? owner.l_pid : job->pid;
        return true;
    }
    fcntl(fd, F_OFD_GETLK, &children);
    job->orphaned = true;
    return children.l_type != F_UNLCK;
}

/* The pid alone would not do: it may be from another PID namespace, or from before an exec. So
 * the descriptor's number may be anything's, or be closed meanwhile by a holder that has unlinked
 * its ticket; it is only looked at, and trusted only if it leads to the ticket's own FIFO. */
static bool is_ours(const hili_folder *folder, const hili_ticket *ticket)
{
    char name[NAME_SIZE];
    struct stat named, held;
    return ticket->pid == getpid() && fstatat(ticket->fd, "", &held, AT_EMPTY_PATH) == 0 &&
           S_ISFIFO(held.st_mode) &&
           fstatat(folder->fd, file_name(name, ticket->id, LOCK), &named, AT_SYMLINK_NOFOLLOW) ==
               0 &&
           named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

/* Gives an errno or 0. What is not a plain file counts as empty. */
static int read_text(const hili_folder *folder, hili_ticket *ticket)
{
    char name[NAME_SIZE];
    struct stat node;
    if (fstatat(folder->fd, file_name(name, ticket->id, TEXT), &node, AT_SYMLINK_NOFOLLOW) != 0)
        return errno;
    if (!S_ISREG(node.st_mode) || node.st_size == 0 || node.st_size > MAX_TEXT)
        return 0;
    if (!hili_buffer_reserve(&ticket->text, (size_t)node.st_size))
        return ENOMEM;
    int fd = openat(folder->fd, name, O_RDONLY | CAREFULLY);
    if (fd < 0)
        return errno;
    ssize_t size = read(fd, ticket->text.data, (size_t)node.st_size);
    int number = size < 0 ? errno : 0;
    close(fd);
    ticket->text.size = (size_t)MAX(size, 0);
    ticket->text.data[ticket->text.size] = '\0';
    ticket->asleep = time(NULL) - node.st_mtime > ASLEEP_AFTER_SECONDS;
    return number;
}

/* Gives HIL_ERR_NOT_FOUND, with no error, for a ticket whose job has gone. */
static hil_result check_alive(const hili_folder *folder, hili_ticket *ticket, hil_error **error)
{
    ticket->ours = is_ours(folder, ticket);
    if (ticket->ours)
        return HIL_OK;
    int fd = open_fifo(folder, ticket->id, O_RDONLY);
    if (fd < 0)
        return errno == ENOENT || errno == ELOOP ? HIL_ERR_NOT_FOUND
                                                 : folder_error(folder->path, errno, error);
    bool alive = is_locked(fd, &ticket->job);
    close(fd);
    return alive ? HIL_OK : HIL_ERR_NOT_FOUND;
}

/* The same. */
static hil_result read_ticket(const hili_folder *folder, hili_ticket *ticket, hil_error **error)
{
    int number = read_text(folder, ticket);
    if (number != 0 && number != ENOENT)
        return folder_error(folder->path, number, error);
    /* The text is written last and under the lock, so its writer has been killed. */
    if (ticket->text.size == 0)
        return HIL_ERR_NOT_FOUND;
    bool understood = hili_ticket_parse(ticket);
    if (understood && ticket->offline)
        return HIL_OK;
    TRY(check_alive(folder, ticket, error));
    if (understood)
        return HIL_OK;
    return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                "%s/%s" TEXT " is in use, and is not in the format of this libhil; every job on a "
                "host needs a version with the same lease format",
                folder->path, ticket->id);
}

static int is_ticket_name(const struct dirent *entry)
{
    size_t size = strspn(entry->d_name, "0123456789abcdef-");
    return size > 0 && size < HILI_ID_SIZE && strcmp(entry->d_name + size, TEXT) == 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static hil_result list_tickets(const hili_folder *folder, struct dirent ***out, size_t *out2,
                               hil_error **error)
{
    int count = scandirat(folder->fd, ".", out, is_ticket_name, by_name);
    if (count < 0)
        return folder_error(folder->path, errno, error);
    *out2 = (size_t)count;
    return HIL_OK;
}

static void free_list(struct dirent **entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
}

hil_result hili_folder_read(const hili_folder *folder, hili_queue *queue, hil_error **error)
{
    struct dirent **entries = NULL;
    size_t count = 0;
    *queue = (hili_queue){0};
    TRY(list_tickets(folder, &entries, &count, error));
    queue->tickets = calloc(count + 1, sizeof *queue->tickets);
    hil_result result = queue->tickets ? HIL_OK : FAIL_MEMORY(error);
    for (size_t i = 0; i < count && result == HIL_OK; i++) {
        hili_ticket *ticket = &queue->tickets[queue->count++];
        memcpy(ticket->id, entries[i]->d_name, strlen(entries[i]->d_name) - strlen(TEXT));
        result = read_ticket(folder, ticket, error);
        if (result == HIL_ERR_NOT_FOUND) {
            unlink_ticket(folder, ticket->id);
            hili_ticket_free(ticket);
            queue->count--;
            result = HIL_OK;
        }
    }
    free_list(entries, count);
    return result;
}

hil_result hili_queue_read(hili_queue *queue, hil_deadline deadline, hil_error **error)
{
    hili_folder folder;
    hil_result result = hili_folder_open(&folder, error);
    if (result == HIL_OK)
        result = hili_folder_lock(&folder, deadline, error);
    if (result == HIL_OK) {
        result = hili_folder_read(&folder, queue, error);
        hili_folder_unlock(&folder);
    }
    hili_folder_close(&folder);
    return result;
}

void hili_folder_copy_text(const hili_folder *folder, const hili_ticket *ticket, hili_buffer *into)
{
    hili_ticket copy = {0};
    memcpy(copy.id, ticket->id, sizeof copy.id);
    into->failed |= read_text(folder, &copy) != 0;
    hili_buffer_add(into, copy.text.data, copy.text.size);
    hili_ticket_free(&copy);
}

void hili_queue_free(hili_queue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        hili_ticket_free(&queue->tickets[i]);
    free(queue->tickets);
    *queue = (hili_queue){0};
}

/* The time keeps an id in somebody's HIL_LEASE from ever naming a later ticket. */
static hil_result next_id(const hili_folder *folder, char *id, hil_error **error)
{
    struct dirent **entries = NULL;
    size_t count = 0;
    TRY(list_tickets(folder, &entries, &count, error));
    uint64_t last = count ? strtoull(entries[count - 1]->d_name, NULL, 16) : 0;
    free_list(entries, count);
    snprintf(id, HILI_ID_SIZE, "%012" PRIx64 "-%" PRIx64, last + 1, (uint64_t)hil_now());
    return HIL_OK;
}

static hil_result write_text(const hili_folder *folder, int fd, const hili_buffer *text,
                             hil_error **error)
{
    if (text->failed)
        return FAIL_MEMORY(error);
    hil_result result =
        hili_write_all(fd, text->data, text->size, hil_deadline_in(MUTEX_PATIENCE, NULL), error);
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", folder->path);
    return result;
}

static hil_result make_lock(const hili_folder *folder, hili_ticket_stub *stub, hil_error **error)
{
    char name[NAME_SIZE];
    struct flock lock = byte_lock(F_RDLCK, OWNER_BYTE);
    if (mkfifoat(folder->fd, file_name(name, stub->id, LOCK), 0600) != 0)
        return folder_error(folder->path, errno, error);
    stub->fd = open_fifo(folder, stub->id, O_RDWR);
    if (stub->fd < 0 || fchmod(stub->fd, 0666) != 0 || fcntl(stub->fd, F_SETLK, &lock) != 0)
        return folder_error(folder->path, errno, error);
    return HIL_OK;
}

static hil_result fill_ticket(const hili_folder *folder, int fd, const hili_buffer *body,
                              hili_ticket_stub *stub, hil_error **error)
{
    if (fchmod(fd, 0644) != 0)
        return folder_error(folder->path, errno, error);
    if (stub)
        TRY(make_lock(folder, stub, error));
    hili_buffer text = {.failed = body->failed};
    hili_buffer_printf(&text, HILI_TICKET_HEADING);
    if (stub)
        hili_buffer_printf(&text, "pid %d\nfd %d\n", getpid(), stub->fd);
    hili_buffer_add(&text, body->data, body->size);
    hil_result result = write_text(folder, fd, &text, error);
    hili_buffer_free(&text);
    return result;
}

hil_result hili_folder_add(const hili_folder *folder, const hili_buffer *body,
                           hili_ticket_stub *stub, hil_error **error)
{
    char name[NAME_SIZE], id[HILI_ID_SIZE];
    TRY(next_id(folder, id, error));
    if (stub)
        memcpy(stub->id, id, sizeof id);
    int fd = openat(folder->fd, file_name(name, id, TEXT), O_WRONLY | O_CREAT | O_EXCL | CAREFULLY,
                    0644);
    if (fd < 0)
        return folder_error(folder->path, errno, error);
    hil_result result = fill_ticket(folder, fd, body, stub, error);
    close(fd);
    if (result != HIL_OK)
        unlink_ticket(folder, id);
    return result;
}

hil_result hili_folder_remove_note(const hili_folder *folder, const hili_ticket *note,
                                   hil_error **error)
{
    char name[NAME_SIZE];
    if (unlinkat(folder->fd, file_name(name, note->id, TEXT), 0) != 0)
        return folder_error(folder->path, errno, error);
    return HIL_OK;
}

hil_result hili_folder_append(const hili_folder *folder, const hili_ticket_stub *stub,
                              const hili_buffer *lines, hil_error **error)
{
    char name[NAME_SIZE];
    struct stat node;
    int fd = openat(folder->fd, file_name(name, stub->id, TEXT), O_WRONLY | O_APPEND | CAREFULLY);
    if (fd < 0)
        return folder_error(folder->path, errno, error);
    bool plain = fstat(fd, &node) == 0 && S_ISREG(node.st_mode) && node.st_nlink == 1;
    hil_result result =
        plain ? write_text(folder, fd, lines, error) : folder_error(folder->path, EMLINK, error);
    close(fd);
    return result;
}

void hili_folder_touch(const hili_folder *folder, const hili_ticket_stub *stub)
{
    char name[NAME_SIZE], bytes[256];
    utimensat(folder->fd, file_name(name, stub->id, TEXT), NULL, AT_SYMLINK_NOFOLLOW);
    while (read(stub->fd, bytes, sizeof bytes) == sizeof bytes)
        continue;
}

/* A full FIFO has wake-ups enough. */
static void ring(int fd)
{
    (void)!write(fd, "", 1);
}

void hili_folder_wake(const hili_folder *folder, const hili_ticket *waiter)
{
    if (waiter->ours) {
        ring(waiter->fd);
        return;
    }
    /* Being a reader too means no SIGPIPE. */
    int fd = open_fifo(folder, waiter->id, O_RDWR);
    if (fd >= 0) {
        ring(fd);
        close(fd);
    }
}

int hili_folder_watch(const hili_folder *folder, const hili_ticket *holder)
{
    if (holder->ours)
        return holder->fd;
    hil_job unused = {0};
    int fd = open_fifo(folder, holder->id, O_RDONLY);
    /* A FIFO reports no hang-up from before it was opened. */
    if (fd >= 0 && !is_locked(fd, &unused)) {
        close(fd);
        return -1;
    }
    return fd;
}

void hili_folder_remove(const hili_folder *folder, const hili_ticket_stub *stub)
{
    struct flock lock = byte_lock(F_UNLCK, OWNER_BYTE);
    unlink_ticket(folder, stub->id);
    fcntl(stub->fd, F_SETLK, &lock);
    /* Forks may have the FIFO open, and then closing it tells nobody. */
    ring(stub->fd);
}

hil_result hili_folder_share(const hili_ticket_stub *stub, hil_error **error)
{
    struct flock lock = byte_lock(F_RDLCK, CHILDREN_BYTE);
    if (fcntl(stub->fd, F_OFD_SETLK, &lock) != 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot share the lease");
    return HIL_OK;
}

void hili_folder_lock_name(const hili_ticket_stub *stub, char name[HILI_TICKET_NAME_SIZE])
{
    file_name(name, stub->id, LOCK);
}
