#include "job.h"
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: hil-modbus [COMMAND] --port PORT [OPTIONS]\n"
    "\n"
    "Plays Modbus RTU devices that misbehave on cue, or their master.\n"
    "\n"
    "Commands:\n"
    "  serve                       play the devices until stopped (the default)\n"
    "  monitor                     only listen, and print each frame\n"
    "  read TABLE START [COUNT]    read as the master; or read NAME, with --map\n"
    "  write TABLE START VALUE...  write as the master; or write NAME VALUE\n"
    "  request HEX...              send any function code and data as the master\n"
    "  map FILE                    show how a register map is read\n"
    "  selftest                    time our own replies, with --port given twice\n"
    "\n"
    "TABLE is coil, discrete, holding or input. START counts from 0, as on the wire.\n"
    "\n"
    "A fault is crc, drop, delay=TIME, exception=CODE, address=N (the reply comes from N),\n"
    "split=TIME[,at=BYTES], truncate[=BYTES] or noise[=BYTES]. Limits follow it after commas:\n"
    "device=A[-B], function=F, table=TABLE, register=A[-B], nth=N, count=N, probability=P, "
    "seed=N.\n"
    "A fault that never fires fails the run, unless ',optional' follows it.\n"
    "\n"
    "A filter is kinds of event (request, reply, fault, noise, bad_crc, truncated, collision, "
    "t1.5,\n"
    "t3.5) and the first four limits, with commas between them.\n";

static const char examples[] =
    "  hil-modbus --port /dev/ttyUSB0 --address 1-3 --map meter.csv --capture bus.pcapng\n"
    "  hil-modbus --port usb:1-2.3 --address 1 --fault crc,function=3,nth=2\n"
    "  hil-modbus --board c3-a --address 1 --fault drop --retries 3 --interval 200ms\n"
    "  hil-modbus read --port /dev/ttyUSB0 --address 1 holding 0 10\n"
    "  hil-modbus monitor --port /dev/ttyUSB0 --baud 9600 --parity even --gaps all\n"
    "  hil-modbus selftest --port /dev/ttyUSB0 --port /dev/ttyUSB1\n";

static void print_points(const json_t *points)
{
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        char *value =
            json_dumps(json_object_get(point, "value"), JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
        printf("%3lld  %-8s %5lld  %-7s %s  %s = %s\n",
               json_integer_value(json_object_get(point, "address")),
               json_string_value(json_object_get(point, "table")),
               json_integer_value(json_object_get(point, "start")),
               json_string_value(json_object_get(point, "type")),
               json_string_value(json_object_get(point, "order")),
               json_string_value(json_object_get(point, "name")), value ? value : "");
        free(value);
    }
}

static hil_result run_map(job *self, tool_list words)
{
    if (words.count + (self->map != NULL) != 1)
        return tool_usage_error(&self->tool, "map takes one file");
    if (words.count)
        TRY(load_map(self, words.items[0]));
    char *text;
    TRY(hil_modbus_map_to_json(self->map, &text, &self->tool.error));
    tool_add_json(&self->tool, NULL, text);
    if (!self->tool.json)
        print_points(json_object_get(self->tool.data, "points"));
    tool_summary(&self->tool, "%s", hil_modbus_map_summary(self->map));
    return HIL_OK;
}

static hil_result run(job *self)
{
    static const struct {
        const char *name;
        hil_result (*run)(job *self, tool_list words);
    } commands[] = {{"serve", run_serve},      {"monitor", run_monitor}, {"read", run_read},
                    {"write", run_write},      {"request", run_request}, {"map", run_map},
                    {"selftest", run_selftest}};
    tool_list words = self->tool.words;
    const char *name = words.count ? words.items[0] : "serve";
    if (words.count)
        words = (tool_list){words.items + 1, words.count - 1};
    size_t i = 0;
    while (i < COUNT(commands) && strcmp(name, commands[i].name) != 0)
        i++;
    if (i == COUNT(commands) || self->tool.rest.count)
        return tool_usage_error(&self->tool, "'%s' is not a command; see --help",
                                self->tool.rest.count ? "--" : name);
    /* An option that was ignored would let a check pass that was never made. */
    bool serves = commands[i].run == run_serve;
    bool listens = serves || commands[i].run == run_monitor;
    if (!serves && (self->faults.count || self->computes.count || self->identity || self->control))
        return tool_usage_error(&self->tool, "%s plays no devices, so their options do not apply",
                                name);
    if (!listens && (self->until || self->fail_on || self->gaps || self->retries != UINT32_MAX))
        return tool_usage_error(&self->tool,
                                "checks on the master go with serve or monitor, not %s", name);
    TRY(read_addresses(self));
    if (self->map_path)
        TRY(load_map(self, self->map_path));
    return commands[i].run(self, words);
}

static void close_job(job *self)
{
    hil_modbus_bus_close(self->bus);
    hil_modbus_master_close(self->master);
    free_computers(self->computers);
    for (size_t i = 0; i < COUNT(self->ports); i++)
        hil_port_close(self->ports[i]);
    tool_target_close(&self->target);
    hil_modbus_config_free(self->config);
    hil_modbus_map_free(self->map);
    if (self->log)
        fclose(self->log);
}

int main(int argc, char **argv)
{
    job self = {
        .tool = {.name = "hil-modbus", .usage = usage, .examples = examples, .records_data = true},
        .turnaround = -1,
        .latency = -1,
        .timeout = -1,
        .interval = -1,
        .tolerance = -1,
        .compute_limit = 100 * HIL_MS,
        .retries = UINT32_MAX,
        .rounds = 100};
    tool_target_init(&self.target);
    tool_target_allow_several(&self.target);
    for (tool_option *row = self.target.options; row->name; row++)
        if (strcmp(row->name, "log") == 0)
            row->help = "append each event to FILE, as a line of JSON";
    const tool_option line[] = {
        {"bus", TOOL_TEXT, (void *)&self.bus_name, "NAME", "which of the board's buses"},
        {"baud|b", TOOL_NUMBER, &self.baud, "N", "the rate (115200)"},
        {"parity", TOOL_TEXT, (void *)&self.parity, "P", "none (the default), even or odd"},
        {"stop-bits", TOOL_NUMBER, &self.stop_bits, "N", "1 (the default) or 2"},
        {"echo", TOOL_TEXT, (void *)&self.echo, "MODE",
         "whether the adapter hears itself: auto, on or off"},
        {"rs485", TOOL_TEXT, (void *)&self.rs485, "MODE",
         "whether the kernel drives DE: auto, on or off"},
        {"de-before", TOOL_NUMBER, &self.de_before, "MS", "how long it raises DE before the data"},
        {"de-after", TOOL_NUMBER, &self.de_after, "MS", "and holds it afterwards"},
        {"turnaround", TOOL_DURATION, &self.turnaround, "TIME",
         "the silence before we send (t3.5)"},
        {"latency", TOOL_DURATION, &self.latency, "TIME", "how long the adapter may hold a byte"},
        {"capture", TOOL_TEXT, (void *)&self.capture, "FILE", "write a pcapng file for Wireshark"},
        {0}};
    const tool_option devices[] = {
        {"address|a", TOOL_LIST, &self.addresses, "LIST", "device addresses, such as 1 or 1-3,7"},
        {"map", TOOL_TEXT, (void *)&self.map_path, "FILE",
         "the registers, as CSV; else all, zeroed"},
        {"addressing", TOOL_TEXT, (void *)&self.addressing, "HOW",
         "the map is zero-based, one-based or modicon"},
        {"word-order", TOOL_TEXT, (void *)&self.word_order, "ORDER",
         "ABCD or CDAB, where the map gives none"},
        {"fault", TOOL_LIST, &self.faults, "FAULT", "misbehave; may be repeated"},
        {"identity", TOOL_TEXT, (void *)&self.identity, "TEXT", "what function 17 reports"},
        {"compute", TOOL_LIST, &self.computes, "PLACE=COMMAND",
         "serve what COMMAND prints; PLACE is as for read"},
        {"compute-limit", TOOL_DURATION, &self.compute_limit, "TIME",
         "how long it may take (100ms)"},
        {"control", TOOL_FLAG, &self.control, NULL,
         "take get, set, fault, clear and status from stdin"},
        {"multiple", TOOL_FLAG, &self.multiple, NULL,
         "write even one value with function 15 or 16"},
        {0}};
    const tool_option checks[] = {
        {"gaps", TOOL_TEXT, (void *)&self.gaps, "WHICH",
         "fail if the master breaks t1.5, t3.5 or all"},
        {"until", TOOL_TEXT, (void *)&self.until, "FILTER", "pass at such an event"},
        {"fail-on", TOOL_TEXT, (void *)&self.fail_on, "FILTER", "fail at such an event"},
        {"retries", TOOL_NUMBER, &self.retries, "N", "pass if a failed request is retried N times"},
        {"interval", TOOL_DURATION, &self.interval, "TIME", "each this long after the last"},
        {"tolerance", TOOL_DURATION, &self.tolerance, "TIME",
         "give or take this (10%; for selftest, 1.5ms)"},
        {"timeout", TOOL_DURATION, &self.timeout, "TIME",
         "how long to serve, or to wait for a reply (1s)"},
        {"rounds", TOOL_NUMBER, &self.rounds, "N", "the self-test's length (100)"},
        {0}};
    const tool_option options[] = {{NULL, TOOL_GROUP, self.target.options, NULL, NULL},
                                   {NULL, TOOL_GROUP, (void *)line, NULL, "The line"},
                                   {NULL, TOOL_GROUP, (void *)devices, NULL, "Devices"},
                                   {NULL, TOOL_GROUP, (void *)checks, NULL, "Checks"},
                                   {0}};
    if (tool_start(&self.tool, argc, argv, options))
        run(&self);
    close_job(&self);
    return tool_finish(&self.tool);
}
