#include "base/log.h"
#include "base/redact.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hili_log(const hili_logger *logger, hil_log_level level, const char *format, ...)
{
    if (!logger || !logger->fn)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hili_redact(message, strlen(message), false);
    logger->fn(logger->user, level, message);
}
