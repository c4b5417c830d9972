#include "unit.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void replacing_a_file_keeps_its_mode_and_links_to_it(void **state)
{
    (void)state;
    char path[] = "/tmp/hil-test-XXXXXX";
    char link[64];
    close(mkstemp(path));
    snprintf(link, sizeof link, "%s.link", path);
    assert_int_equal(symlink(path, link), 0);
    assert_int_equal(hil_file_write(link, "new", 3, NULL), HIL_OK);

    void *data;
    size_t size;
    struct stat status;
    assert_int_equal(hil_file_read(path, 3, &data, &size, NULL), HIL_OK);
    assert_int_equal(size, 3);
    assert_string_equal(data, "new");
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    free(data);
    unlink(link);
    unlink(path);
}

static void an_endless_file_is_refused_at_the_limit(void **state)
{
    (void)state;
    void *data;
    size_t size;
    hil_error *error = NULL;
    assert_fails(hil_file_read("/dev/zero", 1 << 20, &data, &size, &error), error, HIL_ERR_LIMIT,
                 HIL_BLAME_USAGE, "1048576");
}

static void a_full_disk_is_the_rigs_fault_and_a_bad_path_the_users(void **state)
{
    (void)state;
    hil_error *error = NULL;
    assert_fails(hil_file_write("/dev/full", "x", 1, &error), error, HIL_ERR_IO, HIL_BLAME_RIG,
                 "/dev/full");
    assert_fails(hil_file_write("/no/such/folder", "x", 1, &error), error, HIL_ERR_NOT_FOUND,
                 HIL_BLAME_USAGE, "/no/such/folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replacing_a_file_keeps_its_mode_and_links_to_it),
        cmocka_unit_test(an_endless_file_is_refused_at_the_limit),
        cmocka_unit_test(a_full_disk_is_the_rigs_fault_and_a_bad_path_the_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
