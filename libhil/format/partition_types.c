/* The names of partition types and subtypes, from ESP-IDF's esp_partition.h. */
#include "base/buffer.h"
#include "base/util.h"
#include "format/partitions.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { TYPES = -1 };

#define OTA(slot) {HIL_PARTITION_APP, HIL_SUBTYPE_OTA_0 + (slot), "ota_" #slot}

/* clang-format off */
static const struct {
    int within; /* a type, or TYPES */
    uint8_t value;
    const char *name;
} names[] = {
    {TYPES, HIL_PARTITION_APP, "app"},
    {TYPES, HIL_PARTITION_DATA, "data"},
    {TYPES, HIL_PARTITION_BOOTLOADER, "bootloader"},
    {TYPES, HIL_PARTITION_TABLE, "partition_table"},

    {HIL_PARTITION_APP, HIL_SUBTYPE_FACTORY, "factory"},
    OTA(0), OTA(1), OTA(2), OTA(3), OTA(4), OTA(5), OTA(6), OTA(7),
    OTA(8), OTA(9), OTA(10), OTA(11), OTA(12), OTA(13), OTA(14), OTA(15),
    {HIL_PARTITION_APP, HIL_SUBTYPE_TEST, "test"},
    {HIL_PARTITION_APP, 0x30, "tee_0"},
    {HIL_PARTITION_APP, 0x31, "tee_1"},

    {HIL_PARTITION_DATA, HIL_SUBTYPE_OTADATA, "ota"},
    {HIL_PARTITION_DATA, 0x01, "phy"},
    {HIL_PARTITION_DATA, HIL_SUBTYPE_NVS, "nvs"},
    {HIL_PARTITION_DATA, HIL_SUBTYPE_COREDUMP, "coredump"},
    {HIL_PARTITION_DATA, 0x04, "nvs_keys"},
    {HIL_PARTITION_DATA, 0x05, "efuse"},
    {HIL_PARTITION_DATA, 0x06, "undefined"},
    {HIL_PARTITION_DATA, 0x80, "esphttpd"},
    {HIL_PARTITION_DATA, 0x81, "fat"},
    {HIL_PARTITION_DATA, 0x82, "spiffs"},
    {HIL_PARTITION_DATA, 0x83, "littlefs"},
    {HIL_PARTITION_DATA, 0x90, "tee_ota"},

    {HIL_PARTITION_BOOTLOADER, 0, "primary"},
    {HIL_PARTITION_BOOTLOADER, 1, "ota"},
    {HIL_PARTITION_BOOTLOADER, 2, "recovery"},
    {HIL_PARTITION_TABLE, 0, "primary"},
    {HIL_PARTITION_TABLE, 1, "ota"},
};
/* clang-format on */

static const char *name_of(int within, uint8_t value, char number[8])
{
    for (size_t i = 0; i < COUNT(names); i++)
        if (names[i].within == within && names[i].value == value)
            return names[i].name;
    snprintf(number, 8, "0x%02x", value);
    return number;
}

void hili_partitions_add(hil_partitions *table, const hil_partition *partition, unsigned line)
{
    hili_partition_row *row = &table->rows[table->count++];
    *row = (hili_partition_row){.partition = *partition, .line = line};
    memcpy(row->name, partition->name, strnlen(partition->name, HILI_PARTITION_NAME_MAX));
    row->partition.name = row->name;
    row->partition.type_name = name_of(TYPES, partition->type, row->type_name);
    row->partition.subtype_name = name_of(partition->type, partition->subtype, row->subtype_name);
}

hil_result hili_partition_type_parse(int type, const char *text, uint8_t *out, hil_error **error)
{
    uint64_t number;
    if (hil_number_parse(text, UINT8_MAX, &number, NULL) == HIL_OK) {
        *out = (uint8_t)number;
        return HIL_OK;
    }
    for (size_t i = 0; i < COUNT(names); i++)
        if (names[i].within == type && strcasecmp(names[i].name, text) == 0) {
            *out = names[i].value;
            return HIL_OK;
        }
    hili_buffer choices = {0};
    for (size_t i = 0; i < COUNT(names); i++)
        if (names[i].within == type)
            hili_buffer_printf(&choices, "%s, ", names[i].name);
    hil_result result = FAIL_USAGE(error, "unknown %s '%.64s'; the choices are %sor a number",
                                   type < 0 ? "type" : "subtype", text, hili_buffer_text(&choices));
    hili_buffer_free(&choices);
    return result;
}

bool hili_partition_is_primary(const hil_partition *partition)
{
    return (partition->type == HIL_PARTITION_BOOTLOADER ||
            partition->type == HIL_PARTITION_TABLE) &&
           partition->subtype == 0;
}
