/* The two lists of files that ESP-IDF writes: flasher_args.json and flash_args. */
#include "base/util.h"
#include "format/arguments.h"
#include "format/build.h"
#include "format/files.h"

#include <string.h>
#include <strings.h>

typedef enum option {
    MODE = HILI_FLASH_MODE,
    SIZE = HILI_FLASH_SIZE,
    FREQUENCY = HILI_FLASH_FREQUENCY,
    CHIP,
    BEFORE,
    AFTER,
    /* Those below take no value. */
    NO_STUB,
    ENCRYPT,
    DEFAULT, /* asks for what is done anyway */
    UNKNOWN,
} option;

static const struct {
    const char *name;
    option meaning;
} options[] = {
    {"--flash-mode", MODE},
    {"-fm", MODE},
    {"--flash-size", SIZE},
    {"-fs", SIZE},
    {"--flash-freq", FREQUENCY},
    {"-ff", FREQUENCY},
    {"--chip", CHIP},
    {"-c", CHIP},
    {"--before", BEFORE},
    {"--after", AFTER},
    {"--no-stub", NO_STUB},
    {"--encrypt", ENCRYPT},
    {"--encrypt-files", ENCRYPT},
    {"--compress", DEFAULT},
    {"-z", DEFAULT},
    {"write-flash", DEFAULT},
};

static option find_option(const char *word, size_t length)
{
    for (size_t i = 0; i < COUNT(options); i++)
        if (hili_word_is(word, length, options[i].name))
            return options[i].meaning;
    return UNKNOWN;
}

static hil_result read_reset(const char *value, const char **out, hil_error **error)
{
    static const char *const names[] = {"default-reset",    "usb-reset",     "no-reset",
                                        "no-reset-no-sync", "hard-reset",    "soft-reset",
                                        "no-reset-stub",    "watchdog-reset"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (hili_word_is(value, strlen(value), names[i])) {
            *out = names[i];
            return HIL_OK;
        }
    return FAIL_USAGE(error, "unknown kind of reset '%.64s'", value);
}

static hil_result apply(hil_plan *plan, option meaning, const char *value, hil_error **error)
{
    if (!value || !*value)
        return HIL_OK;
    if (meaning == CHIP)
        return strcasecmp(value, "auto") == 0 ? HIL_OK
                                              : hil_chip_parse(value, &plan->build.chip, error);
    if (meaning == BEFORE || meaning == AFTER)
        return read_reset(value, meaning == BEFORE ? &plan->info.before : &plan->info.after, error);
    return hili_plan_set_flash(&plan->build, (hili_setting)meaning, value, error);
}

/* Reads the option or the pair at `*words`, and moves past it. */
static hil_result read_item(hil_plan *plan, char ***words, const char *folder, bool *encrypt,
                            hil_error **error)
{
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    option meaning = find_option(word, length);
    if (meaning == UNKNOWN && word[0] == '-')
        return FAIL_USAGE(error, "the option %.*s is not supported in a build's file",
                          (int)MIN(length, (size_t)64), word);
    uint32_t offset = 0;
    if (meaning == UNKNOWN)
        TRY(hili_build_offset(word, &offset, error));
    else if (meaning >= NO_STUB) {
        plan->info.no_stub |= meaning == NO_STUB;
        *encrypt |= meaning == ENCRYPT;
        return HIL_OK;
    }
    const char *value = word[length] ? word + length + 1 : *(*words)++;
    if (!value)
        return FAIL_USAGE(error, "%s has nothing after it", word);
    if (meaning != UNKNOWN)
        return apply(plan, meaning, value, error);
    hili_path path = hili_path_join(folder, value);
    return hili_build_add_file(plan, offset, path.text, HILI_ROLE_BUILT, *encrypt, error);
}

hil_result hili_build_add_flash_args(hil_plan *plan, const char *path, hil_error **error)
{
    hili_path folder = hili_path_folder(path);
    hil_arguments *arguments;
    TRY(hil_arguments_new(&arguments, error));
    hil_result result = hili_arguments_read(arguments, path, error);
    if (result == HIL_OK && hil_arguments_count(arguments) == 0)
        result = FAIL_USAGE(error, "%s is empty", path);
    bool encrypt = false;
    for (char **words = hil_arguments_words(arguments); result == HIL_OK && *words;)
        if ((result = read_item(plan, &words, folder.text, &encrypt, error)) != HIL_OK)
            hil_error_prefix(error, "%s", path);
    hil_arguments_free(arguments);
    TRY(result);
    return hili_build_read_config(plan, folder.text, NULL, error);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static hil_result read_settings(hil_plan *plan, const json_t *root, hil_error **error)
{
    static const struct {
        const char *section, *key;
        option meaning;
    } keys[] = {
        {"flash_settings", "flash_mode", MODE},      {"flash_settings", "flash_size", SIZE},
        {"flash_settings", "flash_freq", FREQUENCY}, {"extra_esptool_args", "chip", CHIP},
        {"extra_esptool_args", "before", BEFORE},    {"extra_esptool_args", "after", AFTER},
    };
    const json_t *words = json_object_get(root, "write_flash_args");
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        option meaning = word ? find_option(word, strlen(word)) : UNKNOWN;
        if (meaning < NO_STUB)
            TRY(apply(plan, meaning, json_string_value(json_array_get(words, i + 1)), error));
    }
    for (size_t i = 0; i < COUNT(keys); i++)
        TRY(apply(plan, keys[i].meaning,
                  text_at(json_object_get(root, keys[i].section), keys[i].key), error));
    plan->info.no_stub |=
        json_is_false(json_object_get(json_object_get(root, "extra_esptool_args"), "stub"));
    return HIL_OK;
}

/* Beside "flash_files", each file has an entry under the name of what it is. */
static hili_role role_of(json_t *root, const char *file, bool *encrypt)
{
    const char *key;
    json_t *entry;
    json_object_foreach(root, key, entry)
    {
        const char *its_file = text_at(entry, "file");
        if (!its_file || strcmp(its_file, file) != 0)
            continue;
        const char *encrypted = text_at(entry, "encrypted");
        *encrypt = json_is_true(json_object_get(entry, "encrypted")) ||
                   (encrypted && strcasecmp(encrypted, "true") == 0);
        if (hili_word_is(key, strlen(key), "partition-table"))
            return HILI_ROLE_TABLE;
        if (strcmp(key, "bootloader") == 0 || strcmp(key, "app") == 0)
            return HILI_ROLE_IMAGE;
    }
    return HILI_ROLE_BUILT;
}

static hil_result read_files(hil_plan *plan, json_t *root, const char *folder, hil_error **error)
{
    json_t *files = json_object_get(root, "flash_files");
    if (json_object_size(files) == 0)
        return FAIL_USAGE(error, "it lists no \"flash_files\"");
    const char *key;
    json_t *file;
    json_object_foreach(files, key, file)
    {
        uint32_t offset;
        bool encrypt = false;
        TRY(hili_build_offset(key, &offset, error));
        if (!json_is_string(file))
            return FAIL_USAGE(error, "the file for %s is not a string", key);
        hili_role role = role_of(root, json_string_value(file), &encrypt);
        hili_path path = hili_path_join(folder, json_string_value(file));
        TRY(hili_build_add_file(plan, offset, path.text, role, encrypt, error));
    }
    return HIL_OK;
}

hil_result hili_build_add_flasher_args(hil_plan *plan, const char *path, hil_error **error)
{
    hili_path folder = hili_path_folder(path);
    json_t *root;
    TRY(hili_load_json(path, &root, error));
    hil_result result = read_settings(plan, root, error);
    if (result == HIL_OK)
        result = read_files(plan, root, folder.text, error);
    json_decref(root);
    if (result != HIL_OK) {
        hil_error_prefix(error, "%s", path);
        return result;
    }
    return hili_build_read_config(plan, folder.text, NULL, error);
}
