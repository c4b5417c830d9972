#include "esp/stub.h"
#include "base/io.h"
#include "base/json.h"
#include "base/util.h"
#include <jansson.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_MAX = 1 << 20, RAM_BLOCK = 0x1800 };

static bool decode(const json_t *text, hili_buffer *into)
{
    const char *digits = json_string_value(text);
    size_t length = json_string_length(text);
    if (!digits || length % 4 || !hili_buffer_reserve(into, length))
        return false;
    int size = EVP_DecodeBlock(into->data, (const unsigned char *)digits, (int)length);
    for (size_t i = 1; i <= 2 && size > 0 && digits[length - i] == '='; i++)
        size--;
    into->size = (size_t)MAX(size, 0);
    return size >= 0;
}

static bool read_address(const json_t *root, const char *key, uint32_t *out)
{
    json_int_t value = json_integer_value(json_object_get(root, key));
    *out = (uint32_t)value;
    return value > 0 && value <= UINT32_MAX;
}

static bool parse(const json_t *root, hili_stub *stub)
{
    const json_t *data = json_object_get(root, "data");
    return read_address(root, "entry", &stub->entry) &&
           read_address(root, "text_start", &stub->segments[0].address) &&
           decode(json_object_get(root, "text"), &stub->segments[0].bytes) &&
           stub->segments[0].bytes.size &&
           (!data || (read_address(root, "data_start", &stub->segments[1].address) &&
                      decode(data, &stub->segments[1].bytes)));
}

hil_result hili_stub_load(const char *folder, const char *name, hili_stub *stub, hil_error **error)
{
    TRY(hili_stub_search(folder, name, &stub->path, error));
    if (!stub->path)
        return HIL_OK;
    hili_buffer file = {0};
    hil_result result = hili_file_read(stub->path, FILE_MAX, &file, error);
    json_t *root = NULL;
    if (result == HIL_OK)
        result = hili_json_parse(file.data, file.size, 0, NULL, &root, error);
    if (result == HIL_OK && !parse(root, stub))
        result = stub->segments[0].bytes.failed || stub->segments[1].bytes.failed
                     ? FAIL_MEMORY(error)
                     : FAIL_USAGE(error,
                                  "%s is not a flasher stub; reinstall esptool, or pass --no-stub",
                                  stub->path);
    json_decref(root);
    hili_buffer_free(&file);
    return result;
}

void hili_stub_free(hili_stub *stub)
{
    free(stub->path);
    stub->path = NULL;
    for (size_t i = 0; i < COUNT(stub->segments); i++)
        hili_buffer_free(&stub->segments[i].bytes);
}

static hil_result upload_segment(hili_link *link, uint32_t address, const hili_buffer *bytes,
                                 uint32_t block, hil_error **error)
{
    uint32_t size = (uint32_t)bytes->size, count = (size + block - 1) / block;
    hili_request begin = {.opcode = HILI_MEM_BEGIN, HILI_WORDS(size, count, block, address)};
    TRY(hili_link_command(link, &begin, NULL, error));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = MIN(block, size - i * block);
        hili_request data = {.opcode = HILI_MEM_DATA,
                             HILI_WORDS(length, i, 0, 0),
                             .data = bytes->data + (size_t)i * block,
                             .size = length};
        TRY(hili_link_command(link, &data, NULL, error));
    }
    return HIL_OK;
}

hil_result hili_stub_upload(const hili_stub *stub, hili_link *link, uint32_t block_limit,
                            hil_error **error)
{
    for (size_t i = 0; i < COUNT(stub->segments); i++)
        if (stub->segments[i].bytes.size)
            TRY(upload_segment(link, stub->segments[i].address, &stub->segments[i].bytes,
                               MIN(block_limit, RAM_BLOCK), error));
    return HIL_OK;
}

static hil_result await_greeting(hili_link *link, bool *out, hil_error **error)
{
    enum { REPLY_AND_GREETING = 14 + 6 };
    uint64_t from = hili_link_offset(link);
    hil_time until = hil_now() + link->latency + 200 * HIL_MS;
    bool complete;
    /* The ROM's reply may be cut short by the stub's start, so only the greeting counts. */
    do {
        TRY(hili_link_next_frame(link, hil_now() + 2 * HIL_MS, &complete, error));
        *out = complete && link->frame.size == 4 && !memcmp(link->frame.data, "OHAI", 4);
    } while (!*out && hil_now() < until &&
             (complete || hili_link_offset(link) - from < REPLY_AND_GREETING));
    return HIL_OK;
}

hil_result hili_stub_run(const hili_stub *stub, hili_link *link, hil_error **error)
{
    /* A stub that speeds up the chip's clock greets at the ROM's first rate, not at its last. */
    const uint32_t rates[] = {HILI_ESP_ROM_BAUD, hili_link_baud(link)};
    hili_request jump = {.opcode = HILI_MEM_END, HILI_WORDS(0, stub->entry)};
    bool running;
    TRY(hili_link_send(link, &jump, error));
    TRY(await_greeting(link, &running, error));
    for (size_t i = 0; !running && i < COUNT(rates); i++) {
        TRY(hili_link_set_baud(link, rates[i], error));
        TRY(hili_link_sync(link, 400 * HIL_MS, &running, error));
        running &= link->stub;
    }
    if (!running)
        return FAIL(error, HIL_ERR_TIMEOUT, HIL_BLAME_RIG, "the stub did not start");
    link->stub = true;
    link->status_size = 2;
    return HIL_OK;
}
