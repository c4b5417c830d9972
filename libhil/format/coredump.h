/* A core dump, as the stages of its reader fill it. The layouts are those of ESP-IDF's espcoredump
 * component. */
#ifndef HILI_FORMAT_COREDUMP_H
#define HILI_FORMAT_COREDUMP_H

#include "base/buffer.h"
#include "format/backtrace.h"
#include "format/digest.h"

#include <hil/format/coredump.h>

enum {
    HILI_TASKS_MAX = 1024,
    HILI_SPANS_MAX = 4096,
    HILI_TASK_REGISTERS_MAX = 40,

    HILI_NOTE_STATUS = 1,
    HILI_NOTE_CRASH = 677,
    HILI_NOTE_PANIC_TEXT = 679,
    HILI_NOTE_APP = 8266,

    /* Bytes into a status note. */
    HILI_STATUS_HANDLE = 24,
    HILI_STATUS_REGISTERS = 72,
    /* Words into its registers, as GDB lays them out for Xtensa. */
    HILI_XTENSA_A0 = 64,
    HILI_XTENSA_WORDS = 129,
};

typedef struct hili_task {
    hil_task task;
    char name[33];
    hil_register registers[HILI_TASK_REGISTERS_MAX];
} hili_task;

struct hil_coredump {
    hil_coredump_info info;
    hili_buffer core; /* an ELF core file; `memory` points into it */
    hili_memory memory;
    hili_task *tasks;
    hili_buffer reason;
    char elf_sha256[2 * HILI_SHA256_SIZE + 1];
};

/* Decodes dump `index` of a log or of bare base64 into `raw`, and tells the line where it starts.
 */
hil_result hili_coredump_from_text(const uint8_t *data, size_t size, size_t index, hili_buffer *raw,
                                   unsigned *line, hil_error **error);
/* Checks a raw dump, and fills `core` and what the header tells. */
hil_result hili_coredump_unwrap(hil_coredump *dump, const uint8_t *data, size_t size,
                                hil_error **error);
/* Fills `core` from the older format that is not ELF. `header` is the dump's own. */
hil_result hili_coredump_convert(hil_coredump *dump, const uint8_t *header, hili_span body,
                                 uint32_t segment_count, hil_error **error);
/* Reads the memory, the tasks and the panic's text out of `core`. */
hil_result hili_coredump_read_core(hil_coredump *dump, hil_error **error);
/* Works out the kind and the reason. */
void hili_coredump_explain(hil_coredump *dump);
/* A register by name, or `otherwise`. */
uint32_t hili_task_register(const hili_task *task, const char *name, uint32_t otherwise);

#endif
