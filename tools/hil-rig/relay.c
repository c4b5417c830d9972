#include "relay.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <unistd.h>

static bool open_terminal(int ends[2])
{
    struct winsize size;
    struct termios modes;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || tcgetattr(STDOUT_FILENO, &modes) != 0)
        return false;
    modes.c_oflag &= ~(tcflag_t)OPOST; /* the real terminal does that */
    return openpty(&ends[0], &ends[1], NULL, &modes, &size) == 0;
}

int relay_open(relay *self, last_line *line)
{
    int ends[2];
    if (!open_terminal(ends) && pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *self = (relay){.from = ends[0], .line = line};
    return ends[1];
}

struct pollfd relay_wait(const relay *self)
{
    if (self->sent < self->size)
        return (struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT};
    return (struct pollfd){.fd = self->from, .events = POLLIN};
}

static void remember(last_line *line, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        line->complete |= bytes[i] == '\n';
        if ((line->complete || line->size == 0) && isspace((unsigned char)bytes[i]))
            continue;
        if (line->complete)
            line->size = 0;
        line->complete = false;
        if (line->size < RESULT_MAX)
            line->text[line->size] = bytes[i];
        line->size++;
    }
    line->unterminated = bytes[size - 1] != '\n';
}

void relay_close(relay *self)
{
    if (self->from >= 0)
        close(self->from);
    self->from = -1;
    self->sent = self->size;
}

static bool fill(relay *self)
{
    ssize_t size = self->from < 0 ? 0 : read(self->from, self->chunk, sizeof self->chunk);
    if (size <= 0) {
        if (size == 0 || errno != EAGAIN)
            relay_close(self);
        return false;
    }
    self->sent = 0;
    self->size = (size_t)size;
    remember(self->line, self->chunk, self->size);
    return true;
}

bool relay_step(relay *self)
{
    if (self->sent == self->size && !fill(self))
        return false;
    struct pollfd room = relay_wait(self);
    if (poll(&room, 1, 0) <= 0)
        return true;
    ssize_t size = write(STDOUT_FILENO, self->chunk + self->sent, self->size - self->sent);
    if (size >= 0) {
        self->sent += (size_t)size;
    } else if (errno != EAGAIN) {
        /* The command then meets a closed pipe, as it would have without us. */
        self->line->write_error = errno;
        relay_close(self);
    }
    return true;
}
