/* The thread that runs users' callbacks, so that the bus can give up on one. */
#ifndef HILI_MODBUS_WORKER_H
#define HILI_MODBUS_WORKER_H

#include <hil/modbus/bus.h>

typedef struct hili_modbus_worker hili_modbus_worker;

typedef struct hili_modbus_hook {
    hil_modbus_access range;
    hil_time limit;
    hil_modbus_callback callback;
    void *user;
} hili_modbus_hook;

hil_result hili_modbus_worker_new(hili_modbus_worker **out, hil_error **error);
/* Waits for a running callback, unless this is called from it. */
void hili_modbus_worker_free(hili_modbus_worker *worker);
/* Runs the hook on `values` and gives what it returned. After HIL_ERR_TIMEOUT or _CANCELLED it may
 * still be running, but on a copy. One thread calls this. */
hil_result hili_modbus_worker_run(hili_modbus_worker *worker, const hili_modbus_hook *hook,
                                  const hil_modbus_access *access, uint16_t *values, int *out,
                                  hil_deadline deadline);

#endif
