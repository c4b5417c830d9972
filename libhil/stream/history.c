#include "stream/history.h"
#include "base/util.h"
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STAMPS = 65536, RING_MIN = 256 };

hil_result hili_history_init(hili_history *history, size_t memory, uint64_t disk, hil_error **error)
{
    memory = MAX(memory, RING_MIN);
    *history = (hili_history){.ring = malloc(memory),
                              .ring_size = memory,
                              .file = -1,
                              .file_size = disk > memory ? disk : 0,
                              .stamps = malloc(STAMPS * sizeof(hili_stamp))};
    return history->ring && history->stamps ? HIL_OK : FAIL_MEMORY(error);
}

static void drop_file(hili_history *history)
{
    if (history->file >= 0)
        close(history->file);
    history->file = -1;
    history->file_size = 0;
}

void hili_history_free(hili_history *history)
{
    drop_file(history);
    free(history->ring);
    free(history->stamps);
}

static int make_file(void)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hil-history-XXXXXX", folder && *folder ? folder : "/tmp");
    int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    return file;
}

/* Files all that is only in memory. Without a file, history is shorter and cursors learn of it. */
static void spill(hili_history *history)
{
    if (history->file < 0)
        history->file = make_file();
    while (history->filed < history->end) {
        size_t from = history->filed % history->ring_size;
        uint64_t to = history->filed % history->file_size;
        uint64_t room = MIN(history->ring_size - from, history->file_size - to);
        size_t size = MIN(history->end - history->filed, room);
        ssize_t written =
            history->file < 0 ? -1 : pwrite(history->file, history->ring + from, size, (off_t)to);
        if (written <= 0) {
            drop_file(history);
            return;
        }
        history->filed += (uint64_t)written;
    }
}

void hili_history_add(hili_history *history, const uint8_t *data, size_t size, hil_time time)
{
    history->stamps[history->stamp_count++ % STAMPS] = (hili_stamp){history->end, time};
    while (size) {
        size_t at = history->end % history->ring_size;
        size_t piece = MIN(size, history->ring_size - at);
        if (history->file_size && history->end + piece - history->filed > history->ring_size)
            spill(history);
        memcpy(history->ring + at, data, piece);
        history->end += piece;
        data += piece;
        size -= piece;
    }
}

static uint64_t ring_start(const hili_history *history)
{
    return history->end - MIN(history->end, history->ring_size);
}

uint64_t hili_history_start(const hili_history *history)
{
    if (!history->file_size)
        return ring_start(history);
    return history->filed - MIN(history->filed, history->file_size);
}

/* Copies up to `size` bytes that lie together. Returns how many, or 0 or less on failure. */
static ssize_t copy_piece(const hili_history *history, uint64_t offset, uint8_t *into, size_t size)
{
    if (offset >= ring_start(history)) {
        size_t at = offset % history->ring_size;
        size = MIN(size, history->ring_size - at);
        memcpy(into, history->ring + at, size);
        return (ssize_t)size;
    }
    uint64_t at = offset % history->file_size;
    uint64_t together = MIN(history->file_size - at, ring_start(history) - offset);
    return pread(history->file, into, MIN(size, together), (off_t)at);
}

bool hili_history_copy(hili_history *history, uint64_t offset, uint8_t *into, size_t size)
{
    if (offset < hili_history_start(history))
        return false;
    for (size_t done = 0; done < size;) {
        ssize_t count = copy_piece(history, offset + done, into + done, size - done);
        if (count <= 0) {
            drop_file(history);
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

hil_time hili_history_time(const hili_history *history, uint64_t offset)
{
    uint64_t low = history->stamp_count - MIN(history->stamp_count, STAMPS);
    uint64_t high = history->stamp_count;
    if (offset >= history->end || offset < history->stamps[low % STAMPS].offset)
        return 0;
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        if (history->stamps[middle % STAMPS].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return history->stamps[low % STAMPS].time;
}
