/**
 * @file
 * Results, errors with blame, deadlines, cancellation and the log callback.
 *
 * These rules hold in every libhil header:
 * - A call that can fail returns a hil_result and takes an optional `hil_error **error` last. On
 *   failure it stores an error there for the caller to free, unless one is there already.
 * - Parameters named `out...` are written only on success.
 * - `void **out_data` and `char **out_text` hand over memory for free(). A `const` pointer is
 *   borrowed from the object that gave it.
 * - A `_free` or `_close` call accepts NULL, and must not overlap any other call on its object.
 * - Records (structs with visible fields) that the library hands out may grow at their end.
 */
#ifndef HIL_BASE_H
#define HIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(SWIG)
#define HIL_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define HIL_PRINTF(string, first)
#endif

/** What went wrong. Whose fault it was is a separate question: see hil_blame. */
typedef enum hil_result {
    HIL_OK = 0,
    HIL_ERR_INVALID,      /**< A bad argument or a malformed file. */
    HIL_ERR_NOT_FOUND,    /**< No such file, device or name. */
    HIL_ERR_BUSY,         /**< Someone else holds it. */
    HIL_ERR_PERMISSION,   /**< The system denied access. */
    HIL_ERR_TIMEOUT,      /**< The deadline passed. */
    HIL_ERR_CANCELLED,    /**< hil_cancel_request() was called. */
    HIL_ERR_IO,           /**< A system call failed. */
    HIL_ERR_DISCONNECTED, /**< The port or peer went away. */
    HIL_ERR_PROTOCOL,     /**< The other side answered with nonsense or an error. */
    HIL_ERR_UNSUPPORTED,  /**< This device, back end or build cannot do that. */
    HIL_ERR_REFUSED,      /**< A safety check said no. */
    HIL_ERR_UNVERIFIED,   /**< An action did not have, or could not be shown to have, its effect. */
    HIL_ERR_FAULT,        /**< The board crashed. */
    HIL_ERR_FAILED,       /**< A test or an expectation failed. */
    HIL_ERR_OVERRUN,      /**< Bytes were lost before they were looked at. */
    HIL_ERR_LIMIT,        /**< Input is past a documented limit. */
    HIL_ERR_NO_MEMORY,    /**< An allocation failed. */
} hil_result;

/** Whose fault a failure is. Only HIL_BLAME_RIG is safe to retry. */
typedef enum hil_blame {
    HIL_BLAME_NONE = 0, /**< There was no failure. */
    HIL_BLAME_RIG,      /**< The host, cable, adapter, supply or board. */
    HIL_BLAME_FIRMWARE, /**< The code under test. */
    HIL_BLAME_USAGE,    /**< The caller's arguments or files. */
    HIL_BLAME_UNKNOWN,  /**< The evidence does not decide. */
} hil_blame;

/** The library's version, such as "0.1.0". */
const char *hil_version(void);
/** A result's name in lower case, such as "timeout". */
const char *hil_result_name(hil_result result);
/** "none", "rig", "firmware", "usage" or "unknown". */
const char *hil_blame_name(hil_blame blame);
/** The exit status for a blame: 0 for none, 75 for the rig, 2 for usage, otherwise 1. */
int hil_blame_exit_status(hil_blame blame);

/** A failure: its code, blame, errno and message. Reading one is safe from any thread. */
typedef struct hil_error hil_error;

/** The code, or HIL_OK for NULL. */
hil_result hil_error_code(const hil_error *failure);
/** The blame, or HIL_BLAME_NONE for NULL. */
hil_blame hil_error_blame(const hil_error *failure);
/** The errno behind the failure, or 0. */
int hil_error_errno(const hil_error *failure);
/** The cause and the next step, or "" for NULL. It may quote a device's bytes, and has been
 * through hil_text_redact(). */
const char *hil_error_message(const hil_error *failure);
void hil_error_free(hil_error *failure);

#ifndef SWIG
/** Stores a new error in `*error`, unless `error` is NULL or holds one. Returns `code`. */
hil_result hil_error_set(hil_error **error, hil_result code, hil_blame blame, const char *format,
                         ...) HIL_PRINTF(4, 5);
/**
 * As hil_error_set(), with the code taken from `number`, an errno, and its text appended. A failing
 * disk, or a lack of memory, descriptors or space, is blamed on the rig in place of usage.
 */
hil_result hil_error_set_errno(hil_error **error, int number, hil_blame blame, const char *format,
                               ...) HIL_PRINTF(4, 5);
/** Puts text and ": " before the message of `*error`, if there is one. */
void hil_error_prefix(hil_error **error, const char *format, ...) HIL_PRINTF(2, 3);
/** Changes the blame of `*error`, if there is one, for a caller that has better evidence. */
void hil_error_set_blame(hil_error **error, hil_blame blame);
/** Stores a copy of `failure` in `*error` as hil_error_set() would. Returns its code. */
hil_result hil_error_copy(hil_error **error, const hil_error *failure);
/** Frees `*error` and sets it to NULL. */
void hil_error_clear(hil_error **error);
#endif

/** Nanoseconds: a span, or a point on CLOCK_MONOTONIC. */
typedef int64_t hil_time;

#ifndef SWIG
#define HIL_US ((hil_time)1000)
#define HIL_MS ((hil_time)1000000)
#define HIL_SECOND ((hil_time)1000000000)
#endif

/** The monotonic clock. */
hil_time hil_now(void);
/** Reads "250us", "250ms", "10s", "2m", "1h", or a bare number of seconds. Ignores the locale. */
hil_result hil_duration_parse(const char *text, hil_time *out, hil_error **error);
/** Reads a decimal or 0x number of at most `max`, with an optional K, KB, M or MB (of 1024). */
hil_result hil_number_parse(const char *text, uint64_t max, uint64_t *out, hil_error **error);

/**
 * Makes any bytes safe to show: control characters other than tab and newline, and bytes that are
 * not UTF-8, become `\\xNN`.
 */
hil_result hil_text_printable(const void *data, size_t size, char **out_text, hil_error **error);
/**
 * Masks with `*` what may be secret in the URIs within `text`: a user and password, an option such
 * as `token=`, and the path and query of a web address, which for a webhook are its key.
 */
hil_result hil_text_redact(const char *text, char **out_text, hil_error **error);

/** Reads a whole file or pipe of at most `limit` bytes. A NUL follows them and is not counted. */
hil_result hil_file_read(const char *path, size_t limit, void **out_data, size_t *out_size,
                         hil_error **error);
/** Replaces a file in one step, so that a reader or a kill never meets half of it. */
hil_result hil_file_write(const char *path, const void *data, size_t size, hil_error **error);

/** Ends blocking calls early. Any number of calls and threads may share one. */
typedef struct hil_cancel hil_cancel;

hil_result hil_cancel_new(hil_cancel **out, hil_error **error);
void hil_cancel_free(hil_cancel *cancel);
/**
 * Makes every wait that uses `cancel`, now or later, end with HIL_ERR_CANCELLED. Work that is
 * harmful to leave half done, such as a flash region, is finished first unless a second request
 * comes. Safe from any thread and from a signal handler.
 */
void hil_cancel_request(hil_cancel *cancel);
/** How many requests there have been; 0 for NULL. */
unsigned hil_cancel_count(const hil_cancel *cancel);

#ifndef SWIG
/**
 * Has waits on the calling thread run `check` when a signal interrupts them, and at least every
 * 20 ms. It is for a language runtime that defers its signal handlers: `check` runs them and may
 * call hil_cancel_request(). Call this before `cancel` is in use.
 */
void hil_cancel_set_check(hil_cancel *cancel, void (*check)(void *user), void *user);

/** When a blocking call must give up. Passed by value. */
typedef struct hil_deadline {
    hil_time at;        /**< On the monotonic clock. */
    hil_cancel *cancel; /**< May be NULL. */
    bool finishing;     /**< Only a second cancel request counts. */
} hil_deadline;

/** A deadline `span` from now. `cancel` may be NULL. */
hil_deadline hil_deadline_in(hil_time span, hil_cancel *cancel);
/** A step's deadline: `span` from now or `outer`, whichever is first, with the same cancel. */
hil_deadline hil_deadline_within(hil_deadline outer, hil_time span);
/** The time left, never negative. */
hil_time hil_deadline_left(hil_deadline deadline);
/** HIL_ERR_CANCELLED, HIL_ERR_TIMEOUT or HIL_OK, for loops that do not wait. */
hil_result hil_deadline_check(hil_deadline deadline);

/**
 * Waits for poll() `events`, a hang-up or an error on `fd`.
 * @retval HIL_OK `fd` is ready, even if the deadline has passed.
 * @retval HIL_ERR_TIMEOUT, HIL_ERR_CANCELLED, HIL_ERR_IO
 */
hil_result hil_wait_fd(int fd, short events, hil_deadline deadline);
/** Sleeps for `span`. Gives HIL_ERR_TIMEOUT or HIL_ERR_CANCELLED if `deadline` cuts it short. */
hil_result hil_sleep(hil_time span, hil_deadline deadline);
#endif

typedef struct hil_sample {
    double seconds; /**< On the monotonic clock, unless hil_series_align() says otherwise. */
    double value;
} hil_sample;

/** A series' extent and least-squares line. What too few samples leave open is 0. */
typedef struct hil_trend {
    uint64_t count;
    double seconds; /**< From the earliest sample to the latest. */
    double least, most, mean;
    double slope;       /**< In units per second. */
    double slope_error; /**< Its standard error, if the residuals are independent. */
} hil_trend;

/** Receives each number of a measurement as it is taken. A failure ends the measurement. */
typedef hil_result (*hil_sample_fn)(void *user, hil_time time, double value, hil_error **error);

typedef enum hil_log_level { HIL_LOG_DEBUG, HIL_LOG_INFO, HIL_LOG_WARNING } hil_log_level;

/** Receives one line of progress, without a newline. Never runs on a stream's reader thread. */
typedef void (*hil_log_fn)(void *user, hil_log_level level, const char *message);

#ifdef __cplusplus
}
#endif
#endif
