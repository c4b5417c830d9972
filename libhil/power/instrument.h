/* Messages to and from an instrument: over any hil_port, or a usbtmc node. */
#ifndef HILI_POWER_INSTRUMENT_H
#define HILI_POWER_INSTRUMENT_H

#include <hil/port.h>

typedef struct hili_instrument {
    hil_port *port; /* NULL on usbtmc */
    int usbtmc;
    bool open;
    char pending[512]; /* received and not yet taken; followed by a NUL */
    size_t size;
} hili_instrument;

bool hili_instrument_is_usbtmc(const char *uri);
hil_result hili_instrument_open(hili_instrument *instrument, const char *uri, uint32_t baud,
                                unsigned stop_bits, hil_deadline deadline, hil_error **error);
void hili_instrument_close(hili_instrument *instrument);
/* Drops whatever has arrived, which cannot be the reply to `text`, and sends it. */
hil_result hili_instrument_send(hili_instrument *instrument, const char *text,
                                hil_deadline deadline, hil_error **error);
/* Adds at least one byte to `pending`. A timeout or a cancel sets no error. */
hil_result hili_instrument_receive(hili_instrument *instrument, hil_deadline deadline,
                                   hil_error **error);
/* Moves the first line out of `pending`, without its ending. False if none is complete. */
bool hili_instrument_take_line(hili_instrument *instrument, char *line, size_t capacity);

#endif
