/* The command line, from a table of options. */
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "common/tool.h"

/* Fills the table's targets, `words` and `rest`. Goes on past an error, so that --json counts. */
void tool_parse_options(tool *self, int argc, char **argv, const tool_option *options);
void tool_print_options(const tool_option *options);
void tool_free_options(const tool_option *options);

#endif
