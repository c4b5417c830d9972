/**
 * @file
 * The time-stamped record of a bus, a monitor or a master.
 *
 * It keeps the latest events in bounded memory, and is read through cursors. Any number of cursors
 * may be used at once, each by one thread. A cursor keeps its record alive.
 *
 * A filter is a list such as "request,device=1,function=3,register=10-19". Event kinds are
 * alternatives; all else must hold. `failed` keeps the events that have a blame, and `table=NAME`
 * those of one table. NULL or "" matches everything.
 */
#ifndef HIL_MODBUS_RECORD_H
#define HIL_MODBUS_RECORD_H

#include <hil/modbus/line.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hil_modbus_event_kind {
    HIL_MODBUS_EVENT_REQUEST,
    HIL_MODBUS_EVENT_REPLY,     /**< As it went on the wire, faults included. */
    HIL_MODBUS_EVENT_FAULT,     /**< A fault fired on the request before it. */
    HIL_MODBUS_EVENT_NOISE,     /**< Bytes that are no frame. */
    HIL_MODBUS_EVENT_BAD_CRC,   /**< A frame's shape with the wrong CRC. */
    HIL_MODBUS_EVENT_TRUNCATED, /**< A frame that lost its end, as when DE is released early. */
    HIL_MODBUS_EVENT_COLLISION, /**< Someone sent in our reply's time: DE released late. */
    HIL_MODBUS_EVENT_T15,       /**< A pause inside a request. */
    HIL_MODBUS_EVENT_T35,       /**< Too little silence before a request. */
    HIL_MODBUS_EVENT_CALLBACK,  /**< A callback failed or missed its deadline. */
    HIL_MODBUS_EVENT_ECHO,      /**< A copy of our reply was taken for an echo without proof. */
} hil_modbus_event_kind;

enum { HIL_MODBUS_MAX_EVENT_BYTES = 320 };

typedef struct hil_modbus_event {
    uint64_t index; /**< Counts from 0. */
    hil_time time;  /**< When the last byte arrived, or when we began to send. See hil_now(). */
    hil_time span;  /**< A received frame's duration; the gap that a check or a split measured. */
    hil_time late;  /**< How long after its planned time our write began, at worst. */
    hil_modbus_event_kind kind;
    hil_blame blame; /**< Other than HIL_BLAME_NONE when the event fails the verdict. */
    unsigned fault;  /**< The first fault that bears on this event, or 0. */
    uint16_t start;  /**< The request's registers or bits; for function 23, those read. */
    uint16_t count;
    uint16_t write_start; /**< Those written. */
    uint16_t write_count;
    uint8_t address;
    uint8_t function;     /**< Without the exception bit. */
    uint8_t exception;    /**< 0 for none. */
    bool answered;        /**< A request that our device served with no fault and no exception. */
    const uint8_t *bytes; /**< The frame with its CRC; for a fault, its text. */
    size_t size;
} hil_modbus_event;

/** "request", "reply", "fault", "noise", "bad_crc", "truncated", "collision", "t1.5", and so on. */
const char *hil_modbus_event_kind_name(hil_modbus_event_kind kind);
/** One line for people, without the time. */
hil_result hil_modbus_event_to_text(const hil_modbus_event *event, char **out_text,
                                    hil_error **error);
/** One object with the fields above and `text`. Times are seconds, and `bytes` is hex. */
hil_result hil_modbus_event_to_json(const hil_modbus_event *event, char **out_text,
                                    hil_error **error);

typedef struct hil_modbus_record hil_modbus_record;
typedef struct hil_modbus_cursor hil_modbus_cursor;

/** The index that the next event will get. */
uint64_t hil_modbus_record_end(hil_modbus_record *record);
/** The index of the oldest event still kept. */
uint64_t hil_modbus_record_first(hil_modbus_record *record);
/** How many events of a kind there have been, kept or not. */
uint64_t hil_modbus_record_count(hil_modbus_record *record, hil_modbus_event_kind kind);

/** A cursor over the events that match `filter`, from index `from` on. */
hil_result hil_modbus_cursor_new(hil_modbus_record *record, const char *filter, uint64_t from,
                                 hil_modbus_cursor **out, hil_error **error);
void hil_modbus_cursor_free(hil_modbus_cursor *cursor);
/** The index of the next event that the cursor will look at. */
uint64_t hil_modbus_cursor_position(const hil_modbus_cursor *cursor);
/** Polls readable when hil_modbus_cursor_poll() may have something. */
int hil_modbus_cursor_fd(const hil_modbus_cursor *cursor);

/**
 * Takes the next matching event without blocking, or gives NULL if there is none yet. The event is
 * valid until the next call on `cursor`.
 * @retval HIL_ERR_OVERRUN Events were dropped unread. The cursor moves to the oldest one kept.
 * @retval HIL_ERR_DISCONNECTED, HIL_ERR_IO All is read, and the port or the capture failed.
 */
hil_result hil_modbus_cursor_poll(hil_modbus_cursor *cursor, const hil_modbus_event **out,
                                  hil_error **error);
/**
 * As hil_modbus_cursor_poll(), but waits.
 * @retval HIL_ERR_TIMEOUT None came (blame: unknown).
 * @retval HIL_ERR_UNVERIFIED None can come: the bus is stopped, or this is a master's record.
 */
hil_result hil_modbus_cursor_next(hil_modbus_cursor *cursor, const hil_modbus_event **out,
                                  hil_deadline deadline, hil_error **error);
/**
 * Asserts that nothing matches from the cursor until `span` from now.
 * @retval HIL_ERR_FAILED Something did (blame: firmware).
 * @retval HIL_ERR_UNVERIFIED The bus stopped listening before then.
 */
hil_result hil_modbus_cursor_expect_none(hil_modbus_cursor *cursor, hil_time span,
                                         hil_deadline deadline, hil_error **error);
/**
 * Asserts that the next matching request that gets no good answer is sent again exactly `retries`
 * times, each `interval` after the last, give or take `tolerance`. Unless the last try was
 * answered, this waits one more interval to see that the master gave up.
 * @retval HIL_ERR_FAILED The count or an interval is wrong (blame: firmware).
 * @retval HIL_ERR_TIMEOUT No such request came (blame: unknown).
 */
hil_result hil_modbus_cursor_expect_retries(hil_modbus_cursor *cursor, unsigned retries,
                                            hil_time interval, hil_time tolerance,
                                            hil_deadline deadline, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
