/* The bytes of a stream and their times, in bounded space. The caller does the locking. */
#ifndef HILI_STREAM_HISTORY_H
#define HILI_STREAM_HISTORY_H

#include <hil/base.h>

typedef struct hili_stamp {
    uint64_t offset;
    hil_time time;
} hili_stamp;

typedef struct hili_history {
    uint64_t end;
    uint8_t *ring; /* the newest bytes */
    size_t ring_size;
    int file;           /* a larger ring, made when first needed; else -1 */
    uint64_t file_size; /* 0 if there is to be no file, or it has failed */
    uint64_t filed;     /* the offset up to which the file has the bytes */
    hili_stamp *stamps; /* a ring with one entry per addition */
    uint64_t stamp_count;
} hili_history;

hil_result hili_history_init(hili_history *history, size_t memory, uint64_t disk,
                             hil_error **error);
void hili_history_free(hili_history *history);
void hili_history_add(hili_history *history, const uint8_t *data, size_t size, hil_time time);
uint64_t hili_history_start(const hili_history *history);
/* Copies bytes that lie before the end. Returns false if they are not all kept. */
bool hili_history_copy(hili_history *history, uint64_t offset, uint8_t *into, size_t size);
hil_time hili_history_time(const hili_history *history, uint64_t offset);

#endif
