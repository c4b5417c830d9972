/* A leased board's settings, and what is kept on record about it. */
#include "rig/lease.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void hili_board_empty(hil_board *board)
{
    hili_holding *held = &board->held;
    hil_board_disconnect(board);
    hil_rail_close(held->rail);
    hil_error_free(held->rail_error);
    free(held->dump.elf);
    json_decref(board->checks);
    board->checks = NULL;
    *held = (hili_holding){.entry = held->entry, .name = held->name, .uri = held->uri};
}

void hili_board_destroy(hil_board *board)
{
    hili_board_empty(board);
    free(board->log);
    hil_esp_config_free(board->config);
    json_decref(board->retried);
    json_decref(board->moves);
}

hil_result hil_board_set_log(hil_board *board, const char *path, hil_error **error)
{
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy)
        return FAIL_MEMORY(error);
    free(board->log);
    board->log = copy;
    return HIL_OK;
}

void hil_board_set_baud(hil_board *board, uint32_t baud)
{
    board->baud = baud ? baud : board->baud;
}

hil_result hil_board_set_config(hil_board *board, const hil_esp_config *config, hil_error **error)
{
    hil_esp_config *copy = NULL;
    if (config)
        TRY(hil_esp_config_copy(config, &copy, error));
    hil_esp_config_free(board->config);
    board->config = copy;
    return HIL_OK;
}

void hil_board_set_retries(hil_board *board, unsigned retries)
{
    board->has_retries = true;
    board->retries = retries;
}

bool hili_board_is_esp(const hil_board *board)
{
    const hil_rig_board *entry = board->held.entry;
    return entry && entry->chip && hil_chip_by_name(entry->chip);
}

void hili_board_say(const hil_board *board, hil_log_level level, const char *kind, hil_blame blame,
                    const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hili_log(&board->lease->claim->logger, level, "%s: %s", board->held.name, text);
    hil_evidence_add(board->lease->evidence, 0, kind, board->held.name, blame, text, NULL, NULL);
}

hil_result hili_board_list(const hil_board *board, json_t **list, const char *reason,
                           hil_error **error)
{
    if (!*list)
        *list = json_array();
    json_t *row = json_pack("{so so}", "board", hili_json_text(board->held.name), "reason",
                            hili_json_text(reason));
    return json_array_append_new(*list, row) ? FAIL_MEMORY(error) : HIL_OK;
}

void hili_board_record(hil_board *board, hili_record_event event, uint64_t image)
{
    hili_holding *held = &board->held;
    if (board->lease->owner != getpid())
        return;
    if (!held->entry) {
        /* Jobs and their rig errors are counted for a rig's own claims, but wear is wear. */
        if (event != HILI_RECORD_JOB && event != HILI_RECORD_RIG_ERROR)
            hili_record_update_bare(held->uri, event, image);
        return;
    }
    /* The job that a board is shared from has counted itself. */
    bool first = !held->counted && !held->inherited;
    held->counted = true;
    hil_error *failure = NULL;
    if (first && hili_record_update(held->uri, HILI_RECORD_JOB, 0, &failure) != HIL_OK)
        hili_log(&board->lease->claim->logger, HIL_LOG_WARNING, "%s: its counts are not kept: %s",
                 held->name, hil_error_message(failure));
    if (event != HILI_RECORD_JOB)
        hili_record_update(held->uri, event, image, NULL);
    hil_error_free(failure);
}

void hil_board_note_erase(hil_board *board)
{
    hili_board_record(board, HILI_RECORD_ERASE, 0);
}

void hil_board_note_rig_error(hil_board *board)
{
    hili_board_record(board, HILI_RECORD_RIG_ERROR, 0);
}

bool hil_board_failed(const hil_board *board)
{
    return board->held.failed;
}

static json_t *list_or_empty(json_t *list)
{
    return list ? json_incref(list) : json_array();
}

hil_result hil_board_to_json(const hil_board *board, char **out_text, hil_error **error)
{
    return hili_json_finish(json_pack("{so so so so}", "name", hili_json_text(board->held.name),
                                      "checks", list_or_empty(board->checks), "retries",
                                      list_or_empty(board->retried), "moves",
                                      list_or_empty(board->moves)),
                            out_text, error);
}
