/* A flash plan, as its loaders fill it and its checks read it. */
#ifndef HILI_FORMAT_PLAN_H
#define HILI_FORMAT_PLAN_H

#include "base/buffer.h"
#include "format/chip.h"

#include <hil/format/plan.h>

/* What a region's source says that it holds. */
typedef enum hili_role {
    HILI_ROLE_ANY,    /* a user's file, which may be any data */
    HILI_ROLE_BUILT,  /* a build's file: an image in it must be sound */
    HILI_ROLE_MERGED, /* the same, and it may span partitions */
    HILI_ROLE_IMAGE,  /* a build's bootloader or app */
    HILI_ROLE_TABLE,  /* a build's partition table */
} hili_role;

typedef struct hili_plan_region {
    hil_region region; /* owns its data and name */
    hili_role role;
    char *elf_path; /* of an ELF file beside it, or NULL */
} hili_plan_region;

/* Settings from one source. The strings are constants, and NULL where it is silent. */
typedef struct hili_plan_settings {
    const hil_chip *chip;
    const char *flash[HILI_SETTING_COUNT];
} hili_plan_settings;

struct hil_plan {
    hil_plan_info info;
    hili_plan_region *regions;
    size_t region_count;
    hil_plan_image *images;
    size_t image_count;
    hil_partitions *table;
    hili_plan_settings user, build;
    unsigned build_burns;
    hil_error *failure; /* of an addition, which may have been left half done */
};

/* Adds a region, taking over `bytes` whatever the result. `*out`, if asked for, lasts until the
 * next addition. */
hil_result hili_plan_add(hil_plan *plan, uint32_t offset, hili_buffer *bytes, const char *name,
                         hili_role role, hili_plan_region **out, hil_error **error);
/* Ends a public addition, which gave `failure` or NULL: surveys the plan or marks it as failed. */
hil_result hili_plan_finish(hil_plan *plan, hil_error *failure, hil_error **error);
hil_result hili_plan_set_flash(hili_plan_settings *settings, hili_setting setting, const char *name,
                               hil_error **error);

/* Finds the table and the images in the regions, then calls hili_plan_refresh(). */
hil_result hili_plan_survey(hil_plan *plan, hil_error **error);
/* Works `info` out from the settings and the images. */
void hili_plan_refresh(hil_plan *plan);
/* The region that holds the byte at `offset`, or NULL. */
const hili_plan_region *hili_plan_region_at(const hil_plan *plan, uint32_t offset);
/* The image that starts at `offset`, or NULL. */
const hil_plan_image *hili_plan_image_at(const hil_plan *plan, uint32_t offset);

#endif
