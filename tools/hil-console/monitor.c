#include "monitor.h"
#include <hil/esp.h>
#include <poll.h>
#include <pthread.h>
#include <termios.h>
#include <unistd.h>

#define CONTROL(letter) ((letter) & 0x1f)
#define PATIENCE (10 * HIL_SECOND)

typedef struct keyboard {
    hil_console *console;
    echo *shown;
    hil_cancel *leave;
    bool terminal, escaped;
} keyboard;

static void tell(const keyboard *keys, hil_error *failure)
{
    if (failure)
        echo_remark(keys->shown, hil_error_message(failure));
    hil_error_free(failure);
}

static void send_bytes(const keyboard *keys, const char *data, size_t size)
{
    hil_error *failure = NULL;
    hil_console_write(keys->console, data, size, hil_deadline_in(PATIENCE, keys->leave), &failure);
    tell(keys, failure);
}

static void press(keyboard *keys, char key)
{
    bool escaped = keys->escaped;
    keys->escaped = !escaped && key == CONTROL('T');
    if (escaped && (key == CONTROL('R') || key == 'r')) {
        hil_error *failure = NULL;
        uint64_t offset;
        hil_esp_reset(hil_console_stream(keys->console), &offset,
                      hil_deadline_in(PATIENCE, keys->leave), &failure);
        tell(keys, failure);
    } else if (!escaped && (key == CONTROL(']') || key == CONTROL('C'))) {
        hil_cancel_request(keys->leave);
    } else if (!keys->escaped) {
        send_bytes(keys, &key, 1);
    }
}

static void *read_keys(void *argument)
{
    keyboard *keys = argument;
    char typed[256];
    while (hil_wait_fd(STDIN_FILENO, POLLIN, hil_deadline_in(INT64_MAX, keys->leave)) == HIL_OK) {
        ssize_t count = read(STDIN_FILENO, typed, sizeof typed);
        if (count <= 0)
            break;
        if (!keys->terminal)
            send_bytes(keys, typed, (size_t)count);
        for (ssize_t i = 0; keys->terminal && i < count; i++)
            press(keys, typed[i]);
    }
    return NULL;
}

static void explain_faults(tool *self, hil_console *console, echo *shown)
{
    for (bool watching = true; watching;) {
        hil_error *failure = NULL;
        hil_console_seek(console, UINT64_MAX);
        hil_result result = hil_console_settle(console, NULL, 3600 * HIL_SECOND,
                                               hil_deadline_in(INT64_MAX, self->cancel), &failure);
        watching = result == HIL_OK || result == HIL_ERR_FAULT || result == HIL_ERR_FAILED ||
                   result == HIL_ERR_OVERRUN;
        if (result == HIL_ERR_CANCELLED) {
            hil_error_clear(&failure);
            hil_console_check(console, hil_deadline_in(0, NULL), &failure);
        }
        if (result == HIL_ERR_FAULT || result == HIL_ERR_FAILED) {
            echo_remark(shown, hil_error_message(failure));
            hil_console_dismiss(console);
        }
        if (result != HIL_ERR_OVERRUN) /* the gap has been shown, and nothing was being proven */
            hil_error_copy(&self->error, failure);
        hil_error_free(failure);
    }
}

void monitor(tool *self, hil_console *console, echo *shown)
{
    struct termios before;
    keyboard keys = {console, shown, self->cancel, !tcgetattr(STDIN_FILENO, &before), false};
    if (keys.terminal) {
        /* Enter goes on giving one LF, which is what ESP-IDF's line readers want. */
        struct termios raw = before;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
        raw.c_iflag &= ~(tcflag_t)IXON;
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
        echo_remark(shown, "Ctrl-] or Ctrl-C quits; Ctrl-T R resets; Ctrl-T sends any other key");
    }
    pthread_t thread;
    int number = pthread_create(&thread, NULL, read_keys, &keys);
    if (number) {
        hil_error_set_errno(&self->error, number, HIL_BLAME_RIG, "cannot start a thread");
    } else {
        explain_faults(self, console, shown);
        hil_cancel_request(self->cancel);
        pthread_join(thread, NULL);
    }
    if (keys.terminal)
        tcsetattr(STDIN_FILENO, TCSANOW, &before);
    tool_summary(self, "no fault");
}
