/* When the reader may let bytes pile up. A fast UART arrives in small portions each millisecond,
 * and waking for each costs more than all else. Slow output and conversations are never held back.
 */
#ifndef HILI_STREAM_PACE_H
#define HILI_STREAM_PACE_H

#include <hil/base.h>

/* Starts zeroed. */
typedef struct hili_pace {
    hil_time since; /* the start of the stretch that is being measured */
    uint64_t offset, writes;
    hil_time rest; /* what the last whole stretch allows */
} hili_pace;

/* How long to rest before the next read, given the stream's end and the port's count of writes. */
hil_time hili_pace_rest(hili_pace *pace, hil_time now, uint64_t offset, uint64_t writes);

#endif
