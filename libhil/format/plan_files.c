/* Files into a plan: plain ones, Intel HEX and merged images. */
#include "base/io.h"
#include "base/util.h"
#include "format/build.h"
#include "format/files.h"
#include "format/hex.h"
#include "format/image.h"

#include <stdlib.h>
#include <string.h>

static hil_result find_elf_beside(const char *path, char **out, hil_error **error)
{
    if (!hili_path_ends_with(path, ".bin"))
        return HIL_OK;
    char *elf = strdup(path);
    if (!elf)
        return FAIL_MEMORY(error);
    memcpy(elf + strlen(elf) - strlen("elf"), "elf", sizeof "elf");
    if (hili_path_exists(elf))
        *out = elf;
    else
        free(elf);
    return HIL_OK;
}

static hil_result add_read_file(hil_plan *plan, uint32_t offset, const char *path,
                                hili_buffer *bytes, hili_role role, bool encrypt, hil_error **error)
{
    hili_plan_region *added;
    TRY(hili_plan_add(plan, offset, bytes, path, role, &added, error));
    added->region.encrypt = encrypt;
    if (encrypt)
        plan->build_burns |= HIL_BURN_FLASH_ENCRYPTION;
    return find_elf_beside(path, &added->elf_path, error);
}

hil_result hili_build_add_file(hil_plan *plan, uint32_t offset, const char *path, hili_role role,
                               bool encrypt, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK)
        result = add_read_file(plan, offset, path, &bytes, role, encrypt, error);
    hili_buffer_free(&bytes);
    return result;
}

hil_result hili_build_offset(const char *text, uint32_t *out, hil_error **error)
{
    uint64_t number;
    if (!text || hil_number_parse(text, UINT32_MAX, &number, NULL) != HIL_OK)
        return FAIL_USAGE(error, "'%.64s' is not an offset such as 0x10000", text ? text : "");
    *out = (uint32_t)number;
    return HIL_OK;
}

/* A damaged .hex file must be reported, not flashed as text. */
static hil_result is_hex(const char *path, const hili_buffer *bytes, bool *out, hil_error **error)
{
    *out = hili_path_ends_with(path, ".hex");
    return *out ? HIL_OK : hili_hex_probe(bytes->data, bytes->size, out, error);
}

static hil_result add_hex(hil_plan *plan, const char *path, const hili_buffer *bytes,
                          hil_error **error)
{
    hili_hex_file file = {0};
    hil_result result = hili_hex_parse(bytes->data, bytes->size, &file, error);
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", path);
    for (size_t i = 0; result == HIL_OK && i < file.count; i++)
        result = hili_plan_add(plan, file.runs[i].address, &file.runs[i].bytes, path,
                               HILI_ROLE_MERGED, NULL, error);
    hili_hex_free(&file);
    return result;
}

/* A merged image starts at 0 or at its bootloader, so the bootloader's place in it tells which. */
static hil_result find_base(const char *path, const hili_buffer *bytes, uint32_t *out,
                            hil_error **error)
{
    for (uint32_t at = 0; at <= 2 * HILI_SECTOR && at < bytes->size; at += HILI_SECTOR) {
        hil_image *image;
        TRY(hili_image_probe(bytes->data + at, bytes->size - at, &image, error));
        if (!image)
            continue;
        const hil_chip *chip = hil_image_get_info(image)->chip;
        bool is_app = hil_image_get_info(image)->kind == HIL_IMAGE_APP;
        hil_image_free(image);
        if (is_app)
            return FAIL_USAGE(error,
                              "%s is an app alone, which does not say where it goes; give an "
                              "offset, as in write-flash 0x10000 %s",
                              path, path);
        *out = chip && chip->bootloader_offset > at ? chip->bootloader_offset - at : 0;
        return HIL_OK;
    }
    return FAIL_USAGE(error,
                      "%s is neither a build, a merged image nor Intel HEX; to write it as it "
                      "is, give an offset",
                      path);
}

static bool is_idf_build(const char *folder)
{
    return hili_path_exists(hili_path_join(folder, "flasher_args.json").text);
}

/* The line that `idf.py` prints names a build's files one by one, and its settings still count. */
static hil_result read_config_beside(hil_plan *plan, const char *path, hil_error **error)
{
    hili_path folder = hili_path_folder(path);
    if (hili_path_ends_with(path, "bootloader.bin") && !is_idf_build(folder.text))
        folder = hili_path_join(folder.text, "..");
    return is_idf_build(folder.text) ? hili_build_read_config(plan, folder.text, NULL, error)
                                     : HIL_OK;
}

static hil_result add_merged(hil_plan *plan, const char *path, hili_buffer *bytes,
                             hil_error **error)
{
    bool hex;
    TRY(is_hex(path, bytes, &hex, error));
    if (hex)
        return add_hex(plan, path, bytes, error);
    uint32_t base;
    TRY(find_base(path, bytes, &base, error));
    return add_read_file(plan, base, path, bytes, HILI_ROLE_MERGED, false, error);
}

hil_result hili_build_add_merged(hil_plan *plan, const char *path, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK)
        result = add_merged(plan, path, &bytes, error);
    hili_buffer_free(&bytes);
    return result;
}

static hil_result add_pair(hil_plan *plan, uint32_t offset, const char *path, hili_buffer *bytes,
                           hil_error **error)
{
    TRY(hili_file_read(path, HIL_FLASH_MAX, bytes, error));
    if (bytes->size > 4 && memcmp(bytes->data, "\177ELF", 4) == 0 &&
        hili_path_ends_with(path, ".elf"))
        return FAIL_USAGE(error, "%s is an ELF file; flash the .bin that is made from it", path);
    if (bytes->size > 4 && memcmp(bytes->data, "UF2\n", 4) == 0 &&
        hili_path_ends_with(path, ".uf2"))
        return FAIL_USAGE(error, "%s is a UF2 file, for a USB drive; flash the build's .bin files",
                          path);
    if (bytes->size && (bytes->data[0] == HILI_IMAGE_MAGIC || offset == 0))
        TRY(read_config_beside(plan, path, error));
    bool hex;
    TRY(is_hex(path, bytes, &hex, error));
    if (!hex)
        return add_read_file(plan, offset, path, bytes, HILI_ROLE_ANY, false, error);
    if (offset != 0)
        return FAIL_USAGE(error, "%s is Intel HEX, which has its own addresses; give the offset 0",
                          path);
    return add_hex(plan, path, bytes, error);
}

hil_result hil_plan_add_file(hil_plan *plan, uint32_t offset, const char *path, hil_error **error)
{
    hil_error *failure = NULL;
    hili_buffer bytes = {0};
    add_pair(plan, offset, path, &bytes, &failure);
    hili_buffer_free(&bytes);
    return hili_plan_finish(plan, failure, error);
}

hil_result hil_plan_add_path(hil_plan *plan, const char *path, hil_error **error)
{
    hil_error *failure = NULL;
    if (hili_path_is_folder(path))
        hili_build_add_folder(plan, path, &failure);
    else if (hili_path_ends_with(path, ".json"))
        hili_build_add_flasher_args(plan, path, &failure);
    else if (path[0] == '@')
        hili_build_add_flash_args(plan, path + 1, &failure);
    else if (hili_path_ends_with(path, "args") || hili_path_ends_with(path, ".txt"))
        hili_build_add_flash_args(plan, path, &failure);
    else if (read_config_beside(plan, path, &failure) == HIL_OK)
        hili_build_add_merged(plan, path, &failure);
    return hili_plan_finish(plan, failure, error);
}
