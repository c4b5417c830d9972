/* The inside of a hil_trigger. */
#ifndef HILI_BOARD_INJECT_TRIGGER_H
#define HILI_BOARD_INJECT_TRIGGER_H

#include "board/inject/listener.h"
#include <hil/board/cycle.h>
#include <hil/board/trigger.h>
#include <pthread.h>

struct hil_trigger {
    hil_rail *rail;
    hil_console *console; /* may be NULL, and then so is the stream */
    hil_stream *stream;
    hil_cycle *cycle;
    uint32_t seed;

    hili_listener listener; /* the event is its pattern, if it has one; or else a byte of: */
    hil_proxy *proxy;
    hil_proxy_direction direction;
    uint64_t least_byte, most_byte;
    bool hold;

    hil_time least_delay, most_delay;
    hili_listener until;
    double dip_volts;
    hil_time dip_span; /* 0 for a cut */

    /* While it is armed, the rest is the thread's. */
    hil_cancel *stop;  /* NULL unless armed; ends the waiting */
    hil_cancel *hurry; /* one request cuts a firing short, and two give up on a rail that is away */
    pthread_t thread;
    int running, done; /* events */
    hil_proxy_mark *mark;
    hil_shot shot;
    hil_result outcome;
    hil_error *failure;
};

#endif
