/* Finds the sectors that differ, hashing little more than once what is the same, and little at all
 * of what is not. It does no I/O of its own. */
#ifndef HILI_ESP_COMPARE_H
#define HILI_ESP_COMPARE_H

#include <hil/base.h>

typedef enum hili_verdict { HILI_UNKNOWN, HILI_SAME, HILI_DIFFERS } hili_verdict;

/* Tells whether `count` sectors from `first` are all the same as they should be. */
typedef hil_result (*hili_probe)(void *user, uint32_t first, uint32_t count, bool *out,
                                 hil_error **error);

/* Decides each HILI_UNKNOWN among `count` hili_verdict bytes. HILI_SAME always rests on a probe,
 * while HILI_DIFFERS may be a guess. After a failure, another call carries on. */
hil_result hili_compare(uint8_t *verdicts, uint32_t count, hili_probe probe, void *user,
                        hil_error **error);

#endif
