/* Runs each target on its seeds, and on every input that once made it fail. */
#include "base/io.h"
#include "fuzz/target.h"
#include "unit.h"
#include <glob.h>
#include <stdlib.h>

static void replay(const fuzz_target *target, const char *path)
{
    hili_buffer input = {0}, report = {0};
    hil_error *error = NULL;
    assert_int_equal(hili_file_read(path, 1 << 20, &input, NULL), HIL_OK);
    hil_result result = fuzz_run(target, input.data, input.size, &report, &error);
    bool seed = strstr(strrchr(path, '/'), "/seed-");
    if (result != HIL_OK && (seed || hil_error_blame(error) != HIL_BLAME_USAGE))
        fail_msg("%s: %s", path, hil_error_message(error));
    assert_true(!seed || report.size > 0);
    hil_error_free(error);
    hili_buffer_free(&report);
    hili_buffer_free(&input);
}

static void seeds_are_taken_and_findings_do_no_harm(void **state)
{
    (void)state;
    for (size_t i = 0; i < fuzz_target_count; i++) {
        hili_buffer pattern = {0};
        glob_t found;
        hili_buffer_printf(&pattern, "%s/%s/*", getenv("HIL_FUZZ_INPUTS"), fuzz_targets[i].name);
        assert_int_equal(glob(hili_buffer_text(&pattern), 0, NULL, &found), 0);
        for (size_t file = 0; file < found.gl_pathc; file++)
            replay(&fuzz_targets[i], found.gl_pathv[file]);
        globfree(&found);
        hili_buffer_free(&pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_are_taken_and_findings_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
