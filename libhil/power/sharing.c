/* All locks here are open file description locks on single bytes: they tell two rails in one
 * process apart, and another job can see them without taking them. */
#include "power/sharing.h"

#include "base/io.h"
#include "base/state.h"
#include "base/util.h"
#include "base/wait.h"
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define RETRY_TIME (500 * HIL_US)

/* Waiters queue on TURN, so that a job which locks again at once cannot starve them. */
enum { TURN, DEVICE };

/* A reservation is a slot in the device's ".jobs2" file; the 2 is this layout's version. Its first
 * byte is locked to own the slot, and its second once the slot is filled in. With an `anchor` it
 * also lasts while that file of the state folder is locked. */
enum { OWNED, FILLED };
#define MOST_SLOTS 1024
typedef struct slot {
    uint64_t board_hash;
    uint32_t channel;
    char board[116];
    char anchor[HILI_ANCHOR_SIZE];
} slot;

uint64_t hili_rail_hash(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
    return hash;
}

void hili_rail_file_name(const hil_rail_info *info, const char *topic,
                         char name[HILI_FILE_NAME_SIZE])
{
    char readable[25];
    snprintf(readable, sizeof readable, "%.24s", info->device);
    for (char *c = readable; *c; c++)
        if (!isascii(*c) || !isalnum(*c))
            *c = '_';
    snprintf(name, HILI_FILE_NAME_SIZE, "rail-%s-%016" PRIx64 ".%s", readable,
             hili_rail_hash(HILI_HASH_START, info->device), topic);
}

static hil_result open_file(const hil_rail_info *info, const char *topic, int *out,
                            hil_error **error)
{
    char name[HILI_FILE_NAME_SIZE];
    int dir;
    hili_rail_file_name(info, topic, name);
    TRY(hili_state_open_dir(&dir, error));
    hil_result result = hili_state_open_file(dir, name, out, error);
    close(dir);
    return result;
}

static bool set_lock(int fd, short type, off_t byte)
{
    struct flock lock = {.l_type = type, .l_start = byte, .l_len = 1};
    return fcntl(fd, F_OFD_SETLK, &lock) == 0;
}

static bool is_locked(int fd, off_t byte)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    return fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static hil_result wait_for_lock(int fd, off_t byte, hil_deadline deadline, hil_error **error)
{
    while (!set_lock(fd, F_WRLCK, byte)) {
        if (errno != EAGAIN && errno != EACCES)
            return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot lock in %s", hili_state_path());
        hil_result result = hil_sleep(RETRY_TIME, deadline);
        if (result == HIL_ERR_TIMEOUT)
            return FAIL(error, HIL_ERR_BUSY, HIL_BLAME_RIG,
                        "another job kept the device locked; allow a longer timeout");
        TRY(hili_wait_error(error, result, HIL_BLAME_RIG, "waiting for another job's command"));
    }
    return HIL_OK;
}

hil_result hili_rail_lock_device(const hil_rail_info *info, int *out, hil_deadline deadline,
                                 hil_error **error)
{
    int fd;
    TRY(open_file(info, "lock", &fd, error));
    hil_result result = wait_for_lock(fd, TURN, deadline, error);
    if (result == HIL_OK)
        result = wait_for_lock(fd, DEVICE, deadline, error);
    if (result != HIL_OK) {
        hili_rail_release(fd);
        return result;
    }
    set_lock(fd, F_UNLCK, TURN);
    *out = fd;
    return HIL_OK;
}

void hili_rail_release(int fd)
{
    if (fd < 0)
        return;
    fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    close(fd);
}

/* Only for a slot that no other descriptor has locked: closing a file drops the record locks that
 * this process has on it, and the process that has those has the slot's too. */
static bool is_anchored(int fd, off_t at)
{
    slot one;
    int dir;
    if (pread(fd, &one, sizeof one, at) != sizeof one || !one.anchor[0] ||
        one.anchor[sizeof one.anchor - 1] || strchr(one.anchor, '/') ||
        hili_state_open_dir(&dir, NULL) != HIL_OK)
        return false;
    int anchor = openat(dir, one.anchor, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    close(dir);
    if (anchor < 0)
        return false;
    struct flock lock = {.l_type = F_WRLCK};
    bool locked = fcntl(anchor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(anchor);
    return locked;
}

static bool take_slot(int fd, off_t at)
{
    if (!set_lock(fd, F_WRLCK, at + OWNED))
        return false;
    if (!is_anchored(fd, at))
        return true;
    set_lock(fd, F_UNLCK, at + OWNED);
    return false;
}

hil_result hili_rail_reserve(const hil_rail_info *info, const char *board, int *out,
                             hil_error **error)
{
    int fd;
    slot mine = {hili_rail_hash(HILI_HASH_START, board), info->channel, "", ""};
    snprintf(mine.board, sizeof mine.board, "%s", board);
    TRY(open_file(info, "jobs2", &fd, error));
    for (off_t at = 0; at < (off_t)(MOST_SLOTS * sizeof mine); at += sizeof mine) {
        if (!take_slot(fd, at))
            continue;
        if (!hili_write_at(fd, &mine, sizeof mine, at) || !set_lock(fd, F_WRLCK, at + FILLED) ||
            lseek(fd, at, SEEK_SET) < 0)
            break;
        *out = fd;
        return HIL_OK;
    }
    int number = errno;
    hili_rail_release(fd);
    return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot record the job in %s",
                      hili_state_path());
}

hil_result hili_rail_anchor(int reservation, const char *name, hil_error **error)
{
    char anchor[HILI_ANCHOR_SIZE] = "";
    snprintf(anchor, sizeof anchor, "%s", name);
    off_t at = lseek(reservation, 0, SEEK_CUR);
    if (at < 0 ||
        !hili_write_at(reservation, anchor, sizeof anchor, at + (off_t)offsetof(slot, anchor)))
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot record the job in %s",
                          hili_state_path());
    return HIL_OK;
}

hil_result hili_rail_check_others(const hil_rail_info *info, const char *board, hil_error **error)
{
    int fd;
    slot other;
    bool found = false;
    TRY(open_file(info, "jobs2", &fd, error));
    for (off_t at = 0; !found && at < (off_t)(MOST_SLOTS * sizeof other); at += sizeof other) {
        bool live = is_locked(fd, at + FILLED) || is_anchored(fd, at);
        if (pread(fd, &other, sizeof other, at) != sizeof other)
            break;
        found = live && (info->ganged || other.channel == info->channel) &&
                !(board && other.board_hash == hili_rail_hash(HILI_HASH_START, board));
    }
    close(fd);
    if (!found)
        return HIL_OK;
    return FAIL(
        error, HIL_ERR_BUSY, HIL_BLAME_RIG,
        "%s board '%.*s', which a job is using; wait for that job to end, or from within it use "
        "the board's own rail",
        other.channel == info->channel ? "it powers" : "it is ganged with the rail of",
        (int)sizeof other.board, other.board);
}

hil_result hili_rail_read_note(const hil_rail_info *info, const char *topic,
                               char text[HILI_NOTE_SIZE], hil_error **error)
{
    int fd;
    TRY(open_file(info, topic, &fd, error));
    ssize_t size = pread(fd, text, HILI_NOTE_SIZE - 1, 0);
    int number = errno;
    close(fd);
    if (size < 0)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot read in %s", hili_state_path());
    text[size] = '\0';
    text[strcspn(text, "\n")] = '\0';
    return HIL_OK;
}

hil_result hili_rail_write_note(const hil_rail_info *info, const char *topic, const char *text,
                                hil_error **error)
{
    int fd;
    char line[HILI_NOTE_SIZE];
    /* One small write, which a kill cannot split. What follows the newline is not read. */
    int size = snprintf(line, sizeof line, "%.*s\n", HILI_NOTE_SIZE - 2, text);
    TRY(open_file(info, topic, &fd, error));
    int number = hili_write_at(fd, line, (size_t)size, 0) ? 0 : errno;
    close(fd);
    if (number)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot write in %s", hili_state_path());
    return HIL_OK;
}
