/* Which run a path, or none, means. */
#include "base/util.h"
#include "rig/evidence/place.h"
#include "rig/report/report.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int open_journal(const char *folder)
{
    char *path;
    if (asprintf(&path, "%s/" HILI_JOURNAL, folder) < 0)
        return -1;
    int journal = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    free(path);
    return journal;
}

/* A job that was killed while it made its folder has touched nothing, and is passed over. */
static bool will_do(const char *folder, const char *pipeline)
{
    int journal = open_journal(folder);
    if (journal < 0)
        return false;
    hili_run_header header = {0};
    hil_result result = hili_run_header_read(journal, folder, &header, NULL);
    close(journal);
    return result != HIL_ERR_INVALID && (!*pipeline || strcmp(pipeline, header.pipeline) == 0);
}

static hil_result find_newest(const char *root, const char *pipeline, char **out_text,
                              hil_error **error)
{
    struct dirent **runs = NULL;
    char *found = NULL;
    for (int i = hili_runs_list(root, &runs); i-- > 0; free(runs[i])) {
        char *path;
        if (found || asprintf(&path, "%s/%s", root, runs[i]->d_name) < 0)
            continue;
        if (will_do(path, pipeline))
            found = path;
        else
            free(path);
    }
    free((void *)runs);
    if (!found)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                    "%s has no run%s; a job leaves one once it has a board", root,
                    *pipeline ? " of this pipeline" : "");
    *out_text = found;
    return HIL_OK;
}

hil_result hili_report_find(const char *path, char **out_text, hil_error **error)
{
    const char *current = getenv("HIL_EVIDENCE_RUN");
    if (!path && current && access(current, R_OK) == 0)
        path = current;
    char *folder, pipeline[HILI_PIPELINE_SIZE] = "";
    TRY(hili_runs_root(path, false, &folder, error));
    char *last = strrchr(folder, '/');
    if (last && last > folder && strcmp(last + 1, HILI_JOURNAL) == 0)
        *last = 0;
    int journal = open_journal(folder);
    if (journal >= 0) {
        close(journal);
        *out_text = folder;
        return HIL_OK;
    }
    /* On a shared runner, the newest run may be another pipeline's, or last night's. */
    if (!path)
        hili_evidence_pipeline(pipeline);
    hil_result result = find_newest(folder, pipeline, out_text, error);
    free(folder);
    return result;
}
