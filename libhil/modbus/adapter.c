#include "modbus/adapter.h"
#include "base/util.h"
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define USUAL_LATENCY (16 * HIL_MS)
#define UART_FIFO 16

static void find_on_usb(hili_modbus_adapter *adapter)
{
    char node[PATH_MAX];
    if (ttyname_r(adapter->fd, node, sizeof node) == 0 &&
        hil_usb_scan(&adapter->usb, NULL) == HIL_OK)
        hil_usb_select(adapter->usb, node, &adapter->serial, NULL);
}

/* Framing works at any latency, so a timer that may not be written is no reason to stop. */
static hil_time tune_latency_timer(hili_modbus_adapter *adapter)
{
    unsigned before;
    if (hil_usb_get_latency(adapter->serial, &before, NULL) != HIL_OK)
        return USUAL_LATENCY;
    if (before <= 1)
        return HIL_MS;
    if (hil_usb_set_latency(adapter->serial, 1, &adapter->untuned) != HIL_OK)
        return before * HIL_MS;
    adapter->timer_before = before;
    return HIL_MS;
}

/* TIOCGRS485 succeeds on drivers that cannot do it, and TIOCSRS485 silently clamps delays. */
static hil_result set_rs485(hili_modbus_adapter *adapter, const hil_modbus_config *config,
                            hil_error **error)
{
    bool timed = config->before_ms || config->after_ms;
    bool readable = ioctl(adapter->fd, TIOCGRS485, &adapter->rs485_before) == 0;
    struct serial_rs485 wanted = adapter->rs485_before;
    /* A board's device tree knows DE's polarity better than we do. */
    if (!(wanted.flags & SER_RS485_ENABLED))
        wanted.flags =
            (wanted.flags & ~SER_RS485_RTS_AFTER_SEND) | SER_RS485_ENABLED | SER_RS485_RTS_ON_SEND;
    if (timed) {
        wanted.delay_rts_before_send = config->before_ms;
        wanted.delay_rts_after_send = config->after_ms;
    }
    struct serial_rs485 got = wanted;
    adapter->rs485 = readable && ioctl(adapter->fd, TIOCSRS485, &got) == 0;
    if (adapter->rs485 && ioctl(adapter->fd, TIOCGRS485, &got))
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot read the RS-485 settings back");
    adapter->rs485 = adapter->rs485 && got.flags & SER_RS485_ENABLED;
    if (!adapter->rs485 && config->rs485 == HIL_MODBUS_RS485_AUTO && !timed)
        return HIL_OK;
    if (!adapter->rs485)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "this port's driver cannot drive DE (TIOCSRS485); USB adapters do it in "
                    "hardware, so leave the RS-485 mode at auto, with no delays");
    if (got.delay_rts_before_send != wanted.delay_rts_before_send ||
        got.delay_rts_after_send != wanted.delay_rts_after_send)
        return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_USAGE,
                    "the driver changed DE's delays from %u and %u ms to %u and %u ms; ask for "
                    "what it can do",
                    wanted.delay_rts_before_send, wanted.delay_rts_after_send,
                    got.delay_rts_before_send, got.delay_rts_after_send);
    return HIL_OK;
}

hil_result hili_modbus_adapter_set_up(hili_modbus_adapter *adapter, hil_port *port,
                                      const hil_modbus_config *config, hil_error **error)
{
    hil_port_info info = hil_port_get_info(port);
    hil_port_settings settings = hil_port_get_settings(port);
    adapter->fd = info.tty_fd;
    adapter->latency = info.tty_fd < 0 ? USUAL_LATENCY : 0;
    if (info.tty_fd >= 0 && info.has_baud) {
        unsigned bits = 9 + (settings.parity != HIL_PARITY_NONE) + settings.stop_bits;
        adapter->character = bits * HIL_SECOND / settings.baud;
        find_on_usb(adapter);
        adapter->latency =
            adapter->serial ? tune_latency_timer(adapter) : UART_FIFO * adapter->character;
        /* Firmware with its own USB port ignores the baud rate. */
        if (adapter->serial && strcmp(adapter->serial->driver, "cdc_acm") == 0)
            adapter->character = 0;
    }
    if (config->latency >= 0)
        adapter->latency = config->latency;
    return config->rs485 == HIL_MODBUS_RS485_OFF ? HIL_OK : set_rs485(adapter, config, error);
}

void hili_modbus_adapter_restore(hili_modbus_adapter *adapter)
{
    if (adapter->rs485)
        ioctl(adapter->fd, TIOCSRS485, &adapter->rs485_before);
    if (adapter->timer_before)
        hil_usb_set_latency(adapter->serial, adapter->timer_before, NULL);
    hil_usb_free(adapter->usb);
    hil_error_free(adapter->untuned);
}
