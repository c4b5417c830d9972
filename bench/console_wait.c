/* Times round trips through the C API, for bench/console.py: console_wait PORT. */
#include <hil/console.h>
#include <stdio.h>

enum { TRIPS = 5000 };

int main(int argc, char **argv)
{
    hil_deadline deadline = hil_deadline_in(60 * HIL_SECOND, NULL);
    hil_error *error = NULL;
    hil_port *port = NULL;
    hil_stream *stream = NULL;
    hil_console *console = NULL;
    hil_expect *pong = NULL;
    if (argc != 2)
        return 2;
    bool failed = hil_port_open(argv[1], NULL, &port, deadline, &error) ||
                  hil_stream_open(port, NULL, &stream, &error) ||
                  hil_console_open(stream, 0, NULL, &console, &error) ||
                  hil_expect_new(&pong, &error) ||
                  hil_expect_add(pong, HIL_REGEX, "pong (\\d+)\r", 11, &error);
    hil_time began = hil_now();
    for (long i = 0; i < TRIPS && !failed; i++)
        failed = hil_console_write(console, "ping 7\n", 7, deadline, &error) ||
                 hil_console_expect(console, pong, deadline, &error);
    printf("%g %s\n", (double)(hil_now() - began) / HIL_SECOND / TRIPS, hil_error_message(error));
    hil_expect_free(pong);
    hil_console_close(console);
    hil_stream_close(stream);
    hil_port_close(port);
    hil_error_free(error);
    return failed;
}
