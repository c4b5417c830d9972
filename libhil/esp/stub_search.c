/* Where esptool keeps its stubs. Asking Python would take longer than flashing a sector. */
#include "base/io.h"
#include "base/util.h"
#include "esp/stub.h"
#include <glob.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define IN_PACKAGE "/esptool/targets/stub_flasher"
#define IN_PREFIX "/lib/python3*/*-packages" IN_PACKAGE

typedef struct search {
    const char *name;
    char found[PATH_MAX];
} search;

static bool HIL_PRINTF(2, 3) try_file(search *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(self->found, sizeof self->found, format, arguments);
    va_end(arguments);
    return length < PATH_MAX && !access(self->found, R_OK);
}

/* Before release 1.0 the stub in folder 2 was a preview, which esptool itself passed over. */
static bool second_is_preview(search *self, const char *folder)
{
    hili_buffer notes = {0};
    bool preview = try_file(self, "%s/2/README.md", folder) &&
                   hili_file_read(self->found, 1 << 16, &notes, NULL) == HIL_OK &&
                   strstr(hili_buffer_text(&notes), "/v0.");
    hili_buffer_free(&notes);
    return preview;
}

static bool try_folder(search *self, const char *folder)
{
    const char *name = self->name;
    /* Up to esptool 4.7 the files were called stub_flasher_32c3.json and the like. */
    return try_file(self, "%s/%s.json", folder, name) ||
           (!second_is_preview(self, folder) && try_file(self, "%s/2/%s.json", folder, name)) ||
           try_file(self, "%s/1/%s.json", folder, name) ||
           try_file(self, "%s/stub_flasher_%s.json", folder, name + strlen("esp"));
}

/* Tries the folders that match `pattern` under `base`, the latest version first. */
static bool try_under(search *self, const char *base, const char *pattern)
{
    if (!base || !*base)
        return false;
    hili_buffer full = {0};
    for (; *base; base++)
        hili_buffer_printf(&full, "%s%c", strchr("*?[\\", *base) ? "\\" : "", *base);
    hili_buffer_printf(&full, "%s", pattern);
    glob_t matches = {0};
    bool found = false;
    if (!full.failed && !glob(hili_buffer_text(&full), GLOB_ONLYDIR, NULL, &matches))
        for (size_t i = matches.gl_pathc; i > 0 && !found; i--)
            found = try_folder(self, matches.gl_pathv[i - 1]);
    globfree(&matches);
    hili_buffer_free(&full);
    return found;
}

static bool try_module_folder(search *self, const char *folder)
{
    return try_under(self, folder, IN_PACKAGE);
}

/* A program lies in PREFIX/bin, perhaps behind a link, as pipx and uv make. */
static bool try_program_folder(search *self, const char *folder)
{
    static const char *const programs[] = {"esptool", "esptool.py"};
    char real[PATH_MAX];
    for (size_t i = 0; i < COUNT(programs); i++) {
        if (!try_file(self, "%s/%s", folder, programs[i]) || !realpath(self->found, real))
            continue;
        *strrchr(real, '/') = '\0';
        if (try_under(self, real, "/.." IN_PREFIX) || try_module_folder(self, real))
            return realpath(self->found, real) && try_file(self, "%s", real);
    }
    return false;
}

/* The wheel puts our tools in the same folder as esptool, which need not be on the path. */
static bool try_own_folder(search *self)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    *strrchr(program, '/') = '\0';
    return try_program_folder(self, program);
}

static bool try_each(search *self, const char *list, bool (*try_one)(search *, const char *))
{
    char *copy = strdup(list ? list : ""), *rest = copy;
    bool found = false;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));)
        found = *folder && try_one(self, folder);
    free(copy);
    return found;
}

static bool try_installations(search *self)
{
    static const struct {
        const char *variable, *pattern;
    } homes[] = {
        {"VIRTUAL_ENV", IN_PREFIX},
        {"CONDA_PREFIX", IN_PREFIX},
        {"IDF_PYTHON_ENV_PATH", IN_PREFIX},
        {"IDF_TOOLS_PATH", "/python_env/*" IN_PREFIX},
        {"HOME", "/.local" IN_PREFIX},
        {"HOME", "/.espressif/python_env/*" IN_PREFIX},
        {"HOME", "/.espressif/tools/python/*/venv" IN_PREFIX},
        {"HOME", "/.platformio/packages/tool-esptoolpy" IN_PACKAGE},
    };
    if (try_each(self, getenv("PATH"), try_program_folder) ||
        try_each(self, getenv("PYTHONPATH"), try_module_folder) || try_own_folder(self))
        return true;
    for (size_t i = 0; i < COUNT(homes); i++)
        if (try_under(self, getenv(homes[i].variable), homes[i].pattern))
            return true;
    return try_under(self, "/usr/local", IN_PREFIX) || try_under(self, "/usr", IN_PREFIX);
}

hil_result hili_stub_search(const char *folder, const char *name, char **out, hil_error **error)
{
    search self = {.name = name};
    struct stat status;
    if (!folder) {
        folder = getenv("HIL_STUB_DIR");
        if (folder && *folder && (stat(folder, &status) || !S_ISDIR(status.st_mode)))
            return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_USAGE,
                        "HIL_STUB_DIR is %s, which is not a folder", folder);
    }
    bool found = folder && *folder ? try_folder(&self, folder) : try_installations(&self);
    *out = found ? strdup(self.found) : NULL;
    return found && !*out ? FAIL_MEMORY(error) : HIL_OK;
}
