/* Commands and replies over a stream. A lost or damaged reply gives HIL_ERR_TIMEOUT or
 * HIL_ERR_PROTOCOL, blamed on the rig; mending that is the caller's business. */
#ifndef HILI_ESP_LINK_H
#define HILI_ESP_LINK_H

#include "esp/packet.h"
#include <hil/stream.h>

enum { HILI_ESP_ROM_BAUD = 115200, HILI_ESP_MAGIC_ADDRESS = 0x40001000 };

typedef struct hili_link {
    hil_stream *stream;
    hil_port *port;
    hil_cursor *cursor;
    hil_deadline deadline; /* of the operation in hand */
    hil_time reply_timeout;
    hil_time latency; /* the least that a reply has taken beyond the wire's time, or 0 */
    hil_time backlog; /* work that a stub has acknowledged but may not have done */

    bool no_sync; /* a register is read in place of each SYNC */

    /* From the last SYNC. */
    size_t status_size;
    bool stub;

    size_t strays; /* bytes met between replies */
    hili_buffer output;
    uint8_t input[4096];
    size_t input_next, input_size;
    hili_frame frame;
} hili_link;

hil_result hili_link_open(hili_link *link, hil_stream *stream, hil_time reply_timeout,
                          hil_error **error);
void hili_link_close(hili_link *link);

uint32_t hili_link_baud(const hili_link *link);
hil_result hili_link_set_baud(hili_link *link, uint32_t baud, hil_error **error);
/* The longest that erasing and programming, or hashing, `size` bytes may take. */
hil_time hili_link_flash_time(const hili_link *link, size_t size);
hil_time hili_link_digest_time(const hili_link *link, size_t size);

hil_result hili_link_sleep(hili_link *link, hil_time span, hil_error **error);
/* The stream offset just after the last frame. */
uint64_t hili_link_offset(const hili_link *link);
/* Forgets what has arrived. */
void hili_link_discard(hili_link *link);
/* Waits up to `span` for more bytes, which it discards. `*out` tells whether any came. */
hil_result hili_link_listen(hili_link *link, hil_time span, bool *out, hil_error **error);
/* Discards bytes until none has come for `quiet`, or for at most `limit`. */
hil_result hili_link_drain(hili_link *link, hil_time quiet, hil_time limit, hil_error **error);

hil_result hili_link_send(hili_link *link, const hili_request *request, hil_error **error);
hil_result hili_link_send_word(hili_link *link, uint32_t word, hil_error **error);
/* `*out` tells whether a frame was complete in `link->frame` by `until`. */
hil_result hili_link_next_frame(hili_link *link, hil_time until, bool *out, hil_error **error);
/* Waits up to `span`, and the wire's time for `size` bytes, for the next frame in `link->frame`. */
hil_result hili_link_receive(hili_link *link, size_t size, hil_time span, const char *what,
                             hil_error **error);
/* Sends a request and awaits its reply, which may be a refusal. */
hil_result hili_link_ask(hili_link *link, const hili_request *request, hili_reply *out,
                         hil_error **error);
/* As hili_link_ask(), but a refusal is an error. `out` may be NULL. */
hil_result hili_link_command(hili_link *link, const hili_request *request, hili_reply *out,
                             hil_error **error);

/* Sends one SYNC. `*out` tells whether it was answered, allowing `patience` beyond the latency. */
hil_result hili_link_ping(hili_link *link, hil_time patience, bool *out, hil_error **error);
/* Pings for up to `span`, and puts a stub's framing back in step. */
hil_result hili_link_sync(hili_link *link, hil_time span, bool *out, hil_error **error);

/* The bits of `mask` take their values from `value`, after a pause of `delay_us`. */
typedef struct hili_poke {
    uint32_t address, value, mask, delay_us;
} hili_poke;

enum { HILI_POKES_MAX = 16 };
#define HILI_ALL_BITS 0xFFFFFFFFu

hil_result hili_link_read_reg(hili_link *link, uint32_t address, uint32_t *out, hil_error **error);
/* Writes registers in order, in one round trip. */
hil_result hili_link_write_regs(hili_link *link, const hili_poke *pokes, size_t count,
                                hil_error **error);

#endif
