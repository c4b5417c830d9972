/**
 * @file
 * Bootloader and app images. A parsed image does not change, so any thread may read it.
 */
#ifndef HIL_FORMAT_IMAGE_H
#define HIL_FORMAT_IMAGE_H

#include <hil/format/chip.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hil_image_kind {
    HIL_IMAGE_OTHER, /**< Neither says what it is: an ESP8266, NuttX or very old image. */
    HIL_IMAGE_BOOTLOADER,
    HIL_IMAGE_APP,
} hil_image_kind;

/** What a bootloader or an app would burn into eFuses when it first runs. Bits of a mask. */
typedef enum hil_burn {
    HIL_BURN_FLASH_ENCRYPTION = 1,
    HIL_BURN_SECURE_BOOT = 2,
    HIL_BURN_ANTI_ROLLBACK = 4,
    HIL_BURN_OTHER = 8, /**< Such as the ROM's log or download mode, or a key. */
} hil_burn;

typedef struct hil_segment {
    uint32_t address, size;
    uint32_t file_offset; /**< Of its 8-byte header. */
} hil_segment;

/** Strings are never NULL, except `problem`; one that the image lacks is "". */
typedef struct hil_image_info {
    const hil_chip *chip; /**< NULL if `chip_id` is not one that we know. */
    int chip_id;
    hil_image_kind kind;
    bool valid;          /**< Complete, with the right checksum and the right SHA-256, if any. */
    const char *problem; /**< Why not, or NULL. */
    bool truncated;
    uint32_t size; /**< Through the checksum and SHA-256. A signature or padding may follow. */
    uint32_t entry;
    const char *flash_mode, *flash_size, *flash_frequency; /**< "dio", "4MB", "80m" */
    unsigned min_revision, max_revision; /**< Major * 100 + minor. 65535 is no upper limit. */
    size_t segment_count;
    uint8_t checksum; /**< As stored. */
    bool checksum_valid;
    const char *sha256; /**< As stored, in hex. */
    bool sha256_valid;
    bool is_signed; /**< A Secure Boot signature follows. */
    unsigned burns; /**< hil_burn bits, as far as the binary tells. */

    /* From the app or bootloader description. */
    const char *project, *version, *idf_version, *compile_time;
    const char *elf_sha256; /**< 64 hex digits, or "". */
    uint32_t secure_version;
} hil_image_info;

typedef struct hil_image hil_image;

/**
 * Parses the image at the start of `data`, which is not kept. A damaged image parses, and says so
 * in `valid` and `problem`.
 * @retval HIL_ERR_INVALID The bytes do not start with an image header.
 */
hil_result hil_image_parse(const void *data, size_t size, hil_image **out, hil_error **error);
/** As hil_image_parse(), from a file. In a merged image it gives the first app. */
hil_result hil_image_load(const char *path, hil_image **out, hil_error **error);
void hil_image_free(hil_image *image);

const hil_image_info *hil_image_get_info(const hil_image *image);
/** The segment at `index`, or NULL past the last. */
const hil_segment *hil_image_segment(const hil_image *image, size_t index);
/** An object with chip, project, version, elf_sha256, valid, and the rest of the record. */
hil_result hil_image_to_json(const hil_image *image, char **out_text, hil_error **error);

/**
 * Copies `data` with other flash settings in the image's header and its SHA-256 refreshed. NULL or
 * "keep" leaves a setting alone. Bytes after the image are copied as they are.
 * @retval HIL_ERR_INVALID The image is not valid, or its chip has no such setting.
 * @retval HIL_ERR_REFUSED The change would void the image's signature.
 */
hil_result hil_image_rewrite(const void *data, size_t size, const char *flash_mode,
                             const char *flash_size, const char *flash_frequency, void **out_data,
                             size_t *out_size, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
