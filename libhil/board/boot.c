#include "board/boot.h"
#include "base/buffer.h"
#include "base/util.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum role { UNTIL, FAIL_ON, ALLOW } role;

typedef struct pattern {
    role role;
    hil_syntax syntax;
    hili_buffer text;
} pattern;

struct hil_boot_check {
    pattern *patterns;
    size_t count;
    bool awaits;
    char *elf;
    hil_time timeout, settle;
};

hil_result hil_boot_check_new(hil_boot_check **out, hil_error **error)
{
    hil_boot_check *check = calloc(1, sizeof *check);
    if (!check)
        return FAIL_MEMORY(error);
    check->timeout = 10 * HIL_SECOND;
    check->settle = 500 * HIL_MS;
    *out = check;
    return HIL_OK;
}

void hil_boot_check_free(hil_boot_check *check)
{
    if (!check)
        return;
    for (size_t i = 0; i < check->count; i++)
        hili_buffer_free(&check->patterns[i].text);
    free(check->patterns);
    free(check->elf);
    free(check);
}

static hil_result add(hil_boot_check *check, role role, hil_syntax syntax, const void *data,
                      size_t size, hil_error **error)
{
    /* Try it now, so that a bad pattern is refused before anything is erased. */
    hil_expect *trial;
    TRY(hil_expect_new(&trial, error));
    hil_result result = hil_expect_add(trial, syntax, data, size, error);
    hil_expect_free(trial);
    TRY(result);

    hili_buffer text = {0};
    hili_buffer_add(&text, data, size);
    pattern *added = text.failed
                         ? NULL
                         : hili_array_push((void *)&check->patterns, &check->count, sizeof *added);
    if (!added) {
        hili_buffer_free(&text);
        return FAIL_MEMORY(error);
    }
    *added = (pattern){role, syntax, text};
    check->awaits |= role == UNTIL;
    return HIL_OK;
}

hil_result hil_boot_check_until(hil_boot_check *check, hil_syntax syntax, const void *data,
                                size_t size, hil_error **error)
{
    return add(check, UNTIL, syntax, data, size, error);
}

hil_result hil_boot_check_fail_on(hil_boot_check *check, hil_syntax syntax, const void *data,
                                  size_t size, hil_error **error)
{
    return add(check, FAIL_ON, syntax, data, size, error);
}

hil_result hil_boot_check_allow(hil_boot_check *check, hil_syntax syntax, const void *data,
                                size_t size, hil_error **error)
{
    return add(check, ALLOW, syntax, data, size, error);
}

hil_result hil_boot_check_set_elf(hil_boot_check *check, const char *path, hil_error **error)
{
    if (!path)
        return HIL_OK;
    hil_watch *trial;
    TRY(hil_watch_new(&trial, error));
    hil_result result = hil_watch_add_elf(trial, path, error);
    hil_watch_free(trial);
    TRY(result);
    char *copy = strdup(path);
    if (!copy)
        return FAIL_MEMORY(error);
    free(check->elf);
    check->elf = copy;
    return HIL_OK;
}

hil_boot_check *hili_boot_check_within(const hil_boot_check *check, hil_time span)
{
    hil_boot_check *copy = malloc(sizeof *copy);
    if (copy) {
        *copy = *check;
        copy->timeout = MIN(check->timeout, span);
    }
    return copy;
}

void hil_boot_check_set_timeout(hil_boot_check *check, hil_time span)
{
    check->timeout = span;
}

void hil_boot_check_set_settle(hil_boot_check *check, hil_time span)
{
    check->settle = span;
}

static hil_result prepare(hili_boot *boot, const hil_boot_check *check, hil_expect *expect,
                          hil_error **error)
{
    TRY(hil_watch_new(&boot->watch, error));
    const char *built = boot->plan ? hil_plan_get_info(boot->plan)->elf_path : NULL;
    if (check->elf)
        TRY(hil_watch_add_elf(boot->watch, check->elf, error));
    else if (built) /* A build's unreadable ELF costs the names in a backtrace, not the verdict. */
        hil_watch_add_elf(boot->watch, built, NULL);

    hil_expect_set_all(expect, true);
    for (size_t i = 0; i < check->count; i++) {
        const pattern *it = &check->patterns[i];
        if (it->role == ALLOW)
            TRY(hil_watch_allow(boot->watch, it->syntax, it->text.data, it->text.size, error));
        else
            TRY((it->role == UNTIL ? hil_expect_add : hil_expect_reject)(
                expect, it->syntax, it->text.data, it->text.size, error));
    }
    return HIL_OK;
}

static bool app_started(hil_watch *watch)
{
    hil_boot last;
    uint64_t count = hil_watch_boot_count(watch);
    return count && hil_watch_get_boot(watch, count - 1, &last, NULL) == HIL_OK && last.app_started;
}

/* With nothing to wait for, the app's first line shows that it runs. */
static hil_result await_app(const hili_boot *boot, hil_console *console, hil_deadline deadline,
                            hil_error **error)
{
    hil_expect *line;
    TRY(hil_expect_new(&line, error));
    hil_result result = hil_expect_add(line, HIL_LITERAL, "\n", 1, error);
    if (result == HIL_OK && boot->other_make)
        result = hil_console_expect(console, line, deadline, error);
    while (result == HIL_OK && !boot->other_make && !app_started(hil_console_watch(console)))
        result = hil_console_expect(console, line, deadline, error);
    hil_expect_free(line);
    if (result == HIL_ERR_TIMEOUT) {
        hil_error_prefix(error, "the app printed nothing, so its boot cannot be confirmed");
        hil_error_set_blame(error, HIL_BLAME_UNKNOWN);
    }
    return result;
}

static hil_result observe(hili_boot *boot, const hil_boot_check *check, hil_expect *expect,
                          hil_deadline deadline, hil_error **error)
{
    hil_time started = hil_now();
    hil_deadline limit = hil_deadline_within(deadline, check->timeout);
    hil_console *console;
    TRY(hil_console_open(boot->stream, boot->offset, boot->watch, &console, error));
    hil_result result = check->awaits ? hil_console_expect(console, expect, limit, error)
                                      : await_app(boot, console, limit, error);
    if (result == HIL_OK) {
        boot->time = hil_now() - started;
        hil_console_seek(console, boot->offset); /* `fail_on` covers the whole boot */
        result = hil_console_settle(console, expect, check->settle, deadline, error);
    }
    hil_console_close(console);
    return result;
}

static hil_result compare(hili_boot *boot, const hil_boot *seen, const hil_plan_image *app,
                          hil_error **error)
{
    const char *flashed = app->info->elf_sha256;
    int digits = (int)strlen(seen->elf_sha256);
    /* The bootloader turns to another slot only when it cannot boot the one that we wrote. */
    hil_blame blame = seen->fell_back ? HIL_BLAME_FIRMWARE : HIL_BLAME_UNKNOWN;
    if (digits && *flashed) {
        bool same = strncasecmp(seen->elf_sha256, flashed, (size_t)digits) == 0;
        boot->elf = same ? HIL_ELF_MATCH : HIL_ELF_MISMATCH;
        if (!same)
            return FAIL(error, HIL_ERR_UNVERIFIED, blame,
                        "the board runs another app than the one flashed: it printed the ELF hash "
                        "%s, and %s has %.*s",
                        seen->elf_sha256, app->name, digits, flashed);
    }
    if (seen->partition_offset >= 0 && seen->partition_offset != app->offset)
        return FAIL(error, HIL_ERR_UNVERIFIED, blame,
                    "the board booted the app at 0x%" PRIx64 ", not the one flashed at 0x%" PRIx32,
                    (uint64_t)seen->partition_offset, app->offset);
    return HIL_OK;
}

/* Every boot counts: after a rollback, the old app could print the awaited line. */
static hil_result identify(hili_boot *boot, hil_error **error)
{
    const hil_plan_image *app = boot->plan ? hil_plan_get_info(boot->plan)->app : NULL;
    uint64_t count = app ? hil_watch_boot_count(boot->watch) : 0;
    for (uint64_t i = 0; i < count; i++) {
        hil_boot seen;
        if (hil_watch_get_boot(boot->watch, i, &seen, NULL) == HIL_OK)
            TRY(compare(boot, &seen, app, error));
    }
    return HIL_OK;
}

hil_result hili_boot_judge(hili_boot *boot, const hil_boot_check *check, hil_deadline deadline,
                           hil_error **error)
{
    hil_expect *expect;
    TRY(hil_expect_new(&expect, error));
    hil_error *observed = NULL;
    hil_error *stranger = NULL;
    if (prepare(boot, check, expect, &observed) == HIL_OK) {
        observe(boot, check, expect, deadline, &observed);
        identify(boot, &stranger);
    }
    hil_expect_free(expect);

    /* Another app explains a missing line, but must not hide the crash that led to it. */
    hil_result code = hil_error_code(observed);
    bool explains = code == HIL_OK || code == HIL_ERR_TIMEOUT;
    const hil_error *verdict = stranger && explains ? stranger : observed;
    hil_result result = verdict ? hil_error_copy(error, verdict) : HIL_OK;
    hil_error_free(observed);
    hil_error_free(stranger);
    return result;
}
