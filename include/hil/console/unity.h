/**
 * @file
 * Runs Unity tests on a board, from ESP-IDF's menu or from plain and fixture output.
 *
 * A case passes only if it printed PASS, the summary's counts agree, and the board did not fault;
 * or if it has one stage, and ends in the fault or reset that its `[reset=]` tag declares.
 * After a crash or a hang that case fails, the board is reset, and the run goes on. A run in which
 * no case passed is a failure.
 *
 * A hil_unity belongs to one thread at a time. Results add up over its runs, and stay readable
 * after a failed call. The faults that it charges to a case are dismissed on the console.
 */
#ifndef HIL_CONSOLE_UNITY_H
#define HIL_CONSOLE_UNITY_H

#include <hil/console/session.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HIL_UNITY_BOARDS_MAX = 8 };

typedef enum hil_case_type {
    HIL_CASE_NORMAL,
    HIL_CASE_MULTI_STAGE,
    HIL_CASE_MULTI_DEVICE,
} hil_case_type;

/** "normal", "multi_stage" or "multi_device". */
const char *hil_case_type_name(hil_case_type type);

/** An entry of the menu. */
typedef struct hil_unity_case {
    unsigned number; /**< What is typed to run it, from 1. */
    const char *name;
    const char *tags; /**< Such as "[io][timeout=60]"; may be "". */
    hil_case_type type;
    size_t step_count; /**< Its stages or devices; 0 for a normal case. */
} hil_unity_case;

typedef enum hil_verdict { HIL_VERDICT_PASS, HIL_VERDICT_FAIL, HIL_VERDICT_SKIP } hil_verdict;

/** "pass", "fail" or "skip". */
const char *hil_verdict_name(hil_verdict verdict);

/** How one case ended. A failure outside any case is a result too, with its name in brackets. */
typedef struct hil_unity_result {
    const char *name;
    const char *group; /**< A fixture's group, a menu case's first group, or "". */
    const char *file;  /**< "" if unknown. */
    unsigned line;     /**< 0 if unknown. */
    hil_verdict verdict;
    hil_blame blame;     /**< HIL_BLAME_NONE unless it failed. */
    const char *message; /**< Why it failed or was skipped. */
    const char *output;  /**< What the board printed in this case: the first and last 128 KiB. */
    hil_time duration;
} hil_unity_result;

#ifndef SWIG
/** Restarts a board's app, and puts a HIL_MARK_RESET in its stream. */
typedef hil_result (*hil_reset_fn)(void *user, hil_deadline deadline, hil_error **error);
#endif

typedef struct hil_unity hil_unity;

hil_result hil_unity_new(hil_unity **out, hil_error **error);
void hil_unity_free(hil_unity *unity);

#ifndef SWIG
/**
 * Adds a board. The first runs the single-board cases; board k runs function k of a
 * multi-device case. Without `reset`, a run can go on only if the board recovers by itself.
 */
hil_result hil_unity_add_board(hil_unity *unity, hil_console *console, hil_reset_fn reset,
                               void *user, hil_error **error);
#endif

/** The time for a case or a stage that has no `[timeout=N]` tag, and for a boot (30 s). */
void hil_unity_set_timeout(hil_unity *unity, hil_time span);
/** Resets the board before each case. */
void hil_unity_set_reset_each(hil_unity *unity, bool reset);
/** Runs cases tagged `[ignore]` or `[disable]`, which otherwise run only when selected by name. */
void hil_unity_set_run_ignored(hil_unity *unity, bool run);
/** hil_fault_kind bits that may end any stage but the last, for suites without `[reset=]` tags. */
void hil_unity_set_stage_faults(hil_unity *unity, unsigned kinds);
/** Receives one line for each result. */
void hil_unity_set_log(hil_unity *unity, hil_log_fn log, void *user);

typedef enum hil_selector {
    HIL_SELECT_NAME,      /**< The exact name. */
    HIL_SELECT_GROUP,     /**< A tag: "io", "io&fast" for both, "!slow" for those without. */
    HIL_SELECT_ATTRIBUTE, /**< "key=value". */
} hil_selector;

/** Adds to the selection, which is the union of its parts. An empty selection is every case. */
hil_result hil_unity_select(hil_unity *unity, hil_selector by, const char *text, hil_error **error);
void hil_unity_clear_selection(hil_unity *unity);

/** Reads the first board's menu, without resetting it unless it does not answer. */
hil_result hil_unity_list(hil_unity *unity, hil_deadline deadline, hil_error **error);
size_t hil_unity_case_count(const hil_unity *unity);
/** The menu's entry at `index`, from 0, or NULL past the last. Valid until the next listing. */
const hil_unity_case *hil_unity_get_case(const hil_unity *unity, size_t index);
/** The function name of a case's stage or device `step`, from 0, or NULL past the last. */
const char *hil_unity_step_name(const hil_unity *unity, size_t index, size_t step);

/**
 * Runs the selected cases from the menu, then watches for faults for `settle`. If the firmware
 * instead runs its tests unasked, their output is judged, until `settle` passes after a summary
 * with no further case. Whatever makes the call fail is among the results too.
 * @retval HIL_ERR_FAILED A case failed, or none passed.
 * @retval HIL_ERR_NOT_FOUND A selected name, group or attribute is not in the menu (blame: usage).
 * @retval HIL_ERR_TIMEOUT The board does not answer, or `deadline` passed.
 */
hil_result hil_unity_run(hil_unity *unity, hil_time settle, hil_deadline deadline,
                         hil_error **error);
/**
 * Runs one case by its number in the menu, whatever the selection and its `[ignore]` tag say, for a
 * harness with a loop of its own. The menu is read only if it has not been. `timeout` replaces the
 * case's own unless it is 0. A case that skips itself is no failure.
 * @retval HIL_ERR_FAILED The case failed.
 * @retval HIL_ERR_NOT_FOUND, HIL_ERR_INVALID There is no such case, or too few boards (blame:
 * usage).
 */
hil_result hil_unity_run_case(hil_unity *unity, unsigned number, hil_time timeout,
                              hil_deadline deadline, hil_error **error);
/** Judges the first board's output from its position up to the next summary. Sends nothing. */
hil_result hil_unity_collect(hil_unity *unity, hil_deadline deadline, hil_error **error);

size_t hil_unity_result_count(const hil_unity *unity);
/** The result at `index`, or NULL past the last. Valid until the next run. */
const hil_unity_result *hil_unity_get_result(const hil_unity *unity, size_t index);
#ifndef SWIG
/** Adds a failed result, for what went wrong around a run, such as opening the port. */
void hil_unity_add_failure(hil_unity *unity, const char *name, const hil_error *failure);
#endif
/**
 * A JUnit document. A failure blamed on the rig is an `<error>`, any other a `<failure>`. With no
 * results it holds one failure, so that it cannot be read as a pass.
 */
hil_result hil_unity_to_junit(const hil_unity *unity, const char *suite, char **out_text,
                              hil_error **error);
/** Replaces the file at `path` with that document, in one step. */
hil_result hil_unity_write_junit(const hil_unity *unity, const char *suite, const char *path,
                                 hil_error **error);
/** An object: tests, passed, failed, skipped, cases, and the first board's menu. */
hil_result hil_unity_to_json(const hil_unity *unity, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
