#include "usb/sysfs.h"

#include <fcntl.h>
#include <hil/usb.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *hili_usb_file(char path[PATH_MAX], const char *format, ...)
{
    const char *root = secure_getenv("HIL_USB_ROOT");
    int used = snprintf(path, PATH_MAX, "%s", root ? root : "");
    if (used < PATH_MAX) {
        va_list arguments;
        va_start(arguments, format);
        used += vsnprintf(path + used, (size_t)(PATH_MAX - used), format, arguments);
        va_end(arguments);
    }
    if (used >= PATH_MAX)
        path[0] = '\0';
    return path;
}

static bool join(char path[PATH_MAX], const char *folder, const char *name)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

bool hili_sysfs_text(const char *folder, const char *name, char *text, size_t capacity)
{
    char path[PATH_MAX];
    int fd = join(path, folder, name) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    ssize_t size = read(fd, text, capacity - 1);
    close(fd);
    if (size < 0)
        return false;
    if (size > 0 && text[size - 1] == '\n')
        size--;
    text[size] = '\0';
    return true;
}

long hili_sysfs_number(const char *folder, const char *name, int base)
{
    char text[32];
    char *end;
    if (!hili_sysfs_text(folder, name, text, sizeof text))
        return -1;
    long value = strtol(text, &end, base);
    return end == text ? -1 : value;
}

bool hili_sysfs_link(const char *folder, const char *name, char target[NAME_MAX + 1])
{
    char path[PATH_MAX];
    char whole[PATH_MAX];
    ssize_t size = join(path, folder, name) ? readlink(path, whole, sizeof whole - 1) : -1;
    if (size < 0)
        return false;
    whole[size] = '\0';
    return snprintf(target, NAME_MAX + 1, "%s", basename(whole)) <= NAME_MAX;
}

/* Bus and port numbers count from 1 and have no leading zero. */
static size_t number_length(const char *text)
{
    return *text == '0' ? 0 : strspn(text, "0123456789");
}

size_t hili_usb_path_length(const char *text)
{
    size_t length = number_length(text);
    for (char separator = '-'; length > 0 && text[length] == separator; separator = '.') {
        size_t digits = number_length(text + length + 1);
        if (digits == 0)
            break;
        length += 1 + digits;
    }
    return length;
}

bool hil_usb_path_within(const char *path, const char *ancestor)
{
    size_t length = strlen(ancestor);
    return length > 0 && strncmp(path, ancestor, length) == 0 && strchr("-.", path[length]);
}
