#include "port/telnet.h"
#include <string.h>

enum { SE = 240, SB = 250, WILL = 251, WONT = 252, DO = 253, DONT = 254, IAC = 255 };
enum { BINARY = 0, SUPPRESS_GO_AHEAD = 3, COM_PORT = 44, FROM_SERVER = 100 };
enum { IN_DATA, IN_COMMAND, IN_OPTION, IN_PARAMETERS, IN_PARAMETERS_IAC };

static void add_verb(hili_buffer *into, uint8_t verb, uint8_t option)
{
    hili_buffer_add(into, (uint8_t[]){IAC, verb, option}, 3);
}

void hili_telnet_greet(hili_telnet *telnet, hili_buffer *into)
{
    static const uint8_t options[] = {BINARY, SUPPRESS_GO_AHEAD, COM_PORT};
    for (size_t i = 0; i < sizeof options; i++) {
        add_verb(into, WILL, options[i]);
        add_verb(into, DO, options[i]);
        telnet->ours[options[i]] = telnet->theirs[options[i]] = true;
    }
}

void hili_telnet_escape(hili_buffer *into, const uint8_t *data, size_t size)
{
    while (size) {
        const uint8_t *iac = memchr(data, IAC, size);
        size_t run = iac ? (size_t)(iac - data) + 1 : size;
        hili_buffer_add(into, data, run);
        if (iac)
            hili_buffer_add(into, iac, 1);
        data += run;
        size -= run;
    }
}

void hili_telnet_command(hili_telnet *telnet, hili_com_commands *into, hili_com_command command,
                         uint32_t value)
{
    uint8_t *next =
        mempcpy(into->bytes + into->size, (uint8_t[]){IAC, SB, COM_PORT, (uint8_t)command}, 4);
    for (int shift = command == HILI_COM_BAUD ? 24 : 0; shift >= 0; shift -= 8) {
        uint8_t byte = (uint8_t)(value >> shift);
        next = mempcpy(next, (uint8_t[]){byte, byte}, byte == IAC ? 2 : 1);
    }
    next = mempcpy(next, (uint8_t[]){IAC, SE}, 2);
    into->size = (size_t)(next - into->bytes);
    telnet->awaited[command]++;
}

/* Only a change of state is answered, so negotiation cannot loop (RFC 854, "General
 * considerations"). What we want was asked for in the greeting; all else is declined. */
static void negotiate(hili_telnet *telnet, uint8_t verb, uint8_t option)
{
    bool about_us = verb == DO || verb == DONT;
    bool wanted = verb == DO || verb == WILL;
    bool *enabled = about_us ? &telnet->ours[option] : &telnet->theirs[option];
    if (option == COM_PORT) {
        telnet->accepted |= wanted;
        telnet->refused |= verb == DONT;
    }
    if (wanted == *enabled)
        return;
    *enabled = false;
    add_verb(&telnet->answers, about_us ? WONT : DONT, option);
}

static void end_parameters(hili_telnet *telnet)
{
    unsigned command = (unsigned)telnet->parameters[1] - FROM_SERVER;
    if (telnet->length < 3 || telnet->parameters[0] != COM_PORT || command >= HILI_COM_COMMANDS)
        return;
    telnet->value[command] = 0;
    for (size_t i = 2; i < telnet->length; i++)
        telnet->value[command] = telnet->value[command] << 8 | telnet->parameters[i];
    uint8_t control = command == HILI_COM_CONTROL ? telnet->parameters[2] : 0;
    if (control == HILI_DTR_ON || control == HILI_DTR_OFF)
        telnet->dtr = control;
    if (control == HILI_RTS_ON || control == HILI_RTS_OFF)
        telnet->rts = control;
    telnet->awaited[command] -= telnet->awaited[command] > 0;
}

static void add_parameter(hili_telnet *telnet, uint8_t byte)
{
    if (telnet->length < sizeof telnet->parameters)
        telnet->parameters[telnet->length++] = byte;
    telnet->state = IN_PARAMETERS;
}

/* Returns whether `byte` is serial data. */
static bool step(hili_telnet *telnet, uint8_t byte)
{
    uint8_t state = telnet->state;
    telnet->state = IN_DATA;
    switch (state) {
    case IN_DATA:
        if (byte == IAC)
            telnet->state = IN_COMMAND;
        return byte != IAC;
    case IN_COMMAND:
        telnet->verb = byte;
        telnet->length = 0;
        if (byte >= SB && byte < IAC)
            telnet->state = byte == SB ? IN_PARAMETERS : IN_OPTION;
        return byte == IAC;
    case IN_OPTION: negotiate(telnet, telnet->verb, byte); break;
    case IN_PARAMETERS:
        if (byte == IAC)
            telnet->state = IN_PARAMETERS_IAC;
        else
            add_parameter(telnet, byte);
        break;
    default:
        if (byte == IAC)
            add_parameter(telnet, byte);
        else if (byte == SE)
            end_parameters(telnet);
    }
    return false;
}

size_t hili_telnet_decode(hili_telnet *telnet, uint8_t *bytes, size_t size)
{
    if (telnet->state == IN_DATA && !memchr(bytes, IAC, size))
        return size;
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (step(telnet, bytes[i]))
            bytes[kept++] = bytes[i];
    return kept;
}
