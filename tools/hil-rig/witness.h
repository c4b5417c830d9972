/* Tells a signal to hil-rig alone from one to its whole process group.
 *
 * A terminal or a CI runner signals the group, and so the command has that signal already. Passing
 * it on would make two, and a second one tells a flasher to stop at once. The sender is not known
 * to a process, so an idle one stands in the group to say whether it was signalled too. */
#ifndef HIL_RIG_WITNESS_H
#define HIL_RIG_WITNESS_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct witness {
    pid_t pid;
    int socket;
} witness;

/* The forwarded signals must be blocked. One that could not be started sees nothing. */
witness witness_start(void);
/* Takes up to 50 ms. */
bool witness_saw(witness self, int number);
void witness_stop(witness self);

#endif
