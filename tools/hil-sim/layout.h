/* What ESP-IDF keeps in flash: images, the partition table and otadata. */
#ifndef SIM_LAYOUT_H
#define SIM_LAYOUT_H

#include "sim.h"

#define IMAGE_MAGIC 0xe9
#define IMAGE_CHECKSUM_SEED 0xef
#define SHA256_SIZE 32U
#define DESCRIPTION_MAGIC 0xabcd5432U
#define BOOTLOADER_DESCRIPTION_MAGIC 0x50
#define BOOTLOADER_DESCRIPTION_IDF 8
#define TABLE_OFFSET 0x8000U
#define TABLE_SIZE 0xc00U
#define ENTRY_SIZE 32U
#define ENTRY_MAGIC 0x50aa
#define ENTRY_MD5_MAGIC 0xebeb

/* An image is judged by the text in it: a message that is not there is not printed. */
#define TEXT_OF_BOOT_LOG "Loaded app from partition at offset"
#define TEXT_OF_APP_LOG "ELF file SHA256:  %s"
#define TEXT_OF_APP_TAG "app_init"
#define TEXT_OF_MADE_IDF "v5.5-hil-sim"
#define TEXT_OF_ROLLBACK "hil-sim 1 rollback"
#define TEXT_OF_SCRIPT "hil-sim 1 script\n" /* the script follows, up to a NUL */

enum header_offset {
    HEADER_SEGMENTS = 1,
    HEADER_MODE = 2,
    HEADER_SIZE_SPEED = 3,
    HEADER_ENTRY = 4,
    HEADER_SHORT_END = 8, /* the ESP8266 has no more */
    HEADER_WP_PIN = 8,
    HEADER_CHIP = 12,
    HEADER_MIN_REVISION = 15,
    HEADER_MAX_REVISION = 17,
    HEADER_HAS_HASH = 23,
    HEADER_END = 24,
};

enum description_offset {
    DESCRIPTION_VERSION = 16,
    DESCRIPTION_PROJECT = 48,
    DESCRIPTION_TIME = 80,
    DESCRIPTION_DATE = 96,
    DESCRIPTION_IDF = 112,
    DESCRIPTION_ELF_SHA256 = 144,
    DESCRIPTION_END = 256,
};

enum image_problem {
    IMAGE_VALID,
    IMAGE_NO_MAGIC,
    IMAGE_BAD_SEGMENT,
    IMAGE_TOO_LONG,
    IMAGE_BAD_CHECKSUM,
    IMAGE_BAD_HASH,
};

struct image {
    uint32_t offset, size;
    const uint8_t *data; /* in the flash */
    struct segment {
        uint32_t offset, address, size;
    } segments[16];
    size_t segment_count;
    const uint8_t *description; /* NULL if it has none */
    uint8_t checksum, stored_checksum;
    uint8_t hash[SHA256_SIZE];
};

enum partition_type { TYPE_APP, TYPE_DATA };
enum app_subtype { APP_FACTORY = 0, APP_OTA_0 = 0x10, APP_TEST = 0x20 };
enum data_subtype { DATA_OTA, DATA_PHY, DATA_NVS, DATA_COREDUMP, DATA_SPIFFS = 0x82 };

struct partition {
    char name[17];
    uint8_t type, subtype;
    uint32_t offset, size;
};

struct table {
    struct partition entries[TABLE_SIZE / ENTRY_SIZE];
    size_t count;
};

enum ota_state { OTA_NEW, OTA_PENDING_VERIFY, OTA_VALID, OTA_INVALID, OTA_ABORTED };
#define OTA_UNDEFINED UINT32_MAX

struct otadata {
    uint32_t offset;
    uint32_t slots;
    struct ota_entry {
        uint32_t sequence, state;
        bool intact; /* written, and its CRC is right */
    } entries[2];
};

/* What the bootloader hands to the app. */
struct boot {
    struct table table;
    const struct partition *slot;
    struct image image;
    uint32_t flash_size; /* in the bootloader's header */
    bool rollback;
};

/* image.c */
enum image_problem image_read(const struct sim *sim, uint32_t offset, uint32_t limit,
                              struct image *image);
/* Checks the app in a partition as ESP-IDF does, with its log lines. */
bool image_verify(struct sim *sim, const struct partition *slot, struct image *image);
const uint8_t *image_find(const struct image *image, const char *text);
/* The flash size that a header's code stands for, or 0. */
uint32_t image_flash_size(const struct chip *chip, unsigned code);

/* partitions.c. Reading logs what is wrong with the table. */
bool table_read(struct sim *sim, uint32_t offset, uint32_t flash_size, struct table *table);
void table_print(struct sim *sim, const struct table *table);
const struct partition *table_find(const struct table *table, unsigned type, unsigned subtype);

/* otadata.c. Reading is false if the table has no otadata. */
bool otadata_read(const struct sim *sim, const struct table *table, struct otadata *otadata);
/* The entry that decides the boot, or -1. */
int otadata_active(const struct otadata *otadata);
uint32_t otadata_slot(const struct otadata *otadata, int entry);
void otadata_write(struct sim *sim, struct otadata *otadata, int entry, uint32_t sequence,
                   uint32_t state);

/* bootloader.c */
_Noreturn void bootloader_run(struct sim *sim, const struct image *bootloader);

#endif
