/* What the jobs on one host know of each other's rails, through the state folder. */
#ifndef HILI_POWER_SHARING_H
#define HILI_POWER_SHARING_H

#include <hil/power.h>

/* The name, in the state folder, of the device's file on `topic`. */
#define HILI_FILE_NAME_SIZE 80
void hili_rail_file_name(const hil_rail_info *info, const char *topic,
                         char name[HILI_FILE_NAME_SIZE]);

/* Waits for the device's lock. The kernel holds it, so it ends with its process. */
hil_result hili_rail_lock_device(const hil_rail_info *info, int *out, hil_deadline deadline,
                                 hil_error **error);
/* Says that a job on `board` depends on the rail. The descriptor stands at its slot. */
hil_result hili_rail_reserve(const hil_rail_info *info, const char *board, int *out,
                             hil_error **error);
/* Makes a reservation last, past its release, while the state folder's file `name` is locked. */
#define HILI_ANCHOR_SIZE 64
hil_result hili_rail_anchor(int reservation, const char *name, hil_error **error);
/* Ends a lock or a reservation, even if a forked child has a copy of it. Accepts -1. */
void hili_rail_release(int fd);
/* HIL_ERR_BUSY if a board other than `board`, which may be NULL, depends on the rail. */
hil_result hili_rail_check_others(const hil_rail_info *info, const char *board, hil_error **error);

/* A note is a line of text about a device that outlasts the process. It is "" until written, and a
 * kill never leaves half of one. */
#define HILI_NOTE_SIZE 256
hil_result hili_rail_read_note(const hil_rail_info *info, const char *topic,
                               char text[HILI_NOTE_SIZE], hil_error **error);
hil_result hili_rail_write_note(const hil_rail_info *info, const char *topic, const char *text,
                                hil_error **error);

/* FNV-1a, continued from `hash`, which starts as HILI_HASH_START. */
#define HILI_HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hili_rail_hash(uint64_t hash, const char *text);

#endif
