#include "board/flash.h"

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "board/boot.h"
#include "board/together.h"
#include "esp/session.h"
#include "stream/tap.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct hil_flash {
    char *name;
    hil_esp_config *config;
    hil_stream *stream, *tap;
    hil_esp *esp;
    hili_boot boot;
    bool ran;
    hili_written_fn *written;
    void *written_user;
    hil_error *flash_error, *boot_error;
    hili_buffer flash_summary, boot_summary, summary;
    hil_flash_result result;
};

hil_result hil_flash_new(const char *name, const hil_esp_config *config, hil_flash **out,
                         hil_error **error)
{
    hil_flash *flash = calloc(1, sizeof *flash);
    if (!flash)
        return FAIL_MEMORY(error);
    flash->name = strdup(name ? name : "");
    hil_result result =
        flash->name ? hil_esp_config_copy(config, &flash->config, error) : FAIL_MEMORY(error);
    if (result != HIL_OK) {
        hil_flash_free(flash);
        return result;
    }
    flash->result = (hil_flash_result){.name = flash->name, .summary = ""};
    *out = flash;
    return HIL_OK;
}

void hil_flash_free(hil_flash *flash)
{
    if (!flash)
        return;
    hil_esp_free(flash->esp);
    hil_watch_free(flash->boot.watch);
    hil_esp_config_free(flash->config);
    hil_error_free(flash->flash_error);
    hil_error_free(flash->boot_error);
    hili_buffer_free(&flash->flash_summary);
    hili_buffer_free(&flash->boot_summary);
    hili_buffer_free(&flash->summary);
    free(flash->name);
    free(flash);
}

void hil_flash_attach(hil_flash *flash, hil_stream *stream, hil_stream *console)
{
    flash->stream = stream;
    flash->tap = console == stream ? NULL : console;
}

void hil_flash_abandon(hil_flash *flash, hil_result code, hil_blame blame, const char *message)
{
    hil_error_set(&flash->flash_error, hili_failure(code), blame, "%s", message ? message : "");
    flash->result.flash_error = flash->flash_error;
}

static hil_result refuse_check(hil_error **error)
{
    return FAIL_USAGE(error, "the chip is not restarted, so its boot cannot be checked: that takes "
                             "a port with DTR and RTS, and an `after` option that resets "
                             "(--no-boot-check only flashes)");
}

/* Wrong usage must show before anything is erased. */
static hil_result check_restartable(hil_flash *flash, const hil_plan *plan, hil_error **error)
{
    TRY(hili_esp_config_adopt(flash->config, hil_plan_get_info(plan), error));
    hili_after after = flash->config->after;
    bool needs_lines = after <= HILI_AFTER_HARD_RESET;
    if (after >= HILI_AFTER_NO_RESET ||
        (needs_lines && !hil_port_get_info(hil_stream_port(flash->stream)).has_lines))
        return refuse_check(error);
    return HIL_OK;
}

static void write_job(hil_flash *flash, hil_esp_job *job, hil_deadline deadline)
{
    if (hil_esp_new(flash->stream, flash->config, &flash->esp, &flash->flash_error) != HIL_OK)
        return;
    if (flash->tap)
        hil_stream_mark(flash->tap, HIL_MARK_LOADER, "flash");
    flash->result.flashed = hil_esp_write(flash->esp, job, deadline, &flash->flash_error) == HIL_OK;
    if (!flash->result.flashed)
        return;
    if (flash->written)
        flash->written(flash->written_user, flash->esp, hil_esp_job_plan(job));
    const hil_esp_info *info = hil_esp_get_info(flash->esp);
    const hil_esp_report *report = hil_esp_get_report(flash->esp);
    hili_buffer_printf(&flash->flash_summary,
                       "%s: wrote %" PRIu64 " bytes and skipped %" PRIu64
                       ", all verified, in %.2f s (%s loader, %" PRIu32 " baud)",
                       info->chip->title, report->bytes_written, report->bytes_skipped,
                       (double)report->total_time / HIL_SECOND, info->loader, info->baud);
}

static hil_result restart(hil_flash *flash, hil_deadline deadline, hil_error **error)
{
    hil_flash_result *result = &flash->result;
    /* A tap sees nothing of the lines, so it is marked while the chip is still silent. */
    uint64_t tapped = flash->tap ? hil_stream_mark(flash->tap, HIL_MARK_RESET, "reset") : 0;
    if (flash->esp) {
        TRY(hil_esp_finish(flash->esp, &result->boot_offset, &result->restarted, deadline, error));
    } else {
        TRY(hil_esp_reset(flash->stream, &result->boot_offset, deadline, error));
        result->restarted = true;
    }
    if (flash->tap)
        result->boot_offset = tapped;
    return HIL_OK;
}

/* Whatever comes next would test the old app. */
static hil_result check_slot(const hil_flash *flash, hil_error **error)
{
    const hil_esp_report *report = flash->esp ? hil_esp_get_report(flash->esp) : NULL;
    if (!report || !report->other_slot_boots)
        return HIL_OK;
    return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_UNKNOWN,
                "the app went to %s, but %s will boot; flash ota_data_initial.bin with it or erase "
                "the otadata partition, or use write-partition to fill an idle slot",
                report->written_slot, report->boot_slot);
}

static hil_result check_boot(hil_flash *flash, const hil_plan *plan, const hil_boot_check *check,
                             hil_deadline deadline, hil_error **error)
{
    hil_flash_result *result = &flash->result;
    if (flash->esp && flash->esp->reset_ignored)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                    "the chip stayed in its loader through a reset, so RTS is not reaching EN");
    if (!result->restarted)
        return refuse_check(error);

    flash->boot = (hili_boot){.stream = flash->tap ? flash->tap : flash->stream,
                              .offset = result->boot_offset,
                              .plan = plan,
                              .other_make = flash->boot.other_make};
    hil_result verdict = hili_boot_judge(&flash->boot, check, deadline, error);
    result->boot_time = flash->boot.time;
    result->elf = flash->boot.elf;
    TRY(verdict);
    result->booted = true;
    hili_buffer_printf(&flash->boot_summary, "booted in %.2f s with no fault%s",
                       (double)result->boot_time / HIL_SECOND,
                       result->elf == HIL_ELF_MATCH ? ", and the ELF hash matches" : "");
    return HIL_OK;
}

static const hil_error *failure_of(const hil_flash *flash)
{
    return flash->flash_error ? flash->flash_error : flash->boot_error;
}

static void tell_boot(const hil_flash *flash)
{
    hili_observer observer = hili_stream_observer(flash->tap ? flash->tap : flash->stream);
    const hil_error *failure = flash->boot_error;
    char json[32];
    snprintf(json, sizeof json, "{\"elf\":\"%s\"}", hil_elf_match_name(flash->result.elf));
    hili_observer_tell(&observer,
                       (hili_news){.kind = "boot",
                                   .text = failure ? hil_error_message(failure)
                                                   : hili_buffer_text(&flash->boot_summary),
                                   .blame = hil_error_blame(failure),
                                   .json = json});
}

static void conclude(hil_flash *flash)
{
    hil_flash_result *result = &flash->result;
    result->flash_error = flash->flash_error;
    result->boot_error = flash->boot_error;
    const char *booted = result->booted ? hili_buffer_text(&flash->boot_summary) : "";
    if (result->flashed)
        hili_buffer_printf(&flash->summary, "%s%s%s", hili_buffer_text(&flash->flash_summary),
                           result->booted ? "; " : "", booted);
    else
        hili_buffer_printf(&flash->summary, "%s", result->booted ? booted : "restarted");
    result->summary = failure_of(flash) ? hil_error_message(failure_of(flash))
                                        : hili_buffer_text(&flash->summary);
}

hil_result hil_flash_run(hil_flash *flash, hil_esp_job *job, const hil_boot_check *check,
                         hil_deadline deadline, hil_error **error)
{
    if (flash->ran)
        return FAIL_USAGE(error, "a hil_flash runs once; make a new one");
    flash->ran = true;
    if (!flash->stream)
        hil_flash_abandon(flash, HIL_ERR_INVALID, HIL_BLAME_USAGE, "no board was attached");

    if (job && check && !flash->flash_error)
        check_restartable(flash, hil_esp_job_plan(job), &flash->flash_error);
    if (job && !flash->flash_error)
        write_job(flash, job, deadline);
    if (flash->flash_error && flash->esp)
        restart(flash, deadline, NULL); /* a board that was refused goes back to its old app */
    else if (!flash->flash_error && restart(flash, deadline, &flash->boot_error) == HIL_OK &&
             check_slot(flash, &flash->boot_error) == HIL_OK && check)
        check_boot(flash, job ? hil_esp_job_plan(job) : NULL, check, deadline, &flash->boot_error);
    if (flash->result.booted || flash->boot_error)
        tell_boot(flash);
    conclude(flash);
    return failure_of(flash) ? hil_error_copy(error, failure_of(flash)) : HIL_OK;
}

hil_result hili_flash_run_steps(hil_flash *flash, const hili_flash_steps *steps,
                                const hil_boot_check *check, hil_deadline deadline,
                                hil_error **error)
{
    hil_flash_result *result = &flash->result;
    flash->ran = true;
    flash->boot.other_make = steps->other_make;
    result->flashed = steps->write && steps->write(steps->user, &flash->flash_summary, deadline,
                                                   &flash->flash_error) == HIL_OK;
    result->restarted =
        !flash->flash_error && steps->restart(steps->user, &flash->stream, &result->boot_offset,
                                              deadline, &flash->boot_error) == HIL_OK;
    if (result->restarted && check) {
        check_boot(flash, NULL, check, deadline, &flash->boot_error);
        tell_boot(flash);
    }
    conclude(flash);
    return failure_of(flash) ? hil_error_copy(error, failure_of(flash)) : HIL_OK;
}

typedef struct batch {
    hil_flash *const *flashes;
    hil_esp_job *job;
    const hil_boot_check *check;
} batch;

static hil_result run_one(void *user, size_t index, const char **name, hil_deadline deadline,
                          hil_error **error)
{
    const batch *all = user;
    *name = all->flashes[index]->name;
    return hil_flash_run(all->flashes[index], all->job, all->check, deadline, error);
}

hil_result hil_flash_run_all(hil_flash *const *flashes, size_t count, hil_esp_job *job,
                             const hil_boot_check *check, hil_deadline deadline, hil_error **error)
{
    if (!count)
        return FAIL_USAGE(error, "there is no board to flash");
    return hili_together(count, run_one, &(batch){flashes, job, check}, deadline, error);
}

void hili_flash_after_writing(hil_flash *flash, hili_written_fn *written, void *user)
{
    flash->written = written;
    flash->written_user = user;
}

void hili_flash_overrule(hil_flash *flash, const hil_error *verdict)
{
    hil_error_clear(&flash->boot_error);
    hil_error_copy(&flash->boot_error, verdict);
    flash->result.booted = false;
    flash->result.boot_error = flash->boot_error;
    flash->result.summary = hil_error_message(flash->boot_error);
}

const hil_flash_result *hil_flash_get_result(const hil_flash *flash)
{
    return &flash->result;
}

const hil_esp *hil_flash_esp(const hil_flash *flash)
{
    return flash->esp;
}

hil_watch *hil_flash_watch(const hil_flash *flash)
{
    return flash->boot.watch;
}

/* A verdict, with the members of the JSON text `details`, which it frees. */
static json_t *verdict_json(bool passed, const char *summary, const hil_error *failure,
                            char *details)
{
    json_t *verdict = json_pack(
        "{so ss? so}", "success", passed || failure ? json_boolean(!failure) : json_null(), "blame",
        failure ? hil_blame_name(hil_error_blame(failure)) : NULL, "summary",
        hili_json_text(failure  ? hil_error_message(failure)
                       : passed ? summary
                                : NULL));
    if (details && json_object_update_new(verdict, hili_json_reread(details))) {
        json_decref(verdict);
        verdict = NULL;
    }
    free(details);
    return verdict;
}

hil_result hil_flash_to_json(const hil_flash *flash, char **out_text, hil_error **error)
{
    const hil_flash_result *result = &flash->result;
    char *report = NULL;
    char *watch = NULL;
    if (flash->esp)
        TRY(hil_esp_report_to_json(flash->esp, &report, error));
    json_t *written = verdict_json(result->flashed, hili_buffer_text(&flash->flash_summary),
                                   flash->flash_error, report);
    bool failed = flash->boot.watch && hil_watch_to_json(flash->boot.watch, &watch, NULL) != HIL_OK;
    json_t *boot = verdict_json(result->booted, hili_buffer_text(&flash->boot_summary),
                                flash->boot_error, watch);
    failed |=
        json_object_update_new(
            boot, json_pack("{so ss}", "seconds",
                            result->boot_time ? json_real((double)result->boot_time / HIL_SECOND)
                                              : json_null(),
                            "elf", hil_elf_match_name(result->elf))) != 0;
    json_t *whole = verdict_json(flash->ran, result->summary, failure_of(flash), NULL);
    failed |=
        json_object_update_new(whole, json_pack("{so so so}", "name", hili_json_text(flash->name),
                                                "flash", written, "boot", boot)) != 0;
    if (failed) {
        json_decref(whole);
        whole = NULL;
    }
    return hili_json_finish(whole, out_text, error);
}
