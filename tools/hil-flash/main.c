#include "inspect.h"
#include "job.h"
#include "operations.h"
#include "settings.h"
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: hil-flash --port PORT BUILD [--until TEXT] [OPTION]...\n"
    "       hil-flash --port PORT [OPTION]... COMMAND [ARGUMENT]...\n"
    "\n"
    "Flash an ESP board, watch it boot, and say whether a failure is the rig's or the firmware's.\n"
    "BUILD is an ESP-IDF, Arduino or PlatformIO build folder, a merged image or Intel HEX.\n"
    "For a --board with a flash command in the rig file, it is whatever that command takes.\n"
    "esptool's v4 and v5 spellings and @FILE arguments work. Repeat --port for several boards.\n"
    "\n"
    "Commands:\n"
    "  write-flash OFFSET FILE...    write what differs, and verify\n"
    "  verify-flash OFFSET FILE...   compare, and change nothing\n"
    "  read-flash OFFSET SIZE FILE   SIZE may be ALL\n"
    "  erase-region OFFSET SIZE      erase whole 4 KiB sectors\n"
    "  erase-flash                   erase everything\n"
    "  read-partition NAME FILE      by the table on the board\n"
    "  write-partition NAME FILE     the rest of the partition is kept\n"
    "  erase-partition NAME          erase all of it\n"
    "  read-nvs                      list the keys in the board's NVS\n"
    "  read-otadata                  list the apps, their states and which is selected\n"
    "  set-otadata SLOT              select an app partition, as an update would\n"
    "  corrupt                       damage the --partition in that --mode\n"
    "  chip-id                       the chip, MAC and flash; also flash-id and read-mac\n"
    "  reset                         restart the board; also run\n"
    "  image-info FILE               describe an image; needs no board\n"
    "  partitions FILE               check and convert a partition table; needs no board\n"
    "  nvs FILE                      list the keys in a copy of NVS or the flash; needs no board\n";

static const char examples[] =
    "  hil-flash --port /dev/ttyUSB0 build --until 'Hello world!' --timeout 10s --json\n"
    "  hil-flash --board c3-a build --until 'self-test: pass' --fail-on 'self-test: fail'\n"
    "  hil-flash --port usb:1-2.3 write-flash 0x10000 app.bin\n"
    "  hil-flash --port /dev/ttyUSB0 corrupt --partition ota_1 --mode flip --seed 7\n"
    "  hil-flash partitions partitions.csv --output partitions.bin\n";

static void write_flash(tool *self, flash_options *options, tool_list words)
{
    job_run(self, options, words, false);
}

static void flash_build(tool *self, flash_options *options, tool_list words)
{
    job_run(self, options, words, true);
}

static void image_info(tool *self, flash_options *options, tool_list words)
{
    const hil_chip *chip = options->chip ? hil_chip_by_name(options->chip) : NULL;
    if (inspect_image(self, words.items[0]) != HIL_OK || !chip)
        return;
    const char *found = json_string_value(json_object_get(self->data, "chip"));
    if (!found || strcmp(found, chip->name) != 0)
        tool_usage_error(self, "%s is not an image for the %s", words.items[0], chip->title);
}

static void partitions(tool *self, flash_options *options, tool_list words)
{
    uint32_t offset = 0;
    if (options_number(self, "--table-offset", options->table_offset, &offset) == HIL_OK)
        inspect_partitions(self, words.items[0], offset, options->output);
}

static void nvs(tool *self, flash_options *options, tool_list words)
{
    (void)options;
    inspect_nvs(self, words.items[0]);
}

static void version(tool *self, flash_options *options, tool_list words)
{
    (void)options;
    (void)words;
    tool_summary(self, "%s %s", self->name, hil_version());
}

typedef struct command {
    const char *name;
    const char *arguments; /* "..." at the end takes any number but none */
    unsigned groups;
    operation_fn *operation; /* or else: */
    void (*run)(tool *self, flash_options *options, tool_list words);
} command;

enum { WRITES = GROUP_LOADER | GROUP_IMAGE | GROUP_WRITE | GROUP_BOOT };

static const command commands[] = {
    {"write-flash", "OFFSET FILE...", WRITES, NULL, write_flash},
    {"verify-flash", "OFFSET FILE...", GROUP_LOADER | GROUP_IMAGE, operation_verify, NULL},
    {"read-flash", "OFFSET SIZE FILE", GROUP_LOADER, operation_read, NULL},
    {"erase-region", "OFFSET SIZE", GROUP_LOADER, operation_erase_region, NULL},
    {"erase-flash", "", GROUP_LOADER, operation_erase_chip, NULL},
    {"read-partition", "NAME FILE", GROUP_LOADER, operation_read_partition, NULL},
    {"write-partition", "NAME FILE", GROUP_LOADER | GROUP_WRITE, operation_write_partition, NULL},
    {"erase-partition", "NAME", GROUP_LOADER, operation_erase_partition, NULL},
    {"read-nvs", "", GROUP_LOADER | GROUP_PARTITION, operation_read_nvs, NULL},
    {"read-otadata", "", GROUP_LOADER, operation_read_otadata, NULL},
    {"set-otadata", "SLOT", GROUP_LOADER | GROUP_OTADATA, operation_set_otadata, NULL},
    {"corrupt", "", GROUP_LOADER | GROUP_PARTITION | GROUP_DAMAGE, operation_corrupt, NULL},
    {"chip-id", "", GROUP_LOADER, operation_identify, NULL},
    {"flash-id", "", GROUP_LOADER, operation_identify, NULL},
    {"read-mac", "", GROUP_LOADER, operation_identify, NULL},
    {"reset", "", GROUP_LOADER | GROUP_BOOT, NULL, write_flash},
    {"run", "", GROUP_LOADER | GROUP_BOOT, NULL, write_flash},
    {"image-info", "FILE", 0, NULL, image_info},
    {"partitions", "FILE", GROUP_TABLE, NULL, partitions},
    {"nvs", "FILE", 0, NULL, nvs},
    {"version", "", 0, NULL, version},
};

static const command main_job = {"flashing", "BUILD...", WRITES, NULL, flash_build};

static const command *find_command(const char *word)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (options_spelled(word, commands[i].name))
            return &commands[i];
    return NULL;
}

static bool takes(const command *chosen, size_t count)
{
    size_t wanted = *chosen->arguments != '\0';
    for (const char *c = chosen->arguments; *c; c++)
        wanted += *c == ' ';
    return strstr(chosen->arguments, "...") ? count > 0 : count == wanted;
}

static hil_result dispatch(tool *self, flash_options *options)
{
    tool_list words = self->words;
    if (!words.count || self->rest.count)
        return tool_usage_error(self,
                                "name a build folder or a command, with no \"--\"; see --help");
    const char *first = words.items[0];
    const command *chosen = find_command(first);
    uint64_t offset;
    if (chosen)
        words = (tool_list){words.items + 1, words.count - 1};
    else if (access(first, F_OK) == 0 ||
             hil_number_parse(first, UINT32_MAX, &offset, NULL) == HIL_OK)
        chosen = &main_job;
    else
        return tool_usage_error(self, "'%s' is no file, folder or command of hil-flash; see --help",
                                first);

    if (!takes(chosen, words.count))
        return tool_usage_error(self, "%s takes %s", chosen->name,
                                *chosen->arguments ? chosen->arguments : "no arguments");
    TRY(options_allow(self, options, chosen->groups, chosen->name));
    if (chosen->groups & GROUP_LOADER)
        TRY(options_read_environment(self, options, chosen->groups));
    if (chosen->operation)
        operation_run(self, options, words, chosen->operation);
    if (chosen->run)
        chosen->run(self, options, words);
    return hil_error_code(self->error);
}

int main(int argc, char **argv)
{
    tool self = {.name = "hil-flash", .usage = usage, .examples = examples};
    flash_options options;
    if (options_parse(&self, &options, argc, argv))
        dispatch(&self, &options);
    tool_target_close(&options.target);
    int status = tool_finish(&self);
    options_free(&options);
    return status;
}
