/* Attachments. They are apart from files.c so that only a program that attaches loads libcrypto. */
#include "base/text.h"
#include "base/util.h"
#include "format/digest.h"
#include "rig/evidence/journal.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEX_SIZE = 2 * HILI_SHA256_SIZE + 1, PIECE = 1 << 16 };

typedef struct contents {
    const char *path;
    int fd;
    uint64_t size;
    char sha256[HEX_SIZE];
} contents;

static hil_result open_contents(contents *file, const char *path, hil_error **error)
{
    struct stat status;
    *file =
        (contents){.path = path, .fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)};
    if (file->fd < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_USAGE, "%s", path);
    if (fstat(file->fd, &status) == 0 && S_ISREG(status.st_mode)) {
        file->size = (uint64_t)status.st_size;
        return HIL_OK;
    }
    close(file->fd);
    return FAIL_USAGE(error, "%s is not a plain file", path);
}

/* Hashes the file as far as it went when it was opened, copies that to `copy` unless it is -1, and
 * closes the file. */
static hil_result consume(hil_evidence *evidence, contents *file, int copy, hil_error **error)
{
    uint8_t *piece = malloc(PIECE), digest[HILI_SHA256_SIZE];
    hili_sha256 *hash = hili_sha256_new();
    hil_result result = piece && hash ? HIL_OK : FAIL_MEMORY(error);
    for (uint64_t done = 0; result == HIL_OK && done < file->size;) {
        ssize_t count = read(file->fd, piece, MIN(PIECE, file->size - done));
        if (count < 0 && errno != EINTR)
            result = FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "%s", file->path);
        if (count == 0)
            file->size = done;
        if (count <= 0)
            continue;
        done += (uint64_t)count;
        hili_sha256_add(hash, piece, (size_t)count);
        if (copy >= 0)
            result = hili_evidence_append(evidence, copy, piece, (size_t)count, error);
    }
    hili_sha256_finish(hash, digest);
    hili_hex(file->sha256, digest, sizeof digest);
    free(piece);
    close(file->fd);
    return result;
}

/* What an attachment's event holds before its file is made, so that bad input leaves no file. */
static hil_result describe(hil_evidence *evidence, const char *elf, const char *json, json_t **out,
                           hil_error **error)
{
    contents app = {0};
    json_t *details;
    if (elf) {
        TRY(open_contents(&app, elf, error));
        TRY(consume(evidence, &app, -1, error));
    } else {
        pthread_mutex_lock(&evidence->lock);
        memcpy(app.sha256, evidence->elf_sha256, sizeof app.sha256);
        pthread_mutex_unlock(&evidence->lock);
    }
    TRY(hili_evidence_parse(json, &details, error));
    *out = json_pack("{ss? so}", "elf_sha256", *app.sha256 ? app.sha256 : NULL, "details", details);
    return *out ? HIL_OK : FAIL_MEMORY(error);
}

/* Releases `data`. */
static hil_result announce(hil_evidence *evidence, const char *name, const contents *file,
                           json_t *data, char **out_text, hil_error **error)
{
    hili_json_merge(&data, json_pack("{so sI ss}", "file", hili_json_text(name), "size",
                                     (json_int_t)file->size, "sha256", file->sha256));
    TRY(hili_evidence_write_data(evidence, NULL, (hili_news){.kind = "file", .text = name}, data,
                                 error));
    return hili_evidence_path_of(evidence, name, out_text, error);
}

static bool is_inside(const hil_evidence *evidence, const contents *file)
{
    struct stat given, ours;
    return !fstat(file->fd, &given) &&
           !fstatat(evidence->folder, basename(file->path), &ours, AT_SYMLINK_NOFOLLOW) &&
           given.st_dev == ours.st_dev && given.st_ino == ours.st_ino;
}

static hil_result take_in(hil_evidence *evidence, const char *path, contents *file,
                          char name[HILI_NAME_SIZE], hil_error **error)
{
    int copy = -1;
    TRY(open_contents(file, path, error));
    bool fits = snprintf(name, HILI_NAME_SIZE, "%s", basename(path)) < HILI_NAME_SIZE;
    if (!(fits && is_inside(evidence, file)) &&
        hili_evidence_create_like(evidence, path, name, &copy, error) != HIL_OK) {
        close(file->fd);
        return hili_failure(hil_evidence_status(evidence, NULL));
    }
    hil_result result = consume(evidence, file, copy, error);
    if (copy >= 0)
        close(copy);
    if (copy >= 0 && result != HIL_OK)
        unlinkat(evidence->folder, name, 0);
    return result;
}

hil_result hil_evidence_attach(hil_evidence *evidence, const char *path, const char *elf,
                               const char *json, char **out_text, hil_error **error)
{
    char name[HILI_NAME_SIZE];
    contents file;
    json_t *data;
    TRY(describe(evidence, elf, json, &data, error));
    hil_result result = take_in(evidence, path ? path : "", &file, name, error);
    if (result == HIL_OK)
        return announce(evidence, name, &file, data, out_text, error);
    json_decref(data);
    return result;
}

hil_result hil_evidence_attach_bytes(hil_evidence *evidence, const char *name, const void *data,
                                     size_t size, const char *elf, const char *json,
                                     char **out_text, hil_error **error)
{
    char made[HILI_NAME_SIZE];
    json_t *event;
    int fd;
    TRY(describe(evidence, elf, json, &event, error));
    hil_result result = hili_evidence_create_like(evidence, name, made, &fd, error);
    if (result == HIL_OK) {
        result = hili_evidence_append(evidence, fd, data, size, error);
        close(fd);
    }
    if (result != HIL_OK) {
        json_decref(event);
        return result;
    }
    contents file = {.size = size};
    uint8_t digest[HILI_SHA256_SIZE];
    hili_format_sha256(data, size, digest);
    hili_hex(file.sha256, digest, sizeof digest);
    return announce(evidence, made, &file, event, out_text, error);
}
