/* The inside of a hil_board, and the steps that its calls are made of. */
#ifndef HILI_RIG_BOARD_STATE_H
#define HILI_RIG_BOARD_STATE_H

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "format/digest.h"
#include "rig/record.h"
#include <hil/rig/board.h>

#define HILI_OPEN_PATIENCE (10 * HIL_SECOND)
#define HILI_STEP_PATIENCE (30 * HIL_SECOND)

typedef struct hili_line_in {
    hil_port *port;
    hil_stream *stream;
} hili_line_in;

/* A device near the board on USB. Its address changes each time that it enumerates. */
typedef struct hili_neighbour {
    char path[32];
    unsigned address;
    bool is_hub; /* the one that the board is plugged into */
} hili_neighbour;

/* What is known of the board in hand. A move starts it afresh. */
typedef struct hili_holding {
    const hil_rig_board *entry; /* NULL for a bare port */
    const char *name, *uri;
    bool inherited;
    hil_rail *rail;
    hil_error *rail_error;
    hil_time cycled_at; /* a change of the rail after this was the job's own */
    bool counted;       /* the record has this job */
    bool failed;        /* this lease took it offline */
    char failure[512];  /* and why */

    hili_line_in port, tap;
    hili_line_in *ended; /* lost for good, and kept for whoever still reads them */
    size_t ended_count;
    hili_neighbour *neighbours;
    size_t neighbour_count;

    bool lent;    /* the job has been given a stream */
    bool watched; /* what it prints is this job's concern, not an earlier one's */
    uint64_t boot_offset, saved_to;
    hil_flash *flash;
    /* A pointer, so that a program that never flashes links neither the flasher nor libdw. */
    void (*free_flash)(hil_flash *flash);
    bool loader_answers; /* it has, by a way that no firmware can block */
    bool link_faltered;  /* while it was last flashed */

    struct {
        bool absent; /* the table that was flashed has no such partition */
        bool known;  /* `digest` is of its first sector, before this run could write there */
        uint8_t digest[HILI_MD5_SIZE];
        char *elf;
    } dump;
} hili_holding;

struct hil_board {
    hil_lease *lease;
    size_t index;
    char *log;
    uint32_t baud;
    hil_esp_config *config;
    bool has_retries;
    unsigned retries;
    json_t *checks, *retried, *moves;
    hili_holding held;
};

/* board.c */

/* Lets go of all that belongs to the board in hand. */
void hili_board_empty(hil_board *board);
void hili_board_destroy(hil_board *board);
/* Logs a line, and puts it on the timeline as a `kind`. */
void hili_board_say(const hil_board *board, hil_log_level level, const char *kind, hil_blame blame,
                    const char *format, ...) HIL_PRINTF(5, 6);
/* Adds {"board", "reason"} to a list, which it makes if need be. */
hil_result hili_board_list(const hil_board *board, json_t **list, const char *reason,
                           hil_error **error);
/* Changes its lasting record. A record that cannot be kept is a warning, and fails no job. */
void hili_board_record(hil_board *board, hili_record_event event, uint64_t image);
bool hili_board_is_esp(const hil_board *board);

/* ports.c */

/* The console's stream as it stands, or NULL. */
hil_stream *hili_board_log(const hil_board *board);
/* Opens the console and, with `both`, the flash port, waiting up to `patience` for each. */
hil_result hili_board_open(hil_board *board, bool both, hil_time patience, hil_deadline deadline,
                           hil_error **error);
/* Passes over all that it printed before `offset`, where a boot that was asked for starts. */
void hili_board_booted(hil_board *board, uint64_t offset);

/* Closes the port that it is flashed through, whose stream nobody may have. */
void hili_board_close_port(hil_board *board);
/* Whether that failure to open a port only means that it is not there. */
bool hili_port_is_absent(const hil_error *failure);

/* drive.c: all that depends on the kind of board. */

/* The loader's options: `given`, which may be NULL, and the rig file's. */
hil_result hili_board_config(const hil_board *board, const hil_esp_config *given,
                             hil_esp_config **out, hil_error **error);
/* What to flash, if anything, and what its boot must show. */
typedef struct hili_boot_job {
    hil_esp_job *job;
    const hil_boot_check *check;
    const char *path; /* for a flash command, in place of `job` */
} hili_boot_job;
/* Flashes once, with the board's options or by its flash command. `*out` is the run, after a
 * failure too, unless memory ran out. */
hil_result hili_board_run(hil_board *board, const hili_boot_job *work, hil_flash **out,
                          hil_deadline deadline, hil_error **error);
/* Flashes the known-good image and checks its boot. Only a bad image is blamed on usage. */
hil_result hili_board_write_known_good(hil_board *board, hil_deadline deadline, hil_error **error);
/* Runs `work` in the loader, and then restarts the board. */
typedef hil_result hili_loader_work(hil_board *board, hil_esp *esp, void *user,
                                    hil_deadline deadline, hil_error **error);
hil_result hili_board_in_loader(hil_board *board, hili_loader_work *work, void *user,
                                hil_deadline deadline, hil_error **error);
hil_result hili_board_restart(hil_board *board, hil_deadline deadline, hil_error **error);
hil_result hili_board_ask_version(hil_board *board, char **out_text, hil_deadline deadline,
                                  hil_error **error);

/* experiment.c */

/* Gives the failure of the boot in `held.flash`, with its final blame. */
hil_error *hili_board_judge_boot(hil_board *board, const hili_boot_job *work,
                                 const hil_error *failure, hil_deadline deadline);

/* other.c */

/* Whether it is restarted by a command or its rail, whatever lines its port has. */
bool hili_board_is_other(const hil_board *board);
hil_result hili_other_restart(hil_board *board, hil_deadline deadline, hil_error **error);
/* As hili_board_run(), with the flash command. `*out` is not set if `image` is refused. */
hil_result hili_other_write(hil_board *board, const char *image, const hil_boot_check *check,
                            hil_flash **out, hil_deadline deadline, hil_error **error);

/* command.c */

/* Runs the command called `name`, and records it. Only flash has an `image`. */
hil_result hili_board_command(hil_board *board, const char *name, const hil_rig_command *command,
                              const char *image, hil_deadline deadline, hil_error **error);
hil_result hili_board_command_version(hil_board *board, char **out_text, hil_deadline deadline,
                                      hil_error **error);

/* power.c */

/* Restores the voltage, and makes a proven cycle. Gives HIL_ERR_BUSY, HIL_ERR_REFUSED or
 * HIL_ERR_NOT_FOUND if the rail is shared with what must stay on, or there is none. */
hil_result hili_board_cycle(hil_board *board, hil_deadline deadline, hil_error **error);
/* Whether that failure only means that it may not be cycled now. */
bool hili_board_rail_is_shared(const hil_error *failure);
/* Appends what is wrong with the supply, if anything, and gives whose fault that is. */
hil_blame hili_board_read_supply(hil_board *board, hili_buffer *into, hil_deadline deadline);

/* hub.c */

void hili_board_note_neighbours(hil_board *board);
/* Appends how the hub has failed since then, if it has. */
bool hili_board_hub_failed(const hil_board *board, hili_buffer *into, hil_deadline deadline);

/* save.c */

typedef struct hili_saved {
    bool faulted;     /* the console showed a crash */
    bool lost_power;  /* it started as from power-on, though nobody had asked */
    hili_buffer dump; /* decoded, if it is from this run */
} hili_saved;

/* Notes what the core dump partition holds, while the loader that wrote `plan` still runs. */
void hili_board_note_dump(hil_board *board, hil_esp *esp, const hil_plan *plan);
/* Fails only if cancelled. Free `out->dump` even then. */
hil_result hili_board_save(hil_board *board, hili_saved *out, hil_deadline deadline,
                           hil_error **error);
/* The same, for a caller that has no use for what was found. */
hil_result hili_board_just_save(hil_board *board, hil_deadline deadline, hil_error **error);

/* check.c */

/* Takes it offline for this reason, unless that is no fault of its own. */
void hili_board_condemn(hil_board *board, const hil_error *reason, hil_deadline deadline);

/* clean.c */

/* Whether its ports can be closed, as its hook may need them. */
bool hili_board_can_let_go(const hil_board *board);
hil_result hili_board_run_hook(hil_board *board, hil_deadline deadline, hil_error **error);
/* Cleans up, and checks as far as `depth`. A board that cannot be made ready goes offline. */
hil_result hili_board_prepare(hil_board *board, hil_check depth, hil_deadline deadline,
                              hil_error **error);

#endif
