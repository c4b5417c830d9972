/**
 * @file
 * The loader's options. Objects made from a config copy it, so it may be changed or freed after.
 *
 * The flash mode, size and frequency that go into a bootloader's header belong to the hil_plan.
 */
#ifndef HIL_ESP_CONFIG_H
#define HIL_ESP_CONFIG_H

#include <hil/format/chip.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hil_esp_phase {
    HIL_ESP_COMPARING,
    HIL_ESP_ERASING,
    HIL_ESP_WRITING,
    HIL_ESP_VERIFYING,
    HIL_ESP_READING,
} hil_esp_phase;

/**
 * Told on the calling thread that `done` of the operation's `total` bytes are dealt with. In a
 * write, skipped bytes count as done, and `done` steps back when a region begins again.
 */
typedef void (*hil_esp_progress_fn)(void *user, hil_esp_phase phase, uint64_t done, uint64_t total);

/** "comparing", "erasing", "writing", "verifying" or "reading". */
const char *hil_esp_phase_name(hil_esp_phase phase);

typedef struct hil_esp_config hil_esp_config;

hil_result hil_esp_config_new(hil_esp_config **out, hil_error **error);
/** A copy of `config`, or the defaults for NULL. */
hil_result hil_esp_config_copy(const hil_esp_config *config, hil_esp_config **out,
                               hil_error **error);
void hil_esp_config_free(hil_esp_config *config);

/*
 * Setters that take a name accept esptool's spellings, with hyphens or underscores, in any letter
 * case. NULL changes nothing.
 */

/** The chip that must be on the port, or "auto" (the default). */
hil_result hil_esp_config_set_chip(hil_esp_config *config, const char *chip, hil_error **error);
/**
 * How to get into the loader: "default-reset" (the default), "usb-reset", "no-reset" or
 * "no-reset-no-sync". On a port without lines the chip must be in its loader already.
 */
hil_result hil_esp_config_set_before(hil_esp_config *config, const char *before, hil_error **error);
/**
 * What hil_esp_finish() does: "hard-reset" (the default), "soft-reset" (for the ESP8266),
 * "watchdog-reset", "no-reset" or "no-reset-stub".
 */
hil_result hil_esp_config_set_after(hil_esp_config *config, const char *after, hil_error **error);
/**
 * The flash size, such as "4MB", for a board that cannot tell its own; or "detect" or "keep". A
 * board that can tell is believed instead. A write falls back on its plan's size.
 */
hil_result hil_esp_config_set_flash_size(hil_esp_config *config, const char *size,
                                         hil_error **error);

/** The rate to work at; 0 is the default, 921600. A link that fails at it steps down. */
void hil_esp_config_set_baud(hil_esp_config *config, uint32_t baud);
/** How many resets to try (5 by default). With 0 only the deadline ends the trying. */
void hil_esp_config_set_connect_attempts(hil_esp_config *config, unsigned attempts);
/**
 * How long a reply may take beyond its time on the wire (3 s by default). The further time allowed
 * for hashing and writing flash is in proportion.
 */
void hil_esp_config_set_reply_timeout(hil_esp_config *config, hil_time span);

/** Whether to load Espressif's stub if one is installed. By default it is, unless a plan objects.
 */
void hil_esp_config_set_stub(hil_esp_config *config, bool stub);
/**
 * The only folder to take stubs from. It holds `esp32c3.json` and the like, or folders `2` and `1`
 * that do. The default is $HIL_STUB_DIR, else the installed esptool or ESP-IDF.
 * @retval HIL_ERR_NOT_FOUND It is not a folder.
 */
hil_result hil_esp_config_set_stub_dir(hil_esp_config *config, const char *path, hil_error **error);
/** Where the board's partition table is. With 0, the default, it is looked for from 0x8000 on. */
void hil_esp_config_set_table_offset(hil_esp_config *config, uint32_t offset);

/** Allows a build that burns eFuses when it first boots. */
void hil_esp_config_set_sacrificial(hil_esp_config *config, bool sacrificial);
/**
 * Allows an image that is damaged, misplaced or for another chip, and changing a board that has
 * secure boot or flash encryption. It does not allow burning eFuses.
 */
void hil_esp_config_set_force(hil_esp_config *config, bool force);
/** Erases the whole flash before a write. */
void hil_esp_config_set_erase_all(hil_esp_config *config, bool erase_all);
/** Writes every byte of a plan, without first asking the chip what differs. */
void hil_esp_config_set_write_all(hil_esp_config *config, bool write_all);
/** Whether to compress, where the loader can take it (the default). */
void hil_esp_config_set_compress(hil_esp_config *config, bool compress);

void hil_esp_config_set_log(hil_esp_config *config, hil_log_fn log, void *user);
void hil_esp_config_set_progress(hil_esp_config *config, hil_esp_progress_fn progress, void *user);

#ifdef __cplusplus
}
#endif
#endif
