/* What each statement of a script does. */
#include "app.h"

#include <stdio.h>

enum comparison { EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST, CONTAINS };

static void run_write(struct sim *sim, const struct value *values)
{
    uart_write(sim, values[0].bytes.data, values[0].bytes.size);
}

static void run_print(struct sim *sim, const struct value *values)
{
    run_write(sim, values);
    uart_write(sim, "\r\n", 2);
}

static void run_log(struct sim *sim, const struct value *values)
{
    uart_log(sim, "IWE"[values[0].index], "%s: %s", values[1].text, values[2].text);
}

static void run_sleep(struct sim *sim, const struct value *values)
{
    cpu_sleep(sim, values[0].time);
}

/* True when `byte` ends the line. */
static bool gather(struct line *line, int byte)
{
    bool skip = byte == '\n' && line->after_cr;
    line->after_cr = byte == '\r';
    if (byte == '\r' || byte == '\n')
        return !skip;
    if (line->size < LONGEST_VALUE)
        line->text[line->size++] = (char)byte;
    return false;
}

static void hand_over(struct sim *sim, const char *name, struct line *line, const char *result)
{
    line->text[line->size] = '\0';
    variable_set(sim, name, is_ok(result) ? line->text : "");
    variable_set(sim, "result", result);
    if (is_ok(result))
        line->size = 0;
}

static nanos deadline_of(const struct value *time)
{
    return time->text ? clock_now() + time->time : NEVER;
}

static void run_read(struct sim *sim, const struct value *values)
{
    struct line *line = &sim->app->run.typed;
    nanos deadline = deadline_of(&values[1]);
    int byte;
    while ((byte = uart_read(sim, deadline)) >= 0 && !gather(line, byte))
        if (sim->app->run.echo && byte != '\n')
            uart_write(sim, &(uint8_t){(uint8_t)byte}, 1);
    if (sim->app->run.echo && byte >= 0)
        uart_write(sim, "\r\n", 2);
    hand_over(sim, values[0].text, line, byte < 0 ? "timeout" : "ok");
}

static void run_echo(struct sim *sim, const struct value *values)
{
    sim->app->run.echo = values[0].index;
}

static void run_flush(struct sim *sim, const struct value *values)
{
    (void)values;
    uart_drop_input(sim);
    sim->app->run.typed.size = 0;
}

static void run_goto(struct sim *sim, const struct value *values)
{
    sim->app->run.next = values[0].index;
}

static void run_call(struct sim *sim, const struct value *values)
{
    struct app *app = sim->app;
    if (app->run.depth >= COUNT(app->run.stack))
        panic_raise(sim, PANIC_STACK_OVERFLOW);
    else
        app->run.stack[app->run.depth++] = app->run.next;
    run_goto(sim, values);
}

static void run_return(struct sim *sim, const struct value *values)
{
    struct app *app = sim->app;
    (void)values;
    app->run.next = app->run.depth ? app->run.stack[--app->run.depth] : SIZE_MAX;
}

/* An unset variable counts as 0. */
static bool to_number(const char *text, double *out)
{
    return parse_number(*text ? text : "0", out);
}

static bool holds(const char *left, enum comparison comparison, const char *right)
{
    double a, b;
    int order = strcmp(left, right);
    if (comparison > UNEQUAL && to_number(left, &a) && to_number(right, &b))
        order = (a > b) - (a < b);
    switch (comparison) {
    case EQUAL: return order == 0;
    case UNEQUAL: return order != 0;
    case LESS: return order < 0;
    case AT_MOST: return order <= 0;
    case MORE: return order > 0;
    case AT_LEAST: return order >= 0;
    default: return strstr(left, right);
    }
}

static void run_if(struct sim *sim, const struct value *values)
{
    struct app *app = sim->app;
    if (holds(values[0].text, (enum comparison)values[1].index, values[2].text))
        return;
    const struct statement *next;
    while ((next = script_at(&app->script, app->run.next)) && next->line == app->run.line)
        app->run.next++;
}

static void run_set(struct sim *sim, const struct value *values)
{
    variable_set(sim, values[0].text, values[1].text);
}

static double get_number(struct sim *sim, const char *name)
{
    char text[LONGEST_VALUE + 1];
    double number;
    variable_get(sim, name, text);
    if (!to_number(text, &number))
        app_fail(sim, "%s is '%.40s', which is not a number", name, text);
    return number;
}

static void set_number(struct sim *sim, const char *name, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    variable_set(sim, name, text);
}

static void run_add(struct sim *sim, const struct value *values)
{
    set_number(sim, values[0].text, get_number(sim, values[0].text) + values[1].number);
}

static void run_multiply(struct sim *sim, const struct value *values)
{
    set_number(sim, values[0].text, get_number(sim, values[0].text) * values[1].number);
}

static uint32_t get_count(struct sim *sim, const struct value *value)
{
    if (value->number < 1 || value->number > UINT32_MAX)
        app_fail(sim, "%.40s is not from 1 to %u", value->text, UINT32_MAX);
    return (uint32_t)value->number;
}

static void run_random(struct sim *sim, const struct value *values)
{
    set_number(sim, values[0].text, random_next(&sim->random) % get_count(sim, &values[1]));
}

static void run_panic(struct sim *sim, const struct value *values)
{
    panic_raise(sim, values[0].text ? (enum panic_kind)values[0].index : PANIC_EXCEPTION);
}

static void run_hang(struct sim *sim, const struct value *values)
{
    (void)values;
    cpu_hang(sim);
}

static void run_watchdog(struct sim *sim, const struct value *values)
{
    sim->board.rtc_watchdog = values[0].time ? clock_now() + values[0].time : NEVER;
}

static void run_restart(struct sim *sim, const struct value *values)
{
    (void)values;
    cpu_restart(sim, CAUSE_RESTART);
}

static void run_deep_sleep(struct sim *sim, const struct value *values)
{
    uart_drain(sim);
    net_close(&sim->app->connection);
    board_enter(sim, STATE_SLEEP);
    sim->board.rtc_watchdog = NEVER;
    cpu_sleep(sim, values[0].time);
    cpu_restart(sim, CAUSE_DEEP_SLEEP);
}

static void run_current(struct sim *sim, const struct value *values)
{
    uart_drain(sim);
    sim->board.amps = values[0].number;
    cpu_poll(sim, 0);
}

static void run_baud(struct sim *sim, const struct value *values)
{
    sim->uart.chip_baud = get_count(sim, &values[0]);
}

static void run_mark_valid(struct sim *sim, const struct value *values)
{
    (void)values;
    ota_mark_valid(sim);
}

static void run_mark_invalid(struct sim *sim, const struct value *values)
{
    (void)values;
    ota_roll_back(sim);
}

static void run_ota(struct sim *sim, const struct value *values)
{
    enum ota_care care = values[1].text ? (enum ota_care)values[1].index : OTA_CHECK_ALL;
    variable_set(sim, "result", ota_update(sim, values[0].text, care));
}

static void run_store(struct sim *sim, const struct value *values)
{
    const struct table *table = &sim->app->boot.table;
    const struct bytes *data = &values[1].bytes;
    for (const struct partition *at = table->entries; at < table->entries + table->count; at++) {
        if (strcmp(at->name, values[0].text) != 0 || data->size > at->size)
            continue;
        for (uint32_t done = 0; done < data->size; done += SECTOR)
            nor_erase(sim, at->offset + done, SECTOR);
        nor_program(sim, at->offset, data->data, data->size);
        return;
    }
    app_fail(sim, "no partition '%.40s' with room for %zu bytes", values[0].text, data->size);
}

static void run_connect(struct sim *sim, const struct value *values)
{
    sim->app->run.received = (struct line){0};
    variable_set(sim, "result", net_connect(sim, &sim->app->connection, values[0].text));
}

static void run_send(struct sim *sim, const struct value *values)
{
    const struct bytes *data = &values[0].bytes;
    variable_set(sim, "result", net_send(sim, sim->app->connection, data->data, data->size));
}

static void run_receive(struct sim *sim, const struct value *values)
{
    struct line *line = &sim->app->run.received;
    nanos deadline = deadline_of(&values[1]);
    const char *result;
    uint8_t byte;
    do
        result = net_receive(sim, sim->app->connection, &byte, &(size_t){1}, deadline);
    while (is_ok(result) && !gather(line, byte));
    hand_over(sim, values[0].text, line, result);
}

static void run_disconnect(struct sim *sim, const struct value *values)
{
    (void)values;
    net_close(&sim->app->connection);
}

static const char *const levels[] = {"I", "W", "E", NULL};
static const char *const switches[] = {"off", "on", NULL};
static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">=", "contains", NULL};
static const char *const ota_options[] = {"any-project", "unchecked", NULL};
static const char *const panics[] = {"panic",          "abort",           "assert",
                                     "stack_overflow", "heap_corruption", "int_wdt",
                                     "task_wdt",       "wdt_reset",       NULL};

const struct verb script_verbs[] = {
    {"print", "r", run_print, NULL},
    {"write", "r", run_write, NULL},
    {"log", "kwr", run_log, levels},
    {"sleep", "t", run_sleep, NULL},
    {"read", "v?t", run_read, NULL},
    {"echo", "k", run_echo, switches},
    {"flush", "", run_flush, NULL},
    {"goto", "l", run_goto, NULL},
    {"call", "l", run_call, NULL},
    {"return", "", run_return, NULL},
    {"if", "wkws", run_if, comparisons},
    {"set", "vr", run_set, NULL},
    {"add", "vn", run_add, NULL},
    {"multiply", "vn", run_multiply, NULL},
    {"random", "vn", run_random, NULL},
    {"panic", "?k", run_panic, panics},
    {"hang", "", run_hang, NULL},
    {"watchdog", "t", run_watchdog, NULL},
    {"restart", "", run_restart, NULL},
    {"deep-sleep", "t", run_deep_sleep, NULL},
    {"current", "a", run_current, NULL},
    {"baud", "n", run_baud, NULL},
    {"mark-valid", "", run_mark_valid, NULL},
    {"mark-invalid", "", run_mark_invalid, NULL},
    {"ota", "w?k", run_ota, ota_options},
    {"store", "wr", run_store, NULL},
    {"connect", "w", run_connect, NULL},
    {"send", "r", run_send, NULL},
    {"receive", "v?t", run_receive, NULL},
    {"disconnect", "", run_disconnect, NULL},
    {NULL, NULL, NULL, NULL},
};
