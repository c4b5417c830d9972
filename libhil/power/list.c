/* What on this host could be a rail. */
#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "base/wait.h"
#include "power/backends.h"
#include "usb/sysfs.h"
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct hil_rail_list {
    hil_rail_entry *entries;
    size_t count;
    bool failed;
};

void hili_rail_list_add(hil_rail_list *list, hil_rail_state state, const char *description,
                        const char *uri_format, ...)
{
    hil_rail_entry *entry = hili_array_push((void *)&list->entries, &list->count, sizeof *entry);
    list->failed |= !entry;
    if (!entry)
        return;
    va_list arguments;
    va_start(arguments, uri_format);
    vsnprintf(entry->uri, sizeof entry->uri, uri_format, arguments);
    va_end(arguments);
    snprintf(entry->description, sizeof entry->description, "%s", description);
    entry->state = state;
}

static void list_instruments(hil_rail_list *list)
{
    char pattern[PATH_MAX];
    glob_t nodes = {0};
    glob(hili_usb_file(pattern, "/dev/usbtmc[0-9]*"), 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++)
        hili_rail_list_add(list, HIL_RAIL_UNKNOWN, "usbtmc instrument", "scpi:%s",
                           nodes.gl_pathv[i]);
    globfree(&nodes);
}

static hil_result fill(hil_rail_list *list, hil_deadline deadline, hil_error **error)
{
    hil_usb *usb;
    TRY(hil_usb_scan(&usb, error));
#ifdef HILI_RAIL_HUB
    hili_hub_list(usb, list, deadline);
#endif
#ifdef HILI_RAIL_FTDI
    hili_ftdi_list(usb, list);
#endif
    hil_usb_free(usb);
#ifdef HILI_RAIL_GPIO
    hili_gpio_list(list);
#endif
    list_instruments(list);
    if (list->failed)
        return FAIL_MEMORY(error);
    return hili_wait_error(error, hil_deadline_check(deadline), HIL_BLAME_RIG, "listing rails");
}

hil_result hil_rail_list_new(hil_rail_list **out, hil_deadline deadline, hil_error **error)
{
    hil_rail_list *list = calloc(1, sizeof *list);
    if (!list)
        return FAIL_MEMORY(error);
    hil_result result = fill(list, deadline, error);
    if (result == HIL_OK)
        *out = list;
    else
        hil_rail_list_free(list);
    return result;
}

void hil_rail_list_free(hil_rail_list *list)
{
    if (list)
        free(list->entries);
    free(list);
}

size_t hil_rail_list_count(const hil_rail_list *list)
{
    return list->count;
}

const hil_rail_entry *hil_rail_list_get(const hil_rail_list *list, size_t index)
{
    return index < list->count ? &list->entries[index] : NULL;
}

hil_result hil_rail_list_to_json(const hil_rail_list *list, char **out_text, hil_error **error)
{
    json_t *rails = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const hil_rail_entry *entry = &list->entries[i];
        hili_json_push(&rails, json_pack("{so so so}", "rail", hili_json_text(entry->uri),
                                         "description", hili_json_text(entry->description), "on",
                                         hili_rail_state_json(entry->state)));
    }
    return hili_json_finish(json_pack("{so}", "rails", rails), out_text, error);
}
