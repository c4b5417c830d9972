/**
 * @file
 * Triggers: a power cut or dip at a console pattern, at a byte of a download or at a seeded offset.
 *
 * An armed trigger keeps its rail connected and waits on a thread of its own. A cut is a whole
 * hil_cycle_run(), so the board is seen to lose power and boot. The power comes back whatever
 * happens. Calls on a trigger belong to one thread at a time, and setters to the time when it is
 * not armed.
 */
#ifndef HIL_BOARD_TRIGGER_H
#define HIL_BOARD_TRIGGER_H

#include <hil/console/session.h>
#include <hil/net/proxy.h>
#include <hil/power.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The number in `$HIL_SEED`, or else a random one.
 * @retval HIL_ERR_INVALID `$HIL_SEED` is not a 32-bit number.
 */
hil_result hil_seed_choose(uint32_t *out, hil_error **error);

/** One firing. The seed and the round decide `byte` and `delay`, on every host and version. */
typedef struct hil_shot {
    uint32_t seed, round;
    uint64_t byte;     /**< The proxy's count that it waited for, or 0. */
    hil_time delay;    /**< How long after the event it was to fire. */
    hil_time event_at; /**< When this host had the event; 0 if it has not come. */
    hil_time fired_at; /**< When the command was handed to the rail; 0 if it was not. */
    hil_time late;     /**< `fired_at` less `event_at` and `delay`. */
    hil_time held;     /**< How long the power was off or down. */
    bool confirmed;    /**< The board was seen to lose power and boot. False for a dip. */
    bool missed;       /**< The board had printed the pattern of hil_trigger_set_until(). */
} hil_shot;

typedef struct hil_trigger hil_trigger;

/**
 * `rail` and `console` must outlive the trigger, whose seed is that of hil_seed_choose(). Without
 * a console (NULL) no cut is confirmed. Until an event is set, the event is the arming.
 */
hil_result hil_trigger_new(hil_rail *rail, hil_console *console, hil_trigger **out,
                           hil_error **error);
/** Disarms it first. */
void hil_trigger_free(hil_trigger *trigger);

/**
 * The event is this pattern, in what the board prints after the arming. It is matched as by
 * hil_console_expect(), but the console's position is left alone.
 * @retval HIL_ERR_INVALID The pattern is bad, there is no console, or an event is set already.
 */
hil_result hil_trigger_on_text(hil_trigger *trigger, hil_syntax syntax, const void *data,
                               size_t size, hil_error **error);
/**
 * The event is that a seeded count of bytes, from `least` to `most`, has passed on a connection of
 * `proxy`, which must outlive the trigger. With `hold`, no later byte passes before the firing.
 */
hil_result hil_trigger_on_byte(hil_trigger *trigger, hil_proxy *proxy,
                               hil_proxy_direction direction, uint64_t least, uint64_t most,
                               bool hold, hil_error **error);
/** Fires a seeded time, from `least` to `most`, after the event; by default at once. */
hil_result hil_trigger_set_delay(hil_trigger *trigger, hil_time least, hil_time most,
                                 hil_error **error);
/**
 * What the board prints when the work that the firing is to interrupt is over. If that comes
 * between the event's pattern (or else the arming) and the loss of power, the firing has missed.
 */
hil_result hil_trigger_set_until(hil_trigger *trigger, hil_syntax syntax, const void *data,
                                 size_t size, hil_error **error);
void hil_trigger_set_seed(hil_trigger *trigger, uint32_t seed);
/** How long a cut lasts; 0 is the default, 100 ms. `banner` is as for hil_cycle_set_banner(). */
hil_result hil_trigger_set_cut(hil_trigger *trigger, hil_time span, const char *banner,
                               hil_error **error);
/**
 * Dips to `volts` for `span` in place of a cut. A brownout is a fault on the console as ever.
 * @retval HIL_ERR_UNSUPPORTED The rail is not a supply (blame: usage).
 */
hil_result hil_trigger_set_dip(hil_trigger *trigger, double volts, hil_time span,
                               hil_error **error);

/** Connects to the rail and starts waiting. Each `round`, from 1, has offsets of its own. */
hil_result hil_trigger_arm(hil_trigger *trigger, uint32_t round, hil_deadline deadline,
                           hil_error **error);
/**
 * Waits until it has fired and the power is back, and disarms it. A firing that has begun by the
 * deadline is finished. It is recorded in the evidence of the console's stream.
 * @retval HIL_ERR_TIMEOUT It did not fire, so nothing was tested (blame: unknown).
 * @retval HIL_ERR_UNVERIFIED It missed, so nothing was tested (blame: unknown).
 * @retval HIL_ERR_FAULT It did not fire, and the board has crashed.
 * @return Otherwise what hil_cycle_run() or hil_rail_dip() gives.
 */
hil_result hil_trigger_wait(hil_trigger *trigger, hil_deadline deadline, hil_error **error);
/**
 * Stops waiting, cuts a firing short, and returns with the power on. A rail that has stopped
 * answering is tried for 30 s, or until the deadline or a second cancel request.
 * @return The last round's own failure, if it had one: the board may then be without power.
 */
hil_result hil_trigger_disarm(hil_trigger *trigger, hil_deadline deadline, hil_error **error);

/** The last round's. It may be read only while the trigger is not armed. */
const hil_shot *hil_trigger_get_shot(const hil_trigger *trigger);
/** For people: the last round's offset, and the seed and round that replay it. */
hil_result hil_trigger_to_text(const hil_trigger *trigger, char **out_text, hil_error **error);

#ifndef SWIG
/** A step of the caller's. It runs on the calling thread, and may use the console and the rail. */
typedef hil_result (*hil_step_fn)(void *user, hil_deadline deadline, hil_error **error);

/**
 * A power-cut loop of `count` rounds, numbered from `first`. Each arms the trigger, calls `start`
 * (which may be NULL) to set the board writing, waits up to `each` for the firing, and calls
 * `check` with the console at the new boot. A crash fails its round too. The first failure ends
 * the loop, with hil_trigger_to_text() before its message. A round that missed is checked too, but
 * does not count.
 * @retval HIL_ERR_UNVERIFIED 50 rounds in a row missed (blame: unknown).
 */
hil_result hil_trigger_repeat(hil_trigger *trigger, uint32_t first, uint32_t count, hil_time each,
                              hil_step_fn start, hil_step_fn check, void *user,
                              hil_deadline deadline, hil_error **error);
#endif

#ifdef __cplusplus
}
#endif
#endif
