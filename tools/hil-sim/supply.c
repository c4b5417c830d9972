/* The commands of the one-channel supply, and the simulator's own under SIM:. */
#include "scpi.h"

#include <stdlib.h>
#include <string.h>

#define MOST_VOLTS 6.0
#define MOST_AMPS 3.0
#define EVENT_COMPLETE 1U
#define STATUS_HAS_ERRORS 4

static void refuse(struct request *request)
{
    scpi_fail(request->client, SCPI_ILLEGAL_VALUE, "Illegal parameter value");
}

/* Splits off the values, leaving out a name for channel 1. False if there are not min to max. */
static bool get_values(struct request *request, const char **values, size_t min, size_t max)
{
    static const char *const channel[] = {"CH1", "(@1)", "OUT1", "OUTP1", NULL};
    size_t count = 0;
    for (char *rest = request->arguments; rest;) {
        const char *value = text_trim(strsep(&rest, ","));
        if (!*value || word_index(value, channel) >= 0)
            continue;
        if (count == max) {
            refuse(request);
            return false;
        }
        values[count++] = value;
    }
    if (count < min)
        scpi_fail(request->client, SCPI_MISSING_PARAMETER, "Missing parameter");
    return count >= min;
}

static bool get_level(struct request *request, const char *text, double most, double *out)
{
    static const char *const limits[] = {"MIN", "MINIMUM", "MAX", "MAXIMUM", NULL};
    static const char *const units[] = {"", "V", "A", "mV", "mA", NULL};
    int limit = word_index(text, limits);
    if (limit >= 0) {
        *out = limit < 2 ? 0 : most;
        return true;
    }
    char *end;
    double value = strtod(text, &end);
    int unit = word_index(end + strspn(end, " "), units);
    if (end == text || unit < 0) {
        refuse(request);
        return false;
    }
    value /= unit >= 3 ? 1000 : 1;
    if (!(value >= 0 && value <= most)) {
        scpi_fail(request->client, SCPI_OUT_OF_RANGE, "Data out of range");
        return false;
    }
    *out = value;
    return true;
}

static void set_level(struct request *request, double most, double *level)
{
    const char *value;
    if (get_values(request, &value, 1, 1))
        get_level(request, value, most, level);
}

static void ask_level(struct request *request, double most, double level)
{
    const char *limit = NULL;
    if (get_values(request, &limit, 0, 1) && (!limit || get_level(request, limit, most, &level)))
        scpi_reply(request, "%.6f", level);
}

static void set_volts(struct request *request)
{
    set_level(request, MOST_VOLTS, &request->sim->supply.volts);
}

static void ask_volts(struct request *request)
{
    ask_level(request, MOST_VOLTS, request->sim->supply.volts);
}

static void set_amps(struct request *request)
{
    set_level(request, MOST_AMPS, &request->sim->supply.amps);
}

static void ask_amps(struct request *request)
{
    ask_level(request, MOST_AMPS, request->sim->supply.amps);
}

static void apply(struct request *request)
{
    struct supply *supply = &request->sim->supply;
    const char *values[2] = {NULL, NULL};
    double volts;
    if (get_values(request, values, 1, 2) && get_level(request, values[0], MOST_VOLTS, &volts) &&
        (!values[1] || get_level(request, values[1], MOST_AMPS, &supply->amps)))
        supply->volts = volts;
}

static void set_output(struct request *request)
{
    static const char *const states[] = {"OFF", "ON", "0", "1", NULL};
    const char *value;
    if (!get_values(request, &value, 1, 1))
        return;
    int state = word_index(value, states);
    if (state < 0)
        refuse(request);
    else
        board_set_output(request->sim, state % 2);
}

static void answer_reading(struct request *request, const char *format, double value)
{
    if (get_values(request, NULL, 0, 0))
        scpi_reply(request, format, value);
}

static void ask_output(struct request *request)
{
    answer_reading(request, "%.0f", request->sim->supply.on);
}

static void measure_volts(struct request *request)
{
    answer_reading(request, "%.6f", board_rail_volts(request->sim));
}

static void measure_amps(struct request *request)
{
    answer_reading(request, "%.7f", board_rail_amps(request->sim));
}

static void measure_watts(struct request *request)
{
    answer_reading(request, "%.7f", board_rail_volts(request->sim) * board_rail_amps(request->sim));
}

static void select_channel(struct request *request)
{
    const char *value = "1";
    if (get_values(request, &value, 0, 1) && strcmp(value, "1") != 0)
        refuse(request);
}

static void reset(struct request *request)
{
    board_set_output(request->sim, false);
    request->sim->supply.volts = NOMINAL_VOLTS;
    request->sim->supply.amps = DEFAULT_AMPS_LIMIT;
}

static void clear_status(struct request *request)
{
    request->client->error_count = request->client->events = 0;
}

static void mark_complete(struct request *request)
{
    request->client->events |= EVENT_COMPLETE;
}

static void ask_events(struct request *request)
{
    scpi_reply(request, "%u", request->client->events);
    request->client->events = 0;
}

static void ask_status(struct request *request)
{
    scpi_reply(request, "%d", request->client->error_count ? STATUS_HAS_ERRORS : 0);
}

static void ask_error(struct request *request)
{
    struct scpi_client *client = request->client;
    scpi_reply(request, "%s", client->error_count ? client->errors[0] : "0,\"No error\"");
    if (client->error_count)
        memmove(client->errors, client->errors + 1, --client->error_count * sizeof *client->errors);
}

static void add_fault(struct request *request)
{
    const char *problem = faults_add(&request->sim->faults, request->arguments);
    if (problem)
        scpi_fail(request->client, SCPI_ILLEGAL_VALUE, problem);
    serial_count_loss(request->sim, FAULT_LOSE_PORT, 0);
}

static void clear_faults(struct request *request)
{
    const char *name = request->arguments;
    if (!faults_clear(&request->sim->faults, name))
        refuse(request);
    else if (!*name || !strncasecmp(name, "lose-port", strlen("lose-port")))
        serial_restore(request->sim);
}

static void press_reset(struct request *request)
{
    bool download = !strcasecmp(request->arguments, "DOWNLOAD");
    if (*request->arguments && !download)
        refuse(request);
    else
        board_press_reset(request->sim, download);
}

static void ask_state(struct request *request)
{
    static const char *const names[] = {"off",      "reset", "brownout", "boot",
                                        "download", "stub",  "app",      "sleep"};
    scpi_reply(request, "%s", names[request->sim->board.state]);
}

static void ask_counters(struct request *request)
{
    json_t *counters = counters_json(request->sim);
    char *text = must(json_dumps(counters, 0));
    scpi_reply(request, "%s", text);
    free(text);
    json_decref(counters);
}

static void ask_lines(struct request *request)
{
    const struct board *board = &request->sim->board;
    char text[3 * COUNT(board->history) + 1] = "";
    char *at = text;
    for (size_t i = board->changes - MIN(board->changes, COUNT(board->history)); i < board->changes;
         i++) {
        uint8_t lines = board->history[i % COUNT(board->history)];
        *at++ = lines & 2 ? '1' : '0';
        *at++ = lines & 1 ? '1' : '0';
        *at++ = i + 1 < board->changes ? ',' : '\0';
    }
    scpi_reply(request, "%s", text);
}

const struct scpi_command scpi_commands[] = {
    {"*IDN?", NULL, "libhil,hil-sim,0,1"},
    {"*RST", reset, NULL},
    {"*CLS", clear_status, NULL},
    {"*OPC", mark_complete, NULL},
    {"*OPC?", NULL, "1"},
    {"*WAI", NULL, NULL},
    {"*ESR?", ask_events, NULL},
    {"*STB?", ask_status, NULL},
    {"*TST?", NULL, "0"},
    {"SYSTem:ERRor[:NEXT]?", ask_error, NULL},
    {"SYSTem:REMote", NULL, NULL},
    {"SYSTem:LOCal", NULL, NULL},
    {"OUTPut[:STATe]", set_output, NULL},
    {"OUTPut[:STATe]?", ask_output, NULL},
    {"[SOURce]:VOLTage[:LEVel][:IMMediate][:AMPLitude]", set_volts, NULL},
    {"[SOURce]:VOLTage[:LEVel][:IMMediate][:AMPLitude]?", ask_volts, NULL},
    {"[SOURce]:CURRent[:LEVel][:IMMediate][:AMPLitude]", set_amps, NULL},
    {"[SOURce]:CURRent[:LEVel][:IMMediate][:AMPLitude]?", ask_amps, NULL},
    {"MEASure[:SCALar][:VOLTage][:DC]?", measure_volts, NULL},
    {"MEASure[:SCALar]:CURRent[:DC]?", measure_amps, NULL},
    {"MEASure[:SCALar]:POWer[:DC]?", measure_watts, NULL},
    {"INSTrument[:SELect]", select_channel, NULL},
    {"INSTrument[:SELect]?", NULL, "CH1"},
    {"INSTrument:NSELect", select_channel, NULL},
    {"INSTrument:NSELect?", NULL, "1"},
    {"APPLy", apply, NULL},
    {"SIM:FAULT", add_fault, NULL},
    {"SIM:CLEAR", clear_faults, NULL},
    {"SIM:RESET", press_reset, NULL},
    {"SIM:STATE?", ask_state, NULL},
    {"SIM:COUNTERS?", ask_counters, NULL},
    {"SIM:LINES?", ask_lines, NULL},
    {NULL, NULL, NULL},
};
