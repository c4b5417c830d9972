/**
 * @file
 * A flash plan: which bytes go where, and the checks that need no board.
 *
 * Build it on one thread. After that, calls that take a const plan are safe from any number of
 * threads. Adding to a plan ends the life of the records that it gave out.
 */
#ifndef HIL_FORMAT_PLAN_H
#define HIL_FORMAT_PLAN_H

#include <hil/format/image.h>
#include <hil/format/partitions.h>

#ifdef __cplusplus
extern "C" {
#endif

/** No region may end past this, and so no file may be larger. */
enum { HIL_FLASH_MAX = 256 << 20 };

typedef struct hil_region {
    uint32_t offset, size;
#ifndef SWIG
    const uint8_t *data; /**< The file's bytes, not padded. See hil_plan_rewrite(). */
#endif
    const char *name;
    bool encrypt; /**< It must be written encrypted if the board's encryption is already on. */
} hil_region;

/** An image found in a region. A merged image gives several. */
typedef struct hil_plan_image {
    uint32_t offset; /**< In flash. */
    const char *name;
    const hil_image_info *info;
    const hil_image *image;
} hil_plan_image;

/** What is not known is NULL or 0. */
typedef struct hil_plan_info {
    const hil_chip *chip; /**< As set, else as the build says, else as the images say. */
    const char *flash_mode, *flash_size, *flash_frequency; /**< NULL is "keep". */
    uint32_t flash_bytes;       /**< `flash_size` as a number; 0 for "detect". */
    const char *before, *after; /**< With hyphens: "default-reset", "no-reset". */
    bool no_stub;               /**< The build asks for the ROM loader alone. */
    unsigned burns;             /**< hil_burn bits, from the build's settings and its binaries. */
    const hil_plan_image *bootloader;
    const hil_plan_image *app;   /**< The one that would boot, if there are several. */
    const char *elf_path;        /**< The app's ELF, if the build folder has it. */
    const char *elf_sha256;      /**< From the app's description. */
    const hil_partitions *table; /**< If the plan writes one. */
    uint32_t table_offset;
} hil_plan_info;

typedef struct hil_plan hil_plan;

hil_result hil_plan_new(hil_plan **out, hil_error **error);
void hil_plan_free(hil_plan *plan);

/**
 * Adds something that knows its own offsets: an ESP-IDF, Arduino or PlatformIO build folder (or a
 * project folder with one build), flasher_args.json, flash_args, a merged image, or Intel HEX.
 * After a failure of this or the next two calls, the plan fails hil_plan_check().
 */
hil_result hil_plan_add_path(hil_plan *plan, const char *path, hil_error **error);
/** Adds a file at `offset`. Intel HEX goes to its own addresses, and `offset` must be 0. */
hil_result hil_plan_add_file(hil_plan *plan, uint32_t offset, const char *path, hil_error **error);
/** Adds a copy of `data`. `name` is for messages. */
hil_result hil_plan_add_bytes(hil_plan *plan, uint32_t offset, const void *data, size_t size,
                              const char *name, hil_error **error);

/*
 * These take esptool's spellings in any letter case and win over the build's values, whether they
 * are called before or after adding it. NULL changes nothing.
 */

/** A chip's name, or "auto". A build for another chip then fails hil_plan_check(). */
hil_result hil_plan_set_chip(hil_plan *plan, const char *chip, hil_error **error);
/** "qio", "qout", "dio", "dout" or "keep". */
hil_result hil_plan_set_flash_mode(hil_plan *plan, const char *mode, hil_error **error);
/** "4MB" and the like, "detect" or "keep". */
hil_result hil_plan_set_flash_size(hil_plan *plan, const char *size, hil_error **error);
/** "80m" and the like, or "keep". */
hil_result hil_plan_set_flash_frequency(hil_plan *plan, const char *frequency, hil_error **error);

const hil_plan_info *hil_plan_get_info(const hil_plan *plan);
size_t hil_plan_region_count(const hil_plan *plan);
/** Regions are sorted by offset. NULL past the last. */
const hil_region *hil_plan_region(const hil_plan *plan, size_t index);
/** Images are sorted by offset. NULL past the last. */
const hil_plan_image *hil_plan_get_image(const hil_plan *plan, size_t index);
hil_result hil_plan_to_json(const hil_plan *plan, char **out_text, hil_error **error);

/** Bits of the `allow` mask below. Neither implies the other. */
typedef enum hil_allow {
    HIL_ALLOW_EFUSES = 1,    /**< The board is sacrificial: its eFuses may be burnt. */
    HIL_ALLOW_ANY_IMAGE = 2, /**< --force: images may be damaged, misplaced or for another chip. */
} hil_allow;

/**
 * Everything that can be checked with no board. Call it before opening the port. An image that is
 * cut short is refused anywhere; one with a wrong checksum only where a build or a table in the
 * plan says that an image belongs. Other bytes are data.
 * @retval HIL_ERR_INVALID Nothing to write, an overlap, a damaged or misplaced image, mixed chips,
 *     a file larger than its partition, or bytes beyond the declared flash size.
 * @retval HIL_ERR_REFUSED The build would burn eFuses.
 */
hil_result hil_plan_check(const hil_plan *plan, unsigned allow, hil_error **error);
/**
 * Checks the plan against a board: its chip, its revision (major * 100 + minor, or -1 if unknown)
 * and its real flash size (0 if unknown).
 * @retval HIL_ERR_REFUSED They do not go together.
 */
hil_result hil_plan_check_board(const hil_plan *plan, const hil_chip *chip, int revision,
                                uint32_t flash_bytes, unsigned allow, hil_error **error);
/** Checks that a plan with no table of its own fits the partitions of the table on a board. */
hil_result hil_plan_check_table(const hil_plan *plan, const hil_partitions *table, unsigned allow,
                                hil_error **error);

/**
 * A copy of region `index` with the plan's flash settings in its bootloader's header, or NULL and
 * 0 if the region is to be written as it is: it has no valid, unsigned bootloader, or nothing
 * changes. `flash_bytes` is the board's real size, for "detect".
 */
hil_result hil_plan_rewrite(const hil_plan *plan, size_t index, uint32_t flash_bytes,
                            void **out_data, size_t *out_size, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
