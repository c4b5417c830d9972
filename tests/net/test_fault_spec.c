#include "base/util.h"
#include "net/fault_spec.h"
#include "unit.h"

static hili_net_fault_spec parse(const char *text)
{
    hili_net_fault_spec spec;
    assert_int_equal(hili_net_fault_parse(text, &spec, NULL), HIL_OK);
    return spec;
}

static void a_fault_reads_the_same_in_any_case_and_spacing(void **state)
{
    (void)state;
    const char *const texts[] = {"half-open=2K,dir=up,times=3,for=250ms",
                                 " Half_Open = 0x800 , FOR=0.25, times=3 ,dir = UP\r\n"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        hili_net_fault_spec spec = parse(texts[i]);
        assert_int_equal(spec.kind, NET_HALF_OPEN);
        assert_int_equal(spec.amount, 2048);
        assert_int_equal(spec.times, 3);
        assert_int_equal(spec.span, 250 * HIL_MS);
        assert_true(spec.directions[HIL_PROXY_UP] && !spec.directions[HIL_PROXY_DOWN]);
    }
}

static void a_byte_count_is_downwards_and_all_else_is_both_ways(void **state)
{
    (void)state;
    assert_false(parse("stall=0").directions[HIL_PROXY_UP]);
    assert_false(parse("tls-stall").directions[HIL_PROXY_UP]);
    assert_true(parse("stall").directions[HIL_PROXY_UP]);
    assert_true(parse("latency=1ms").directions[HIL_PROXY_UP]);
}

static void a_bad_fault_is_refused_with_its_cause(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"", "must start with"},
        {"latency", "needs a time"},
        {"latency=0", "more than 0"},
        {"bandwidth=0", "above 0"},
        {"reset=-1", "reset=-1"},
        {"reset=", "reset="},
        {"refuse=3", "takes no value"},
        {"reset,for=1s", "over at once"},
        {"refuse,dir=up", "no meaning"},
        {"stall,dir=in", "dir is down"},
        {"stall,times", "above 0"},
        {"stall,reset", "by itself"},
        {NULL, "is a text"},
    };
    hil_error *error = NULL;
    hili_net_fault_spec spec;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_fails(hili_net_fault_parse(cases[i][0], &spec, &error), error, HIL_ERR_INVALID,
                     HIL_BLAME_USAGE, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_reads_the_same_in_any_case_and_spacing),
        cmocka_unit_test(a_byte_count_is_downwards_and_all_else_is_both_ways),
        cmocka_unit_test(a_bad_fault_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
