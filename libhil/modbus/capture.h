/* Events as a pcapng file. */
#ifndef HILI_MODBUS_CAPTURE_H
#define HILI_MODBUS_CAPTURE_H

#include <hil/modbus/record.h>

/* Zeroed, or once a write has failed, it is closed and ignores events. */
typedef struct hili_modbus_capture {
    char *path;
    int fd;
    hil_time epoch; /* the wall clock less the monotonic one */
} hili_modbus_capture;

hil_result hili_modbus_capture_open(hili_modbus_capture *capture, const char *path,
                                    hil_error **error);
hil_result hili_modbus_capture_add(hili_modbus_capture *capture, const hil_modbus_event *event,
                                   hil_error **error);
void hili_modbus_capture_close(hili_modbus_capture *capture);

#endif
