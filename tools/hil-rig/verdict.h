/* A command's exit status and last line, as hil-rig's own result. */
#ifndef HIL_RIG_VERDICT_H
#define HIL_RIG_VERDICT_H

#include "common/tool.h"
#include "keeper.h"

/* Both must say that it passed. Gives the exit status to pass on, or 0 for that of the blame. */
int verdict_adopt(tool *self, const char *program, const outcome *result);

#endif
