/* Plays one case, or one stage of it, on one or several boards. */
#include "base/util.h"
#include "console/unity/state.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIES_MAX = 3, SIGNALS_MAX = 1024, SIGNAL_SIZE = 256 };

typedef enum phase { CHOOSING_CASE, LISTING_STEPS, CHOOSING_STEP, RUNNING } phase;

typedef struct actor {
    hili_player *player;
    hili_part *part;
    phase phase;
    char typed[24];
    unsigned tries;
    hil_time retype; /* when to type it again, unless the board has echoed it */
    char awaited[SIGNAL_SIZE];
    bool listening; /* it has asked for the signal, and reads a line */
} actor;

typedef struct sent_signal {
    const actor *sender;
    char name[SIGNAL_SIZE], parameter[SIGNAL_SIZE];
} sent_signal;

typedef struct stage {
    hil_unity *unity;
    actor actors[HIL_UNITY_BOARDS_MAX];
    size_t count;
    sent_signal *signals; /* a send can come before its wait, and names repeat */
    size_t signal_count;
} stage;

static hil_result type_again(stage *on, actor *who)
{
    if (who->tries++ == TRIES_MAX) {
        who->part->ending = HILI_DEAF;
        return HIL_OK;
    }
    who->retype = hil_now() + HILI_ECHO_TIME;
    return hili_player_type(who->player, who->typed, on->unity->deadline, on->unity->error);
}

static hil_result choose(stage *on, actor *who, phase next, size_t number)
{
    snprintf(who->typed, sizeof who->typed, "%zu", number);
    who->phase = next;
    who->tries = 0;
    return type_again(on, who);
}

static hil_result deliver_signals(stage *on)
{
    for (actor *who = on->actors; who < on->actors + on->count; who++) {
        for (size_t i = 0; who->listening && i < on->signal_count; i++) {
            sent_signal found = on->signals[i];
            if (found.sender == who || strcmp(found.name, who->awaited) != 0)
                continue;
            memmove(on->signals + i, on->signals + i + 1, (--on->signal_count - i) * sizeof found);
            who->listening = false;
            who->awaited[0] = 0;
            TRY(hili_player_type(who->player, found.parameter, on->unity->deadline,
                                 on->unity->error));
        }
    }
    return HIL_OK;
}

/* Copies what stands between `opening` and the line's last "]!". */
static bool read_signal(const char *line, const char *opening, char text[SIGNAL_SIZE])
{
    const char *start = strstr(line, opening);
    const char *end = NULL;
    for (const char *at = start; at && (at = strstr(at, "]!")); at++)
        end = at;
    if (!end)
        return false;
    start += strlen(opening);
    snprintf(text, SIGNAL_SIZE, "%.*s", (int)(end - start), start);
    return true;
}

static hil_result take_signal_line(stage *on, actor *who, const char *line)
{
    sent_signal sent = {.sender = who};
    if (read_signal(line, "Send signal: [", sent.name) && on->signal_count < SIGNALS_MAX) {
        char *joint = strstr(sent.name, "][");
        if (joint) {
            snprintf(sent.parameter, sizeof sent.parameter, "%s", joint + 2);
            *joint = 0;
        }
        sent_signal *slot = hili_array_push((void *)&on->signals, &on->signal_count, sizeof sent);
        if (!slot)
            return FAIL_MEMORY(on->unity->error);
        *slot = sent;
    } else if (!read_signal(line, "Waiting for signal: [", who->awaited) && who->awaited[0]) {
        who->listening |= strstr(line, "Please press \"Enter\" key") ||
                          strstr(line, "Please input parameter value");
    }
    return deliver_signals(on);
}

static bool announces(const char *line, const char *name)
{
    const char *rest = strstr(line, "Running ");
    size_t size = strlen(name);
    return rest && !strncmp(rest += strlen("Running "), name, size) &&
           !strncmp(rest + size, "...", 3);
}

/* Another task's log line does not show that the board has taken a command. */
static bool is_logged(const char *line)
{
    return hili_line_is_logged(&(hili_line){.text = line}, strlen(line));
}

static void take_prompt(actor *who)
{
    hili_part *part = who->part;
    hili_prompt prompt = who->player->prompt;
    if (who->phase == CHOOSING_CASE && !part->reading.count) {
        /* The board was still busy with something else, or it read only part of the number. */
        hili_reading_free(&part->reading);
        part->reading.expected = part->entry->name;
        who->retype = hil_now() + HILI_ECHO_TIME / 4;
    } else if (prompt != HILI_MENU_PROMPT) {
        part->ending = prompt == HILI_BOOT_PROMPT ? HILI_REBOOTED : HILI_PROMPTED;
    }
}

static hil_result take_line(stage *on, actor *who)
{
    hili_part *part = who->part;
    const char *line = hili_buffer_text(&who->player->line);
    hili_reading_line(&part->reading, line, who->player->offset);
    if (who->player->prompt) {
        take_prompt(who);
        return HIL_OK;
    }
    if (!strcmp(line, who->typed))
        who->retype = HILI_NEVER;
    if (who->phase == CHOOSING_CASE && announces(line, part->entry->name)) {
        who->phase = part->step ? LISTING_STEPS : RUNNING;
        who->player->ready = false;
        who->retype = HILI_NEVER;
    } else if (who->phase == LISTING_STEPS && hili_menu_step(line) == part->entry->step_count) {
        return choose(on, who, CHOOSING_STEP, part->step);
    } else if (who->phase == CHOOSING_STEP && (who->retype == HILI_NEVER || !is_logged(line))) {
        who->phase = RUNNING;
        who->retype = HILI_NEVER;
    }
    return on->count > 1 ? take_signal_line(on, who, line) : HIL_OK;
}

static hil_result take_faults(stage *on, actor *who)
{
    hili_part *part = who->part;
    while (!part->crash) {
        hil_fault *fault;
        TRY(hili_player_fault(who->player, part->ending == HILI_PLAYING, &fault,
                              on->unity->deadline, on->unity->error));
        if (!fault)
            break;
        if (fault->kind & part->spared_faults ||
            hili_tag_declares_fault(part->entry->tags, fault)) {
            part->faulted_as_declared = true;
            hil_fault_free(fault);
        } else {
            part->crash = fault;
            part->ending = HILI_CRASHED;
            who->player->ready &= !who->player->reset;
        }
    }
    return HIL_OK;
}

/* Takes what a board has printed. Lowers `wake` to when it needs attention. */
static hil_result attend(stage *on, actor *who, hil_time end, hil_time *wake)
{
    hili_part *part = who->part;
    bool got = true;
    hil_error *failure = NULL;
    hil_result result = HIL_OK;
    while (result == HIL_OK && got && part->ending == HILI_PLAYING && hil_now() < end) {
        result = hili_player_next(who->player, &got, &failure);
        if (result == HIL_OK && got)
            result = take_line(on, who);
    }
    /* If the port has gone, a crash just before that still is the case's. */
    hil_result faults = take_faults(on, who);
    result = faults        ? faults
             : part->crash ? HIL_OK
             : failure     ? hil_error_copy(on->unity->error, failure)
                           : result;
    hil_error_free(failure);
    TRY(result);
    if (part->ending == HILI_PLAYING && hil_now() >= end) {
        if (hili_player_flush(who->player))
            hili_reading_line(&part->reading, hili_buffer_text(&who->player->line),
                              who->player->offset);
        part->ending =
            who->phase == CHOOSING_CASE && who->retype != HILI_NEVER ? HILI_DEAF : HILI_HUNG;
    }
    if (part->ending == HILI_PLAYING && hil_now() >= who->retype)
        TRY(type_again(on, who));
    if (part->ending == HILI_PLAYING)
        *wake = MIN(*wake, who->retype);
    return HIL_OK;
}

/* Once one board has failed, the others would only wait for its signals. */
static bool is_over(const stage *on)
{
    bool playing = false;
    for (const actor *who = on->actors; who < on->actors + on->count; who++) {
        const hili_part *part = who->part;
        bool finished = part->ending == HILI_PROMPTED ||
                        (part->ending == HILI_REBOOTED && part->reading.summarised);
        if ((part->ending && !finished) || (part->ending && part->reading.failures))
            return true;
        playing |= part->ending == HILI_PLAYING;
    }
    return !playing;
}

static hil_result play(stage *on, hil_time timeout)
{
    hil_unity *unity = on->unity;
    hil_time end = hil_deadline_in(timeout, NULL).at;
    for (actor *who = on->actors; who < on->actors + on->count; who++)
        TRY(choose(on, who, CHOOSING_CASE, who->part->entry->number));
    for (;;) {
        hil_time wake = end;
        for (actor *who = on->actors; who < on->actors + on->count; who++) {
            if (who->part->ending == HILI_PLAYING)
                TRY(attend(on, who, end, &wake));
            if (who->part->ending != HILI_PLAYING) { /* what it prints now can wait */
                hil_cursor_seek(who->player->waiter.kit->cursor, UINT64_MAX);
                who->player->wake = HILI_NEVER;
            }
        }
        if (is_over(on))
            return HIL_OK;
        TRY(hili_players_sleep(unity->players, on->count, wake, unity->deadline, unity->error));
    }
}

hil_result hili_stage_play(hil_unity *unity, hili_part *parts, size_t count, hil_time timeout)
{
    stage on = {.unity = unity, .count = count};
    for (size_t i = 0; i < count; i++) {
        on.actors[i] = (actor){.player = &unity->players[i], .part = &parts[i]};
        parts[i].reading.expected = parts[i].entry->name;
    }
    hil_result result = play(&on, timeout);
    free(on.signals);
    return result;
}
