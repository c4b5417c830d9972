#include "esp/packet.h"
#include "base/util.h"

enum { ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD };
enum { HEADER_SIZE = 8, CHECKSUM_SEED = 0xEF, FIRST_STUB_CODE = 0xC0 };

const char *hili_opcode_name(hili_opcode opcode)
{
    switch (opcode) {
    case HILI_FLASH_BEGIN: return "FLASH_BEGIN";
    case HILI_FLASH_DATA: return "FLASH_DATA";
    case HILI_FLASH_END: return "FLASH_END";
    case HILI_MEM_BEGIN: return "MEM_BEGIN";
    case HILI_MEM_END: return "MEM_END";
    case HILI_MEM_DATA: return "MEM_DATA";
    case HILI_SYNC: return "SYNC";
    case HILI_WRITE_REG: return "WRITE_REG";
    case HILI_READ_REG: return "READ_REG";
    case HILI_SPI_SET_PARAMS: return "SPI_SET_PARAMS";
    case HILI_SPI_ATTACH: return "SPI_ATTACH";
    case HILI_READ_FLASH_SLOW: return "READ_FLASH_SLOW";
    case HILI_CHANGE_BAUDRATE: return "CHANGE_BAUDRATE";
    case HILI_FLASH_DEFL_BEGIN: return "FLASH_DEFL_BEGIN";
    case HILI_FLASH_DEFL_DATA: return "FLASH_DEFL_DATA";
    case HILI_FLASH_DEFL_END: return "FLASH_DEFL_END";
    case HILI_SPI_FLASH_MD5: return "SPI_FLASH_MD5";
    case HILI_GET_SECURITY_INFO: return "GET_SECURITY_INFO";
    case HILI_ERASE_FLASH: return "ERASE_FLASH";
    case HILI_ERASE_REGION: return "ERASE_REGION";
    case HILI_READ_FLASH: return "READ_FLASH";
    case HILI_RUN_USER_CODE: return "RUN_USER_CODE";
    }
    return "a command";
}

static void add_delimiter(hili_buffer *into)
{
    hili_buffer_add(into, &(uint8_t){HILI_SLIP_END}, 1);
}

static void add_escaped(hili_buffer *into, const uint8_t *data, size_t size)
{
    if (!hili_buffer_reserve(into, 2 * size))
        return;
    uint8_t *next = into->data + into->size;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == HILI_SLIP_END || data[i] == ESCAPE) {
            *next++ = ESCAPE;
            *next++ = data[i] == ESCAPE ? ESCAPED_ESCAPE : ESCAPED_END;
        } else {
            *next++ = data[i];
        }
    }
    into->size = (size_t)(next - into->data);
}

static void add_word(hili_buffer *into, uint32_t word)
{
    uint8_t bytes[4];
    hili_put_le32(bytes, word);
    add_escaped(into, bytes, sizeof bytes);
}

void hili_packet_add_request(hili_buffer *into, const hili_request *request)
{
    uint8_t checksum = CHECKSUM_SEED;
    for (size_t i = 0; i < request->size; i++)
        checksum ^= request->data[i];
    uint32_t body_size = (uint32_t)(4 * request->word_count + request->size);

    add_delimiter(into);
    add_word(into, body_size << 16 | (uint32_t)request->opcode << 8);
    add_word(into, request->size ? checksum : 0);
    for (size_t i = 0; i < request->word_count; i++)
        add_word(into, request->words[i]);
    add_escaped(into, request->data, request->size);
    add_delimiter(into);
}

void hili_packet_add_word(hili_buffer *into, uint32_t word)
{
    add_delimiter(into);
    add_word(into, word);
    add_delimiter(into);
}

static void take_byte(hili_frame *frame, uint8_t byte)
{
    if (frame->escaped) {
        frame->escaped = false;
        frame->damaged |= byte != ESCAPED_END && byte != ESCAPED_ESCAPE;
        byte = byte == ESCAPED_END ? HILI_SLIP_END : ESCAPE;
    } else if (byte == ESCAPE) {
        frame->escaped = true;
        return;
    }
    if (frame->size < sizeof frame->data)
        frame->data[frame->size++] = byte;
    else
        frame->damaged = true;
}

size_t hili_frame_feed(hili_frame *frame, const uint8_t *bytes, size_t size)
{
    if (frame->complete) {
        frame->size = 0;
        frame->escaped = frame->damaged = frame->complete = false;
    }
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != HILI_SLIP_END) {
            take_byte(frame, bytes[i]);
        } else if (frame->size || frame->escaped) {
            frame->damaged |= frame->escaped;
            frame->complete = true;
            return i + 1;
        }
    }
    return size;
}

bool hili_reply_parse(const hili_frame *frame, size_t status_size, hili_reply *out)
{
    /* The size field is not consulted: the legacy stub gets it wrong in two replies. */
    if (frame->damaged || frame->size < HEADER_SIZE + status_size || frame->data[0] != 1)
        return false;
    const uint8_t *status = frame->data + frame->size - status_size;
    *out = (hili_reply){
        .opcode = frame->data[1],
        .value = hili_le32(frame->data + 4),
        .body = frame->data + HEADER_SIZE,
        .size = frame->size - HEADER_SIZE - status_size,
        .failed = status[0] != 0,
        /* Stubs put their code where the ROMs put a 1. */
        .code = status[0] >= FIRST_STUB_CODE ? status[0] : status[1],
    };
    return true;
}
