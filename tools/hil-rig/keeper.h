/* The process between hil-rig and the command.
 *
 * It adopts the command's orphans and holds the lease until the last of them has ended, whether or
 * not they kept its descriptor, and even if hil-rig or its process group is killed. It also
 * enforces the lease's limit. */
#ifndef HIL_RIG_KEEPER_H
#define HIL_RIG_KEEPER_H

#include "relay.h"
#include <hil/base.h>
#include <signal.h>

/* How the command ended. It lives in memory that the keeper shares with hil-rig. */
typedef struct outcome {
    bool known;
    int start_error; /* an errno */
    int status;      /* as wait() gives it */
    bool expired;    /* it was stopped at the limit */
    bool leftovers;  /* processes that it started still run */
    bool signalled;  /* it was told to end */
    last_line line;
} outcome;

typedef struct keeper_job {
    char *const *command;
    sigset_t mask; /* for the command */
    int lease;     /* from hil_lease_share() */
    hil_time expiry;
    outcome *result;
    int done; /* closed when `result` is final */
} keeper_job;

/* For a fresh fork that has the forwarded signals blocked. It passes on each that it is sent. */
_Noreturn void keeper_run(const keeper_job *job);

#endif
