/* Paths and small text files, for the code that reads build folders. */
#ifndef HILI_FORMAT_FILES_H
#define HILI_FORMAT_FILES_H

#include "base/buffer.h"

#include <jansson.h>
#include <limits.h>

/* A path that would not fit is left too long for any system call to accept. */
typedef struct hili_path {
    char text[PATH_MAX + 1];
} hili_path;

/* `name` in `folder`, unless it is absolute. Backslashes, from a build on Windows, become slashes.
 */
hili_path hili_path_join(const char *folder, const char *name);
/* The folder that holds `path`. */
hili_path hili_path_folder(const char *path);
bool hili_path_exists(const char *path);
bool hili_path_is_folder(const char *path);
/* Whether `text` ends with `suffix`, in any letter case. */
bool hili_path_ends_with(const char *text, const char *suffix);

/* Reads a file through hili_lines_decode(). Errors name the file. */
hil_result hili_load_text(const char *path, hili_buffer *text, hil_error **error);
/* Reads a JSON object. */
hil_result hili_load_json(const char *path, json_t **out, hil_error **error);

#endif
