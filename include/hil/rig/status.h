/**
 * @file
 * Who holds what, since when, and who waits; and which boards are out of service.
 */
#ifndef HIL_RIG_STATUS_H
#define HIL_RIG_STATUS_H

#include <hil/rig/file.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A job that holds a lease or waits for one. Its texts are printable UTF-8. */
typedef struct hil_job {
    const char *label;
    const char *user;
    const char *host; /**< Its host name, which tells containers apart. */
    int pid;          /**< As this process sees it; as the job does, if it is out of sight. */
    bool holding;     /**< Otherwise it waits. */
    bool orphaned;    /**< That process is gone, and its children keep the lease. */
    bool nested;      /**< It was started under another lease. */
    double since;     /**< When it got its lease, or began to wait, in seconds from 1970. */
    const char *what; /**< What it holds or waits for, in its own words. */
} hil_job;

/** Every job on this host at one moment. It owns its records, and any thread may read it. */
typedef struct hil_rig_status hil_rig_status;

/** `rig` may be NULL; otherwise it must outlive the status. */
hil_result hil_rig_status_read(const hil_rig *rig, hil_rig_status **out, hil_deadline deadline,
                               hil_error **error);
void hil_rig_status_free(hil_rig_status *status);

/** Jobs come in order of arrival, whichever rig file they use. NULL past the last. */
const hil_job *hil_rig_status_job(const hil_rig_status *status, size_t index);
/** The job that holds board number `board` of the rig, or NULL if it is free. */
const hil_job *hil_rig_status_holder(const hil_rig_status *status, size_t board);
/** The job at `place`, from 0, among those that wait for that board. NULL past the last. */
const hil_job *hil_rig_status_waiter(const hil_rig_status *status, size_t board, size_t place);

/** Who took that board offline and when, with the reason as `what`. NULL if it is online. */
const hil_job *hil_rig_status_offline(const hil_rig_status *status, size_t board);
/** Whether a person did so, and not a health check. */
bool hil_rig_status_offline_by_hand(const hil_rig_status *status, size_t board);

/** What a board has been through. The counts outlast a reboot, and belong to its `port`. */
typedef struct hil_board_counts {
    unsigned jobs;       /**< That cleaned, checked or flashed it. */
    unsigned rig_errors; /**< Those of them that met a rig error, even one that a retry mended. */
    unsigned erases;     /**< Writes and erases, each of which wears a sector at most once. */
} hil_board_counts;

hil_board_counts hil_rig_board_counts(const hil_rig_board *board);

/** `{"boards": [...], "jobs": [...]}`; docs/rig.md has the members. */
hil_result hil_rig_status_to_json(const hil_rig_status *status, char **out_text, hil_error **error);

/**
 * Keeps new jobs off a board's ports, under whatever name, until hil_rig_set_online(). A job that
 * holds it goes on. The note outlasts a reboot, and replaces an earlier one.
 */
hil_result hil_rig_set_offline(const hil_rig_board *board, const char *reason,
                               hil_deadline deadline, hil_error **error);
/** `*out` says whether it was offline. */
hil_result hil_rig_set_online(const hil_rig_board *board, bool *out, hil_deadline deadline,
                              hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
