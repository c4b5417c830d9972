/* The language that stands in for firmware. */
#ifndef SIM_SCRIPT_H
#define SIM_SCRIPT_H

#include "sim.h"

#define MOST_ARGUMENTS 3
#define LARGEST_SCRIPT MIB

/* One argument with its variables filled in, and what its kind made of it. */
struct value {
    struct bytes bytes;
    const char *text; /* NULL if an optional argument was left out */
    nanos time;
    double number;
    size_t index; /* of a keyword, or of a label's statement */
};

struct verb {
    const char *name;
    /*
     * A letter for each argument: v variable, l label, k keyword, t time, n number, a amps,
     * w word, r the rest of the line, s a statement. Those after a ? may be left out.
     */
    const char *arguments;
    void (*run)(struct sim *sim, const struct value *values);
    const char *const *keywords;
};

/* `if A OP B STATEMENT` is two statements with one line number. */
struct statement {
    const struct verb *verb;
    uint32_t line;
    const char *arguments[MOST_ARGUMENTS];
};

struct script {
    struct bytes text;
    struct bytes statements;
    json_t *labels;
    char problem[256];
};

/* statements.c. Ends with a row without a name. */
extern const struct verb script_verbs[];

/* False, with `problem` set, if the text is no script. */
bool script_parse(struct script *script, const void *text, size_t size);
void script_free(struct script *script);
/* The statement at `index`, or NULL past the end. */
const struct statement *script_at(const struct script *script, size_t index);
/* Interprets `value->text` as the statement's nth argument. Returns NULL or what it must be. */
const char *script_convert(const struct script *script, const struct verb *verb, size_t n,
                           struct value *value);
/* The length of the variable's name that `text` starts with. */
size_t script_name_length(const char *text);
/* Reads and checks a script, and dies if it is wrong. */
struct bytes script_read_file(const char *path);

#endif
