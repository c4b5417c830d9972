/* Each parser behind one signature, for libFuzzer, for the replay and for the fault sweep. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "base/buffer.h"
#include "base/util.h"

/* Parses `data`, which it may change, and appends all that it found to `report`. */
typedef hil_result fuzz_fn(uint8_t *data, size_t size, hili_buffer *report, hil_error **error);

typedef struct fuzz_target {
    const char *name; /* also that of its folder in inputs/ */
    fuzz_fn *run;
} fuzz_target;

extern const fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;
/* NULL if there is none. */
const fuzz_target *fuzz_find(const char *name);
/* Runs a target on a copy of `data`, and aborts unless its result and its error agree. */
hil_result fuzz_run(const fuzz_target *target, const uint8_t *data, size_t size,
                    hili_buffer *report, hil_error **error);

/* Aborts unless a property holds. */
#define MUST(property) ((property) ? (void)0 : fuzz_abort(__FILE__, __LINE__, #property))
_Noreturn void fuzz_abort(const char *file, int line, const char *property);

/* Appends and frees the text that a call with this `result` made. */
hil_result fuzz_add_text(hili_buffer *report, hil_result result, char **text);
/* Aborts unless `run` reports the same for `data` whole as for `data` in small pieces. */
hil_result fuzz_in_pieces(hil_result (*run)(const uint8_t *data, size_t size, size_t piece,
                                            hili_buffer *report, hil_error **error),
                          const uint8_t *data, size_t size, hili_buffer *report, hil_error **error);

/* A file in memory, for parsers that take a path. close() frees it. */
typedef struct fuzz_file {
    int fd;
    char path[32];
} fuzz_file;
fuzz_file fuzz_file_of(const uint8_t *data, size_t size);

fuzz_fn fuzz_slip, fuzz_rfc2217, fuzz_modbus;                                         /* wire.c */
fuzz_fn fuzz_image, fuzz_partitions, fuzz_otadata, fuzz_nvs, fuzz_hex, fuzz_coredump; /* flash.c */
fuzz_fn fuzz_crash, fuzz_unity, fuzz_rig, fuzz_map;                                   /* text.c */

#endif
