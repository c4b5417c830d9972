#include "base/util.h"
#include "net/queue.h"
#include "unit.h"
#include <stdlib.h>

/* Each batch's bytes are its time, so that what comes out says when it went in. */
static void bytes_come_out_in_order_and_never_early(void **state)
{
    (void)state;
    const hil_time delays[] = {0, 100, 3 * (hil_time)NET_QUEUE_BATCHES};
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT(delays); i++) {
        hili_net_queue *queue = hili_net_queue_new();
        size_t in = 0;
        size_t out = 0;
        hil_time last = 0;
        for (hil_time now = 1; now < 8000 || queue->size; now++) {
            size_t room;
            uint8_t *into = hili_net_queue_room(queue, &room);
            size_t size = sizeof now * (1 + (size_t)rand_r(&seed) % 100);
            size = now < 8000 ? MIN(size, room) : 0;
            for (size_t at = 0; at < size; at += sizeof now)
                memcpy(into + at, &now, sizeof now);
            if (size)
                hili_net_queue_push(queue, size, now);
            in += size;

            size = MIN(hili_net_queue_due(queue, now - delays[i]), 512);
            for (size_t at = 0; at < size; at += sizeof now) {
                hil_time came;
                memcpy(&came, queue->bytes + queue->start + at, sizeof came);
                assert_in_range(came, last, now - delays[i]);
                last = came;
            }
            hili_net_queue_pop(queue, size);
            out += size;
        }
        assert_int_equal(in, out);
        assert_true(in > NET_QUEUE_BYTES);
        free(queue);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bytes_come_out_in_order_and_never_early)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
