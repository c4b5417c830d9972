/* libFuzzer's entry. $HIL_FUZZ_TARGET names the parser. */
#include "fuzz/target.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT: libFuzzer's name */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) /* NOLINT */
{
    const fuzz_target *target = fuzz_find(getenv("HIL_FUZZ_TARGET"));
    MUST(target);
    hili_buffer report = {0};
    hil_error *error = NULL;
    hil_result result = fuzz_run(target, data, size, &report, &error);
    /* libFuzzer itself stops at a huge allocation, so this one would be a false message. */
    MUST(result != HIL_ERR_NO_MEMORY);
    MUST(result == HIL_OK || hil_error_blame(error) == HIL_BLAME_USAGE);
    hil_error_free(error);
    hili_buffer_free(&report);
    return 0;
}
