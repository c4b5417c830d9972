#include "progress.h"
#include <stdio.h>
#include <unistd.h>

static void draw(void *user, hil_esp_phase phase, uint64_t done, uint64_t total)
{
    static const char full[] = "==============================";
    enum { WIDTH = sizeof full - 1 };
    progress *bar = user;
    hil_time now = hil_now();
    if (!total || (now - bar->drawn < 50 * HIL_MS && done < total))
        return;
    *bar = (progress){now, true};
    fprintf(stderr, "\r%-9s [%-*.*s] %3u%% of %u KiB\033[K", hil_esp_phase_name(phase), WIDTH,
            (int)(done * WIDTH / total), full, (unsigned)(done * 100 / total),
            (unsigned)((total + 1023) / 1024));
}

void progress_attach(progress *bar, const tool *self, const flash_options *options,
                     hil_esp_config *config)
{
    if (isatty(STDERR_FILENO) && !self->quiet && !options->no_progress)
        hil_esp_config_set_progress(config, draw, bar);
}

void progress_clear(progress *bar)
{
    if (bar->visible)
        fputs("\r\033[K", stderr);
    bar->visible = false;
}
