#include "esp/stash.h"
#include "base/state.h"
#include "base/text.h"
#include "base/util.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char format[16] = "hil sector 1\n";

typedef struct record {
    char format[sizeof format];
    uint8_t data[HILI_ESP_SECTOR];
} record;

typedef struct file_name {
    char text[64];
    size_t prefix; /* the length of what all of a board's files share */
} file_name;

/* The port counts as well as the MAC, which emulated boards share. */
static file_name name_of(const hil_esp *esp, uint32_t address)
{
    char owner[512], hex[2 * HILI_MD5_SIZE + 1];
    uint8_t digest[HILI_MD5_SIZE];
    snprintf(owner, sizeof owner, "%u %s %s", geteuid(), esp->info.mac, hili_esp_name(esp));
    hili_format_md5(owner, strlen(owner), digest);
    hili_hex(hex, digest, sizeof digest);
    file_name name;
    name.prefix = (size_t)snprintf(name.text, sizeof name.text, "sector-%s-%08x", hex, address) - 8;
    return name;
}

/* Flash can hold keys, so the file is private. Returns an errno or 0. */
static int store(int dir, const char *name, const record *content)
{
    unlinkat(dir, name, 0);
    int fd = openat(dir, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return errno;
    int number = write(fd, content, sizeof *content) == sizeof *content ? 0 : ENOSPC;
    close(fd);
    return number;
}

void hili_stash_put(const hil_esp *esp, uint32_t address, const uint8_t data[HILI_ESP_SECTOR])
{
    record content;
    memcpy(content.format, format, sizeof format);
    memcpy(content.data, data, sizeof content.data);
    hil_error *failure = NULL;
    int dir;
    if (hili_state_open_lasting_dir(&dir, &failure) == HIL_OK) {
        int number = store(dir, name_of(esp, address).text, &content);
        close(dir);
        if (number)
            hil_error_set_errno(&failure, number, HIL_BLAME_RIG, "%s", hili_state_lasting_path());
    }
    if (failure)
        hili_log(&esp->config->logger, HIL_LOG_WARNING,
                 "%s: if this run is killed, the rest of the sector at 0x%x may be lost: %s",
                 hili_esp_name(esp), address, hil_error_message(failure));
    hil_error_free(failure);
}

bool hili_stash_get(const hil_esp *esp, uint32_t address, uint8_t out[HILI_ESP_SECTOR])
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", hili_state_lasting_path(), name_of(esp, address).text);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return false;
    /* Every user may write to the folder, and must not get bytes onto this one's board. */
    struct stat status;
    record content;
    bool whole = !fstat(fd, &status) && status.st_uid == geteuid() && !(status.st_mode & 077) &&
                 read(fd, &content, sizeof content) == sizeof content &&
                 !memcmp(content.format, format, sizeof format);
    close(fd);
    if (whole)
        memcpy(out, content.data, sizeof content.data);
    return whole;
}

void hili_stash_drop(const hil_esp *esp, uint32_t offset, uint32_t size)
{
    DIR *folder = opendir(hili_state_lasting_path());
    if (!folder)
        return;
    const file_name ours = name_of(esp, 0);
    const int dir = dirfd(folder);
    for (const struct dirent *entry; dir >= 0 && (entry = readdir(folder));)
        if (!strncmp(entry->d_name, ours.text, ours.prefix) &&
            strtoul(entry->d_name + ours.prefix, NULL, 16) - offset < size)
            unlinkat(dir, entry->d_name, 0);
    closedir(folder);
}
