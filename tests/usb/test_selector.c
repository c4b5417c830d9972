#include "base/util.h"
#include "unit.h"
#include "usb/selector.h"
#include <stdlib.h>
#include <string.h>

static void each_spelling_of_a_place_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *uri;
        hil_usb_location place;
    } cases[] = {
        {"usb:1-2", {"1-2", -1, -1}},           {"usb:12-10.3.4?timeout=1", {"12-10.3.4", -1, -1}},
        {"usb:1-2.3:1", {"1-2.3", 1, -1}},      {"usb:1-2.3:2.0", {"1-2.3", 0, -1}},
        {"usb:4-2:1.0-port7", {"4-2", 0, 7}},   {"usb:port=7,path=4-2,interface=0", {"4-2", 0, 7}},
        {"socket://127.0.0.1:1", {"", -1, -1}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        hil_usb_location place = {0};
        assert_int_equal(hil_usb_locate(cases[i].uri, &place, NULL), HIL_OK);
        assert_string_equal(place.path, cases[i].place.path);
        assert_int_equal(place.interface, cases[i].place.interface);
        assert_int_equal(place.port_number, cases[i].place.port_number);
    }
}

static void what_could_pick_the_wrong_port_is_refused(void **state)
{
    (void)state;
    static const char *const selectors[] = {
        "usb:",
        "usb:1",
        "usb:1-",
        "usb:1-2.",
        "usb:1-02",
        "usb:1-2,",
        "usb:1-2:",
        "usb:1-2:1.0-p",
        "usb:1-2:256",
        "usb:1-2/../3",
        "usb:1-2,1-3",
        "usb:1-2,path=1-3",
        "usb:vid=10000",
        "usb:id=303a",
        "usb:port=-1",
        "usb-serial:",
        "usb-serial:A%00",
        "usb-serial:A,serial=B",
        "usb:driver=",
        "usb:1-2:0,interface=1",
    };
    for (size_t i = 0; i < COUNT(selectors); i++) {
        hili_usb_selector parsed;
        if (hili_usb_selector_parse(selectors[i], &parsed, NULL) != HIL_ERR_INVALID)
            fail_msg("%s was accepted", selectors[i]);
    }
}

static void any_mix_of_terms_is_refused_or_restricts_something(void **state)
{
    (void)state;
    static const char *const parts[] = {"1",
                                        "-",
                                        ".",
                                        ":",
                                        ",",
                                        "%",
                                        "%2",
                                        "0",
                                        "-port",
                                        "id=",
                                        "serial=",
                                        "driver=",
                                        "1-2.3.4.5.6.7"};
    unsigned seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char text[256];
        char *end = stpcpy(text, "usb:");
        for (int count = rand_r(&seed) % 8; count > 0; count--)
            end = stpcpy(end, parts[(size_t)rand_r(&seed) % COUNT(parts)]);
        hili_usb_selector got;
        if (hili_usb_selector_parse(text, &got, NULL) != HIL_OK)
            continue;
        accepted++;
        assert_true(got.location.path[0] || got.serial[0] || got.driver[0] || got.vid >= 0);
    }
    assert_in_range(accepted, 1000, 19000);
}

static void a_path_lies_within_its_hubs_but_not_a_like_named_port(void **state)
{
    (void)state;
    assert_true(hil_usb_path_within("1-1.2", "1-1.2"));
    assert_true(hil_usb_path_within("1-1.2", "1-1"));
    assert_true(hil_usb_path_within("1-1.2", "1"));
    assert_false(hil_usb_path_within("1-10", "1-1"));
    assert_false(hil_usb_path_within("11-1", "1"));
    assert_false(hil_usb_path_within("1-1", "1-1.2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_of_a_place_is_read),
        cmocka_unit_test(what_could_pick_the_wrong_port_is_refused),
        cmocka_unit_test(any_mix_of_terms_is_refused_or_restricts_something),
        cmocka_unit_test(a_path_lies_within_its_hubs_but_not_a_like_named_port),
    };
    return cmocka_run_group_tests_name("selector", tests, NULL, NULL);
}
