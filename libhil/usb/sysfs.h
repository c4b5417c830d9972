/* Reading /sys and /dev. */
#ifndef HILI_USB_SYSFS_H
#define HILI_USB_SYSFS_H

#include <hil/base.h>
#include <limits.h>

/* Formats an absolute path under $HIL_USB_ROOT. One that is too long becomes "", which opens
 * nothing. Returns `path`. */
const char *hili_usb_file(char path[PATH_MAX], const char *format, ...) HIL_PRINTF(2, 3);

/* Reads the attribute `name` in `folder`, less its newline. False if it cannot be read. */
bool hili_sysfs_text(const char *folder, const char *name, char *text, size_t capacity);
/* The same as a number in `base`, or -1. */
long hili_sysfs_number(const char *folder, const char *name, int base);
/* The last part of the target of the link `name` in `folder`. False if there is no such link. */
bool hili_sysfs_link(const char *folder, const char *name, char target[NAME_MAX + 1]);

/* How many characters at the start of `text` are a USB path such as "1" or "1-2.3"; 0 if none. */
size_t hili_usb_path_length(const char *text);

#endif
