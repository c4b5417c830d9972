/* Bytes on their way through the proxy, with the times at which they came. */
#ifndef HILI_NET_QUEUE_H
#define HILI_NET_QUEUE_H

#include <hil/base.h>

/* Like a TCP window, this bounds the throughput under latency. */
#define NET_QUEUE_BYTES ((size_t)1 << 20)
#define NET_QUEUE_BATCHES 1024

/* Only the head needs zeroing, so that an idle connection touches few pages. */
typedef struct hili_net_queue {
    size_t start, size;
    size_t first_batch, batch_count;
    struct hili_net_batch {
        hil_time came;
        size_t size;
    } batches[NET_QUEUE_BATCHES];
    uint8_t bytes[NET_QUEUE_BYTES];
} hili_net_queue;

hili_net_queue *hili_net_queue_new(void);
/* Where the next bytes go, and how many fit there. */
uint8_t *hili_net_queue_room(hili_net_queue *queue, size_t *out_size);
void hili_net_queue_push(hili_net_queue *queue, size_t size, hil_time came);
/* When the oldest byte came. The queue must not be empty. */
hil_time hili_net_queue_oldest(const hili_net_queue *queue);
/* How many bytes at `bytes + start` came at or before `time`. */
size_t hili_net_queue_due(const hili_net_queue *queue, hil_time time);
void hili_net_queue_pop(hili_net_queue *queue, size_t size);

#endif
