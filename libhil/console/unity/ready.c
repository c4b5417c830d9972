/* Getting a board to its prompt, and reading its menu. */
#include "base/util.h"
#include "console/unity/state.h"
#include <stdlib.h>
#include <string.h>

#define BOOT_TIME_MIN (5 * HIL_SECOND)
/* For a board that cannot be reset: a crash reboots it sooner, and a hang does not end. */
#define SELF_RECOVERY_MAX (10 * HIL_SECOND)
enum { LISTINGS_MAX = 4 };

hil_result hili_ready_charge_faults(hil_unity *unity, hili_player *player, const char *name,
                                    bool *any)
{
    enum { BEFORE = 2048 };
    hil_fault *fault;
    for (*any = false;; *any = true) {
        TRY(hili_player_fault(player, true, &fault, unity->deadline, unity->error));
        if (!fault)
            return HIL_OK;
        char *text = NULL;
        hil_fault_to_text(fault, &text, NULL);
        hili_results_fail(unity, player, name, fault->blame, text,
                          fault->offset - MIN(fault->offset, BEFORE));
        free(text);
        hil_fault_free(fault);
    }
}

static hil_result fail_for_silence(hil_unity *unity, hili_player *player, const char *what,
                                   hil_time span)
{
    hili_buffer lines = {0};
    hili_console_last_lines(player->console, 0, &lines);
    hil_result result = FAIL(unity->error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN, "%s: %s in %.3g s%s",
                             hil_port_name(hil_stream_port(player->console->stream)), what,
                             (double)span / HIL_SECOND,
                             lines.size ? hili_buffer_text(&lines) : "; the board printed nothing");
    hili_buffer_free(&lines);
    return result;
}

/* Reads the lines that have come, as long as they are not a flood. */
static hil_result skip_lines(hil_unity *unity, hili_player *player)
{
    uint64_t end = hil_stream_end(player->console->stream);
    for (bool got = true; got && player->offset <= end;)
        TRY(hili_player_next(player, &got, unity->error));
    return HIL_OK;
}

static hil_result await_prompt(hil_unity *unity, hili_player *player, hil_time span)
{
    hil_time end = hil_deadline_in(span, NULL).at;
    unsigned crashes = 0;
    for (hil_time poke = hil_now() + HILI_ECHO_TIME;;) {
        bool crashed;
        TRY(skip_lines(unity, player));
        TRY(hili_ready_charge_faults(unity, player, "(between cases)", &crashed));
        if (player->ready)
            return HIL_OK;
        if ((crashes += crashed) > 1)
            return FAIL(unity->error, HIL_ERR_FAULT, HIL_BLAME_FIRMWARE,
                        "the board keeps crashing before it reaches its test menu");
        if (hil_now() >= end)
            return fail_for_silence(unity, player,
                                    player->reset ? "the test menu did not come back after a reset"
                                                  : "the port cannot reset the board, and the test "
                                                    "menu did not come back",
                                    span);
        if (hil_now() >= poke) { /* on native USB the boot prompt can pass unseen */
            player->restarting = false;
            TRY(hili_player_type(player, "", unity->deadline, unity->error));
            poke = hil_now() + HILI_ECHO_TIME;
        }
        TRY(hili_players_sleep(player, 1, MIN(poke, end), unity->deadline, unity->error));
    }
}

hil_result hili_ready_ensure(hil_unity *unity, hili_player *player, bool fresh)
{
    bool crashed;
    TRY(skip_lines(unity, player));
    TRY(hili_ready_charge_faults(unity, player, "(between cases)", &crashed));
    if (fresh && !player->reset)
        return FAIL(unity->error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "this port has no lines, so the board cannot be reset before each case");
    player->ready &= !crashed;
    if (player->ready && !fresh)
        return HIL_OK;
    hil_time span = MAX(unity->timeout, BOOT_TIME_MIN);
    if (!player->reset)
        span = MIN(span, SELF_RECOVERY_MAX);
    else if (fresh || !player->restarting)
        TRY(hili_player_reset(player, unity->deadline, unity->error));
    return await_prompt(unity, player, span);
}

typedef struct listing {
    hil_unity *unity;
    hili_player *player;
    hili_menu *best;
    hili_menu next;
    hili_reading *unasked;
    bool in_menu, has_menu, done;
    unsigned tries;
    uint64_t origin;
    bool was_reset;
    hil_time poke, end;
} listing;

static hil_result ask(listing *list)
{
    list->poke = hil_now() + HILI_ECHO_TIME;
    return hili_player_type(list->player, "", list->unity->deadline, list->unity->error);
}

/* A listing that other output got into is trusted once another agrees with it. */
static hil_result end_listing(listing *list)
{
    hili_menu *next = &list->next;
    if (next->lines > HILI_CASES_MAX)
        return FAIL(list->unity->error, HIL_ERR_LIMIT, HIL_BLAME_FIRMWARE,
                    "the test menu has more than %d entries", HILI_CASES_MAX);
    bool whole = !next->broken && next->count >= list->best->count;
    list->done = whole && (!next->disturbed || (list->tries && next->count == list->best->count));
    list->in_menu = false;
    if (whole) {
        hili_menu_free(list->best);
        *list->best = *next;
        *next = (hili_menu){0};
    }
    if (list->done)
        return HIL_OK;
    if (++list->tries < LISTINGS_MAX)
        return ask(list);
    return FAIL(list->unity->error, HIL_ERR_PROTOCOL, HIL_BLAME_UNKNOWN,
                "the test menu came garbled %d times; quieten the firmware's other output",
                LISTINGS_MAX);
}

/* Whether the board has started since the place at which we began to read. */
static bool seen_from_boot(const listing *list)
{
    hil_watch *watch = list->player->console->watch;
    hil_boot boot;
    return list->was_reset ||
           (!hil_watch_get_boot(watch, hil_watch_boot_count(watch) - 1, &boot, NULL) &&
            boot.offset >= list->origin);
}

static hil_result restart(listing *list)
{
    list->was_reset = true;
    TRY(hili_player_reset(list->player, list->unity->deadline, list->unity->error));
    list->poke = hil_now() + HILI_ECHO_TIME;
    list->end = hil_deadline_in(list->unity->timeout, NULL).at;
    if (list->unasked) {
        hili_reading_free(list->unasked);
        list->unasked->start = list->unasked->offset = hil_console_position(list->player->console);
    }
    return HIL_OK;
}

static hil_result take_line(listing *list)
{
    hili_player *player = list->player;
    const char *line = hili_buffer_text(&player->line);
    bool title = strstr(line, "Here's the test menu");
    list->has_menu |= title || player->prompt;
    if (title) {
        hili_menu_free(&list->next);
        list->in_menu = true;
    } else if (player->prompt) {
        return list->in_menu && player->prompt == HILI_MENU_PROMPT ? end_listing(list) : ask(list);
    } else if (list->in_menu) {
        hili_menu_line(&list->next, line);
        list->poke = hil_now() + HILI_ECHO_TIME;
    } else if (list->unasked && !list->has_menu) {
        hili_reading_line(list->unasked, line, player->offset);
        list->done = hili_reading_begun(list->unasked);
    }
    /* A run that we joined halfway cannot be checked against its summary. */
    if (list->done && player->reset && !seen_from_boot(list)) {
        list->done = false;
        return restart(list);
    }
    return HIL_OK;
}

static bool announced(const listing *list)
{
    return list->unasked && !list->has_menu && list->unasked->announced;
}

static hil_result idle(listing *list)
{
    hil_unity *unity = list->unity;
    hili_player *player = list->player;
    if (announced(list) && hili_trouble_get(player->console).at != HILI_NOWHERE) {
        list->done = true; /* the first case has crashed */
        return HIL_OK;
    }
    TRY(hili_trouble_check(player->console, player->waiter.offset, false, unity->deadline,
                           unity->error));
    bool late = hil_now() >= list->end;
    if ((late || hil_now() >= list->poke) && player->reset && !seen_from_boot(list))
        return restart(list);
    list->done = late && announced(list);
    if (late && !list->done)
        return fail_for_silence(unity, player, "no test menu and no Unity output came",
                                unity->timeout);
    if (hil_now() >= list->poke)
        TRY(ask(list));
    return hili_players_sleep(player, 1, MIN(list->poke, list->end), unity->deadline, unity->error);
}

hil_result hili_ready_list(hil_unity *unity, size_t board, hili_reading *unasked)
{
    hili_player *player = &unity->players[board];
    listing list = {.unity = unity,
                    .player = player,
                    .best = &unity->menus[board],
                    .unasked = unasked,
                    .origin = player->offset,
                    .poke = hil_now() + HILI_ECHO_TIME,
                    .end = hil_deadline_in(unity->timeout, NULL).at};
    hili_menu_free(list.best);
    bool unread = hil_stream_end(player->console->stream) > player->offset;
    hil_result result = unread ? HIL_OK : ask(&list);
    while (result == HIL_OK && !list.done) {
        bool got;
        result = hili_player_next(player, &got, unity->error);
        if (result == HIL_OK && got)
            result = take_line(&list);
        if (result == HIL_OK && !list.done && (!got || hil_now() >= list.end))
            result = idle(&list);
    }
    hili_menu_free(&list.next);
    if (unasked && list.has_menu)
        hili_reading_free(unasked);
    if (result != HIL_OK)
        hili_menu_free(list.best);
    return result;
}
