/* NOR flash, kept in a shared mapping so that the file is current even after SIGKILL. */
#include "sim.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_SIZE (4 * MIB)
#define SECTOR_ERASE (45 * MILLIS)
#define BLOCK_ERASE (150 * MILLIS)
#define PAGE_PROGRAM (500 * MICROS)
#define POWER_CUT (50 * MILLIS)

static uint32_t choose_size(const struct config *config, off_t file_size)
{
    uint32_t size = config->flash_size ? config->flash_size : DEFAULT_SIZE;
    while (!config->flash_size && size < file_size && size < LARGEST_FLASH)
        size *= 2;
    if (file_size > size)
        die("%s: %lld bytes do not fit in a flash of %u bytes", config->flash_path,
            (long long)file_size, size);
    return size;
}

void nor_open(struct sim *sim)
{
    const char *path = sim->config.flash_path;
    struct stat status;
    /* The descriptor stays open, for its lock. */
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0 || fstat(fd, &status) != 0)
        die("%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        die("%s: not a regular file", path);
    if (flock(fd, LOCK_EX | LOCK_NB) != 0)
        die("%s: another hil-sim is using it", path);
    uint32_t size = choose_size(&sim->config, status.st_size);

    uint8_t erased[BLOCK];
    memset(erased, 0xff, sizeof erased);
    for (off_t at = status.st_size; at < size;) {
        ssize_t written = pwrite(fd, erased, MIN(sizeof erased, (size_t)(size - at)), at);
        if (written < 0)
            die("%s: %s", path, strerror(errno));
        at += written;
    }
    sim->nor.size = size;
    sim->nor.data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (sim->nor.data == MAP_FAILED)
        die("%s: %s", path, strerror(errno));
}

/* With `write` false it only checks, so that a bad build leaves the flash as it was. */
static void load_files(struct nor *nor, const char *folder, json_t *files, bool write)
{
    const char *offset_text;
    json_t *name;
    json_object_foreach(files, offset_text, name)
    {
        uint32_t offset;
        if (!parse_uint(offset_text, &offset) || !json_is_string(name))
            die("%s/flasher_args.json: '%s' is not an offset with a file", folder, offset_text);
        char *path = text_new("%s/%s", folder, json_string_value(name));
        struct bytes file = file_read(path, LARGEST_FLASH);
        if (offset + file.size > nor->size)
            die("%s does not fit in a flash of %u bytes; set --flash-size", path, nor->size);
        if (write) {
            memset(nor->data + offset, 0xff, roundup(offset + file.size, SECTOR) - offset);
            memcpy(nor->data + offset, file.data, file.size);
        }
        free(file.data);
        free(path);
    }
}

void nor_load_build(struct sim *sim, const char *folder)
{
    json_error_t error;
    char *path = text_new("%s/flasher_args.json", folder);
    json_t *root = json_load_file(path, 0, &error);
    json_t *files = json_object_get(root, "flash_files");
    if (!json_is_object(files))
        die("%s: %s", path, root ? "no flash_files in it" : error.text);
    load_files(&sim->nor, folder, files, false);
    load_files(&sim->nor, folder, files, true);
    json_decref(root);
    free(path);
}

void nor_read(const struct sim *sim, uint32_t address, uint8_t *out, size_t size)
{
    for (size_t i = 0; i < size; i++)
        out[i] = sim->nor.data[(address + i) & (sim->nor.size - 1)];
}

/* Carries out the first `size` bytes of the operation in progress, and ends it. */
static void complete(struct sim *sim, uint32_t size)
{
    struct nor *nor = &sim->nor;
    uint8_t *cells = nor->data + nor->busy.address;
    nor->busy.size = 0;
    if (fault_find(&sim->faults, FAULT_IGNORE_WRITES))
        return;
    if (nor->busy.erase)
        memset(cells, 0xff, size);
    for (uint32_t i = 0; !nor->busy.erase && i < size; i++)
        cells[i] &= nor->busy.page[i];
}

void nor_interrupt(struct sim *sim, bool power_lost)
{
    struct nor *nor = &sim->nor;
    nanos left = nor->busy.ends - clock_now();
    if (!nor->busy.size)
        return;
    if (sim->config.instant)
        left = 1 + random_next(&sim->random) % nor->busy.takes;
    if (!power_lost || left <= 0) {
        complete(sim, nor->busy.size);
        return;
    }
    double share = 1 - (double)MIN(left, nor->busy.takes) / (double)nor->busy.takes;
    uint32_t done = MIN((uint32_t)(share * nor->busy.size), nor->busy.size - 1);
    if (nor->busy.erase) {
        complete(sim, done);
        return;
    }
    /* The cells of one byte are caught half way. */
    nor->busy.page[done] |= (uint8_t)random_next(&sim->random);
    complete(sim, done + 1);
}

static void run(struct sim *sim, uint32_t address, uint32_t size, bool erase, nanos takes)
{
    struct nor *nor = &sim->nor;
    if (sim->cpu.interrupted)
        cpu_hang(sim);
    nor->busy.address = address & (nor->size - 1);
    nor->busy.size = size;
    nor->busy.erase = erase;
    nor->busy.takes = takes;
    nor->busy.ends = sim->cpu.now + takes;
    if (!sim->config.instant)
        cpu_wait_until(sim, nor->busy.ends);
    else if (sim->board.state == STATE_APP || sim->board.state == STATE_BOOT)
        cpu_poll(sim, 0); /* so that a power cut can land in the operation */
    complete(sim, size);
}

void nor_erase(struct sim *sim, uint32_t address, uint32_t size)
{
    nanos takes = size == SECTOR ? SECTOR_ERASE : size / BLOCK * BLOCK_ERASE;
    sim->counters.sectors_erased += size / SECTOR;
    run(sim, address & ~(size - 1), size, true, takes);
}

static void program_page(struct sim *sim, uint32_t address, const uint8_t *data, uint32_t size)
{
    struct fault cut;
    uint32_t reached = size;
    bool cuts = false;
    for (uint32_t i = 0; i < size && !cuts && sim->faults.count; i++) {
        cuts = fault_count(&sim->faults, FAULT_POWER_CUT, 1, &cut);
        reached = i + 1;
    }
    memcpy(sim->nor.busy.page, data, size);
    sim->counters.pages_programmed++;
    run(sim, address, reached, false, PAGE_PROGRAM * size / PAGE);
    serial_count_loss(sim, FAULT_LOSE_PORT_WRITING, reached);
    if (cuts) {
        sim->board.blackout_until = clock_now() + POWER_CUT;
        board_lose_power(sim);
        cpu_hang(sim);
    }
}

void nor_program(struct sim *sim, uint32_t address, const uint8_t *data, size_t size)
{
    while (size) {
        uint32_t part = (uint32_t)MIN(size, PAGE - address % PAGE);
        program_page(sim, address, data, part);
        address += part;
        data += part;
        size -= part;
    }
}

void nor_md5(struct sim *sim, uint32_t address, uint32_t size, uint8_t out[16])
{
    cpu_work(sim, size * SECONDS / MIB);
    sim->counters.bytes_hashed += size;
    nor_md5_at_once(sim, address, size, out);
}

void nor_md5_at_once(const struct sim *sim, uint32_t address, uint32_t size, uint8_t out[16])
{
    const struct nor *nor = &sim->nor;
    EVP_MD_CTX *context = must(EVP_MD_CTX_new());
    if (!EVP_DigestInit_ex(context, EVP_md5(), NULL))
        die("OpenSSL has no MD5");
    while (size) {
        address &= nor->size - 1;
        uint32_t part = MIN(size, nor->size - address);
        EVP_DigestUpdate(context, nor->data + address, part);
        address += part;
        size -= part;
    }
    EVP_DigestFinal_ex(context, out, NULL);
    EVP_MD_CTX_free(context);
}
