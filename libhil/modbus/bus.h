/* The bus: bus.c is what users call, serve.c its thread, answer.c what a request does, checks.c
 * what is held against the master, and verdict.c the summing up. */
#ifndef HILI_MODBUS_BUS_H
#define HILI_MODBUS_BUS_H

#include "modbus/device.h"
#include "modbus/fault.h"
#include "modbus/record.h"
#include "modbus/wire.h"
#include "modbus/worker.h"

/* More replies than this are never owed: the next request waits unread. */
enum { HILI_MODBUS_QUEUE = 32 };

typedef struct hili_modbus_reply {
    hili_modbus_kept kept; /* its size is 0 if nothing is to be sent */
    hil_time due;          /* of the next part */
    hil_time gap;
    size_t split_at, sent;
    bool mirrored;
} hili_modbus_reply;

/* When a reply was to be on the wire, whatever the host made of that. */
typedef struct hili_modbus_slot {
    hil_time from, until;
    unsigned fault;
} hili_modbus_slot;

enum { HILI_MODBUS_MOST_IN_FORCE = 1024 };

struct hil_modbus_bus {
    hili_modbus_wire wire;
    bool monitor;
    unsigned gap_checks;
    hil_cancel *stop;

    pthread_mutex_t running; /* for the next three */
    pthread_t thread;
    bool started, stopped;

    pthread_mutex_t lock; /* for this group; taken before the record's */
    hili_modbus_device *devices[HIL_MODBUS_MAX_ADDRESS + 1];
    hili_modbus_engine *engine;
    hili_modbus_fault *faults;
    size_t fault_count;
    unsigned in_force[HILI_MODBUS_MOST_IN_FORCE]; /* indexes of `faults`; the rest are history */
    size_t in_force_count;
    hili_modbus_hook *hooks;
    size_t hook_count;
    hili_modbus_worker *worker;

    /* The thread's own. */
    hili_modbus_reply queue[HILI_MODBUS_QUEUE];
    size_t queued;
    hili_modbus_slot slot;
    hil_time last_frame_end;
};

void *hili_modbus_serve(void *bus);
/* Records a request, carries it out, and prepares its reply. */
hil_result hili_modbus_answer(hil_modbus_bus *bus, hil_modbus_event *request,
                              hili_modbus_reply *reply, hil_error **error);
/* Records what a piece that has just been received says about its sender's timing. */
void hili_modbus_check(hil_modbus_bus *bus, const hili_modbus_piece *piece);
/* Whether the adapter's latency lets a gap check, one hil_modbus_gap, mean anything. */
bool hili_modbus_can_judge(const hili_modbus_wire *wire, unsigned check);

#endif
