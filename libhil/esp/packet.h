/* The loader's packets and their SLIP framing, on bytes alone. */
#ifndef HILI_ESP_PACKET_H
#define HILI_ESP_PACKET_H

#include "base/buffer.h"

enum { HILI_ESP_SECTOR = 4096, HILI_ESP_ERASE_BLOCK = 65536, HILI_SLIP_END = 0xC0 };

typedef enum hili_opcode {
    HILI_FLASH_BEGIN = 0x02,
    HILI_FLASH_DATA = 0x03,
    HILI_FLASH_END = 0x04,
    HILI_MEM_BEGIN = 0x05,
    HILI_MEM_END = 0x06,
    HILI_MEM_DATA = 0x07,
    HILI_SYNC = 0x08,
    HILI_WRITE_REG = 0x09,
    HILI_READ_REG = 0x0A,
    HILI_SPI_SET_PARAMS = 0x0B,
    HILI_SPI_ATTACH = 0x0D,
    HILI_READ_FLASH_SLOW = 0x0E,
    HILI_CHANGE_BAUDRATE = 0x0F,
    HILI_FLASH_DEFL_BEGIN = 0x10,
    HILI_FLASH_DEFL_DATA = 0x11,
    HILI_FLASH_DEFL_END = 0x12,
    HILI_SPI_FLASH_MD5 = 0x13,
    HILI_GET_SECURITY_INFO = 0x14,
    HILI_ERASE_FLASH = 0xD0,
    HILI_ERASE_REGION = 0xD1,
    HILI_READ_FLASH = 0xD2,
    HILI_RUN_USER_CODE = 0xD3,
} hili_opcode;

const char *hili_opcode_name(hili_opcode opcode);

typedef struct hili_request {
    hili_opcode opcode;
    const uint32_t *words;
    size_t word_count;
    const uint8_t *data; /* follows the words, and is all that the checksum covers */
    size_t size;
    hil_time work; /* how long the chip may be busy with it */
} hili_request;

/* Initialises a request's `words` and `word_count`. */
#define HILI_WORDS(...)                                                                            \
    .words = (const uint32_t[]){__VA_ARGS__},                                                      \
    .word_count = sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

void hili_packet_add_request(hili_buffer *into, const hili_request *request);
/* A frame with no header, as READ_FLASH wants for its running total. */
void hili_packet_add_word(hili_buffer *into, uint32_t word);

/* Starts zeroed. Whatever lies between two delimiters is a frame, so that one lost delimiter does
 * not turn every later frame inside out. */
typedef struct hili_frame {
    uint8_t data[HILI_ESP_SECTOR];
    size_t size;
    bool escaped, damaged, complete;
} hili_frame;

/* Takes bytes until a frame that is not empty is complete, and returns how many it took. */
size_t hili_frame_feed(hili_frame *frame, const uint8_t *bytes, size_t size);

enum { HILI_ROM_INVALID_COMMAND = 0x05 };

typedef struct hili_reply {
    uint8_t opcode;
    uint32_t value;
    const uint8_t *body; /* in the frame */
    size_t size;
    bool failed;
    uint8_t code; /* why */
} hili_reply;

/* False if the frame is no reply. `status_size` is 4 for the ROMs of the ESP32 family, else 2. */
bool hili_reply_parse(const hili_frame *frame, size_t status_size, hili_reply *out);

#endif
