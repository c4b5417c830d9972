/* From an NVS partition's items to its keys and values. */
#include "base/io.h"
#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include "format/nvs_pages.h"
#include "format/partitions.h"

#include <hil/format/nvs.h>
#include <hil/format/plan.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef char name[HILI_NVS_KEY_SIZE + 1];

typedef struct value {
    hil_nvs_entry entry;
    name key;
    uint8_t type;
    hili_buffer bytes;
} value;

struct hil_nvs {
    value *values;
    size_t count, damaged;
    name spaces[UINT8_MAX + 1];
};

/* A number's low digit is its size in bytes. */
enum { SIGNED = 0x10, FLOAT = 0x24, DOUBLE = 0x28 };

static const char *const type_names[UINT8_MAX + 1] = {
    [0x01] = "u8",
    [0x02] = "u16",
    [0x04] = "u32",
    [0x08] = "u64",
    [0x11] = "i8",
    [0x12] = "i16",
    [0x14] = "i32",
    [0x18] = "i64",
    [FLOAT] = "float",
    [DOUBLE] = "double",
    [HILI_NVS_STRING] = "string",
    [HILI_NVS_BLOB] = "blob",
    [HILI_NVS_BLOB_INDEX] = "blob",
};

static void read_number(const uint8_t *item, hil_nvs_entry *entry)
{
    uint8_t type = item[HILI_NVS_TYPE];
    uint32_t low = hili_le32(item + HILI_NVS_VALUE);
    uint64_t sign = 1ULL << (8 * (type & 0xF) - 1);
    uint64_t bits =
        ((uint64_t)hili_le32(item + HILI_NVS_VALUE + 4) << 32 | low) & (sign | (sign - 1));
    if (type == FLOAT) {
        float real;
        memcpy(&real, &low, sizeof real);
        entry->real_value = real;
    } else if (type == DOUBLE) {
        memcpy(&entry->real_value, &bits, sizeof bits);
    } else if (type & SIGNED) {
        entry->signed_value = (int64_t)((bits ^ sign) - sign);
    } else {
        entry->unsigned_value = bits;
    }
}

static void add_contents(const uint8_t *item, hili_buffer *into)
{
    size_t size = hili_le16(item + HILI_NVS_VALUE);
    const uint8_t *data = item + HILI_NVS_ITEM_SIZE;
    hili_buffer_add(into, data,
                    item[HILI_NVS_TYPE] == HILI_NVS_STRING ? strnlen((const char *)data, size)
                                                           : size);
}

/* An index gives a blob's size, how many chunks it has, and the number of the first. */
static bool join_chunks(const uint8_t *index, const hili_nvs_item *items, size_t count,
                        hili_buffer *into)
{
    const uint8_t *chunks[UINT8_MAX + 1] = {0};
    for (size_t i = count; i-- > 0;)
        if (items[i].bytes[HILI_NVS_TYPE] == HILI_NVS_BLOB_CHUNK)
            chunks[items[i].bytes[HILI_NVS_CHUNK]] = items[i].bytes;
    for (unsigned i = 0; i < index[HILI_NVS_VALUE + 4]; i++) {
        const uint8_t *chunk = chunks[(uint8_t)(index[HILI_NVS_VALUE + 5] + i)];
        if (!chunk)
            return false;
        add_contents(chunk, into);
    }
    return into->failed || into->size == hili_le32(index + HILI_NVS_VALUE);
}

/* Adds the newest whole value among the items of one key. A power cut can leave two. */
static hil_result add_key(hil_nvs *nvs, const hili_nvs_item *items, size_t count, hil_error **error)
{
    for (size_t i = 0, tries = 0; i < count && tries < 2; i++) {
        const uint8_t *item = items[i].bytes;
        uint8_t type = item[HILI_NVS_TYPE];
        if (type == HILI_NVS_BLOB_CHUNK)
            continue;
        tries++;
        value found = {{.space = nvs->spaces[item[HILI_NVS_SPACE]], .type = type_names[type]},
                       .type = type};
        memcpy(found.key, item + HILI_NVS_KEY, HILI_NVS_KEY_SIZE);
        if (!found.entry.type || !*found.entry.space ||
            (type == HILI_NVS_BLOB_INDEX && !join_chunks(item, items, count, &found.bytes))) {
            hili_buffer_free(&found.bytes);
            nvs->damaged++;
            continue;
        }
        if (type == HILI_NVS_STRING || type == HILI_NVS_BLOB)
            add_contents(item, &found.bytes);
        else if (type != HILI_NVS_BLOB_INDEX)
            read_number(item, &found.entry);
        value *kept =
            found.bytes.failed ? NULL : hili_array_push(&nvs->values, &nvs->count, sizeof found);
        if (!kept) {
            hili_buffer_free(&found.bytes);
            return FAIL_MEMORY(error);
        }
        *kept = found;
        break;
    }
    return HIL_OK;
}

static hil_result read_values(hil_nvs *nvs, const hili_nvs_items *found, hil_error **error)
{
    nvs->damaged = found->damaged;
    for (size_t first = 0, end = 0; first < found->count; first = end) {
        const uint8_t *item = found->items[first].bytes;
        while (end < found->count && hili_nvs_compare(item, found->items[end].bytes) == 0)
            end++;
        /* Namespace 0, which sorts first, gives the others' numbers. */
        if (item[HILI_NVS_SPACE] == 0)
            memcpy(nvs->spaces[item[HILI_NVS_VALUE]], item + HILI_NVS_KEY, HILI_NVS_KEY_SIZE);
        else
            TRY(add_key(nvs, found->items + first, end - first, error));
    }
    for (size_t i = 0; i < nvs->count; i++) {
        value *kept = &nvs->values[i];
        kept->entry.key = kept->key;
        kept->entry.data = (const uint8_t *)hili_buffer_text(&kept->bytes);
        kept->entry.size = kept->bytes.size;
    }
    return HIL_OK;
}

hil_result hil_nvs_parse(const void *data, size_t size, hil_nvs **out, hil_error **error)
{
    const uint8_t *bytes = data;
    TRY(hili_partition_in_flash(&bytes, &size, HIL_SUBTYPE_NVS, "nvs", error));
    hil_nvs *nvs = calloc(1, sizeof *nvs);
    if (!nvs)
        return FAIL_MEMORY(error);
    hili_nvs_items found = {0};
    hil_result result = hili_nvs_read_pages(bytes, size, &found, error);
    if (result == HIL_OK)
        result = read_values(nvs, &found, error);
    free(found.items);
    if (result == HIL_OK)
        *out = nvs;
    else
        hil_nvs_free(nvs);
    return result;
}

hil_result hil_nvs_load(const char *path, hil_nvs **out, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HIL_FLASH_MAX, &bytes, error);
    if (result == HIL_OK) {
        result = hil_nvs_parse(bytes.data, bytes.size, out, error);
        if (result != HIL_OK)
            hil_error_prefix(error, "%s", path);
    }
    hili_buffer_free(&bytes);
    return result;
}

void hil_nvs_free(hil_nvs *nvs)
{
    if (!nvs)
        return;
    for (size_t i = 0; i < nvs->count; i++)
        hili_buffer_free(&nvs->values[i].bytes);
    free(nvs->values);
    free(nvs);
}

size_t hil_nvs_count(const hil_nvs *nvs)
{
    return nvs->count;
}

const hil_nvs_entry *hil_nvs_get(const hil_nvs *nvs, size_t index)
{
    return index < nvs->count ? &nvs->values[index].entry : NULL;
}

const hil_nvs_entry *hil_nvs_find(const hil_nvs *nvs, const char *space, const char *key)
{
    for (size_t i = 0; i < nvs->count; i++) {
        const hil_nvs_entry *entry = &nvs->values[i].entry;
        if (strcmp(entry->space, space) == 0 && strcmp(entry->key, key) == 0)
            return entry;
    }
    return NULL;
}

size_t hil_nvs_damaged(const hil_nvs *nvs)
{
    return nvs->damaged;
}

static json_t *blob_json(const hil_nvs_entry *entry)
{
    char *hex = malloc(2 * entry->size + 1);
    if (hex)
        hili_hex(hex, entry->data, entry->size);
    json_t *text = json_string(hex);
    free(hex);
    return text;
}

static json_t *value_json(const value *kept)
{
    const hil_nvs_entry *entry = &kept->entry;
    if (kept->type == HILI_NVS_STRING)
        return hili_json_bytes(entry->data, entry->size);
    if (kept->type >= HILI_NVS_BLOB)
        return blob_json(entry);
    if (kept->type >= FLOAT)
        return isfinite(entry->real_value) ? json_real(entry->real_value)
                                           : json_sprintf("%f", entry->real_value);
    if (entry->unsigned_value > INT64_MAX)
        return json_sprintf("%llu", (unsigned long long)entry->unsigned_value);
    return json_integer(kept->type & SIGNED ? entry->signed_value
                                            : (json_int_t)entry->unsigned_value);
}

hil_result hil_nvs_to_json(const hil_nvs *nvs, char **out_text, hil_error **error)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < nvs->count; i++) {
        const hil_nvs_entry *entry = &nvs->values[i].entry;
        hili_json_push(&entries, json_pack("{sososs so}", "namespace", hili_json_text(entry->space),
                                           "key", hili_json_text(entry->key), "type", entry->type,
                                           "value", value_json(&nvs->values[i])));
    }
    return hili_json_finish(
        json_pack("{sIso}", "damaged", (json_int_t)nvs->damaged, "entries", entries), out_text,
        error);
}
