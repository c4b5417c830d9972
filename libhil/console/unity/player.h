/* One board of a Unity run: its lines, its prompts, its faults, and getting it back. */
#ifndef HILI_CONSOLE_UNITY_PLAYER_H
#define HILI_CONSOLE_UNITY_PLAYER_H

#include "console/session_state.h"
#include <hil/console/unity.h>

/* How long the firmware may take to echo. It throws away what was typed before it began to read. */
#define HILI_ECHO_TIME HIL_SECOND

typedef enum hili_prompt {
    HILI_NO_PROMPT,
    HILI_BOOT_PROMPT,
    HILI_MENU_PROMPT,
    HILI_NEXT_PROMPT,
} hili_prompt;

typedef struct hili_player {
    hil_console *console;
    hil_reset_fn reset;
    void *user;

    hili_waiter waiter;
    hili_piece piece; /* what is left of it */
    hili_buffer partial;
    hil_time wake; /* when silence may make something happen */

    hili_buffer line;   /* the last one: printable, without colour or line end */
    hili_prompt prompt; /* in it */
    uint64_t offset;    /* after it */
    uint64_t prompt_at; /* the start of the last line that held a prompt */
    bool ready;         /* the firmware waits for a command */
    bool restarting;    /* it is about to restart by itself */
    bool forbade;       /* the console's setting, to be put back */
} hili_player;

hil_result hili_player_begin(hili_player *player, hil_error **error);
/* Leaves the console's position after the last line, or before a prompt that is still open, so
 * that whoever goes on finds it. */
void hili_player_end(hili_player *player);

/* If nothing has been read since the host reset the board, its boot prompt is on the way. */
void hili_player_note_reset(hili_player *player);
/* Takes the next line, if one has come, without blocking. */
hil_result hili_player_next(hili_player *player, bool *got, hil_error **error);
/* Takes the unfinished line as the last. Returns whether there was one. */
bool hili_player_flush(hili_player *player);
/* Gives the first fault up to the last line, or with `all` up to the last byte, once its report is
 * over, and dismisses it; or NULL. */
hil_result hili_player_fault(hili_player *player, bool all, hil_fault **out, hil_deadline deadline,
                             hil_error **error);
/* Sleeps until one of the players has news, or `until`. The deadline's passing is an error. */
hil_result hili_players_sleep(hili_player *players, size_t count, hil_time until,
                              hil_deadline deadline, hil_error **error);

/* Sends `text` and one LF. */
hil_result hili_player_type(hili_player *player, const char *text, hil_deadline deadline,
                            hil_error **error);
/* Restarts the board, which must have a `reset`. */
hil_result hili_player_reset(hili_player *player, hil_deadline deadline, hil_error **error);

#endif
