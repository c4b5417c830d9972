#include "hil-power/commands.h"

#include <string.h>

static const char usage[] =
    "usage: hil-power COMMAND RAIL|--board NAME [OPTION...] [-- ARGUMENT...]\n"
    "\n"
    "Switches a board's power, and checks that it did.\n"
    "\n"
    "Commands:\n"
    "  on, off   switch, and read the state back\n"
    "  cycle     off, then on; with --port or --board, proven by the board's boot\n"
    "  status    read the state, changing nothing\n"
    "  set       set a supply's --volts or --amps\n"
    "  ramp      move to --volts over --duration\n"
    "  dip       drop to --volts for --duration, then go back\n"
    "  measure   read a supply's output\n"
    "  hold      keep a GPIO line for other commands, until stopped\n"
    "  list      show what on this host could be a rail\n"
    "\n"
    "Rails:\n"
    "  hub:1-2:3                  a USB hub's port\n"
    "  gpio:gpiochip0:17          a GPIO line; add ?active=low if it is\n"
    "  ftdi:1-2.4:0               an FTDI pin, 0 to 7 or cbus0 to cbus3\n"
    "  scpi://host:5025/1         a supply's channel; also scpi:/dev/ttyUSB0?channel=1\n"
    "  shelly://host/0            a smart plug; also tasmota://user:password@host/1\n"
    "  modbus://host/0            a relay; also modbus:/dev/ttyUSB0?address=1&coil=0\n"
    "  command:PROGRAM            runs PROGRAM with the ARGUMENTs, then on or off\n";

static const char examples[] = "  hil-power off hub:1-2:3\n"
                               "  hil-power cycle --board c3-a\n"
                               "  hil-power cycle hub:1-2:3 --port usb:1-2.3 --off-time 2s\n"
                               "  hil-power dip scpi://psu/1 --volts 2.4 --duration 50ms\n"
                               "  hil-power hold 'gpio:gpiochip0:17?active=low' --state on\n"
                               "  hil-power on command:pdu-ctl -- --outlet 4 --turn {action}\n";

enum { VOLTS = 1, AMPS = 2, SPAN = 4, PROOF = 8, STATE = 16, RAIL = 32, LEASE = 64, URGENT = 128 };

typedef struct command {
    const char *name;
    void (*run)(job *self);
    unsigned takes;
} command;

static const command commands[] = {
    {"on", command_on, RAIL | LEASE},
    {"off", command_off, RAIL | LEASE | URGENT},
    {"cycle", command_cycle, RAIL | LEASE | PROOF},
    {"status", command_status, RAIL},
    {"set", command_set, RAIL | LEASE | VOLTS | AMPS},
    {"ramp", command_ramp, RAIL | LEASE | VOLTS | SPAN},
    {"dip", command_dip, RAIL | LEASE | VOLTS | SPAN},
    {"measure", command_measure, RAIL},
    {"hold", command_hold, RAIL | STATE},
    {"list", command_list, 0},
};

/* `on --volts 3.3` must not switch on at some other voltage. */
static hil_result refuse_strays(job *self, const command *chosen)
{
    const tool_use uses[] = {
        {"--volts", self->volts, VOLTS},
        {"--amps", self->amps, AMPS},
        {"--duration", self->span >= 0, SPAN},
        {"--port", self->target.uri, PROOF},
        {"--off-time", self->off_time >= 0, PROOF},
        {"--boot-time", self->boot_time >= 0, PROOF},
        {"--banner", self->banner, PROOF},
        {"--baud", self->baud, PROOF},
        {"--state", self->state, STATE},
        {"--board", self->target.selector, RAIL},
        {"rail", self->uri, RAIL},
        {0},
    };
    return tool_refuse_strays(&self->tool, uses, chosen->name, chosen->takes);
}

/* No message here quotes a word, which could be a rail with its password. */
static void dispatch(job *self)
{
    const tool_list *words = &self->tool.words;
    const command *chosen = NULL;
    for (size_t i = 0; words->count && i < sizeof commands / sizeof *commands; i++)
        if (strcasecmp(words->items[0], commands[i].name) == 0)
            chosen = &commands[i];
    if (!chosen || words->count > 2) {
        tool_usage_error(&self->tool, "expected on, off, cycle, status, set, ramp, dip, measure, "
                                      "hold or list, then one rail; see --help");
        return;
    }
    self->uri = words->count == 2 ? words->items[1] : NULL;
    /* Nothing but another job's lease stands in the way of cutting the power. */
    self->target.even_unrecorded = chosen->takes & URGENT;
    self->target.even_offline |= self->target.even_unrecorded;
    if (refuse_strays(self, chosen) == HIL_OK &&
        (!(chosen->takes & RAIL) || job_open_rail(self, chosen->takes & LEASE) == HIL_OK))
        chosen->run(self);
}

int main(int argc, char **argv)
{
    job self = {
        .tool = {.name = "hil-power", .usage = usage, .examples = examples, .records_data = true},
        .span = -1,
        .timeout = -1,
        .off_time = -1,
        .boot_time = -1,
    };
    const tool_option options[] = {
        {"volts", TOOL_TEXT, (void *)&self.volts, "V", "the voltage to set, ramp or dip to"},
        {"amps", TOOL_TEXT, (void *)&self.amps, "A", "the current limit to set"},
        {"duration|for|over|seconds", TOOL_DURATION, &self.span, "TIME", "of a dip or a ramp"},
        {"max-volts", TOOL_TEXT, (void *)&self.max_volts, "V",
         "never set more (default: the setpoint found)"},
        {"off-time", TOOL_DURATION, &self.off_time, "TIME",
         "of a cycle (100ms, then 2s if need be; 1s unwatched)"},
        {"boot-time", TOOL_DURATION, &self.boot_time, "TIME", "for the boot to show (3s)"},
        {"banner", TOOL_TEXT, (void *)&self.banner, "TEXT",
         "what a board other than an ESP prints at power-on"},
        {"baud", TOOL_NUMBER, &self.baud, "RATE", "of the console that proves a cycle"},
        {"state", TOOL_TEXT, (void *)&self.state, "on|off", "what hold starts with"},
        {"timeout", TOOL_DURATION, &self.timeout, "TIME", "(60s more than the times given)"},
        {NULL, TOOL_GROUP, self.target.options, NULL, "Board"},
        {0},
    };
    tool_target_init(&self.target);
    if (tool_start(&self.tool, argc, argv, options))
        dispatch(&self);
    job_close(&self);
    return tool_finish(&self.tool);
}
