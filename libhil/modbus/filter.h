/* Lists such as "request,device=1-3,function=3", which choose events for cursors and faults. */
#ifndef HILI_MODBUS_FILTER_H
#define HILI_MODBUS_FILTER_H

#include <hil/modbus/record.h>

enum { HILI_MODBUS_KINDS = HIL_MODBUS_EVENT_ECHO + 1 };

typedef struct hili_modbus_range {
    bool given;
    uint64_t low, high;
} hili_modbus_range;

/* Zeroed, it matches everything. */
typedef struct hili_modbus_filter {
    unsigned kinds, tables; /* sets of bits */
    hili_modbus_range device, function, registers;
    bool failed;
} hili_modbus_filter;

/* Takes one term. `value` is NULL if it has none. */
typedef hil_result hili_modbus_term_fn(void *into, const char *name, char *value,
                                       hil_error **error);

/* Calls `take` for each term of a list. A message starts with `what` and the list. */
hil_result hili_modbus_terms_parse(const char *text, const char *what, hili_modbus_term_fn *take,
                                   void *into, hil_error **error);
/* Reads a term's number, from `least` to `most`. */
hil_result hili_modbus_term_number(const char *name, const char *value, uint64_t least,
                                   uint64_t most, uint64_t *out, hil_error **error);
/* Takes a term that chooses requests. Gives HIL_ERR_NOT_FOUND, with no error, for any other. */
hil_result hili_modbus_filter_take(hili_modbus_filter *filter, const char *name, char *value,
                                   hil_error **error);
hil_result hili_modbus_filter_parse(const char *text, hili_modbus_filter *filter,
                                    hil_error **error);
bool hili_modbus_filter_matches(const hili_modbus_filter *filter, const hil_modbus_event *event);

#endif
