/* A core dump for programs, for people and for GDB. */
#include "base/json.h"
#include "base/util.h"
#include "format/coredump.h"
#include "format/lines.h"

#include <stdlib.h>
#include <string.h>

hil_result hil_coredump_to_core(const hil_coredump *dump, void **out_data, size_t *out_size,
                                hil_error **error)
{
    void *copy = malloc(dump->core.size);
    if (!copy)
        return FAIL_MEMORY(error);
    *out_data = memcpy(copy, dump->core.data, dump->core.size);
    *out_size = dump->core.size;
    return HIL_OK;
}

static json_t *registers_json(const hili_task *task)
{
    json_t *object = json_object();
    for (size_t i = 0; i < task->task.register_count; i++)
        hili_json_put(&object, task->registers[i].name, hili_json_word(task->registers[i].value));
    return object;
}

static json_t *task_json(const hili_task *task)
{
    return json_pack("{sososbsoso}", "name", hili_json_text(task->name), "handle",
                     hili_json_word(task->task.handle), "crashed", task->task.crashed, "registers",
                     registers_json(task), "frames", hili_backtrace_json(task->task.backtrace));
}

hil_result hil_coredump_to_json(const hil_coredump *dump, char **out_text, hil_error **error)
{
    const hil_coredump_info *info = &dump->info;
    const hili_task *first = dump->tasks;
    json_t *tasks = json_array();
    for (size_t i = 0; i < info->task_count; i++)
        hili_json_push(&tasks, task_json(&dump->tasks[i]));
    bool known = first->task.crashed;
    json_t *object = json_pack(
        "{ss si so ss ss ss ss so so so so}", "kind", info->kind, "line", (int)info->line, "text",
        hili_json_text(info->reason), "chip", info->chip->name, "checksum", info->checksum,
        "elf_sha256", info->elf_sha256, "elf", hil_elf_match_name(info->elf), "task",
        hili_json_text(known ? first->name : NULL), "registers",
        known ? registers_json(first) : json_object(), "frames",
        known ? hili_backtrace_json(first->task.backtrace) : json_array(), "tasks", tasks);
    return hili_json_finish(object, out_text, error);
}

static void write_task(hili_buffer *text, const hili_task *task)
{
    hili_buffer_printf(text, "\nTask '%s' at 0x%08x%s\n", task->name, task->task.handle,
                       task->task.crashed ? ", which crashed" : "");
    size_t count = task->task.crashed ? task->task.register_count : 0;
    for (size_t i = 0; i < count; i++)
        hili_buffer_printf(text, "%-8s 0x%08x%s", task->registers[i].name, task->registers[i].value,
                           i % 4 == 3 || i + 1 == count ? "\n" : "  ");
    hili_backtrace_write(task->task.backtrace, text);
}

hil_result hil_coredump_to_text(const hil_coredump *dump, char **out_text, hil_error **error)
{
    const hil_coredump_info *info = &dump->info;
    hili_buffer text = {0};
    hili_buffer_printf(&text, "%s on an %s: %s\n", info->kind, info->chip->title, info->reason);
    if (info->elf == HIL_ELF_MISMATCH)
        hili_buffer_printf(
            &text, "The ELF file is not the one that crashed%s%s, so frames are not named.\n",
            *info->elf_sha256 ? ", whose SHA-256 starts " : "", info->elf_sha256);
    for (size_t i = 0; i < info->task_count; i++)
        write_task(&text, &dump->tasks[i]);
    return hili_lines_finish(&text, out_text, error);
}
