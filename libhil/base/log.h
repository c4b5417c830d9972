/* A user's log callback, as objects store it. */
#ifndef HILI_BASE_LOG_H
#define HILI_BASE_LOG_H

#include <hil/base.h>

typedef struct hili_logger {
    hil_log_fn fn; /* may be NULL */
    void *user;
} hili_logger;

void hili_log(const hili_logger *logger, hil_log_level level, const char *format, ...)
    HIL_PRINTF(3, 4);

#endif
