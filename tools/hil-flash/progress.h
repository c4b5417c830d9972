/* A progress bar on a terminal. */
#ifndef FLASH_PROGRESS_H
#define FLASH_PROGRESS_H

#include "options.h"

typedef struct progress {
    hil_time drawn;
    bool visible;
} progress;

/* Has `config` draw the bar, if stderr is a terminal and the options allow. */
void progress_attach(progress *bar, const tool *self, const flash_options *options,
                     hil_esp_config *config);
void progress_clear(progress *bar);

#endif
