/* Keywords as people spell them. */
#ifndef HILI_MODBUS_NAMES_H
#define HILI_MODBUS_NAMES_H

#include <hil/modbus/line.h>

enum { HILI_MODBUS_KEY_SIZE = 64 };

/* Reduces text to its letters and digits, in lower case: "Word Order" gives "wordorder". */
void hili_modbus_key(const char *text, size_t size, char key[HILI_MODBUS_KEY_SIZE]);
/* The index of the entry, a list of keys with a space between them, that has the key of `text`;
 * or -1. Entries may be NULL. */
int hili_modbus_lookup(const char *text, const char *const *entries, size_t count);
/* The one table that a title or heading such as "3.1 Input registers (FC04)" names, or -1. */
int hili_modbus_table_in(const char *text, size_t size);

#endif
