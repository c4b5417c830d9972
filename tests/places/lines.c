/* Preloaded into ser2net, it gives a pty the DTR and RTS lines that it lacks: each change is
 * written to the FIFO that $LINES_FIFO names, for the test to pass on to the board. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int lines;

static int change(int to)
{
    const char *path = getenv("LINES_FIFO");
    lines = to;
    int fifo = path ? open(path, O_WRONLY) : -1;
    if (fifo < 0)
        return -1;
    unsigned char state = lines & (TIOCM_DTR | TIOCM_RTS);
    ssize_t written = write(fifo, &state, 1);
    close(fifo);
    return written == 1 ? 0 : -1;
}

int ioctl(int fd, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    int *bits = va_arg(rest, int *);
    va_end(rest);
    switch (request) {
    case TIOCMGET: *bits = lines; return 0;
    case TIOCMSET: return change(*bits);
    case TIOCMBIS: return change(lines | *bits);
    case TIOCMBIC: return change(lines & ~*bits);
    default: return (int)syscall(SYS_ioctl, fd, request, bits);
    }
}
