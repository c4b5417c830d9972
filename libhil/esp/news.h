/* Tells the stream's observer what is done to the flash. */
#ifndef HILI_ESP_NEWS_H
#define HILI_ESP_NEWS_H

#include <hil/esp/write.h>

/* Before a write: which bytes, and which app. */
void hili_esp_tell_plan(hil_esp *esp, const hil_plan *plan);
/* After a write or a verify, as `kind` names it. `failure` may be NULL whatever the result. */
void hili_esp_tell_report(hil_esp *esp, const char *kind, hil_result result,
                          const hil_error *failure);
void hili_esp_tell_erase(hil_esp *esp, uint32_t offset, uint32_t size);

#endif
