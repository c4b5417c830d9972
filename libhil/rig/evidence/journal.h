/* A run's events.jsonl, as its writers share it. */
#ifndef HILI_RIG_EVIDENCE_JOURNAL_H
#define HILI_RIG_EVIDENCE_JOURNAL_H

#include "base/json.h"
#include "base/observer.h"
#include <hil/rig/evidence.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

#define HILI_JOURNAL "events.jsonl"
#define HILI_REPORT "report.html"
enum {
    HILI_KIND_SIZE = 24,
    HILI_TEXT_MAX = 64 << 10,
    HILI_DATA_MAX = 1 << 20,
    HILI_NAME_SIZE = 128
};

struct hil_evidence {
    atomic_uint owners;
    char *path;
    int folder, journal;
    hil_time origin; /* the run's start, from which every time in it counts */
    uint32_t writer; /* tells this object's events from those of others */
    pid_t process;
    bool started;
    atomic_bool failed;

    pthread_mutex_t lock; /* for the rest, and for writing to the journal */
    hil_error *failure;
    int reserve; /* disk space that is given up for the last words on a full disk, or -1 */
    char elf_sha256[65];
    char power_text[64]; /* the last change of a rail, which the rail marks on its streams too */
    hil_time power_time;
};

/* The first line of a journal. */
#define HILI_PIPELINE_SIZE 64
typedef struct hili_run_header {
    char pipeline[HILI_PIPELINE_SIZE];
    hil_time origin;
    uint32_t writer;
} hili_run_header;

/* Reads it from an open journal. Failures are blamed on usage. */
hil_result hili_run_header_read(int journal, const char *path, hili_run_header *out,
                                hil_error **error);

/* As hil_evidence_open(), but a run that cannot start gives evidence that has failed already. */
hil_result hili_evidence_open_anyway(const char *label, hil_evidence **out, hil_error **error);

/* Whether any process still has the run open. */
bool hili_run_is_alive(int journal);

/* Appends an event, and returns hil_evidence_status(). */
hil_result hili_evidence_write(hil_evidence *evidence, const char *board, const hili_news *news,
                               hil_error **error);
/* The same, with `data` in place of the news' `json`. Releases `data`; NULL is out of memory. */
hil_result hili_evidence_write_data(hil_evidence *evidence, const char *board, hili_news news,
                                    json_t *data, hil_error **error);
/* Appends to one of the run's files, and returns hil_evidence_status(). */
hil_result hili_evidence_append(hil_evidence *evidence, int fd, const void *data, size_t size,
                                hil_error **error);
/* Keeps errno `number` as the evidence's failure, and returns hil_evidence_status(). */
hil_result hili_evidence_fail(hil_evidence *evidence, int number, hil_error **error);
/* Reads a caller's `json`; NULL gives an empty object. */
hil_result hili_evidence_parse(const char *json, json_t **out, hil_error **error);
/* Random bits, for names that processes choose without asking each other. */
uint64_t hili_evidence_random(void);

/* files.c: makes a file that is named after `wanted` and `suffix`, and not there yet. */
hil_result hili_evidence_create(hil_evidence *evidence, const char *wanted, const char *suffix,
                                char name[HILI_NAME_SIZE], int *out, hil_error **error);
/* The same for a whole file name, whose extension is kept, as programs go by it. */
hil_result hili_evidence_create_like(hil_evidence *evidence, const char *wanted,
                                     char name[HILI_NAME_SIZE], int *out, hil_error **error);
hil_result hili_evidence_path_of(const hil_evidence *evidence, const char *name, char **out_text,
                                 hil_error **error);
/* Copies up to `size` - 1 bytes of `wanted`, as a name that is safe in a shell, a URL and a zip. */
void hili_evidence_safe_name(char *name, size_t size, const char *wanted);

/* origin.c: the command, folder, host and source revision of this process. */
json_t *hili_evidence_origin(void);
/* What tells this CI pipeline from others; "" outside CI. */
void hili_evidence_pipeline(char pipeline[HILI_PIPELINE_SIZE]);

#endif
