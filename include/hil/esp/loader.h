/**
 * @file
 * A session with a chip's loader, and the single operations.
 *
 * A hil_esp reads its stream through a cursor and never closes the port. It belongs to one thread
 * at a time, and must be freed before the stream is closed. Every operation connects first if
 * need be, mends a noisy link by itself, and can be followed by another even after a failure.
 * Every step has a time limit of its own, so the deadline may be far off.
 *
 * A refusal is blamed on usage and comes before anything is erased. A chip that does not answer,
 * a bad link and a lost port are blamed on the rig.
 */
#ifndef HIL_ESP_LOADER_H
#define HIL_ESP_LOADER_H

#include <hil/esp/config.h>
#include <hil/format/partitions.h>
#include <hil/stream.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a chip has told of itself. What is not known is NULL, "" or 0. */
typedef struct hil_esp_info {
    const hil_chip *chip;
    int revision; /**< Major * 100 + minor, or -1 if not known. */
    unsigned crystal_mhz;
    char mac[18];        /**< "24:0a:c4:11:22:33" */
    uint32_t chip_id;    /**< The ESP8266's own number. The other chips have only the MAC. */
    uint32_t flash_id;   /**< JEDEC, as printed: maker, type and capacity, such as 0xef4016. */
    uint32_t flash_size; /**< In bytes. */
    bool secure_boot, flash_encryption;
    bool secure_download;  /**< The ROM only writes: it neither reads nor verifies. */
    const char *loader;    /**< "rom" or "stub". */
    const char *stub_path; /**< The file that was loaded; NULL if a stub was running already. */
    uint32_t baud;         /**< The rate in use. */
} hil_esp_info;

typedef struct hil_esp hil_esp;

/** Does nothing to the board yet. `config` may be NULL. */
hil_result hil_esp_new(hil_stream *stream, const hil_esp_config *config, hil_esp **out,
                       hil_error **error);
/** Leaves the chip as it is: see hil_esp_finish(). Gives the port back its own baud rate. */
void hil_esp_free(hil_esp *esp);

/**
 * Puts a HIL_MARK_LOADER, resets the chip into its loader, identifies it, raises the baud rate and
 * loads the stub. Does nothing when connected.
 * @retval HIL_ERR_TIMEOUT The loader did not answer. The message tells silence from a stuck boot
 *     pin, a reset line that does nothing and a dead TX line.
 * @retval HIL_ERR_DISCONNECTED The port was lost.
 * @retval HIL_ERR_REFUSED It is not the chip that was asked for.
 */
hil_result hil_esp_connect(hil_esp *esp, hil_deadline deadline, hil_error **error);
/** Never NULL. It is filled in by connecting, and stays readable after a failure. */
const hil_esp_info *hil_esp_get_info(const hil_esp *esp);
/** The record as an object, with null for what is not known. */
hil_result hil_esp_info_to_json(const hil_esp *esp, char **out_text, hil_error **error);

/**
 * Leaves the loader as the `after` option says, and gives the port back its own baud rate.
 *
 * It is quick and safe after any failure: a chip that stopped answering, or whose flash is half
 * written, is left as it is. Only a second cancel request stops it.
 *
 * `*out2` tells whether the chip was restarted. It is also false after "no-reset", and after
 * "hard-reset" on a port without lines or with a chip that stays in its loader. If it is true,
 * `*out` is the offset of a HIL_MARK_RESET: every byte of the new boot comes after it, and no other
 * byte does. Otherwise `*out` is the end of the loader's traffic, and no mark is put.
 * @retval HIL_ERR_UNVERIFIED The chip keeps coming up in download mode (blame: rig).
 */
hil_result hil_esp_finish(hil_esp *esp, uint64_t *out, bool *out2, hil_deadline deadline,
                          hil_error **error);
/**
 * Restarts a board by its EN line, whatever it is doing, as hil_esp_finish() does. `*out` is the
 * offset at which the new boot starts. If no banner follows, the chip is taken into its loader and
 * restarted again, to prove that the line works.
 * @retval HIL_ERR_TIMEOUT That failed too (blame: rig).
 * @retval HIL_ERR_UNSUPPORTED The port has no lines (blame: usage).
 * @retval HIL_ERR_UNVERIFIED The chip keeps coming up in download mode (blame: rig).
 */
hil_result hil_esp_reset(hil_stream *stream, uint64_t *out, hil_deadline deadline,
                         hil_error **error);

/**
 * Reads any range of the flash, checked by the chip's digest. The ROM alone is slow at it.
 * @retval HIL_ERR_UNSUPPORTED The ESP8266's ROM and secure download mode cannot read.
 */
hil_result hil_esp_read(hil_esp *esp, uint32_t offset, uint32_t size, void **out_data,
                        size_t *out_size, hil_deadline deadline, hil_error **error);
/**
 * Erases whole 4 KiB sectors, and checks by the chip's digest that they are blank.
 * @retval HIL_ERR_INVALID The range is not aligned, or not within the flash.
 * @retval HIL_ERR_REFUSED The board has secure boot or flash encryption, and `force` is not set.
 * @retval HIL_ERR_UNVERIFIED They are not blank (rig), or the loader cannot tell (unknown).
 */
hil_result hil_esp_erase(hil_esp *esp, uint32_t offset, uint32_t size, hil_deadline deadline,
                         hil_error **error);
/** As hil_esp_erase(), for the whole flash. */
hil_result hil_esp_erase_chip(hil_esp *esp, hil_deadline deadline, hil_error **error);

/**
 * Reads the board's partition table. Free it with hil_partitions_free().
 * @retval HIL_ERR_NOT_FOUND The board has none (blame: usage).
 */
hil_result hil_esp_read_table(hil_esp *esp, hil_partitions **out, hil_deadline deadline,
                              hil_error **error);
/** As hil_esp_read(), for the partition of that name in the board's table. */
hil_result hil_esp_read_partition(hil_esp *esp, const char *name, void **out_data, size_t *out_size,
                                  hil_deadline deadline, hil_error **error);
/** As hil_esp_erase(), for a partition. One marked read-only needs `force`. */
hil_result hil_esp_erase_partition(hil_esp *esp, const char *name, hil_deadline deadline,
                                   hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
