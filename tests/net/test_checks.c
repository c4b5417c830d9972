#include "base/util.h"
#include "unit.h"
#include <hil/net.h>
#include <stdlib.h>

/* `pauses` are milliseconds and end with 0; the outage ends `tail` after the last attempt. */
static hil_result backoff(const int *pauses, int tail, double growth, hil_error **error)
{
    hil_time times[32] = {HIL_MS};
    size_t count = 1;
    for (; *pauses; count++)
        times[count] = times[count - 1] + *pauses++ * HIL_MS;
    return hil_backoff_check(times, count, 0, times[count - 1] + tail * HIL_MS, 5 * HIL_MS,
                             HIL_SECOND, growth, error);
}

static void doubling_to_a_cap_passes_with_or_without_jitter(void **state)
{
    (void)state;
    assert_int_equal(backoff((int[]){100, 200, 400, 800, 800, 0}, 700, 1.5, NULL), HIL_OK);
    assert_int_equal(backoff((int[]){80, 30, 350, 210, 990, 400, 0}, 0, 1.5, NULL), HIL_OK);
}

static void a_fixed_interval_fails_despite_a_hiccup_unless_it_is_allowed(void **state)
{
    (void)state;
    hil_error *error = NULL;
    const int pauses[] = {100, 100, 100, 100, 100, 900, 100, 0};
    assert_fails(backoff(pauses, 0, 1.5, &error), error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                 "do not back off");
    assert_int_equal(backoff(pauses, 0, 1, NULL), HIL_OK);
}

static void the_jitter_of_a_tight_loop_is_no_growth(void **state)
{
    (void)state;
    assert_int_equal(backoff((int[]){5, 12, 12, 12, 12, 0}, 990, 1.5, NULL), HIL_ERR_FAILED);
}

static void a_pause_outside_the_bounds_fails_and_so_does_giving_up(void **state)
{
    (void)state;
    hil_error *error = NULL;
    assert_fails(backoff((int[]){100, 4, 400, 800, 0}, 0, 1.5, &error), error, HIL_ERR_FAILED,
                 HIL_BLAME_FIRMWARE, "attempt 3 of 5 came 0.004 s after");
    assert_fails(backoff((int[]){300, 600, 1200, 0}, 0, 1.5, &error), error, HIL_ERR_FAILED,
                 HIL_BLAME_FIRMWARE, "no attempt for 1.2 s after 3");
    assert_fails(backoff((int[]){100, 200, 400, 0}, 1001, 1.5, &error), error, HIL_ERR_FAILED,
                 HIL_BLAME_FIRMWARE, "gave up");
}

static void too_little_of_an_outage_is_no_pass(void **state)
{
    (void)state;
    hil_error *error = NULL;
    assert_fails(backoff((int[]){400, 800, 0}, 0, 1.5, &error), error, HIL_ERR_UNVERIFIED,
                 HIL_BLAME_UNKNOWN, "too few");
    assert_fails(backoff((int[]){50, 100, 200, 0}, 0, 1.5, &error), error, HIL_ERR_UNVERIFIED,
                 HIL_BLAME_UNKNOWN, "make it longer");
}

static hil_result leak(size_t count, int loss, int noise, unsigned seed, double tolerance)
{
    int64_t samples[400];
    for (size_t i = 0; i < count; i++)
        samples[i] = 200000 - (int64_t)i * loss - rand_r(&seed) % (noise + 1);
    return hil_leak_check(samples, count, tolerance, NULL, NULL);
}

static void noise_neither_hides_a_leak_nor_makes_one(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 200; seed++) {
        assert_int_equal(leak(100, 16, 200, seed, 1), HIL_ERR_FAILED);
        assert_int_equal(leak(400, 0, 200, seed, 1), HIL_OK);
        assert_int_not_equal(leak(20, 16, 200, seed, 1), HIL_OK);
    }
    assert_int_equal(leak(20, 0, 5000, 1, 1), HIL_ERR_UNVERIFIED);
}

static void the_tolerance_is_the_least_loss_that_fails(void **state)
{
    (void)state;
    assert_int_equal(leak(6, 4, 0, 0, 4), HIL_ERR_FAILED);
    assert_int_equal(leak(6, 3, 0, 0, 4), HIL_OK);
    assert_int_equal(leak(5, 0, 0, 0, 4), HIL_ERR_INVALID);
    assert_int_equal(leak(6, 0, 0, 0, 0), HIL_ERR_INVALID);
}

static void one_busy_moment_is_no_leak_but_a_block_lost_now_and_then_is(void **state)
{
    (void)state;
    int64_t samples[20];
    for (size_t i = 0; i < COUNT(samples); i++)
        samples[i] = i == 19 ? 150000 : 200000;
    assert_int_equal(hil_leak_check(samples, COUNT(samples), 1, NULL, NULL), HIL_OK);
    for (size_t i = 0; i < COUNT(samples); i++)
        samples[i] = 200000 - 64 * (int64_t)(i / 7);
    assert_int_equal(hil_leak_check(samples, COUNT(samples), 1, NULL, NULL), HIL_ERR_FAILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubling_to_a_cap_passes_with_or_without_jitter),
        cmocka_unit_test(a_fixed_interval_fails_despite_a_hiccup_unless_it_is_allowed),
        cmocka_unit_test(the_jitter_of_a_tight_loop_is_no_growth),
        cmocka_unit_test(a_pause_outside_the_bounds_fails_and_so_does_giving_up),
        cmocka_unit_test(too_little_of_an_outage_is_no_pass),
        cmocka_unit_test(noise_neither_hides_a_leak_nor_makes_one),
        cmocka_unit_test(the_tolerance_is_the_least_loss_that_fails),
        cmocka_unit_test(one_busy_moment_is_no_leak_but_a_block_lost_now_and_then_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
