/**
 * @file
 * A power cycle that is judged by the board, not by the relay.
 *
 * The board must fall quiet or leave the bus, stay so while the rail is off, and then give a
 * power-on boot. A cycle object belongs to one thread at a time, and may run any number of times.
 */
#ifndef HIL_BOARD_CYCLE_H
#define HIL_BOARD_CYCLE_H

#include <hil/power.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What the last run saw. */
typedef struct hil_cycle_result {
    bool confirmed;    /**< The board was seen to lose power and boot. */
    bool on;           /**< The rail was left on. */
    bool left_bus;     /**< The board's port went away while the rail was off. */
    unsigned attempts; /**< 2 if a short cut had no effect and a longer one followed. */
    hil_time off_time; /**< How long the rail was off, in the last attempt. */
    uint64_t offset;   /**< In the stream, of the first byte after power-on. */
    char detail[200];  /**< The evidence, or why there could be none. */
    hil_time cut_at;   /**< When the last attempt's "off" was sent; 0 if it was not. */
} hil_cycle_result;

typedef struct hil_cycle hil_cycle;

/** `rail` must outlive the cycle. */
hil_result hil_cycle_new(hil_rail *rail, hil_cycle **out, hil_error **error);
void hil_cycle_free(hil_cycle *cycle);
/** The board's console. Without one (NULL, the default), a cycle is at best unconfirmed. */
void hil_cycle_set_stream(hil_cycle *cycle, hil_stream *stream);
/**
 * How long the board must be seen to be off. By default, or for 0, that is 100 ms, then 2 s in a
 * second attempt if the first did not reboot it; with no stream it is 1 s.
 */
void hil_cycle_set_off_time(hil_cycle *cycle, hil_time span);
/** How long after power-on, or after the port's return, the boot may take to show (3 s). */
void hil_cycle_set_boot_time(hil_cycle *cycle, hil_time span);
/** Text that the board prints only after a power-on. It counts as an ESP ROM's power-on does. */
hil_result hil_cycle_set_banner(hil_cycle *cycle, const char *text, hil_error **error);

/**
 * Switches off, watches, switches on and watches again. Once the rail has gone off, it is switched
 * back on whatever happens, even on a cancel.
 * @retval HIL_OK The cycle is confirmed, or the boot could not be observed: see `confirmed`.
 * @retval HIL_ERR_UNVERIFIED The board kept its power or did not boot, or the rail came back on by
 *         itself. The message names the likely cause (blame: rig).
 * @return Otherwise what hil_rail_switch() gives.
 */
hil_result hil_cycle_run(hil_cycle *cycle, hil_deadline deadline, hil_error **error);
/** Valid until the next run, after a failure too. */
const hil_cycle_result *hil_cycle_get_result(const hil_cycle *cycle);
/** The result, with `"proof"`: `"confirmed"`, `"unconfirmed"` or `"failed"`. */
hil_result hil_cycle_to_json(const hil_cycle *cycle, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
