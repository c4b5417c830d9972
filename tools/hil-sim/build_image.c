/* Images and partition tables that are valid in form, with filler in place of code. */
#include "build.h"

#include <stdlib.h>

#define MODE_DIO 2
#define NO_WP_PIN 0xee
#define BOOTLOADER_FILLER (16 * KIB)
#define BOOTLOADER_DESCRIPTION 80U
#define LARGEST_SEGMENT (8 * MIB)

/* Half of the words repeat a recent one, which makes it deflate about as far as code does. */
static void add_filler(struct bytes *out, size_t size, uint64_t *state)
{
    size_t start = out->size;
    for (size_t done = 0; done < size; done += 4) {
        uint32_t choice = random_next(state);
        size_t back = 4 + 4 * (size_t)(choice >> 8 & 0x3f);
        bool repeat = choice % 8 < 5 && back <= done;
        bytes_add32(out, repeat ? get32(out->data + start + done - back) : random_next(state));
    }
}

static void add_text(struct bytes *out, const char *text)
{
    bytes_add(out, text, strlen(text) + 1);
}

static void put_text(uint8_t *field, const char *text)
{
    memcpy(field, text, strlen(text) + 1);
}

struct writer {
    struct bytes image;
    uint8_t checksum;
};

static struct writer begin_image(const struct build *build, uint32_t entry)
{
    struct writer writer = {.checksum = IMAGE_CHECKSUM_SEED};
    uint8_t header[HEADER_END] = {IMAGE_MAGIC, [HEADER_MODE] = MODE_DIO,
                                  [HEADER_WP_PIN] = NO_WP_PIN, [HEADER_HAS_HASH] = 1};
    header[HEADER_SIZE_SPEED] = (uint8_t)(build->size_code << 4);
    put32(header + HEADER_ENTRY, entry);
    put16(header + HEADER_CHIP, build->chip->id);
    put16(header + HEADER_MAX_REVISION, UINT16_MAX);
    bytes_add(&writer.image, header,
              build->chip->family == FAMILY_ESP8266 ? HEADER_SHORT_END : HEADER_END);
    return writer;
}

/* Empties `data`. */
static void add_segment(struct writer *writer, uint32_t address, struct bytes *data)
{
    bytes_add(data, NULL, -data->size % 4);
    writer->image.data[HEADER_SEGMENTS]++;
    writer->checksum = xor_bytes(writer->checksum, data->data, data->size);
    bytes_add32(&writer->image, address);
    bytes_add32(&writer->image, (uint32_t)data->size);
    bytes_add(&writer->image, data->data, data->size);
    free(data->data);
    *data = (struct bytes){0};
}

static struct bytes end_image(const struct build *build, struct writer *writer)
{
    struct bytes *image = &writer->image;
    bytes_add(image, NULL, 15 - image->size % 16);
    bytes_add(image, &writer->checksum, 1);
    if (build->chip->family != FAMILY_ESP8266) {
        uint8_t hash[SHA256_SIZE];
        digest_sha256(image->data, image->size, hash);
        bytes_add(image, hash, sizeof hash);
    }
    return *image;
}

/* Where the next segment's data is mapped: an address and its offset agree within 64 KiB. */
static uint32_t mapped_at(const struct writer *writer, uint32_t window)
{
    return window + (uint32_t)(writer->image.size + 8) % BLOCK;
}

static void add_description(const struct build *build, struct bytes *out)
{
    uint8_t description[DESCRIPTION_END] = {0};
    put32(description, DESCRIPTION_MAGIC);
    put_text(description + DESCRIPTION_VERSION, build->version);
    put_text(description + DESCRIPTION_PROJECT, build->project);
    put_text(description + DESCRIPTION_TIME, "00:00:00");
    put_text(description + DESCRIPTION_DATE, "Jan  1 2026");
    put_text(description + DESCRIPTION_IDF, TEXT_OF_MADE_IDF);
    memcpy(description + DESCRIPTION_ELF_SHA256, build->elf_sha256, SHA256_SIZE);
    bytes_add(out, description, sizeof description);
}

struct bytes build_app(const struct build *build)
{
    struct writer writer = begin_image(build, MAIN_TASK_ADDRESS(build->chip));
    struct bytes data = {0};
    add_description(build, &data);
    add_text(&data, TEXT_OF_APP_TAG);
    add_text(&data, TEXT_OF_APP_LOG);
    if (build->script.data) {
        bytes_add(&data, TEXT_OF_SCRIPT, strlen(TEXT_OF_SCRIPT));
        add_text(&data, (const char *)build->script.data);
    }
    add_segment(&writer, mapped_at(&writer, build->chip->drom), &data);

    /* What the header of a segment and the image's trailer take. */
    const size_t overhead = 8 + 16 + SHA256_SIZE;
    uint64_t state = build->seed;
    do {
        size_t left = build->size - MIN(build->size, writer.image.size + overhead);
        add_filler(&data, MIN(MAX(left & ~(size_t)3, 4), LARGEST_SEGMENT), &state);
        add_segment(&writer, mapped_at(&writer, build->chip->irom), &data);
    } while (writer.image.size + overhead + 4 <= build->size);
    return end_image(build, &writer);
}

struct bytes build_bootloader(const struct build *build)
{
    struct writer writer = begin_image(build, build->chip->iram);
    struct bytes data = {0};
    uint8_t description[BOOTLOADER_DESCRIPTION] = {BOOTLOADER_DESCRIPTION_MAGIC, [4] = 1};
    put_text(description + BOOTLOADER_DESCRIPTION_IDF, TEXT_OF_MADE_IDF);
    bytes_add(&data, description, sizeof description);
    add_text(&data, TEXT_OF_BOOT_LOG);
    if (build->rollback)
        add_text(&data, TEXT_OF_ROLLBACK);
    add_filler(&data, BOOTLOADER_FILLER, &(uint64_t){0});
    add_segment(&writer, build->chip->iram, &data);
    return end_image(build, &writer);
}

struct bytes build_table(const struct table *table)
{
    struct bytes out = {0};
    bytes_add(&out, NULL, TABLE_SIZE);
    uint8_t *raw = out.data;
    for (size_t i = 0; i < table->count; i++, raw += ENTRY_SIZE) {
        const struct partition *entry = &table->entries[i];
        put16(raw, ENTRY_MAGIC);
        raw[2] = entry->type;
        raw[3] = entry->subtype;
        put32(raw + 4, entry->offset);
        put32(raw + 8, entry->size);
        put_text(raw + 12, entry->name);
    }
    size_t used = (size_t)(raw - out.data);
    memset(raw, 0xff, TABLE_SIZE - used);
    put16(raw, ENTRY_MD5_MAGIC);
    digest_md5(out.data, used, raw + 16);
    return out;
}
