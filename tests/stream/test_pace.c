#include "stream/pace.h"
#include "unit.h"

/* The rest after 200 ms in which `size` bytes come, and `writes` are made, each millisecond. */
static hil_time rest_for(uint64_t size, uint64_t writes)
{
    hili_pace pace = {0};
    hil_time rest = 0;
    for (uint64_t ms = 1; ms <= 200; ms++)
        rest = hili_pace_rest(&pace, HIL_SECOND + (hil_time)ms * HIL_MS, ms * size, ms * writes);
    return rest;
}

static void a_fast_uart_is_read_in_batches_that_a_tty_can_hold(void **state)
{
    (void)state;
    assert_int_equal(rest_for(300, 0), 6 * HIL_MS);
    assert_in_range(rest_for(1200, 0) * 1200 / HIL_MS, 1000, 2048);
}

static void slow_output_conversations_and_floods_are_not_held_back(void **state)
{
    (void)state;
    assert_int_equal(rest_for(46, 0), 0);
    assert_int_equal(rest_for(300, 1), 0);
    assert_int_equal(rest_for(50000, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_uart_is_read_in_batches_that_a_tty_can_hold),
        cmocka_unit_test(slow_output_conversations_and_floods_are_not_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
