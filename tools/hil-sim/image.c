/* Firmware images, as the ROM and the second-stage bootloader check them. */
#include "layout.h"

#include <string.h>

#define SEGMENT_HEADER 8U
#define NO_REVISION_LIMIT 0xffffU
#define HASH_TIME_PER_MIB (200 * MILLIS)

static enum image_problem read_segments(uint32_t limit, struct image *image)
{
    size_t count = image->data[HEADER_SEGMENTS];
    if (count > COUNT(image->segments))
        return IMAGE_BAD_SEGMENT;
    while (image->segment_count < count) {
        if (image->size + SEGMENT_HEADER > limit)
            return IMAGE_TOO_LONG;
        const uint8_t *header = image->data + image->size;
        struct segment segment = {image->size + SEGMENT_HEADER, get32(header), get32(header + 4)};
        image->segments[image->segment_count] = segment;
        if (segment.size % 4 || segment.size >= 16 * MIB)
            return IMAGE_BAD_SEGMENT;
        image->segment_count++;
        image->size = segment.offset + segment.size;
        if (image->size > limit)
            return IMAGE_TOO_LONG;
        const uint8_t *data = image->data + segment.offset;
        image->checksum = xor_bytes(image->checksum, data, segment.size);
        /* It starts the first segment; on the ESP8266, the second. */
        if (image->segment_count <= 2 && segment.size >= DESCRIPTION_END &&
            get32(data) == DESCRIPTION_MAGIC)
            image->description = data;
    }
    return IMAGE_VALID;
}

enum image_problem image_read(const struct sim *sim, uint32_t offset, uint32_t limit,
                              struct image *image)
{
    bool extended = sim->chip->family != FAMILY_ESP8266;
    offset &= sim->nor.size - 1;
    limit = MIN(limit, sim->nor.size - offset);
    *image = (struct image){.offset = offset,
                            .data = sim->nor.data + offset,
                            .size = extended ? HEADER_END : HEADER_SHORT_END,
                            .checksum = IMAGE_CHECKSUM_SEED};
    if (limit < HEADER_END || image->data[0] != IMAGE_MAGIC)
        return IMAGE_NO_MAGIC;
    enum image_problem problem = read_segments(limit, image);
    if (problem)
        return problem;
    uint32_t hashed = roundup(image->size + 1, 16);
    bool has_hash = extended && image->data[HEADER_HAS_HASH] == 1;
    image->size = hashed + (has_hash ? SHA256_SIZE : 0);
    if (image->size > limit)
        return IMAGE_TOO_LONG;
    image->stored_checksum = image->data[hashed - 1];
    if (image->checksum != image->stored_checksum)
        return IMAGE_BAD_CHECKSUM;
    if (!has_hash)
        return IMAGE_VALID;
    digest_sha256(image->data, hashed, image->hash);
    return memcmp(image->hash, image->data + hashed, SHA256_SIZE) ? IMAGE_BAD_HASH : IMAGE_VALID;
}

static bool suits_chip(struct sim *sim, const struct image *image)
{
    if (sim->chip->family == FAMILY_ESP8266)
        return true;
    uint32_t id = get16(image->data + HEADER_CHIP);
    uint32_t min = get16(image->data + HEADER_MIN_REVISION);
    uint32_t max = get16(image->data + HEADER_MAX_REVISION);
    uint32_t have = sim->config.revision;
    if (id != sim->chip->id) {
        uart_log(sim, 'E', "boot_comm: mismatch chip ID, expected %u, found %u", sim->chip->id, id);
        return false;
    }
    if (have >= min && (!max || max == NO_REVISION_LIMIT || have <= max))
        return true;
    uint32_t bound = have < min ? min : max;
    uart_log(sim, 'E', "boot_comm: chip revision check failed. Required %s v%u.%u, found v%u.%u.",
             have < min ? ">=" : "<=", bound / 100, bound % 100, have / 100, have % 100);
    return false;
}

static const char *segment_use(const struct chip *chip, uint32_t address)
{
    if (!address)
        return "";
    /* The windows onto flash are the only memory in their 16 MiB, but for the classic ESP32's. */
    if (chip->family == FAMILY_ESP32 || chip->irom >> 24 == chip->iram >> 24)
        return address - chip->irom < 3 * MIB || address - chip->drom < 4 * MIB ? "map" : "load";
    return address >> 24 == chip->irom >> 24 || address >> 24 == chip->drom >> 24 ? "map" : "load";
}

static void log_problem(struct sim *sim, enum image_problem problem, const struct image *image,
                        uint32_t limit)
{
    if (problem == IMAGE_NO_MAGIC)
        uart_log(sim, 'E',
                 "esp_image: image at 0x%x has invalid magic byte (nothing flashed here?)",
                 image->offset);
    else if (problem == IMAGE_BAD_SEGMENT && image->data[HEADER_SEGMENTS] > COUNT(image->segments))
        uart_log(sim, 'E', "esp_image: image at 0x%x segment count %u exceeds max 16",
                 image->offset, image->data[HEADER_SEGMENTS]);
    else if (problem == IMAGE_BAD_SEGMENT)
        uart_log(sim, 'E', "esp_image: invalid segment length 0x%x",
                 image->segments[image->segment_count].size);
    else if (problem == IMAGE_TOO_LONG)
        uart_log(sim, 'E', "esp_image: Image length %u doesn't fit in partition length %u",
                 image->size, limit);
    else if (problem == IMAGE_BAD_CHECKSUM)
        uart_log(sim, 'E', "esp_image: Checksum failed. Calculated 0x%x read 0x%x", image->checksum,
                 image->stored_checksum);
    else if (problem == IMAGE_BAD_HASH)
        uart_log(sim, 'E', "esp_image: Image hash failed - image is corrupt");
}

bool image_verify(struct sim *sim, const struct partition *slot, struct image *image)
{
    enum image_problem problem = image_read(sim, slot->offset, slot->size, image);
    if (problem != IMAGE_NO_MAGIC && !suits_chip(sim, image))
        return false;
    for (size_t i = 0; i < image->segment_count; i++) {
        const struct segment *segment = &image->segments[i];
        uart_log(sim, 'I', "esp_image: segment %zu: paddr=%08x vaddr=%08x size=%05xh (%6u) %s", i,
                 image->offset + segment->offset, segment->address, segment->size, segment->size,
                 segment_use(sim->chip, segment->address));
        cpu_work(sim, segment->size * HASH_TIME_PER_MIB / MIB);
    }
    log_problem(sim, problem, image, slot->size);
    return problem == IMAGE_VALID;
}

const uint8_t *image_find(const struct image *image, const char *text)
{
    return memmem(image->data, image->size, text, strlen(text));
}

uint32_t image_flash_size(const struct chip *chip, unsigned code)
{
    static const uint32_t esp8266[16] = {512 * KIB, 256 * KIB, MIB, 2 * MIB, 4 * MIB,
                                         2 * MIB,   4 * MIB,   0,   8 * MIB, 16 * MIB};
    if (chip->family == FAMILY_ESP8266)
        return esp8266[code];
    return code < 8 ? MIB << code : 0;
}
