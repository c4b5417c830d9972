#include "esp/transfer.h"
#include "base/util.h"
#include <string.h>

enum { STUB_BLOCK = 0x4000, ROM_BLOCK = 0x1000, BASIC_ROM_BLOCK = 0x400 };
/* Loaders inflate into a buffer of this size, and program it when it is full. */
enum { INFLATE_BUFFER = 32 << 10 };
enum { SECTORS_PER_BLOCK = HILI_ESP_ERASE_BLOCK / HILI_ESP_SECTOR };

void hili_run_set(hili_run *run, int part, const uint8_t *data, uint32_t size)
{
    run->parts[part].data = data;
    run->parts[part].size = size;
    if (size)
        hili_format_md5(data, size, run->parts[part].digest);
}

uint32_t hili_run_size(const hili_run *run)
{
    return (run->parts[0].size + run->parts[1].size + run->parts[2].size + 3) & ~3u;
}

void hili_run_copy(const hili_run *run, uint32_t from, uint32_t size, uint8_t *into)
{
    for (size_t i = 0; i < COUNT(run->parts); i++) {
        uint32_t skip = MIN(from, run->parts[i].size),
                 length = MIN(size, run->parts[i].size - skip);
        if (length)
            memcpy(into, run->parts[i].data + skip, length);
        from -= skip;
        into += length;
        size -= length;
    }
    memset(into, 0xFF, size);
}

static bool is_basic_rom(const hil_esp *esp)
{
    return !esp->link.stub && hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM);
}

static hil_result send_begin(hil_esp *esp, hili_opcode opcode, uint32_t offset, uint32_t size,
                             uint32_t count, uint32_t block, hil_error **error)
{
    hili_link *link = &esp->link;
    /* A ROM erases everything before it answers, and a stub at most one block. */
    uint32_t erased = link->stub ? MIN(size, HILI_ESP_ERASE_BLOCK) : size;
    hili_request request = {.opcode = opcode,
                            HILI_WORDS(size, count, block, offset, 0),
                            .work = hili_link_flash_time(link, erased)};
    /* The last word, "do not encrypt", is unknown to the oldest ROMs and stubs. */
    if (link->stub || hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM | HILI_QUIRK_FIRST_ESP32))
        request.word_count--;
    return hili_link_command(link, &request, NULL, error);
}

hil_result hili_esp_flash_begin(hil_esp *esp, hili_opcode opcode, uint32_t offset, uint32_t size,
                                uint32_t count, uint32_t block, hil_error **error)
{
    if (!is_basic_rom(esp))
        return send_begin(esp, opcode, offset, size, count, block, error);
    /* The ESP8266's ROM counts the sectors in the first 64 KiB block twice. So it cannot erase a
     * short, odd number of them, except as two ranges that overlap. */
    uint32_t wanted = (size + HILI_ESP_SECTOR - 1) / HILI_ESP_SECTOR;
    uint32_t head = SECTORS_PER_BLOCK - offset / HILI_ESP_SECTOR % SECTORS_PER_BLOCK;
    uint32_t asked = wanted >= 2 * head ? wanted - head : MAX(wanted / 2, MIN(wanted, 1));
    if (wanted < 2 * head && wanted % 2 && wanted > 1)
        TRY(send_begin(esp, opcode, offset + (wanted - 2) * HILI_ESP_SECTOR, HILI_ESP_SECTOR, 0,
                       block, error));
    return send_begin(esp, opcode, offset, asked * HILI_ESP_SECTOR, count, block, error);
}

/* Sends one block, which the chip turns into about `effect` bytes of flash. */
static hil_result send_block(hil_esp *esp, hili_opcode opcode, uint32_t sequence,
                             const uint8_t *data, uint32_t size, uint32_t effect, hil_error **error)
{
    hili_link *link = &esp->link;
    hil_time work = hili_link_flash_time(link, effect);
    /* A stub answers first and works afterwards. */
    hili_request request = {.opcode = opcode,
                            HILI_WORDS(size, sequence, 0, 0),
                            .data = data,
                            .size = size,
                            .work = link->stub ? 0 : work};
    esp->report.bytes_sent += size;
    TRY(hili_link_command(link, &request, NULL, error));
    link->backlog = link->stub ? work : 0;
    return HIL_OK;
}

static hil_result send_plain(hil_esp *esp, const hili_run *run, uint32_t block, uint32_t *blocks,
                             hil_error **error)
{
    uint8_t data[STUB_BLOCK];
    uint32_t size = hili_run_size(run), count = (size + block - 1) / block;
    TRY(hili_esp_flash_begin(esp, HILI_FLASH_BEGIN, run->offset, size, count, block, error));
    for (uint32_t done = 0; done < size; ++*blocks) {
        uint32_t length = is_basic_rom(esp) ? block : MIN(block, size - done);
        hili_run_copy(run, done, length, data);
        TRY(send_block(esp, HILI_FLASH_DATA, *blocks, data, length, length, error));
        done += length;
        hili_esp_progress(esp, HIL_ESP_WRITING, MIN(done, run->parts[HILI_RUN_BODY].size));
    }
    return HIL_OK;
}

static hil_result send_packed(hil_esp *esp, const hili_run *run, const hili_packed *packed,
                              uint32_t block, uint32_t *blocks, hil_error **error)
{
    uint32_t size = hili_run_size(run), count = (packed->size + block - 1) / block;
    TRY(hili_esp_flash_begin(esp, HILI_FLASH_DEFL_BEGIN, run->offset, size, count, block, error));
    for (uint32_t sent = 0, done = 0; sent < packed->size; ++*blocks) {
        uint32_t length = MIN(block, packed->size - sent);
        uint32_t reach = packed->reach[(sent + length - 1) / HILI_PACKED_STEP];
        TRY(send_block(esp, HILI_FLASH_DEFL_DATA, *blocks, packed->data + sent, length,
                       MIN(reach - done + INFLATE_BUFFER, size), error));
        sent += length;
        done = reach;
        hili_esp_progress(esp, HIL_ESP_WRITING, MIN(done, run->parts[HILI_RUN_BODY].size));
    }
    return HIL_OK;
}

hil_result hili_esp_transfer(hil_esp *esp, hil_esp_job *job, const hili_run *run, uint32_t *blocks,
                             hil_error **error)
{
    bool stub = esp->link.stub;
    uint32_t block = stub ? STUB_BLOCK : is_basic_rom(esp) ? BASIC_ROM_BLOCK : ROM_BLOCK;
    block = MIN(block, hili_esp_block_limit(esp));
    /* The first ESP32's ROM would program up to 32 KiB of leftovers after a compressed run. */
    bool compress =
        esp->config->compress && !esp->info.secure_download &&
        (stub || !hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM | HILI_QUIRK_FIRST_ESP32));
    const hili_packed *packed = NULL;
    *blocks = 0;
    if (compress)
        TRY(hili_job_pack(job, run, &packed, error));
    hil_time started = hil_now();
    hil_result result = packed ? send_packed(esp, run, packed, block, blocks, error)
                               : send_plain(esp, run, block, blocks, error);
    esp->report.write_time += hil_now() - started;
    return result;
}

hil_result hili_esp_end_transfer(hil_esp *esp, const hili_run *run, hil_error **error)
{
    /* A ROM would leave its loader, and does not compare the size with the data anyway. */
    if (!esp->link.stub)
        return HIL_OK;
    const hili_request stay = {
        .opcode = esp->config->compress ? HILI_FLASH_DEFL_END : HILI_FLASH_END, HILI_WORDS(1)};
    hili_reply first, second;
    TRY(hili_link_ask(&esp->link, &stay, &first, error));
    if (!first.failed)
        return HIL_OK;
    /* Noise can fake one refusal. */
    TRY(hili_link_ask(&esp->link, &stay, &second, error));
    if (!second.failed || second.code != first.code)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "a damaged end of the transfer");
    return FAIL(error, HIL_ERR_UNVERIFIED, HIL_BLAME_RIG,
                "%s: the stub expects more data than was announced, so noise has altered a command "
                "and the flash after 0x%x may have been erased; check the cable and flash the "
                "whole board again",
                hili_esp_name(esp), run->offset + hili_run_size(run));
}
