/**
 * @file
 * Writing and verifying a flash plan, and the report of it.
 */
#ifndef HIL_ESP_WRITE_H
#define HIL_ESP_WRITE_H

#include <hil/esp/loader.h>
#include <hil/format/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A plan made ready to write. Any number of threads may write one job to their boards at once. */
typedef struct hil_esp_job hil_esp_job;

/**
 * Runs hil_plan_check() with the config's `sacrificial` and `force`, and starts compressing on a
 * thread of its own. Whatever is compressed for one board is kept for the others. `plan` must
 * outlive the job, unchanged. `config` may be NULL.
 * @retval HIL_ERR_INVALID, HIL_ERR_REFUSED As hil_plan_check().
 */
hil_result hil_esp_job_new(const hil_plan *plan, const hil_esp_config *config, hil_esp_job **out,
                           hil_error **error);
void hil_esp_job_free(hil_esp_job *job);
/** The plan that the job was made from. */
const hil_plan *hil_esp_job_plan(const hil_esp_job *job);

/**
 * Makes the flash hold the plan. Sectors that are right already are skipped where that saves time,
 * and the rest of a partly written sector is kept. On success the chip's digests have covered every
 * byte of the plan. While a partly written sector is erased, a copy of it is in the lasting state
 * folder, from which the next write mends a killed one.
 *
 * The plan's `before`, `after` and `no_stub` hold unless the config sets its own or the session is
 * connected already. A first cancel request lets the region in hand finish; a second aborts.
 * Success does not mean that the app will run: see `other_slot_boots` in the report.
 * @retval HIL_ERR_REFUSED, HIL_ERR_INVALID The plan does not suit this board. Nothing was erased.
 * @retval HIL_ERR_UNVERIFIED The flash does not hold what was sent (blame: rig); or everything was
 *     sent, as `complete` in the report tells, but the loader has no digests (blame: unknown).
 */
hil_result hil_esp_write(hil_esp *esp, hil_esp_job *job, hil_deadline deadline, hil_error **error);
/**
 * As hil_esp_write(), to the start of a partition of the board's table. The rest of the partition
 * is kept. One marked read-only needs `force`.
 */
hil_result hil_esp_write_partition(hil_esp *esp, const char *name, const void *data, size_t size,
                                   hil_deadline deadline, hil_error **error);
/**
 * Compares the flash with a plan by the chip's digests, and changes nothing.
 * @retval HIL_ERR_UNVERIFIED They differ (blame: unknown). The report tells in which regions.
 */
hil_result hil_esp_verify(hil_esp *esp, const hil_plan *plan, hil_deadline deadline,
                          hil_error **error);

/** What became of one region of a plan. Counts are of the region's own bytes, each counted once. */
typedef struct hil_esp_region {
    const char *name;
    uint32_t offset, size;
    uint32_t bytes_written, bytes_skipped;
    bool verified;
} hil_esp_region;

typedef struct hil_esp_report {
    uint64_t bytes_written, bytes_skipped;
    uint64_t bytes_sent; /**< Of data, after compression, with what was sent again. */
    bool complete;       /**< Every region was written or found to be there. */
    bool verified;       /**< And the chip's digests covered every byte of them. */
    size_t region_count, retry_count;
    hil_time connect_time, digest_time, write_time, total_time;

    /* For a plan with an app. What is not known is "". */
    char written_slot[17]; /**< The partition that the app went to. */
    char boot_slot[17];    /**< The one that otadata and the images in flash make it boot. */
    bool other_slot_boots; /**< Both are known and differ: the new app will not be running. */
} hil_esp_report;

/**
 * The last write or verify, whether it failed or not; never NULL. It and what the next two calls
 * give are valid until the next operation.
 */
const hil_esp_report *hil_esp_get_report(const hil_esp *esp);
/** The region at `index`, or NULL past the last. */
const hil_esp_region *hil_esp_get_region(const hil_esp *esp, size_t index);
/** The reason for retry `index`, or NULL past the last. Those of connecting are included. */
const char *hil_esp_get_retry(const hil_esp *esp, size_t index);
/**
 * The report and the hil_esp_info as one object: chip, loader, baud, bytes_written, bytes_skipped,
 * verified, retries[], regions[], seconds{}, written_slot, boot_slot and the rest.
 */
hil_result hil_esp_report_to_json(const hil_esp *esp, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
