/* The serial loader in the mask ROM, with the faults that the real one has. */
#include "loader.h"

#include <string.h>

#define LARGEST_BLOCK 0x1800U
#define LARGEST_OTG_BLOCK 0x800U
#define SLOW_READ 64U
#define SECTORS_PER_BLOCK (BLOCK / SECTOR)

enum rom_error {
    ROM_OK = 0,
    ROM_INVALID = 0x05,
    ROM_FAILED = 0x06,
    ROM_BAD_CHECKSUM = 0x07,
    ROM_READ_ERROR = 0x09,
    ROM_READ_LENGTH = 0x0a,
    ROM_BAD_STREAM = 0x0b,
    ROM_BAD_ADLER = 0x0c,
    ROM_BAD_PARAMETER = 0x64,
};

static void reply(struct sim *sim, struct session *session, uint8_t error)
{
    /* A success keeps the last error's code. */
    if (error)
        session->error = error;
    uint8_t status[4] = {error != 0, session->error};
    size_t size = sim->chip->family == FAMILY_ESP8266 ? 2 : 4;
    loader_reply(sim, session->last_opcode, status, size, session->body_size + size);
    /* Body and status share a buffer, which shows in the body of a command that fails. */
    if (!session->body_size)
        memcpy(session->body, status, 2);
    session->body_size = 0;
}

static void reply_to_sync(struct sim *sim, struct session *session)
{
    session->last_opcode = OP_SYNC;
    session->value = 0x20120707;
    for (int i = 0; i < SYNC_REPLIES; i++)
        reply(sim, session, ROM_OK);
    session->last_opcode = 0;
}

/* Sectors up to the next block edge, even from an edge; then blocks while more than one is left. */
static void erase_area(struct sim *sim, uint32_t address, uint32_t size)
{
    uint32_t sectors = howmany(size, SECTOR);
    uint32_t head = MIN(sectors, SECTORS_PER_BLOCK - address / SECTOR % SECTORS_PER_BLOCK);
    /* The ESP8266 forgets that it has erased the head, and so erases that much too far. */
    if (sim->chip->family != FAMILY_ESP8266)
        sectors -= head;
    for (; head; head--, address += SECTOR)
        nor_erase(sim, address, SECTOR);
    for (; sectors > SECTORS_PER_BLOCK; sectors -= SECTORS_PER_BLOCK, address += BLOCK)
        nor_erase(sim, address, BLOCK);
    for (; sectors; sectors--, address += SECTOR)
        nor_erase(sim, address, SECTOR);
}

static uint8_t begin(struct sim *sim, struct session *session, uint32_t words)
{
    uint32_t largest = sim->config.wiring == WIRING_USB_OTG ? LARGEST_OTG_BLOCK : LARGEST_BLOCK;
    if (loader_size(session) != 4 * words || loader_word(session, 2) > largest)
        return ROM_INVALID;
    session->remaining = loader_word(session, 0);
    session->blocks = loader_word(session, 1);
    session->block_size = loader_word(session, 2);
    session->address = loader_word(session, 3);
    session->sequence = 0;
    session->writing = true;
    return ROM_OK;
}

static uint8_t flash_begin(struct sim *sim, struct session *session)
{
    uint8_t error = begin(sim, session, sim->chip->family <= FAMILY_ESP32 ? 4 : 5);
    if (error)
        return error;
    inflate_begin(sim, true);
    if (sim->chip->family == FAMILY_ESP8266)
        session->attached = true;
    if (!session->remaining)
        return ROM_OK;
    if (!session->attached || session->address % SECTOR ||
        !loader_fits(session, session->address, session->remaining))
        return ROM_FAILED;
    erase_area(sim, session->address, session->remaining);
    return ROM_OK;
}

/* The counter moves on before the checksum is looked at, so a bad block cannot be sent again. */
static uint8_t take_block(struct session *session)
{
    uint32_t size = loader_word(session, 0);
    if (size > session->block_size || loader_word(session, 1) != session->sequence)
        return ROM_INVALID;
    session->sequence++;
    return loader_checksum_is_right(session, size) ? ROM_OK : ROM_BAD_CHECKSUM;
}

/* A write that fails is not reported. */
static void program(struct sim *sim, struct session *session, const uint8_t *data, uint32_t size)
{
    if (session->attached && session->address % 4 == 0 &&
        loader_fits(session, session->address, size))
        nor_program(sim, session->address, data, size);
    session->address += size;
}

static uint8_t flash_data(struct sim *sim, struct session *session)
{
    if (!session->writing && sim->chip->quirks & QUIRK_LAX_DATA)
        return ROM_BAD_PARAMETER;
    uint32_t size = loader_word(session, 0);
    uint8_t error = size % 4 ? ROM_INVALID : take_block(session);
    if (!error)
        program(sim, session, loader_data(session), size);
    return error;
}

static uint8_t deflate_data(struct sim *sim, struct session *session)
{
    uint8_t error = take_block(session);
    if (error)
        return error;
    bool last = session->sequence == session->blocks;
    inflate_give(sim, loader_data(session), loader_word(session, 0));
    for (bool more = true; more;) {
        more = inflate_step(sim, last);
        if (session->inflation == INFLATE_BAD_STREAM)
            return ROM_BAD_STREAM;
        if (session->inflation == INFLATE_BAD_ADLER)
            return ROM_BAD_ADLER;
        if (session->inflation == INFLATE_DONE && more)
            cpu_hang(sim); /* it loops on the bytes that follow the stream */
        if (session->window_used == WINDOW) {
            program(sim, session, session->window, WINDOW);
            session->window_used = 0;
        }
    }
    if (last) {
        /* The classic ESP32 writes its whole window, whatever is in the rest of it. */
        bool whole = sim->chip->family == FAMILY_ESP32;
        program(sim, session, session->window, whole ? WINDOW : roundup(session->window_used, 4));
        session->window_used = 0;
    }
    return ROM_OK;
}

static uint8_t flash_end(struct sim *sim, struct session *session)
{
    (void)sim;
    return session->writing ? ROM_OK : ROM_FAILED;
}

static void leave_loader(struct sim *sim, struct session *session)
{
    bool reboot = loader_word(session, 0) == 0;
    if (!reboot && session->last_opcode == OP_DEFL_END)
        return;
    if (reboot)
        loader_send(sim, NULL, 0);
    if (reboot || sim->config.secure_download)
        cpu_restart(sim, CAUSE_SYSTEM);
    if (sim->chip->family == FAMILY_ESP8266)
        boot_from_flash(sim);
    uart_line(sim, "user code done");
    cpu_hang(sim);
}

static uint8_t memory_begin(struct sim *sim, struct session *session)
{
    uint8_t error = begin(sim, session, 4);
    session->ram_address = session->address;
    session->ram_size = session->remaining;
    return error;
}

static uint8_t memory_data(struct sim *sim, struct session *session)
{
    if (!session->writing && sim->chip->quirks & QUIRK_LAX_DATA)
        return ROM_OK;
    uint8_t error = take_block(session);
    if (error)
        return error;
    uint32_t size = loader_word(session, 0);
    uint32_t offset = session->address - session->ram_address;
    if (offset < sizeof session->ram)
        memcpy(session->ram + offset, loader_data(session),
               MIN(size, sizeof session->ram - offset));
    session->address += size;
    session->remaining -= MIN(size, session->remaining);
    return ROM_OK;
}

/* Uploaded code is not executed: a complete upload is taken to be one of Espressif's stubs. */
static void jump_to_upload(struct sim *sim, struct session *session)
{
    const struct chip *chip = sim->chip;
    if (loader_word(session, 0) != 0 || loader_word(session, 1) == 0)
        return;
    if (chip->quirks & QUIRK_NO_STUB_WHEN_SECURE && register_field(sim, chip->secure_boot))
        return;
    bool complete = session->ram_size ? !session->remaining : sim->config.stub != 0;
    if (!complete || (chip->quirks & QUIRK_NO_STUB_ON_V0 && sim->config.revision == 0))
        cpu_hang(sim);
    bool legacy =
        sim->config.stub ? sim->config.stub == 1 : session->ram_size <= chip->legacy_stub_data;
    stub_run(sim, legacy ? LOADER_STUB_1 : LOADER_STUB_2);
}

static uint8_t read_register(struct sim *sim, struct session *session)
{
    uint32_t address = loader_word(session, 0);
    uint32_t offset = address - session->ram_address;
    if (sim->chip->rom_buffer && address - sim->chip->rom_buffer < LARGEST_BLOCK)
        session->value = get32(session->frame + (address - sim->chip->rom_buffer));
    else if (offset < session->ram_size && offset <= sizeof session->ram - 4)
        session->value = get32(session->ram + offset);
    else
        session->value = register_read(sim, address);
    return ROM_OK;
}

static uint8_t write_registers(struct sim *sim, struct session *session)
{
    uint32_t size = MIN(loader_size(session), LARGEST_BLOCK);
    for (size_t word = 0; word == 0 || 4 * (word + 4) <= size; word += 4)
        loader_write_register(sim, word);
    return ROM_OK;
}

static uint8_t set_parameters(struct sim *sim, struct session *session)
{
    (void)sim;
    if (loader_size(session) != 24)
        return ROM_INVALID;
    session->flash_size = loader_word(session, 1);
    return ROM_OK;
}

static uint8_t attach(struct sim *sim, struct session *session)
{
    (void)sim;
    session->attached = true;
    return ROM_OK;
}

static uint8_t read_slow(struct sim *sim, struct session *session)
{
    uint32_t address = loader_word(session, 0);
    uint32_t size = loader_word(session, 1);
    session->body_size = SLOW_READ;
    if (size > SLOW_READ)
        return ROM_READ_LENGTH;
    if (!session->attached || !loader_fits(session, address, size))
        return ROM_READ_ERROR;
    nor_read(sim, address, session->body, size);
    return ROM_OK;
}

static uint8_t flash_md5(struct sim *sim, struct session *session)
{
    uint8_t digest[16];
    uint32_t address = loader_word(session, 0);
    uint32_t size = loader_word(session, 1);
    session->body_size = 2 * sizeof digest;
    if (!session->attached || !loader_fits(session, address, size))
        return ROM_READ_ERROR;
    nor_md5(sim, address, size, digest);
    to_hex(digest, sizeof digest, (char *)session->body);
    return ROM_OK;
}

static uint8_t security_info(struct sim *sim, struct session *session)
{
    (void)session;
    return loader_security_info(sim) ? ROM_OK : ROM_INVALID;
}

static void change_baud(struct sim *sim, struct session *session)
{
    uint64_t baud = loader_word(session, 0);
    if (sim->chip->quirks & QUIRK_ASSUMES_40_MHZ)
        baud = baud * sim->config.crystal_mhz / 40;
    loader_send(sim, NULL, 0);
    sim->uart.chip_baud = (uint32_t)MAX(baud, 1);
}

static const struct command {
    uint8_t opcode;
    enum family since;
    bool when_secure; /* allowed in secure download mode */
    uint8_t (*run)(struct sim *sim, struct session *session);
    void (*after_reply)(struct sim *sim, struct session *session);
} commands[] = {
    {OP_FLASH_BEGIN, FAMILY_ESP8266, true, flash_begin, NULL},
    {OP_FLASH_DATA, FAMILY_ESP8266, true, flash_data, NULL},
    {OP_FLASH_END, FAMILY_ESP8266, true, flash_end, leave_loader},
    {OP_MEM_BEGIN, FAMILY_ESP8266, false, memory_begin, NULL},
    {OP_MEM_DATA, FAMILY_ESP8266, false, memory_data, NULL},
    {OP_MEM_END, FAMILY_ESP8266, false, NULL, jump_to_upload},
    {OP_WRITE_REG, FAMILY_ESP8266, false, write_registers, NULL},
    {OP_READ_REG, FAMILY_ESP8266, false, read_register, NULL},
    {OP_SPI_SET_PARAMS, FAMILY_ESP32, true, set_parameters, NULL},
    {OP_SPI_ATTACH, FAMILY_ESP32, true, attach, NULL},
    {OP_READ_FLASH_SLOW, FAMILY_ESP32, false, read_slow, NULL},
    {OP_CHANGE_BAUDRATE, FAMILY_ESP32, true, NULL, change_baud},
    {OP_DEFL_BEGIN, FAMILY_ESP32, false, flash_begin, NULL},
    {OP_DEFL_DATA, FAMILY_ESP32, false, deflate_data, NULL},
    {OP_DEFL_END, FAMILY_ESP32, false, flash_end, leave_loader},
    {OP_FLASH_MD5, FAMILY_ESP32, false, flash_md5, NULL},
    {OP_SECURITY_INFO, FAMILY_RTC, true, security_info, NULL},
};

static const struct command *find_command(const struct sim *sim, const uint8_t *frame)
{
    for (const struct command *command = commands; command < commands + COUNT(commands); command++)
        if (frame[0] == 0 && frame[1] == command->opcode && sim->chip->family >= command->since &&
            (command->when_secure || !sim->config.secure_download))
            return command;
    return NULL;
}

static bool is_sync(const struct session *session)
{
    return session->frame_size >= HEADER_SIZE && session->frame[0] == 0 &&
           session->frame[1] == OP_SYNC;
}

/* The ROM measures the host's rate on one frame, which is lost, and then waits for a SYNC. */
static void await_sync(struct sim *sim, struct session *session)
{
    sim->uart.chip_baud = 0;
    loader_read_frame(sim);
    sim->uart.chip_baud = sim->uart.last_baud ? sim->uart.last_baud : DEFAULT_BAUD;
    do
        loader_read_frame(sim);
    while (!is_sync(session));
}

void rom_loader_run(struct sim *sim)
{
    struct session *session = loader_start(sim, LOADER_ROM);
    /* The ESP8266 has no command to set it. */
    session->flash_size = sim->chip->family == FAMILY_ESP8266 ? 16 * MIB : 2 * MIB;
    for (await_sync(sim, session);; loader_read_frame(sim)) {
        const struct command *command = find_command(sim, session->frame);
        sim->counters.commands++;
        if (is_sync(session)) {
            reply_to_sync(sim, session);
        } else if (!command) {
            reply(sim, session, ROM_INVALID); /* with the previous command's opcode */
        } else {
            session->last_opcode = command->opcode;
            reply(sim, session, command->run ? command->run(sim, session) : ROM_OK);
            if (command->after_reply)
                command->after_reply(sim, session);
        }
    }
}
