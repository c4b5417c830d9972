#include "net/queue.h"
#include "base/util.h"
#include <stdlib.h>

static size_t batch_index(const hili_net_queue *queue, size_t position)
{
    return (queue->first_batch + position) % NET_QUEUE_BATCHES;
}

hili_net_queue *hili_net_queue_new(void)
{
    hili_net_queue *queue = malloc(sizeof *queue);
    if (queue)
        queue->start = queue->size = queue->first_batch = queue->batch_count = 0;
    return queue;
}

uint8_t *hili_net_queue_room(hili_net_queue *queue, size_t *out_size)
{
    size_t end = (queue->start + queue->size) % NET_QUEUE_BYTES;
    *out_size = MIN(NET_QUEUE_BYTES - queue->size, NET_QUEUE_BYTES - end);
    return queue->bytes + end;
}

void hili_net_queue_push(hili_net_queue *queue, size_t size, hil_time came)
{
    /* With no batch free the last one grows, so its bytes are late rather than early. */
    if (queue->batch_count < NET_QUEUE_BATCHES)
        queue->batches[batch_index(queue, queue->batch_count++)].size = 0;
    struct hili_net_batch *last = &queue->batches[batch_index(queue, queue->batch_count - 1)];
    last->came = came;
    last->size += size;
    queue->size += size;
}

hil_time hili_net_queue_oldest(const hili_net_queue *queue)
{
    return queue->batches[queue->first_batch].came;
}

size_t hili_net_queue_due(const hili_net_queue *queue, hil_time time)
{
    size_t size = 0;
    for (size_t i = 0; i < queue->batch_count; i++) {
        const struct hili_net_batch *batch = &queue->batches[batch_index(queue, i)];
        if (batch->came > time)
            break;
        size += batch->size;
    }
    return MIN(size, NET_QUEUE_BYTES - queue->start);
}

void hili_net_queue_pop(hili_net_queue *queue, size_t size)
{
    queue->size -= size;
    /* Starting over keeps a connection that is not held up within the same few pages. */
    queue->start = queue->size ? (queue->start + size) % NET_QUEUE_BYTES : 0;
    while (size) {
        struct hili_net_batch *first = &queue->batches[queue->first_batch];
        size_t part = MIN(size, first->size);
        size -= part;
        first->size -= part;
        if (!first->size) {
            queue->first_batch = batch_index(queue, 1);
            queue->batch_count--;
        }
    }
}
