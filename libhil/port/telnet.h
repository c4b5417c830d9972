/* The client's side of Telnet (RFC 854) with the COM-PORT option (RFC 2217), on bytes alone. */
#ifndef HILI_PORT_TELNET_H
#define HILI_PORT_TELNET_H

#include "base/buffer.h"

typedef enum hili_com_command {
    HILI_COM_BAUD = 1,
    HILI_COM_DATA_SIZE = 2,
    HILI_COM_PARITY = 3,
    HILI_COM_STOP_SIZE = 4,
    HILI_COM_CONTROL = 5,
    HILI_COM_COMMANDS = 6,
} hili_com_command;

/* Values of HILI_COM_CONTROL. */
enum { HILI_NO_FLOW_CONTROL = 1, HILI_DTR_ON = 8, HILI_DTR_OFF, HILI_RTS_ON = 11, HILI_RTS_OFF };

/* Room for one of each command, so that letting a chip out of reset needs no memory. */
typedef struct hili_com_commands {
    uint8_t bytes[HILI_COM_COMMANDS * 14];
    size_t size;
} hili_com_commands;

/* Starts zeroed. */
typedef struct hili_telnet {
    hili_buffer answers; /* to be sent to the server */
    bool accepted, refused;
    /* By command: how many are unanswered, and the value in the latest answer. */
    unsigned awaited[HILI_COM_COMMANDS];
    uint32_t value[HILI_COM_COMMANDS];
    uint8_t dtr, rts; /* the latest answer about each line, or 0 */

    uint8_t state, verb;
    uint8_t parameters[8];
    size_t length;
    bool ours[256], theirs[256];
} hili_telnet;

/* Appends the requests that open a session. */
void hili_telnet_greet(hili_telnet *telnet, hili_buffer *into);
/* Appends a COM-PORT command and counts it as awaited. */
void hili_telnet_command(hili_telnet *telnet, hili_com_commands *into, hili_com_command command,
                         uint32_t value);
/* Appends data for the serial line. */
void hili_telnet_escape(hili_buffer *into, const uint8_t *data, size_t size);
/* Acts on received bytes and leaves the serial data among them in their place. Returns its size. */
size_t hili_telnet_decode(hili_telnet *telnet, uint8_t *bytes, size_t size);

#endif
