#include "unit.h"
#include <errno.h>

static void the_first_error_is_kept(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_error_set(&error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG, "no answer after %d resets", 3);
    assert_int_equal(hil_error_set(&error, HIL_ERR_IO, HIL_BLAME_USAGE, "later"), HIL_ERR_IO);
    hil_error_prefix(&error, "usb:%s", "1-2");
    assert_int_equal(hil_error_code(error), HIL_ERR_TIMEOUT);
    assert_int_equal(hil_error_blame(error), HIL_BLAME_RIG);
    assert_string_equal(hil_error_message(error), "usb:1-2: no answer after 3 resets");
    hil_error_free(error);
}

static void a_copy_keeps_blame_and_errno(void **state)
{
    (void)state;
    hil_error *error = NULL;
    hil_error *copy = NULL;
    assert_int_equal(hil_error_set_errno(&error, EACCES, HIL_BLAME_RIG, "x"), HIL_ERR_PERMISSION);
    assert_int_equal(hil_error_copy(&copy, error), HIL_ERR_PERMISSION);
    hil_error_free(error);
    assert_int_equal(hil_error_errno(copy), EACCES);
    assert_int_equal(hil_error_blame(copy), HIL_BLAME_RIG);
    assert_string_equal(hil_error_message(copy), "x: Permission denied");
    hil_error_free(copy);
}

static void each_blame_has_its_exit_status(void **state)
{
    (void)state;
    assert_int_equal(hil_blame_exit_status(HIL_BLAME_NONE), 0);
    assert_int_equal(hil_blame_exit_status(HIL_BLAME_FIRMWARE), 1);
    assert_int_equal(hil_blame_exit_status(HIL_BLAME_UNKNOWN), 1);
    assert_int_equal(hil_blame_exit_status(HIL_BLAME_USAGE), 2);
    assert_int_equal(hil_blame_exit_status(HIL_BLAME_RIG), 75);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_error_is_kept),
        cmocka_unit_test(a_copy_keeps_blame_and_errno),
        cmocka_unit_test(each_blame_has_its_exit_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
