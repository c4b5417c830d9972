/* Seeded damage to sound files, for the sanitizers. Checksums are mended afterwards, so that the
 * damage reaches the code behind them. */
#include "base/buffer.h"
#include "base/util.h"
#include "format/hex.h"
#include "unit.h"

#include <hil/format.h>
#include <stdlib.h>
#include <zlib.h>

enum { ROUNDS = 3000 };

typedef hil_result (*reader)(uint8_t *data, size_t size, hil_error **error);

static uint32_t next(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

/* Damages only the first `reach` bytes, and shortens every eighth copy. */
static void survives(const void *sound, size_t size, size_t reach, reader read)
{
    static const uint8_t telling[] = {0, 1, 0x7F, 0x80, 0xFF, ',', '"', '\n'};
    uint32_t seed = 1;
    unsigned refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        size_t kept = round % 8 == 7 ? 1 + next(&seed) % size : size;
        uint8_t *copy = malloc(kept);
        assert_non_null(copy);
        memcpy(copy, sound, kept);
        for (int i = 0; i < round % 5; i++) {
            size_t at = next(&seed) % MIN(kept, reach);
            copy[at] = i % 2 ? (uint8_t)next(&seed) : telling[next(&seed) % COUNT(telling)];
        }
        hil_error *error = NULL;
        hil_result result = read(copy, kept, &error);
        assert_int_equal(hil_error_code(error), result);
        assert_int_equal(hil_error_blame(error),
                         result == HIL_OK ? HIL_BLAME_NONE : HIL_BLAME_USAGE);
        assert_true(round > 0 || result == HIL_OK);
        refused += result != HIL_OK;
        hil_error_free(error);
        free(copy);
    }
    assert_true(refused > 0);
}

static void add_words(hili_buffer *into, const uint32_t *words, size_t size)
{
    for (size_t i = 0; i < size / 4; i++) {
        uint8_t bytes[4];
        hili_put_le32(bytes, words[i]);
        hili_buffer_add(into, bytes, sizeof bytes);
    }
}

static hil_result read_plan(uint8_t *data, size_t size, hil_error **error)
{
    hil_plan *plan;
    TRY(hil_plan_new(&plan, error));
    hil_plan_add_bytes(plan, 0x10000, data, size, "image", error);
    void *rewritten = NULL;
    char *json = NULL;
    if (hil_plan_check(plan, 0, error) == HIL_OK)
        hil_image_rewrite(data, size, "qio", NULL, NULL, &rewritten, &size, error);
    if (hil_plan_get_image(plan, 0))
        hil_image_to_json(hil_plan_get_image(plan, 0)->image, &json, error);
    free(json);
    free(rewritten);
    hil_plan_free(plan);
    return hil_error_code(*error);
}

static void a_damaged_image_is_read_within_its_bounds(void **state)
{
    (void)state;
    const uint32_t words[76] = {
        0x200201E9, 0x40380000, 0xEE, 5,          0,
        0,          0x3FC80000, 256,  0xABCD5432, [75] = (0xEFU ^ 0xAB ^ 0xCD ^ 0x54 ^ 0x32) << 24};
    hili_buffer image = {0};
    add_words(&image, words, sizeof words);
    survives(image.data, image.size, 64, read_plan);
    hili_buffer_free(&image);
}

static hil_result read_table(uint8_t *data, size_t size, hil_error **error)
{
    hil_partitions *table;
    TRY(hil_partitions_parse(data, size, 0, &table, error));
    char *csv = NULL;
    hil_result result = hil_partitions_to_csv(table, &csv, error);
    assert_null(hil_otadata_boot_choice(table, data, size, 20));
    free(csv);
    hil_partitions_free(table);
    return result;
}

static void a_damaged_table_is_read_within_its_bounds(void **state)
{
    (void)state;
    static const char csv[] = "Name,Type,SubType,Offset,Size\n\"o\",data,ota,,8K # c\n"
                              "a,app,ota_0,0x10000,-2M,encrypted\n";
    survives(csv, strlen(csv), SIZE_MAX, read_table);
    const uint32_t words[16] = {0x100050AA, 0x10000, 0x10000, 'a', [8] = UINT32_MAX};
    hili_buffer binary = {0};
    add_words(&binary, words, sizeof words);
    survives(binary.data, binary.size, SIZE_MAX, read_table);
    hili_buffer_free(&binary);
}

static hil_result read_hex(uint8_t *data, size_t size, hil_error **error)
{
    hili_hex_file file = {0};
    hil_result result = hili_hex_parse(data, size, &file, error);
    hili_hex_free(&file);
    return result;
}

static void damaged_hex_is_read_within_its_bounds(void **state)
{
    (void)state;
    static const char text[] = ":020002000304F5\n:020000000102FB\n:01001000AA45\n:00000001FF\n";
    survives(text, strlen(text), SIZE_MAX, read_hex);
}

static hil_result read_dump(uint8_t *data, size_t size, hil_error **error)
{
    if (size >= 8 && data[3] == 0) {
        hili_put_le32(data, (uint32_t)size);
        hili_put_le32(data + size - 4, (uint32_t)crc32_z(0, data, size - 4));
    }
    hil_coredump *dump;
    TRY(hil_coredump_parse(data, size, 0, &dump, error));
    char *json = NULL;
    hil_result result = hil_coredump_to_json(dump, &json, error);
    free(json);
    hil_coredump_free(dump);
    return result;
}

static void damage_dump(uint32_t chip)
{
    enum { TASK = 0x3FC90000, STACK = 0x3FC80000 };
    const uint32_t header[] = {0, chip << 16 | 3, 1, 96, 0, 3, TASK, STACK, STACK + 192};
    const uint32_t memory[73] = {STACK,      [12] = STACK, 'a',        [24] = 1,
                                 0x42000010, 0x20,         0x82000020, STACK + 160};
    hili_buffer raw = {0};
    add_words(&raw, header, sizeof header);
    add_words(&raw, memory, sizeof memory);
    survives(raw.data, raw.size, SIZE_MAX, read_dump);

    /* The same dump in the ELF format. */
    hil_coredump *dump = NULL;
    void *core = NULL;
    size_t size = 0;
    assert_int_equal(read_dump(raw.data, raw.size, NULL), HIL_OK);
    assert_int_equal(hil_coredump_parse(raw.data, raw.size, 0, &dump, NULL), HIL_OK);
    assert_int_equal(hil_coredump_to_core(dump, &core, &size, NULL), HIL_OK);
    raw.size = 24;
    hili_put_le32(raw.data + 4, chip << 16 | 0x102);
    hili_buffer_add(&raw, core, size);
    hili_buffer_add(&raw, "crc.", 4);
    survives(raw.data, raw.size, 320, read_dump);
    free(core);
    hil_coredump_free(dump);
    hili_buffer_free(&raw);
}

static void a_damaged_core_dump_is_read_within_its_bounds(void **state)
{
    (void)state;
    damage_dump((uint32_t)hil_chip_by_name("esp32c3")->id);
    damage_dump((uint32_t)hil_chip_by_name("esp32s3")->id);
}

static hil_result read_nvs(uint8_t *data, size_t size, hil_error **error)
{
    for (uint8_t *item = data + 64; item + 32 <= data + MIN(size, 256U); item += 32)
        hili_put_le32(item + 4, (uint32_t)crc32(crc32(UINT32_MAX, item, 4), item + 8, 24));
    if (size >= 32)
        hili_put_le32(data + 28, (uint32_t)crc32(UINT32_MAX, data + 4, 24));
    hil_nvs *nvs;
    TRY(hil_nvs_parse(data, size, &nvs, error));
    const hil_nvs_entry *blob = hil_nvs_find(nvs, "s", "b");
    assert_true(!blob || blob->data[blob->size] == '\0');
    char *json = NULL;
    hil_result result = hil_nvs_to_json(nvs, &json, error);
    free(json);
    hil_nvs_free(nvs);
    return result;
}

static void damaged_nvs_is_read_within_its_bounds(void **state)
{
    (void)state;
    /* A namespace, a number, and a blob of one byte with its index. */
    const uint32_t words[1024] = {0xFFFFFFFE,
                                  0,
                                  0xFE,
                                  [8] = 0xFFFFFEAA,
                                  [16] = 0xFF010100,
                                  0,
                                  's',
                                  [22] = 1,
                                  [24] = 0xFF011801,
                                  0,
                                  'n',
                                  [30] = 7,
                                  [32] = 0x00024201,
                                  0,
                                  'b',
                                  [38] = 1,
                                  (uint32_t)crc32(UINT32_MAX, (const Bytef *)"x", 1),
                                  'x',
                                  [48] = 0xFF014801,
                                  0,
                                  'b',
                                  [54] = 1,
                                  1};
    hili_buffer page = {0};
    add_words(&page, words, sizeof words);
    survives(page.data, page.size, 224, read_nvs);

    hil_nvs *nvs = NULL;
    assert_int_equal(read_nvs(page.data, page.size, NULL), HIL_OK);
    assert_int_equal(hil_nvs_parse(page.data, page.size, &nvs, NULL), HIL_OK);
    assert_string_equal((const char *)hil_nvs_find(nvs, "s", "b")->data, "x");
    assert_int_equal(hil_nvs_find(nvs, "s", "n")->signed_value, 7);
    hil_nvs_free(nvs);
    hili_buffer_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_image_is_read_within_its_bounds),
        cmocka_unit_test(a_damaged_table_is_read_within_its_bounds),
        cmocka_unit_test(damaged_hex_is_read_within_its_bounds),
        cmocka_unit_test(a_damaged_core_dump_is_read_within_its_bounds),
        cmocka_unit_test(damaged_nvs_is_read_within_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
