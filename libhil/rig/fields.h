/* Filling records from YAML, by tables of keys. */
#ifndef HILI_RIG_FIELDS_H
#define HILI_RIG_FIELDS_H

#include "rig/yaml.h"

/* Stores an entry's value, which is not null, at `into`. */
typedef hil_result hili_field_reader(hili_yaml *yaml, const hili_entry *entry, void *into);

/* One row of a table that ends with a zeroed row. */
typedef struct hili_field {
    const char *key;
    hili_field_reader *read;
    size_t offset; /* in the record; 0 for a reader that fills several of its members */
    bool required; /* the first row's value may also stand for the whole mapping, if it is so */
} hili_field;

/* Keys that start with "x-" are the user's own, and are skipped. */
hil_result hili_read_record(hili_yaml *yaml, const hili_entry *entry, const hili_field *fields,
                            void *record);
/* Reads a mapping of names to records of `size` bytes, whose first member is the name. */
hil_result hili_read_named(hili_yaml *yaml, const hili_entry *entry, hili_field_reader *read,
                           size_t size, const void **out, size_t *out_count);
/* Reads a list of strings. */
hil_result hili_read_list(hili_yaml *yaml, const hili_entry *entry, hili_field_reader *read,
                          const char *const **out, size_t *out_count);
/* The index of the value among `words`, which end with NULL. */
hil_result hili_read_choice(hili_yaml *yaml, const hili_entry *entry, const char *const *words,
                            unsigned *out);
/* Makes a path absolute, counting from the file's folder. */
hil_result hili_path_from_file(hili_yaml *yaml, const char *text, const char **out);

hili_field_reader hili_read_text;     /* const char * */
hili_field_reader hili_read_name;     /* const char *, fit for a selector and a file name */
hili_field_reader hili_read_path;     /* const char *, made absolute from the file's folder */
hili_field_reader hili_read_flag;     /* bool */
hili_field_reader hili_read_baud;     /* uint32_t */
hili_field_reader hili_read_duration; /* hil_time */
hili_field_reader hili_read_volts;    /* double */

#endif
