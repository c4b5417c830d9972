/* Sending whole sectors to the flash, and the compression that boards share. */
#ifndef HILI_ESP_TRANSFER_H
#define HILI_ESP_TRANSFER_H

#include "esp/guard.h"

/* Bytes that start on a sector edge: what is kept before a region, a stretch of the region, and
 * what is kept after it. The rest of the last sector is left blank. */
typedef struct hili_run {
    uint32_t offset;
    struct {
        const uint8_t *data;
        uint32_t size;
        uint8_t digest[HILI_MD5_SIZE];
    } parts[3];
} hili_run;

enum { HILI_RUN_HEAD, HILI_RUN_BODY, HILI_RUN_TAIL };

void hili_run_set(hili_run *run, int part, const uint8_t *data, uint32_t size);
/* Padded to whole words, as the loaders need. */
uint32_t hili_run_size(const hili_run *run);
/* Copies `size` bytes from position `from`, with 0xFF past the end. */
void hili_run_copy(const hili_run *run, uint32_t from, uint32_t size, uint8_t *into);

enum { HILI_PACKED_STEP = 1024 };

typedef struct hili_packed {
    uint8_t *data; /* a zlib stream */
    uint32_t size;
    uint32_t *reach; /* how much has come out after each HILI_PACKED_STEP bytes of it */
} hili_packed;

/* Compresses a run, unless that was done for another board. The result lasts as long as the job. */
hil_result hili_job_pack(hil_esp_job *job, const hili_run *run, const hili_packed **out,
                         hil_error **error);

/* Has the loader erase whole sectors, and expect `count` blocks there. */
hil_result hili_esp_flash_begin(hil_esp *esp, hili_opcode opcode, uint32_t offset, uint32_t size,
                                uint32_t count, uint32_t block, hil_error **error);
/* Erases and programs a run. `*blocks` counts those acknowledged, which proves nothing. */
hil_result hili_esp_transfer(hil_esp *esp, hil_esp_job *job, const hili_run *run, uint32_t *blocks,
                             hil_error **error);
/* Asks a stub whether the transfer, now verified, had the size that it was announced with. */
hil_result hili_esp_end_transfer(hil_esp *esp, const hili_run *run, hil_error **error);

/* Makes the flash hold `data` in place of the bytes of `report`'s region, and fills in `report`.
 * Posts the cordon once the link has shown noise. */
hil_result hili_esp_write_region(hil_esp *esp, hil_esp_job *job, const uint8_t *data,
                                 hil_esp_region *report, hili_cordon *cordon, hil_error **error);

#endif
