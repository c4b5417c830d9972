/**
 * @file
 * The rig file: which boards there are, and what each is wired to. docs/rig.md has its keys.
 *
 * A hil_rig never changes once loaded, so any thread may read it. It owns its records. Strings
 * that the file leaves out are NULL, and paths are absolute.
 */
#ifndef HIL_RIG_FILE_H
#define HIL_RIG_FILE_H

#include <hil/port.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The `version` that this library reads and writes. */
#define HIL_RIG_FILE_VERSION 1

/** A setting that is passed on as text. */
typedef struct hil_rig_option {
    const char *name;
    const char *value;
} hil_rig_option;

/** A board's power switch. */
typedef struct hil_rig_rail {
    const char *uri;              /**< NULL if the board has none. It may hold a password. */
    const char *const *arguments; /**< Of a `command:` rail. */
    size_t argument_count;
    double max_volts;   /**< 0 if the file leaves it out. */
    hil_time off_time;  /**< How long a power cycle keeps it off; 0 if the file leaves it out. */
    const char *banner; /**< What the board prints after power-on. */
    double volts;       /**< What a supply should read; 0 if the file leaves it out. */
} hil_rig_rail;

/** The USB adapter that a health check expects at a board's `port`. */
typedef struct hil_rig_adapter {
    const char *model; /**< Such as "0403:6001", or its product name. NULL pins none. */
    hil_time latency;  /**< An FTDI chip's latency timer; 0 if the file leaves it out. */
} hil_rig_adapter;

/** A serial bus that the board is on, as the host reaches it. */
typedef struct hil_rig_bus {
    const char *name;
    const char *port;
    uint32_t baud; /**< 0 if the file leaves it out. */
    hil_parity parity;
    uint32_t stop_bits; /**< 1 or 2. */
    bool echo;          /**< The adapter hears what it sends. */
} hil_rig_bus;

/** A probe, analyser, scope or meter that is wired to the board. */
typedef struct hil_rig_instrument {
    const char *name;
    const char *uri;
    const hil_rig_option *options;
    size_t option_count;
} hil_rig_instrument;

/** A program of the user's own, which is run with no shell. docs/other-boards.md has the rules. */
typedef struct hil_rig_command {
    const char *const *arguments; /**< The program comes first. */
    size_t argument_count;
    const char *folder; /**< Where it runs: the rig file's. */
    hil_time timeout;
    const hil_blame *status_blames; /**< By exit status, 256 of them; or NULL. */
    hil_blame timeout_blame;
    hil_blame other_blame; /**< Where those give HIL_BLAME_NONE. */
    const char *pattern;   /**< A regex whose group is the version. */
    const char *banner;    /**< What the board prints first after this reset. */
} hil_rig_command;

/** What takes the place of Espressif's loader, reset lines and boot log. Each may be NULL. */
typedef struct hil_rig_commands {
    const hil_rig_command *flash, *reset, *version;
} hil_rig_commands;

typedef struct hil_rig_board {
    const char *name;
    const char *chip; /**< In lower case; Espressif's are spelled like "esp32c3". */
    const char *const *tags;
    size_t tag_count;
    const char *port;    /**< For flashing, and the console too unless there is a tap. */
    const char *console; /**< A separate console tap. */
    uint32_t baud;       /**< Of the console; 115200 by default. */
    uint32_t flash_baud; /**< 0 leaves it to the flasher. */
    unsigned idle_lines; /**< The hil_line bits asserted on `port` while the board just runs. */
    bool sacrificial;    /**< It may be given images that lock it for good. */
    hil_rig_rail rail;
    const hil_rig_bus *buses;
    size_t bus_count;
    const hil_rig_instrument *instruments;
    size_t instrument_count;
    const char *known_good;   /**< A build folder or image that is known to boot on it. */
    const char *min_firmware; /**< The oldest firmware version that it may run. */
    hil_rig_adapter adapter;
    const char *const *erase; /**< The partitions to erase at each claim. */
    size_t erase_count;
    const char *const *hook; /**< `on_claim`: a program and its arguments. */
    size_t hook_count;
    unsigned retries; /**< Of a rig error; 2 by default. */
    hil_rig_commands commands;
} hil_rig_board;

typedef struct hil_rig hil_rig;

/** `$HIL_RIG`, or else `hil.yaml`. */
const char *hil_rig_default_path(void);
/**
 * Reads the file at `path`, or for NULL the default one. Touches no device.
 * @retval HIL_ERR_INVALID The message has the file, the line and any near key (blame: usage).
 * @retval HIL_ERR_NOT_FOUND, HIL_ERR_LIMIT (blame: usage)
 */
hil_result hil_rig_load(const char *path, hil_rig **out, hil_error **error);
void hil_rig_free(hil_rig *rig);

/** The file's absolute path. */
const char *hil_rig_path(const hil_rig *rig);
size_t hil_rig_board_count(const hil_rig *rig);
/** Boards come in the file's order. NULL past the last. */
const hil_rig_board *hil_rig_board_at(const hil_rig *rig, size_t index);
/**
 * The board called `name`, in any letter case.
 * @retval HIL_ERR_NOT_FOUND The message offers the nearest name (blame: usage).
 */
hil_result hil_rig_find_board(const hil_rig *rig, const char *name, const hil_rig_board **out,
                              hil_error **error);
/**
 * A board's bus by name, or for NULL its only bus.
 * @retval HIL_ERR_NOT_FOUND The message lists its buses (blame: usage).
 */
hil_result hil_rig_find_bus(const hil_rig_board *board, const char *name, const hil_rig_bus **out,
                            hil_error **error);

/**
 * Whether `selector` picks `board`. A selector is terms joined by commas, all of which must hold:
 * `NAME` or `name=NAME`, `chip=CHIP`, `tag=TAG`. An empty one, or NULL, picks every board.
 * @retval HIL_ERR_INVALID It is malformed (blame: usage).
 */
hil_result hil_rig_board_matches(const hil_rig_board *board, const char *selector, bool *out,
                                 hil_error **error);
/** Whether `selector` picks only boards with a flash command, which take a file of any format. */
bool hil_rig_flashes_by_command(const hil_rig *rig, const char *selector);

/** A board's `name` and its settings under the file's keys, less what could be a password. */
hil_result hil_rig_board_to_json(const hil_rig_board *board, char **out_text, hil_error **error);
/** `{"path": ..., "boards": [...]}`. */
hil_result hil_rig_to_json(const hil_rig *rig, char **out_text, hil_error **error);

/** The text of a rig file with a board for each USB serial port that is plugged in. Opens none. */
hil_result hil_rig_draft(char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
