/* Saving what a crash left, before a reset or a reflash destroys it. */
#include "base/wait.h"
#include "console/session_state.h"
#include "esp/session.h"
#include "rig/lease.h"
#include <hil/format/coredump.h>
#include <stdlib.h>
#include <string.h>

/* A 64 KiB dump takes 8 s to print at 115200 baud. */
#define DUMP_PATIENCE (30 * HIL_SECOND)
#define LOOK_EVERY (5 * HIL_MS)
/* Enough of what was seen before to know whether a boot in progress was asked for. */
#define CONTEXT 4096
#define ANNOUNCEMENT "Core dump has been saved to flash"

typedef struct fetch {
    bool wanted;    /* there was a reset that nobody asked for, or a dump was announced */
    bool announced; /* the board said that it saved one */
    hili_saved *saved;
} fetch;

typedef struct sector {
    uint32_t offset;
    uint8_t *digest;
} sector;

static hil_result digest_start(hil_esp *esp, void *state, hil_error **error)
{
    const sector *where = state;
    return hili_esp_digest(esp, where->offset, HILI_ESP_SECTOR, where->digest, error);
}

void hili_board_note_dump(hil_board *board, hil_esp *esp, const hil_plan *plan)
{
    const hil_plan_info *info = hil_plan_get_info(plan);
    hili_holding *held = &board->held;
    if (info->app) {
        free(held->dump.elf);
        held->dump.elf = info->elf_path ? strdup(info->elf_path) : NULL;
    }
    if (!info->table)
        return;
    const hil_partition *dump =
        hil_partitions_find_type(info->table, HIL_PARTITION_DATA, HIL_SUBTYPE_COREDUMP);
    sector where = {dump ? dump->offset : 0, held->dump.digest};
    held->dump.absent = !dump || !hili_esp_can_see(esp);
    held->dump.known =
        !held->dump.absent &&
        hili_esp_check_range(esp, "", where.offset, HILI_ESP_SECTOR, NULL) == HIL_OK &&
        hili_esp_persist(esp, digest_start, &where, NULL) == HIL_OK;
}

/* Only the report in hand: a board that crashes again and again would never be done. */
static hil_result await_report(hil_console *console, hil_deadline deadline, hil_error **error)
{
    hil_watch *watch = console->watch;
    uint64_t count = hil_watch_fault_count(watch);
    deadline = hil_deadline_within(deadline, DUMP_PATIENCE);
    for (hil_result slept = HIL_OK; count && slept != HIL_ERR_TIMEOUT;) {
        hili_watch_lock(watch);
        const hili_record *record = watch->incident.record;
        bool printing =
            record && record->index < count && hili_incident_due(watch, record) > hil_now();
        hili_watch_unlock(watch);
        if (!printing || !hil_stream_connected(console->stream) ||
            hil_stream_status(console->stream, NULL) != HIL_OK)
            break;
        slept = hil_sleep(LOOK_EVERY, deadline);
        if (slept == HIL_ERR_CANCELLED)
            return hili_wait_error(error, slept, HIL_BLAME_UNKNOWN, "waiting for a core dump");
    }
    return HIL_OK;
}

static void survey_faults(hil_watch *watch, uint64_t from, fetch *self)
{
    hili_watch_lock(watch);
    for (size_t i = 0; i < watch->faults.kept_count; i++) {
        const hili_record *record = watch->faults.kept[i];
        /* A reset by a watchdog is a fault too, but one that says nothing of its cause. */
        if (record->trigger < from || record->kind & (HIL_FAULT_WDT_RESET | HIL_FAULT_BOOT_LOOP))
            continue;
        self->saved->faulted = true;
        self->announced |= strstr(hili_buffer_text(&record->report), ANNOUNCEMENT) != NULL;
    }
    hili_watch_unlock(watch);
}

static void survey_boots(hil_watch *watch, uint64_t from, fetch *self)
{
    for (uint64_t left = hil_watch_boot_count(watch); left; left--) {
        hil_boot boot;
        if (hil_watch_get_boot(watch, left - 1, &boot, NULL) != HIL_OK || boot.offset < from)
            break;
        if (boot.requested || strcmp(boot.reset_reason, "deep_sleep") == 0)
            continue;
        bool cold = strcmp(boot.reset_reason, "power_on") == 0 ||
                    strcmp(boot.reset_reason, "brownout") == 0;
        self->saved->lost_power |= cold;
        self->wanted |= !cold && !self->saved->faulted;
    }
    self->wanted |= self->announced;
}

static hil_result survey(hil_board *board, hil_stream *stream, fetch *self, hil_deadline deadline,
                         hil_error **error)
{
    hili_holding *held = &board->held;
    uint64_t from = held->saved_to - MIN(held->saved_to - held->boot_offset, CONTEXT);
    hil_console *console = NULL;
    if (hil_console_open(stream, MAX(from, hil_stream_start(stream)), NULL, &console, NULL) !=
        HIL_OK)
        return HIL_OK;
    /* The job's own console knows which faults were expected, and records them. */
    console->faults_told = HILI_NOWHERE;
    hil_result result = await_report(console, deadline, error);
    uint64_t end = hil_stream_end(stream);
    survey_faults(console->watch, held->saved_to, self);
    survey_boots(console->watch, held->saved_to, self);
    held->saved_to = end;
    hil_console_close(console);
    return result;
}

static hil_result decode(const hil_board *board, const void *data, size_t size, char **out_text,
                         hil_error **error)
{
    hil_coredump *dump = NULL;
    hil_symbols *symbols = NULL;
    TRY(hil_coredump_parse(data, size, 0, &dump, error));
    if (board->held.dump.elf && hil_symbols_open(board->held.dump.elf, &symbols, NULL) == HIL_OK)
        hil_coredump_decode(dump, symbols, NULL);
    hil_result result = hil_coredump_to_text(dump, out_text, error);
    hil_coredump_free(dump);
    hil_symbols_close(symbols);
    return result;
}

static hil_result keep(hil_board *board, const void *data, size_t size, bool ours, fetch *self,
                       hil_error **error)
{
    char *path = NULL, *text = NULL;
    TRY(hil_evidence_attach_bytes(board->lease->evidence, "coredump.bin", data, size, NULL,
                                  ours ? "{\"this_run\":true}" : "{\"this_run\":null}", &path,
                                  error));
    hil_result result = decode(board, data, size, &text, error);
    if (result == HIL_OK)
        hili_board_say(board, HIL_LOG_INFO, "coredump", HIL_BLAME_NONE,
                       "saved the core dump in flash, which %s, as %s\n%s",
                       ours ? "is from this run" : "may be from an earlier run", path, text);
    if (result == HIL_OK && ours)
        hili_buffer_printf(&self->saved->dump, "%s", text);
    free(path);
    free(text);
    return result;
}

static hil_result read_dump(hil_board *board, hil_esp *esp, const hil_partition *place, fetch *self,
                            hil_deadline deadline, hil_error **error)
{
    hili_holding *held = &board->held;
    void *data = NULL;
    size_t size = 0;
    uint8_t digest[HILI_MD5_SIZE];
    TRY(hil_esp_read(esp, place->offset, HILI_ESP_SECTOR, &data, &size, deadline, error));
    uint32_t length = hili_le32(data);
    hili_format_md5(data, size, digest);
    free(data);
    bool known = held->dump.known;
    bool changed = known && memcmp(digest, held->dump.digest, sizeof digest) != 0;
    memcpy(held->dump.digest, digest, sizeof digest);
    held->dump.known = true;
    if (!length || length > place->size || (known && !changed && !self->announced))
        return HIL_OK;
    TRY(hil_esp_read(esp, place->offset, length, &data, &size, deadline, error));
    hil_result result = keep(board, data, size, changed || self->announced, self, error);
    free(data);
    return result;
}

static hil_result fetch_dump(hil_board *board, hil_esp *esp, void *user, hil_deadline deadline,
                             hil_error **error)
{
    hil_partitions *table = NULL;
    TRY(hil_esp_read_table(esp, &table, deadline, error));
    const hil_partition *place =
        hil_partitions_find_type(table, HIL_PARTITION_DATA, HIL_SUBTYPE_COREDUMP);
    board->held.dump.absent = !place;
    hil_result result = place ? read_dump(board, esp, place, user, deadline, error) : HIL_OK;
    hil_partitions_free(table);
    return result;
}

static bool can_fetch(const hil_board *board, hil_stream *stream)
{
    const hili_holding *held = &board->held;
    bool other_make = held->entry && held->entry->chip && !hili_board_is_esp(board);
    return !held->dump.absent && !other_make && hil_stream_connected(stream) &&
           hil_stream_status(stream, NULL) == HIL_OK &&
           (!held->port.port || hil_port_get_info(held->port.port).has_lines);
}

hil_result hili_board_save(hil_board *board, hili_saved *out, hil_deadline deadline,
                           hil_error **error)
{
    hil_stream *stream = hili_board_log(board);
    fetch self = {.saved = out};
    *out = (hili_saved){0};
    if (!stream || !board->held.watched || hil_stream_end(stream) == board->held.saved_to)
        return HIL_OK;
    TRY(survey(board, stream, &self, deadline, error));
    if (!self.wanted || !can_fetch(board, stream))
        return HIL_OK;
    hil_error *failure = NULL;
    hil_result result = hili_board_in_loader(board, fetch_dump, &self, deadline, &failure);
    if (result == HIL_ERR_CANCELLED)
        hil_error_copy(error, failure);
    else if (result != HIL_OK)
        hili_board_say(board, HIL_LOG_WARNING, "coredump", HIL_BLAME_NONE,
                       "could not save the core dump in flash: %s", hil_error_message(failure));
    hil_error_free(failure);
    return result == HIL_ERR_CANCELLED ? result : HIL_OK;
}

hil_result hili_board_just_save(hil_board *board, hil_deadline deadline, hil_error **error)
{
    hili_saved saved;
    hil_result result = hili_board_save(board, &saved, deadline, error);
    hili_buffer_free(&saved.dump);
    return result;
}

hil_result hil_board_save(hil_board *board, char **out_text, hil_deadline deadline,
                          hil_error **error)
{
    hili_saved saved;
    hil_result result = hili_board_save(board, &saved, deadline, error);
    const char *dump = hili_buffer_text(&saved.dump);
    if (result == HIL_OK && *dump && !saved.faulted)
        result = FAIL(error, HIL_ERR_FAULT, HIL_BLAME_FIRMWARE,
                      "%s crashed without a word, and left this core dump in flash:\n%s",
                      board->held.name, dump);
    if (result == HIL_OK && out_text && !(*out_text = strdup(dump)))
        result = FAIL_MEMORY(error);
    hili_buffer_free(&saved.dump);
    return result;
}
