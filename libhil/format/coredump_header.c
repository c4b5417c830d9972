/* The header and the checksum around a core dump. */
#include "base/util.h"
#include "format/coredump.h"

#include <string.h>
#include <zlib.h>

typedef struct layout {
    uint16_t version;
    uint8_t header_size;
    uint8_t revision_at; /* 0 if the header lacks it */
    bool elf, sha256;
} layout;

static const layout layouts[] = {
    {0x001, 16, 0, false, false}, {0x002, 20, 0, false, false}, {0x003, 24, 20, false, false},
    {0x100, 20, 0, true, false},  {0x101, 20, 0, true, true},   {0x102, 24, 20, true, false},
    {0x103, 24, 20, true, true},  {0x104, 12, 8, true, true},
};

static const layout *layout_of(uint16_t version)
{
    for (size_t i = 0; i < COUNT(layouts); i++)
        if (layouts[i].version == version)
            return &layouts[i];
    return NULL;
}

static bool checksum_holds(const layout *format, const uint8_t *data, size_t covered)
{
    if (!format->sha256)
        return crc32_z(0, data, covered) == hili_le32(data + covered);
    uint8_t digest[HILI_SHA256_SIZE];
    hili_format_sha256(data, covered, digest);
    return memcmp(digest, data + covered, sizeof digest) == 0;
}

hil_result hili_coredump_unwrap(hil_coredump *dump, const uint8_t *data, size_t size,
                                hil_error **error)
{
    if (size < 8)
        return FAIL_USAGE(error, "the core dump is cut short: it has %zu bytes", size);
    hil_coredump_info *info = &dump->info;
    info->version = hili_le32(data + 4);
    info->chip = hil_chip_by_id((int)(info->version >> 16));
    const layout *format = layout_of((uint16_t)info->version);
    if (!format || !info->chip)
        return FAIL(
            error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
            "core dump version 0x%08x is unknown: the dump is damaged, encrypted, or from a "
            "newer chip or ESP-IDF",
            info->version);
    uint32_t total = hili_le32(data);
    uint32_t checksum_size = format->sha256 ? HILI_SHA256_SIZE : 4;
    if (total > size || total < format->header_size + checksum_size)
        return FAIL_USAGE(
            error, "the core dump is cut short or has lost lines: it has %zu of its %u bytes", size,
            total);
    info->checksum = format->sha256 ? "sha256" : "crc32";
    if (!checksum_holds(format, data, total - checksum_size))
        return FAIL_USAGE(error, "the core dump is corrupt: its %s checksum does not match",
                          info->checksum);
    info->revision = format->revision_at ? hili_le16(data + format->revision_at) : -1;
    hili_span body = {0, total - checksum_size - format->header_size, data + format->header_size};
    if (format->elf)
        hili_buffer_add(&dump->core, body.data, body.size);
    else
        TRY(hili_coredump_convert(dump, data, body, format->version > 1 ? hili_le32(data + 16) : 0,
                                  error));
    return dump->core.failed ? FAIL_MEMORY(error) : HIL_OK;
}
