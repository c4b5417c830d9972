/* hil-console: watches a board's console, scans logs, reads core dumps and runs Unity tests. */
#include "commands.h"
#include <string.h>

static const char USAGE[] =
    "usage: hil-console --port PORT [--until TEXT] [options]\n"
    "       hil-console scan LOG [--elf FILE]\n"
    "       hil-console coredump FILE|--port PORT [--elf FILE] [--core OUT]\n"
    "       hil-console unity --port PORT [--group GROUP] [--junit FILE]\n"
    "\n"
    "Watches a board's console for text and for crashes, and decodes them. Without --until,\n"
    "--fail-on, --expect-fault or --timeout it is an interactive monitor.\n";

static const char EXAMPLES[] =
    "  hil-console --port /dev/ttyUSB0 --elf build/app.elf\n"
    "  hil-console --port usb:1-2.3 --reset --until 'self-test: pass' --timeout 10s\n"
    "  hil-console --board c3-a --send free --regex --until 'heap=(\\d+)' --json\n"
    "  hil-console --board c3-a --fail-on 'link down' --forbid-reboots --timeout 1h\n"
    "  hil-console scan boot.log --elf build/app.elf --json\n"
    "  hil-console coredump crash.log --elf build/app.elf --core core.elf\n"
    "  hil-console coredump --board c3-a --elf build/app.elf\n"
    "  hil-console unity --port /dev/ttyUSB0 --group modbus --junit out.xml\n";

enum { LIVE = 1, SCAN = 2, COREDUMP = 4, UNITY = 8 };

static hil_result refuse_strays(tool *self, const options *given, unsigned command)
{
    const tool_use uses[] = {
        {"--port or --board", tool_target_given(&given->target),
         LIVE | UNITY | (self->words.count == 1 ? COREDUMP : 0)},
        {"--reset", given->reset, LIVE | UNITY},
        {"--until", given->until.count, LIVE},
        {"--fail-on", given->fail_on.count, LIVE},
        {"--send", given->send.count, LIVE},
        {"--expect-fault", given->faults.count, LIVE | UNITY},
        {"--forbid-reboots", given->forbid_reboots, LIVE | SCAN},
        {"--signature or --allow", given->signatures.count || given->allowed.count, ~COREDUMP & 15},
        {"--core", given->core, COREDUMP},
        {"--case, --group or --attribute",
         given->names.count || given->groups.count || given->attributes.count, UNITY},
        {"--junit", given->junit, given->list ? 0 : UNITY},
        {"--list, --reset-each or --run-ignored",
         given->list || given->reset_each || given->run_ignored, UNITY},
        {0},
    };
    return tool_refuse_strays(self, uses,
                              command == LIVE ? "watching a port" : self->words.items[0], command);
}

static void run(tool *self, options *given)
{
    const char *word = self->words.count ? self->words.items[0] : NULL;
    unsigned command = !word                       ? LIVE
                       : !strcmp(word, "scan")     ? SCAN
                       : !strcmp(word, "coredump") ? COREDUMP
                       : !strcmp(word, "unity")    ? UNITY
                                                   : 0;
    bool from_board = self->words.count == 1 && tool_target_given(&given->target);
    bool takes_file = command == SCAN || (command == COREDUMP && !from_board);
    if (!command)
        tool_usage_error(self, "'%s' is no command: use scan, coredump or unity, or --port", word);
    else if (self->rest.count || (word && self->words.count != 1U + takes_file))
        tool_usage_error(self, "%s takes %s", word ? word : "hil-console",
                         command == COREDUMP ? "one file, or else --port or --board"
                         : takes_file        ? "one file"
                                             : "only options");
    if (self->error || refuse_strays(self, given, command) != HIL_OK)
        return;
    if (command == LIVE)
        live_command(self, given);
    else if (command == UNITY)
        unity_command(self, given);
    else if (command == SCAN)
        scan_command(self, given, self->words.items[1]);
    else
        coredump_command(self, given, takes_file ? self->words.items[1] : NULL);
}

int main(int argc, char **argv)
{
    options given = {.timeout = UNSET, .settle = UNSET};
    tool_target_init(&given.target);
    tool_target_allow_several(&given.target);
    const tool_option waiting[] = {
        {"baud|b", TOOL_NUMBER, &given.baud, "RATE", "the console's baud rate (115200)"},
        {"reset", TOOL_FLAG, &given.reset, NULL, "restart the board first"},
        {"send", TOOL_LIST, &given.send, "LINE", "send LINE and a newline first"},
        {"until", TOOL_LIST, &given.until, "TEXT", "wait for TEXT; if repeated, for all of them"},
        {"fail-on", TOOL_LIST, &given.fail_on, "TEXT", "fail if TEXT comes"},
        {"regex", TOOL_FLAG, &given.regex, NULL, "take each TEXT as a regular expression"},
        {"timeout", TOOL_DURATION, &given.timeout, "TIME",
         "how long to wait or watch (10s), or each Unity case may take (30s)"},
        {"settle", TOOL_DURATION, &given.settle, "TIME", "keep watching this long after (500ms)"},
        {0},
    };
    const tool_option faults[] = {
        {"elf", TOOL_LIST, &given.elves, "FILE", "decode addresses with FILE; may be repeated"},
        {"signature", TOOL_LIST, &given.signatures, "TEXT", "a line with TEXT is a fault"},
        {"allow", TOOL_LIST, &given.allowed, "TEXT", "a line with TEXT is no fault"},
        {"expect-fault", TOOL_LIST, &given.faults, "KIND",
         "this fault must come; for unity, it may end a stage"},
        {"forbid-reboots", TOOL_FLAG, &given.forbid_reboots, NULL, "fail if the board restarts"},
        {"core", TOOL_TEXT, (void *)&given.core, "OUT", "write a core dump as a file for GDB"},
        {0},
    };
    const tool_option unity[] = {
        {"case|name", TOOL_LIST, &given.names, "NAME", "run this case"},
        {"group", TOOL_LIST, &given.groups, "GROUP", "run the cases of io, 'io&fast' or '!slow'"},
        {"attribute", TOOL_LIST, &given.attributes, "KEY=VALUE", "run the cases with this tag"},
        {"run-ignored", TOOL_FLAG, &given.run_ignored, NULL, "run [ignore] cases too"},
        {"reset-each", TOOL_FLAG, &given.reset_each, NULL, "restart the board before each case"},
        {"list", TOOL_FLAG, &given.list, NULL, "print the menu and run nothing"},
        {"junit", TOOL_TEXT, (void *)&given.junit, "FILE", "write the results as JUnit XML"},
        {0},
    };
    const tool_option all[] = {
        {NULL, TOOL_GROUP, given.target.options, NULL, "Board"},
        {NULL, TOOL_GROUP, (void *)waiting, NULL, "Waiting"},
        {NULL, TOOL_GROUP, (void *)faults, NULL, "Faults"},
        {NULL, TOOL_GROUP, (void *)unity, NULL, "Unity"},
        {0},
    };
    tool self = {.name = "hil-console", .usage = USAGE, .examples = EXAMPLES, .records_data = true};
    if (tool_start(&self, argc, argv, all))
        run(&self, &given);
    tool_target_close(&given.target);
    return tool_finish(&self);
}
