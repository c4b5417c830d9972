#include "hil-net/commands.h"

#include <string.h>

static const char usage[] =
    "usage: hil-net COMMAND [SERVER:PORT] [OPTION...]\n"
    "       hil-net leak FREE_BYTES... [--tolerance BYTES]\n"
    "\n"
    "Stands between a board and its server, and makes the network misbehave.\n"
    "\n"
    "Commands:\n"
    "  proxy       forward with each --fault, until stopped; fails if one never struck\n"
    "  reconnect   break the board's connection, and check that it is back --within a time\n"
    "  backoff     refuse the board for --duration, and check the pauses between its retries\n"
    "  leak        check samples of the free heap, one for each cycle, for a loss\n"
    "  sweep       remove the programs and qdiscs that killed jobs left behind\n"
    "\n"
    "Faults:\n"
    "  latency=TIME    delay each byte, each way\n"
    "  bandwidth=N     bytes a second\n"
    "  stall[=N]       forward nothing, or nothing after byte N\n"
    "  tls-stall[=N]   pass a ClientHello, and only N bytes of the answer\n"
    "  reset[=N]       send a RST after byte N\n"
    "  close[=N]       end the stream in good order after byte N\n"
    "  half-open[=N]   drop the server, and tell the board nothing\n"
    "  refuse          reset each new connection\n"
    "  outage          reset and refuse together\n"
    "\n"
    "A fault may end in ,dir=down|up|both or ,times=N or ,for=TIME. Down is to the board.\n";

static const char examples[] =
    "  hil-net proxy localhost:8000 --fault reset=300K,times=1 --fault bandwidth=50K\n"
    "  hil-net reconnect localhost:1883 --listen 10.42.0.1:1883 --within 10s --cycles 20\n"
    "  hil-net reconnect localhost:1883 --fault half-open --within 90s\n"
    "  hil-net backoff localhost:1883 --duration 5m --shortest 500ms --longest 65s\n"
    "  hil-net leak $(grep -oP 'free=\\K\\d+' console.log)\n";

enum { PROXY = 1, RECONNECT = 2, BACKOFF = 4, LEAK = 8, SWEEP = 16 };

typedef struct command {
    const char *name;
    hil_result (*run)(job *self);
    unsigned bit;
} command;

static const command commands[] = {
    {"proxy", command_proxy, PROXY},       {"reconnect", command_reconnect, RECONNECT},
    {"backoff", command_backoff, BACKOFF}, {"leak", command_leak, LEAK},
    {"sweep", command_sweep, SWEEP},
};

static hil_result refuse_strays(job *self, const command *chosen)
{
    const tool_use uses[] = {
        {"--listen", self->listen, PROXY | RECONNECT | BACKOFF},
        {"--fault", self->faults.count, PROXY | RECONNECT},
        {"--duration", self->duration >= 0, PROXY | BACKOFF},
        {"--wait", self->wait >= 0, RECONNECT | BACKOFF},
        {"--one-way", self->one_way, RECONNECT | BACKOFF},
        {"--within", self->within >= 0, RECONNECT},
        {"--cycles", self->cycles, RECONNECT},
        {"--shortest", self->shortest >= 0, BACKOFF},
        {"--longest", self->longest >= 0, BACKOFF},
        {"--growth", self->growth, BACKOFF},
        {"--tolerance", self->tolerance, LEAK},
        {"words after --", self->tool.rest.count, 0},
        {0},
    };
    return tool_refuse_strays(&self->tool, uses, chosen->name, chosen->bit);
}

static hil_result dispatch(job *self)
{
    const tool_list *words = &self->tool.words;
    const command *chosen = NULL;
    for (size_t i = 0; words->count && i < sizeof commands / sizeof *commands; i++)
        if (strcasecmp(words->items[0], commands[i].name) == 0)
            chosen = &commands[i];
    if (!chosen)
        return tool_usage_error(&self->tool,
                                "the commands are proxy, reconnect, backoff, leak and sweep");
    bool serves = chosen->bit & (PROXY | RECONNECT | BACKOFF);
    if (chosen->bit != LEAK && words->count != 1U + serves)
        return tool_usage_error(&self->tool, "%s takes %s", chosen->name,
                                serves ? "one server, as HOST:PORT" : "no server");
    self->server = serves ? words->items[1] : NULL;
    hil_result result = refuse_strays(self, chosen);
    return result == HIL_OK ? chosen->run(self) : result;
}

int main(int argc, char **argv)
{
    job self = {
        .tool = {.name = "hil-net", .usage = usage, .examples = examples},
        .duration = -1,
        .wait = -1,
        .within = -1,
        .shortest = -1,
        .longest = -1,
    };
    const tool_option options[] = {
        {"listen", TOOL_TEXT, &self.listen, "HOST[:PORT]", "default: 127.0.0.1, on a free port"},
        {"fault", TOOL_LIST, &self.faults, "FAULT",
         "may be repeated; for reconnect, default: reset"},
        {"duration", TOOL_DURATION, &self.duration, "TIME",
         "to forward; or to refuse, 3 times --longest or more"},
        {"wait", TOOL_DURATION, &self.wait, "TIME", "for the board's first connection (60s)"},
        {"one-way", TOOL_FLAG, &self.one_way, NULL,
         "count a connection that the server is silent on"},
        {"within", TOOL_DURATION, &self.within, "TIME", "the time allowed for reconnecting"},
        {"cycles", TOOL_NUMBER, &self.cycles, "N", "how many times to break the connection (1)"},
        {"shortest", TOOL_DURATION, &self.shortest, "TIME", "the shortest pause allowed (0)"},
        {"longest", TOOL_DURATION, &self.longest, "TIME", "the longest pause allowed"},
        {"growth", TOOL_TEXT, &self.growth, "FACTOR", "of later pauses over the first (1.5)"},
        {"tolerance", TOOL_TEXT, &self.tolerance, "BYTES", "the least loss a cycle that fails (1)"},
        {0},
    };
    if (tool_start(&self.tool, argc, argv, options))
        dispatch(&self);
    job_finish(&self);
    return tool_finish(&self.tool);
}
