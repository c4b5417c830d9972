/* TIOCSRS485, on a stand-in for a driver that has it and, like serial_core, clamps its delays. */
#include "base/util.h"
#include "modbus/rig.h"
#include <linux/serial.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct serial_rs485 driver;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    struct serial_rs485 *settings = va_arg(arguments, void *);
    va_end(arguments);
    if (request != TIOCSRS485 && request != TIOCGRS485)
        return (int)syscall(SYS_ioctl, fd, request, settings);
    if (request == TIOCSRS485) {
        driver = *settings;
        driver.delay_rts_after_send = MIN(driver.delay_rts_after_send, 100);
    }
    *settings = driver;
    return 0;
}

static void de_is_set_read_back_and_restored(void **state)
{
    (void)state;
    hil_port *port;
    hil_modbus_config *config;
    hil_modbus_bus *bus;
    hil_error *error = NULL;
    int far = open_pty(&port);
    assert_int_equal(hil_modbus_bus_open(port, NULL, &bus, NULL), HIL_OK);
    assert_int_equal(driver.flags, SER_RS485_ENABLED | SER_RS485_RTS_ON_SEND);
    hil_modbus_bus_close(bus);
    assert_int_equal(driver.flags, 0);

    driver.flags = SER_RS485_ENABLED | SER_RS485_RTS_AFTER_SEND;
    assert_int_equal(hil_modbus_bus_open(port, NULL, &bus, NULL), HIL_OK);
    assert_int_equal(driver.flags, SER_RS485_ENABLED | SER_RS485_RTS_AFTER_SEND);
    hil_modbus_bus_close(bus);

    assert_int_equal(hil_modbus_config_new(&config, NULL), HIL_OK);
    hil_modbus_config_set_rs485(config, HIL_MODBUS_RS485_ON, 5, 500);
    assert_fails(hil_modbus_bus_open(port, config, &bus, &error), error, HIL_ERR_UNVERIFIED,
                 HIL_BLAME_USAGE, "from 5 and 500 ms to 5 and 100 ms");
    assert_int_equal(driver.delay_rts_before_send, 0);
    hil_modbus_config_free(config);
    hil_port_close(port);
    close(far);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(de_is_set_read_back_and_restored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
