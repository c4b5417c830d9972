/* The inside of a hil_esp, and the steps that its operations are made of. */
#ifndef HILI_ESP_SESSION_H
#define HILI_ESP_SESSION_H

#include "esp/config.h"
#include "esp/link.h"
#include "esp/stub.h"
#include "esp/targets.h"
#include "format/digest.h"
#include <hil/esp/write.h>

#define HILI_ESP_REFUSE(error, ...) FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_USAGE, __VA_ARGS__)

/* What is known of the way to the chip. Over a network it cannot be seen. */
typedef enum hili_transport {
    HILI_TRANSPORT_UNKNOWN,
    HILI_TRANSPORT_UART,
    HILI_TRANSPORT_USB_JTAG,
    HILI_TRANSPORT_USB_OTG,
} hili_transport;

struct hil_esp {
    hil_esp_config *config;
    hili_link link;
    const hili_target *target;
    const hil_chip *expected; /* by the plan, for messages */
    hil_esp_info info;
    hili_stub stub;
    uint32_t port_baud; /* the port's own */
    bool connected;
    bool in_loader;         /* a HIL_MARK_LOADER is the last mark of ours */
    bool short_reset_works; /* as a banner has confirmed */
    bool usb_reset_works;
    bool reset_ignored; /* the loader still answered after the closing reset */
    hili_buffer banner; /* what the chip printed since the last reset */
    struct {
        uint32_t numerator, denominator;
    } rom_baud; /* turns a rate into the one to ask the ROM for */
    uint32_t flash_pins;

    /* Recovery. */
    uint32_t baud;        /* to work at */
    uint32_t span_limit;  /* the most flash to stake on one transfer */
    unsigned failures;    /* in this session */
    unsigned stalls;      /* failures since the last progress */
    unsigned stub_misses; /* uploads that did not start */
    bool beyond_mending;  /* the failure in hand is final */
    bool given_up;        /* the last step ended with the link down */
    bool half_written;    /* the last write changed the flash and did not complete */

    /* The operation in hand. */
    hil_time began;
    uint64_t done, total;

    hil_esp_report report;
    hil_esp_region *regions;
    char **retries;
    bool reported; /* the retries belong to a finished report */
};

/* session.c */

/* Work that can be run again after a failure of the link. It keeps its own progress in `state`. */
typedef hil_result (*hili_esp_step)(hil_esp *esp, void *state, hil_error **error);

/* Starts a public operation. */
void hili_esp_begin(hil_esp *esp, hil_deadline deadline);
/* Connects if need be and runs `step`, if any, mending the link for as long as that has a point. */
hil_result hili_esp_persist(hil_esp *esp, hili_esp_step step, void *state, hil_error **error);
void hili_esp_note_retry(hil_esp *esp, const char *format, ...) HIL_PRINTF(2, 3);
/* Whether the link has failed at a rate that had passed its test. */
bool hili_esp_met_noise(const hil_esp *esp);
/* The most data to put in one packet. */
uint32_t hili_esp_block_limit(const hil_esp *esp);
/* Lowers the rate for the next connection. False if it is at the bottom. */
bool hili_esp_step_down(hil_esp *esp);
/* Tells the user that `extra` bytes beyond `esp->done` are dealt with. */
void hili_esp_progress(const hil_esp *esp, hil_esp_phase phase, uint64_t extra);
const char *hili_esp_name(const hil_esp *esp);
/* Whether the chip has any of these hili_quirk bits. */
bool hili_esp_has_quirk(const hil_esp *esp, unsigned quirks);

/* lines.c */

typedef enum hili_boot_mode {
    HILI_BOOT_UNSEEN,
    HILI_BOOT_FLASH,
    HILI_BOOT_DOWNLOAD
} hili_boot_mode;

hili_transport hili_esp_transport(const hil_esp *esp);
bool hili_esp_native_usb(const hil_esp *esp);
/* Whether the lines may be used to get into the loader. */
bool hili_esp_can_reset(const hil_esp *esp);
/* Waits a while for a lost port that can come back. */
hil_result hili_esp_await_port(hil_esp *esp, hil_error **error);
/* Sets the lines and holds them for `span`. A native USB port may leave and return meanwhile. */
hil_result hili_esp_set_lines(hil_esp *esp, unsigned lines, hil_time span, hil_error **error);
hil_result hili_esp_release_lines(hil_esp *esp, hil_error **error);
/* Puts the first bytes from offset `from` into `esp->banner`, and tells the last boot in them. */
hili_boot_mode hili_esp_read_banner(hil_esp *esp, uint64_t from);
bool hili_esp_banner_has(const hil_esp *esp, const char *text);
bool hili_esp_banner_is_text(const hil_esp *esp);

/* enter.c */

/* Resets the chip into its loader, or finds it there, and synchronises. */
hil_result hili_esp_enter(hil_esp *esp, hil_error **error);

/* identify.c */

/* Finds the chip, its crystal and its security state: what a change of baud rate needs. */
hil_result hili_esp_identify(hil_esp *esp, hil_error **error);
/* Reads the revision and the MAC. */
hil_result hili_esp_read_fuses(hil_esp *esp, hil_error **error);

/* connect.c */

/* One try at all that hil_esp_connect() does. */
hil_result hili_esp_connect_once(hil_esp *esp, hil_error **error);
/* The rate at which a loader is first spoken to. */
uint32_t hili_esp_base_baud(const hil_esp *esp);
hil_result hili_esp_change_baud(hil_esp *esp, uint32_t baud, hil_error **error);

/* spi.c */

/* Attaches the flash, and finds its id and size. */
hil_result hili_esp_attach_flash(hil_esp *esp, hil_error **error);
/* Refuses a range that the flash does not have, or that the loader cannot address. */
hil_result hili_esp_check_range(const hil_esp *esp, const char *what, uint32_t offset,
                                uint32_t size, hil_error **error);

/* digest.c */

/* Whether the loader can hash and read the flash. */
bool hili_esp_can_see(const hil_esp *esp);
/* Why not, as a clause. */
const char *hili_esp_why_blind(const hil_esp *esp);
hil_result hili_esp_digest(hil_esp *esp, uint32_t offset, uint32_t size, uint8_t out[HILI_MD5_SIZE],
                           hil_error **error);
/* A digest to compare later ones with. A wrong one would pass for damage, so it is asked twice. */
hil_result hili_esp_baseline(hil_esp *esp, uint32_t offset, uint32_t size,
                             uint8_t out[HILI_MD5_SIZE], hil_error **error);
/* Whether a range has this digest. Noise can fake a "no", so that is asked twice. */
hil_result hili_esp_confirm(hil_esp *esp, uint32_t offset, uint32_t size,
                            const uint8_t digest[HILI_MD5_SIZE], bool *out, hil_error **error);
hil_result hili_esp_blank_digest(uint32_t size, uint8_t out[HILI_MD5_SIZE], hil_error **error);

/* read.c */

/* Reads a small range, as part of a step. */
hil_result hili_esp_fetch(hil_esp *esp, uint32_t offset, uint32_t size, uint8_t *into,
                          hil_error **error);

/* erase.c */

/* Refuses to change a board with secure boot or flash encryption. */
hil_result hili_esp_check_unlocked(const hil_esp *esp, hil_error **error);
/* Erases the whole flash, and checks it where the loader can. */
hil_result hili_esp_erase_all(hil_esp *esp, hil_error **error);

/* table.c */

/* Gives the board's table, or NULL if none starts below `limit`. */
hil_result hili_esp_find_table(hil_esp *esp, uint32_t limit, hil_partitions **out,
                               hil_error **error);
/* Reports which slot the plan's app went to, and which one will boot. */
hil_result hili_esp_report_slots(hil_esp *esp, const hil_plan *plan, const hil_partitions *table,
                                 hil_error **error);

/* report.c */

hil_result hili_esp_report_start(hil_esp *esp, const hil_plan *plan, hil_error **error);
void hili_esp_report_end(hil_esp *esp, hil_time started);
void hili_esp_report_clear(hil_esp *esp);

#endif
