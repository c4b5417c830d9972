/* run --background. A lease does not survive a fork, so the fork comes first, and the parent stays
 * only until the child has its boards. */
#ifndef HIL_RIG_BACKGROUND_H
#define HIL_RIG_BACKGROUND_H

#include "common/tool.h"

typedef struct background {
    const char *path;
    int log, ready;
} background;

/* Returns only in the child, or with an error. The parent exits as the child does, or with 0 once
 * the child detaches. */
hil_result background_fork(tool *self, const char *log, background *out);
/* Prints the ready line. From then on all output goes to the log, which ends with the result. */
void background_detach(tool *self, const background *state);

#endif
