/* Reads the name of a link in /dev/serial/by-path, such as pci-0000:00:14.0-usb-0:2.3:1.0-port0,
 * for when its device is off or no udev daemon made it. It holds all of a USB path but the bus. */
#include "base/util.h"
#include "usb/selector.h"
#include "usb/sysfs.h"
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whether the root hub in `folder` belongs to the controller that `prefix` ends with. */
static bool on_controller(const char *folder, const char *prefix, size_t prefix_length)
{
    char place[PATH_MAX];
    if (!realpath(folder, place))
        return false;
    *strrchr(place, '/') = '\0';
    const char *controller = basename(place);
    size_t length = strlen(controller);
    return length < prefix_length && prefix[prefix_length - length - 1] == '-' &&
           memcmp(prefix + prefix_length - length, controller, length) == 0;
}

/* A USB 3 controller has two buses. Serial adapters are on the slower one. */
static long find_bus(const char *prefix, size_t prefix_length, bool superspeed)
{
    char folder[PATH_MAX];
    DIR *listing = opendir(hili_usb_file(folder, "/sys/bus/usb/devices"));
    if (!listing)
        return -1;
    long bus = -1;
    for (const struct dirent *entry; bus < 0 && (entry = readdir(listing));) {
        hili_usb_file(folder, "/sys/bus/usb/devices/%s", entry->d_name);
        if (strncmp(entry->d_name, "usb", 3) == 0 && on_controller(folder, prefix, prefix_length) &&
            (hili_sysfs_number(folder, "speed", 10) > 480) == superspeed)
            bus = strtol(entry->d_name + 3, NULL, 10);
    }
    closedir(listing);
    return bus;
}

bool hili_usb_by_path_parse(const char *file, hil_usb_location *out)
{
    static const char *const markers[] = {"-usb-0:", "-usbv2-0:", "-usbv3-0:"};
    const char *name = strstr(file, "/serial/by-path/") ? basename(file) : "";
    for (size_t i = 0; i < COUNT(markers); i++) {
        const char *marker = strstr(name, markers[i]);
        long bus = marker ? find_bus(name, (size_t)(marker - name), strchr(markers[i], '3')) : -1;
        if (bus < 0)
            continue;
        char text[NAME_MAX];
        snprintf(text, sizeof text, "%ld-%s", bus, marker + strlen(markers[i]));
        return hili_usb_location_parse(text, out);
    }
    return false;
}
