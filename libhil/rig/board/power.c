/* A leased board's power: the proven cycle, and what its supply has to say. */
#include "rig/lease.h"
#include <hil/board/cycle.h>

/* How long a port is looked for before the board is taken to be off or hung. */
#define ABSENT_PATIENCE HIL_SECOND
#define GLANCE (250 * HIL_MS)
#define RETURN_POLL (50 * HIL_MS)
#define READ_PATIENCE (3 * HIL_SECOND)
/* Every Espressif chip takes 3.3 V, less a tenth. */
#define ESP_VOLTS 3.3
#define LOW_SHARE 0.9
#define LIMITING_SHARE 0.95

static hil_result restore(hil_board *board, hil_rail *rail, hil_deadline deadline,
                          hil_error **error)
{
    bool restored = false;
    TRY(hil_rail_restore(rail, &restored, deadline, error));
    if (restored)
        hili_board_say(board, HIL_LOG_INFO, "clean", HIL_BLAME_NONE,
                       "restored the supply's nominal voltage");
    hil_error *failure = NULL;
    if (hil_rail_hold(rail, deadline, &failure) != HIL_OK &&
        hil_error_code(failure) != HIL_ERR_BUSY)
        hili_board_say(board, HIL_LOG_WARNING, "clean", HIL_BLAME_NONE, "%s",
                       hil_error_message(failure));
    hil_error_free(failure);
    return HIL_OK;
}

/* Of any other board, nothing says what a power-on looks like. */
static bool can_bear_witness(const hil_board *board)
{
    return hili_board_is_esp(board) || board->held.entry->rail.banner;
}

static hil_result run_cycle(hil_board *board, hil_stream *stream, hil_deadline deadline,
                            hil_error **error)
{
    hili_holding *held = &board->held;
    bool provable = stream && can_bear_witness(board);
    hil_cycle *cycle = NULL;
    TRY(hil_cycle_new(held->rail, &cycle, error));
    hil_cycle_set_stream(cycle, provable ? stream : NULL);
    hil_cycle_set_off_time(cycle, held->entry->rail.off_time);
    hil_result result = hil_cycle_set_banner(cycle, held->entry->rail.banner, error);
    if (result == HIL_OK && stream && !provable)
        result = hil_rail_add_stream(held->rail, stream, error);
    hil_time changed = hil_rail_changed_at(held->rail);
    uint64_t before = stream ? hil_stream_end(stream) : 0;
    hil_error *failure = NULL;
    if (result == HIL_OK)
        result = hil_cycle_run(cycle, deadline, &failure);
    /* A refusal to switch back on must not pass for one to switch off. */
    if (hili_board_rail_is_shared(failure) && hil_rail_changed_at(held->rail) != changed)
        result = FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG, "%s", hil_error_message(failure));
    hil_error_copy(error, failure);
    hil_error_free(failure);
    if (stream && !provable)
        hil_rail_remove_stream(held->rail, stream);
    if (stream && result == HIL_OK)
        hili_board_booted(board, provable ? hil_cycle_get_result(cycle)->offset : before);
    held->cycled_at = hil_now();
    hil_cycle_free(cycle);
    return result;
}

/* A board that is off, or hung, may have no port. Power comes first then, and the proof after. */
static hil_result revive(hil_board *board, hil_deadline deadline, hil_error **error)
{
    hil_error *failure = NULL;
    hili_board_open(board, false, ABSENT_PATIENCE, deadline, &failure);
    if (hili_port_is_absent(failure)) {
        hil_error_clear(&failure);
        TRY(run_cycle(board, NULL, deadline, error));
        deadline = hil_deadline_within(deadline, HILI_OPEN_PATIENCE);
        while (hili_board_open(board, false, HILI_OPEN_PATIENCE, deadline, &failure) != HIL_OK &&
               hili_port_is_absent(failure) && hil_sleep(RETURN_POLL, deadline) == HIL_OK)
            hil_error_clear(&failure);
        hil_error_prefix(&failure, "the rail was cycled, but the board's port did not appear");
    }
    hil_result result = failure ? hil_error_copy(error, failure) : HIL_OK;
    hil_error_free(failure);
    return result;
}

hil_result hili_board_cycle(hil_board *board, hil_deadline deadline, hil_error **error)
{
    hil_rail *rail = NULL;
    TRY(hil_lease_rail(board->lease, board->index, &rail, error));
    deadline =
        hil_deadline_within(deadline, 2 * HILI_STEP_PATIENCE + board->held.entry->rail.off_time);
    TRY(restore(board, rail, deadline, error));
    if (can_bear_witness(board))
        TRY(revive(board, deadline, error));
    else /* only to catch the boot: its port may be one that its firmware serves */
        hili_board_open(board, false, GLANCE, deadline, NULL);
    return run_cycle(board, hili_board_log(board), deadline, error);
}

bool hili_board_rail_is_shared(const hil_error *failure)
{
    return hil_error_code(failure) == HIL_ERR_BUSY || hil_error_code(failure) == HIL_ERR_REFUSED;
}

hil_blame hili_board_read_supply(hil_board *board, hili_buffer *into, hil_deadline deadline)
{
    const hili_holding *held = &board->held;
    hil_rail_status status;
    hil_rail_reading reading;
    deadline = hil_deadline_within(deadline, READ_PATIENCE);
    if (!held->rail || hil_rail_get_status(held->rail, &status, deadline, NULL) != HIL_OK)
        return HIL_BLAME_NONE;
    bool asked = hil_rail_changed_at(held->rail) > held->cycled_at;
    if (status.state == HIL_RAIL_OFF) {
        hili_buffer_printf(into, "its rail is off%s", asked ? ", as this job asked" : "");
        return asked ? HIL_BLAME_UNKNOWN : HIL_BLAME_RIG;
    }
    if (!hil_rail_get_info(held->rail).adjustable ||
        hil_rail_measure(held->rail, &reading, deadline, NULL) != HIL_OK)
        return HIL_BLAME_NONE;
    double needed = held->entry->rail.volts > 0 ? held->entry->rail.volts
                    : hili_board_is_esp(board)  ? ESP_VOLTS
                                                : 0;
    needed = asked ? status.volts : MAX(needed, status.volts);
    if (reading.volts >= LOW_SHARE * needed)
        return HIL_BLAME_NONE;
    hili_buffer_printf(into, "its supply reads %.2f V, where it needs %.2f V", reading.volts,
                       needed);
    if (reading.amps < LIMITING_SHARE * status.amps)
        return HIL_BLAME_RIG;
    /* The limit may be too low, or the firmware too hungry. */
    hili_buffer_printf(into, ", and is at its limit of %.3g A", status.amps);
    return HIL_BLAME_UNKNOWN;
}
