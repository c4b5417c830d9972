/* The app's network: TCP to this machine's loopback, and nowhere else. */
#include "app.h"

#include <errno.h>
#include <netinet/in.h>

static bool await(struct sim *sim, int fd, short events, nanos deadline)
{
    sim->awaited = (struct pollfd){.fd = fd, .events = events};
    do
        cpu_poll(sim, deadline);
    while (!sim->awaited.revents && clock_now() < deadline);
    sim->awaited.fd = -1;
    sim->cpu.now = MAX(sim->cpu.now, clock_now());
    return sim->awaited.revents;
}

static bool parse_address(const char *address, uint32_t *port)
{
    static const char *const hosts[] = {"127.0.0.1:", "localhost:"};
    for (size_t i = 0; i < COUNT(hosts); i++)
        if (!strncasecmp(address, hosts[i], strlen(hosts[i])))
            return parse_uint(address + strlen(hosts[i]), port) && *port && *port <= UINT16_MAX;
    return false;
}

const char *net_connect(struct sim *sim, int *fd, const char *address)
{
    uint32_t port;
    net_close(fd);
    if (!parse_address(address, &port))
        return "not 127.0.0.1:PORT";
    struct sockaddr_in peer = {.sin_family = AF_INET,
                               .sin_port = htons((uint16_t)port),
                               .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    *fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (*fd < 0)
        return "no socket";
    int error = connect(*fd, (struct sockaddr *)&peer, sizeof peer) ? errno : 0;
    if (error == EINPROGRESS && await(sim, *fd, POLLOUT, clock_now() + NET_TIMEOUT))
        getsockopt(*fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (!error)
        return "ok";
    net_close(fd);
    return error == EINPROGRESS ? "timeout" : "refused";
}

const char *net_send(struct sim *sim, int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = fd < 0 ? 0 : send(fd, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent > 0)
            done += (size_t)sent;
        else if (!sent || errno != EAGAIN)
            return "closed";
        else if (!await(sim, fd, POLLOUT, clock_now() + NET_TIMEOUT))
            return "timeout";
    }
    return "ok";
}

const char *net_receive(struct sim *sim, int fd, void *data, size_t *size, nanos deadline)
{
    if (fd < 0)
        return "closed";
    if (!await(sim, fd, POLLIN, deadline))
        return "timeout";
    ssize_t got = recv(fd, data, *size, 0);
    if (got <= 0)
        return "closed";
    *size = (size_t)got;
    return "ok";
}

void net_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}
