/* Espressif's flasher stub: finding an installed copy, and starting it. */
#ifndef HILI_ESP_STUB_H
#define HILI_ESP_STUB_H

#include "esp/link.h"

typedef struct hili_stub {
    char *path;
    uint32_t entry;
    struct {
        uint32_t address;
        hili_buffer bytes;
    } segments[2];
} hili_stub;

/* Gives the path of the stub called `name`, such as "esp32c3", for free(); or NULL. With a `folder`
 * or $HIL_STUB_DIR, nowhere else is searched. */
hil_result hili_stub_search(const char *folder, const char *name, char **out, hil_error **error);

/* Fills a zeroed `stub`, whose `path` stays NULL if none is installed. */
hil_result hili_stub_load(const char *folder, const char *name, hili_stub *stub, hil_error **error);
void hili_stub_free(hili_stub *stub);

hil_result hili_stub_upload(const hili_stub *stub, hili_link *link, uint32_t block_limit,
                            hil_error **error);
/* Gives HIL_ERR_TIMEOUT if the uploaded stub does not start. It may lower the baud rate. */
hil_result hili_stub_run(const hili_stub *stub, hili_link *link, hil_error **error);

#endif
