/* Where a run comes from. Git's files are read directly, as running git would take longer than
 * most commands do: see gitrepository-layout(5). */
#include "base/io.h"
#include "base/redact.h"
#include "base/util.h"
#include "rig/evidence/journal.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 256, LONGEST_WORD = 1024, MOST_BYTES = 64 << 20, ID_SIZE = 65 };

static json_t *command_json(void)
{
    hili_buffer line = {0};
    json_t *words = json_array();
    hili_file_read("/proc/self/cmdline", MOST_BYTES, &line, NULL);
    const char *before = "";
    for (size_t at = 0; at < line.size && json_array_size(words) < MOST_WORDS;) {
        char *word = (char *)line.data + at;
        size_t size = strlen(word);
        hili_redact_argument(word, before);
        hili_redact(word, size, false);
        hili_json_push(&words, hili_json_bytes(word, MIN(size, LONGEST_WORD)));
        before = word;
        at += size + 1;
    }
    hili_buffer_free(&line);
    return words;
}

/* `name` within `folder`, unless it is absolute. */
static bool resolve(char path[PATH_MAX], const char *folder, const char *name)
{
    return snprintf(path, PATH_MAX, "%s/%s", *name == '/' ? "" : folder, name) < PATH_MAX;
}

static bool read_line(const char *folder, const char *name, char line[PATH_MAX])
{
    char path[PATH_MAX];
    hili_buffer text = {0};
    bool found = resolve(path, folder, name) && !hili_file_read(path, PATH_MAX - 1, &text, NULL);
    const char *first = hili_buffer_text(&text);
    snprintf(line, PATH_MAX, "%.*s", (int)strcspn(first, "\r\n"), first);
    hili_buffer_free(&text);
    return found;
}

/* In a worktree or a submodule, .git is a file that names the folder. */
static bool find_git(const char *from, char git[PATH_MAX])
{
    char top[PATH_MAX], line[PATH_MAX];
    snprintf(top, sizeof top, "%s", from);
    for (char *slash = top + strlen(top); slash; slash = strrchr(top, '/')) {
        *slash = 0;
        if (!resolve(git, top, ".git") || access(git, F_OK) != 0)
            continue;
        bool named = read_line(top, ".git", line) && strncmp(line, "gitdir: ", 8) == 0;
        return !named || resolve(git, top, line + 8);
    }
    return false;
}

static void copy_id(char id[ID_SIZE], const char *text)
{
    size_t size = strspn(text, "0123456789abcdef");
    if (size == 40 || size == 64)
        snprintf(id, ID_SIZE, "%.*s", (int)size, text);
}

static void read_packed(const char *common, const char *ref, char id[ID_SIZE])
{
    char path[PATH_MAX];
    hili_buffer refs = {0}, wanted = {0};
    hili_buffer_printf(&wanted, " %s\n", ref);
    if (resolve(path, common, "packed-refs"))
        hili_file_read(path, MOST_BYTES, &refs, NULL);
    const char *all = hili_buffer_text(&refs), *found = strstr(all, hili_buffer_text(&wanted));
    while (found && found > all && found[-1] != '\n')
        found--;
    if (found && !wanted.failed)
        copy_id(id, found);
    hili_buffer_free(&refs);
    hili_buffer_free(&wanted);
}

static void read_ref(const char *git, const char *ref, char id[ID_SIZE])
{
    char line[PATH_MAX], common[PATH_MAX];
    if (!resolve(common, git, read_line(git, "commondir", line) ? line : "."))
        return;
    if (read_line(common, ref, line))
        copy_id(id, line);
    else
        read_packed(common, ref, id);
}

static const char *first_set(const char *one, const char *other)
{
    const char *value = getenv(one);
    return value && *value ? value : getenv(other);
}

/* CI checks out a bare commit, or hands the rig only a build, so its variables fill the gaps. */
static void add_source(json_t **origin, const char *folder)
{
    char git[PATH_MAX], head[PATH_MAX] = "", id[ID_SIZE] = "";
    if (folder && find_git(folder, git) && read_line(git, "HEAD", head))
        copy_id(id, head);
    bool on_branch = strncmp(head, "ref: refs/heads/", 16) == 0;
    if (on_branch)
        read_ref(git, head + 5, id);
    hili_json_put(origin, "revision",
                  hili_json_text(*id ? id : first_set("CI_COMMIT_SHA", "GITHUB_SHA")));
    hili_json_put(origin, "branch",
                  hili_json_text(on_branch && *id
                                     ? head + 16
                                     : first_set("CI_COMMIT_REF_NAME", "GITHUB_REF_NAME")));
}

json_t *hili_evidence_origin(void)
{
    char host[256] = "", path[PATH_MAX];
    gethostname(host, sizeof host - 1);
    const char *folder = getcwd(path, sizeof path);
    json_t *origin =
        json_pack("{so so so si}", "command", command_json(), "folder", hili_json_text(folder),
                  "host", hili_json_text(host), "pid", getpid());
    add_source(&origin, folder);
    return origin;
}

void hili_evidence_pipeline(char pipeline[HILI_PIPELINE_SIZE])
{
    const char *id = first_set("CI_PIPELINE_ID", "GITHUB_RUN_ID");
    hili_evidence_safe_name(pipeline, HILI_PIPELINE_SIZE, id);
    if (!id || !*id)
        *pipeline = 0;
}
