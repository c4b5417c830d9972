/* The bus, its master and its record from C, with their threads. */
#include "base/wait.h"
#include "modbus/record.h"
#include "modbus/rig.h"
#include <stdlib.h>
#include <unistd.h>

#define HOLDING HIL_MODBUS_HOLDING_REGISTERS
#define assert_ok(call) assert_int_equal(call, HIL_OK)

typedef struct cable {
    hil_port *ports[2];
    int ends[2];
    hil_cancel *cut;
    pthread_t thread;
} cable;

static hil_deadline soon(void)
{
    return hil_deadline_in(30 * HIL_SECOND, NULL);
}

static void *carry(void *argument)
{
    cable *self = argument;
    struct pollfd fds[] = {{self->ends[0], POLLIN, 0}, {self->ends[1], POLLIN, 0}};
    while (hili_poll(fds, 2, hil_deadline_in(INT64_MAX, self->cut)) == HIL_OK) {
        uint8_t bytes[512];
        int from = !fds[0].revents;
        ssize_t size = read(self->ends[from], bytes, sizeof bytes);
        if (size <= 0 || write(self->ends[!from], bytes, (size_t)size) != size)
            break;
    }
    return NULL;
}

static int plug(void **state)
{
    static cable self;
    for (int i = 0; i < 2; i++)
        self.ends[i] = open_pty(&self.ports[i]);
    assert_ok(hil_cancel_new(&self.cut, NULL));
    *state = &self;
    return pthread_create(&self.thread, NULL, carry, &self);
}

static int unplug(void **state)
{
    cable *self = *state;
    hil_cancel_request(self->cut);
    pthread_join(self->thread, NULL);
    hil_cancel_free(self->cut);
    for (int i = 0; i < 2; i++) {
        hil_port_close(self->ports[i]);
        close(self->ends[i]);
    }
    return 0;
}

static int count_reads(void *user, const hil_modbus_access *access, uint16_t *values)
{
    values[0]++;
    return hil_modbus_bus_set(user, access->address, HOLDING, 1, values, 1, NULL) == HIL_OK ? 0
                                                                                            : -1;
}

static void values_faults_and_devices_change_while_it_serves(void **state)
{
    cable *wires = *state;
    hil_modbus_bus *bus;
    hil_modbus_master *master;
    hil_modbus_cursor *faults;
    hil_error *error = NULL;
    assert_ok(hil_modbus_bus_open(wires->ports[0], NULL, &bus, NULL));
    assert_ok(hil_modbus_master_open(wires->ports[1], NULL, &master, NULL));
    assert_ok(hil_modbus_cursor_new(hil_modbus_bus_record(bus), "fault", 0, &faults, NULL));
    assert_ok(hil_modbus_bus_start(bus, NULL));
    for (unsigned address = 1; address <= 20; address++) {
        uint16_t values[2];
        assert_ok(hil_modbus_bus_add_device(bus, address, NULL, NULL));
        assert_ok(hil_modbus_bus_add_callback(bus, address, HOLDING, 0, 1, 30 * HIL_SECOND,
                                              count_reads, bus, NULL));
        assert_ok(hil_modbus_bus_add_fault(bus, "exception=6,count=1", NULL, NULL));
        assert_fails(hil_modbus_master_read(master, address, HOLDING, 0, values, 2, soon(), &error),
                     error, HIL_ERR_PROTOCOL, HIL_BLAME_FIRMWARE, "device busy");
        assert_int_equal(hil_modbus_master_exception(master), 6);
        assert_ok(hil_modbus_master_read(master, address, HOLDING, 0, values, 2, soon(), NULL));
        assert_true(values[0] == 1 && values[1] == 1);
    }
    assert_ok(hil_modbus_master_write_one(master, 0, HOLDING, 5, 77, soon(), NULL));
    uint16_t value;
    assert_ok(hil_modbus_master_read(master, 20, HOLDING, 5, &value, 1, soon(), NULL));
    assert_int_equal(value, 77);
    hil_modbus_bus_stop(bus);
    assert_ok(hil_modbus_bus_verdict(bus, NULL));
    hil_modbus_master_close(master);
    hil_modbus_bus_close(bus);

    const hil_modbus_event *event;
    assert_ok(hil_modbus_cursor_next(faults, &event, soon(), NULL));
    assert_int_equal(event->address, 1);
    hil_modbus_cursor_free(faults);
}

static void the_self_test_measures_each_kind(void **state)
{
    cable *wires = *state;
    hil_modbus_selftest *selftest;
    hil_error *error = NULL;
    hil_modbus_config *config;
    assert_ok(hil_modbus_config_new(&config, NULL));
    hil_modbus_config_set_latency(config, HIL_SECOND); /* for a host that stalls in the gap */
    assert_ok(hil_modbus_selftest_run(wires->ports[0], wires->ports[1], config, 2, &selftest,
                                      soon(), NULL));
    hil_modbus_config_free(config);
    assert_ok(hil_modbus_selftest_verdict(selftest, 2 * HIL_SECOND, NULL));
    assert_fails(hil_modbus_selftest_verdict(selftest, 0, &error), error, HIL_ERR_UNVERIFIED,
                 HIL_BLAME_RIG, "turnaround is off by");
    hil_modbus_selftest_free(selftest);
}

static void a_full_capture_file_is_the_rigs_fault(void **state)
{
    cable *wires = *state;
    hil_modbus_config *config;
    hil_modbus_bus *bus;
    hil_error *error = NULL;
    assert_ok(hil_modbus_config_new(&config, NULL));
    assert_ok(hil_modbus_config_set_capture(config, "/dev/full", NULL));
    assert_int_not_equal(hil_modbus_bus_open(wires->ports[0], config, &bus, &error), HIL_OK);
    assert_int_equal(hil_error_blame(error), HIL_BLAME_RIG);
    hil_error_free(error);
    hil_modbus_config_free(config);
}

/* `script` is "q" or "o" for the request or another, or "a" for a good answer, each with its ms. */
static hil_result three_retries(const char *script, hil_error **error)
{
    hil_modbus_record *record;
    assert_ok(hili_modbus_record_new(64, NULL, &record, NULL));
    hili_modbus_record_set_listening(record, true);
    hil_time start = hil_now() - 5 * HIL_SECOND;
    for (char *at = (char *)script; *at; at += *at == ' ') {
        hil_modbus_event event = {.kind = *at == 'a' ? HIL_MODBUS_EVENT_REPLY
                                                     : HIL_MODBUS_EVENT_REQUEST,
                                  .address = *at == 'o' ? 2 : 1,
                                  .bytes = (uint8_t *)at,
                                  .size = 1};
        event.time = start + strtol(at + 1, &at, 10) * HIL_MS;
        hili_modbus_record_add(record, &event);
    }
    hil_modbus_cursor *cursor;
    assert_ok(hil_modbus_cursor_new(record, "device=1", 0, &cursor, NULL));
    hil_result result =
        hil_modbus_cursor_expect_retries(cursor, 3, 200 * HIL_MS, 20 * HIL_MS, soon(), error);
    hil_modbus_cursor_free(cursor);
    hili_modbus_record_release(record);
    return result;
}

static void retries_must_be_right_in_number_and_in_time(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {
        {"q0 q200 q400", "retried 2 times, not 3"},
        {"q0 q200 q400 q600 q800", "more than 3 times"},
        {"q0 q200 q379 q600", "retry 2 to device 1 came after 179.0 ms"},
        {"q0 q200 q421 q600", "no more came within 220.0 ms"},
        {"q0 q200 a202", "answered retry 1"},
    };
    assert_ok(three_retries("q0 q200 q400 q600", NULL));
    assert_ok(three_retries("q0 a2 q50 o100 q230 q450 q650 a652 q700", NULL));
    assert_ok(three_retries("o0 q10 q210 q410 q610 q2000", NULL));
    hil_error *error = NULL;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_fails(three_retries(wrong[i][0], &error), error, HIL_ERR_FAILED, HIL_BLAME_FIRMWARE,
                     wrong[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(values_faults_and_devices_change_while_it_serves, plug,
                                        unplug),
        cmocka_unit_test_setup_teardown(the_self_test_measures_each_kind, plug, unplug),
        cmocka_unit_test_setup_teardown(a_full_capture_file_is_the_rigs_fault, plug, unplug),
        cmocka_unit_test(retries_must_be_right_in_number_and_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
