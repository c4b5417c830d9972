/* What an app does through ESP-IDF's OTA interface: download, select, confirm and roll back. */
#include "app.h"

#include <stdio.h>
#include <stdlib.h>

#define UNKNOWN_LENGTH UINT64_MAX
#define PROJECT_SIZE 32

/* The entry that selects the running slot, or -1. */
static int running_entry(const struct sim *sim, struct otadata *otadata)
{
    const struct boot *boot = &sim->app->boot;
    int active = otadata_read(sim, &boot->table, otadata) ? otadata_active(otadata) : -1;
    for (int i = 0; active >= 0 && i < 2; i++)
        if (otadata->entries[active ^ i].intact &&
            APP_OTA_0 + otadata_slot(otadata, active ^ i) == boot->slot->subtype)
            return active ^ i;
    return -1;
}

const char *ota_state_name(const struct sim *sim)
{
    static const char *const names[] = {"new", "pending_verify", "valid", "invalid", "aborted"};
    struct otadata otadata;
    int entry = running_entry(sim, &otadata);
    uint32_t state = entry < 0 ? OTA_UNDEFINED : otadata.entries[entry].state;
    return state < COUNT(names) ? names[state] : "undefined";
}

void ota_mark_valid(struct sim *sim)
{
    struct otadata otadata;
    int entry = running_entry(sim, &otadata);
    if (entry >= 0 && otadata.entries[entry].state != OTA_VALID)
        otadata_write(sim, &otadata, entry, otadata.entries[entry].sequence, OTA_VALID);
}

static bool has_another_app(const struct sim *sim)
{
    const struct boot *boot = &sim->app->boot;
    for (size_t i = 0; i < boot->table.count; i++) {
        const struct partition *slot = &boot->table.entries[i];
        struct image image;
        if (slot->type == TYPE_APP && slot != boot->slot &&
            image_read(sim, slot->offset, slot->size, &image) == IMAGE_VALID)
            return true;
    }
    return false;
}

void ota_roll_back(struct sim *sim)
{
    struct otadata otadata;
    int entry = running_entry(sim, &otadata);
    if (entry < 0 || !has_another_app(sim)) {
        uart_log(sim, 'E',
                 "esp_ota_ops: Rollback is not possible, do not have any suitable apps in slots");
        return;
    }
    otadata_write(sim, &otadata, entry, otadata.entries[entry].sequence, OTA_INVALID);
    uart_log(sim, 'I', "esp_ota_ops: Rollback to previously worked partition. Restart.");
    cpu_restart(sim, CAUSE_RESTART);
}

static const char *send_request(struct sim *sim, const char *url)
{
    char host[64], request[LONGEST_VALUE + 128];
    if (strncasecmp(url, "http://", strlen("http://")) != 0 || strlen(url) > LONGEST_VALUE)
        return "not an http:// URL";
    url += strlen("http://");
    const char *path = strchrnul(url, '/');
    snprintf(host, sizeof host, "%.*s", (int)(path - url), url);
    /* HTTP/1.0, so that the body does not come in chunks. */
    snprintf(request, sizeof request, "GET %s HTTP/1.0\r\nHost: %s\r\n\r\n", *path ? path : "/",
             host);
    const char *result = net_connect(sim, &sim->app->download, host);
    return is_ok(result) ? net_send(sim, sim->app->download, request, strlen(request)) : result;
}

static const char *receive(struct sim *sim, void *data, size_t *size)
{
    return net_receive(sim, sim->app->download, data, size, clock_now() + NET_TIMEOUT);
}

static const char *read_response_head(struct sim *sim, uint64_t *length)
{
    static const char length_header[] = "\r\nContent-Length:";
    char head[4 * KIB] = "";
    for (size_t used = 0; used < 4 || strcmp(head + used - 4, "\r\n\r\n") != 0; used++) {
        if (used == sizeof head - 1)
            return "bad response";
        const char *result = receive(sim, head + used, &(size_t){1});
        if (!is_ok(result))
            return result;
    }
    if (strncmp(head, "HTTP/1.", 7) != 0 || strncmp(head + 8, " 200", 4) != 0)
        return "bad response";
    const char *header = strcasestr(head, length_header);
    *length = header ? strtoull(header + strlen(length_header), NULL, 10) : UNKNOWN_LENGTH;
    return "ok";
}

/* As ESP-IDF's sequential writes do, this erases each sector when the data reaches it. */
static const char *write_body(struct sim *sim, const struct partition *slot, uint64_t length)
{
    uint8_t data[SECTOR];
    if (length != UNKNOWN_LENGTH && length > slot->size)
        return "too large";
    for (uint32_t done = 0; done < length;) {
        size_t size = MIN(SECTOR - done % SECTOR, length - done);
        const char *result = receive(sim, data, &size);
        if (!strcmp(result, "closed"))
            return length == UNKNOWN_LENGTH && done ? "ok" : "truncated";
        if (!is_ok(result))
            return result;
        if (!done && data[0] != IMAGE_MAGIC)
            return "invalid image";
        if (done + size > slot->size)
            return "too large";
        if (done % SECTOR == 0)
            nor_erase(sim, slot->offset + done, SECTOR);
        nor_program(sim, slot->offset + done, data, size);
        done += (uint32_t)size;
    }
    return length ? "ok" : "truncated";
}

static const char *download(struct sim *sim, const char *url, const struct partition *slot)
{
    uint64_t length = 0;
    const char *result = send_request(sim, url);
    if (is_ok(result))
        result = read_response_head(sim, &length);
    if (is_ok(result))
        result = write_body(sim, slot, length);
    net_close(&sim->app->download);
    return result;
}

static bool is_same_project(const struct image *a, const struct image *b)
{
    return a->description && b->description &&
           !strncmp((const char *)a->description + DESCRIPTION_PROJECT,
                    (const char *)b->description + DESCRIPTION_PROJECT, PROJECT_SIZE);
}

/* The running app's entry is left alone, so that a torn write still boots it. */
static void select_slot(struct sim *sim, struct otadata *otadata, uint32_t slot)
{
    int active = otadata_active(otadata);
    int running = running_entry(sim, otadata);
    int kept = running >= 0 ? running : active;
    uint32_t sequence = active < 0 ? 1 : otadata->entries[active].sequence + 1;
    while ((sequence - 1) % otadata->slots != slot)
        sequence++;
    otadata_write(sim, otadata, kept < 0 ? 0 : !kept, sequence,
                  sim->app->boot.rollback ? OTA_NEW : OTA_UNDEFINED);
}

const char *ota_update(struct sim *sim, const char *url, enum ota_care care)
{
    const struct boot *boot = &sim->app->boot;
    struct otadata otadata;
    if (!otadata_read(sim, &boot->table, &otadata) || !otadata.slots)
        return "no slot";
    unsigned running = boot->slot->subtype;
    uint32_t next = running < APP_OTA_0 ? 0 : (running - APP_OTA_0 + 1) % otadata.slots;
    const struct partition *slot = table_find(&boot->table, TYPE_APP, APP_OTA_0 + next);
    if (!slot || slot == boot->slot)
        return "no slot";
    if (boot->rollback && !strcmp(ota_state_name(sim), "pending_verify"))
        return "not confirmed";

    struct image image;
    const char *result = download(sim, url, slot);
    if (!is_ok(result))
        return result;
    if (care != OTA_UNCHECKED && !image_verify(sim, slot, &image))
        return "invalid image";
    if (care == OTA_CHECK_ALL && !is_same_project(&image, &boot->image))
        return "wrong project";
    select_slot(sim, &otadata, next);
    return "ok";
}
