/* Between the SCPI server (scpi.c) and the commands that it runs (supply.c). */
#ifndef SIM_SCPI_H
#define SIM_SCPI_H

#include "sim.h"

enum scpi_error {
    SCPI_MISSING_PARAMETER = -109,
    SCPI_UNDEFINED_HEADER = -113,
    SCPI_OUT_OF_RANGE = -222,
    SCPI_ILLEGAL_VALUE = -224,
    SCPI_QUEUE_OVERFLOW = -350,
    SCPI_INPUT_OVERRUN = -363,
};

struct request {
    struct sim *sim;
    struct scpi_client *client;
    char *arguments;
    struct bytes *reply;
};

struct scpi_command {
    const char *pattern; /* as manuals write it: [SOURce]:VOLTage? */
    void (*run)(struct request *request);
    const char *fixed_reply;
};

/* Ends with a row without a pattern. */
extern const struct scpi_command scpi_commands[];

void scpi_reply(struct request *request, const char *format, ...) PRINTF(2, 3);
void scpi_fail(struct scpi_client *client, enum scpi_error code, const char *text);

#endif
