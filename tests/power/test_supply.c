#include "fake_supply.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_volts(actual, expected) assert_float_equal(actual, expected, 1e-5)

static void nothing_passes_the_setpoint_that_was_found(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_rail *rail = fake_open("fake:0", NULL);
    hil_rail_set_volts(rail, 3.31, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_REFUSED, HIL_BLAME_USAGE, "found at");
    hil_rail_ramp(rail, 5, HIL_MS, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_REFUSED, HIL_BLAME_USAGE, "found at");
    hil_rail_dip(rail, 24, HIL_MS, NULL, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_REFUSED, HIL_BLAME_USAGE, "found at");
    hil_rail_set_volts(rail, NAN, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_INVALID, HIL_BLAME_USAGE, "a setting must be");
    assert_int_equal(fake.settings, 0);
    hil_rail_close(rail);
}

static void the_found_setpoint_is_remembered_after_a_lower_one(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        hil_rail *rail = fake_open("fake:0", NULL);
        assert_int_equal(hil_rail_set_volts(rail, i ? 3.3 : 1.8, fake_deadline(), NULL), HIL_OK);
        hil_rail_close(rail);
    }
    assert_volts(fake.volts, 3.3);
}

static void max_volts_allows_more_and_keeps_a_supply_set_too_high_off(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_rail *rail = fake_open("fake:0?max_volts=3.6", NULL);
    assert_int_equal(hil_rail_ramp(rail, 3.6, 20 * HIL_MS, fake_deadline(), NULL), HIL_OK);
    assert_volts(fake.highest, 3.6);
    assert_int_equal(hil_rail_switch(rail, false, fake_deadline(), NULL), HIL_OK);
    fake.volts = 12;
    hil_rail_switch(rail, true, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_REFUSED, HIL_BLAME_RIG, "set to 12 V");
    assert_false(fake.on[0]);
    hil_rail_close(rail);
}

static void a_dip_lasts_its_span_and_comes_back(void **state)
{
    (void)state;
    hil_time achieved;
    hil_rail *rail = fake_open("fake:0", NULL);
    assert_int_equal(hil_rail_dip(rail, 2.4, 20 * HIL_MS, &achieved, fake_deadline(), NULL),
                     HIL_OK);
    assert_true(achieved >= 20 * HIL_MS);
    assert_volts(fake.lowest, 2.4);
    assert_volts(fake.volts, 3.3);
    hil_rail_close(rail);
}

static void a_cancelled_dip_or_ramp_comes_back(void **state)
{
    (void)state;
    hil_rail *rail = fake_open("fake:0", NULL);
    for (int ramp = 0; ramp < 2; ramp++) {
        assert_int_equal(hil_cancel_new(&fake.cancel_on_set, NULL), HIL_OK);
        hil_deadline deadline = hil_deadline_in(100 * HIL_SECOND, fake.cancel_on_set);
        fake.lowest = fake.volts;
        assert_int_equal(ramp ? hil_rail_ramp(rail, 1, 50 * HIL_SECOND, deadline, NULL)
                              : hil_rail_dip(rail, 1, 50 * HIL_SECOND, NULL, deadline, NULL),
                         HIL_ERR_CANCELLED);
        assert_true(fake.lowest < 3.3);
        assert_volts(fake.volts, 3.3);
        hil_cancel_free(fake.cancel_on_set);
    }
    hil_rail_close(rail);
}

static void a_dip_reconnects_to_come_back(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_rail *rail = fake_open("fake:0", NULL);
    fake.fail_setting = 2;
    hil_rail_dip(rail, 1, 0, NULL, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG, "back at 3.3 V, but was lost");
    assert_int_equal(fake.connections, 2);
    assert_volts(fake.volts, 3.3);
    hil_rail_close(rail);
}

static void a_dip_waits_for_a_supply_that_stalls(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_rail *rail = fake_open("fake:0", NULL);
    fake.fail_setting = 2;
    fake.away = 3;
    hil_rail_dip(rail, 1, 0, NULL, fake_deadline(), &error);
    assert_error(&error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG, "back at 3.3 V, but was lost");
    assert_int_equal(fake.away, 0);
    assert_volts(fake.volts, 3.3);
    hil_rail_close(rail);
}

static void a_second_cancel_leaves_a_stalled_supply_to_the_next_job(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_rail *rail = fake_open("fake:0", NULL);
    assert_int_equal(hil_cancel_new(&fake.cancel_on_set, NULL), HIL_OK);
    fake.fail_setting = 2;
    fake.away = 2;
    hil_rail_dip(rail, 1, 0, NULL, hil_deadline_in(100 * HIL_SECOND, fake.cancel_on_set), &error);
    assert_error(&error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG, "could not go back to 3.3 V");
    fake.away = 0;
    assert_int_equal(hil_rail_restore(rail, NULL, fake_deadline(), NULL), HIL_OK);
    assert_volts(fake.volts, 3.3);
    hil_cancel_free(fake.cancel_on_set);
    hil_rail_close(rail);
}

static bool restore_after(const char *board, double set, double then_by_hand)
{
    bool changed;
    hil_rail *rail = fake_open("fake:0", board);
    assert_int_equal(hil_rail_set_volts(rail, set, fake_deadline(), NULL), HIL_OK);
    hil_rail_close(rail);
    fake.volts = then_by_hand;
    rail = fake_open("fake:0", "next");
    assert_int_equal(hil_rail_restore(rail, &changed, fake_deadline(), NULL), HIL_OK);
    hil_rail_close(rail);
    return changed;
}

static void a_jobs_voltage_is_undone_but_an_operators_is_not(void **state)
{
    (void)state;
    assert_true(restore_after("alpha", 2.7, 2.7));
    assert_volts(fake.volts, 3.3);
    assert_false(restore_after(NULL, 3.0, 3.0));
    assert_volts(fake.volts, 3.0);
    assert_false(restore_after("alpha", 2.7, 1.8));
    assert_volts(fake.volts, 1.8);
}

static void with_nothing_stored_a_restore_leaves_the_supply_alone(void **state)
{
    (void)state;
    hil_rail *rail = fake_open("fake:0", NULL);
    assert_int_equal(hil_rail_restore(rail, NULL, fake_deadline(), NULL), HIL_OK);
    assert_int_equal(fake.connections, 0);
    hil_rail_close(rail);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, fake_setup, fake_teardown)
    const struct CMUnitTest tests[] = {
        TEST(nothing_passes_the_setpoint_that_was_found),
        TEST(the_found_setpoint_is_remembered_after_a_lower_one),
        TEST(max_volts_allows_more_and_keeps_a_supply_set_too_high_off),
        TEST(a_dip_lasts_its_span_and_comes_back),
        TEST(a_cancelled_dip_or_ramp_comes_back),
        TEST(a_dip_reconnects_to_come_back),
        TEST(a_dip_waits_for_a_supply_that_stalls),
        TEST(a_second_cancel_leaves_a_stalled_supply_to_the_next_job),
        TEST(a_jobs_voltage_is_undone_but_an_operators_is_not),
        TEST(with_nothing_stored_a_restore_leaves_the_supply_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
