#include "reliability/jobs.h"
#include "base/util.h"
#include <hil/hil.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

typedef struct leased {
    hil_rig *rig;
    hil_lease *lease;
} leased;

static hil_result take(leased *held, const char *path, hil_deadline deadline, hil_error **error)
{
    hil_claim *claim = NULL;
    hil_result result =
        CHAIN(hil_rig_load(path, &held->rig, error) || hil_claim_new(&claim, error) ||
              hil_claim_add(claim, held->rig, "sim", error) ||
              hil_lease_acquire(claim, &held->lease, hil_deadline_within(deadline, 0), error));
    hil_claim_free(claim);
    return result;
}

static hil_result give_back(leased *held, hil_result result, hil_error **error)
{
    if (held->lease) {
        hil_result kept = hil_evidence_finish(hil_lease_evidence(held->lease),
                                              hil_error_blame(*error), "over", error);
        result = result ? result : kept;
    }
    hil_lease_release(held->lease);
    hil_rig_free(held->rig);
    return result;
}

/* RIG: claims the board, makes it ready, and reads the rig's status. */
static hil_result lease(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    leased held = {0};
    hil_rig_status *status = NULL;
    hil_result result = CHAIN(take(&held, words[0], deadline, error) ||
                              hil_lease_prepare(held.lease, deadline, error) ||
                              hil_rig_status_read(held.rig, &status, deadline, error));
    if (result == HIL_OK)
        hili_buffer_printf(report, "held: %d", hil_rig_status_holder(status, 0) != NULL);
    hil_rig_status_free(status);
    return give_back(&held, result, error);
}

/* RIG: the full health check. */
static hil_result examine(char **words, hili_buffer *report, hil_deadline deadline,
                          hil_error **error)
{
    (void)report;
    leased held = {0};
    hil_result result =
        CHAIN(take(&held, words[0], deadline, error) ||
              hil_board_check(hil_lease_get(held.lease, 0), HIL_CHECK_FULL, deadline, error));
    return give_back(&held, result, error);
}

/* RIG BUILD: claims the board, flashes all of the build, awaits "ready", and releases it. */
static hil_result flash(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    leased held = {0};
    hil_plan *plan = NULL;
    hil_esp_config *config = NULL;
    hil_esp_job *writing = NULL;
    hil_boot_check *check = NULL;
    hil_result result =
        CHAIN(hil_plan_new(&plan, error) || hil_plan_add_path(plan, words[1], error) ||
              hil_esp_config_new(&config, error) ||
              hil_esp_job_new(plan, config, &writing, error) || hil_boot_check_new(&check, error) ||
              hil_boot_check_until(check, HIL_LITERAL, "ready", 5, error) ||
              take(&held, words[0], deadline, error));
    if (result == HIL_OK) {
        hil_esp_config_set_write_all(config, true);
        hil_boot_check_set_settle(check, 0);
        hil_board *board = hil_lease_get(held.lease, 0);
        result = CHAIN(hil_board_set_config(board, config, error) ||
                       hil_board_flash(board, writing, check, deadline, error));
        if (result == HIL_OK)
            hili_buffer_printf(report, "ELF: %d",
                               hil_flash_get_result(hil_board_last_flash(board))->elf);
    }
    result = give_back(&held, result, error);
    hil_boot_check_free(check);
    hil_esp_job_free(writing);
    hil_esp_config_free(config);
    hil_plan_free(plan);
    return result;
}

static hil_result check_supply(hil_rail *rail, mishap kind, hil_deadline deadline,
                               hil_error **error)
{
    bool changed;
    hil_rail_status status;
    /* What cannot be reached, or connected to with no memory at all, is left to the next job. */
    if (kind == STALL)
        TRY(hil_rail_restore(rail, &changed, deadline, error));
    if (kind == STALL || kind == MEMORY || kind == DESCRIPTORS)
        TRY(hil_rail_switch(rail, true, deadline, error));
    TRY(hil_rail_get_status(rail, &status, deadline, error));
    if (status.state == HIL_RAIL_ON && fabs(status.volts - 3.3) < 0.01)
        return HIL_OK;
    TRY(hil_rail_restore(rail, &changed, deadline, error));
    TRY(hil_rail_switch(rail, true, deadline, error));
    return FAIL(error, HIL_ERR_FAILED, HIL_BLAME_RIG, "the supply was left %s at %g V",
                status.state == HIL_RAIL_ON ? "on" : "off", status.volts);
}

/* The board is online, can be had at once, and has its power. */
static hil_result after_lease(char **words, mishap kind, hil_deadline deadline, hil_error **error)
{
    leased held = {0};
    hil_rig *rig;
    hil_rail *rail;
    bool was_offline = false;
    TRY(hil_rig_load(words[0], &rig, error));
    hil_result result = CHAIN(
        hil_rig_set_online(hil_rig_board_at(rig, 0), &was_offline, deadline, error) ||
        take(&held, words[0], deadline, error) || hil_lease_rail(held.lease, 0, &rail, error) ||
        check_supply(rail, kind, deadline, error));
    hil_rig_free(rig);
    if (was_offline && kind != STALL)
        result = FAIL(error, HIL_ERR_FAILED, HIL_BLAME_RIG, "the board was taken offline");
    return give_back(&held, result, error);
}

/* RAIL: dips the supply, then ramps it to where it is. */
static hil_result dip(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    (void)report;
    hil_rail *rail = NULL;
    hil_time down;
    hil_result result = CHAIN(hil_rail_open(words[0], NULL, &rail, error) ||
                              hil_rail_dip(rail, 2.0, 5 * HIL_MS, &down, deadline, error) ||
                              hil_rail_ramp(rail, 3.3, HIL_MS, deadline, error));
    hil_rail_close(rail);
    return result;
}

/* RAIL PORT: a power cycle that the console proves. */
static hil_result cycle(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    hil_rail *rail = NULL;
    hil_port *port = NULL;
    hil_stream *stream = NULL;
    hil_cycle *cut = NULL;
    hil_result result =
        CHAIN(hil_rail_open(words[0], NULL, &rail, error) ||
              hil_port_open(words[1], NULL, &port, deadline, error) ||
              hil_stream_open(port, NULL, &stream, error) || hil_cycle_new(rail, &cut, error));
    if (result == HIL_OK) {
        hil_cycle_set_stream(cut, stream);
        hil_cycle_set_off_time(cut, 20 * HIL_MS);
        result = hil_cycle_run(cut, deadline, error);
        hili_buffer_printf(report, "confirmed: %d", hil_cycle_get_result(cut)->confirmed);
    }
    hil_cycle_free(cut);
    hil_stream_close(stream);
    hil_port_close(port);
    hil_rail_close(rail);
    return result;
}

/* PORT: holds the chip in reset and lets it go. Left there, it would pass for a dead board. */
static hil_result lines(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    (void)report;
    hil_port *port = NULL;
    hil_result result = CHAIN(hil_port_open(words[0], NULL, &port, deadline, error) ||
                              hil_port_set_lines(port, HIL_LINE_RTS, deadline, error));
    if (result == HIL_OK && hil_port_set_lines(port, 0, deadline, NULL) != HIL_OK)
        abort();
    hil_port_close(port);
    return result;
}

static hil_result after_power(char **words, mishap kind, hil_deadline deadline, hil_error **error)
{
    hil_rail *rail;
    TRY(hil_rail_open(words[0], NULL, &rail, error));
    hil_result result = check_supply(rail, kind, deadline, error);
    hil_rail_close(rail);
    return result;
}

/* PORT: runs the tests of the board's menu. */
static hil_result unity(char **words, hili_buffer *report, hil_deadline deadline, hil_error **error)
{
    hil_port *port = NULL;
    hil_stream *stream = NULL;
    hil_console *console = NULL;
    hil_unity *runner = NULL;
    hil_result result =
        CHAIN(hil_port_open(words[0], NULL, &port, deadline, error) ||
              hil_stream_open(port, NULL, &stream, error) ||
              hil_console_open(stream, 0, NULL, &console, error) || hil_unity_new(&runner, error) ||
              hil_unity_add_board(runner, console, NULL, NULL, error) ||
              hil_unity_run(runner, 0, deadline, error));
    for (size_t i = 0; result == HIL_OK && i < hil_unity_result_count(runner); i++)
        hili_buffer_printf(report, "%d ", hil_unity_get_result(runner, i)->verdict);
    hil_unity_free(runner);
    hil_console_close(console);
    hil_stream_close(stream);
    hil_port_close(port);
    return result;
}

static hil_result exchange(hil_modbus_master *master, hili_buffer *report, hil_deadline deadline,
                           hil_error **error)
{
    const hil_modbus_table table = HIL_MODBUS_HOLDING_REGISTERS;
    uint16_t values[4] = {7, 8};
    deadline = hil_deadline_within(deadline, 5 * HIL_SECOND);
    TRY(hil_modbus_master_write(master, 1, table, 0, values, 2, deadline, error));
    TRY(hil_modbus_master_read(master, 1, table, 0, values, 4, deadline, error));
    hili_buffer_add(report, values, sizeof values);
    return HIL_OK;
}

/* PORT PORT MAP: a master writes to and reads from a device that has a fault armed. */
static hil_result modbus(char **words, hili_buffer *report, hil_deadline deadline,
                         hil_error **error)
{
    hil_port *ports[2] = {0};
    hil_modbus_map *map = NULL;
    hil_modbus_bus *bus = NULL;
    hil_modbus_master *master = NULL;
    unsigned fault;
    hil_result result =
        CHAIN(hil_modbus_map_load(words[2], 0, 0, &map, error) ||
              hil_port_open(words[0], NULL, &ports[0], deadline, error) ||
              hil_port_open(words[1], NULL, &ports[1], deadline, error) ||
              hil_modbus_bus_open(ports[0], NULL, &bus, error) ||
              hil_modbus_bus_add_device(bus, 1, map, error) ||
              hil_modbus_bus_add_fault(bus, "delay=1ms,function=3", &fault, error) ||
              hil_modbus_bus_start(bus, error) ||
              hil_modbus_master_open(ports[1], NULL, &master, error) ||
              exchange(master, report, deadline, error) || hil_modbus_bus_verdict(bus, error));
    hil_modbus_master_close(master);
    hil_modbus_bus_close(bus);
    hil_modbus_map_free(map);
    hil_port_close(ports[0]);
    hil_port_close(ports[1]);
    return result;
}

static hil_result pass_marker(hil_port *from, hil_port *to, hil_deadline deadline,
                              hil_error **error)
{
    TRY(hil_port_write(from, "marker", 6, deadline, error));
    for (char last[7] = ""; strcmp(last, "marker") != 0;) {
        size_t size;
        char byte;
        TRY(hil_wait_fd(hil_port_fd(to), POLLIN, deadline));
        TRY(hil_port_read(to, &byte, 1, &size, error));
        if (size) {
            memmove(last, last + 1, 5);
            last[5] = byte;
        }
    }
    return HIL_OK;
}

/* Frames that are still in the cable must not reach the next run. */
static hil_result after_modbus(char **words, mishap kind, hil_deadline deadline, hil_error **error)
{
    (void)kind;
    hil_port *ports[2] = {0};
    hil_result result = CHAIN(hil_port_open(words[0], NULL, &ports[0], deadline, error) ||
                              hil_port_open(words[1], NULL, &ports[1], deadline, error) ||
                              pass_marker(ports[0], ports[1], deadline, error) ||
                              pass_marker(ports[1], ports[0], deadline, error));
    hil_port_close(ports[0]);
    hil_port_close(ports[1]);
    return result;
}

const job *job_find(const char *name)
{
    static const job jobs[] = {
        {"lease", lease, after_lease},
        {"check", examine, after_lease},
        {"flash", flash, after_lease},
        {"dip", dip, after_power},
        {"cycle", cycle, after_power},
        {"unity", unity, NULL},
        {"modbus", modbus, after_modbus},
        {"lines", lines, NULL},
        {0},
    };
    const job *const tables[] = {jobs, jobs_without_board, jobs_network};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (const job *each = tables[i]; each->name; each++)
            if (strcmp(each->name, name) == 0)
                return each;
    return NULL;
}
