#include "modbus/rig.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char sample[] =
    "Meter\nName;Slave;Register (hex);Address;Type;Size;Order;Scale;Value;R/W\n"
    "a;1;0;40001;float32;2;CDAB;;\"1.234,5\";R\n"
    "b;1;2;40003;int64;4;ABCD;1;-1;RW\n"
    "c;2;0;30001;int16;1;;0,1;-12,5;R\n"
    "d;2;a;40011;string[6];3;;;\"x\"\"y\";R\n"
    "e;2;0;00001;bool;8;;;;RW\n";

static hil_result load(const char *text, size_t size, hil_modbus_map **map, hil_error **error)
{
    int fd = memfd_create("map", 0);
    assert_int_equal(write(fd, text, size), size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    hil_result result = hil_modbus_map_load(path, HIL_MODBUS_ADDRESSING_UNSTATED,
                                            HIL_MODBUS_ORDER_UNSTATED, map, error);
    close(fd);
    return result;
}

static void a_named_row_codes_its_values(void **state)
{
    (void)state;
    hil_modbus_map *map;
    const hil_modbus_point *point;
    hil_error *error = NULL;
    assert_int_equal(load(sample, strlen(sample), &map, NULL), HIL_OK);
    assert_int_equal(hil_modbus_map_find(map, 2, "C", &point, NULL), HIL_OK);
    assert_int_equal(point->initial[0], 0xff83);
    uint16_t value;
    double back;
    assert_int_equal(hil_modbus_point_encode(point, 0.3, &value, 1, NULL), HIL_OK);
    assert_int_equal(hil_modbus_point_decode(point, &value, 1, &back, NULL), HIL_OK);
    assert_true(value == 3 && back == 0.3);
    assert_fails(hil_modbus_point_encode(point, 3276.8, &value, 1, &error), error, HIL_ERR_INVALID,
                 HIL_BLAME_USAGE, "int16 cannot hold 3276.8 at this scale");
    hil_modbus_map_free(map);
}

static void a_damaged_map_loads_or_is_refused_as_bad_usage(void **state)
{
    (void)state;
    static const char letters[] = ";,\"\n\t .-0149x[(#\xe2";
    uint64_t random = 1;
    unsigned loaded = 0;
    for (int round = 0; round < 2000; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (unsigned edits = 1 + pick(&random, 3); edits; edits--)
            text[pick(&random, sizeof text - 1)] = letters[pick(&random, sizeof letters - 1)];
        hil_modbus_map *map = NULL;
        hil_error *error = NULL;
        char *json = NULL;
        if (load(text, round % 8 ? sizeof text - 1 : pick(&random, sizeof text), &map, &error) ==
            HIL_OK)
            loaded += hil_modbus_map_to_json(map, &json, NULL) == HIL_OK;
        else
            assert_int_equal(hil_error_blame(error), HIL_BLAME_USAGE);
        free(json);
        hil_error_free(error);
        hil_modbus_map_free(map);
    }
    assert_in_range(loaded, 100, 1900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_row_codes_its_values),
        cmocka_unit_test(a_damaged_map_loads_or_is_refused_as_bad_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
