/* What the ROM loader and the stubs have in common: framing, replies and inflation. */
#ifndef SIM_LOADER_H
#define SIM_LOADER_H

#include "sim.h"

#include <zlib.h>

#define SLIP_END 0xc0
#define HEADER_SIZE 8U
#define DATA_PREFIX 16U
#define FRAME_CAPACITY (0x4000U + 0x100U)
#define WINDOW 0x8000U
#define SYNC_REPLIES 8

enum opcode {
    OP_FLASH_BEGIN = 0x02,
    OP_FLASH_DATA = 0x03,
    OP_FLASH_END = 0x04,
    OP_MEM_BEGIN = 0x05,
    OP_MEM_END = 0x06,
    OP_MEM_DATA = 0x07,
    OP_SYNC = 0x08,
    OP_WRITE_REG = 0x09,
    OP_READ_REG = 0x0a,
    OP_SPI_SET_PARAMS = 0x0b,
    OP_SPI_ATTACH = 0x0d,
    OP_READ_FLASH_SLOW = 0x0e,
    OP_CHANGE_BAUDRATE = 0x0f,
    OP_DEFL_BEGIN = 0x10,
    OP_DEFL_DATA = 0x11,
    OP_DEFL_END = 0x12,
    OP_FLASH_MD5 = 0x13,
    OP_SECURITY_INFO = 0x14,
    OP_ERASE_FLASH = 0xd0,
    OP_ERASE_REGION = 0xd1,
    OP_READ_FLASH = 0xd2,
    OP_RUN_USER_CODE = 0xd3,
};

enum loader_kind { LOADER_ROM, LOADER_STUB_1, LOADER_STUB_2 };
enum inflation { INFLATE_MORE, INFLATE_DONE, INFLATE_BAD_STREAM, INFLATE_BAD_ADLER };

/* All of it is cleared when a loader starts. */
struct session {
    enum loader_kind kind;
    /* Old bytes stay in these, and show through a short command. The legacy stub alternates. */
    uint8_t buffers[2][FRAME_CAPACITY];
    uint8_t *frame;
    size_t frame_size;

    uint32_t flash_size;
    bool attached, writing;
    uint32_t address, remaining, blocks, block_size, sequence;
    uint32_t erased_to, erase_end;
    uint8_t error, last_opcode;
    uint32_t value;
    uint8_t body[64]; /* of the reply under way */
    size_t body_size;

    uint32_t ram_address, ram_size; /* of the last upload */
    uint8_t ram[KIB];

    uint8_t window[WINDOW];
    uint32_t window_used;
    enum inflation inflation;
};

struct loader {
    struct session session;
    z_stream stream;
};

struct loader *loader_new(void);
struct session *loader_start(struct sim *sim, enum loader_kind kind);
void loader_read_frame(struct sim *sim);
/* The nth 32-bit word after the command's header. */
uint32_t loader_word(const struct session *session, size_t index);
/* The body's size, as the command's header gives it. */
uint32_t loader_size(const struct session *session);
uint8_t *loader_data(const struct session *session);
bool loader_checksum_is_right(const struct session *session, uint32_t size);
bool loader_fits(const struct session *session, uint32_t address, uint32_t size);
void loader_write_register(struct sim *sim, size_t first_word);
/* Fills the reply's body; false if the chip has no such command. */
bool loader_security_info(struct sim *sim);

void loader_send(struct sim *sim, const uint8_t *data, size_t size);
/* Sends the session's value and body, then `status`; `claimed` goes into the size field. */
void loader_reply(struct sim *sim, uint8_t opcode, const uint8_t *status, size_t status_size,
                  size_t claimed);

void inflate_begin(struct sim *sim, bool check_adler);
void inflate_give(struct sim *sim, uint8_t *data, uint32_t size);
/*
 * Inflates until the input is used up, the window is full or the stream ends. With `pad`, input
 * that runs out is continued with zeros, as Espressif's inflater does. True if input is left.
 */
bool inflate_step(struct sim *sim, bool pad);

_Noreturn void stub_run(struct sim *sim, enum loader_kind kind);
_Noreturn void boot_from_flash(struct sim *sim);

#endif
