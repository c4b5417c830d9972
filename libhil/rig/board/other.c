/* Flashing and restarting a board without Espressif's loader or reset lines. */
#include "board/flash.h"
#include "port/config.h"
#include "rig/commands.h"
#include "rig/lease.h"
#include <errno.h>
#include <hil/console/session.h>
#include <stdlib.h>
#include <string.h>

#define GLANCE (250 * HIL_MS)
#define RETURN_POLL (20 * HIL_MS)

typedef struct task {
    hil_board *board;
    const char *image;
} task;

bool hili_board_is_other(const hil_board *board)
{
    const hil_rig_board *entry = board->held.entry;
    return entry && (entry->commands.flash || entry->commands.reset ||
                     (entry->chip && !hili_board_is_esp(board)));
}

/* The console may be one that the firmware serves, or that the command starts, so it may be absent
 * until afterwards. Gives the stream that was marked, or NULL. */
static hil_stream *mark(hil_board *board, hil_mark_kind kind, const char *label, uint64_t *offset,
                        hil_deadline deadline)
{
    /* A serial server that is absent refuses at once; one that is there needs its round trips. */
    const hil_rig_board *entry = board->held.entry;
    const char *uri = entry->console ? entry->console : board->held.uri;
    hil_time patience = hili_port_negotiates(uri) ? HILI_OPEN_PATIENCE : GLANCE;
    if (hili_board_open(board, false, patience, deadline, NULL))
        return NULL;
    *offset = hil_stream_mark(hili_board_log(board), kind, label);
    return hili_board_log(board);
}

/* If it has to be opened anew, the boot starts at its first byte. */
static hil_result await_console(hil_board *board, hil_deadline deadline, hil_error **error)
{
    deadline = hil_deadline_within(deadline, HILI_OPEN_PATIENCE);
    hil_error *failure = NULL;
    while (hili_board_open(board, false, HILI_OPEN_PATIENCE, deadline, &failure) != HIL_OK &&
           hili_port_is_absent(failure) && hil_sleep(RETURN_POLL, deadline) == HIL_OK)
        hil_error_clear(&failure);
    /* The firmware that was to bring the port up may be at fault. */
    if (hili_port_is_absent(failure))
        hil_error_set_blame(&failure, HIL_BLAME_UNKNOWN);
    hil_error_prefix(&failure, "it was restarted, but its console did not open");
    hil_result result = failure ? hil_error_copy(error, failure) : HIL_OK;
    hil_error_free(failure);
    return result;
}

/* Until the command took effect, it was the last boot that printed. */
static hil_result await_banner(hil_board *board, const hil_rig_command *reset,
                               hil_deadline deadline, hil_error **error)
{
    hil_console *console = NULL;
    hil_expect *expect = NULL;
    TRY(hil_expect_new(&expect, error));
    hil_result result =
        hil_expect_add(expect, HIL_LITERAL, reset->banner, strlen(reset->banner), error);
    if (result == HIL_OK)
        result =
            hil_console_open(hili_board_log(board), board->held.boot_offset, NULL, &console, error);
    if (result == HIL_OK)
        result = hil_console_expect(console, expect, hil_deadline_within(deadline, reset->timeout),
                                    error);
    if (result == HIL_OK)
        hili_board_booted(board, hil_expect_match(expect, 0)->start);
    if (result == HIL_ERR_TIMEOUT) {
        hil_error_prefix(error, "the reset command succeeded, but its banner did not come");
        hil_error_set_blame(error, HIL_BLAME_UNKNOWN);
    }
    hil_console_close(console);
    hil_expect_free(expect);
    return result;
}

hil_result hili_other_restart(hil_board *board, hil_deadline deadline, hil_error **error)
{
    const hil_rig_board *entry = board->held.entry;
    const hil_rig_command *reset = entry ? entry->commands.reset : NULL;
    uint64_t offset = 0;
    if (reset) {
        if (mark(board, HIL_MARK_RESET, "reset command", &offset, deadline))
            hili_board_booted(board, offset);
        TRY(hili_board_command(board, "reset", reset, NULL, deadline, error));
    } else if (entry && entry->rail.uri) {
        TRY(hili_board_cycle(board, deadline, error));
    } else {
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_USAGE,
                    "%s cannot be reset: that takes an ESP chip on a port with DTR and RTS, or a "
                    "`rail` or a reset command in the rig file",
                    board->held.name);
    }
    TRY(await_console(board, deadline, error));
    return reset && reset->banner ? await_banner(board, reset, deadline, error) : HIL_OK;
}

static hil_result give_up_port(hil_board *board, hil_error **error)
{
    if (board->held.lent && board->held.port.stream)
        return FAIL_USAGE(error,
                          "%s's flash command needs the port, which this job has open; call "
                          "hil_board_disconnect() first",
                          board->held.name);
    hili_board_close_port(board);
    return HIL_OK;
}

static hil_result write_image(void *user, hili_buffer *summary, hil_deadline deadline,
                              hil_error **error)
{
    const task *work = user;
    hil_board *board = work->board;
    const hil_rig_command *command = board->held.entry->commands.flash;
    bool uses_port = hili_command_mentions(command, HILI_PORT_PLACEHOLDER);
    uint64_t offset = 0;
    hil_stream *marked = NULL;
    if (uses_port)
        TRY(give_up_port(board, error));
    /* Neither the old firmware's last words nor its crash as it is overwritten count. */
    if (!uses_port || board->held.entry->console)
        marked = mark(board, HIL_MARK_LOADER, "flash command", &offset, deadline);
    hili_board_record(board, HILI_RECORD_LOADER, 0);
    hil_result result = hili_board_command(board, "flash", command, work->image, deadline, error);
    hili_board_record(board, HILI_RECORD_ERASE, 0);
    if (marked)
        hili_board_booted(board, hil_stream_mark(marked, HIL_MARK_RESET, "flash command ended"));
    hili_buffer_printf(summary, "%s wrote %s", command->arguments[0], basename(work->image));
    return result;
}

static hil_result restart(void *user, hil_stream **console, uint64_t *offset, hil_deadline deadline,
                          hil_error **error)
{
    hil_board *board = ((const task *)user)->board;
    TRY(hili_other_restart(board, deadline, error));
    board->held.watched = true;
    *console = hili_board_log(board);
    *offset = board->held.boot_offset;
    return HIL_OK;
}

/* An argument with a space in it is taken for a script, such as OpenOCD's Tcl or a shell's. */
static hil_result check_image(const hil_rig_command *flash, const char *image, const char *path,
                              hil_error **error)
{
    if (!*image || access(path, R_OK) != 0)
        return FAIL_ERRNO(error, *image ? errno : ENOENT, HIL_BLAME_USAGE, "%s", image);
    const char *odd = strpbrk(path, "\"'`\\$;&|<>{}[]\n");
    for (size_t i = 0; odd && i < flash->argument_count; i++)
        if (strstr(flash->arguments[i], HILI_IMAGE_PLACEHOLDER) && strchr(flash->arguments[i], ' '))
            return FAIL_USAGE(error,
                              "%s would read the %c in %s as part of a script; rename it, or give "
                              "the flash command " HILI_IMAGE_PLACEHOLDER
                              " as an argument by itself",
                              flash->arguments[0], *odd, path);
    return HIL_OK;
}

hil_result hili_other_write(hil_board *board, const char *image, const hil_boot_check *check,
                            hil_flash **out, hil_deadline deadline, hil_error **error)
{
    const hil_rig_board *entry = board->held.entry;
    if (image && !(entry && entry->commands.flash))
        return FAIL_USAGE(error, "%s has no flash command in the rig file", board->held.name);
    /* The command runs in the rig file's folder. A link keeps its name, which may tell the format.
     */
    char *folder = image && *image != '/' ? getcwd(NULL, 0) : NULL;
    hili_buffer path = {0};
    hili_buffer_printf(&path, "%s%s%s", folder ? folder : "", folder ? "/" : "",
                       image ? image : "");
    free(folder);
    task work = {board, hili_buffer_text(&path)};
    hil_result result =
        image ? check_image(entry->commands.flash, image, work.image, error) : HIL_OK;
    if (result == HIL_OK)
        result = hil_flash_new(board->held.name, NULL, out, error);
    hili_flash_steps steps = {image ? write_image : NULL, restart, &work,
                              !hili_board_is_esp(board)};
    if (result == HIL_OK)
        result = hili_flash_run_steps(*out, &steps, check, deadline, error);
    hili_buffer_free(&path);
    return result;
}
