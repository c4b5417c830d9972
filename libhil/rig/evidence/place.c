#include "rig/evidence/place.h"
#include "base/buffer.h"
#include "base/util.h"
#include "rig/evidence/journal.h"
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define ADVICE "(set HIL_EVIDENCE_DIR to a folder that can be written)"

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Returns an errno or 0. */
static int make_folders(char *path, mode_t mode)
{
    if (mkdir(path, mode) == 0 || errno == EEXIST)
        return 0;
    char *slash = strrchr(path, '/');
    if (errno != ENOENT || !slash || slash == path)
        return errno;
    for (slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, mode);
        *slash = '/';
    }
    return mkdir(path, mode) == 0 || errno == EEXIST ? 0 : errno;
}

static bool is_ours(const char *path, int (*look)(const char *, struct stat *))
{
    struct stat status;
    return look(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

/* Containers and services often have no home, and under sudo it may be another user's. Returns
 * whether the folder is where others could have planted one. */
static bool name_default(hili_buffer *path)
{
    const char *state = setting("XDG_STATE_HOME"), *home = setting("HOME");
    if (state && *state == '/')
        hili_buffer_printf(path, "%s/libhil/runs", state);
    else if (home && is_ours(home, stat) && access(home, W_OK) == 0)
        hili_buffer_printf(path, "%s/.local/state/libhil/runs", home);
    else {
        const char *temporary = setting("TMPDIR");
        hili_buffer_printf(path, "%s/libhil-runs-%u", temporary ? temporary : "/tmp", geteuid());
        return true;
    }
    return false;
}

hil_result hili_runs_root(const char *given, bool make, char **out_text, hil_error **error)
{
    hili_buffer path = {0};
    bool exposed = false;
    given = given ? given : setting("HIL_EVIDENCE_DIR");
    if (given)
        hili_buffer_printf(&path, "%s", given);
    else
        exposed = name_default(&path);
    if (path.failed || !path.data) {
        hili_buffer_free(&path);
        return FAIL_MEMORY(error);
    }
    char *name = (char *)path.data;
    int number = make ? make_folders(name, given ? 0777 : 0700) : 0;
    char *root = number ? NULL : realpath(name, NULL);
    hil_result result = HIL_OK;
    if (!root && make)
        result = FAIL_ERRNO(error, number ? number : errno, HIL_BLAME_RIG,
                            "cannot keep evidence in %s " ADVICE, name);
    else if (!root)
        result = FAIL_ERRNO(error, errno, HIL_BLAME_USAGE, "there are no runs in %s", name);
    else if (exposed && !is_ours(name, lstat))
        result = FAIL(error, HIL_ERR_REFUSED, HIL_BLAME_RIG,
                      "%s is not this user's own folder " ADVICE, name);
    hili_buffer_free(&path);
    if (result == HIL_OK)
        *out_text = root;
    else
        free(root);
    return result;
}

hil_result hili_runs_add(const char *root, const char *label, char **out_text, hil_error **error)
{
    char name[40], day[24], *path;
    hili_evidence_safe_name(name, sizeof name, label);
    for (;;) {
        struct timespec now;
        struct tm fields;
        clock_gettime(CLOCK_REALTIME, &now);
        strftime(day, sizeof day, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &fields));
        if (asprintf(&path, "%s/%s-%06ld-%s", root, day, now.tv_nsec / 1000, name) < 0)
            return FAIL_MEMORY(error);
        if (mkdir(path, 0777) == 0)
            break;
        int number = errno;
        free(path);
        if (number != EEXIST)
            return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot keep evidence in %s " ADVICE,
                              root);
    }
    *out_text = path;
    return HIL_OK;
}

static int is_run(const struct dirent *entry)
{
#define TWO "[0-9][0-9]"
    return !fnmatch(TWO TWO TWO TWO "-" TWO TWO TWO "-" TWO TWO TWO "-?*", entry->d_name, 0);
}

static int by_name(const struct dirent **one, const struct dirent **other)
{
    return strcmp((*one)->d_name, (*other)->d_name);
}

int hili_runs_list(const char *root, struct dirent ***out)
{
    return scandir(root, out, is_run, by_name);
}
