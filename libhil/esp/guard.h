/* Watching the flash that is to be left alone. No checksum covers the address or the size in a
 * request to erase, and erasing something else spoils no digest of what was meant. */
#ifndef HILI_ESP_GUARD_H
#define HILI_ESP_GUARD_H

#include "esp/session.h"

/* A `size` of 0 watches nothing. */
typedef struct hili_guard {
    uint32_t offset, size;
    uint8_t digest[HILI_MD5_SIZE];
} hili_guard;

/* Watches a range, if the flash has it and the loader can. */
hil_result hili_guard_post(hil_esp *esp, uint32_t offset, uint32_t size, hili_guard *out,
                           hil_error **error);
hil_result hili_guard_check(hil_esp *esp, const hili_guard *guard, hil_error **error);

/* Guards on all the flash outside the regions of the report. That takes seconds, so it is for a
 * link that has shown noise. */
typedef struct hili_cordon {
    hili_guard *guards; /* the caller frees them */
    size_t count, checked;
    uint32_t reached;
} hili_cordon;

/* Posts the guards that are still missing, leaving out all the sectors of `current`. */
hil_result hili_cordon_post(hil_esp *esp, hili_cordon *cordon, const hil_esp_region *current,
                            hil_error **error);
/* A hili_esp_step, whose state is the cordon. */
hil_result hili_cordon_check(hil_esp *esp, void *state, hil_error **error);

#endif
