/* The inside of a hil_watch. Unless a comment says otherwise, call these with `lock` held. */
#ifndef HILI_CONSOLE_WATCH_STATE_H
#define HILI_CONSOLE_WATCH_STATE_H

#include "console/plain.h"
#include "console/signatures.h"
#include <pthread.h>

/* Silence after which what the board has printed counts as all that there is. */
#define HILI_QUIET (100 * HIL_MS)
#define HILI_NEVER INT64_MAX
#define HILI_NOWHERE UINT64_MAX

enum {
    HILI_LINE_MAX = 4096,
    HILI_FAULTS_KEPT = 1024,
    HILI_BOOTS_KEPT = 1024,
    HILI_SLOTS_MAX = 18,
    HILI_ELVES_KEPT = 8,
    HILI_NOTES_KEPT = 16,
};

/* Text up to a CR or LF, or as much of it as there is room or time for. */
typedef struct hili_line {
    const char *text; /* without colour, and followed by a NUL */
    size_t size;
    const uint8_t *raw;
    size_t raw_size;
    uint64_t offset, number;
    bool cut;
} hili_line;

typedef struct hili_lines {
    uint64_t offset; /* of the next byte */
    uint64_t number;
    uint8_t partial[HILI_LINE_MAX];
    size_t partial_size;
    char recent[4 * HILI_LINE_MAX]; /* the last lines, as judged; the next is put after them */
    size_t recent_size;
} hili_lines;

/* A fault as the watch keeps it. */
typedef struct hili_record {
    uint64_t index, line, offset;
    hil_fault_kind kind;
    hil_blame blame;
    uint64_t trigger;   /* the offset by which it was certain: a match that ends here is too late */
    uint64_t lines_end; /* the offset after the last line that holds one of its signatures */
    hili_buffer text, before, report, dump;
    char elf_sha256[65];
    uint64_t scope; /* that allows it, or 0 */
    bool dismissed;
    bool reported;
    bool past; /* it was reported, and the host has reset the board since */
} hili_record;

typedef struct hili_scope {
    uint64_t id;
    unsigned kinds;
    uint64_t first_fault;
} hili_scope;

typedef struct hili_faults {
    hili_record *kept[HILI_FAULTS_KEPT];
    size_t kept_count;
    uint64_t count;
    hili_scope *scopes;
    size_t scope_count;
    uint64_t scopes_made;
    uint64_t claim_start, claim_end; /* the last match that may make a fault expected */
} hili_faults;

/* The newest fault that is not a user's, for as long as more lines may belong to it. */
typedef struct hili_incident {
    hili_record *record;
    const hili_signature *opener; /* NULL once the ROM has spoken: only its banner can belong */
    uint64_t last_line;           /* the offset of the last line that was seen to be part of it */
    bool open;                    /* its report may go on */
    bool sealed;                  /* another opener is another fault */
    bool fatal, generic, preamble, traced, dumping, saving;
    unsigned foreign; /* lines in a row that are not like a report's */
    unsigned alive;   /* log lines, which a dying board does not print */
} hili_incident;

typedef struct hili_boots {
    hil_boot *kept; /* a ring */
    uint64_t count, reboots;
    char chip[16];
    uint64_t rom_offset, rom_line; /* of a chip line whose banner has not come yet; else line 0 */
    bool requested;                /* the host has reset the board, and no boot has been seen */
    hil_time requested_at;
    bool spoke; /* an app has printed since the last boot or request */
    bool after_fault, entered, bootloader, second_try; /* of the newest boot */
    struct {
        uint32_t offset;
        char label[17];
    } slots[HILI_SLOTS_MAX];
    size_t slot_count;

    hili_record *held; /* a fault only if this boot does not recover */
    unsigned bad_headers;
    unsigned run; /* banners in a row */
    uint64_t faults_before_run;

    bool forbid;
    uint64_t forbidden_at, download_at; /* offsets from which waits fail, or HILI_NOWHERE */
    hil_boot forbidden;
    bool forbidden_reported;
} hili_boots;

/* A user's signature, or with `kind` 0 an entry of the allow-list. */
typedef struct hili_rule {
    hili_pattern pattern;
    hil_fault_kind kind;
} hili_rule;

struct hil_watch {
    pthread_mutex_t lock;
    hili_finder finder;
    hili_pattern report_line, frames_line;
    hili_rule *rules;
    size_t rule_count;
    hili_lines lines;
    hili_faults faults;
    hili_incident incident;
    hili_boots boots;
    hili_buffer notes[HILI_NOTES_KEPT];
    size_t note_count;
    hil_time heard; /* when a console last fed it; 0 for a log, which has no silences */
    bool starved;   /* memory ran out, so a fault may have been missed */

    pthread_mutex_t elf_lock;            /* for the rest; never held with `lock` */
    hil_symbols *elves[HILI_ELVES_KEPT]; /* newest first */
};

/* watch.c. Takes the lock, and judges an unfinished line after which the board has gone quiet. */
void hili_watch_lock(hil_watch *watch);
void hili_watch_unlock(hil_watch *watch);

/* lines.c */
void hili_lines_feed(hil_watch *watch, const uint8_t *data, size_t size);
/* Judges the unfinished line as it is. */
void hili_lines_cut(hil_watch *watch);
/* Whether the unfinished line holds a fault's signature or, unless `surely`, just its needle. */
bool hili_lines_suspect(hil_watch *watch, bool surely);
uint64_t hili_line_offset(const hili_line *line, size_t index);
/* Whether it has ESP-IDF's "E (123) " before `index`. */
bool hili_line_is_logged(const hili_line *line, size_t index);
/* Whether it is empty but for a monitor's prefix, or is noise or a monitor's own remark. */
bool hili_line_is_filler(const hili_lines *lines, const hili_line *line);
bool hili_line_is_allowed(hil_watch *watch, const hili_line *line);

/* faults.c */
/* Makes a record that is not yet counted. Gives NULL if the line is allowed. */
hili_record *hili_record_new(hil_watch *watch, hil_fault_kind kind, const hili_line *line,
                             const hili_hit *hit);
void hili_record_free(hili_record *record);
void hili_record_set_kind(hil_watch *watch, hili_record *record, hil_fault_kind kind);
bool hili_record_expected(const hili_record *record);
/* Counts and keeps `record`, which may be NULL. */
void hili_faults_add(hil_watch *watch, hili_record *record);
/* The first record whose index is at least `index`, or NULL. */
hili_record *hili_faults_from(hil_watch *watch, uint64_t index);
/* The first record that makes waits fail, or NULL. */
hili_record *hili_faults_blocking(hil_watch *watch, bool unreported);
/* Makes a fault expected if its signature lines overlap these offsets, now or once it is seen. */
void hili_faults_claim(hil_watch *watch, uint64_t start, uint64_t end);

/* incident.c */
void hili_incident_hit(hil_watch *watch, const hili_line *line, const hili_hit *hit);
/* Counts a record that was held back, and lets the lines that follow join it. */
void hili_incident_open(hil_watch *watch, hili_record *record, const hili_signature *opener);
/* Call for each line while there is a `record`, after its hits. */
void hili_incident_line(hil_watch *watch, const hili_line *line);
/* The chip has restarted. Returns whether that was the end of a fault. */
bool hili_incident_end(hil_watch *watch);
/* When silence will have shown that `record`'s report is over; 0 if it is. */
hil_time hili_incident_due(const hil_watch *watch, const hili_record *record);

/* boots.c */
void hili_boots_hit(hil_watch *watch, const hili_line *line, const hili_hit *hit);
/* Call for each line that is not the ROM's or the bootloader's, until `spoke` is set. */
void hili_boots_speech(hil_watch *watch, const hili_line *line);
/* The host has reset the board. */
void hili_boots_request(hil_watch *watch, hil_time time);
/* The newest boot, or NULL. */
hil_boot *hili_boots_current(hil_watch *watch);
hil_boot *hili_boots_begin(hil_watch *watch, const hili_line *line, const char *reason,
                           bool after_fault);

/* rom.c */
void hili_rom_hit(hil_watch *watch, const hili_line *line, const hili_hit *hit);
/* Turns a verdict that was held back into a fault. */
void hili_rom_release(hil_watch *watch);
/* Forgets it. */
void hili_rom_acquit(hil_watch *watch);

/* frames.c and fault.c. Call these without the lock. */
hil_result hili_frames_read(hil_backtrace *trace, hil_symbols *symbols, const char *report,
                            const hili_buffer *dump, hil_error **error);
/* Gives HIL_ERR_FAULT, with fault `index` as the message. */
hil_result hili_fault_fail(hil_watch *watch, uint64_t index, hil_error **error);
hil_result hili_download_fail(hil_error **error);
hil_result hili_starved_fail(hil_error **error);

#endif
