/* What is kept in flash. Checksums are mended first, so that changes reach the code behind them. */
#include "format/hex.h"
#include "fuzz/target.h"
#include <hil/format.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { PAGE = 4096, ITEM = 32 };

static hil_result check_plan(hil_plan *plan, hili_buffer *report, hil_error **error)
{
    char *text;
    TRY(hil_plan_check(plan, HIL_ALLOW_EFUSES | HIL_ALLOW_ANY_IMAGE, error));
    TRY(fuzz_add_text(report, hil_plan_to_json(plan, &text, error), &text));
    for (size_t i = 0; hil_plan_get_image(plan, i); i++) {
        const hil_image *image = hil_plan_get_image(plan, i)->image;
        TRY(fuzz_add_text(report, hil_image_to_json(image, &text, error), &text));
    }
    void *rewritten = NULL;
    size_t size = 0;
    TRY(hil_plan_rewrite(plan, 0, 0, &rewritten, &size, error));
    hili_buffer_add(report, rewritten, size);
    free(rewritten);
    /* Only a bootloader may be at offset 0, so a refusal here is a result like any other. */
    hil_result strict = hil_plan_check(plan, 0, NULL);
    hili_buffer_printf(report, "%s", hil_result_name(strict));
    return strict == HIL_ERR_NO_MEMORY ? FAIL_MEMORY(error) : HIL_OK;
}

hil_result fuzz_image(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    hil_plan *plan;
    TRY(hil_plan_new(&plan, error));
    hil_result result = hil_plan_set_flash_mode(plan, "qio", error);
    if (result == HIL_OK)
        result = hil_plan_add_bytes(plan, 0, data, size, "image", error);
    if (result == HIL_OK)
        result = check_plan(plan, report, error);
    hil_plan_free(plan);
    return result;
}

/* What we write, a bootloader takes, and it holds as many partitions. */
static hil_result write_table(const hil_partitions *table, hil_error **error)
{
    void *binary;
    size_t size;
    hil_partitions *again = NULL;
    TRY(hil_partitions_to_binary(table, &binary, &size, error));
    hil_result result = hil_partitions_parse_flash(binary, size, &again, error);
    MUST(result == HIL_ERR_NO_MEMORY ||
         (result == HIL_OK && hil_partitions_count(again) == hil_partitions_count(table)));
    hil_partitions_free(again);
    free(binary);
    return result;
}

hil_result fuzz_partitions(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    hil_partitions *table;
    char *text;
    TRY(hil_partitions_parse(data, size, 0, &table, error));
    hil_result result = fuzz_add_text(report, hil_partitions_to_csv(table, &text, error), &text);
    if (result == HIL_OK)
        result = fuzz_add_text(report, hil_partitions_to_json(table, &text, error), &text);
    if (result == HIL_OK)
        result = write_table(table, error);
    hil_partitions_free(table);
    return result;
}

/* Whatever otadata holds, the slot that is selected is the one that boots. */
static hil_result select_slots(const hil_partitions *table, const uint8_t *data, size_t size,
                               hili_buffer *report, hil_error **error)
{
    for (size_t i = 1; i < hil_partitions_count(table); i++) {
        const hil_partition *slot = hil_partitions_get(table, i);
        void *next;
        size_t next_size;
        TRY(hil_otadata_select(table, data, size, slot->name, HIL_OTA_NEW, &next, &next_size,
                               error));
        MUST(hil_otadata_boot_choice(table, next, next_size, 0) == slot);
        free(next);
        const hil_partition *choice = hil_otadata_boot_choice(table, data, size, (unsigned)i - 1);
        hili_buffer_printf(report, "%s ", choice ? choice->name : "none");
    }
    return HIL_OK;
}

hil_result fuzz_otadata(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    static const char csv[] = "o,data,ota,,8K\nf,app,factory,,64K\na,app,ota_0,,64K\n"
                              "b,app,ota_1,,64K\nc,app,ota_2,,64K\n";
    for (uint8_t *entry = data; size <= 64 && entry + ITEM <= data + size; entry += ITEM)
        if (entry[4] != 0) /* a byte of the label, which nothing reads */
            hili_put_le32(entry + 28, (uint32_t)crc32(UINT32_MAX, entry, 4));
    hil_partitions *table;
    TRY(hil_partitions_parse(csv, strlen(csv), 0, &table, error));
    hil_result result = select_slots(table, data, size, report, error);
    hil_partitions_free(table);
    return result;
}

static void mend_page(uint8_t *page)
{
    hili_put_le32(page + 28, (uint32_t)crc32(UINT32_MAX, page + 4, 24));
    for (uint8_t *item = page + 64; item < page + PAGE && item[2] != 0xff;
         item += (size_t)MAX(item[2], 1) * ITEM) {
        size_t size = hili_le16(item + 24);
        if (item[2] > 1 && size <= (size_t)(page + PAGE - item) - ITEM)
            hili_put_le32(item + 28, (uint32_t)crc32_z(UINT32_MAX, item + ITEM, size));
        hili_put_le32(item + 4, (uint32_t)crc32(crc32(UINT32_MAX, item, 4), item + 8, 24));
    }
}

/* The last page is filled up as erased. */
hil_result fuzz_nvs(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    size_t whole = (size / PAGE + 1) * PAGE;
    uint8_t *pages = malloc(whole);
    if (!pages)
        return FAIL_MEMORY(error);
    memcpy(memset(pages, 0xff, whole), data, size);
    for (size_t at = 0; at < size; at += PAGE)
        mend_page(pages + at);
    hil_nvs *nvs = NULL;
    char *text;
    hil_result result = hil_nvs_parse(pages, whole, &nvs, error);
    free(pages);
    if (result == HIL_OK)
        result = fuzz_add_text(report, hil_nvs_to_json(nvs, &text, error), &text);
    hil_nvs_free(nvs);
    return result;
}

/* Replaces each "??" with the checksum of the digits since the last colon. */
static void mend_records(uint8_t *text, size_t size)
{
    unsigned sum = 0;
    for (size_t at = 0; at + 1 < size; at++) {
        if (text[at] == ':' || text[at] < '0') {
            sum = 0;
        } else if (text[at] == '?') {
            text[at++] = "0123456789ABCDEF"[-sum >> 4 & 15];
            text[at] = "0123456789ABCDEF"[-sum & 15];
        } else {
            sum += (unsigned)strtoul((char[]){(char)text[at], (char)text[at + 1], 0}, NULL, 16);
            at++;
        }
    }
}

hil_result fuzz_hex(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    mend_records(data, size);
    hili_hex_file file = {0};
    bool probed;
    TRY(hili_hex_probe(data, size, &probed, error));
    hili_buffer_printf(report, "%d ", probed);
    hil_result result = hili_hex_parse(data, size, &file, error);
    for (size_t i = 0; result == HIL_OK && i < file.count; i++) {
        const hili_hex_run *run = &file.runs[i];
        MUST(i == 0 || (uint64_t)run[-1].address + run[-1].bytes.size < run->address);
        hili_buffer_printf(report, "%x:", run->address);
        hili_buffer_add(report, run->bytes.data, run->bytes.size);
    }
    hili_hex_free(&file);
    return result;
}

hil_result fuzz_coredump(uint8_t *data, size_t size, hili_buffer *report, hil_error **error)
{
    if (size >= 8 && data[3] == 0) {
        hili_put_le32(data, (uint32_t)size);
        hili_put_le32(data + size - 4, (uint32_t)crc32_z(0, data, size - 4));
    }
    hil_coredump *dump;
    char *text;
    TRY(hil_coredump_parse(data, size, 0, &dump, error));
    MUST(hil_coredump_get_info(dump)->task_count > 0);
    hil_result result = fuzz_add_text(report, hil_coredump_to_json(dump, &text, error), &text);
    if (result == HIL_OK)
        result = fuzz_add_text(report, hil_coredump_to_text(dump, &text, error), &text);
    hil_coredump_free(dump);
    return result;
}
