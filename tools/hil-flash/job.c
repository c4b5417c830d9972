#include "job.h"
#include "progress.h"
#include "settings.h"
#include <hil/board/flash.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct speaker {
    tool *tool;
    const char *name;
} speaker;

typedef struct job {
    tool *tool;
    flash_options *options;
    hil_plan *plan;
    hil_esp_job *images;
    hil_boot_check *check;
    hil_flash **flashes;
    speaker *speakers;
    size_t count;
    progress bar;
} job;

static void log_with_name(void *user, hil_log_level level, const char *message)
{
    const speaker *board = user;
    char line[1024];
    snprintf(line, sizeof line, "%s: %s", board->name, message);
    tool_log(board->tool, level, line);
}

/* The checks that need no board come before any port is opened. */
static hil_result prepare_images(job *self)
{
    const tool_target *target = &self->options->target;
    bool sacrificial = true;
    for (size_t i = 0; i < target->count; i++)
        sacrificial &= target->boards[i].entry && target->boards[i].entry->sacrificial;
    hil_esp_config *config = NULL;
    hil_result result = settings_config(self->tool, self->options, NULL, &config);
    if (result == HIL_OK && sacrificial)
        hil_esp_config_set_sacrificial(config, true);
    if (result == HIL_OK && self->plan)
        result = hil_esp_job_new(self->plan, config, &self->images, &self->tool->error);
    hil_esp_config_free(config);
    return result;
}

static hil_result add_board(job *self, size_t index, uint32_t console_baud)
{
    tool_target *target = &self->options->target;
    const tool_board *board = &target->boards[index];
    hil_esp_config *config = NULL;
    hil_result result = settings_config(self->tool, self->options, board->entry, &config);
    self->speakers[index] = (speaker){self->tool, board->name};
    if (result == HIL_OK && target->count > 1)
        hil_esp_config_set_log(config, log_with_name, &self->speakers[index]);
    else if (result == HIL_OK)
        progress_attach(&self->bar, self->tool, self->options, config);
    if (result == HIL_OK)
        result = hil_flash_new(board->name, config, &self->flashes[index], &self->tool->error);
    hil_esp_config_free(config);
    TRY(result);
    self->count++;

    hil_error *error = NULL;
    if (tool_board_open(self->tool, target, index, TOOL_FLASH_PORT, console_baud, &error) == HIL_OK)
        hil_flash_attach(self->flashes[index], board->stream, board->console);
    else
        hil_flash_abandon(self->flashes[index], hil_error_code(error), hil_error_blame(error),
                          hil_error_message(error));
    hil_error_free(error);
    return HIL_OK;
}

static hil_result run(job *self, tool_list words, bool check_boot)
{
    tool *cli = self->tool;
    flash_options *options = self->options;
    tool_target *target = &options->target;
    uint32_t console_baud = 0;
    TRY(options_number(cli, "--console-baud", options->console_baud, &console_baud));
    if (check_boot)
        TRY(settings_boot_check(cli, options, &self->check));
    if (words.count)
        TRY(settings_plan(cli, options, words, &self->plan));
    TRY(tool_target_claim(cli, target));
    TRY(prepare_images(self));

    hil_deadline deadline;
    TRY(settings_deadline(cli, check_boot ? NULL : options->timeout, &deadline));
    TRY(hil_lease_prepare(target->lease, deadline, &cli->error));
    self->flashes = (hil_flash **)calloc(target->count, sizeof *self->flashes);
    self->speakers = calloc(target->count, sizeof *self->speakers);
    if (!self->flashes || !self->speakers)
        return hil_error_set(&cli->error, HIL_ERR_NO_MEMORY, HIL_BLAME_RIG, "out of memory");
    for (size_t i = 0; i < target->count; i++)
        TRY(add_board(self, i, console_baud));
    return hil_flash_run_all(self->flashes, self->count, self->images, self->check, deadline,
                             &cli->error);
}

static json_t *board_json(tool *cli, const hil_flash *flash)
{
    char *text = NULL;
    hil_flash_to_json(flash, &text, &cli->error);
    json_t *board = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return board;
}

static void add_halves(tool *cli, const hil_flash *flash)
{
    json_t *board = board_json(cli, flash);
    json_object_set(cli->data, "flash", json_object_get(board, "flash"));
    json_object_set(cli->data, "boot", json_object_get(board, "boot"));
    json_decref(board);
}

/* A refusal that came before any board was opened still reports both halves. */
static void report_refusal(tool *cli)
{
    hil_flash *flash;
    if (hil_flash_new(NULL, NULL, &flash, NULL) != HIL_OK)
        return;
    hil_flash_abandon(flash, hil_error_code(cli->error), hil_error_blame(cli->error),
                      hil_error_message(cli->error));
    add_halves(cli, flash);
    hil_flash_free(flash);
}

static void report(const job *self)
{
    tool *cli = self->tool;
    if (self->count > 1) {
        json_t *boards = json_array();
        for (size_t i = 0; i < self->count; i++) {
            json_array_append_new(boards, board_json(cli, self->flashes[i]));
            log_with_name(&self->speakers[i], HIL_LOG_INFO,
                          hil_flash_get_result(self->flashes[i])->summary);
        }
        json_object_set_new(cli->data, "boards", boards);
        tool_summary(cli, "all %zu boards passed", self->count);
    } else if (self->count) {
        add_halves(cli, self->flashes[0]);
        tool_summary(cli, "%s", hil_flash_get_result(self->flashes[0])->summary);
    } else {
        report_refusal(cli);
    }
}

void job_run(tool *self, flash_options *options, tool_list words, bool check_boot)
{
    bool asked = options->until.count || options->fail_on.count || options->allow.count ||
                 options->settle || options->elf;
    job work = {.tool = self, .options = options};
    run(&work, words, asked || (check_boot && !options->no_boot_check));
    progress_clear(&work.bar);
    report(&work);
    for (size_t i = 0; i < work.count; i++)
        hil_flash_free(work.flashes[i]);
    free((void *)work.flashes);
    free(work.speakers);
    hil_esp_job_free(work.images);
    hil_boot_check_free(work.check);
    hil_plan_free(work.plan);
}
