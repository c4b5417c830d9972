/* How Espressif's two flasher stubs behave: 1 is the legacy stub, 2 is esp-flasher-stub. */
#include "loader.h"

#include <string.h>

#define LARGEST_DATA (FRAME_CAPACITY - HEADER_SIZE - DATA_PREFIX)

enum stub_error {
    STUB_OK = 0,
    STUB_FAILED = 0x01, /* the legacy stub's answer wherever it returns a boolean */
    STUB_BAD_LENGTH = 0xc0,
    STUB_BAD_CHECKSUM = 0xc1,
    STUB_BAD_BLOCK_SIZE = 0xc2,
    STUB_BAD_COMMAND = 0xc3,
    STUB_FLASH_FAILED = 0xc4,
    STUB_NOT_WRITING = 0xc6,
    STUB_BAD_STREAM = 0xc7,
    STUB_TOO_LITTLE = 0xc8,
    STUB_TOO_MUCH = 0xc9,
    STUB_UNKNOWN = 0xff,
};

static bool is_legacy(const struct session *session)
{
    return session->kind == LOADER_STUB_1;
}

/* The first code for the legacy stub, the second for the new one. */
static uint8_t either(const struct session *session, uint8_t legacy, uint8_t current)
{
    return is_legacy(session) ? legacy : current;
}

/* One erase towards `end`: a block where a whole one fits, else a sector. */
static uint32_t erase_step(struct sim *sim, uint32_t address, uint32_t end, bool skip_blank)
{
    uint32_t size = address % BLOCK == 0 && end - address >= BLOCK ? BLOCK : SECTOR;
    if (!skip_blank || !is_erased(sim->nor.data + (address & (sim->nor.size - 1)), size))
        nor_erase(sim, address, size);
    return size;
}

static void erase_ahead(struct sim *sim, struct session *session)
{
    if (session->erased_to < session->erase_end)
        session->erased_to +=
            erase_step(sim, session->erased_to, session->erase_end, !is_legacy(session));
}

static void write_data(struct sim *sim, struct session *session, const uint8_t *data, uint32_t size)
{
    uint32_t address = session->address;
    size = MIN(size, session->remaining);
    while (size && session->erased_to < MIN(session->erase_end, address + size))
        erase_ahead(sim, session);
    session->address += size;
    session->remaining -= size;
    if (!loader_fits(session, address, size)) {
        session->error = STUB_FLASH_FAILED;
        return;
    }
    /* The legacy stub's driver moves whole words only, and stops at the first page that is not. */
    if (is_legacy(session) && address % 4)
        size = 0;
    else if (is_legacy(session) && size % 4)
        size -= MIN(size, (address + size) % PAGE);
    nor_program(sim, address, data, size);
}

static uint8_t flash_begin(struct sim *sim, struct session *session)
{
    uint32_t size = loader_word(session, 0);
    uint32_t address = loader_word(session, 3);
    if (loader_size(session) != 16 && loader_size(session) != 20)
        return STUB_BAD_LENGTH;
    if (loader_word(session, 2) > 0x4000)
        return STUB_BAD_BLOCK_SIZE;
    session->writing = true;
    session->error = STUB_OK;
    session->remaining = size;
    session->blocks = loader_word(session, 1);
    session->sequence = 0;
    session->address = address;
    session->erased_to = address - address % SECTOR;
    uint64_t end = roundup((uint64_t)address + size, SECTOR);
    session->erase_end = size ? (uint32_t)MIN(end, 256U * MIB) : 0;
    inflate_begin(sim, is_legacy(session));
    if (is_legacy(session))
        return STUB_OK;
    if (size && address >= session->flash_size) {
        session->erase_end = 0;
        return STUB_FLASH_FAILED;
    }
    erase_ahead(sim, session);
    return STUB_OK;
}

/* A block is answered before it is written, so what goes wrong then shows on a later reply. */
static uint8_t check_block(struct sim *sim, struct session *session)
{
    (void)sim;
    uint32_t size = loader_word(session, 0);
    if (!session->writing)
        return STUB_NOT_WRITING;
    if (size > LARGEST_DATA || size + DATA_PREFIX != loader_size(session))
        return either(session, STUB_BAD_LENGTH, STUB_TOO_MUCH);
    if (!loader_checksum_is_right(session, size))
        return STUB_BAD_CHECKSUM;
    return session->error;
}

static void write_plain(struct sim *sim, struct session *session)
{
    write_data(sim, session, loader_data(session), loader_word(session, 0));
}

static void write_compressed(struct sim *sim, struct session *session)
{
    bool legacy = is_legacy(session);
    bool last = ++session->sequence == session->blocks;
    if (!session->remaining) {
        session->error = either(session, STUB_TOO_MUCH, STUB_OK);
        return;
    }
    inflate_give(sim, loader_data(session), loader_word(session, 0));
    for (bool more = true; more && session->remaining;) {
        erase_ahead(sim, session);
        more = inflate_step(sim, last && legacy);
        bool done = session->inflation == INFLATE_DONE;
        if (!done && session->inflation != INFLATE_MORE) {
            session->error = STUB_BAD_STREAM;
            return;
        }
        bool starved = last && !done && !more && session->window_used < WINDOW;
        if (!legacy && (starved || (done && session->window_used > session->remaining)))
            cpu_hang(sim);
        if (done || session->window_used == WINDOW) {
            write_data(sim, session, session->window, session->window_used);
            session->window_used = 0;
        }
        more = more && !done;
    }
}

static uint8_t flash_end(struct sim *sim, struct session *session)
{
    (void)sim;
    if (!session->writing)
        return STUB_NOT_WRITING;
    if (session->remaining)
        return either(session, STUB_TOO_LITTLE, STUB_BAD_LENGTH);
    session->writing = false;
    return session->error;
}

static void reboot_if_asked(struct sim *sim, struct session *session)
{
    if (is_legacy(session) && loader_word(session, 0) == 0)
        cpu_restart(sim, CAUSE_SYSTEM);
}

static uint8_t read_register(struct sim *sim, struct session *session)
{
    session->value = register_read(sim, loader_word(session, 0));
    return STUB_OK;
}

static uint8_t write_registers(struct sim *sim, struct session *session)
{
    uint32_t size = loader_size(session);
    if (!size || size % 16 || size > LARGEST_DATA)
        return either(session, STUB_BAD_LENGTH, STUB_TOO_LITTLE);
    for (size_t word = 0; 4 * word < size; word += 4)
        loader_write_register(sim, word);
    return STUB_OK;
}

static uint8_t set_parameters(struct sim *sim, struct session *session)
{
    (void)sim;
    session->flash_size = loader_word(session, 1);
    return STUB_OK;
}

static void change_baud(struct sim *sim, struct session *session)
{
    sim->uart.chip_baud = MAX(loader_word(session, 0), 1);
}

static uint8_t flash_md5(struct sim *sim, struct session *session)
{
    uint32_t address = loader_word(session, 0);
    uint32_t size = loader_word(session, 1);
    if (!loader_fits(session, address, size))
        return either(session, STUB_FAILED, STUB_FLASH_FAILED);
    nor_md5(sim, address, size, session->body);
    session->body_size = 16;
    return STUB_OK;
}

static uint8_t security_info(struct sim *sim, struct session *session)
{
    (void)session;
    return loader_security_info(sim) ? STUB_OK : STUB_UNKNOWN;
}

static uint8_t erase_flash(struct sim *sim, struct session *session)
{
    (void)session;
    nor_erase(sim, 0, sim->nor.size);
    return STUB_OK;
}

static uint8_t erase_region(struct sim *sim, struct session *session)
{
    uint32_t address = loader_word(session, 0);
    uint32_t size = loader_word(session, 1);
    if (address % SECTOR || size % SECTOR)
        return either(session, STUB_FAILED, STUB_BAD_LENGTH);
    if (is_legacy(session) && !loader_fits(session, address, size))
        return STUB_FAILED;
    for (uint32_t end = address + size; address != end;)
        address += erase_step(sim, address, end, false);
    return STUB_OK;
}

/* The window counts bytes, not packets, so a small one means one packet at a time. */
static void send_flash(struct sim *sim, struct session *session)
{
    uint32_t address = loader_word(session, 0);
    uint32_t size = loader_word(session, 1);
    uint32_t packet = loader_word(session, 2);
    uint32_t window = loader_word(session, 3);
    if (!packet || packet > SECTOR)
        return;
    for (uint32_t sent = 0, acknowledged = 0; acknowledged < size;) {
        while (sent < size && sent - acknowledged < window) {
            uint32_t part = MIN(packet, size - sent);
            nor_read(sim, address + sent, session->window, part);
            loader_send(sim, session->window, part);
            sent += part;
        }
        loader_read_frame(sim);
        acknowledged = get32(session->frame);
        if (session->frame_size != 4 || acknowledged > sent)
            return;
    }
    /* The stubs hash while the wire is busy, so that costs no time of its own. */
    nor_md5_at_once(sim, address, size, session->body);
    loader_send(sim, session->body, 16);
}

static void run_user_code(struct sim *sim, struct session *session)
{
    (void)session;
    if (sim->chip->family == FAMILY_ESP8266)
        boot_from_flash(sim);
    cpu_hang(sim);
}

#define ANY_SIZE (-1)

static const struct command {
    uint8_t opcode;
    int size;
    uint8_t legacy_size_error;
    uint8_t (*run)(struct sim *sim, struct session *session);
    void (*after_success)(struct sim *sim, struct session *session);
} commands[] = {
    {OP_FLASH_BEGIN, ANY_SIZE, 0, flash_begin, NULL},
    {OP_DEFL_BEGIN, ANY_SIZE, 0, flash_begin, NULL},
    {OP_FLASH_DATA, ANY_SIZE, 0, check_block, write_plain},
    {OP_DEFL_DATA, ANY_SIZE, 0, check_block, write_compressed},
    {OP_FLASH_END, 4, STUB_BAD_LENGTH, flash_end, reboot_if_asked},
    {OP_DEFL_END, 4, STUB_BAD_LENGTH, flash_end, reboot_if_asked},
    {OP_MEM_BEGIN, 16, STUB_FAILED, NULL, NULL},
    {OP_MEM_DATA, ANY_SIZE, 0, NULL, NULL},
    {OP_MEM_END, 8, STUB_FAILED, NULL, NULL},
    {OP_SYNC, 36, STUB_BAD_LENGTH, NULL, NULL},
    {OP_WRITE_REG, ANY_SIZE, 0, write_registers, NULL},
    {OP_READ_REG, 4, STUB_BAD_LENGTH, read_register, NULL},
    {OP_SPI_SET_PARAMS, 24, STUB_FAILED, set_parameters, NULL},
    {OP_SPI_ATTACH, 4, STUB_FAILED, NULL, NULL},
    {OP_CHANGE_BAUDRATE, 8, STUB_BAD_LENGTH, NULL, change_baud},
    {OP_FLASH_MD5, 16, STUB_FAILED, flash_md5, NULL},
    {OP_SECURITY_INFO, 0, STUB_FAILED, security_info, NULL},
    {OP_ERASE_FLASH, 0, STUB_FAILED, erase_flash, NULL},
    {OP_ERASE_REGION, 8, STUB_FAILED, erase_region, NULL},
    {OP_READ_FLASH, 16, STUB_BAD_LENGTH, NULL, send_flash},
    {OP_RUN_USER_CODE, ANY_SIZE, 0, NULL, run_user_code},
};

static const struct command *find_command(uint8_t opcode)
{
    for (size_t i = 0; i < COUNT(commands); i++)
        if (commands[i].opcode == opcode)
            return &commands[i];
    return NULL;
}

static uint8_t execute(struct sim *sim, struct session *session, const struct command *command)
{
    if (!is_legacy(session)) {
        uint8_t earlier = session->error;
        session->error = STUB_OK;
        if (session->frame_size != HEADER_SIZE + loader_size(session))
            return STUB_BAD_LENGTH;
        if (session->frame[0] != 0)
            return STUB_BAD_COMMAND;
        if (earlier)
            return earlier;
    }
    if (!command)
        return either(session, STUB_UNKNOWN, STUB_BAD_COMMAND);
    if (command->size != ANY_SIZE && (uint32_t)command->size != loader_size(session))
        return either(session, command->legacy_size_error, STUB_BAD_LENGTH);
    return command->run ? command->run(sim, session) : STUB_OK;
}

static void reply(struct sim *sim, struct session *session, uint8_t error)
{
    uint8_t opcode = session->frame[1];
    uint8_t status[2] = {error, 0};
    size_t claimed = session->body_size + sizeof status;
    /* The legacy stub fills in the size before it knows the answer. */
    if (is_legacy(session) && opcode == OP_FLASH_MD5)
        claimed = 18;
    if (is_legacy(session) && opcode == OP_SECURITY_INFO && !error)
        claimed = session->body_size;
    /* The new stub has one buffer, and is deaf until it has answered. */
    if (!is_legacy(session))
        uart_drop_input(sim);
    for (int i = 0; i < (opcode == OP_SYNC && !error ? SYNC_REPLIES : 1); i++)
        loader_reply(sim, opcode, status, sizeof status, claimed);
}

void stub_run(struct sim *sim, enum loader_kind kind)
{
    struct session *session = loader_start(sim, kind);
    session->flash_size = MAX(16 * MIB, sim->nor.size);
    if (!is_legacy(session) && sim->chip->quirks & QUIRK_STUB_RESETS_BAUD)
        sim->uart.chip_baud = DEFAULT_BAUD;
    loader_send(sim, (const uint8_t *)"OHAI", 4);
    for (;;) {
        loader_read_frame(sim);
        sim->counters.commands++;
        session->value = 0;
        session->body_size = 0;
        const struct command *command = find_command(session->frame[1]);
        uint8_t error = execute(sim, session, command);
        reply(sim, session, error);
        if (!error && command && command->after_success)
            command->after_success(sim, session);
    }
}
