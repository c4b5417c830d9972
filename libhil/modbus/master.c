#include "modbus/master.h"
#include "base/util.h"
#include "base/wait.h"
#include <stdlib.h>
#include <string.h>

/* Modbus over Serial Line 1.02, 2.4.1: the turnaround delay after a broadcast. */
#define BROADCAST_TIME (100 * HIL_MS)

hil_result hil_modbus_master_open(hil_port *port, const hil_modbus_config *config,
                                  hil_modbus_master **out, hil_error **error)
{
    hil_modbus_master *master = calloc(1, sizeof *master);
    if (!master)
        return FAIL_MEMORY(error);
    hil_modbus_config settings = hili_modbus_config_or_default(config);
    hil_result result = hili_modbus_wire_open(&master->wire, port, &settings, error);
    if (result != HIL_OK) {
        hil_modbus_master_close(master);
        return result;
    }
    master->wire.framer.master = true;
    *out = master;
    return HIL_OK;
}

void hil_modbus_master_close(hil_modbus_master *master)
{
    if (!master)
        return;
    /* Putting the driver's settings back would cut off a broadcast that is still going out. */
    hil_time left = master->wire.sent_until - hil_now();
    if (left > 0)
        hil_sleep(left, hil_deadline_in(HIL_SECOND, NULL));
    hili_modbus_wire_close(&master->wire);
    free(master);
}

hil_modbus_record *hil_modbus_master_record(hil_modbus_master *master)
{
    return master->wire.record;
}

unsigned hil_modbus_master_exception(const hil_modbus_master *master)
{
    return master->exception;
}

static hil_deadline no_later(hil_deadline deadline, hil_time at)
{
    deadline.at = MIN(deadline.at, at);
    return deadline;
}

/* Waits for silence, so that a late reply is neither talked over nor taken for the next one. */
static hil_result await_turn(hil_modbus_master *master, hil_deadline deadline, hil_error **error)
{
    hili_modbus_wire *wire = &master->wire;
    hili_modbus_framer *framer = &wire->framer;
    hili_modbus_piece piece;
    for (bool silent = false; !silent;) {
        size_t before = framer->size;
        TRY(hili_modbus_wire_listen(wire, no_later(deadline, master->free_at), error));
        if (framer->size > before)
            master->free_at = MAX(master->free_at, wire->heard_until + framer->quiet);
        else
            silent = hil_now() >= master->free_at;
        while (hili_modbus_wire_next(wire, silent, &piece))
            hili_modbus_record_add(wire->record, &piece.event);
        if (!silent)
            TRY(hili_wait_error(error, hil_deadline_check(deadline), HIL_BLAME_UNKNOWN,
                                "waiting for silence on the bus"));
    }
    return HIL_OK;
}

static hil_result judge(hil_modbus_master *master, const hil_modbus_event *request,
                        hil_error **error)
{
    const hil_modbus_event *reply = &master->reply.event;
    if (!reply->size)
        return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN,
                    "no reply from device %u to function %u; check its address, the baud rate, the "
                    "parity and the A and B wires",
                    request->address, request->function);
    if (reply->kind != HIL_MODBUS_EVENT_REPLY)
        return FAIL(
            error, HIL_ERR_PROTOCOL, HIL_BLAME_UNKNOWN,
            "the reply from device %u %s; check the baud rate, the parity and the termination",
            request->address,
            reply->kind == HIL_MODBUS_EVENT_BAD_CRC     ? "has a bad CRC"
            : reply->kind == HIL_MODBUS_EVENT_TRUNCATED ? "is cut short"
                                                        : "is only noise");
    if (reply->address != request->address)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_FIRMWARE,
                    "the reply came from address %u, not %u", reply->address, request->address);
    if (reply->exception && reply->function == request->function) {
        master->exception = reply->exception;
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_FIRMWARE,
                    "device %u answered function %u with exception %u (%s)", reply->address,
                    reply->function, reply->exception, hil_modbus_exception_name(reply->exception));
    }
    if (hili_modbus_reply_fits(request, reply->bytes, reply->size))
        return HIL_OK;
    return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_FIRMWARE,
                "device %u answered function %u with %zu bytes of function %u that do not fit the "
                "request",
                reply->address, request->function, reply->size, reply->bytes[1]);
}

/* Noise and other devices' frames do not end the wait, but explain it if nothing better comes. */
static hil_result await_reply(hil_modbus_master *master, const hil_modbus_event *request,
                              hil_deadline deadline, hil_error **error)
{
    hili_modbus_wire *wire = &master->wire;
    hili_modbus_piece piece;
    const hil_modbus_event *event = &piece.event;
    master->reply.event.size = 0;
    for (bool over = false, found = false; !over && !found;) {
        TRY(hili_modbus_wire_listen(wire, deadline, error));
        over = !hil_deadline_left(deadline);
        while (!found && hili_modbus_wire_next(wire, over, &piece)) {
            hili_modbus_record_add(wire->record, event);
            master->free_at = event->time + wire->turnaround;
            if (event->kind != HIL_MODBUS_EVENT_NOISE || !master->reply.event.size)
                hili_modbus_keep(&master->reply, event);
            master->reply_gap = piece.longest_gap;
            found = event->address == request->address &&
                    (event->kind == HIL_MODBUS_EVENT_REPLY || wire->framer.size == event->size);
        }
    }
    return judge(master, request, error);
}

static hil_result exchange(hil_modbus_master *master, const hil_modbus_event *described,
                           hil_deadline deadline, hil_error **error)
{
    hili_modbus_wire *wire = &master->wire;
    hil_modbus_event request = *described;
    hili_modbus_part whole = {request.bytes, request.size, 0, request.size,
                              request.address && hili_modbus_is_mirrored(request.function)};
    TRY(await_turn(master, deadline, error));
    TRY(hili_modbus_wire_send(wire, &whole, deadline, error));
    request.time = wire->sent_at;
    hili_modbus_record_add(wire->record, &request);
    hili_modbus_framer_expect(&wire->framer, &request);
    master->free_at = wire->sent_until + (request.address ? wire->turnaround : BROADCAST_TIME);
    master->reply.event.size = 0;
    return request.address ? await_reply(master, &request, deadline, error) : HIL_OK;
}

/* A copy of the request could be the reply or the echo, so a read finds out which comes back. */
static hil_result learn_echo(hil_modbus_master *master, const hil_modbus_event *write,
                             hil_deadline deadline, hil_error **error)
{
    uint8_t frame[8] = {write->address, write->function == HILI_MODBUS_WRITE_COIL ? 1 : 3, [5] = 1};
    hili_put_be16(frame + 2, write->start);
    hil_modbus_event read = {.bytes = frame, .size = hili_modbus_seal(frame, 6)};
    hili_modbus_describe_request(&read);
    hil_error *failure = NULL;
    hil_result result = exchange(master, &read, deadline, &failure);
    bool waited = result == HIL_OK || result == HIL_ERR_PROTOCOL || result == HIL_ERR_TIMEOUT;
    hili_modbus_wire *wire = &master->wire;
    if (waited && wire->echo == HIL_MODBUS_ECHO_AUTO && wire->sent_at &&
        hil_now() > wire->sent_until + hili_modbus_wire_echo_time(wire))
        wire->echo = HIL_MODBUS_ECHO_OFF;
    master->exception = 0;
    if (result != HIL_OK && (result != HIL_ERR_PROTOCOL || !hil_deadline_left(deadline)))
        hil_error_copy(error, failure);
    else
        result = HIL_OK;
    hil_error_free(failure);
    return result;
}

hil_result hil_modbus_master_request(hil_modbus_master *master, unsigned address, const void *data,
                                     size_t size, const void **out_view, size_t *out_size,
                                     hil_deadline deadline, hil_error **error)
{
    master->exception = 0;
    if (address > HIL_MODBUS_MAX_ADDRESS)
        return FAIL_USAGE(error, "an address is 1 to 247, or 0 to broadcast, not %u", address);
    if (!size || size > HIL_MODBUS_MAX_ADU - 3)
        return FAIL_USAGE(error, "a request is 1 to 253 bytes, not %zu", size);
    uint8_t frame[HIL_MODBUS_MAX_ADU] = {(uint8_t)address};
    memcpy(frame + 1, data, size);
    hil_modbus_event request = {.bytes = frame, .size = hili_modbus_seal(frame, size + 1)};
    hili_modbus_describe_request(&request);
    bool mirrored = hili_modbus_is_mirrored(request.function);
    hil_result result = HIL_OK;
    if (address && mirrored && master->wire.echo == HIL_MODBUS_ECHO_AUTO)
        result = learn_echo(master, &request, deadline, error);
    if (result == HIL_OK)
        result = exchange(master, &request, deadline, error);
    if (result != HIL_OK)
        return result;
    *out_view = master->reply.bytes + 1;
    *out_size = address ? master->reply.event.size - 3 : 0;
    return hili_modbus_record_status(master->wire.record, error);
}
