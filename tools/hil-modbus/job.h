/* One run of hil-modbus. */
#ifndef HIL_MODBUS_JOB_H
#define HIL_MODBUS_JOB_H

#include "common/target.h"
#include <hil/modbus.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define REFUSE(error, ...)                                                                         \
    (hil_error_set(error, HIL_ERR_INVALID, HIL_BLAME_USAGE, __VA_ARGS__), HIL_ERR_INVALID)

enum { MOST_VALUES = 2000, LONGEST_LINE = 16384 };

typedef struct computer computer;

/* Times and retries that were not given are negative and UINT32_MAX. */
typedef struct job {
    tool tool;
    tool_target target;
    const char *bus_name, *parity, *echo, *rs485, *gaps, *capture;
    uint32_t baud, stop_bits, de_before, de_after;
    hil_time turnaround, latency;

    tool_list addresses, faults, computes;
    const char *map_path, *addressing, *word_order, *identity;
    const char *until, *fail_on;
    uint32_t retries, rounds;
    hil_time timeout, interval, tolerance, compute_limit;
    bool control, multiple;

    bool chosen[HIL_MODBUS_MAX_ADDRESS + 1]; /* from `addresses` */
    bool printing;                           /* every event goes to stdout */
    hil_modbus_map *map;
    hil_modbus_config *config;
    hil_port *ports[2];
    hil_modbus_bus *bus;
    hil_modbus_master *master;
    computer *computers;
    FILE *log;
    char input[LONGEST_LINE]; /* the part of a command that has come */
    size_t input_size;
} job;

/* line.c */
hil_result load_map(job *self, const char *path);
hil_result read_addresses(job *self);
/* Leases and opens `count` ports, and makes `config`. */
hil_result open_line(job *self, size_t count);
/* Puts the line's events in the evidence. */
hil_result keep_record(job *self, hil_modbus_record *record);
/* Shows an event with --verbose or if `always`, and adds it to --log. */
hil_result report_event(job *self, const hil_modbus_event *event, bool always);

/* values.c: registers as users name them, on the bus if there is one, else through the master. */
typedef struct place {
    const hil_modbus_point *point; /* NULL unless it was named */
    hil_modbus_table table;
    unsigned start;
    size_t count;
} place;

hil_deadline reply_deadline(const job *self);
/* Reads "TABLE START [COUNT]" or a map's "NAME". */
hil_result take_range(const job *self, unsigned address, tool_list words, place *out,
                      hil_error **error);
/* Takes the same words, and sets `values` and, for a name, `value` in `into`. */
hil_result get_values(job *self, unsigned address, tool_list words, json_t *into,
                      hil_error **error);
/* "TABLE START VALUE..." or "NAME VALUE". */
hil_result set_values(job *self, unsigned address, tool_list words, hil_error **error);
/* Fills the place's `count` values from as many words, or for a named one from a single word. */
hil_result read_values(const place *at, tool_list words, uint16_t *values, hil_error **error);
/* Cuts a line into words in place, up to `capacity`. Quotes keep spaces. False if there are more.
 */
bool split_words(char *line, tool_list *words, size_t capacity);

/* control.c: serves the commands that stdin has. Sets `ended` at its end. */
hil_result serve_commands(job *self, bool *ended);
/* compute.c */
hil_result add_computers(job *self);
void free_computers(computer *first);

hil_result run_serve(job *self, tool_list words);
hil_result run_monitor(job *self, tool_list words);
hil_result run_read(job *self, tool_list words);
hil_result run_write(job *self, tool_list words);
hil_result run_request(job *self, tool_list words);
hil_result run_selftest(job *self, tool_list words);

#endif
