#include "sim.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* The chip may run this far ahead of the real clock, which saves a wake-up for every byte. */
#define LEAD MILLIS

enum { FD_SIGNALS, FD_AWAITED, FD_SERIAL, FD_SCPI = FD_SERIAL + SERIAL_FDS };

void loop_init(struct sim *sim)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, NULL);
    signal(SIGPIPE, SIG_IGN);
    sim->signals = signalfd(-1, &set, SFD_CLOEXEC);
    if (sim->signals < 0)
        die("signalfd: %s", strerror(errno));
    if (sim->config.ends_with_parent)
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    sim->awaited.fd = -1;
    sim->ends = sim->config.lifetime ? clock_now() + sim->config.lifetime : NEVER;
}

static int bound_socket(struct sockaddr_in *address)
{
    int on = 1;
    socklen_t size = sizeof *address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(fd, (struct sockaddr *)address, size) != 0 ||
        getsockname(fd, (struct sockaddr *)address, &size) != 0)
        die("cannot use 127.0.0.1:%u: %s", ntohs(address->sin_port), strerror(errno));
    return fd;
}

void listener_open(struct listener *listener, uint32_t port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    /* Only a socket that was bound by number keeps its port while it is not listening. */
    int chooser = bound_socket(&address);
    listener->fd = bound_socket(&address);
    listener->port = ntohs(address.sin_port);
    close(chooser);
    if (listen(listener->fd, SOMAXCONN) != 0)
        die("cannot listen on 127.0.0.1:%u: %s", listener->port, strerror(errno));
}

int listener_accept(const struct listener *listener)
{
    int on = 1;
    int fd = accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0)
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return fd;
}

void acknowledge_now(int fd)
{
    setsockopt(fd, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
}

json_t *counters_json(const struct sim *sim)
{
    const struct counters *counters = &sim->counters;
    const struct {
        const char *name;
        uint64_t value;
    } members[] = {
        {"bytes_in", counters->bytes_in},
        {"bytes_out", counters->bytes_out},
        {"bytes_garbled", counters->bytes_garbled},
        {"sectors_erased", counters->sectors_erased},
        {"pages_programmed", counters->pages_programmed},
        {"bytes_hashed", counters->bytes_hashed},
        {"commands", counters->commands},
        {"connections", counters->connections},
        {"resets", counters->starts ? counters->starts - 1 : 0},
        {"power_cycles", counters->power_cycles},
        {"app_starts", counters->app_starts},
        {"faults_fired", sim->faults.fired},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT(members); i++)
        json_object_set_new(object, members[i].name, json_integer((json_int_t)members[i].value));
    return object;
}

static void serve_once(struct sim *sim, nanos until)
{
    struct pollfd fds[FD_SCPI + SCPI_FDS] = {[FD_SIGNALS] = {.fd = sim->signals, .events = POLLIN},
                                             [FD_AWAITED] = sim->awaited};
    nanos board_due = board_update(sim);
    nanos serial_due = serial_prepare(sim, fds + FD_SERIAL);
    scpi_prepare(sim, fds + FD_SCPI);
    until = MIN(MIN(until, sim->ends), MIN(board_due, serial_due));
    nanos wait = sim->cpu.interrupted ? 0 : until - clock_now();
    wait = MIN(MAX(wait, 0), 3600 * SECONDS);
    struct timespec timeout = {.tv_sec = wait / SECONDS, .tv_nsec = wait % SECONDS};
    ppoll(fds, COUNT(fds), &timeout, NULL);

    if (fds[FD_SIGNALS].revents || clock_now() >= sim->ends) {
        print_result(fds[FD_SIGNALS].revents ? "stopped by a signal" : "--max-seconds has passed",
                     counters_json(sim));
        exit(EXIT_SUCCESS);
    }
    /* Timers first: if this process was held up, they were due before the input that waits. */
    board_update(sim);
    sim->awaited.revents = fds[FD_AWAITED].revents;
    serial_serve(sim, fds + FD_SERIAL);
    scpi_serve(sim, fds + FD_SCPI);
}

void cpu_poll(struct sim *sim, nanos until)
{
    if (!sim->cpu.interrupted)
        serve_once(sim, until);
    if (sim->cpu.interrupted)
        longjmp(sim->cpu.reset, 1);
}

void cpu_wait_until(struct sim *sim, nanos until)
{
    sim->cpu.now = MAX(sim->cpu.now, until);
    while (clock_now() < until)
        cpu_poll(sim, until);
}

void cpu_sleep(struct sim *sim, nanos duration)
{
    if (sim->config.instant)
        sim->cpu.now = clock_now();
    cpu_poll(sim, 0);
    cpu_wait_until(sim, sim->cpu.now + duration);
}

void cpu_work(struct sim *sim, nanos duration)
{
    if (sim->config.instant)
        return;
    sim->cpu.now += duration;
    if (sim->cpu.now > clock_now() + LEAD)
        cpu_wait_until(sim, sim->cpu.now);
}

long long cpu_millis(const struct sim *sim)
{
    return ((sim->config.instant ? clock_now() : sim->cpu.now) - sim->cpu.started) / MILLIS;
}

void cpu_hang(struct sim *sim)
{
    for (;;)
        cpu_poll(sim, NEVER);
}

void cpu_restart(struct sim *sim, enum cause cause)
{
    uart_drain(sim);
    board_restart(sim, cause);
    cpu_hang(sim);
}
