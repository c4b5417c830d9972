/* Tells build folders apart, and lays out those that list no offsets: Arduino's and PlatformIO's.
 */
#include "base/util.h"
#include "format/build.h"
#include "format/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_APP_OFFSET = 0x10000 };

static const char arduino_table[] = ".partitions.bin";

typedef struct loose_build {
    const char *folder;
    hili_path bootloader, table, app;
} loose_build;

static bool has(const char *folder, const char *name)
{
    hili_path path = hili_path_join(folder, name);
    return hili_path_exists(path.text);
}

/* Counts the entries of `folder` that `wanted` accepts, and gives the path of one. */
static size_t find(const char *folder, bool (*wanted)(const char *path), hili_path *found)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        hili_path path = hili_path_join(folder, entry->d_name);
        if (entry->d_name[0] != '.' && wanted(path.text)) {
            *found = path;
            count++;
        }
    }
    closedir(listing);
    return count;
}

static bool is_arduino_table(const char *path)
{
    return hili_path_ends_with(path, arduino_table);
}

static bool is_sketch(const char *path)
{
    return hili_path_ends_with(path, ".ino.bin");
}

static bool is_build(const char *folder)
{
    hili_path found;
    return has(folder, "flasher_args.json") || has(folder, "flash_args") ||
           has(folder, "firmware.bin") || find(folder, is_arduino_table, &found) ||
           find(folder, is_sketch, &found);
}

/* The upload tools write boot_app0.bin from the framework's folder, which a CI job may lack. */
static hil_result add_otadata(hil_plan *plan, const hil_partitions *table, const hil_partition *app,
                              hil_error **error)
{
    const hil_partition *otadata =
        hil_partitions_find_type(table, HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA);
    if (!otadata || hili_plan_region_at(plan, otadata->offset))
        return HIL_OK;
    void *data;
    size_t size;
    TRY(hil_otadata_select(table, NULL, 0, app->name, HIL_OTA_UNDEFINED, &data, &size, error));
    hili_buffer bytes = {.data = data, .size = size, .capacity = size};
    return hili_plan_add(plan, otadata->offset, &bytes, "otadata", HILI_ROLE_BUILT, NULL, error);
}

/* PlatformIO's idedata.json lists further images by their paths on the machine that built them. */
static hil_result add_extra_images(hil_plan *plan, const char *folder, const json_t *images,
                                   hil_error **error)
{
    for (size_t i = 0; i < json_array_size(images); i++) {
        const json_t *image = json_array_get(images, i);
        const char *listed = json_string_value(json_object_get(image, "path"));
        uint32_t offset;
        TRY(hili_build_offset(json_string_value(json_object_get(image, "offset")), &offset, error));
        hili_path path = hili_path_join(folder, listed ? listed : "");
        if (has(folder, basename(path.text)))
            path = hili_path_join(folder, basename(path.text));
        bool replaceable =
            hili_path_ends_with(path.text, "boot_app0.bin") && !hili_path_exists(path.text);
        if (!replaceable && !hili_plan_region_at(plan, offset))
            TRY(hili_build_add_file(plan, offset, path.text, HILI_ROLE_BUILT, false, error));
    }
    return HIL_OK;
}

static hil_result read_idedata(hil_plan *plan, const char *folder, uint32_t *app_offset,
                               hil_error **error)
{
    hili_path path = hili_path_join(folder, "idedata.json");
    if (!hili_path_exists(path.text))
        return HIL_OK;
    json_t *root;
    TRY(hili_load_json(path.text, &root, error));
    const json_t *extra = json_object_get(root, "extra");
    const char *offset = json_string_value(json_object_get(extra, "application_offset"));
    hil_result result = offset ? hili_build_offset(offset, app_offset, error) : HIL_OK;
    if (result == HIL_OK)
        result = add_extra_images(plan, folder, json_object_get(extra, "flash_images"), error);
    if (result != HIL_OK)
        hil_error_prefix(error, "%s", path.text);
    json_decref(root);
    return result;
}

static hil_result add_app(hil_plan *plan, const loose_build *build, const hil_partitions *table,
                          hil_error **error)
{
    uint32_t offset = USUAL_APP_OFFSET;
    TRY(read_idedata(plan, build->folder, &offset, error));
    const hil_partition *app = hil_partitions_find_offset(table, offset);
    if (!app || app->type != HIL_PARTITION_APP)
        app = hil_otadata_boot_choice(table, NULL, 0, 0);
    if (!app)
        return FAIL_USAGE(error, "%s has no app partition", build->table.text);
    TRY(hili_build_add_file(plan, app->offset, build->app.text, HILI_ROLE_IMAGE, false, error));
    return add_otadata(plan, table, app, error);
}

static hil_result add_loose(hil_plan *plan, const loose_build *build, hil_error **error)
{
    uint32_t table_offset;
    TRY(hili_build_read_config(plan, build->folder, &table_offset, error));
    TRY(hili_build_add_merged(plan, build->bootloader.text, error));
    TRY(hili_build_add_file(plan, table_offset, build->table.text, HILI_ROLE_TABLE, false, error));
    hil_partitions *table;
    TRY(hil_partitions_load(build->table.text, table_offset, &table, error));
    hil_result result = add_app(plan, build, table, error);
    hil_partitions_free(table);
    return result;
}

static hil_result add_arduino(hil_plan *plan, const char *folder, const hili_path *table,
                              hil_error **error)
{
    loose_build build = {.folder = folder, .table = *table};
    int stem = (int)(strlen(table->text) - strlen(arduino_table));
    snprintf(build.bootloader.text, sizeof build.bootloader.text, "%.*s.bootloader.bin", stem,
             table->text);
    snprintf(build.app.text, sizeof build.app.text, "%.*s.bin", stem, table->text);
    return add_loose(plan, &build, error);
}

static hil_result add_build(hil_plan *plan, const char *folder, hil_error **error)
{
    /* First, because PlatformIO leaves a flasher_args.json that names files it never makes. */
    if (has(folder, "firmware.bin") && has(folder, "partitions.bin")) {
        loose_build build = {folder, hili_path_join(folder, "bootloader.bin"),
                             hili_path_join(folder, "partitions.bin"),
                             hili_path_join(folder, "firmware.bin")};
        return add_loose(plan, &build, error);
    }
    hili_path path = hili_path_join(folder, "flasher_args.json");
    if (hili_path_exists(path.text))
        return hili_build_add_flasher_args(plan, path.text, error);
    path = hili_path_join(folder, "flash_args");
    if (hili_path_exists(path.text))
        return hili_build_add_flash_args(plan, path.text, error);
    size_t tables = find(folder, is_arduino_table, &path);
    if (tables == 1)
        return add_arduino(plan, folder, &path, error);
    /* An ESP8266 build is one file, with its bootloader in front. */
    path = hili_path_join(folder, "firmware.bin");
    if (tables > 1 || find(folder, is_sketch, &path) > 1)
        return FAIL_USAGE(error, "%s holds several sketches; give each its own folder", folder);
    return hili_build_add_merged(plan, path.text, error);
}

hil_result hili_build_add_folder(hil_plan *plan, const char *folder, hil_error **error)
{
    if (is_build(folder))
        return add_build(plan, folder, error);
    static const char *const parents[] = {".", "build", ".pio/build"};
    hili_path build;
    size_t count = 0;
    for (size_t i = 0; i < COUNT(parents); i++) {
        hili_path parent = hili_path_join(folder, parents[i]);
        if (!is_build(parent.text))
            count += find(i ? parent.text : folder, is_build, &build);
    }
    if (count == 1)
        return add_build(plan, build.text, error);
    if (count > 1)
        return FAIL_USAGE(error, "%s holds %zu builds; name one, such as %s", folder, count,
                          build.text);
    return FAIL(
        error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
        "%s is not a build folder: it has no flasher_args.json, flash_args, firmware.bin or "
        "Arduino binaries; build the project first",
        folder);
}
