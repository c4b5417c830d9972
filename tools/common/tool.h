/* What the hil-* tools share: options, signals, and the closing verdict. */
#ifndef TOOL_H
#define TOOL_H

#include <hil/rig/evidence.h>
#include <jansson.h>

/* Returns from the calling function unless `call` gives HIL_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        hil_result tried = (call);                                                                 \
        if (tried != HIL_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

typedef struct tool_list {
    const char **items;
    size_t count;
} tool_list;

typedef enum tool_value {
    TOOL_FLAG,     /* bool */
    TOOL_TEXT,     /* const char *; giving it twice with different values is an error */
    TOOL_LIST,     /* tool_list; may be repeated. tool_finish() frees it */
    TOOL_NUMBER,   /* uint32_t, as hil_number_parse() reads it */
    TOOL_DURATION, /* hil_time */
    TOOL_GROUP,    /* `target` is another table, and `help` its heading */
} tool_value;

/* One row of a table that ends with a zeroed row. Names match exactly, but for '_' against '-'. */
typedef struct tool_option {
    const char *name; /* without the dashes; aliases follow, each after a '|' */
    tool_value value;
    void *target;
    const char *value_name; /* for --help */
    const char *help;       /* NULL hides the row */
} tool_option;

/* An option that only some of a tool's commands take. */
typedef struct tool_use {
    const char *name;
    bool given;
    unsigned bits;
} tool_use;

typedef struct tool {
    /* Set by the tool. */
    const char *name;
    const char *usage;    /* --help prints it before the options */
    const char *examples; /* and this after them */
    bool
        records_data; /* `data` goes into the evidence: it never holds what was read from a flash */

    /* Set by tool_start(). */
    bool json, quiet, verbose;
    hil_cancel *cancel;     /* requested by each SIGINT, SIGTERM and SIGHUP */
    tool_list words;        /* the arguments that are not options, up to "--" */
    tool_list rest;         /* those after "--", followed by NULL */
    hil_error *error;       /* pass &tool->error to the library; it decides the verdict */
    json_t *data;           /* the result's "data" object */
    json_t *metadata;       /* and what to add to its "metadata" */
    hil_evidence *evidence; /* NULL until a board is touched; it gets the verdict */

    const tool_option *options;
    hil_time started;
    char *summary;
} tool;

/* Parses the command line, adding --json, --quiet, --verbose, --help and --version. Options may
 * stand anywhere. Returns false, with `error` set, on bad usage; exits after --help or --version.
 */
bool tool_start(tool *self, int argc, char **argv, const tool_option *options);
/* Prints the verdict, as one JSON line on stdout with --json, frees `self`'s parts and returns the
 * exit status. Without --json a summary goes to stdout and an error to stderr. */
int tool_finish(tool *self);

/* Opens `evidence`, if claiming a board has not. */
hil_result tool_keep_evidence(tool *self);
hil_result tool_out_of_memory(tool *self);
/* Sets a usage error and returns HIL_ERR_INVALID. */
hil_result tool_usage_error(tool *self, const char *format, ...) HIL_PRINTF(2, 3);
/* Refuses the first option that was given and has none of `command`'s bits. One that was ignored
 * would be a check that the user believes in and does not get. `uses` ends with a zeroed row. */
hil_result tool_refuse_strays(tool *self, const tool_use *uses, const char *command, unsigned bits);
/* Sets the summary of a success. */
void tool_summary(tool *self, const char *format, ...) HIL_PRINTF(2, 3);
/* json_loadb(), for any value. If memory is short it gives NULL, and the tool fails at its end. */
json_t *tool_json_parse(const char *text, size_t size, json_error_t *why);
/* The same for text from a hil_*_to_json() call, which it frees. NULL is taken as no memory. */
json_t *tool_json_take(char *text);
/* hil_text_printable(). If memory is short it gives NULL, and the tool fails at its end. */
char *tool_printable(const void *data, size_t size);
/* Stores JSON text from a hil_*_to_json() call as data[key], or with a NULL key merges it into
 * data. Frees `text`. */
void tool_add_json(tool *self, const char *key, char *text);
/* Prints a "ready" line of the verdict's shape, for a tool that goes on to serve. If nobody
 * can have read it, the tool has failed and is cancelled. */
void tool_ready(tool *self);
/* A hil_log_fn for stderr that obeys --quiet and --verbose. `user` is the tool. */
void tool_log(void *user, hil_log_level level, const char *message);
/* Whether `fd` is a terminal and NO_COLOR is unset. */
bool tool_colour(int fd);

#endif
