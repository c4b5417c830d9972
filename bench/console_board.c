/* A board on a pty that answers at once, for bench/console.py. It prints the pty's path.
 *
 *     ping N     pong N
 *     stamp N    N lines that hold the time at which they were written, at uneven gaps
 *     flood N    N megabytes of log, then "end=N"
 *     pace N     N seconds of log at 3 Mbaud in 1 ms portions, as full-speed USB delivers it; what
 *                the pty has no room for is lost. Then "end=N"
 *     (empty)    a Unity menu
 *     N          runs that case
 */
#include <fcntl.h>
#include <hil/base.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { CASES = 100, PORTION = 300, BLOCK = 60000 };

static int board;
static char block[BLOCK + 128];

static void flood(long megabytes)
{
    for (long sent = 0; sent < megabytes * 1000000;) {
        ssize_t count = write(board, block + sent % BLOCK, (size_t)(BLOCK - sent % BLOCK));
        if (count < 0)
            return;
        sent += count;
    }
}

static void pace(long seconds)
{
    hil_time next = hil_now();
    fcntl(board, F_SETFL, O_NONBLOCK);
    for (long portion = 0; portion < seconds * 1000; portion++) {
        next += HIL_MS;
        struct timespec at = {next / HIL_SECOND, next % HIL_SECOND};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &at, NULL);
        if (write(board, block + portion * PORTION % BLOCK, PORTION) < 0)
            continue;
    }
    fcntl(board, F_SETFL, 0);
}

static void stamp(long lines)
{
    for (long i = 0; i < lines; i++) {
        usleep(1000 + (unsigned)(i * 7919 % 9000));
        dprintf(board, "I (5) app: at=%lld ns\r\n", (long long)hil_now());
    }
}

static void menu(void)
{
    dprintf(board, "\r\nHere's the test menu, pick your combo:\r\n");
    for (int i = 1; i <= CASES; i++)
        dprintf(board, "(%d)\t\"case %d\" [bench]\r\n", i, i);
    dprintf(board, "\r\nEnter test for running.\r\n");
}

static void run_case(long number)
{
    dprintf(
        board,
        "%ld\r\nRunning case %ld...\r\n./main/test.c:14:case %ld:PASS\r\nTest ran in 0ms\r\n\r\n"
        "-----------------------\r\n1 Tests 0 Failures 0 Ignored \r\nOK\r\n"
        "Enter next test, or 'enter' to see menu\r\n",
        number, number, number);
}

static void obey(const char *line)
{
    long number = strtol(line + strcspn(line, "0123456789"), NULL, 10);
    if (!strncmp(line, "ping", 4)) {
        dprintf(board, "pong %ld\r\n", number);
    } else if (!strncmp(line, "stamp", 5)) {
        stamp(number);
    } else if (!strncmp(line, "flood", 5) || !strncmp(line, "pace", 4)) {
        (line[0] == 'f' ? flood : pace)(number);
        dprintf(board, "\r\nend=%ld\r\n", number);
    } else if (!strncmp(line, "boot", 4)) {
        dprintf(board, "Press ENTER to see the list of tests.\r\n");
    } else if (number) {
        run_case(number);
    } else {
        menu();
    }
}

int main(void)
{
    board = posix_openpt(O_RDWR | O_NOCTTY);
    const char *path = board < 0 || unlockpt(board) ? NULL : ptsname(board);
    int held = path ? open(path, O_RDWR | O_NOCTTY) : -1; /* so that clients may come and go */
    struct termios raw;
    FILE *commands = held < 0 || tcgetattr(held, &raw) ? NULL : fdopen(board, "r");
    if (!commands)
        return 1;
    cfmakeraw(&raw);
    tcsetattr(held, TCSANOW, &raw);
    for (int at = 0, i = 0; at < BLOCK; i++)
        at += sprintf(block + at,
                      "\033[0;32mI (%d) poll: unit %d reg 0x%04x = %d, energy=%d\033[0m\r\n",
                      i * 37, i % 9, i * 13 % 512, i * 7919 % 4096, i);
    printf("{\"data\": {\"port\": \"%s\"}}\n", path);
    fflush(stdout);
    for (char line[64]; fgets(line, sizeof line, commands);)
        obey(line);
    fclose(commands);
    return 0;
}
