/* The files of a build folder that no compiler made. */
#ifndef SIM_BUILD_H
#define SIM_BUILD_H

#include "app.h"

struct build {
    const struct chip *chip;
    const char *folder, *project, *version, *script_path;
    struct bytes script; /* empty if the app has none */
    uint32_t size, seed, flash_size;
    unsigned size_code;
    bool ota, rollback;
    json_t *config;
    uint8_t elf_sha256[SHA256_SIZE];
};

struct bytes build_elf(const struct build *build);
struct bytes build_app(const struct build *build);
struct bytes build_bootloader(const struct build *build);
struct bytes build_table(const struct table *table);

#endif
