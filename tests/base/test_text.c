#include "base/text.h"
#include "base/util.h"
#include "unit.h"
#include <stdlib.h>

static void durations_are_read_as_users_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        hil_time span;
    } good[] = {{"250ms", 250 * HIL_MS}, {"10s", 10 * HIL_SECOND}, {"2m", 120 * HIL_SECOND},
                {"1.5", 1500 * HIL_MS},  {"750us", 750 * HIL_US},  {"0", 0},
                {"3 S", 3 * HIL_SECOND}, {"1h", 3600 * HIL_SECOND}};
    static const char *const bad[] = {"", "s", "-1", "1e3", "nan", "inf", "0x10", "1,5s", "10x"};
    hil_time span;
    hil_error *error = NULL;
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_int_equal(hil_duration_parse(good[i].text, &span, NULL), HIL_OK);
        assert_int_equal(span, good[i].span);
    }
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_fails(hil_duration_parse(bad[i], &span, &error), error, HIL_ERR_INVALID,
                     HIL_BLAME_USAGE, "not a duration");
    assert_fails(hil_duration_parse("99999999999h", &span, &error), error, HIL_ERR_LIMIT,
                 HIL_BLAME_USAGE, "year");
}

static void numbers_are_never_octal_negative_or_wrapped(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint64_t value;
    } good[] = {
        {"010", 10}, {"0X1000", 4096}, {"4k", 4096}, {"4MB", 4 << 20}, {"0xffffffff", UINT32_MAX}};
    static const char *const bad[] = {"",      "-1",          " 1",  "0x",
                                      "4096M", "0x100000000", "1.5", "99999999999999999999"};
    uint64_t value;
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_int_equal(hil_number_parse(good[i].text, UINT32_MAX, &value, NULL), HIL_OK);
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_int_equal(hil_number_parse(bad[i], UINT32_MAX, &value, NULL), HIL_ERR_INVALID);
}

static void any_bytes_become_printable_text(void **state)
{
    (void)state;
    static const char bytes[] = "a\0\x1b[0m\xff\xc3\xa9\t\n\xed\xa0\x80\xc0\xaf\xc3";
    char *text;
    assert_int_equal(hil_text_printable(bytes, sizeof bytes - 1, &text, NULL), HIL_OK);
    assert_string_equal(text, "a\\x00\\x1b[0m\\xff\xc3\xa9\t\n\\xed\\xa0\\x80\\xc0\\xaf\\xc3");
    free(text);
}

static void only_a_close_word_is_suggested(void **state)
{
    (void)state;
    static const char *const keys[] = {"chip", "port", "console"};
    assert_int_equal(hili_text_nearest("consol", keys, COUNT(keys)), 2);
    assert_int_equal(hili_text_nearest("Port", keys, COUNT(keys)), 1);
    assert_int_equal(hili_text_nearest("voltage", keys, COUNT(keys)), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_are_read_as_users_type_them),
        cmocka_unit_test(numbers_are_never_octal_negative_or_wrapped),
        cmocka_unit_test(any_bytes_become_printable_text),
        cmocka_unit_test(only_a_close_word_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
