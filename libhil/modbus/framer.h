/* Cuts received bytes into frames by length and CRC. Silence only breaks ties, so that an adapter
 * may batch bytes as it likes. No I/O: the caller supplies the clock. */
#ifndef HILI_MODBUS_FRAMER_H
#define HILI_MODBUS_FRAMER_H

#include "modbus/frame.h"
#include <stdatomic.h>

enum { HILI_MODBUS_FRAMER_SIZE = 4 * HIL_MODBUS_MAX_ADU };

/* Starts zeroed, with the first group set. */
typedef struct hili_modbus_framer {
    hil_time character;    /* 0 where bytes take no time, as on a pty */
    hil_time quiet;        /* a silence that surely was one on the wire */
    bool master;           /* no one else sends requests */
    atomic_bool ours[256]; /* no one else replies from these addresses */

    /* What we sent, while it may still come back, which it would start to by `echo_until`. */
    uint8_t echo[HILI_MODBUS_FRAMER_SIZE / 2];
    size_t echo_size;
    hil_time echo_until;

    hil_modbus_event asked; /* the request that someone else may answer, if it has a size */
    uint8_t asked_bytes[HIL_MODBUS_MAX_ADU];

    uint8_t bytes[HILI_MODBUS_FRAMER_SIZE];
    hil_time times[HILI_MODBUS_FRAMER_SIZE];
    size_t size, taken;
    hil_time damaged_at; /* the end of the last bytes that were no frame */
    hil_time wake;       /* when to ask again, if no byte comes first */
} hili_modbus_framer;

typedef struct hili_modbus_piece {
    /* A request, reply, noise, bad CRC, truncated frame or echo. Valid until the next call. */
    hil_modbus_event event;
    hil_time longest_gap;
} hili_modbus_piece;

/* How many bytes may be pushed. Never 0 once _next() has returned false. */
size_t hili_modbus_framer_room(const hili_modbus_framer *framer);
/* Adds bytes that were read at `now`. */
void hili_modbus_framer_push(hili_modbus_framer *framer, const uint8_t *bytes, size_t size,
                             hil_time now);
/* Takes the next piece, given that nothing more had come by `now`. INT64_MAX takes all there is. */
bool hili_modbus_framer_next(hili_modbus_framer *framer, hil_time now, hili_modbus_piece *out);
/* Has a reply to `request` expected. */
void hili_modbus_framer_expect(hili_modbus_framer *framer, const hil_modbus_event *request);

#endif
