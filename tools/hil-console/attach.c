#include "attach.h"
#include "commands.h"
#include <hil/esp.h>

hil_result attached_reset(void *user, hil_deadline deadline, hil_error **error)
{
    const attached *board = user;
    hil_stream *log = hil_console_stream(board->console);
    uint64_t offset;
    if (log != board->lines)
        hil_stream_mark(log, HIL_MARK_RESET, "reset");
    return hil_esp_reset(board->lines, &offset, deadline, error);
}

hil_result attach(tool *self, options *given, size_t index, attached *board)
{
    const tool_board *named = &given->target.boards[index];
    /* A console tap has no lines, so the flash port is opened beside it when they may be needed. */
    bool resets = given->reset || self->words.count;
    hil_result result = options_watch(self, given, &board->watch);
    if (result == HIL_OK)
        result = tool_board_open(self, &given->target, index,
                                 resets ? TOOL_FLASH_PORT : TOOL_CONSOLE_PORT, given->baud,
                                 &self->error);
    if (result == HIL_OK)
        result = hil_console_open(named->console, 0, board->watch, &board->console, &self->error);
    if (result != HIL_OK)
        return result;
    board->lines = named->stream;
    if (!given->reset)
        return HIL_OK;
    return attached_reset(board, hil_deadline_in(10 * HIL_SECOND, self->cancel), &self->error);
}

void attached_report(tool *self, const attached *board)
{
    if (!board->console)
        return;
    report_watch(self, board->watch);
    hil_stream *stream = hil_console_stream(board->console);
    json_t *marks = json_array();
    for (uint64_t index = 0; index < hil_stream_mark_count(stream); index++) {
        hil_mark mark;
        if (hil_stream_get_mark(stream, index, &mark, NULL) == HIL_OK)
            json_array_append_new(marks, json_pack("{ss sI ss}", "kind",
                                                   hil_mark_kind_name(mark.kind), "offset",
                                                   (json_int_t)mark.offset, "label", mark.label));
    }
    json_object_set_new(self->data, "marks", marks);
}

void detach(attached *board)
{
    hil_console_close(board->console);
    hil_watch_free(board->watch);
}
