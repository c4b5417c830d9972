#include "operations.h"
#include "settings.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

hil_result operation_enter(operation *self)
{
    tool_target *target = &self->options->target;
    TRY(tool_target_claim(self->tool, target));
    if (target->count > 1)
        return tool_usage_error(self->tool, "this command takes one board");
    TRY(settings_config(self->tool, self->options, target->boards[0].entry, &self->config));
    progress_attach(&self->bar, self->tool, self->options, self->config);
    TRY(settings_deadline(self->tool, self->options->timeout, &self->deadline));
    TRY(tool_target_open(self->tool, target, TOOL_FLASH_PORT, 0));
    TRY(hil_esp_new(target->stream, self->config, &self->esp, self->error));
    return hil_esp_connect(self->esp, self->deadline, self->error);
}

void operation_note_erase(const operation *self)
{
    hil_board_note_erase(self->options->target.boards[0].held);
}

static void add_report(operation *self)
{
    char *text;
    if (hil_esp_report_to_json(self->esp, &text, self->error) == HIL_OK)
        tool_add_json(self->tool, "flash", text);
}

/* Reads the words OFFSET and SIZE, where ALL is the rest of the flash, and enters the loader. */
static hil_result enter_with_range(operation *self, uint32_t *offset, uint32_t *size)
{
    bool all = strcasecmp(self->words[1], "all") == 0;
    TRY(options_number(self->tool, "the offset", self->words[0], offset));
    TRY(options_number(self->tool, "the size", all ? NULL : self->words[1], size));
    TRY(operation_enter(self));
    uint32_t flash_size = hil_esp_get_info(self->esp)->flash_size;
    if (all && *offset >= flash_size)
        return tool_usage_error(self->tool, "ALL needs an offset within a flash of known size");
    *size = all ? flash_size - *offset : *size;
    json_object_update_new(self->tool->data, json_pack("{sI sI}", "offset", (json_int_t)*offset,
                                                       "size", (json_int_t)*size));
    return HIL_OK;
}

/* Finds a bad path before a read that may take minutes, and leaves an old file as it is. */
static hil_result try_output(operation *self, const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd >= 0)
        unlink(path);
    else if (errno == EEXIST)
        fd = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return hil_error_set_errno(self->error, errno, HIL_BLAME_USAGE, "cannot write %s", path);
    close(fd);
    return HIL_OK;
}

static hil_result save(operation *self, const char *path)
{
    TRY(hil_file_write(path, self->data, self->size, self->error));
    json_object_set_new(self->tool->data, "bytes_read", json_integer((json_int_t)self->size));
    tool_summary(self->tool, "read %zu bytes into %s", self->size, path);
    return HIL_OK;
}

hil_result operation_verify(operation *self)
{
    tool_list words = {(const char **)self->words, self->word_count};
    TRY(settings_plan(self->tool, self->options, words, &self->plan));
    TRY(operation_enter(self));
    hil_result result = hil_esp_verify(self->esp, self->plan, self->deadline, self->error);
    add_report(self);
    tool_summary(self->tool, "the flash holds every byte");
    return result;
}

hil_result operation_read(operation *self)
{
    uint32_t offset = 0;
    uint32_t size = 0;
    TRY(try_output(self, self->words[2]));
    TRY(enter_with_range(self, &offset, &size));
    TRY(hil_esp_read(self->esp, offset, size, &self->data, &self->size, self->deadline,
                     self->error));
    return save(self, self->words[2]);
}

hil_result operation_erase_region(operation *self)
{
    uint32_t offset = 0;
    uint32_t size = 0;
    TRY(enter_with_range(self, &offset, &size));
    tool_summary(self->tool, "erased %" PRIu32 " bytes at 0x%" PRIx32, size, offset);
    operation_note_erase(self);
    return hil_esp_erase(self->esp, offset, size, self->deadline, self->error);
}

hil_result operation_erase_chip(operation *self)
{
    TRY(operation_enter(self));
    tool_summary(self->tool, "erased the whole flash");
    operation_note_erase(self);
    return hil_esp_erase_chip(self->esp, self->deadline, self->error);
}

hil_result operation_identify(operation *self)
{
    TRY(operation_enter(self));
    const hil_esp_info *info = hil_esp_get_info(self->esp);
    char revision[32] = "";
    char chip_id[32] = "";
    if (info->revision >= 0)
        snprintf(revision, sizeof revision, " v%d.%d", info->revision / 100, info->revision % 100);
    if (info->chip_id)
        snprintf(chip_id, sizeof chip_id, "\nChip ID: 0x%08" PRIx32, info->chip_id);
    const char *size = hil_flash_size_name(info->flash_size);
    tool_summary(self->tool, "Chip: %s%s%s\nMAC: %s\nFlash ID: %06" PRIx32 "\nFlash size: %s",
                 info->chip->title, revision, chip_id, *info->mac ? info->mac : "unknown",
                 info->flash_id, size ? size : "unknown");
    return HIL_OK;
}

hil_result operation_read_partition(operation *self)
{
    TRY(try_output(self, self->words[1]));
    TRY(operation_enter(self));
    TRY(hil_esp_read_partition(self->esp, self->words[0], &self->data, &self->size, self->deadline,
                               self->error));
    return save(self, self->words[1]);
}

hil_result operation_write_partition(operation *self)
{
    TRY(hil_file_read(self->words[1], HIL_FLASH_MAX, &self->data, &self->size, self->error));
    TRY(operation_enter(self));
    operation_note_erase(self);
    hil_result result = hil_esp_write_partition(self->esp, self->words[0], self->data, self->size,
                                                self->deadline, self->error);
    add_report(self);
    const hil_esp_report *report = hil_esp_get_report(self->esp);
    char aside[48] = "";
    if (report->other_slot_boots)
        snprintf(aside, sizeof aside, ", but %s will boot", report->boot_slot);
    tool_summary(self->tool, "%s holds the %zu bytes, verified%s", self->words[0], self->size,
                 aside);
    return result;
}

hil_result operation_erase_partition(operation *self)
{
    TRY(operation_enter(self));
    tool_summary(self->tool, "erased %s", self->words[0]);
    operation_note_erase(self);
    return hil_esp_erase_partition(self->esp, self->words[0], self->deadline, self->error);
}

void operation_run(tool *self, flash_options *options, tool_list words, operation_fn *action)
{
    operation work = {.tool = self,
                      .error = &self->error,
                      .options = options,
                      .words = words.items,
                      .word_count = words.count};
    action(&work);
    progress_clear(&work.bar);
    if (work.esp) {
        uint64_t offset;
        bool restarted;
        char *info;
        if (hil_esp_info_to_json(work.esp, &info, &self->error) == HIL_OK)
            tool_add_json(self, NULL, info);
        hil_esp_finish(work.esp, &offset, &restarted, work.deadline, &self->error);
    }
    hil_esp_free(work.esp);
    hil_esp_config_free(work.config);
    hil_plan_free(work.plan);
    free(work.data);
}
