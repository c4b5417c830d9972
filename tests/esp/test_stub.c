#include "esp/stub.h"
#include "unit.h"
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define STUBS "/esptool/targets/stub_flasher/"
#define VENV "venv [1]/lib/python3.12/site-packages" STUBS
/* No installed esptool has a stub of this name. */
#define CHIP "esp99"

static const char stub_text[] = "{\"entry\": 12, \"text\": \"AQIDBA==\", \"text_start\": 8,"
                                " \"data\": \"BQY=\", \"data_start\": 64}";

static void put(const char *path, const char *text)
{
    char folder[256];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    assert_int_equal(hil_file_write(path, text, strlen(text), NULL), HIL_OK);
}

static void assert_found(const char *folder, const char *ending)
{
    char *path = NULL;
    assert_int_equal(hili_stub_search(folder, CHIP, &path, NULL), HIL_OK);
    assert_true(ending ? path && strstr(path, ending) : !path);
    free(path);
}

static int enter_folder(void **state)
{
    char *folder = *state = strdup("/tmp/hil-stub-XXXXXX");
    unsetenv("HIL_STUB_DIR");
    return !mkdtemp(folder) || chdir(folder) || setenv("HOME", folder, 1) || setenv("PATH", "", 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int leave_folder(void **state)
{
    int failed = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static void the_esptool_on_the_path_is_followed_to_its_environment(void **state)
{
    (void)state;
    put(VENV "1/" CHIP ".json", stub_text);
    put("venv [1]/bin/esptool.py", "");
    assert_found(NULL, NULL);
    assert_int_equal(mkdir("links", 0700) || symlink("../venv [1]/bin/esptool.py", "links/esptool"),
                     0);
    setenv("PATH", "missing::links", 1);
    assert_found(NULL, VENV "1/");
}

static void the_new_stub_is_preferred_unless_it_is_a_preview(void **state)
{
    (void)state;
    put("stubs/1/" CHIP ".json", stub_text);
    put("stubs/2/" CHIP ".json", stub_text);
    put("stubs/2/README.md", "released at .../releases/tag/v1.2.2");
    assert_found("stubs", "stubs/2/");
    put("stubs/2/README.md", "released at .../releases/tag/v0.1.0");
    assert_found("stubs", "stubs/1/");
}

static void esp_idf_is_found_unless_a_folder_is_named(void **state)
{
    (void)state;
    put(".espressif/python_env/idf5.1_py3.10_env/lib/python3.10/site-packages" STUBS
        "stub_flasher_99.json",
        stub_text);
    assert_found(NULL, "idf5.1_py3.10_env");
    setenv("HIL_STUB_DIR", ".", 1);
    assert_found(NULL, NULL);

    char *path;
    hil_error *error = NULL;
    setenv("HIL_STUB_DIR", "missing", 1);
    assert_fails(hili_stub_search(NULL, CHIP, &path, &error), error, HIL_ERR_NOT_FOUND,
                 HIL_BLAME_USAGE, "HIL_STUB_DIR");
}

static void a_stub_is_decoded_and_a_damaged_one_named(void **state)
{
    (void)state;
    hili_stub stub = {0};
    put(CHIP ".json", stub_text);
    assert_int_equal(hili_stub_load(".", CHIP, &stub, NULL), HIL_OK);
    assert_int_equal(stub.segments[0].bytes.size, 4);
    assert_memory_equal(stub.segments[0].bytes.data, "\1\2\3\4", 4);
    assert_int_equal(stub.segments[1].bytes.size, 2);
    assert_int_equal(stub.segments[1].address, 64);
    hili_stub_free(&stub);

    const char *const damaged[] = {"", "[]", "{\"entry\": 1, \"text_start\": 1, \"text\": \"\"}",
                                   "{\"entry\": 1, \"text_start\": 1, \"text\": \"?!?!\"}"};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        hil_error *error = NULL;
        put(CHIP ".json", damaged[i]);
        assert_fails(hili_stub_load(".", CHIP, &stub, &error), error, HIL_ERR_INVALID,
                     HIL_BLAME_USAGE, CHIP ".json is not a flasher stub");
        hili_stub_free(&stub);
    }
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_esptool_on_the_path_is_followed_to_its_environment),
        IN_FOLDER(the_new_stub_is_preferred_unless_it_is_a_preview),
        IN_FOLDER(esp_idf_is_found_unless_a_folder_is_named),
        IN_FOLDER(a_stub_is_decoded_and_a_damaged_one_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
