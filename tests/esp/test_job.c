#include "esp/transfer.h"
#include "unit.h"
#include <pthread.h>
#include <stdlib.h>
#include <zlib.h>

enum { SIZE = 100001, BOARDS = 8 };

typedef struct fixture {
    uint8_t data[SIZE];
    hil_plan *plan;
    hil_esp_job *job;
    hili_run run;
} fixture;

static int start(void **state)
{
    fixture *self = *state = calloc(1, sizeof *self);
    unsigned seed = 1;
    for (size_t i = 0; i < SIZE / 2; i++)
        self->data[i] = (uint8_t)(rand_r(&seed) % 16);
    hili_run_set(&self->run, HILI_RUN_BODY, self->data, SIZE);
    return hil_plan_new(&self->plan, NULL) ||
           hil_plan_add_bytes(self->plan, 0x20000, self->data, SIZE, "data", NULL) ||
           hil_esp_job_new(self->plan, NULL, &self->job, NULL);
}

static int stop(void **state)
{
    fixture *self = *state;
    hil_esp_job_free(self->job);
    hil_plan_free(self->plan);
    free(self);
    return 0;
}

static void *pack(void *argument)
{
    fixture *self = argument;
    const hili_packed *packed = NULL;
    hili_job_pack(self->job, &self->run, &packed, NULL);
    return (void *)packed;
}

static void boards_on_many_threads_share_one_compression(void **state)
{
    pthread_t threads[BOARDS];
    for (int i = 0; i < BOARDS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, pack, *state), 0);
    const void *expected = pack(*state);
    assert_non_null(expected);
    for (int i = 0; i < BOARDS; i++) {
        void *packed;
        pthread_join(threads[i], &packed);
        assert_ptr_equal(packed, expected);
    }
}

static void each_boards_own_neighbours_are_compressed_with_the_run(void **state)
{
    fixture *self = *state;
    static uint8_t plain[SIZE + 16];
    const char *const tails[] = {"ab", "cd"};
    for (size_t i = 0; i < 2; i++) {
        hili_run_set(&self->run, HILI_RUN_HEAD, (const uint8_t *)"head", 4);
        hili_run_set(&self->run, HILI_RUN_TAIL, (const uint8_t *)tails[i], 2);
        const hili_packed *packed = pack(self);
        uLongf size = sizeof plain;
        assert_int_equal(uncompress(plain, &size, packed->data, packed->size), Z_OK);
        assert_int_equal(size, 4 + SIZE + 2 + 1);
        assert_memory_equal(plain, "head", 4);
        assert_memory_equal(plain + 4, self->data, SIZE);
        assert_memory_equal(plain + 4 + SIZE, tails[i], 2);
        assert_int_equal(plain[size - 1], 0xFF);
    }
}

static void the_reach_shows_a_block_that_inflates_hugely(void **state)
{
    const hili_packed *packed = pack(*state);
    uint32_t last = (packed->size - 1) / HILI_PACKED_STEP;
    assert_in_range(packed->reach[0], HILI_PACKED_STEP, 3 * HILI_PACKED_STEP);
    assert_in_range(packed->reach[last - 2], 0, SIZE / 2);
    assert_int_equal(packed->reach[last], SIZE + 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(boards_on_many_threads_share_one_compression, start, stop),
        cmocka_unit_test_setup_teardown(each_boards_own_neighbours_are_compressed_with_the_run,
                                        start, stop),
        cmocka_unit_test_setup_teardown(the_reach_shows_a_block_that_inflates_hugely, start, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
