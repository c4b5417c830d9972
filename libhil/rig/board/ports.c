/* A leased board's ports and their streams. */
#include "base/shortage.h"
#include "rig/lease.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct wiring {
    const char *uri;
    uint32_t baud;
    unsigned idle_lines;
    bool logged;
} wiring;

static bool has_tap(const hil_board *board)
{
    return board->held.entry && board->held.entry->console;
}

hil_stream *hili_board_log(const hil_board *board)
{
    return has_tap(board) ? board->held.tap.stream : board->held.port.stream;
}

/* Among several boards, boot.log becomes boot-NAME.log, or for a bare port boot-NUMBER.log. */
static hil_result set_spool(const hil_board *board, hil_stream_config *config, hil_error **error)
{
    if (board->lease->count == 1)
        return hil_stream_config_set_spool(config, board->log, error);
    const char *dot = strrchr(basename(board->log), '.');
    int stem = (int)(dot ? (size_t)(dot - board->log) : strlen(board->log));
    char number[24];
    snprintf(number, sizeof number, "%zu", board->index + 1);
    hili_buffer path = {0};
    hili_buffer_printf(&path, "%.*s-%s%s", stem, board->log,
                       board->held.entry ? board->held.name : number, dot ? dot : "");
    hil_result result = path.failed
                            ? FAIL_MEMORY(error)
                            : hil_stream_config_set_spool(config, hili_buffer_text(&path), error);
    hili_buffer_free(&path);
    return result;
}

static void close_line(const hil_board *board, hili_line_in *line)
{
    if (line->stream && board->held.rail)
        hil_rail_remove_stream(board->held.rail, line->stream);
    hil_stream_close(line->stream);
    hil_port_close(line->port);
    *line = (hili_line_in){0};
}

static hil_result open_line(const hil_board *board, wiring wire, hili_line_in *line,
                            hil_deadline deadline, hil_error **error)
{
    hil_port_config *port = NULL;
    hil_stream_config *stream = NULL;
    hil_result result = hil_port_config_new(&port, error);
    if (result == HIL_OK) {
        if (wire.baud)
            hil_port_config_set_baud(port, wire.baud);
        hil_port_config_set_idle_lines(port, wire.idle_lines);
        result = hil_stream_config_new(&stream, error);
    }
    if (result == HIL_OK && wire.logged && board->log)
        result = set_spool(board, stream, error);
    if (result == HIL_OK)
        result = hil_port_open(wire.uri, port, &line->port, deadline, error);
    if (result == HIL_OK)
        result = hil_stream_open(line->port, stream, &line->stream, error);
    bool named = board->held.entry || board->lease->count > 1;
    if (result == HIL_OK)
        result = hil_evidence_add_stream(board->lease->evidence, line->stream,
                                         named ? board->held.name : NULL, error);
    if (result != HIL_OK)
        close_line(board, line);
    hil_port_config_free(port);
    hil_stream_config_free(stream);
    return result;
}

static hil_result keep_open(hil_board *board, wiring wire, hili_line_in *line,
                            hil_deadline deadline, hil_error **error)
{
    hili_holding *held = &board->held;
    if (line->stream && hil_stream_status(line->stream, NULL) != HIL_ERR_DISCONNECTED)
        return hil_stream_status(line->stream, error);
    hili_line_in fresh = {0};
    TRY(open_line(board, wire, &fresh, deadline, error));
    if (line->stream) {
        hili_line_in *kept = hili_array_push(&held->ended, &held->ended_count, sizeof *kept);
        if (!kept) {
            close_line(board, &fresh);
            return FAIL_MEMORY(error);
        }
        *kept = *line;
    }
    *line = fresh;
    if (wire.logged) {
        hili_board_booted(board, 0);
        hili_board_note_neighbours(board);
    }
    return HIL_OK;
}

hil_result hili_board_open(hil_board *board, bool both, hil_time patience, hil_deadline deadline,
                           hil_error **error)
{
    hili_holding *held = &board->held;
    const hil_rig_board *entry = held->entry;
    TRY(hil_lease_check(board->lease, error));
    wiring port = {held->uri, 0, entry ? entry->idle_lines : 0, false};
    wiring console = port;
    console.baud = board->baud || !entry ? board->baud : entry->baud;
    console.logged = true;
    if (!has_tap(board))
        return keep_open(board, console, &held->port, hil_deadline_within(deadline, patience),
                         error);
    console.uri = entry->console;
    console.idle_lines = 0;
    TRY(keep_open(board, console, &held->tap, hil_deadline_within(deadline, patience), error));
    if (!both)
        return HIL_OK;
    return keep_open(board, port, &held->port, hil_deadline_within(deadline, patience), error);
}

hil_result hil_board_console(hil_board *board, hil_stream **out, hil_deadline deadline,
                             hil_error **error)
{
    TRY(hili_board_open(board, false, HILI_OPEN_PATIENCE, deadline, error));
    board->held.watched = board->held.lent = true;
    *out = hili_board_log(board);
    return HIL_OK;
}

hil_result hil_board_port(hil_board *board, hil_stream **out, hil_deadline deadline,
                          hil_error **error)
{
    TRY(hili_board_open(board, true, HILI_OPEN_PATIENCE, deadline, error));
    board->held.lent = true;
    *out = board->held.port.stream;
    return HIL_OK;
}

bool hili_port_is_absent(const hil_error *failure)
{
    hil_result code = hil_error_code(failure);
    /* No power cycle gives the host what it has run out of. */
    if (hili_shortage_caused(failure))
        return false;
    return hil_error_blame(failure) == HIL_BLAME_RIG && code != HIL_ERR_BUSY &&
           code != HIL_ERR_PERMISSION && code != HIL_ERR_UNSUPPORTED;
}

void hili_board_close_port(hil_board *board)
{
    close_line(board, &board->held.port);
    if (!has_tap(board))
        hili_board_booted(board, 0);
}

void hili_board_booted(hil_board *board, uint64_t offset)
{
    board->held.boot_offset = board->held.saved_to = offset;
}

uint64_t hil_board_boot_offset(const hil_board *board)
{
    return board->held.boot_offset;
}

void hil_board_disconnect(hil_board *board)
{
    hili_holding *held = &board->held;
    if (held->flash)
        held->free_flash(held->flash);
    held->flash = NULL;
    held->lent = false;
    close_line(board, &held->tap);
    close_line(board, &held->port);
    for (size_t i = 0; i < held->ended_count; i++)
        close_line(board, &held->ended[i]);
    free(held->ended);
    held->ended = NULL;
    free(held->neighbours);
    held->neighbours = NULL;
    held->ended_count = held->neighbour_count = 0;
    hili_board_booted(board, 0);
}
