/* Feeds a watch from a file. */
#include "base/util.h"
#include "base/wait.h"
#include "console/watch_state.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, SENTENCE = 24 };

/* PowerShell's `>` writes UTF-16, in which no signature would be found. A byte order mark alone
 * does not tell, as line noise often starts with the same bytes; ASCII between NULs does, and with
 * the mark a little is enough. Returns the index of the low byte in each unit, or -1 for plain
 * bytes. */
static int low_byte_of(const uint8_t *data, size_t size)
{
    size_t units = size / 2;
    for (int low = 0; low < 2; low++) {
        size_t ascii = 0;
        for (const uint8_t *unit = data; unit < data + 2 * units; unit += 2)
            ascii += !unit[!low] && unit[low] >= '\t' && unit[low] <= '~';
        bool marked = units && data[low] == 0xff && data[!low] == 0xfe;
        if (ascii * 8 > units * (marked ? 1 : 6))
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

/* A scan of these would find no fault, whatever the board did. */
static hil_result refuse_other_formats(const uint8_t *data, size_t size, hil_error **error)
{
    static const struct {
        const char *magic, *advice;
    } formats[] = {
        {"\x1f\x8b\x08", "compressed with gzip; unpack it first"},
        {"\xfd"
         "7zXZ",
         "compressed with xz; unpack it first"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
        {"BZh91AY", "compressed with bzip2; unpack it first"},
        {"PK\3\4", "a zip archive; unpack it first"},
        {"\177ELF", "an ELF file, not a log"},
    };
    for (size_t i = 0; i < COUNT(formats); i++) {
        size_t length = strlen(formats[i].magic);
        if (size >= length && !memcmp(data, formats[i].magic, length))
            return FAIL_USAGE(error, "it is %s", formats[i].advice);
    }
    return HIL_OK;
}

/* Whether it is mostly text, or has a sentence among its noise. */
static bool is_legible(const uint8_t *data, size_t size)
{
    bool inked = false;
    for (size_t at = 0, run = 0; at < size; at++) {
        run = data[at] >= ' ' && data[at] <= '~' ? run + 1 : 0;
        inked |= run && data[at] != ' ';
        if (inked && run >= SENTENCE)
            return true;
    }
    return inked && !hili_plain_is_noise(data, size);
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
    bool legible = false;
    for (size_t size = CHUNK, chunks = 0; size == CHUNK; chunks++) {
        TRY(hili_wait_error(error, hil_deadline_check(deadline), HIL_BLAME_UNKNOWN, "scanning"));
        TRY(read_chunk(file, chunk, &size, deadline, error));
        if (!chunks) {
            TRY(refuse_other_formats(chunk, size, error));
            low = low_byte_of(chunk, size);
        }
        size_t length = low < 0 ? size : narrow(chunk, size, low);
        legible = legible || is_legible(chunk, length);
        hil_watch_feed(watch, chunk, length);
    }
    hil_watch_finish(watch);
    if (!legible && !hil_watch_fault_count(watch))
        return FAIL_USAGE(error, "it is empty or holds only noise, so it proves nothing; check the "
                                 "port and the baud rate that it was captured with");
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
