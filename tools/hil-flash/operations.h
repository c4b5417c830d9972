/* The commands that do one thing in one board's loader. */
#ifndef FLASH_OPERATIONS_H
#define FLASH_OPERATIONS_H

#include "options.h"

typedef struct operation operation;
typedef hil_result operation_fn(operation *self);

operation_fn operation_verify, operation_read, operation_erase_region, operation_erase_chip,
    operation_identify, operation_read_partition, operation_write_partition,
    operation_erase_partition;

/* Runs `action` on `words`, which the caller has counted, and leaves the loader. */
void operation_run(tool *self, flash_options *options, tool_list words, operation_fn *action);

#endif
