#include "format/files.h"

#include "base/io.h"
#include "base/json.h"
#include "base/util.h"
#include "format/lines.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

hili_path hili_path_join(const char *folder, const char *name)
{
    hili_path path;
    bool alone = *name == '/' || strcmp(folder, ".") == 0;
    const char *slash = hili_path_ends_with(folder, "/") ? "" : "/";
    int start =
        snprintf(path.text, sizeof path.text, "%s%s", alone ? "" : folder, alone ? "" : slash);
    size_t at = MIN((size_t)start, sizeof path.text - 1);
    for (; *name && at < sizeof path.text - 1; name++)
        path.text[at++] = (char)(*name == '\\' ? '/' : *name);
    path.text[at] = '\0';
    return path;
}

hili_path hili_path_folder(const char *path)
{
    hili_path folder = {"."};
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)MAX(slash - path, 1), path);
    return folder;
}

bool hili_path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool hili_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool hili_path_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}

hil_result hili_load_text(const char *path, hili_buffer *text, hil_error **error)
{
    hili_buffer bytes = {0};
    hil_result result = hili_file_read(path, HILI_TEXT_MAX, &bytes, error);
    if (result == HIL_OK && (result = hili_lines_decode(bytes.data, bytes.size, text, error)))
        hil_error_prefix(error, "%s", path);
    hili_buffer_free(&bytes);
    return result;
}

hil_result hili_load_json(const char *path, json_t **out, hil_error **error)
{
    hili_buffer text = {0};
    hil_result result = hili_load_text(path, &text, error);
    json_error_t why;
    json_t *root = NULL;
    if (result == HIL_OK)
        result = hili_json_parse(text.data, text.size, JSON_REJECT_DUPLICATES, &why, &root, error);
    hili_buffer_free(&text);
    TRY(result);
    if (!root)
        return FAIL_USAGE(error, "%s: line %d: not valid JSON: %s", path, why.line, why.text);
    if (!json_is_object(root)) {
        json_decref(root);
        return FAIL_USAGE(error, "%s: not a JSON object", path);
    }
    *out = root;
    return HIL_OK;
}
