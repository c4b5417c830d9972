/* Rig faults: which are set, and when they fire and end. Their effects are where they act. */
#ifndef SIM_FAULTS_H
#define SIM_FAULTS_H

#include "util.h"

enum fault_kind {
    FAULT_NO_ANSWER,
    FAULT_DEAD_RX,
    FAULT_NO_RESET,
    FAULT_STUCK_BOOT_PIN,
    FAULT_STAY_IN_DOWNLOAD,
    FAULT_NOISE,
    FAULT_BAD_BAUD,
    FAULT_STRAY_BYTE,
    FAULT_DROP_REPLY,
    FAULT_LOSE_PORT,
    FAULT_LOSE_PORT_OUT,
    FAULT_LOSE_PORT_WRITING,
    FAULT_IGNORE_WRITES,
    FAULT_POWER_CUT,
    FAULT_BACK_POWER,
    FAULT_STUCK_RAIL,
};

enum fault_event { EVENT_NONE, EVENT_POWER_OFF, EVENT_DISCONNECT, EVENT_LINE_RESET };
enum direction { DIRECTION_IN, DIRECTION_OUT, DIRECTION_BOTH };

struct fault {
    enum fault_kind kind;
    double value;
    uint32_t times; /* 0: for ever */
    uint32_t fired;
    uint64_t progress;
    enum fault_event until;
    enum direction direction;
    uint32_t byte;
    nanos duration;
};

struct faults {
    struct fault list[32];
    size_t count;
    uint64_t fired;
};

/* Returns NULL, or what is wrong with `spec`. */
const char *faults_add(struct faults *faults, const char *spec);
/* Removes every fault if `name` is empty. False if there is no such kind. */
bool faults_clear(struct faults *faults, const char *name);
const struct fault *fault_find(const struct faults *faults, enum fault_kind kind);
/* Counts `amount` towards the faults of this kind; true, with a copy in `out`, if one fires. */
bool fault_count(struct faults *faults, enum fault_kind kind, uint32_t amount, struct fault *out);
void faults_notify(struct faults *faults, enum fault_event event);

#endif
