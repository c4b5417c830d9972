#include "rig/record.h"

#include "base/io.h"
#include "base/state.h"
#include "base/util.h"
#include "power/sharing.h"
#include <errno.h>
#include <fcntl.h>
#include <hil/usb.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define KIND "hil-board "
#define HEADING KIND "1"
#define LOCK_PATIENCE (200 * HIL_MS)

enum { NAME_SIZE = 96, LINE_SIZE = 128 };

static const char *file_name(const char *uri, char name[NAME_SIZE])
{
    char port[256];
    snprintf(port, sizeof port, "%.*s", (int)strcspn(uri, "?"), uri);
    snprintf(name, NAME_SIZE, "board-%.64s-%08x", port,
             (unsigned)hili_rail_hash(HILI_HASH_START, port));
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '_';
    return name;
}

/* False for a record of another format, which is left alone. A damaged one starts again. */
static bool parse(int fd, hili_board_past *out)
{
    char line[LINE_SIZE + 1] = "";
    *out = (hili_board_past){0};
    if (pread(fd, line, LINE_SIZE, 0) <= 0 || strncmp(line, KIND, strlen(KIND)) != 0)
        return true;
    if (strncmp(line, HEADING " ", strlen(HEADING " ")) != 0)
        return false;
    char *rest = line + strlen(HEADING);
    out->counts.jobs = strtoul(rest, &rest, 10);
    out->counts.rig_errors = strtoul(rest, &rest, 10);
    out->counts.erases = strtoul(rest, &rest, 10);
    out->troubled = strtoul(rest, &rest, 10);
    out->in_loader = strtoul(rest, &rest, 10);
    out->image = strtoull(rest, &rest, 16);
    return true;
}

/* False if there is none. */
static bool read_record(const char *port, hili_board_past *out)
{
    char name[NAME_SIZE];
    int dir = open(hili_state_lasting_path(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (dir < 0)
        return false;
    int fd = openat(dir, file_name(port, name),
                    O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (fd >= 0) {
        parse(fd, out);
        close(fd);
    }
    close(dir);
    return fd >= 0;
}

hili_board_past hili_record_read(const hil_rig_board *board)
{
    hili_board_past past = {0};
    read_record(board->port, &past);
    return past;
}

static void apply(hili_board_past *past, hili_record_event event, uint64_t image)
{
    if (event == HILI_RECORD_JOB) {
        past->counts.jobs++;
        past->troubled = false;
    } else if (event == HILI_RECORD_RIG_ERROR) {
        past->counts.rig_errors += !past->troubled;
        past->counts.jobs = MAX(past->counts.jobs, past->counts.rig_errors);
        past->troubled = true;
    } else {
        past->counts.erases += event == HILI_RECORD_ERASE;
        past->in_loader = event == HILI_RECORD_LOADER;
        past->image = image;
    }
}

static hil_result rewrite(int fd, hili_record_event event, uint64_t image, hil_error **error)
{
    /* Only the processes of one job meet here. A lost count is better than a wait for one. */
    hil_deadline deadline = hil_deadline_in(LOCK_PATIENCE, NULL);
    while (flock(fd, LOCK_EX | LOCK_NB) != 0 && hil_sleep(HIL_MS, deadline) == HIL_OK)
        continue;
    hili_board_past past;
    hil_result result = HIL_OK;
    if (parse(fd, &past)) {
        apply(&past, event, image);
        char line[LINE_SIZE];
        int size = snprintf(line, sizeof line, HEADING " %10u %10u %10u %d %d %016" PRIx64 "\n",
                            past.counts.jobs, past.counts.rig_errors, past.counts.erases,
                            past.troubled, past.in_loader, past.image);
        if (!hili_write_at(fd, line, (size_t)size, 0))
            result = FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot write in %s",
                                hili_state_lasting_path());
    } else {
        result =
            FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG,
                 "its record in %s is not in the format of this libhil", hili_state_lasting_path());
    }
    flock(fd, LOCK_UN);
    return result;
}

hil_result hili_record_update(const char *port, hili_record_event event, uint64_t image,
                              hil_error **error)
{
    char name[NAME_SIZE];
    int fd = -1;
    TRY(hili_state_open_lasting(file_name(port, name), &fd, error));
    hil_result result = rewrite(fd, event, image, error);
    close(fd);
    return result;
}

void hili_record_update_bare(const char *uri, hili_record_event event, uint64_t image)
{
    hili_board_past past;
    hil_usb_location at;
    char path[sizeof "usb:" + sizeof at.path];
    /* No port opens with a password, and none may become a file's name. */
    if (strchr(uri, '@'))
        return;
    if (!read_record(uri, &past) && hil_usb_locate(uri, &at, NULL) == HIL_OK && at.path[0]) {
        snprintf(path, sizeof path, "usb:%s", at.path);
        uri = path;
    }
    hili_record_update(uri, event, image, NULL);
}
