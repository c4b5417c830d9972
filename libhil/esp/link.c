#include "esp/link.h"
#include "base/util.h"
#include "base/wait.h"
#include <string.h>

enum { SYNC_REPLIES = 8, SHORTEST_REPLY = 10, LONGEST_REPLY = 80 };

/* What a reply timeout is worth. The default of 3 s makes these 40 s and 8 s per MiB. */
enum { FLASH_BYTES_PER_TIMEOUT = 75 << 10, DIGEST_BYTES_PER_TIMEOUT = 384 << 10 };

hil_result hili_link_open(hili_link *link, hil_stream *stream, hil_time reply_timeout,
                          hil_error **error)
{
    link->stream = stream;
    link->port = hil_stream_port(stream);
    link->reply_timeout = reply_timeout;
    return hil_cursor_new(stream, hil_stream_end(stream), &link->cursor, error);
}

void hili_link_close(hili_link *link)
{
    hil_cursor_free(link->cursor);
    hili_buffer_free(&link->output);
}

uint32_t hili_link_baud(const hili_link *link)
{
    return hil_port_get_settings(link->port).baud;
}

hil_result hili_link_set_baud(hili_link *link, uint32_t baud, hil_error **error)
{
    if (baud == hili_link_baud(link))
        return HIL_OK;
    return hil_port_set_baud(link->port, baud, hil_deadline_within(link->deadline, 3 * HIL_SECOND),
                             error);
}

static hil_time wire_time(const hili_link *link, size_t size)
{
    return (hil_time)size * 10 * HIL_SECOND / hili_link_baud(link);
}

hil_time hili_link_flash_time(const hili_link *link, size_t size)
{
    return link->reply_timeout / FLASH_BYTES_PER_TIMEOUT * (hil_time)size;
}

hil_time hili_link_digest_time(const hili_link *link, size_t size)
{
    return link->reply_timeout / DIGEST_BYTES_PER_TIMEOUT * (hil_time)size;
}

static hil_result check_deadline(const hili_link *link, hil_error **error)
{
    return hili_wait_error(error, hil_deadline_check(link->deadline), HIL_BLAME_UNKNOWN,
                           "talking to the loader on %s", hil_port_name(link->port));
}

hil_result hili_link_sleep(hili_link *link, hil_time span, hil_error **error)
{
    return hil_sleep(span, link->deadline) == HIL_OK ? HIL_OK : check_deadline(link, error);
}

uint64_t hili_link_offset(const hili_link *link)
{
    return hil_cursor_offset(link->cursor) - (link->input_size - link->input_next);
}

void hili_link_discard(hili_link *link)
{
    hil_cursor_seek(link->cursor, hil_stream_end(link->stream));
    link->input_next = link->input_size = 0;
    link->frame.complete = true;
}

/* Refills the input, which stays empty if nothing comes before `until`. */
static hil_result fill(hili_link *link, hil_time until, hil_error **error)
{
    hil_deadline limit = hil_deadline_within(link->deadline, MAX(until - hil_now(), 0));
    link->input_next = link->input_size = 0;
    for (;;) {
        TRY(check_deadline(link, error));
        TRY(hil_cursor_take(link->cursor, link->input, sizeof link->input, &link->input_size,
                            error));
        if (link->input_size)
            return HIL_OK;
        if (hil_wait_fd(hil_cursor_fd(link->cursor), POLLIN, limit) != HIL_OK)
            return check_deadline(link, error);
    }
}

hil_result hili_link_listen(hili_link *link, hil_time span, bool *out, hil_error **error)
{
    TRY(fill(link, hil_now() + span, error));
    *out = link->input_size > 0;
    hili_link_discard(link);
    return HIL_OK;
}

hil_result hili_link_drain(hili_link *link, hil_time quiet, hil_time limit, hil_error **error)
{
    hil_time until = hil_now() + limit;
    for (bool heard = true; heard && hil_now() < until;)
        TRY(hili_link_listen(link, quiet, &heard, error));
    return HIL_OK;
}

/* Sends the output, which is kept for its size. */
static hil_result transmit(hili_link *link, hil_error **error)
{
    if (link->output.failed)
        return FAIL_MEMORY(error);
    TRY(check_deadline(link, error));
    hil_time span = link->reply_timeout + link->backlog + wire_time(link, link->output.size);
    return hil_port_write(link->port, link->output.data, link->output.size,
                          hil_deadline_within(link->deadline, span), error);
}

hil_result hili_link_send(hili_link *link, const hili_request *request, hil_error **error)
{
    link->output.size = 0;
    hili_packet_add_request(&link->output, request);
    return transmit(link, error);
}

hil_result hili_link_send_word(hili_link *link, uint32_t word, hil_error **error)
{
    link->output.size = 0;
    hili_packet_add_word(&link->output, word);
    return transmit(link, error);
}

hil_result hili_link_next_frame(hili_link *link, hil_time until, bool *out, hil_error **error)
{
    *out = false;
    /* Past `until`, one more look finds what came while this thread was not running, and no more
     * than that: a board may never stop printing. */
    for (bool late = false; !*out;) {
        if (link->input_next == link->input_size) {
            if (late)
                break;
            late = hil_now() >= until;
            TRY(fill(link, until, error));
            if (!link->input_size)
                break;
        }
        link->input_next += hili_frame_feed(&link->frame, link->input + link->input_next,
                                            link->input_size - link->input_next);
        *out = link->frame.complete;
    }
    return HIL_OK;
}

/* A stream outlives a port that may return, but the reply will not come. */
static hil_result check_port(const hili_link *link, hil_error **error)
{
    return hil_stream_connected(link->stream)
               ? HIL_OK
               : FAIL(error, HIL_ERR_DISCONNECTED, HIL_BLAME_RIG, "the port went away");
}

static hil_result receive_by(hili_link *link, hil_time until, const char *what, hil_error **error)
{
    bool complete;
    do {
        TRY(hili_link_next_frame(link, MIN(until, hil_now() + 100 * HIL_MS), &complete, error));
        if (complete)
            return HIL_OK;
        TRY(check_port(link, error));
    } while (hil_now() < until);
    return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG, "no reply to %s", what);
}

hil_result hili_link_receive(hili_link *link, size_t size, hil_time span, const char *what,
                             hil_error **error)
{
    return receive_by(link, hil_now() + span + wire_time(link, 2 * size), what, error);
}

/* A ROM refuses an unknown command under the opcode of the one before. */
static bool answers(const hili_link *link, const hili_reply *reply, hili_opcode opcode)
{
    return reply->opcode == opcode ||
           (!link->stub && reply->failed && reply->code == HILI_ROM_INVALID_COMMAND);
}

hil_result hili_link_ask(hili_link *link, const hili_request *request, hili_reply *out,
                         hil_error **error)
{
    const char *name = hili_opcode_name(request->opcode);
    TRY(check_port(link, error));
    TRY(hili_link_send(link, request, error));
    hil_time sent = hil_now() + wire_time(link, link->output.size);
    hil_time until =
        sent + link->reply_timeout + link->backlog + request->work + wire_time(link, LONGEST_REPLY);
    do {
        TRY(receive_by(link, until, name, error));
        bool is_reply = hili_reply_parse(&link->frame, link->status_size, out);
        if (is_reply && answers(link, out, request->opcode)) {
            hil_time taken = MAX(hil_now() - sent, 1);
            link->latency = link->latency ? MIN(link->latency, taken) : taken;
            link->backlog = 0;
            return HIL_OK;
        }
        if (link->frame.size < SHORTEST_REPLY)
            link->strays += link->frame.size;
        else if (!is_reply || out->opcode != HILI_SYNC)
            break;
    } while (hil_now() < until + link->reply_timeout);
    return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "a damaged reply to %s", name);
}

hil_result hili_link_command(hili_link *link, const hili_request *request, hili_reply *out,
                             hil_error **error)
{
    hili_reply reply;
    TRY(hili_link_ask(link, request, &reply, error));
    if (reply.failed)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "the %s refused %s with error 0x%02x",
                    link->stub ? "stub" : "ROM", hili_opcode_name(request->opcode), reply.code);
    if (out)
        *out = reply;
    return HIL_OK;
}

/* A reply to SYNC has no body, so its size shows the loader's status size. Stubs give value 0. */
static bool take_sync_reply(hili_link *link)
{
    size_t status_size = link->frame.size == SHORTEST_REPLY ? 2 : 4;
    hili_reply reply;
    if (!hili_reply_parse(&link->frame, status_size, &reply) || reply.opcode != HILI_SYNC ||
        reply.size || reply.failed)
        return false;
    link->status_size = status_size;
    link->stub = status_size == 2 && reply.value == 0;
    return true;
}

/* Only the ESP8266's ROM has a stub's status size, so there the last belief stands. */
static bool take_register_reply(hili_link *link)
{
    const uint32_t esp8266_magic = 0xFFF0C101;
    size_t status_size = link->frame.size == SHORTEST_REPLY ? 2 : 4;
    hili_reply reply;
    if (!hili_reply_parse(&link->frame, status_size, &reply) || reply.size ||
        (reply.opcode != HILI_READ_REG && !reply.failed))
        return false;
    link->status_size = status_size;
    link->stub = status_size == 2 && (link->stub || reply.value != esp8266_magic);
    return true;
}

hil_result hili_link_ping(hili_link *link, hil_time patience, bool *out, hil_error **error)
{
    const uint32_t fives = 0x55555555;
    const hili_request sync = {
        .opcode = HILI_SYNC,
        HILI_WORDS(0x20120707, fives, fives, fives, fives, fives, fives, fives, fives)};
    const hili_request peek = {.opcode = HILI_READ_REG, HILI_WORDS(HILI_ESP_MAGIC_ADDRESS)};
    const int expected = link->no_sync ? 1 : SYNC_REPLIES;
    TRY(hili_link_send(link, link->no_sync ? &peek : &sync, error));
    hil_time until =
        hil_now() + link->latency + patience + wire_time(link, link->output.size + SHORTEST_REPLY);
    int replies = 0;
    for (bool complete = true; complete && replies < expected;) {
        TRY(hili_link_next_frame(link, until, &complete, error));
        if (complete && (link->no_sync ? take_register_reply(link) : take_sync_reply(link))) {
            replies++;
            until = hil_now() + 30 * HIL_MS + wire_time(link, LONGEST_REPLY);
        } else if (hil_now() > until + patience) {
            break;
        }
    }
    *out = replies > 0;
    if (*out)
        link->backlog = 0;
    return HIL_OK;
}

hil_result hili_link_sync(hili_link *link, hil_time span, bool *out, hil_error **error)
{
    const hil_time longest = 256 * HIL_MS;
    hil_time until = hil_now() + span + 3 * link->latency, patience = 16 * HIL_MS;
    bool nudged = false;
    *out = false;
    for (unsigned misses = 0; hil_now() < until;) {
        TRY(hili_link_ping(link, patience, out, error));
        /* That may have been a late reply. A stub that is busy with the next SYNC would lose a
         * command, and a nudge may have done harm since. */
        if (*out && misses)
            TRY(hili_link_drain(link, link->latency + patience / 2, 2 * longest, error));
        if (*out && !nudged)
            break;
        if (*out) {
            *out = nudged = false;
            misses = 2;
            patience = longest;
            until = MAX(until, hil_now() + HIL_MS);
            continue;
        }
        patience = MIN(2 * patience, longest);
        misses++;
        /* A stub that has met an odd number of delimiters takes each frame for a gap. */
        if (misses >= 3 && misses % 2) {
            link->output.size = 0;
            hili_buffer_add(&link->output, &(uint8_t){HILI_SLIP_END}, 1);
            TRY(transmit(link, error));
            nudged = true;
        }
    }
    return HIL_OK;
}

hil_result hili_link_read_reg(hili_link *link, uint32_t address, uint32_t *out, hil_error **error)
{
    hili_reply reply;
    TRY(hili_link_command(link, &(hili_request){.opcode = HILI_READ_REG, HILI_WORDS(address)},
                          &reply, error));
    *out = reply.value;
    return HIL_OK;
}

hil_result hili_link_write_regs(hili_link *link, const hili_poke *pokes, size_t count,
                                hil_error **error)
{
    uint32_t words[4 * HILI_POKES_MAX];
    memcpy(words, pokes, count * sizeof *pokes);
    hili_request request = {.opcode = HILI_WRITE_REG, .words = words, .word_count = 4 * count};
    return hili_link_command(link, &request, NULL, error);
}
