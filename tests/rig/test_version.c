#include "rig/version.h"
#include "unit.h"

static void versions_are_ordered_by_their_numbers(void **state)
{
    (void)state;
    static const char *const rising[] = {"0.9",     "v1",       "1.0.1",   "1.9",
                                         "V1.10.0", "2.0-beta", "2.0-rc2", "2.0-rc10",
                                         "2.0",     "2.0.0.1",  "20270104"};
    for (size_t i = 0; i < sizeof rising / sizeof *rising; i++) {
        assert_true(hili_version_is_valid(rising[i]));
        assert_int_equal(hili_version_compare(rising[i], rising[i]), 0);
        for (size_t j = 0; j < i; j++) {
            assert_true(hili_version_compare(rising[j], rising[i]) < 0);
            assert_true(hili_version_compare(rising[i], rising[j]) > 0);
        }
    }
}

static void what_git_appends_changes_no_version(void **state)
{
    (void)state;
    static const char *const same[] = {"v1.2.0", "1.2-5-gabc1234", "1.2-dirty", "1.2+7"};
    for (size_t i = 0; i < sizeof same / sizeof *same; i++)
        assert_int_equal(hili_version_compare(same[i], "1.2"), 0);
}

static void a_commit_hash_is_no_version(void **state)
{
    (void)state;
    static const char *const others[] = {"", "v", "main", "9abc123", "1234567", "1234567-dirty"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_false(hili_version_is_valid(others[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_are_ordered_by_their_numbers),
        cmocka_unit_test(what_git_appends_changes_no_version),
        cmocka_unit_test(a_commit_hash_is_no_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
