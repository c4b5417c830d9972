/* What the Modbus tests share. */
#ifndef TESTS_MODBUS_RIG_H
#define TESTS_MODBUS_RIG_H

#include "unit.h"
#include <hil/modbus.h>

/* Opens a pty as a port, and gives its far end. */
int open_pty(hil_port **port);
/* A seeded number below `limit`. */
unsigned pick(uint64_t *state, unsigned limit);

#endif
