/* A port as a bus or a master uses it: frames in, bytes out, and the adapter's echo removed. One
 * thread uses it at a time. */
#ifndef HILI_MODBUS_WIRE_H
#define HILI_MODBUS_WIRE_H

#include "modbus/adapter.h"
#include "modbus/framer.h"

/* Starts zeroed. */
typedef struct hili_modbus_wire {
    hil_port *port;
    hili_modbus_adapter adapter;
    hili_modbus_framer framer;
    hil_modbus_record *record;
    hil_time t15, t35, turnaround;

    hil_time heard_until;         /* every byte before this is in the framer */
    hil_time sent_at, sent_until; /* our last write, as it goes on the wire */

    bool learning;                /* whether `echo` follows the traffic */
    _Atomic hil_modbus_echo echo; /* AUTO while unknown */
    bool echo_guessed;            /* a copy was dropped that may have been a request */
    bool mirrored, partial;       /* about what is awaited: see hili_modbus_part */
} hili_modbus_wire;

/* Bytes `from` up to `to` of a frame. */
typedef struct hili_modbus_part {
    const uint8_t *frame;
    size_t size, from, to;
    bool mirrored; /* the other side could send these same bytes next */
} hili_modbus_part;

/* _close() is needed even after a failure. */
hil_result hili_modbus_wire_open(hili_modbus_wire *wire, hil_port *port,
                                 const hil_modbus_config *config, hil_error **error);
void hili_modbus_wire_close(hili_modbus_wire *wire);

/* Waits for bytes, for the framer's next decision, or for `until`. Fails only if the port does, or
 * on a cancel. It only sleeps while the framer is full. */
hil_result hili_modbus_wire_listen(hili_modbus_wire *wire, hil_deadline until, hil_error **error);
/* The next piece that is not our echo. `flush` decides on the bytes that have come. */
bool hili_modbus_wire_next(hili_modbus_wire *wire, bool flush, hili_modbus_piece *out);
hil_result hili_modbus_wire_send(hili_modbus_wire *wire, const hili_modbus_part *part,
                                 hil_deadline deadline, hil_error **error);
/* How long after a write's end its echo has started, as far as we count on it. */
hil_time hili_modbus_wire_echo_time(const hili_modbus_wire *wire);

#endif
