/* What starts and stops the chip: the supply, the reset circuit and the watchdogs. */
#include "sim.h"

/* pyserial's RFC 2217 client waits for an acknowledgement between the two lines. */
#define BOTH_LINES_GRACE (500 * MILLIS)
/* Keeps a boot loop from taking a whole core. */
#define RESTART_PAUSE (20 * MILLIS)

static const double state_amps[] = {
    [STATE_OFF] = 0,         [STATE_RESET] = 1e-6, [STATE_BROWNOUT] = 1e-6, [STATE_BOOT] = 0.02,
    [STATE_DOWNLOAD] = 0.02, [STATE_STUB] = 0.025, [STATE_APP] = 0.04,      [STATE_SLEEP] = 10e-6,
};

void board_init(struct sim *sim)
{
    struct board *board = &sim->board;
    board->en_rises = board->rtc_watchdog = board->super_watchdog = NEVER;
    board->button = sim->config.start == START_DOWNLOAD;
    if (sim->config.play.data && sim->config.start == START_BOOT)
        board->held_until = NEVER; /* until the first client */
    sim->supply.on = sim->config.start != START_OFF;
}

void board_enter(struct sim *sim, enum state state)
{
    sim->board.state = state;
    sim->board.amps = state_amps[state];
}

static bool rail_is_live(const struct sim *sim)
{
    return sim->supply.on || fault_find(&sim->faults, FAULT_STUCK_RAIL);
}

double board_rail_volts(const struct sim *sim)
{
    const struct supply *supply = &sim->supply;
    if (!rail_is_live(sim) || supply->amps <= 0)
        return 0;
    return sim->board.amps > supply->amps ? supply->volts * supply->amps / sim->board.amps
                                          : supply->volts;
}

double board_rail_amps(const struct sim *sim)
{
    return rail_is_live(sim) ? MIN(sim->board.amps, sim->supply.amps) : 0;
}

static double chip_volts(const struct sim *sim, nanos now)
{
    if (now < sim->board.blackout_until)
        return 0;
    if (!rail_is_live(sim) && fault_find(&sim->faults, FAULT_BACK_POWER))
        return NOMINAL_VOLTS;
    return board_rail_volts(sim);
}

static void stop_chip(struct sim *sim, enum state state, enum cause cause)
{
    struct board *board = &sim->board;
    nor_interrupt(sim, state != STATE_RESET);
    uart_cut(sim);
    board_enter(sim, state);
    board->cause = cause;
    board->rtc_watchdog = board->super_watchdog = NEVER;
    sim->cpu.interrupted = true;
}

static bool boot_pin_is_low(const struct sim *sim)
{
    const struct board *board = &sim->board;
    const struct fault *stuck = fault_find(&sim->faults, FAULT_STUCK_BOOT_PIN);
    if (stuck)
        return stuck->value == 0;
    if (board->button)
        return true;
    if (sim->config.wiring == WIRING_USB_JTAG)
        return board->cause == CAUSE_USB && board->usb_download;
    return board->dtr && (sim->config.wiring == WIRING_DIRECT || !board->rts);
}

static bool strap_says_download(struct sim *sim)
{
    struct board *board = &sim->board;
    switch (board->cause) {
    case CAUSE_POWER_ON:
    case CAUSE_USB:
        if (board->stuck_in_download && fault_find(&sim->faults, FAULT_STAY_IN_DOWNLOAD))
            return true;
        return boot_pin_is_low(sim);
    case CAUSE_RTC_WATCHDOG:
    case CAUSE_SUPER_WATCHDOG:
    case CAUSE_BROWNOUT: return boot_pin_is_low(sim);
    default: return board->download; /* a software reset does not sample the pins again */
    }
}

static void start_chip(struct sim *sim, nanos now)
{
    struct board *board = &sim->board;
    uint32_t force = sim->chip->force_download;
    bool forced = force && board->cause != CAUSE_POWER_ON && (register_read(sim, force) & 1);
    board->stuck_in_download = board->download = strap_says_download(sim) || forced;
    board->button = false;
    registers_reset(sim);
    if (forced)
        register_write(sim, force, 1);
    if (board->download && sim->config.wiring == WIRING_USB_JTAG)
        board->rtc_watchdog = board->super_watchdog = now + sim->config.usb_watchdog;
    board_enter(sim, STATE_BOOT);
    sim->counters.starts++;
    sim->cpu.started = now;
    sim->cpu.interrupted = true;
}

void board_lose_power(struct sim *sim)
{
    stop_chip(sim, STATE_OFF, CAUSE_POWER_ON);
    sim->board.stuck_in_download = false;
    sim->counters.power_cycles++;
}

static void brown_out(struct sim *sim)
{
    static const char message[] = "\r\nE BOD: Brownout detector was triggered\r\n\r\n";
    bool handled = sim->board.state == STATE_APP;
    stop_chip(sim, STATE_BROWNOUT, handled ? CAUSE_BROWNOUT_HANDLED : CAUSE_BROWNOUT);
    if (handled)
        uart_queue(sim, message, sizeof message - 1);
}

static void follow_supply(struct sim *sim, nanos now)
{
    struct board *board = &sim->board;
    bool running = board->state >= STATE_BOOT;
    double volts = chip_volts(sim, now);
    bool overloaded = rail_is_live(sim) && board->amps > sim->supply.amps;
    if (volts >= sim->config.brownout_volts) {
        if (!running && !board->en_low && now >= board->held_until)
            start_chip(sim, now);
        else if (!running)
            board_enter(sim, STATE_RESET);
        return;
    }
    if (running && overloaded)
        board->held_until = now + RESTART_PAUSE;
    /* An overload pulls the voltage down slowly enough for the detector to see it. */
    if (running && (volts >= DEAD_VOLTS || overloaded)) {
        brown_out(sim);
    } else if (volts < DEAD_VOLTS && board->state != STATE_OFF) {
        board_lose_power(sim);
    }
}

nanos board_update(struct sim *sim)
{
    struct board *board = &sim->board;
    nanos now = clock_now();
    if (now >= board->en_rises) {
        board->en_rises = NEVER;
        board->en_low = false;
    }
    if (now >= board->rtc_watchdog)
        stop_chip(sim, STATE_RESET, CAUSE_RTC_WATCHDOG);
    if (now >= board->super_watchdog)
        stop_chip(sim, STATE_RESET, CAUSE_SUPER_WATCHDOG);
    follow_supply(sim, now);

    nanos due = MIN(board->en_rises, MIN(board->rtc_watchdog, board->super_watchdog));
    if (board->held_until > now)
        due = MIN(due, board->held_until);
    if (board->blackout_until > now)
        due = MIN(due, board->blackout_until);
    return due;
}

static void reset_by_pin(struct sim *sim, enum cause cause)
{
    sim->board.held_until = 0;
    if (sim->board.state != STATE_OFF)
        stop_chip(sim, STATE_RESET, cause);
}

static bool lines_pull_en_low(const struct sim *sim)
{
    return sim->board.rts && (sim->config.wiring == WIRING_DIRECT || !sim->board.dtr);
}

static void pull_en_low(struct sim *sim)
{
    faults_notify(&sim->faults, EVENT_LINE_RESET);
    if (fault_find(&sim->faults, FAULT_NO_RESET))
        return;
    sim->board.en_low = true;
    sim->board.en_rises = NEVER;
    reset_by_pin(sim, sim->config.wiring == WIRING_USB_JTAG ? CAUSE_USB : CAUSE_POWER_ON);
}

void board_set_lines(struct sim *sim, bool dtr, bool rts)
{
    struct board *board = &sim->board;
    enum wiring wiring = sim->config.wiring;
    if (dtr == board->dtr && rts == board->rts)
        return;
    /*
     * On a busy machine the host's hold of the boot pin can reach us with no time in it. A fast
     * EN has certainly risen by its end.
     */
    if (board->en_rises != NEVER && board->dtr && !board->rts && !dtr &&
        sim->config.en_rise <= DEFAULT_EN_RISE) {
        board->en_rises = 0;
        board_update(sim);
    }
    bool was_pulling = lines_pull_en_low(sim);
    bool was_in_grace = board->dtr && board->rts;
    board->dtr = dtr;
    board->rts = rts;
    board->history[board->changes++ % COUNT(board->history)] = (uint8_t)(dtr << 1 | rts);

    if (lines_pull_en_low(sim)) {
        if (!was_pulling)
            pull_en_low(sim);
    } else if (board->en_low && (was_pulling || was_in_grace)) {
        bool grace = dtr && rts && (wiring == WIRING_AUTO || wiring == WIRING_USB_OTG);
        nanos rise = wiring == WIRING_USB_JTAG ? 0 : sim->config.en_rise;
        nanos rises = clock_now() + rise + (grace ? BOTH_LINES_GRACE : 0);
        board->en_rises = MIN(board->en_rises, rises);
    }
    board_update(sim);
    if (!rts)
        board->usb_download = dtr;
}

void board_set_output(struct sim *sim, bool on)
{
    if (on == sim->supply.on)
        return;
    sim->supply.on = on;
    sim->board.held_until = 0;
    if (!on) {
        faults_notify(&sim->faults, EVENT_POWER_OFF);
        serial_restore(sim);
    }
}

void board_press_reset(struct sim *sim, bool download)
{
    sim->board.button = download;
    reset_by_pin(sim, CAUSE_POWER_ON);
}

void board_restart(struct sim *sim, enum cause cause)
{
    if (sim->cpu.interrupted)
        return;
    bool again = sim->board.cause != CAUSE_POWER_ON && sim->board.cause != CAUSE_USB;
    stop_chip(sim, STATE_RESET, cause);
    sim->board.held_until = again ? sim->cpu.started + RESTART_PAUSE : 0;
}
