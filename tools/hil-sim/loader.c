#include "loader.h"

#include <stdlib.h>
#include <string.h>

enum { SLIP_ESCAPE = 0xdb, SLIP_ESCAPED_END = 0xdc, SLIP_ESCAPED_ESCAPE = 0xdd };
enum { FLAG_SECURE_BOOT = 1 << 0, FLAG_SECURE_DOWNLOAD = 1 << 2 };

struct loader *loader_new(void)
{
    struct loader *loader = must(calloc(1, sizeof *loader));
    if (inflateInit(&loader->stream) != Z_OK)
        die("out of memory");
    return loader;
}

struct session *loader_start(struct sim *sim, enum loader_kind kind)
{
    struct session *session = &sim->loader->session;
    memset(session, 0, sizeof *session);
    session->kind = kind;
    session->frame = session->buffers[0];
    board_enter(sim, kind == LOADER_ROM ? STATE_DOWNLOAD : STATE_STUB);
    return session;
}

/* Reads up to the next delimiter. False if the frame held an escape that SLIP does not have. */
static bool read_frame_body(struct sim *sim, struct session *session)
{
    bool clean = true;
    session->frame_size = 0;
    for (int byte; (byte = uart_read(sim, NEVER)) != SLIP_END;) {
        if (byte == SLIP_ESCAPE) {
            byte = uart_read(sim, NEVER);
            if (byte == SLIP_ESCAPED_END)
                byte = SLIP_END;
            else if (byte == SLIP_ESCAPED_ESCAPE)
                byte = SLIP_ESCAPE;
            else
                clean = false;
        }
        if (session->frame_size < FRAME_CAPACITY)
            session->frame[session->frame_size++] = (uint8_t)byte;
    }
    return clean;
}

/*
 * After two delimiters in a row the ROM is still inside a frame. The stubs are outside, and so out
 * of step: the legacy one then acts on an old buffer, and the new one says nothing.
 */
void loader_read_frame(struct sim *sim)
{
    struct session *session = &sim->loader->session;
    if (session->kind == LOADER_STUB_1)
        session->frame = session->buffers[session->frame == session->buffers[0]];
    for (;;) {
        while (uart_read(sim, NEVER) != SLIP_END)
            continue;
        bool clean = read_frame_body(sim, session);
        while (session->kind == LOADER_ROM && !session->frame_size)
            read_frame_body(sim, session);
        if (session->kind != LOADER_STUB_2 || (clean && session->frame_size))
            return;
    }
}

uint32_t loader_word(const struct session *session, size_t index)
{
    return get32(session->frame + HEADER_SIZE + 4 * index);
}

uint32_t loader_size(const struct session *session)
{
    return get16(session->frame + 2);
}

uint8_t *loader_data(const struct session *session)
{
    return session->frame + HEADER_SIZE + DATA_PREFIX;
}

bool loader_checksum_is_right(const struct session *session, uint32_t size)
{
    return xor_bytes(0xef, loader_data(session), size) == session->frame[4];
}

bool loader_fits(const struct session *session, uint32_t address, uint32_t size)
{
    return (uint64_t)address + size <= session->flash_size;
}

void loader_write_register(struct sim *sim, size_t first_word)
{
    const struct session *session = &sim->loader->session;
    uint32_t address = loader_word(session, first_word);
    uint32_t value = loader_word(session, first_word + 1);
    uint32_t mask = loader_word(session, first_word + 2);
    register_write(sim, address, (value & mask) | (register_read(sim, address) & ~mask));
}

bool loader_security_info(struct sim *sim)
{
    const struct chip *chip = sim->chip;
    struct session *session = &sim->loader->session;
    uint8_t *body = session->body;
    if (chip->family <= FAMILY_ESP32)
        return false;
    memset(body, 0, 20);
    put32(body, (register_field(sim, chip->secure_boot) ? FLAG_SECURE_BOOT : 0) |
                    (sim->config.secure_download ? FLAG_SECURE_DOWNLOAD : 0));
    body[4] = (uint8_t)register_field(sim, chip->crypt_count);
    /* There are six keys; the seventh purpose is whatever follows them in the ROM. */
    body[11] = chip->quirks & QUIRK_NO_KEY_PURPOSES ? 0 : 0x0c;
    put32(body + 12, chip->id);
    put32(body + 16, chip->rom_version);
    session->body_size = chip->quirks & QUIRK_SHORT_SECURITY_INFO ? 12 : 20;
    return true;
}

void loader_send(struct sim *sim, const uint8_t *data, size_t size)
{
    uint8_t chunk[128] = {SLIP_END};
    size_t used = 1;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == SLIP_END || data[i] == SLIP_ESCAPE) {
            chunk[used++] = SLIP_ESCAPE;
            chunk[used++] = data[i] == SLIP_END ? SLIP_ESCAPED_END : SLIP_ESCAPED_ESCAPE;
        } else {
            chunk[used++] = data[i];
        }
        if (used + 2 >= sizeof chunk) {
            uart_write(sim, chunk, used);
            used = 0;
        }
    }
    chunk[used++] = SLIP_END;
    uart_write(sim, chunk, used);
}

void loader_reply(struct sim *sim, uint8_t opcode, const uint8_t *status, size_t status_size,
                  size_t claimed)
{
    const struct session *session = &sim->loader->session;
    uint8_t reply[HEADER_SIZE + sizeof session->body + 4] = {1, opcode};
    put16(reply + 2, (uint32_t)claimed);
    put32(reply + 4, session->value);
    memcpy(reply + HEADER_SIZE, session->body, session->body_size);
    memcpy(reply + HEADER_SIZE + session->body_size, status, status_size);

    struct fault fault;
    if (fault_count(&sim->faults, FAULT_STRAY_BYTE, 1, &fault))
        uart_write(sim, &(uint8_t){(uint8_t)fault.byte}, 1);
    if (!fault_count(&sim->faults, FAULT_DROP_REPLY, 1, &fault))
        loader_send(sim, reply, HEADER_SIZE + session->body_size + status_size);
}

void inflate_begin(struct sim *sim, bool check_adler)
{
    struct loader *loader = sim->loader;
    inflateReset(&loader->stream);
    inflateValidate(&loader->stream, check_adler);
    loader->session.window_used = 0;
    loader->session.inflation = INFLATE_MORE;
}

void inflate_give(struct sim *sim, uint8_t *data, uint32_t size)
{
    sim->loader->stream.next_in = data;
    sim->loader->stream.avail_in = size;
}

static void inflate_once(struct loader *loader)
{
    struct session *session = &loader->session;
    z_stream *stream = &loader->stream;
    stream->next_out = session->window + session->window_used;
    stream->avail_out = WINDOW - session->window_used;
    int result = inflate(stream, Z_NO_FLUSH);
    session->window_used = WINDOW - stream->avail_out;
    if (result == Z_STREAM_END)
        session->inflation = INFLATE_DONE;
    else if (result != Z_OK && result != Z_BUF_ERROR)
        session->inflation = stream->msg && !strcmp(stream->msg, "incorrect data check")
                                 ? INFLATE_BAD_ADLER
                                 : INFLATE_BAD_STREAM;
}

bool inflate_step(struct sim *sim, bool pad)
{
    struct loader *loader = sim->loader;
    const struct session *session = &loader->session;
    inflate_once(loader);
    uInt left = loader->stream.avail_in;
    while (pad && !left && session->inflation == INFLATE_MORE && session->window_used < WINDOW) {
        static uint8_t zero;
        inflate_give(sim, &zero, 1);
        inflate_once(loader);
        loader->stream.avail_in = 0;
    }
    return left != 0;
}
