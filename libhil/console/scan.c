/* Feeds a watch from a file. */
#include "base/util.h"
#include "base/wait.h"
#include "console/watch_state.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, SAMPLE = 2048 };

/* PowerShell's `>` writes UTF-16, in which no signature would be found. A byte order mark does not
 * tell, as line noise often starts with the same bytes; ASCII between NULs does. Returns the index
 * of the low byte in each unit, or -1 for a log of plain bytes. */
static int low_byte_of(const uint8_t *data, size_t size)
{
    size_t units = MIN(size / 2, SAMPLE);
    for (int low = 0; low < 2; low++) {
        size_t ascii = 0;
        for (const uint8_t *unit = data; unit < data + 2 * units; unit += 2)
            ascii += !unit[!low] && unit[low] >= '\t' && unit[low] <= '~';
        if (ascii * 4 > units * 3)
            return low;
    }
    return -1;
}

/* Signatures are ASCII, so one byte of each unit is enough. */
static size_t narrow(uint8_t *data, size_t size, int low)
{
    for (size_t at = 0; at + 1 < size; at += 2)
        data[at / 2] = data[at + !low] ? '?' : data[at + low];
    return size / 2;
}

/* Fills `chunk`, unless the file ends first. */
static hil_result read_chunk(int file, uint8_t *chunk, size_t *size, hil_deadline deadline,
                             hil_error **error)
{
    for (*size = 0; *size < CHUNK;) {
        TRY(hili_wait_error(error, hil_wait_fd(file, POLLIN, deadline), HIL_BLAME_UNKNOWN,
                            "reading the log"));
        ssize_t count = read(file, chunk + *size, CHUNK - *size);
        if (count == 0)
            break;
        if (count > 0)
            *size += (size_t)count;
        else if (errno != EAGAIN && errno != EINTR)
            return FAIL_ERRNO(error, errno, HIL_BLAME_USAGE, "cannot read it");
    }
    return HIL_OK;
}

static hil_result feed_all(hil_watch *watch, int file, uint8_t *chunk, hil_deadline deadline,
                           hil_error **error)
{
    int low = -1;
    for (size_t size = CHUNK, chunks = 0; size == CHUNK; chunks++) {
        TRY(hili_wait_error(error, hil_deadline_check(deadline), HIL_BLAME_UNKNOWN, "scanning"));
        TRY(read_chunk(file, chunk, &size, deadline, error));
        if (!chunks)
            low = low_byte_of(chunk, size);
        hil_watch_feed(watch, chunk, low < 0 ? size : narrow(chunk, size, low));
    }
    hil_watch_finish(watch);
    return HIL_OK;
}

hil_result hil_watch_scan(hil_watch *watch, const char *path, hil_deadline deadline,
                          hil_error **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_USAGE, "%s", path);
    uint8_t *chunk = calloc(1, CHUNK);
    hil_result result = chunk ? feed_all(watch, file, chunk, deadline, error) : FAIL_MEMORY(error);
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", path);
    free(chunk);
    close(file);
    return result;
}
