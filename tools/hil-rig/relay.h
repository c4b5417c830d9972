/* Copies a command's output to stdout without ever blocking, and remembers its last line. */
#ifndef HIL_RIG_RELAY_H
#define HIL_RIG_RELAY_H

#include <limits.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>

#define RESULT_MAX (4 << 20)

/* What is known of the output so far. */
typedef struct last_line {
    int write_error;       /* an errno from stdout */
    bool unterminated;     /* the output does not end with a newline */
    bool complete;         /* the next word starts another line */
    size_t size;           /* above RESULT_MAX if the line was cut there */
    char text[RESULT_MAX]; /* the last line that is not blank */
} last_line;

typedef struct relay {
    int from; /* -1 once it has ended */
    last_line *line;
    size_t sent, size;
    char chunk[PIPE_BUF]; /* what a pipe that polls ready takes at once */
} relay;

/* Gives the descriptor for the command's stdout, a terminal if ours is one; or -1. */
int relay_open(relay *self, last_line *line);
/* What to wait for before the next step. */
struct pollfd relay_wait(const relay *self);
/* Moves one chunk, or part of it. False if there is nothing to pass on at present. */
bool relay_step(relay *self);
/* Drops what is left, as if stdout had been closed. */
void relay_close(relay *self);

#endif
