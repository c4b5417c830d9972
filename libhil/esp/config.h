#ifndef HILI_ESP_CONFIG_H
#define HILI_ESP_CONFIG_H

#include "base/log.h"
#include <hil/esp/config.h>
#include <hil/format/plan.h>

typedef enum hili_before {
    HILI_BEFORE_UNSET,
    HILI_BEFORE_DEFAULT_RESET,
    HILI_BEFORE_USB_RESET,
    HILI_BEFORE_NO_RESET,
    HILI_BEFORE_NO_SYNC,
} hili_before;

typedef enum hili_after {
    HILI_AFTER_UNSET,
    HILI_AFTER_HARD_RESET,
    HILI_AFTER_SOFT_RESET,
    HILI_AFTER_WATCHDOG_RESET,
    HILI_AFTER_NO_RESET,
    HILI_AFTER_NO_RESET_STUB,
} hili_after;

struct hil_esp_config {
    const hil_chip *chip;
    hili_before before;
    hili_after after;
    uint32_t flash_size, baud, table_offset;
    unsigned connect_attempts;
    hil_time reply_timeout;
    bool stub, stub_set;
    char *stub_dir;
    bool sacrificial, force, erase_all, write_all, compress;
    hili_logger logger;
    hil_esp_progress_fn progress;
    void *progress_user;
};

/* The hil_allow bits. */
unsigned hili_esp_config_allow(const hil_esp_config *config);
/* Takes the build's wishes where the config has none of its own. */
hil_result hili_esp_config_adopt(hil_esp_config *config, const hil_plan_info *plan,
                                 hil_error **error);

#endif
