/* The devices' timing, as a master on a second adapter measures it. */
#include "base/json.h"
#include "base/util.h"
#include "modbus/bus.h"
#include "modbus/master.h"
#include <stdlib.h>

#define DELAY (20 * HIL_MS)
#define GAP (5 * HIL_MS)
enum { ADDRESS = 1, MOST_ROUNDS = 100000, PLAIN = 0, DELAYED, SPLIT, KINDS };

static const char *const kind_names[KINDS] = {"turnaround", "delay", "gap"};

struct hil_modbus_selftest {
    unsigned rounds, lost;
    size_t counts[KINDS];
    hil_time *errors[KINDS]; /* absolute, and in the end sorted */
};

typedef struct bench {
    hil_modbus_bus *bus;
    hil_modbus_master *master;
} bench;

/* Register N is read for kind N, which is how the faults find their requests. */
static hil_result set_up(bench *ends, hil_port *device_port, hil_port *master_port,
                         const hil_modbus_config *config, hil_error **error)
{
    hil_modbus_config settings = hili_modbus_config_or_default(config);
    TRY(hil_modbus_bus_open(device_port, &settings, &ends->bus, error));
    settings.capture = NULL;
    TRY(hil_modbus_master_open(master_port, &settings, &ends->master, error));
    TRY(hil_modbus_bus_add_device(ends->bus, ADDRESS, NULL, error));
    TRY(hil_modbus_bus_add_fault(ends->bus, "delay=20ms,register=1", NULL, error));
    TRY(hil_modbus_bus_add_fault(ends->bus, "split=5ms,register=2", NULL, error));
    return hil_modbus_bus_start(ends->bus, error);
}

static hil_result measure(hil_modbus_selftest *selftest, const bench *ends, unsigned kind,
                          uint16_t value, hil_deadline deadline, hil_error **error)
{
    const hili_modbus_wire *wire = &ends->master->wire;
    const hil_modbus_event *reply = &ends->master->reply.event;
    uint16_t got = 0;
    TRY(hil_modbus_bus_set(ends->bus, ADDRESS, HIL_MODBUS_HOLDING_REGISTERS, kind, &value, 1,
                           error));
    hil_error *failure = NULL;
    hil_result result = hil_modbus_master_read(
        ends->master, ADDRESS, HIL_MODBUS_HOLDING_REGISTERS, kind, &got, 1,
        hil_deadline_within(deadline, HIL_SECOND + 10 * wire->t35), &failure);
    bool lost =
        result == HIL_ERR_PROTOCOL || (result == HIL_ERR_TIMEOUT && hil_deadline_left(deadline));
    if (result != HIL_OK && !lost)
        hil_error_copy(error, failure);
    hil_error_free(failure);
    if (lost || (result == HIL_OK && got != value)) {
        selftest->lost++;
        return HIL_OK;
    }
    TRY(result);
    hil_time wait = reply->time - reply->span - wire->sent_until;
    hil_time off = kind == SPLIT ? ends->master->reply_gap - GAP
                                 : wait - (kind == DELAYED ? DELAY : wire->turnaround);
    selftest->errors[kind][selftest->counts[kind]++] = llabs(off);
    return HIL_OK;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const hil_time *)a > *(const hil_time *)b) -
           (*(const hil_time *)a < *(const hil_time *)b);
}

static hil_result run(hil_modbus_selftest *selftest, const bench *ends, hil_deadline deadline,
                      hil_error **error)
{
    for (unsigned kind = 0; kind < KINDS; kind++)
        if (!(selftest->errors[kind] = calloc(selftest->rounds, sizeof(hil_time))))
            return FAIL_MEMORY(error);
    /* One round of lost replies already decides the verdict. */
    for (unsigned i = 0; i < selftest->rounds * KINDS && selftest->lost < KINDS; i++)
        TRY(measure(selftest, ends, i % KINDS, (uint16_t)(i + 1), deadline, error));
    for (unsigned kind = 0; kind < KINDS; kind++)
        qsort(selftest->errors[kind], selftest->counts[kind], sizeof(hil_time), compare_times);
    return hili_modbus_record_status(ends->bus->wire.record, error);
}

hil_result hil_modbus_selftest_run(hil_port *device_port, hil_port *master_port,
                                   const hil_modbus_config *config, unsigned rounds,
                                   hil_modbus_selftest **out, hil_deadline deadline,
                                   hil_error **error)
{
    if (!rounds || rounds > MOST_ROUNDS)
        return FAIL_USAGE(error, "a self-test has 1 to %d rounds, not %u", MOST_ROUNDS, rounds);
    if (device_port == master_port)
        return FAIL_USAGE(error, "a self-test needs two ports");
    hil_modbus_selftest *selftest = calloc(1, sizeof *selftest);
    if (!selftest)
        return FAIL_MEMORY(error);
    selftest->rounds = rounds;
    bench ends = {0};
    hil_result result = set_up(&ends, device_port, master_port, config, error);
    if (result == HIL_OK)
        result = run(selftest, &ends, deadline, error);
    hil_modbus_master_close(ends.master);
    hil_modbus_bus_close(ends.bus);
    if (result == HIL_OK)
        *out = selftest;
    else
        hil_modbus_selftest_free(selftest);
    return result;
}

void hil_modbus_selftest_free(hil_modbus_selftest *selftest)
{
    for (unsigned kind = 0; selftest && kind < KINDS; kind++)
        free(selftest->errors[kind]);
    free(selftest);
}

/* In microseconds. The kind must have been measured. */
static double percentile(const hil_modbus_selftest *selftest, unsigned kind, size_t percent)
{
    size_t rank = (selftest->counts[kind] * percent + 99) / 100;
    return (double)selftest->errors[kind][rank - 1] / HIL_US;
}

hil_result hil_modbus_selftest_verdict(const hil_modbus_selftest *selftest, hil_time tolerance,
                                       hil_error **error)
{
    if (selftest->lost)
        return FAIL(
            error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
            "%u replies were lost or damaged; check that the two adapters share their A and "
            "B wires, and that nothing else is sending",
            selftest->lost);
    for (unsigned kind = 0; kind < KINDS; kind++)
        if (percentile(selftest, kind, 95) > (double)tolerance / HIL_US)
            return FAIL(
                error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                "the %s is off by %.0f us at the 95th percentile, where %.0f us is allowed; "
                "use faster adapters or a quieter host",
                kind_names[kind], percentile(selftest, kind, 95), (double)tolerance / HIL_US);
    return HIL_OK;
}

hil_result hil_modbus_selftest_to_json(const hil_modbus_selftest *selftest, char **out_text,
                                       hil_error **error)
{
    json_t *object = json_pack("{si si}", "rounds", selftest->rounds, "lost", selftest->lost);
    for (unsigned kind = 0; kind < KINDS; kind++)
        hili_json_put(&object, kind_names[kind],
                      !selftest->counts[kind]
                          ? json_null()
                          : json_pack("{sf sf sf}", "median_us", percentile(selftest, kind, 50),
                                      "p95_us", percentile(selftest, kind, 95), "max_us",
                                      percentile(selftest, kind, 100)));
    return hili_json_finish(object, out_text, error);
}
