/* hil-flash's command line, in our spellings and esptool's. */
#ifndef FLASH_OPTIONS_H
#define FLASH_OPTIONS_H

#include "common/target.h"
#include <hil/board/boot.h>
#include <hil/esp.h>
#include <hil/format/arguments.h>

/* Each command takes some of these groups, and refuses the others. */
enum option_group {
    GROUP_LOADER = 1,
    GROUP_IMAGE = 2,
    GROUP_WRITE = 4,
    GROUP_BOOT = 8,
    GROUP_TABLE = 16,
    GROUP_PARTITION = 32,
    GROUP_DAMAGE = 64,
    GROUP_OTADATA = 128,
};

typedef struct flash_options {
    tool_target target;
    /* GROUP_LOADER */
    const char *chip, *before, *after, *flash_size, *stub_dir, *baud, *attempts, *timeout;
    const char *table_offset;
    bool no_stub, force, no_progress, silent;
    /* GROUP_IMAGE */
    const char *flash_mode, *flash_frequency;
    /* GROUP_WRITE */
    bool sacrificial, erase_all, write_all, compress, no_compress, skip_flashed, verify;
    bool trust_content;
    tool_list diff_with;
    /* GROUP_BOOT */
    tool_list until, fail_on, allow;
    const char *settle, *elf, *console_baud, *retries;
    bool regex, no_boot_check;
    /* GROUP_TABLE */
    const char *output;
    /* GROUP_PARTITION, GROUP_DAMAGE and GROUP_OTADATA */
    const char *partition, *mode, *seed, *state;

    hil_arguments *arguments;
    tool_option loader[16], image[3], write[10], boot[9], health[4], table[2];
    tool_option part[2], damage[3], otadata[2], all[11];
} flash_options;

/* Expands @files and calls tool_start(). */
bool options_parse(tool *self, flash_options *options, int argc, char **argv);
/* Call it after tool_finish(), which may quote the arguments. */
void options_free(flash_options *options);
/* Refuses any option that was given and is not in `groups`. */
hil_result options_allow(tool *self, const flash_options *options, unsigned groups,
                         const char *command);
/* Fills in what the command line left out from ESPTOOL_* and ESPBAUD. */
hil_result options_read_environment(tool *self, flash_options *options, unsigned groups);

/* Reads a 32-bit number, or leaves `*value` alone for NULL. `what` names it in an error. */
hil_result options_number(tool *self, const char *what, const char *text, uint32_t *value);
/* Whether `word` is `name`, with underscores for hyphens. */
bool options_spelled(const char *word, const char *name);

#endif
