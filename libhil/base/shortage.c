#include "base/shortage.h"
#include "base/wait.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* More than it takes to check a board. */
enum { SPARE_DESCRIPTORS = 32, SPARE_BYTES = 64 << 20 };

bool hili_is_shortage(int number)
{
    /* EAGAIN is how a thread or a process is refused. */
    return number == ENOMEM || number == EMFILE || number == ENFILE || number == ENOSPC ||
           number == EDQUOT || number == EFBIG || number == ENOBUFS || number == EAGAIN;
}

bool hili_shortage_caused(const hil_error *failure)
{
    return hil_error_code(failure) == HIL_ERR_NO_MEMORY ||
           hili_is_shortage(hil_error_errno(failure));
}

static void *idle(void *unused)
{
    return unused;
}

static bool host_has_room(void)
{
    int events[SPARE_DESCRIPTORS];
    size_t count = 0;
    while (count < SPARE_DESCRIPTORS && hili_event_new(&events[count], NULL) == HIL_OK)
        count++;
    void *volatile block = malloc(SPARE_BYTES);
    pthread_t thread;
    bool room = count == SPARE_DESCRIPTORS && block &&
                hili_thread_start(&thread, "hil-probe", idle, NULL, NULL) == HIL_OK;
    if (room)
        pthread_join(thread, NULL);
    free(block);
    while (count)
        close(events[--count]);
    return room;
}

bool hili_shortage_explains(const hil_error *failure)
{
    return hili_shortage_caused(failure) || !host_has_room();
}
