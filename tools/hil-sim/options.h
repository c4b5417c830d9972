/* Command lines, described by tables. */
#ifndef SIM_OPTIONS_H
#define SIM_OPTIONS_H

#include "util.h"

struct option_row {
    const char *name;
    /* Returns NULL, or what the value must be. NULL for a switch, whose target is a bool. */
    const char *(*take)(const char *value, void *target);
    void *target;
};

/* Dies on wrong usage. Returns the index of the first argument that is no option. */
int options_read(int argc, char **argv, const struct option_row *rows, size_t count);
_Noreturn void print_help(void);

const char *take_text(const char *value, void *target);
const char *take_uint(const char *value, void *target);
const char *take_chip(const char *value, void *target);
const char *take_flash_size(const char *value, void *target);

#endif
