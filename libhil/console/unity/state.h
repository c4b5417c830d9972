/* The inside of a hil_unity. */
#ifndef HILI_CONSOLE_UNITY_STATE_H
#define HILI_CONSOLE_UNITY_STATE_H

#include "base/log.h"
#include "console/unity/menu.h"
#include "console/unity/player.h"
#include "console/unity/reading.h"

struct hil_unity {
    hili_player players[HIL_UNITY_BOARDS_MAX];
    hili_menu menus[HIL_UNITY_BOARDS_MAX];
    size_t board_count;
    hil_time timeout;
    bool reset_each, run_ignored;
    unsigned stage_faults;
    hili_logger logger;
    hili_choice *choices;
    size_t choice_count;
    hil_unity_result *results; /* they own their strings */
    size_t result_count;
    bool starved; /* a result could not be kept */

    /* Of the call that is running. */
    unsigned only_case;    /* the number that hil_unity_run_case() was given, or 0 */
    hil_time case_timeout; /* in place of that case's own, or 0 */
    hil_deadline deadline;
    hil_error **error;
};

/* results.c */
/* Keeps a copy. NULL strings stand for "". */
void hili_results_add(hil_unity *unity, hil_unity_result result);
void hili_result_free(hil_unity_result *result);
/* Adds a failure that belongs to no case, with the board's output from `start` on. */
void hili_results_fail(hil_unity *unity, const hili_player *player, const char *name,
                       hil_blame blame, const char *message, uint64_t start);
/* Appends a board's output between two offsets, or both ends of it. */
void hili_results_output(const hili_player *player, uint64_t start, uint64_t end,
                         hili_buffer *into);
/* The verdict on the results from number `first` on, and on `failure`, which ended the run early
 * unless it is NULL. */
hil_result hili_results_judge(hil_unity *unity, size_t first, const hil_error *failure,
                              hil_error **error);

/* ready.c */
/* Makes each fault so far a failure called `name`. Sets `*any` if there was one. */
hil_result hili_ready_charge_faults(hil_unity *unity, hili_player *player, const char *name,
                                    bool *any);
/* Gets the board to a prompt, by a reset if `fresh` or if it is not at one. */
hil_result hili_ready_ensure(hil_unity *unity, hili_player *player, bool fresh);
/* Reads a board's menu. With `unasked`, firmware that runs its tests by itself is no error: that
 * reading then holds its first lines. */
hil_result hili_ready_list(hil_unity *unity, size_t board, hili_reading *unasked);

/* stage.c: a case, or one stage of it, from typing its number to the next prompt. */

typedef enum hili_ending {
    HILI_PLAYING,
    HILI_PROMPTED,
    HILI_REBOOTED,
    HILI_CRASHED,
    HILI_HUNG,
    HILI_DEAF, /* it never took the command */
} hili_ending;

typedef struct hili_part {
    const hil_unity_case *entry;
    size_t step;            /* from 1; 0 for a normal case */
    unsigned spared_faults; /* besides those that its tags name */

    hili_ending ending;
    hili_reading reading;
    hil_fault *crash;
    bool faulted_as_declared;
} hili_part;

/* Plays part k on board k, until all have ended or one has failed. */
hil_result hili_stage_play(hil_unity *unity, hili_part *parts, size_t count, hil_time timeout);

/* case.c */
hil_result hili_case_run(hil_unity *unity, const hil_unity_case *entry);
/* Adds the result of a case that was not run. */
void hili_case_omit(hil_unity *unity, const hil_unity_case *entry, hil_blame blame,
                    const char *why);

/* unasked.c. Judges output that needs no commands. */
hil_result hili_unasked_judge(hil_unity *unity, hili_reading *reading, hil_time settle);

#endif
