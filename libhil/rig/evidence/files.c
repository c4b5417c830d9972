/* Naming and making the files beside the journal. */
#include "base/util.h"
#include "rig/evidence/journal.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NUMBERED = 100 };

void hili_evidence_safe_name(char *name, size_t size, const char *wanted)
{
    size_t used = 0;
    for (const char *next = wanted ? wanted : ""; *next && used + 1 < size; next++) {
        bool plain = (*next >= '0' && *next <= '9') || *next == '_' ||
                     ((*next | 0x20) >= 'a' && (*next | 0x20) <= 'z');
        if (plain || (used && *next == '.'))
            name[used++] = *next;
        else if (used && name[used - 1] != '-')
            name[used++] = '-';
    }
    while (used && (name[used - 1] == '-' || name[used - 1] == '.'))
        used--;
    name[used] = 0;
    if (!used)
        snprintf(name, size, "unnamed");
}

hil_result hili_evidence_create(hil_evidence *evidence, const char *wanted, const char *suffix,
                                char name[HILI_NAME_SIZE], int *out, hil_error **error)
{
    char stem[80], tag[24] = "";
    hili_evidence_safe_name(stem, sizeof stem, wanted);
    for (unsigned number = 2;; number++) {
        snprintf(name, HILI_NAME_SIZE, "%s%s%.20s", stem, tag, suffix);
        if (strcmp(name, HILI_REPORT) != 0 && strcmp(name, "keep") != 0) {
            *out = openat(evidence->folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            if (*out >= 0)
                return HIL_OK;
            if (errno != EEXIST)
                return hili_evidence_fail(evidence, errno, error);
        }
        /* Counting on for ever would make a long run quadratic. */
        snprintf(tag, sizeof tag, "-%" PRIu64,
                 number < NUMBERED ? number : hili_evidence_random() >> 32);
    }
}

hil_result hili_evidence_create_like(hil_evidence *evidence, const char *wanted,
                                     char name[HILI_NAME_SIZE], int *out, hil_error **error)
{
    char stem[HILI_NAME_SIZE], suffix[20] = ".";
    wanted = basename(wanted ? wanted : "");
    const char *dot = strrchr(wanted, '.');
    bool extended = dot && dot > wanted && dot[1];
    snprintf(stem, sizeof stem, "%.*s", (int)(extended ? (size_t)(dot - wanted) : strlen(wanted)),
             wanted);
    hili_evidence_safe_name(suffix + 1, sizeof suffix - 1, extended ? dot + 1 : "");
    return hili_evidence_create(evidence, stem, extended ? suffix : "", name, out, error);
}

hil_result hili_evidence_path_of(const hil_evidence *evidence, const char *name, char **out_text,
                                 hil_error **error)
{
    char *path;
    if (asprintf(&path, "%s/%s", evidence->path, name) < 0)
        return FAIL_MEMORY(error);
    *out_text = path;
    return HIL_OK;
}

hil_result hil_evidence_new_file(hil_evidence *evidence, const char *name, char **out_text,
                                 hil_error **error)
{
    char made[HILI_NAME_SIZE];
    int fd;
    TRY(hili_evidence_create_like(evidence, name, made, &fd, error));
    close(fd);
    return hili_evidence_path_of(evidence, made, out_text, error);
}
