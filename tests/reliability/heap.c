/* Stands in for the allocator in the whole process, to count what is held and to fail on demand. */
#include "reliability/mishap.h"
#include <dirent.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

/* NOLINTBEGIN: the C library's and the sanitizer's names */
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
size_t __sanitizer_get_current_allocated_bytes(void);
#else
#define REAL(name) __libc_##name
#endif
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *block, size_t size);
void REAL(free)(void *block);

/* The sanitizer allocates through these before it is ready. */
#define PLAIN __attribute__((no_sanitize("address", "undefined")))
static bool started;
__attribute__((constructor)) static void start(void)
{
    started = true;
}

PLAIN static bool refused(void)
{
    if (!started || (!mishap_strikes(ALLOCATION) && !mishap_strikes(MEMORY)))
        return false;
    errno = ENOMEM;
    return true;
}

#ifdef __SANITIZE_ADDRESS__
#define tally(block, sign) ((void)(block))
#define held ((long)__sanitizer_get_current_allocated_bytes())
#else
static atomic_long held;
#define tally(block, sign) (held += (sign) * (long)malloc_usable_size(block))
#endif

PLAIN void *malloc(size_t size)
{
    void *block = refused() ? NULL : REAL(malloc)(size);
    tally(block, 1);
    return block;
}

PLAIN void *calloc(size_t count, size_t size)
{
    void *block = refused() ? NULL : REAL(calloc)(count, size);
    tally(block, 1);
    return block;
}

PLAIN void *realloc(void *old, size_t size)
{
    if (refused())
        return NULL;
    tally(old, -1);
    void *block = REAL(realloc)(old, size);
    tally(block, 1);
    return block;
}

PLAIN void free(void *block)
{
    tally(block, -1);
    REAL(free)(block);
}
/* NOLINTEND */

static long entries_in(const char *path)
{
    long count = 0;
    DIR *folder = opendir(path);
    if (!folder)
        abort();
    for (struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

holdings holdings_now(void)
{
    /* A thread that has been joined may still be listed for a moment. */
    for (int i = 0; i < 1000 && entries_in("/proc/self/task") > 1; i++)
        hil_sleep(HIL_MS, hil_deadline_in(HIL_SECOND, NULL));
    holdings now = {entries_in("/proc/self/fd"), entries_in("/proc/self/task"), 0};
    now.bytes = held;
    return now;
}
