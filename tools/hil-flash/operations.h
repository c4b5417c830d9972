/* The commands that do one thing in one board's loader. */
#ifndef FLASH_OPERATIONS_H
#define FLASH_OPERATIONS_H

#include "options.h"
#include "progress.h"

typedef struct operation {
    tool *tool;
    hil_error **error;
    flash_options *options;
    const char *const *words;
    size_t word_count;
    hil_deadline deadline;
    progress bar;

    /* operation_run() frees these. */
    hil_esp_config *config;
    hil_esp *esp;
    hil_plan *plan;
    void *data;
    size_t size;
} operation;

typedef hil_result operation_fn(operation *self);

operation_fn operation_verify, operation_read, operation_erase_region, operation_erase_chip,
    operation_identify, operation_read_partition, operation_write_partition,
    operation_erase_partition;

/* stored.c */
operation_fn operation_corrupt, operation_read_nvs, operation_read_otadata, operation_set_otadata;

/* Each action calls this once it has found its arguments good. */
hil_result operation_enter(operation *self);
/* And this before it changes the flash. */
void operation_note_erase(const operation *self);

/* Runs `action` on `words`, which the caller has counted, and leaves the loader. */
void operation_run(tool *self, flash_options *options, tool_list words, operation_fn *action);

#endif
