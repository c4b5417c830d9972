/**
 * @file
 * Everything a port has said: one reader thread, time stamps, marks and cursors.
 *
 * A byte's offset counts from the opening of the stream. The newest bytes are kept in memory and
 * older ones in an unnamed temporary file, both bounded. A cursor that falls behind even that is
 * told how much it lost.
 *
 * While a board prints at 921600 baud or more without pause and nothing is written to it, its bytes
 * are read in batches, up to 6 ms late.
 *
 * Calls on a stream are safe from any thread. A cursor belongs to one thread at a time, and must
 * be freed before its stream is closed.
 */
#ifndef HIL_STREAM_H
#define HIL_STREAM_H

#include <hil/port.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Options for hil_stream_open(). */
typedef struct hil_stream_config hil_stream_config;

hil_result hil_stream_config_new(hil_stream_config **out, hil_error **error);
void hil_stream_config_free(hil_stream_config *config);
/**
 * Appends every raw byte to this file as it arrives, and at each HIL_MARK_BACK a line
 * "--- gap: LABEL ---". A failed write ends the stream.
 */
hil_result hil_stream_config_set_spool(hil_stream_config *config, const char *path,
                                       hil_error **error);
/** How many bytes stay readable: in memory (1 MiB by default), and then on disk (256 MiB). */
void hil_stream_config_set_history(hil_stream_config *config, size_t memory, uint64_t disk);
/** How long a lost port that `may_return` is waited for before the stream ends (24 hours). */
void hil_stream_config_set_return_time(hil_stream_config *config, hil_time span);

typedef struct hil_stream hil_stream;

/** Starts reading `port`, which must outlive the stream. `config` may be NULL. */
hil_result hil_stream_open(hil_port *port, const hil_stream_config *config, hil_stream **out,
                           hil_error **error);
/** Stops reading, after spooling what has arrived. Leaves the port open. */
void hil_stream_close(hil_stream *stream);

/** The port, for writing and for changing its settings. */
hil_port *hil_stream_port(hil_stream *stream);
/** The offset that the next byte will get. */
uint64_t hil_stream_end(hil_stream *stream);
/** The offset of the oldest byte that is still readable. */
uint64_t hil_stream_start(hil_stream *stream);
/** When the byte at `offset` was read, or 0 if that is not known (65,536 reads are remembered). */
hil_time hil_stream_time_of(hil_stream *stream, uint64_t offset);
/** HIL_OK while the stream runs, otherwise the error that ended it. */
hil_result hil_stream_status(hil_stream *stream, hil_error **error);
/** False while the port is lost. */
bool hil_stream_connected(hil_stream *stream);
/**
 * Copies the bytes from offset `from` up to `to` or the end, and a NUL that is not counted.
 * @retval HIL_ERR_OVERRUN Some of them are no longer kept.
 */
hil_result hil_stream_copy(hil_stream *stream, uint64_t from, uint64_t to, void **out_data,
                           size_t *out_size, hil_error **error);

typedef enum hil_mark_kind {
    HIL_MARK_NOTE,   /**< The caller's own bookmark. */
    HIL_MARK_RESET,  /**< The host reset or powered the board: the next boot was asked for. */
    HIL_MARK_LOADER, /**< Up to the next HIL_MARK_RESET, bytes are loader traffic, not a log. */
    HIL_MARK_LOST,   /**< The port went away: bytes may be missing here. */
    HIL_MARK_BACK,   /**< The port came back. */
} hil_mark_kind;

/** "note", "reset", "loader", "lost" or "back". */
const char *hil_mark_kind_name(hil_mark_kind kind);

/** An event between two bytes. */
typedef struct hil_mark {
    hil_mark_kind kind;
    uint64_t offset; /**< Of the first byte after it. */
    hil_time time;
    char label[64];
} hil_mark;

/**
 * Puts a mark after every byte that the host has received, read yet or not, and returns its
 * offset. `label` may be NULL, and is cut to fit.
 */
uint64_t hil_stream_mark(hil_stream *stream, hil_mark_kind kind, const char *label);
/** How many marks there have been. */
uint64_t hil_stream_mark_count(hil_stream *stream);
/**
 * Copies mark number `index`, counted from 0.
 * @retval HIL_ERR_NOT_FOUND It has not happened, or is not among the last 4,096.
 */
hil_result hil_stream_get_mark(hil_stream *stream, uint64_t index, hil_mark *out,
                               hil_error **error);

/** A reading position in a stream. */
typedef struct hil_cursor hil_cursor;

/** Makes a cursor at `offset`, or at the end if that is earlier. */
hil_result hil_cursor_new(hil_stream *stream, uint64_t offset, hil_cursor **out, hil_error **error);
void hil_cursor_free(hil_cursor *cursor);
uint64_t hil_cursor_offset(const hil_cursor *cursor);
/** Moves to `offset`, or to the end if that is earlier. */
void hil_cursor_seek(hil_cursor *cursor, uint64_t offset);
/** Polls readable while there are bytes to read, after a new mark, and once the stream ends. */
int hil_cursor_fd(const hil_cursor *cursor);

/**
 * Takes what is there, possibly nothing, without blocking.
 * @retval HIL_ERR_OVERRUN The cursor fell behind. It now stands at the oldest byte kept.
 * @return Otherwise, once all bytes are read, the error that ended the stream, if any.
 */
hil_result hil_cursor_take(hil_cursor *cursor, void *buffer, size_t capacity, size_t *out,
                           hil_error **error);
/** As hil_cursor_take(), but waits for at least one byte. A timeout's blame is unknown. */
hil_result hil_cursor_read(hil_cursor *cursor, void *buffer, size_t capacity, size_t *out,
                           hil_deadline deadline, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
