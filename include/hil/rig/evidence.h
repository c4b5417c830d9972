/**
 * @file
 * Evidence: one folder for each run, with one timeline. docs/evidence.md has the format.
 *
 * Every lease has evidence, in which its boards and rails are recorded: see hil_lease_evidence().
 * Each record is handed to the kernel as it is made, so a killed job loses none. Passwords and
 * webhook paths in URIs are masked first: see hil_text_redact().
 *
 * The first failed write, as on a full disk, is kept. It is blamed on the rig, it ends the recorded
 * streams, and later calls give it again. So a caller may ignore the result of each record, as long
 * as it heeds hil_evidence_finish().
 *
 * Calls are safe from any thread, and any number of processes may write to one run. A `board` is a
 * name for the timeline, `json` is the text of an object with details, and either may be NULL.
 */
#ifndef HIL_RIG_EVIDENCE_H
#define HIL_RIG_EVIDENCE_H

#include <hil/modbus/record.h>
#include <hil/net/proxy.h>
#include <hil/power.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The `format` that this library writes and reads. */
#define HIL_EVIDENCE_FORMAT 1

typedef struct hil_evidence hil_evidence;

/**
 * Starts a run in a new folder under `root`, and records the command and the source revision.
 * With a NULL `root` it joins the run that `$HIL_EVIDENCE_RUN` names, if that is there, and
 * otherwise uses `$HIL_EVIDENCE_DIR` or else `~/.local/state/libhil/runs`. Old runs there are
 * deleted. `label` names the job; NULL is the program's name.
 * @retval HIL_ERR_IO, HIL_ERR_PERMISSION The folder cannot be written (blame: rig).
 */
hil_result hil_evidence_open(const char *root, const char *label, hil_evidence **out,
                             hil_error **error);
/**
 * Adds to the run in the folder `path`, as a child process does. The run's verdict stays that of
 * whoever started it.
 * @retval HIL_ERR_NOT_FOUND, HIL_ERR_INVALID It is no run's folder (blame: usage).
 */
hil_result hil_evidence_join(const char *path, const char *label, hil_evidence **out,
                             hil_error **error);
/** Gives `evidence` one more owner, who must close it too. Returns it. */
hil_evidence *hil_evidence_retain(hil_evidence *evidence);
/** Lets go of it. Streams, rails, buses, series and leases go on recording until they close. */
void hil_evidence_close(hil_evidence *evidence);

/** The run's folder, as an absolute path. */
const char *hil_evidence_path(const hil_evidence *evidence);
/** HIL_OK, or the first failed write. */
hil_result hil_evidence_status(hil_evidence *evidence, hil_error **error);
/**
 * Records the verdict: a pass for HIL_BLAME_NONE. A later one replaces it. If evidence was lost, a
 * pass is recorded as the rig's failure instead.
 * @return What hil_evidence_status() gives.
 */
hil_result hil_evidence_finish(hil_evidence *evidence, hil_blame blame, const char *summary,
                               hil_error **error);

/**
 * Puts an event on the timeline, at `time` on the monotonic clock, or for 0 now. `kind` is up to 23
 * of a-z, 0-9 and '_', such as "note", "health", "retry", "trigger" or "halt". A `blame` shows the
 * event as a failure. The report draws each "marker" on the plots too.
 * @retval HIL_ERR_INVALID `kind` or `json` is malformed, or the format keeps that kind for itself.
 * @retval HIL_ERR_LIMIT `json` is longer than 1 MiB. A `text` is cut to 64 KiB instead.
 */
hil_result hil_evidence_add(hil_evidence *evidence, hil_time time, const char *kind,
                            const char *board, hil_blame blame, const char *text, const char *json,
                            hil_error **error);

/**
 * Begins a step: a stretch of the timeline with a verdict of its own, whose `kind` is "test",
 * "check", "attempt" or the like. Steps may nest and overlap. `out` names the step, which a report
 * shows at `#step-` and that number in decimal.
 */
hil_result hil_evidence_begin(hil_evidence *evidence, const char *kind, const char *board,
                              const char *name, uint64_t *out, hil_error **error);
/**
 * Ends a step. `outcome` is a word such as "skipped" or "quarantined", or NULL for "passed" or
 * "failed" by `blame`.
 */
hil_result hil_evidence_end(hil_evidence *evidence, uint64_t step, hil_blame blame,
                            const char *outcome, const char *summary, hil_error **error);

/**
 * Records a stream from its oldest byte until it is closed: the adapter, the bytes with their
 * times, resets and gaps, and every flash, power cycle and crash that libhil sees on it. The ROM
 * loader's packets are counted, not kept. A stream that is being recorded already is left as it is,
 * as are a rail and a record in the next two calls.
 */
hil_result hil_evidence_add_stream(hil_evidence *evidence, hil_stream *stream, const char *board,
                                   hil_error **error);
/** Records each switch, dip, ramp and failure of a rail, until it is closed. */
hil_result hil_evidence_add_rail(hil_evidence *evidence, hil_rail *rail, const char *board,
                                 hil_error **error);
/** Records the events of a Modbus bus, monitor or master, from the oldest one kept. */
hil_result hil_evidence_add_modbus(hil_evidence *evidence, hil_modbus_record *record,
                                   const char *board, hil_error **error);
/** Records a proxy's events as "network", but at most 200 a second about connections. */
hil_result hil_evidence_add_proxy(hil_evidence *evidence, hil_proxy *proxy, const char *board,
                                  hil_error **error);

/**
 * Copies a file into the run, and records its size and SHA-256 with the hash of the ELF file `elf`,
 * or for NULL that of the app last flashed through `evidence`. A file that is in the run's folder
 * already is only recorded. `out_text` is the copy's path. Files are stored unmasked.
 */
hil_result hil_evidence_attach(hil_evidence *evidence, const char *path, const char *elf,
                               const char *json, char **out_text, hil_error **error);
/** The same for bytes, as a file called `name`. */
hil_result hil_evidence_attach_bytes(hil_evidence *evidence, const char *name, const void *data,
                                     size_t size, const char *elf, const char *json,
                                     char **out_text, hil_error **error);
/** Makes an empty file in the run, named after `name`, for another program to fill. */
hil_result hil_evidence_new_file(hil_evidence *evidence, const char *name, char **out_text,
                                 hil_error **error);

/** Numbers over time, which the report plots. Memory stays flat however many there are. */
typedef struct hil_series hil_series;

/** `unit`, such as "A" or "bytes", may be NULL. `json` is for an instrument's settings. */
hil_result hil_series_open(hil_evidence *evidence, const char *board, const char *name,
                           const char *unit, const char *json, hil_series **out, hil_error **error);
void hil_series_close(hil_series *series);
/**
 * Adds a sample, at `time` on the monotonic clock, or for 0 now.
 * @retval HIL_ERR_INVALID It is not finite. So too in the next call, which then adds none.
 */
hil_result hil_series_add(hil_series *series, hil_time time, double value, hil_error **error);
#ifndef SWIG
/** hil_series_add() as a hil_sample_fn, whose `user` is the series. */
hil_result hil_series_sink(void *series, hil_time time, double value, hil_error **error);
#endif
/** Adds an array of hil_sample that takes `size` bytes. */
hil_result hil_series_add_samples(hil_series *series, const void *data, size_t size,
                                  hil_error **error);
/**
 * Says that the samples are on an instrument's own clock, which read `seconds` at `time` on the
 * monotonic one: the time of a marker, or of a console line. It holds for all of them.
 */
hil_result hil_series_align(hil_series *series, double seconds, hil_time time, hil_error **error);
hil_trend hil_series_get_trend(hil_series *series);

#ifdef __cplusplus
}
#endif
#endif
