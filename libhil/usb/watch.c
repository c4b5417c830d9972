/* Waiting for devices to come and go. */
#include "base/util.h"
#include "base/wait.h"
#include "usb/selector.h"
#include "usb/sysfs.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef HIL_HAVE_UDEV
#include <libudev.h>
#endif

#define LOOK_AGAIN (100 * HIL_MS)

/* The kernel tells when a node exists; the udev daemon, if there is one, when it may be opened. */
enum { FROM_KERNEL, FROM_DAEMON, SOURCES };

struct hil_usb_watch {
    struct udev *udev;
    struct udev_monitor *monitors[SOURCES];
    struct pollfd fds[SOURCES]; /* poll() skips those that are -1 */
};

#ifdef HIL_HAVE_UDEV
static void listen_to(hil_usb_watch *watch, int source)
{
    if (!watch->udev)
        watch->udev = udev_new();
    struct udev_monitor *monitor =
        udev_monitor_new_from_netlink(watch->udev, source == FROM_KERNEL ? "kernel" : "udev");
    watch->monitors[source] = monitor;
    if (monitor && udev_monitor_enable_receiving(monitor) >= 0)
        watch->fds[source].fd = udev_monitor_get_fd(monitor);
}

/* An event only means "look again", so its contents do not matter. */
static void drain(hil_usb_watch *watch, int source)
{
    for (struct udev_device *event; (event = udev_monitor_receive_device(watch->monitors[source]));)
        udev_device_unref(event);
}
#endif

hil_result hil_usb_watch_new(hil_usb_watch **out, hil_error **error)
{
    hil_usb_watch *watch = calloc(1, sizeof *watch);
    if (!watch)
        return FAIL_MEMORY(error);
    for (int source = 0; source < SOURCES; source++) {
        watch->fds[source] = (struct pollfd){.fd = -1, .events = POLLIN};
#ifdef HIL_HAVE_UDEV
        listen_to(watch, source);
#endif
    }
    *out = watch;
    return HIL_OK;
}

void hil_usb_watch_free(hil_usb_watch *watch)
{
    if (!watch)
        return;
#ifdef HIL_HAVE_UDEV
    for (int source = 0; source < SOURCES; source++)
        udev_monitor_unref(watch->monitors[source]);
    udev_unref(watch->udev);
#endif
    free(watch);
}

hil_result hil_usb_watch_wait(hil_usb_watch *watch, hil_deadline deadline)
{
    TRY(hil_deadline_check(deadline));
    hil_result result = hili_poll(watch->fds, SOURCES, hil_deadline_within(deadline, LOOK_AGAIN));
#ifdef HIL_HAVE_UDEV
    for (int source = 0; result == HIL_OK && source < SOURCES; source++)
        if (watch->fds[source].revents)
            drain(watch, source);
#endif
    /* At the deadline the caller gets one last look. */
    return result == HIL_ERR_TIMEOUT ? HIL_OK : result;
}

typedef hil_result (*look_fn)(const char *name, bool *out, hil_error **error);

static hil_result wait_until(look_fn look, const char *name, bool present, hil_deadline deadline,
                             hil_error **error)
{
    hil_usb_watch *watch;
    TRY(hil_usb_watch_new(&watch, error));
    bool found;
    hil_result result;
    while ((result = look(name, &found, error)) == HIL_OK && found != present) {
        result =
            hili_wait_error(error, hil_usb_watch_wait(watch, deadline), HIL_BLAME_RIG,
                            "waiting for %s to %s", name, present ? "appear on USB" : "leave USB");
        if (result != HIL_OK)
            break;
    }
    hil_usb_watch_free(watch);
    return result;
}

static hil_result look_for_device(const char *path, bool *out, hil_error **error)
{
    if (hili_usb_path_length(path) != strlen(path) || !strchr(path, '-'))
        return FAIL_USAGE(error, "'%s' is not a USB path such as 1-2.3", path);
    char folder[PATH_MAX];
    *out = access(hili_usb_file(folder, "/sys/bus/usb/devices/%s", path), F_OK) == 0;
    return HIL_OK;
}

static hil_result look_for_serial(const char *selector, bool *out, hil_error **error)
{
    hil_usb *usb;
    TRY(hili_usb_scan_serials("", &usb, error));
    size_t count = 0;
    hil_result result = hil_usb_count_matches(usb, selector, &count, error);
    hil_usb_free(usb);
    *out = count > 0;
    return result;
}

hil_result hil_usb_wait_device(const char *path, bool present, hil_deadline deadline,
                               hil_error **error)
{
    return wait_until(look_for_device, path, present, deadline, error);
}

hil_result hil_usb_wait_serial(const char *selector, bool present, hil_deadline deadline,
                               hil_error **error)
{
    return wait_until(look_for_serial, selector, present, deadline, error);
}
