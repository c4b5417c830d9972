/* ESP-IDF's start-up, and the interpreter that takes the place of app_main. */
#include "app.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* A script that never waits still lets the sockets be served, and leaves the host some CPU. */
#define STATEMENTS_PER_REST 2048

struct app *app_new(void)
{
    struct app *app = must(calloc(1, sizeof *app));
    app->variables = must(json_object());
    app->rtc = must(json_object());
    app->connection = app->download = -1;
    return app;
}

void app_stop(struct sim *sim)
{
    struct app *app = sim->app;
    sim->awaited.fd = -1;
    net_close(&app->connection);
    net_close(&app->download);
    json_object_clear(app->variables);
    memset(&app->run, 0, sizeof app->run);
}

void app_adopt_log_style(struct sim *sim, const struct image *image, bool quiet)
{
    sim->uart.quiet = quiet;
    sim->uart.coloured = image_find(image, "\033[0;31mE (");
}

void app_short_hash(const struct sim *sim, char out[2 * SHA256_SIZE + 1])
{
    static const uint8_t unknown[DESCRIPTION_END];
    const uint8_t *description = sim->app->boot.image.description;
    if (!description)
        description = unknown;
    to_hex(description + DESCRIPTION_ELF_SHA256, SHA256_SIZE, out);
    /* The default length went from 16 to 9 in ESP-IDF 5.2. */
    char version[5] = "";
    memcpy(version, description + DESCRIPTION_IDF, 4);
    out[*version == 'v' && strcmp(version, "v5.2") < 0 ? 16 : 9] = '\0';
}

static void print_description(struct sim *sim, const struct image *image)
{
    const char *description = (const char *)image->description;
    const char *tag = image_find(image, TEXT_OF_APP_TAG) ? TEXT_OF_APP_TAG : "cpu_start";
    char hash[2 * SHA256_SIZE + 1];
    app_short_hash(sim, hash);
    uart_log(sim, 'I', "%s: Application information:", tag);
    uart_log(sim, 'I', "%s: Project name:     %.32s", tag, description + DESCRIPTION_PROJECT);
    uart_log(sim, 'I', "%s: App version:      %.32s", tag, description + DESCRIPTION_VERSION);
    if (description[DESCRIPTION_DATE])
        uart_log(sim, 'I', "%s: Compile time:     %.16s %.16s", tag, description + DESCRIPTION_DATE,
                 description + DESCRIPTION_TIME);
    uart_log(sim, 'I', "%s: " TEXT_OF_APP_LOG "...", tag, hash);
    uart_log(sim, 'I', "%s: ESP-IDF:          %.32s", tag, description + DESCRIPTION_IDF);
}

static void probe_flash(struct sim *sim)
{
    uint32_t claimed = sim->app->boot.flash_size;
    if (sim->nor.size >= claimed)
        return;
    uart_log(sim, 'E',
             "spi_flash: Detected size(%uk) smaller than the size in the binary image header(%uk). "
             "Probe failed.",
             sim->nor.size / KIB, claimed / KIB);
    panic_assert(sim, "do_core_init startup.c:328", "flash_ret == ESP_OK");
}

static void start_up(struct sim *sim)
{
    const struct image *image = &sim->app->boot.image;
    /* Every real app has the first text; the second only if it logs at this level. */
    app_adopt_log_style(
        sim, image, image_find(image, "abort() was called") && !image_find(image, TEXT_OF_APP_LOG));
    uart_log(sim, 'I', "cpu_start: Pro cpu start user code");
    if (image->description)
        print_description(sim, image);
    probe_flash(sim);
    uart_log(sim, 'I', "main_task: Started on CPU0");
    uart_log(sim, 'I', "main_task: Calling app_main()");
    sim->uart.quiet = false;
}

void app_fail(struct sim *sim, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    uart_log(sim, 'E', "hil-sim: script line %u: %s", sim->app->run.line, text);
    panic_abort(sim);
}

static void load_script(struct sim *sim)
{
    struct app *app = sim->app;
    const struct image *image = &app->boot.image;
    const char *text = (const char *)image_find(image, TEXT_OF_SCRIPT);
    size_t size;
    if (text) {
        text += strlen(TEXT_OF_SCRIPT);
        size = strnlen(text, (size_t)((const char *)image->data + image->size - text));
    } else {
        text = sim->config.script.data ? (const char *)sim->config.script.data : DEFAULT_SCRIPT;
        size = strlen(text);
        if (!sim->config.script.data && !image_find(image, TEXT_OF_MADE_IDF))
            uart_log(sim, 'W', "hil-sim: this app's code is not executed; what follows stands in");
    }
    if (!script_parse(&app->script, text, size))
        app_fail(sim, "%s", app->script.problem);
}

static void execute(struct sim *sim, const struct statement *statement)
{
    struct app *app = sim->app;
    app->run.line = statement->line;
    for (size_t n = 0; n < MOST_ARGUMENTS; n++) {
        struct value *value = &app->values[n];
        value->text = NULL;
        if (!statement->arguments[n])
            continue;
        variables_expand(sim, statement->arguments[n], &value->bytes);
        value->text = (const char *)value->bytes.data;
        const char *wanted = script_convert(&app->script, statement->verb, n, value);
        if (wanted)
            app_fail(sim, "%s: '%.40s' is not %s", statement->verb->name, value->text, wanted);
    }
    statement->verb->run(sim, app->values);
}

static void enter(struct sim *sim)
{
    board_enter(sim, STATE_APP);
    sim->counters.app_starts++;
    sim->uart.chip_baud = DEFAULT_BAUD;
}

static _Noreturn void play(struct sim *sim)
{
    uart_write(sim, sim->config.play.data, sim->config.play.size);
    cpu_hang(sim);
}

void app_play(struct sim *sim)
{
    enter(sim);
    play(sim);
}

void app_run(struct sim *sim)
{
    struct app *app = sim->app;
    enter(sim);
    start_up(sim);
    if (sim->config.play.data)
        play(sim);
    load_script(sim);
    variables_preset(sim);
    const struct statement *statement;
    for (unsigned count = 1; (statement = script_at(&app->script, app->run.next++)); count++) {
        execute(sim, statement);
        if (count % STATEMENTS_PER_REST == 0)
            cpu_sleep(sim, MILLIS);
    }
    cpu_hang(sim);
}
