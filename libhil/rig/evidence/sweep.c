/* Bounds the folder of runs. It deletes only what is provably a finished run that was made there.
 */
#include "base/util.h"
#include "rig/evidence/journal.h"
#include "rig/evidence/place.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STAMP ".swept"
#define USUAL_BYTES ((uint64_t)2048 << 20)
enum {
    MOST_RUNS = 500,
    SWEEP_SECONDS = 60,
    FRESH_SECONDS = 3600, /* a job that is still going may want to upload these */
    DEEPEST = 8,
};

static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* The disk space that a folder's contents take, which `erase` frees. Follows no link, and stays on
 * its file system. The journal stays, so that a sweep that is killed is finished by the next. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST
static uint64_t walk(int parent, const char *name, dev_t device, unsigned depth, bool erase)
{
    int fd = depth < DEEPEST ? open_folder(parent, name) : -1;
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) {
        if (fd >= 0)
            close(fd);
        return 0;
    }
    uint64_t bytes = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..") ||
            fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW))
            continue;
        bool is_folder = S_ISDIR(status.st_mode);
        bytes += (uint64_t)status.st_blocks * 512;
        if (is_folder && status.st_dev == device)
            bytes += walk(fd, entry->d_name, device, depth + 1, erase);
        if (erase && (depth || strcmp(entry->d_name, HILI_JOURNAL) != 0))
            unlinkat(fd, entry->d_name, is_folder ? AT_REMOVEDIR : 0);
    }
    closedir(folder);
    return bytes;
}

typedef struct tally {
    int root;
    uint64_t bytes, most_bytes;
    size_t runs;
} tally;

/* Runs come newest first. The newest stays whatever its size. */
static void judge(tally *kept, const char *name, int folder, int journal)
{
    struct stat status;
    hili_run_header header;
    if (fstat(journal, &status) || status.st_uid != geteuid() ||
        (status.st_size && hili_run_header_read(journal, name, &header, NULL) != HIL_OK))
        return;
    bool fresh = time(NULL) - status.st_mtime < FRESH_SECONDS;
    uint64_t bytes = walk(kept->root, name, status.st_dev, 0, false);
    bool over = kept->bytes + bytes > kept->most_bytes || (kept->runs >= MOST_RUNS && !fresh);
    bool starting = !status.st_size && fresh;
    if (!kept->runs || !over || starting || hili_run_is_alive(journal)) {
        kept->runs++;
        kept->bytes += MIN(bytes, kept->most_bytes / 2); /* one soak does not push out all else */
        return;
    }
    walk(kept->root, name, status.st_dev, 0, true);
    unlinkat(folder, HILI_JOURNAL, 0);
    unlinkat(kept->root, name, AT_REMOVEDIR);
}

static void visit(tally *kept, const char *name)
{
    int folder = open_folder(kept->root, name);
    if (folder < 0)
        return;
    int journal = openat(folder, HILI_JOURNAL, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (journal >= 0 && faccessat(folder, "keep", F_OK, 0) != 0)
        judge(kept, name, folder, journal);
    struct stat status;
    if (journal >= 0)
        close(journal);
    else if (fstat(folder, &status) == 0 && time(NULL) - status.st_mtime >= FRESH_SECONDS)
        unlinkat(kept->root, name, AT_REMOVEDIR); /* only if a kill left it empty */
    close(folder);
}

static bool take_turn(int root)
{
    struct stat status;
    if (fstatat(root, STAMP, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        llabs((long long)(time(NULL) - status.st_mtime)) < SWEEP_SECONDS)
        return false;
    mknodat(root, STAMP, S_IFREG | 0666, 0);
    utimensat(root, STAMP, NULL, AT_SYMLINK_NOFOLLOW);
    return true;
}

hil_result hili_runs_sweep(const char *root, hil_error **error)
{
    tally kept = {.most_bytes = USUAL_BYTES};
    const char *limit = getenv("HIL_EVIDENCE_KEEP");
    if (limit && strcmp(limit, "all") == 0)
        return HIL_OK;
    /* A bare number would be bytes, where the user most likely means runs or days. */
    if (limit && *limit &&
        (!strpbrk(limit, "KkMm") || hil_number_parse(limit, INT64_MAX, &kept.most_bytes, NULL)))
        return FAIL_USAGE(error, "HIL_EVIDENCE_KEEP is a size such as 500M, or all; not '%s'",
                          limit);
    kept.root = open_folder(AT_FDCWD, root);
    if (kept.root < 0)
        return HIL_OK;
    struct dirent **runs = NULL;
    for (int i = take_turn(kept.root) ? hili_runs_list(root, &runs) : 0; i-- > 0;) {
        visit(&kept, runs[i]->d_name);
        free(runs[i]);
    }
    free((void *)runs);
    close(kept.root);
    return HIL_OK;
}
