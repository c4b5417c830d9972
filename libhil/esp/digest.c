/* The chip's MD5 of its flash, which is the only proof of what the flash holds. */
#include "base/util.h"
#include "esp/session.h"
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

/* From this many failures on, the link is taken to be noisy. */
enum { NOISY = 2 };

bool hili_esp_can_see(const hil_esp *esp)
{
    return !esp->info.secure_download &&
           (esp->link.stub || !hili_esp_has_quirk(esp, HILI_QUIRK_BASIC_ROM));
}

const char *hili_esp_why_blind(const hil_esp *esp)
{
    return esp->info.secure_download
               ? "in secure download mode the ROM neither reads nor hashes the flash"
               : "the ESP8266's ROM neither reads nor hashes the flash without esptool's stub";
}

/* Stubs give 16 bytes, and ROMs 32 hex digits. */
static bool decode(const hili_reply *reply, uint8_t out[HILI_MD5_SIZE])
{
    if (reply->size == HILI_MD5_SIZE)
        memcpy(out, reply->body, HILI_MD5_SIZE);
    if (reply->size != 2 * (size_t)HILI_MD5_SIZE)
        return reply->size == HILI_MD5_SIZE;
    for (size_t i = 0; i < HILI_MD5_SIZE; i++) {
        int high = OPENSSL_hexchar2int(reply->body[2 * i]);
        int low = OPENSSL_hexchar2int(reply->body[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        out[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

static hil_result ask(hil_esp *esp, uint32_t offset, uint32_t size, uint8_t out[HILI_MD5_SIZE],
                      hil_error **error)
{
    hili_request request = {.opcode = HILI_SPI_FLASH_MD5,
                            HILI_WORDS(offset, size, 0, 0),
                            .work = hili_link_digest_time(&esp->link, size)};
    hili_reply reply;
    hil_time started = hil_now();
    hil_result result = hili_link_command(&esp->link, &request, &reply, error);
    esp->report.digest_time += hil_now() - started;
    if (result == HIL_OK && !decode(&reply, out))
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "a damaged digest");
    return result;
}

static hil_result ask_again(hil_esp *esp, uint32_t offset, uint32_t size,
                            const uint8_t first[HILI_MD5_SIZE], hil_error **error)
{
    uint8_t second[HILI_MD5_SIZE];
    TRY(ask(esp, offset, size, second, error));
    if (memcmp(first, second, HILI_MD5_SIZE) != 0)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "two digests of 0x%x to 0x%x differ",
                    offset, offset + size);
    return HIL_OK;
}

hil_result hili_esp_digest(hil_esp *esp, uint32_t offset, uint32_t size, uint8_t out[HILI_MD5_SIZE],
                           hil_error **error)
{
    /* No checksum covers the range or the answer, and one blank range hashes like another. */
    TRY(ask(esp, offset, size, out, error));
    return esp->failures < NOISY ? HIL_OK : ask_again(esp, offset, size, out, error);
}

hil_result hili_esp_baseline(hil_esp *esp, uint32_t offset, uint32_t size,
                             uint8_t out[HILI_MD5_SIZE], hil_error **error)
{
    TRY(ask(esp, offset, size, out, error));
    return ask_again(esp, offset, size, out, error);
}

hil_result hili_esp_confirm(hil_esp *esp, uint32_t offset, uint32_t size,
                            const uint8_t digest[HILI_MD5_SIZE], bool *out, hil_error **error)
{
    uint8_t found[HILI_MD5_SIZE];
    TRY(hili_esp_digest(esp, offset, size, found, error));
    *out = !memcmp(found, digest, HILI_MD5_SIZE);
    return *out || esp->failures >= NOISY ? HIL_OK : ask_again(esp, offset, size, found, error);
}

hil_result hili_esp_blank_digest(uint32_t size, uint8_t out[HILI_MD5_SIZE], hil_error **error)
{
    uint8_t *blank = malloc(size);
    if (!blank)
        return FAIL_MEMORY(error);
    hili_format_md5(memset(blank, 0xFF, size), size, out);
    free(blank);
    return HIL_OK;
}
