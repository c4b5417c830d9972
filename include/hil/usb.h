/**
 * @file
 * What is plugged in where: USB serial ports, hubs, and waiting for them to come and go.
 *
 * A USB path such as `1-2.3` (bus 1, root port 2, hub port 3) names a socket, so it outlasts tty
 * names and tells twin adapters apart. A selector picks a serial port:
 *
 * | Selector | Picks |
 * |---|---|
 * | `usb:1-2.3` | The port at that path. |
 * | `usb:1-2.3:1.1` | Interface 1 there (the kernel's spelling; `usb:1-2.3:1` is the same). |
 * | `usb:1-2.3:1.0-port5` | UART 5 of an interface that has several. |
 * | `usb-serial:A50285BI` | The port with that serial number. |
 * | `usb:id=303a:1001` | By `path`, `interface`, `port`, `id`, `vid`, `pid`, `serial`, `driver`. |
 * | `/dev/ttyUSB0`, `/dev/serial/by-path/...` | That node, through any link. |
 *
 * Terms combine with commas: `usb-serial:FT4ABC,interface=1`. `%2C` is a comma in a value.
 *
 * Everything is read from /sys and /dev, with no udev daemon and no special rights. If
 * `$HIL_USB_ROOT` is set, both are looked for under that folder.
 */
#ifndef HIL_USB_H
#define HIL_USB_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A USB device or hub. Strings that the device does not have are NULL. */
typedef struct hil_usb_device {
    const char *path;   /**< "1-2.3"; a root hub's is its bus number, "1". */
    const char *parent; /**< Its hub's path; NULL for a root hub. */
    unsigned port;      /**< Its port on that hub, from 1; 0 for a root hub. */
    unsigned bus;
    unsigned address; /**< As libusb has it. It changes each time the device enumerates. */
    uint16_t vid;
    uint16_t pid;
    const char *serial;
    const char *manufacturer;
    const char *product;
    unsigned speed;     /**< Mbit/s, rounded down. */
    unsigned hub_ports; /**< How many ports it has; 0 unless it is a hub. */
    const char *sysfs;  /**< Its folder in sysfs. */
} hil_usb_device;

/** A serial port of a USB device. */
typedef struct hil_usb_serial {
    const hil_usb_device *device;
    const char *uri; /**< The shortest selector by path that picks it alone. */
    const char *tty; /**< "/dev/ttyUSB0". */
    unsigned interface;
    unsigned port_number; /**< Which UART of the interface; nearly always 0. */
    const char *driver;   /**< "cp210x", "ch341", "ftdi_sio", "cdc_acm"... */
    const char *by_path;  /**< Its link in /dev/serial/by-path, or NULL. */
    const char *sysfs;    /**< The folder of its driver's settings. */
} hil_usb_serial;

/** A hub's port, whether or not anything is plugged into it. */
typedef struct hil_usb_hub_port {
    const hil_usb_device *hub;
    unsigned number;   /**< From 1. */
    const char *path;  /**< The path that a device on this port has. */
    const char *peer;  /**< That of the same socket on a USB 3 hub's other half, or NULL. */
    const char *sysfs; /**< The folder that holds `disable`, or NULL. */
} hil_usb_hub_port;

/** What was plugged in at one moment. It owns its records, and any thread may read it. */
typedef struct hil_usb hil_usb;

/** Looks at every bus. A machine without USB gives an empty result. */
hil_result hil_usb_scan(hil_usb **out, hil_error **error);
void hil_usb_free(hil_usb *usb);

/** Devices come in tree order: each hub is followed by what is behind it. */
size_t hil_usb_device_count(const hil_usb *usb);
/** NULL past the end, as for the other two lists. */
const hil_usb_device *hil_usb_device_at(const hil_usb *usb, size_t index);
/** The device at a path, or NULL. */
const hil_usb_device *hil_usb_device_find(const hil_usb *usb, const char *path);

/** Serial ports come in order of path, interface and port number. */
size_t hil_usb_serial_count(const hil_usb *usb);
const hil_usb_serial *hil_usb_serial_at(const hil_usb *usb, size_t index);
/**
 * The one port that `selector` picks.
 * @retval HIL_ERR_INVALID It is malformed, or picks several, which are listed (blame: usage).
 * @retval HIL_ERR_NOT_FOUND It picks none; the message says what is there (blame: rig).
 */
hil_result hil_usb_select(const hil_usb *usb, const char *selector, const hil_usb_serial **out,
                          hil_error **error);
/** Whether `selector` picks `serial`, alone or among others. Fails only if it is malformed. */
hil_result hil_usb_matches(const hil_usb_serial *serial, const char *selector, bool *out,
                           hil_error **error);
/** How many ports `selector` picks. Fails only if it is malformed. */
hil_result hil_usb_count_matches(const hil_usb *usb, const char *selector, size_t *out,
                                 hil_error **error);

size_t hil_usb_hub_port_count(const hil_usb *usb);
const hil_usb_hub_port *hil_usb_hub_port_at(const hil_usb *usb, size_t index);
/** Port `number` of the hub at path `hub`, or NULL. */
const hil_usb_hub_port *hil_usb_hub_port_find(const hil_usb *usb, const char *hub, unsigned number);

/** Whether `path` is `ancestor` itself or lies behind it. */
bool hil_usb_path_within(const char *path, const char *ancestor);

/** `{"ports": [...], "devices": [...]}`, with the ports that `selector` picks, or all for NULL. */
hil_result hil_usb_to_json(const hil_usb *usb, const char *selector, char **out_text,
                           hil_error **error);

/** Where a port is plugged in. */
typedef struct hil_usb_location {
    char path[32];   /**< Empty if the port is not on this machine's USB. */
    int interface;   /**< -1 for the whole device. */
    int port_number; /**< -1 for the whole interface. */
} hil_usb_location;

/**
 * Finds the socket behind any port URI. A `usb:` path or a by-path link needs no device there, so
 * this works for a board that is switched off. Other schemes, ptys and built-in UARTs give an
 * empty path. `interface` and `port_number` are set if the URI states them, or if they tell a
 * device's ports apart.
 * @retval HIL_ERR_INVALID, HIL_ERR_NOT_FOUND As hil_usb_select(), where the device is needed.
 */
hil_result hil_usb_locate(const char *uri, hil_usb_location *out, hil_error **error);

/**
 * Waits until a device is at `path` (`present`), or until none is.
 * @retval HIL_ERR_TIMEOUT (blame: rig), HIL_ERR_CANCELLED
 */
hil_result hil_usb_wait_device(const char *path, bool present, hil_deadline deadline,
                               hil_error **error);
/** The same for a serial port that `selector` picks. */
hil_result hil_usb_wait_serial(const char *selector, bool present, hil_deadline deadline,
                               hil_error **error);

/** Hotplug events, for waits of your own. It belongs to one thread at a time. */
typedef struct hil_usb_watch hil_usb_watch;

/** Make it before the first look, so that no change falls between the look and the wait. */
hil_result hil_usb_watch_new(hil_usb_watch **out, hil_error **error);
void hil_usb_watch_free(hil_usb_watch *watch);
/**
 * Returns when it is worth looking again: on an event, or after 100 ms, as events do not reach
 * every container.
 * @retval HIL_ERR_TIMEOUT, HIL_ERR_CANCELLED
 */
hil_result hil_usb_watch_wait(hil_usb_watch *watch, hil_deadline deadline);

/**
 * Reads an FTDI port's latency timer: how many milliseconds the chip holds back a short packet.
 * @retval HIL_ERR_UNSUPPORTED This adapter has none.
 */
hil_result hil_usb_get_latency(const hil_usb_serial *serial, unsigned *out, hil_error **error);
/**
 * Sets it, from 1 to 255, until the adapter is unplugged.
 * @retval HIL_ERR_UNSUPPORTED, HIL_ERR_PERMISSION
 */
hil_result hil_usb_set_latency(const hil_usb_serial *serial, unsigned milliseconds,
                               hil_error **error);

/**
 * Says why `file`, a device node or a sysfs setting, may not be written: the group to join or the
 * udev rule to install. For the message of an EACCES or EPERM.
 */
hil_result hil_usb_explain_access(const char *file, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
