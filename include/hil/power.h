/**
 * @file
 * Power rails: switches and bench supplies, chosen by URI.
 *
 * | URI | Rail |
 * |---|---|
 * | `hub:1-2:3` | Port 3 of the USB hub at 1-2, with its USB 3 twin. |
 * | `gpio:gpiochip0:17` | A GPIO line. The chip's label and the line's name work too. |
 * | `ftdi:1-2.4:0`, `ftdi:1-2.4:cbus0` | An FTDI bit-bang or CBUS pin. |
 * | `scpi://host:5025/1` | Channel 1 of a supply on the network. |
 * | `scpi:/dev/ttyUSB0?channel=1`, `scpi:/dev/usbtmc0` | A supply on a serial port or usbtmc. |
 * | `shelly://user:password@host/0`, `tasmota://host/1` | A smart plug's relay. |
 * | `modbus:/dev/ttyUSB0?address=1&coil=0`, `modbus://host:502/0` | A Modbus relay board's coil. |
 * | `command:PROGRAM` | Your own program: see hil_rail_config_add_argument(). |
 *
 * Options follow as `?name=value&name=value`; docs/power.md lists them. Credentials never reach a
 * message, a log or a name.
 *
 * Opening a rail changes nothing on its device. Each call locks the device against other jobs on
 * this host, connects, acts, reads the result back and lets go. Calls are safe from any thread and
 * run one at a time. Failures of the device are blamed on the rig. To prove that a board lost
 * power, see hil/board/cycle.h.
 */
#ifndef HIL_POWER_H
#define HIL_POWER_H

#include <hil/stream.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hil_rail_state {
    HIL_RAIL_UNKNOWN, /**< The rail cannot be read, or nothing drives its line. */
    HIL_RAIL_OFF,
    HIL_RAIL_ON,
} hil_rail_state;

/** What a rail is. */
typedef struct hil_rail_info {
    char device[160]; /**< Names the device on this host. Rails on one device share a lock. */
    unsigned channel; /**< Which of the device's ports, lines or outputs. */
    bool holdable;    /**< It is a GPIO line, or another rail that hil_rail_hold() applies to. */
    bool adjustable;  /**< It is a supply: voltage and current can be set and measured. */
    /* The rest is known once a call has reached the device. */
    bool ganged;       /**< All of the device's channels switch together. */
    bool needs_holder; /**< Switching is refused until someone calls hil_rail_hold(). */
    char model[128];   /**< What the device calls itself, or "". */
} hil_rail_info;

/** A supply's output. */
typedef struct hil_rail_reading {
    double volts, amps;
    hil_time time; /**< When the current was read. */
} hil_rail_reading;

/** A rail's state and, for a supply, its settings. */
typedef struct hil_rail_status {
    hil_rail_state state;
    double volts;      /**< The setpoint. */
    double amps;       /**< The current limit. */
    double most_volts; /**< The highest voltage that a call would be allowed to set. */
} hil_rail_status;

#ifndef SWIG
#define HIL_RAIL_OPS_VERSION 1

/** A URI taken apart, for a back end. It stays valid until the back end is closed. */
typedef struct hil_rail_address {
    const char *target;           /**< After "scheme:" or "scheme://user:password@", up to '?'. */
    bool remote;                  /**< The scheme was followed by "//". */
    const char *user, *password;  /**< Percent-decoded, or NULL. Keep them out of messages. */
    const char *const *values;    /**< One for each of the back end's `options`, or NULL. */
    const char *const *arguments; /**< From hil_rail_config_add_argument(); ends with NULL. */
    const char *board;            /**< From hil_rail_config_set_board(), or NULL. */
} hil_rail_address;

/**
 * A back end. The rail does the locking, the read-back, the voltage limits and `?active=low`, and
 * puts its name before each message. No two calls overlap. Those after `disconnect` are made only
 * while connected. Only `open`, `close` and `set` are required.
 */
typedef struct hil_rail_ops {
    unsigned version;           /**< HIL_RAIL_OPS_VERSION. */
    const char *scheme;         /**< What precedes the URI's first colon. */
    const char *const *options; /**< The option names that it takes, ending with NULL; or NULL. */
    bool invertible;            /**< `?active=low` makes sense. */
    const char *caveat;         /**< Why a board may stay powered though this rail says off. */
    /**
     * Checks the address and fills `device` and `channel`, without changing the device. `info`
     * comes zeroed, and stays valid for later calls to add to. If it sets `*out` and then fails,
     * `close` follows.
     */
    hil_result (*open)(const hil_rail_address *address, hil_rail_info *info, void **out,
                       hil_error **error);
    void (*close)(void *state);
    /** Takes a resource that stays taken until `close`: see hil_rail_hold(). */
    hil_result (*hold)(void *state, hil_deadline deadline, hil_error **error);
    hil_result (*connect)(void *state, hil_deadline deadline, hil_error **error);
    /** Also follows a `connect` that failed. */
    void (*disconnect)(void *state);
    /** Must change nothing. */
    hil_result (*get)(void *state, hil_rail_state *out, hil_deadline deadline, hil_error **error);
    /** Precedes `set`, and changes nothing: a refusal from here leaves the streams unmarked. */
    hil_result (*check)(void *state, bool on, hil_deadline deadline, hil_error **error);
    /** Must fail rather than set a state that would end with `disconnect` or `close`. */
    hil_result (*set)(void *state, bool on, hil_deadline deadline, hil_error **error);
    /** A supply has all of the next five. */
    hil_result (*get_volts)(void *state, double *out, hil_deadline deadline, hil_error **error);
    hil_result (*set_volts)(void *state, double volts, hil_deadline deadline, hil_error **error);
    hil_result (*get_amps)(void *state, double *out, hil_deadline deadline, hil_error **error);
    hil_result (*set_amps)(void *state, double amps, hil_deadline deadline, hil_error **error);
    hil_result (*measure)(void *state, hil_rail_reading *out, hil_deadline deadline,
                          hil_error **error);
} hil_rail_ops;
#endif

/** Options for hil_rail_open(). */
typedef struct hil_rail_config hil_rail_config;

hil_result hil_rail_config_new(hil_rail_config **out, hil_error **error);
void hil_rail_config_free(hil_rail_config *config);
/**
 * No call sets more than this, or switches on a supply that is set to more. The URI's
 * `?max_volts=` does the same, and the lower one counts. Without either, the limit is the setpoint
 * that was found before libhil first changed it.
 */
hil_result hil_rail_config_set_max_volts(hil_rail_config *config, double volts, hil_error **error);
/**
 * Says that the rail is opened for a job on this board. While it is open, nobody on this host can
 * cut or change its power except in the same board's name. Voltages that the job sets last only
 * until hil_rail_restore().
 */
hil_result hil_rail_config_set_board(hil_rail_config *config, const char *name, hil_error **error);
/**
 * Adds an argument for `command:PROGRAM`, which runs with no shell. `{action}` in an argument
 * becomes `on` or `off`; if no argument has it, the action comes last. With `?status=yes` the
 * action may also be `status`, for which the program prints `on` or `off`.
 */
hil_result hil_rail_config_add_argument(hil_rail_config *config, const char *argument,
                                        hil_error **error);
#ifndef SWIG
/** Adds a back end, which wins over a built-in one. `ops` must outlive the rails that use it. */
hil_result hil_rail_config_add_backend(hil_rail_config *config, const hil_rail_ops *ops,
                                       hil_error **error);
#endif

typedef struct hil_rail hil_rail;

/**
 * Opens a rail. `config` may be NULL, and is not needed afterwards.
 * @retval HIL_ERR_INVALID The URI is malformed (blame: usage).
 * @retval HIL_ERR_UNSUPPORTED The back end was left out of this build.
 */
hil_result hil_rail_open(const char *uri, const hil_rail_config *config, hil_rail **out,
                         hil_error **error);
/** Leaves the power as it is, unless hil_rail_hold() was keeping it so. */
void hil_rail_close(hil_rail *rail);

/** The URI without its credentials. */
const char *hil_rail_name(const hil_rail *rail);
/** Copies what the rail is. */
hil_rail_info hil_rail_get_info(hil_rail *rail);
/** Reports each change of power. The callback must not call the rail. */
void hil_rail_set_log(hil_rail *rail, hil_log_fn log, void *user);

/**
 * Has the rail mark its changes on a board's stream, for up to four streams. A power-off puts
 * HIL_MARK_LOADER there, so that a dying board's last words are no fault, and a power-on
 * HIL_MARK_RESET, so that the boot counts as requested. Remove a stream before closing it.
 */
hil_result hil_rail_add_stream(hil_rail *rail, hil_stream *stream, hil_error **error);
void hil_rail_remove_stream(hil_rail *rail, hil_stream *stream);

/**
 * Switches the rail and reads it back. The state outlasts the call and the process, unless this
 * process is the rail's holder.
 * @retval HIL_ERR_UNVERIFIED The rail reads back otherwise, or a supply that says off still
 *         measures its voltage.
 * @retval HIL_ERR_BUSY Another job's board would lose power, or the device stayed locked.
 * @retval HIL_ERR_REFUSED Another device on a ganged hub would lose power, the supply is set above
 *         `max_volts`, or the line needs a holder.
 * @retval HIL_ERR_UNSUPPORTED The hub cannot switch power.
 */
hil_result hil_rail_switch(hil_rail *rail, bool on, hil_deadline deadline, hil_error **error);
/** Reads the rail. Never changes it. */
hil_result hil_rail_get_status(hil_rail *rail, hil_rail_status *out, hil_deadline deadline,
                               hil_error **error);
/** When the last switch, voltage setting or start of a dip or ramp was sent; 0 if none was. */
hil_time hil_rail_changed_at(hil_rail *rail);

/**
 * Serves every process's requests for a GPIO line from a thread, and keeps the line from its first
 * switch until hil_rail_close(). Most GPIO drivers let a line go when its owner exits, so it needs
 * such a holder. Does nothing on a rail that is not a GPIO line.
 * @retval HIL_ERR_BUSY It has a holder already, or another program has the line.
 */
hil_result hil_rail_hold(hil_rail *rail, hil_deadline deadline, hil_error **error);

/**
 * Stays locked and connected until hil_rail_unlock(), so that the next call acts at once: for a
 * trigger or a series of readings. Other jobs that share the device wait meanwhile. Calls nest.
 */
hil_result hil_rail_lock(hil_rail *rail, hil_deadline deadline, hil_error **error);
void hil_rail_unlock(hil_rail *rail);

/**
 * Sets a supply's voltage and reads the setting back. This and the next four calls give:
 * @retval HIL_ERR_UNSUPPORTED The rail is not a supply (blame: usage).
 * @retval HIL_ERR_REFUSED It is above the limit; nothing was sent (blame: usage).
 * @retval HIL_ERR_PROTOCOL The supply reported an error, which the message quotes.
 */
hil_result hil_rail_set_volts(hil_rail *rail, double volts, hil_deadline deadline,
                              hil_error **error);
/** Sets the current limit and reads it back. */
hil_result hil_rail_set_amps(hil_rail *rail, double amps, hil_deadline deadline, hil_error **error);
hil_result hil_rail_measure(hil_rail *rail, hil_rail_reading *out, hil_deadline deadline,
                            hil_error **error);
/** Moves evenly to `volts` over `span` and stays there. If cut short, it goes back. */
hil_result hil_rail_ramp(hil_rail *rail, double volts, hil_time span, hil_deadline deadline,
                         hil_error **error);
/**
 * Drops to `volts` for `span`, then goes back, even when cancelled or past the deadline. The
 * nominal voltage is stored first, for hil_rail_restore() after a kill. `*out` is how long the
 * setting was down, which a slow supply makes longer than `span`.
 * @retval HIL_ERR_UNVERIFIED It went back, but reconnecting made it over a tenth too long.
 */
hil_result hil_rail_dip(hil_rail *rail, double volts, hil_time span, hil_time *out,
                        hil_deadline deadline, hil_error **error);
/**
 * Returns a supply to its nominal voltage if a killed dip or ramp, or an earlier job, left it
 * elsewhere. A supply that someone has adjusted by other means since is left alone. With nothing
 * stored, the device is not touched. `*out` says whether the voltage was changed.
 */
hil_result hil_rail_restore(hil_rail *rail, bool *out, hil_deadline deadline, hil_error **error);

/** `{"rail", "on", "model", "ganged"}`, and a supply's settings. `on` is null if unknown. */
hil_result hil_rail_status_to_json(hil_rail *rail, const hil_rail_status *status, char **out_text,
                                   hil_error **error);

/** Something on this host that could be a rail. */
typedef struct hil_rail_entry {
    char uri[96];
    char description[160];
    hil_rail_state state; /**< Known for hub ports only. */
} hil_rail_entry;

typedef struct hil_rail_list hil_rail_list;

/** Finds the ports of hubs that switch, GPIO chips, FTDI adapters and usbtmc instruments. */
hil_result hil_rail_list_new(hil_rail_list **out, hil_deadline deadline, hil_error **error);
void hil_rail_list_free(hil_rail_list *list);
size_t hil_rail_list_count(const hil_rail_list *list);
/** NULL past the end. */
const hil_rail_entry *hil_rail_list_get(const hil_rail_list *list, size_t index);
/** `{"rails": [{"rail", "description", "on"}]}` */
hil_result hil_rail_list_to_json(const hil_rail_list *list, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
