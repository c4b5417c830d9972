/**
 * @file
 * Reading a run's evidence: its verdict, its timeline, and one HTML page of it all.
 *
 * A run can be read at any time: while it goes on, or after its job was killed. Memory is bounded
 * whatever its size, so the timeline of a long run has its start, its end and what surrounds each
 * failure. A report never changes once opened, and any thread may use it.
 */
#ifndef HIL_RIG_REPORT_H
#define HIL_RIG_REPORT_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_report hil_report;

/**
 * Reads the run in the folder `path`, or the newest in a folder of runs. For NULL it is the run
 * that `$HIL_EVIDENCE_RUN` names, or else the newest in the default place; in a GitLab or GitHub
 * job, the newest of this pipeline.
 * @retval HIL_ERR_NOT_FOUND, HIL_ERR_INVALID There is no such run (blame: usage).
 * @retval HIL_ERR_UNSUPPORTED Its format is newer than this library.
 */
hil_result hil_report_open(const char *path, hil_report **out, hil_deadline deadline,
                           hil_error **error);
void hil_report_close(hil_report *report);

/** Strings that the run does not have are "". */
typedef struct hil_report_info {
    const char *path, *label;
    const char *started; /**< In UTC, as ISO 8601. */
    const char *revision, *branch, *host;
    const char *boards; /**< Their names, or those of bare ports, joined by ", ". */
    /** "finished" with a verdict; without one, "running", "ended" or "killed". */
    const char *state;
    hil_blame blame; /**< HIL_BLAME_NONE only for a pass; unknown if there is no verdict. */
    const char *summary;
    double seconds;  /**< From the start to the last event or byte. */
    uint64_t events; /**< Console lines aside. */
    uint64_t steps, failed_steps;
    uint64_t faults;  /**< Expected ones too. */
    uint64_t gaps;    /**< How often a port was lost or overrun, so that bytes may be missing. */
    uint64_t damaged; /**< Events that were cut short, by a kill or a full disk. */
} hil_report_info;

const hil_report_info *hil_report_get_info(const hil_report *report);
/** The fields above, with `passed`. A pass's `blame` is null. */
hil_result hil_report_to_json(const hil_report *report, char **out_text, hil_error **error);

/**
 * The page's timeline, as an array in order of time. Each row has `t`, `kind` and `text`, and may
 * have `board`, `blame` and `data`. A console line's kind is "line", and a row of kind "omitted"
 * stands for what a long run leaves out.
 */
hil_result hil_report_timeline_to_json(const hil_report *report, char **out_text,
                                       hil_deadline deadline, hil_error **error);
/**
 * Writes the page to `path`, or for NULL to report.html in the run's folder. It has no script and
 * loads nothing. `out_text` is its path.
 */
hil_result hil_report_write_html(const hil_report *report, const char *path, char **out_text,
                                 hil_deadline deadline, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
