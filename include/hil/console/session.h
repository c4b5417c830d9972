/**
 * @file
 * A live console: a reading position on a stream, with a crash watch that is always on.
 *
 * The position moves to the end of each match, and to each HIL_MARK_RESET, so bytes from before a
 * reset satisfy nothing. Bytes between HIL_MARK_LOADER and HIL_MARK_RESET are not looked at.
 *
 * A fault that is not expected fails every wait, unless the awaited match came before it. It goes
 * on failing them until it is dismissed, or until it has been reported and the host resets the
 * board. A failing wait first gives the board up to 3 s to finish its report.
 *
 * Calls are safe from any thread, and several threads may wait at once. Every wait can also give:
 * - HIL_ERR_FAULT, with the decoded frames in the message;
 * - HIL_ERR_FAILED, for a forbidden reboot or a reset into download mode;
 * - HIL_ERR_OVERRUN, if bytes left the stream's history unread;
 * - HIL_ERR_CANCELLED, or the error that ended the stream. Firmware can drop its own port, so once
 *   the app has spoken the blame for a lost one is unknown.
 */
#ifndef HIL_CONSOLE_SESSION_H
#define HIL_CONSOLE_SESSION_H

#include <hil/console/watch.h>
#include <hil/stream.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_console hil_console;

/**
 * Starts watching `stream` at offset `from`, which may lie in the past. `watch` is a new watch that
 * already has its signatures, or NULL for a default one. Both must outlive the console.
 */
hil_result hil_console_open(hil_stream *stream, uint64_t from, hil_watch *watch, hil_console **out,
                            hil_error **error);
void hil_console_close(hil_console *console);

hil_stream *hil_console_stream(hil_console *console);
/** The watch, for its faults and boots and to add signatures and ELF files. */
hil_watch *hil_console_watch(hil_console *console);

/** The offset at which the next wait starts to look. */
uint64_t hil_console_position(hil_console *console);
/** Moves the position, to the stream's end at most. It hides no fault. */
void hil_console_seek(hil_console *console, uint64_t offset);
/** Copies the bytes from `from` up to `to` or the end as printable text, without colour or CR. */
hil_result hil_console_text(hil_console *console, uint64_t from, uint64_t to, char **out_text,
                            hil_error **error);

/**
 * Waits for `expect`. A lost port that returns does not end the wait, but no match spans the gap.
 * A match that could still grow at the deadline is given 100 ms more, and then stands as it is.
 * @retval HIL_ERR_TIMEOUT The message has the last lines and the nearest miss. The blame is unknown
 *         if the board was silent or printed only noise. The position stays where it was.
 * @retval HIL_ERR_FAILED A rejected pattern came first (blame: firmware).
 */
hil_result hil_console_expect(hil_console *console, hil_expect *expect, hil_deadline deadline,
                              hil_error **error);
/**
 * Watches for `span`, and succeeds if there is no fault and, from the position on, none of the
 * patterns that `expect` rejects. Awaited patterns are ignored, and `expect` may be NULL. The
 * position stays where it was.
 * @retval HIL_ERR_FAILED A rejected pattern came (blame: firmware).
 * @retval HIL_ERR_OVERRUN The port was lost for a time, so nothing is proven (blame: unknown).
 * @retval HIL_ERR_TIMEOUT `deadline` came before `span` was over.
 */
hil_result hil_console_settle(hil_console *console, hil_expect *expect, hil_time span,
                              hil_deadline deadline, hil_error **error);
/** Fails if there has been a fault. It waits only for a report that is still being printed. */
hil_result hil_console_check(hil_console *console, hil_deadline deadline, hil_error **error);
/** As hil_console_check(), but passes over faults that a wait has already reported. */
hil_result hil_console_check_unreported(hil_console *console, hil_deadline deadline,
                                        hil_error **error);

hil_result hil_console_write(hil_console *console, const void *data, size_t size,
                             hil_deadline deadline, hil_error **error);
/**
 * Writes, and waits up to `each` for `expect`; at most `tries` times. Bytes from before the first
 * write confirm nothing, and are passed over.
 */
hil_result hil_console_confirm(hil_console *console, const void *data, size_t size,
                               hil_expect *expect, unsigned tries, hil_time each,
                               hil_deadline deadline, hil_error **error);

/** Allows faults of these hil_fault_kind bits from now on. `out` names the scope. */
hil_result hil_console_expecting(hil_console *console, unsigned kinds, uint64_t *out,
                                 hil_error **error);
/** As hil_console_expecting(), but the scope also covers faults from number `first` on. */
hil_result hil_console_expecting_since(hil_console *console, unsigned kinds, uint64_t first,
                                       uint64_t *out, hil_error **error);
/**
 * Ends a scope, first waiting until the deadline for its fault if that has not come. `out` is the
 * index of the scope's first fault.
 * @retval HIL_ERR_FAILED It never came (blame: firmware).
 */
hil_result hil_console_expected(hil_console *console, uint64_t scope, uint64_t *out,
                                hil_deadline deadline, hil_error **error);
/** Ends a scope at once, whether or not its fault came. */
void hil_console_end_scope(hil_console *console, uint64_t scope);
/** Treats every fault and forbidden reboot so far as expected. */
void hil_console_dismiss(hil_console *console);
/** While set, a boot that the host did not ask for fails waits as a fault does. Returns the old
 * setting. A reboot inside an expected fault is allowed. */
bool hil_console_forbid_reboots(hil_console *console, bool forbid);

/*
 * The next two calls carry a matcher of your own, such as another language's regex engine: peek
 * until it matches, then accept the match.
 */

/**
 * Waits for raw bytes at or after offset `from`, and copies up to 1 MiB. `out` is the offset of the
 * first, which is past `from` after a reset. A fault fails the call once the lines that hold its
 * signatures have been handed over.
 */
hil_result hil_console_peek(hil_console *console, uint64_t from, uint64_t *out, void **out_data,
                            size_t *out_size, hil_deadline deadline, hil_error **error);
/**
 * Fails if a fault came before offset `end`, and otherwise moves the position there. With `claim`,
 * a fault whose signature lines overlap the match from `start` to `end` becomes expected.
 */
hil_result hil_console_accept(hil_console *console, uint64_t start, uint64_t end, bool claim,
                              hil_deadline deadline, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
