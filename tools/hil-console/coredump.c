#include "coredump.h"

#include <hil/format.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A board in a crash loop repeats itself. */
enum { DUMPS_MAX = 16 };

typedef struct reading {
    tool *tool;
    hil_symbols *symbols;
    json_t *faults;
    hil_coredump *first;
    hil_error *damage; /* of the first dump that could not be read */
} reading;

static void report(reading *self, hil_coredump *dump)
{
    hil_error **error = &self->tool->error;
    char *text;
    if (hil_coredump_decode(dump, self->symbols, error) != HIL_OK ||
        hil_coredump_to_json(dump, &text, error) != HIL_OK)
        return;
    json_array_append_new(self->faults, json_loads(text, 0, NULL));
    free(text);
    if (!self->tool->json && hil_coredump_to_text(dump, &text, error) == HIL_OK) {
        printf("%s\n", text);
        free(text);
    }
}

/* A damaged dump does not hide a sound one later in the same log. */
static void read_dumps(reading *self, const char *path)
{
    struct stat status;
    size_t limit = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? DUMPS_MAX : 1;
    for (size_t i = 0; i < limit && !self->tool->error; i++) {
        hil_coredump *dump = NULL;
        hil_error *why = NULL;
        hil_result result = hil_coredump_load(path, i, &dump, &why);
        bool absent = result == HIL_ERR_NOT_FOUND && hil_error_errno(why) == 0;
        if (why && !absent)
            hil_error_copy(&self->damage, why);
        hil_error_free(why);
        if (absent)
            return;
        if (dump)
            report(self, dump);
        if (self->first)
            hil_coredump_free(dump);
        else
            self->first = dump;
    }
}

static void judge(reading *self, const char *path, const char *core)
{
    tool *run = self->tool;
    if (!self->first) {
        if (self->damage)
            hil_error_copy(&run->error, self->damage);
        tool_summary(run, "%s: the partition is erased, so it records no crash", path);
        return;
    }
    if (self->damage)
        tool_log(run, HIL_LOG_WARNING, hil_error_message(self->damage));
    if (core)
        hil_coredump_save_core(self->first, core, &run->error);
    const hil_coredump_info *info = hil_coredump_get_info(self->first);
    const hil_task *task = hil_coredump_task(self->first, 0);
    hil_error_set(&run->error, HIL_ERR_FAULT, HIL_BLAME_FIRMWARE, "%s in task '%s': %s%s",
                  info->kind, task->crashed ? task->name : "?", info->reason,
                  info->elf == HIL_ELF_MISMATCH ? "; the ELF file is from another build" : "");
}

hil_result coredump_command(tool *self, const char *path, const char *elf, const char *core)
{
    reading dumps = {.tool = self, .faults = json_array()};
    if (!elf || hil_symbols_open(elf, &dumps.symbols, &self->error) == HIL_OK) {
        read_dumps(&dumps, path);
        judge(&dumps, path, core);
    }
    json_object_set_new(self->data, "faults", dumps.faults);
    hil_coredump_free(dumps.first);
    hil_error_free(dumps.damage);
    hil_symbols_close(dumps.symbols);
    return hil_error_code(self->error);
}
