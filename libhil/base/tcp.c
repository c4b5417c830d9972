#include "base/io.h"
#include "base/util.h"
#include "base/wait.h"
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* As a default port: the port may be 0 or left out. */
#define ANY_PORT (-1)

/* getaddrinfo() has no deadline, so a name is looked up on a thread that can be left behind. */
typedef struct lookup {
    char host[256], service[8];
    struct addrinfo *found;
    int status;
    int done; /* an event, or -1 */
    atomic_bool finished;
    atomic_int owners;
} lookup;

static hil_result split_address(const char *address, int default_port, lookup *into,
                                hil_error **error)
{
    bool bracketed = *address == '[';
    const char *host = address + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":/?");
    const char *rest = host + length + (bracketed && host[length]);
    unsigned long port = (unsigned long)MAX(default_port, 0);
    if (*rest == ':') {
        size_t digits = strspn(++rest, "0123456789");
        port = digits ? strtoul(rest, NULL, 10) : 0;
        rest += digits;
    }
    if (!length || length >= sizeof into->host || (!port && default_port != ANY_PORT) ||
        port > UINT16_MAX || !strchr("/?", *rest))
        return FAIL_USAGE(error, "expected host:port, with a port from 1 to 65535");
    memcpy(into->host, host, length);
    snprintf(into->service, sizeof into->service, "%lu", port);
    return HIL_OK;
}

static void release(lookup *job)
{
    if (!job || atomic_fetch_sub(&job->owners, 1) > 1)
        return;
    if (job->found)
        freeaddrinfo(job->found);
    if (job->done >= 0)
        close(job->done);
    free(job);
}

static int look_up(lookup *job, int flags)
{
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV | flags, .ai_socktype = SOCK_STREAM};
    return getaddrinfo(job->host, job->service, &hints, &job->found);
}

static void *look_up_name(void *argument)
{
    lookup *job = argument;
    job->status = look_up(job, 0);
    atomic_store(&job->finished, true);
    hili_event_set(job->done);
    release(job);
    return NULL;
}

static hil_result resolve(lookup *job, hil_deadline deadline, hil_error **error)
{
    if (look_up(job, AI_NUMERICHOST) == 0)
        return HIL_OK;
    TRY(hili_event_new(&job->done, error));
    pthread_t thread;
    atomic_store(&job->owners, 2);
    hil_result result = hili_thread_start(&thread, "hil-resolve", look_up_name, job, error);
    if (result != HIL_OK) {
        atomic_store(&job->owners, 1);
        return result;
    }
    pthread_detach(thread);
    while (!atomic_load(&job->finished))
        TRY(hili_wait_error(error, hil_wait_fd(job->done, POLLIN, deadline), HIL_BLAME_RIG,
                            "looking up %s", job->host));
    if (job->status)
        return FAIL(error, HIL_ERR_NOT_FOUND, HIL_BLAME_RIG, "cannot look up %s: %s", job->host,
                    gai_strerror(job->status));
    return HIL_OK;
}

static hil_result connect_socket(int fd, const struct addrinfo *to, hil_deadline deadline,
                                 hil_error **error)
{
    int number = connect(fd, to->ai_addr, to->ai_addrlen) ? errno : 0;
    if (number == EINPROGRESS || number == EINTR) {
        TRY(hili_wait_error(error, hil_wait_fd(fd, POLLOUT, deadline), HIL_BLAME_RIG,
                            "connecting"));
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &number, &(socklen_t){sizeof number});
    }
    if (number)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot connect");
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* A peer that lost power sends nothing; unnoticed, it would look like a silent board. */
    setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &(int){5}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &(int){2}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPCNT, &(int){5}, sizeof(int));
    return HIL_OK;
}

static hil_result connect_to(const struct addrinfo *to, int *out, hil_deadline deadline,
                             hil_error **error)
{
    int fd = socket(to->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot make a socket");
    hil_result result = connect_socket(fd, to, deadline, error);
    if (result == HIL_OK)
        *out = fd;
    else
        close(fd);
    return result;
}

static hil_result connect_any(const struct addrinfo *to, int *out, hil_deadline deadline,
                              hil_error **error)
{
    for (; to->ai_next; to = to->ai_next) {
        hil_deadline share = hil_deadline_within(deadline, hil_deadline_left(deadline) / 2);
        if (connect_to(to, out, share, NULL) == HIL_OK)
            return HIL_OK;
    }
    return connect_to(to, out, deadline, error);
}

/* `*out` is for release(), after a failure too. */
static hil_result find(const char *address, int default_port, lookup **out, hil_deadline deadline,
                       hil_error **error)
{
    lookup *job = *out = calloc(1, sizeof *job);
    if (!job)
        return FAIL_MEMORY(error);
    job->done = -1;
    atomic_init(&job->owners, 1);
    TRY(split_address(address, default_port, job, error));
    return resolve(job, deadline, error);
}

hil_result hili_tcp_connect(const char *address, uint16_t default_port, int *out,
                            hil_deadline deadline, hil_error **error)
{
    lookup *job;
    hil_result result = find(address, default_port, &job, deadline, error);
    if (result == HIL_OK)
        result = connect_any(job->found, out, deadline, error);
    release(job);
    return result;
}

hil_result hili_tcp_resolve(const char *address, bool listening, struct sockaddr_storage *out,
                            hil_deadline deadline, hil_error **error)
{
    lookup *job;
    hil_result result = find(address, listening ? ANY_PORT : 0, &job, deadline, error);
    if (result == HIL_OK) {
        const struct addrinfo *best = job->found;
        for (const struct addrinfo *each = best->ai_next; each; each = each->ai_next)
            if (best->ai_family != AF_INET && each->ai_family == AF_INET)
                best = each;
        memset(out, 0, sizeof *out);
        memcpy(out, best->ai_addr, best->ai_addrlen);
    }
    release(job);
    return result;
}

bool hili_tcp_numeric_host(const char *address, char text[HILI_NUMERIC_HOST_SIZE],
                           hil_deadline deadline)
{
    struct sockaddr_storage found;
    return hili_tcp_resolve(address, false, &found, deadline, NULL) == HIL_OK &&
           getnameinfo((struct sockaddr *)&found, sizeof found, text, HILI_NUMERIC_HOST_SIZE, NULL,
                       0, NI_NUMERICHOST) == 0;
}
