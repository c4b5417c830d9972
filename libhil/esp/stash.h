/* Copies, on the host, of sectors that a write shares with other data. Between erasing such a
 * sector and programming it, the copy is all that a killed run leaves of the neighbours. */
#ifndef HILI_ESP_STASH_H
#define HILI_ESP_STASH_H

#include "esp/session.h"

/* Keeps what the sector at `address` is to hold. A host that cannot gets a warning. */
void hili_stash_put(const hil_esp *esp, uint32_t address, const uint8_t data[HILI_ESP_SECTOR]);
/* Whether a whole copy of that sector was left for this board by this user. */
bool hili_stash_get(const hil_esp *esp, uint32_t address, uint8_t out[HILI_ESP_SECTOR]);
/* Forgets the copies of the sectors that start in a range. */
void hili_stash_drop(const hil_esp *esp, uint32_t offset, uint32_t size);

#endif
