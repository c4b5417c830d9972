#include "fuzz/target.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>

const fuzz_target fuzz_targets[] = {
    {"slip", fuzz_slip},
    {"rfc2217", fuzz_rfc2217},
    {"modbus", fuzz_modbus},
    {"image", fuzz_image},
    {"partitions", fuzz_partitions},
    {"otadata", fuzz_otadata},
    {"nvs", fuzz_nvs},
    {"hex", fuzz_hex},
    {"coredump", fuzz_coredump},
    {"crash", fuzz_crash},
    {"unity", fuzz_unity},
    {"rig", fuzz_rig},
    {"map", fuzz_map},
};
const size_t fuzz_target_count = COUNT(fuzz_targets);

const fuzz_target *fuzz_find(const char *name)
{
    for (size_t i = 0; name && i < fuzz_target_count; i++)
        if (strcmp(fuzz_targets[i].name, name) == 0)
            return &fuzz_targets[i];
    return NULL;
}

void fuzz_abort(const char *file, int line, const char *property)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

hil_result fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size,
                    hili_buffer *report, hil_error **error)
{
    uint8_t *copy = malloc(MAX(size, 1));
    if (!copy)
        return FAIL_MEMORY(error);
    if (size)
        memcpy(copy, data, size);
    hil_result result = target->run(copy, size, report, error);
    free(copy);
    if (result == HIL_OK && report->failed)
        result = FAIL_MEMORY(error);
    MUST((result == HIL_OK) == (*error == NULL));
    MUST(result == HIL_OK || (*hil_error_message(*error) && hil_error_blame(*error)));
    return result;
}

hil_result fuzz_add_text(hili_buffer *report, hil_result result, char **text)
{
    if (result == HIL_OK) {
        hili_buffer_add(report, *text, strlen(*text));
        free(*text);
    }
    return result;
}

hil_result fuzz_in_pieces(hil_result (*run)(const uint8_t *data, size_t size, size_t piece,
                                            hili_buffer *report, hil_error **error),
                          const uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    TRY(run(data, size, size, report, error));
    hili_buffer again = {0};
    hil_result result = run(data, size, 1 + size % 13, &again, error);
    if (result == HIL_OK && !report->failed && !again.failed)
        MUST(again.size == report->size &&
             memcmp(hili_buffer_text(&again), hili_buffer_text(report), again.size) == 0);
    hili_buffer_free(&again);
    return result;
}

fuzz_file fuzz_file_of(const uint8_t *data, size_t size)
{
    fuzz_file file = {.fd = memfd_create("input", MFD_CLOEXEC)};
    MUST(pwritev(file.fd, &(struct iovec){(void *)data, size}, 1, 0) == (ssize_t)size);
    snprintf(file.path, sizeof file.path, "/dev/fd/%d", file.fd);
    return file;
}
