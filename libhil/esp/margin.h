/* The bytes that share a sector with a region, and are erased with it. */
#ifndef HILI_ESP_MARGIN_H
#define HILI_ESP_MARGIN_H

#include "esp/session.h"

typedef struct hili_margin {
    uint32_t offset, size; /* within one sector; the size may be 0 */
    bool known;
    bool lost; /* the flash no longer holds `data` */
    uint8_t data[HILI_ESP_SECTOR];
} hili_margin;

/* Reads the margin, once. If an interrupted run erased it, takes that run's copy instead. */
hil_result hili_margin_read(hil_esp *esp, hili_margin *margin, hil_error **error);
/* The same, but only if an interrupted run has left a copy. */
hil_result hili_margin_recover(hil_esp *esp, hili_margin *margin, hil_error **error);
/* The size of `data` without the blank bytes at its end. */
uint32_t hili_blank_end(const uint8_t *data, uint32_t size);

#endif
