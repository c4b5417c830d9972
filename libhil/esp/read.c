/* Reading flash. Each piece is hashed first, which checks it and spares reading a blank one. */
#include "base/util.h"
#include "esp/session.h"
#include <stdlib.h>
#include <string.h>

enum { STUB_PIECE = 64 << 10, ROM_PIECE = 4 << 10, ROM_PACKET = 64, STUB_WINDOW = 64 };

typedef struct reading {
    uint32_t offset, size, done;
    uint8_t *data;
} reading;

static hil_result damaged(uint32_t offset, hil_error **error)
{
    return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "damaged data while reading 0x%x", offset);
}

static hil_result read_by_rom(hili_link *link, uint32_t offset, uint32_t size, uint8_t *into,
                              hil_error **error)
{
    for (uint32_t done = 0; done < size;) {
        /* Whole words, all within the flash. */
        uint32_t start = (offset + done) & ~(ROM_PACKET - 1u), skip = offset + done - start;
        uint32_t length = MIN(size - done, ROM_PACKET - skip);
        hili_request request = {.opcode = HILI_READ_FLASH_SLOW, HILI_WORDS(start, ROM_PACKET)};
        hili_reply reply;
        TRY(hili_link_command(link, &request, &reply, error));
        if (reply.size != ROM_PACKET)
            return damaged(start, error);
        memcpy(into + done, reply.body + skip, length);
        done += length;
    }
    return HIL_OK;
}

static hil_result read_by_stub(hili_link *link, uint32_t offset, uint32_t size, uint8_t *into,
                               hil_error **error)
{
    hili_request request = {.opcode = HILI_READ_FLASH,
                            HILI_WORDS(offset, size, HILI_ESP_SECTOR, STUB_WINDOW)};
    TRY(hili_link_command(link, &request, NULL, error));
    for (uint32_t done = 0; done < size;) {
        uint32_t length = MIN(size - done, HILI_ESP_SECTOR);
        TRY(hili_link_receive(link, length, link->reply_timeout, "READ_FLASH", error));
        if (link->frame.damaged || link->frame.size != length)
            return damaged(offset + done, error);
        memcpy(into + done, link->frame.data, length);
        done += length;
        TRY(hili_link_send_word(link, done, error));
    }
    /* The stub's closing digest would match even if noise had changed the address. */
    return hili_link_receive(link, HILI_MD5_SIZE, link->reply_timeout, "READ_FLASH", error);
}

hil_result hili_esp_fetch(hil_esp *esp, uint32_t offset, uint32_t size, uint8_t *into,
                          hil_error **error)
{
    uint8_t expected[HILI_MD5_SIZE], found[HILI_MD5_SIZE];
    TRY(hili_esp_digest(esp, offset, size, expected, error));
    hili_format_md5(memset(into, 0xFF, size), size, found);
    if (memcmp(found, expected, sizeof found) != 0) {
        TRY((esp->link.stub ? read_by_stub : read_by_rom)(&esp->link, offset, size, into, error));
        hili_format_md5(into, size, found);
    }
    return memcmp(found, expected, sizeof found) ? damaged(offset, error) : HIL_OK;
}

static hil_result read_rest(hil_esp *esp, void *state, hil_error **error)
{
    reading *self = state;
    if (!hili_esp_can_see(esp))
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE, "%s: cannot read: %s",
                    hili_esp_name(esp), hili_esp_why_blind(esp));
    TRY(hili_esp_check_range(esp, "the range to read", self->offset, self->size, error));
    if (!self->data && !(self->data = malloc(MAX(self->size, 1))))
        return FAIL_MEMORY(error);
    while (self->done < self->size) {
        uint32_t piece = MIN(esp->link.stub ? STUB_PIECE : ROM_PIECE, esp->span_limit);
        piece = MIN(piece, self->size - self->done);
        TRY(hili_esp_fetch(esp, self->offset + self->done, piece, self->data + self->done, error));
        self->done += piece;
        esp->stalls = 0;
        hili_esp_progress(esp, HIL_ESP_READING, self->done);
    }
    return HIL_OK;
}

hil_result hil_esp_read(hil_esp *esp, uint32_t offset, uint32_t size, void **out_data,
                        size_t *out_size, hil_deadline deadline, hil_error **error)
{
    reading self = {.offset = offset, .size = size};
    hili_esp_begin(esp, deadline);
    esp->total = size;
    hil_result result = hili_esp_persist(esp, read_rest, &self, error);
    if (result != HIL_OK) {
        free(self.data);
        return result;
    }
    *out_data = self.data;
    *out_size = size;
    return HIL_OK;
}
