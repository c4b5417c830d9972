/* A plan, and whatever has been compressed of it for any board. */
#define ZLIB_CONST

#include "base/util.h"
#include "base/wait.h"
#include "esp/transfer.h"
#include <libdeflate.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The best level saves 2% of the wire's time for five times the work. That pays while the board is
 * still being reset, and not while it waits. */
enum { QUICK_LEVEL = 6, BEST_LEVEL = 12, AHEAD_MIN = 64 << 10, BEST_LEVEL_MAX = 2 << 20 };

typedef struct entry {
    struct entry *next;
    hili_run key; /* only its sizes and digests */
    bool ready;
    hili_packed packed; /* with no data if memory ran out */
} entry;

struct hil_esp_job {
    const hil_plan *plan;
    pthread_t thread;
    bool started;
    atomic_bool stopping;

    pthread_mutex_t lock; /* for the entries, though not while one is being filled */
    pthread_cond_t filled;
    entry *entries;
};

const hil_plan *hil_esp_job_plan(const hil_esp_job *job)
{
    return job->plan;
}

/* A small block can inflate to seconds of programming, which its timeout must allow for. */
static bool measure_reach(hili_packed *packed)
{
    uint8_t scratch[16 << 10];
    z_stream stream = {.next_in = packed->data};
    packed->reach = calloc(packed->size / HILI_PACKED_STEP + 1, sizeof *packed->reach);
    if (!packed->reach || inflateInit(&stream) != Z_OK)
        return false;
    int status = Z_OK;
    for (uint32_t at = 0; at < packed->size; at += HILI_PACKED_STEP) {
        stream.avail_in = MIN(packed->size - at, HILI_PACKED_STEP);
        do {
            stream.next_out = scratch;
            stream.avail_out = sizeof scratch;
            status = inflate(&stream, Z_NO_FLUSH);
        } while (status == Z_OK && !stream.avail_out);
        packed->reach[at / HILI_PACKED_STEP] = (uint32_t)stream.total_out;
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static void compress_run(const hili_run *run, int level, hili_packed *packed)
{
    uint32_t size = hili_run_size(run);
    bool whole = size == run->parts[HILI_RUN_BODY].size;
    uint8_t *joined = whole ? NULL : malloc(size);
    if (joined)
        hili_run_copy(run, 0, size, joined);
    const uint8_t *plain = whole ? run->parts[HILI_RUN_BODY].data : joined;

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    if (plain && compressor && (packed->data = malloc(room)))
        packed->size =
            (uint32_t)libdeflate_zlib_compress(compressor, plain, size, packed->data, room);
    libdeflate_free_compressor(compressor);
    free(joined);
    if (!packed->size || !measure_reach(packed))
        packed->size = 0;
}

static bool same_bytes(const hili_run *a, const hili_run *b)
{
    for (size_t i = 0; i < COUNT(a->parts); i++)
        if (a->parts[i].size != b->parts[i].size ||
            (a->parts[i].size &&
             memcmp(a->parts[i].digest, b->parts[i].digest, HILI_MD5_SIZE) != 0))
            return false;
    return true;
}

static const hili_packed *pack(hil_esp_job *job, const hili_run *run, int level)
{
    pthread_mutex_lock(&job->lock);
    entry *found = job->entries;
    while (found && !same_bytes(&found->key, run))
        found = found->next;
    if (!found && (found = malloc(sizeof *found))) {
        *found = (entry){.next = job->entries, .key = *run};
        job->entries = found;
        pthread_mutex_unlock(&job->lock);
        compress_run(run, level, &found->packed);
        pthread_mutex_lock(&job->lock);
        found->ready = true;
        pthread_cond_broadcast(&job->filled);
    }
    while (found && !found->ready)
        pthread_cond_wait(&job->filled, &job->lock);
    pthread_mutex_unlock(&job->lock);
    return found && found->packed.size ? &found->packed : NULL;
}

hil_result hili_job_pack(hil_esp_job *job, const hili_run *run, const hili_packed **out,
                         hil_error **error)
{
    *out = pack(job, run, QUICK_LEVEL);
    return *out ? HIL_OK : FAIL_MEMORY(error);
}

/* Prepares for the slowest case, in which large regions are written whole. */
static void *compress_ahead(void *argument)
{
    hil_esp_job *job = argument;
    const hil_region *region;
    for (size_t i = 0; !job->stopping && (region = hil_plan_region(job->plan, i)); i++) {
        if (region->size < AHEAD_MIN || region->offset % HILI_ESP_SECTOR)
            continue;
        void *rewritten = NULL;
        size_t size;
        hil_plan_rewrite(job->plan, i, hil_plan_get_info(job->plan)->flash_bytes, &rewritten, &size,
                         NULL);
        hili_run run = {0};
        hili_run_set(&run, HILI_RUN_BODY, rewritten ? rewritten : region->data, region->size);
        pack(job, &run, region->size <= BEST_LEVEL_MAX ? BEST_LEVEL : QUICK_LEVEL);
        free(rewritten);
    }
    return NULL;
}

hil_result hil_esp_job_new(const hil_plan *plan, const hil_esp_config *config, hil_esp_job **out,
                           hil_error **error)
{
    TRY(hil_plan_check(plan, hili_esp_config_allow(config), error));
    hil_esp_job *job = calloc(1, sizeof *job);
    if (!job)
        return FAIL_MEMORY(error);
    job->plan = plan;
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->filled, NULL);
    /* Without the thread, each run is compressed when it is needed. */
    if (!config || config->compress)
        job->started =
            hili_thread_start(&job->thread, "hil-compress", compress_ahead, job, NULL) == HIL_OK;
    *out = job;
    return HIL_OK;
}

void hil_esp_job_free(hil_esp_job *job)
{
    if (!job)
        return;
    job->stopping = true;
    if (job->started)
        pthread_join(job->thread, NULL);
    for (entry *item = job->entries, *next; item; item = next) {
        next = item->next;
        free(item->packed.data);
        free(item->packed.reach);
        free(item);
    }
    pthread_cond_destroy(&job->filled);
    pthread_mutex_destroy(&job->lock);
    free(job);
}
