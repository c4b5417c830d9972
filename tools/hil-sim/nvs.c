/*
 * ESP-IDF's NVS format, version 2. A value is written, then marked as written, and only then is
 * the old one marked as erased, so a power cut leaves the old value or the new.
 */
#include "app.h"

#include <stdio.h>
#include <stdlib.h>

#define ENTRIES 126U
#define KEY_SIZE 16
#define NAMESPACE "app"
#define PAGE_ACTIVE 0xfffffffeU
#define PAGE_FULL 0xfffffffcU
#define PAGE_FREEING 0xfffffff8U
#define VERSION_2 0xfe
#define NOWHERE UINT32_MAX

enum { PAGE_SEQUENCE = 4, PAGE_VERSION = 8, PAGE_CRC = 28, PAGE_BITMAP = 32, PAGE_ENTRIES = 64 };
enum { AT_SPACE, AT_TYPE, AT_SPAN, AT_CHUNK, AT_CRC, AT_KEY = 8, AT_DATA = 24, AT_DATA_CRC = 28 };
enum { ENTRY_ERASED = 0, ENTRY_WRITTEN = 2, ENTRY_EMPTY = 3 };
enum { TYPE_U8 = 0x01, TYPE_SIGNED = 0x10, TYPE_I32 = 0x14, TYPE_STRING = 0x21 };

/* Pages and items are known by their address in flash. */
struct store {
    struct sim *sim;
    const uint8_t *flash;
    uint32_t start, end;
};

static bool open_store(struct sim *sim, struct store *store)
{
    const struct partition *nvs = table_find(&sim->app->boot.table, TYPE_DATA, DATA_NVS);
    if (!nvs || nvs->offset % SECTOR || nvs->size < 2 * SECTOR)
        return false;
    *store = (struct store){sim, sim->nor.data, nvs->offset, nvs->offset + (nvs->size & -SECTOR)};
    return true;
}

static uint32_t page_of(uint32_t item)
{
    return item & -SECTOR;
}

static uint32_t index_of(uint32_t item)
{
    return (item % SECTOR - PAGE_ENTRIES) / ENTRY_SIZE;
}

static uint32_t sequence_of(const struct store *store, uint32_t page)
{
    return get32(store->flash + page + PAGE_SEQUENCE);
}

static bool page_is_used(const struct store *store, uint32_t page)
{
    const uint8_t *header = store->flash + page;
    uint32_t state = get32(header);
    return (state | (PAGE_ACTIVE ^ PAGE_FREEING)) == PAGE_ACTIVE &&
           get32(header + PAGE_CRC) == esp_crc32(header + PAGE_SEQUENCE, PAGE_CRC - PAGE_SEQUENCE);
}

static unsigned entry_state(const struct store *store, uint32_t item)
{
    uint32_t index = index_of(item);
    return store->flash[page_of(item) + PAGE_BITMAP + index / 4] >> 2 * (index % 4) & 3;
}

/* The head last, so that an item is whole when it appears. */
static void mark(const struct store *store, uint32_t item, unsigned span, unsigned state)
{
    for (uint32_t index = index_of(item) + span; index-- > index_of(item);) {
        uint8_t bits = (uint8_t)~((ENTRY_EMPTY ^ state) << 2 * (index % 4));
        nor_program(store->sim, page_of(item) + PAGE_BITMAP + index / 4, &bits, 1);
    }
}

static uint32_t item_crc(const uint8_t *item)
{
    uint8_t covered[ENTRY_SIZE - 4];
    memcpy(covered, item, AT_CRC);
    memcpy(covered + AT_CRC, item + AT_KEY, ENTRY_SIZE - AT_KEY);
    return esp_crc32(covered, sizeof covered);
}

static bool is_item(const struct store *store, uint32_t item)
{
    const uint8_t *raw = store->flash + item;
    return entry_state(store, item) == ENTRY_WRITTEN && get32(raw + AT_CRC) == item_crc(raw) &&
           raw[AT_SPAN] && index_of(item) + raw[AT_SPAN] <= ENTRIES;
}

/* The newest item with the namespace, chunk and key of `like`. */
static uint32_t find(const struct store *store, const uint8_t *like)
{
    uint32_t found = NOWHERE;
    for (uint32_t page = store->start; page < store->end; page += SECTOR) {
        if (!page_is_used(store, page) ||
            (found != NOWHERE && sequence_of(store, page) < sequence_of(store, page_of(found))))
            continue;
        for (uint32_t item = page + PAGE_ENTRIES; item < page + SECTOR; item += ENTRY_SIZE) {
            const uint8_t *raw = store->flash + item;
            if (raw[AT_SPACE] == like[AT_SPACE] && raw[AT_CHUNK] == like[AT_CHUNK] &&
                !strncmp((const char *)raw + AT_KEY, (const char *)like + AT_KEY, KEY_SIZE) &&
                is_item(store, item))
                found = item;
        }
    }
    return found;
}

struct pages {
    uint32_t oldest, newest, spare;
};

static struct pages survey(const struct store *store)
{
    struct pages pages = {NOWHERE, NOWHERE, NOWHERE};
    for (uint32_t page = store->start; page < store->end; page += SECTOR) {
        if (!page_is_used(store, page)) {
            pages.spare = MIN(pages.spare, page);
            continue;
        }
        if (pages.oldest == NOWHERE || sequence_of(store, page) < sequence_of(store, pages.oldest))
            pages.oldest = page;
        if (pages.newest == NOWHERE || sequence_of(store, page) > sequence_of(store, pages.newest))
            pages.newest = page;
    }
    return pages;
}

/* Writes after all that the page holds, torn entries included. False if there is no room. */
static bool append(const struct store *store, uint32_t page, const uint8_t *item)
{
    uint32_t size = item[AT_SPAN] * ENTRY_SIZE;
    uint32_t at = page + SECTOR;
    while (at > page + PAGE_ENTRIES && entry_state(store, at - ENTRY_SIZE) == ENTRY_EMPTY &&
           is_erased(store->flash + at - ENTRY_SIZE, ENTRY_SIZE))
        at -= ENTRY_SIZE;
    if (at + size > page + SECTOR || get32(store->flash + page) != PAGE_ACTIVE)
        return false;
    nor_program(store->sim, at, item, size);
    mark(store, at, item[AT_SPAN], ENTRY_WRITTEN);
    return true;
}

static void open_page(const struct store *store, struct pages pages)
{
    uint8_t header[ENTRY_SIZE];
    memset(header, 0xff, sizeof header);
    if (pages.newest != NOWHERE) {
        put32(header, PAGE_FULL);
        nor_program(store->sim, pages.newest, header, 4);
    }
    put32(header, PAGE_ACTIVE);
    put32(header + PAGE_SEQUENCE,
          pages.newest == NOWHERE ? 0 : sequence_of(store, pages.newest) + 1);
    header[PAGE_VERSION] = VERSION_2;
    put32(header + PAGE_CRC, esp_crc32(header + PAGE_SEQUENCE, PAGE_CRC - PAGE_SEQUENCE));
    if (!is_erased(store->flash + pages.spare, SECTOR))
        nor_erase(store->sim, pages.spare, SECTOR);
    nor_program(store->sim, pages.spare, header, sizeof header);
}

/* Moves what is live in the oldest page to the newest. After a power cut it carries on. */
static bool reclaim(const struct store *store, struct pages pages)
{
    for (uint32_t item = pages.oldest + PAGE_ENTRIES; item < pages.oldest + SECTOR;
         item += ENTRY_SIZE)
        if (is_item(store, item) && find(store, store->flash + item) == item &&
            !append(store, pages.newest, store->flash + item))
            return false;
    nor_erase(store->sim, pages.oldest, SECTOR);
    return true;
}

static bool put(const struct store *store, uint8_t *item)
{
    put32(item + AT_CRC, item_crc(item));
    for (uint32_t tries = 2 * (store->end - store->start) / SECTOR; tries; tries--) {
        struct pages pages = survey(store);
        if (pages.spare == NOWHERE) {
            if (!reclaim(store, pages))
                return false;
            continue;
        }
        uint32_t old = find(store, item);
        if (pages.newest != NOWHERE && append(store, pages.newest, item)) {
            if (old != NOWHERE)
                mark(store, old, store->flash[old + AT_SPAN], ENTRY_ERASED);
            return true;
        }
        open_page(store, pages);
    }
    return false;
}

static void begin_item(uint8_t *item, uint8_t space, uint8_t type, const char *key)
{
    memset(item, 0xff, ENTRY_SIZE);
    item[AT_SPACE] = space;
    item[AT_TYPE] = type;
    item[AT_SPAN] = 1;
    memset(item + AT_KEY, 0, KEY_SIZE);
    memcpy(item + AT_KEY, key, strnlen(key, KEY_SIZE - 1));
}

/* The number of the namespace, or 0. */
static uint8_t find_namespace(const struct store *store)
{
    uint8_t like[ENTRY_SIZE];
    begin_item(like, 0, TYPE_U8, NAMESPACE);
    uint32_t item = find(store, like);
    return item == NOWHERE ? 0 : store->flash[item + AT_DATA];
}

static uint8_t add_namespace(const struct store *store)
{
    uint8_t item[ENTRY_SIZE];
    uint8_t highest = 0;
    for (uint32_t at = store->start; at < store->end; at += ENTRY_SIZE)
        if (at % SECTOR >= PAGE_ENTRIES && is_item(store, at))
            highest = MAX(highest, store->flash[at + (store->flash[at] ? AT_SPACE : AT_DATA)]);
    begin_item(item, 0, TYPE_U8, NAMESPACE);
    item[AT_DATA] = highest + 1;
    return put(store, item) ? item[AT_DATA] : 0;
}

static void format_number(const uint8_t *raw, char out[LONGEST_VALUE + 1])
{
    unsigned unused = 64 - 8 * MIN(MAX(raw[AT_TYPE] & 0xfU, 1), 8);
    uint64_t bits = (get32(raw + AT_DATA) | (uint64_t)get32(raw + AT_DATA + 4) << 32) << unused;
    if (raw[AT_TYPE] & TYPE_SIGNED)
        snprintf(out, LONGEST_VALUE, "%lld", (long long)bits >> unused);
    else
        snprintf(out, LONGEST_VALUE, "%llu", (unsigned long long)bits >> unused);
}

void nvs_get(struct sim *sim, const char *key, char out[LONGEST_VALUE + 1])
{
    struct store store;
    uint8_t like[ENTRY_SIZE];
    *out = '\0';
    if (!open_store(sim, &store))
        return;
    begin_item(like, find_namespace(&store), 0, key);
    uint32_t item = like[AT_SPACE] ? find(&store, like) : NOWHERE;
    if (item == NOWHERE)
        return;
    const uint8_t *raw = store.flash + item;
    uint32_t size = get16(raw + AT_DATA);
    if (raw[AT_TYPE] < TYPE_STRING)
        format_number(raw, out);
    else if (raw[AT_TYPE] == TYPE_STRING && size <= (raw[AT_SPAN] - 1U) * ENTRY_SIZE &&
             get32(raw + AT_DATA_CRC) == esp_crc32(raw + ENTRY_SIZE, size))
        snprintf(out, LONGEST_VALUE + 1, "%.*s", (int)size, (const char *)raw + ENTRY_SIZE);
}

/* Only text that would read back the same is stored as a number. */
static bool is_int32(const char *text, int32_t *out)
{
    char again[16];
    *out = (int32_t)strtol(text, NULL, 10);
    snprintf(again, sizeof again, "%d", *out);
    return !strcmp(text, again);
}

bool nvs_set(struct sim *sim, const char *key, const char *text)
{
    struct store store;
    if (!open_store(sim, &store))
        return false;
    uint8_t space = find_namespace(&store);
    if (!space && !(space = add_namespace(&store)))
        return false;

    uint8_t item[LONGEST_VALUE + 2 * ENTRY_SIZE];
    int32_t number;
    memset(item, 0xff, sizeof item);
    if (is_int32(text, &number)) {
        begin_item(item, space, TYPE_I32, key);
        put32(item + AT_DATA, (uint32_t)number);
        return put(&store, item);
    }
    uint32_t size = (uint32_t)strlen(text) + 1;
    begin_item(item, space, TYPE_STRING, key);
    item[AT_SPAN] += howmany(size, ENTRY_SIZE);
    put16(item + AT_DATA, size);
    put32(item + AT_DATA_CRC, esp_crc32(text, size));
    memcpy(item + ENTRY_SIZE, text, size);
    return put(&store, item);
}
