#include "power/holder.h"

#include "base/state.h"
#include "base/util.h"
#include "base/wait.h"
#include "power/sharing.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define THIS_VERSION 1
#define MOST_CLIENTS 16
#define REPLY_TIME (10 * HIL_SECOND)
#define SOCKET_TYPE (SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK)

/* A request, and with its fields filled in, the reply. */
typedef struct packet {
    uint8_t version, state, result, blame;
    char message[252];
} packet;

struct hili_holder {
    int dir;
    char name[HILI_FILE_NAME_SIZE];
    struct pollfd fds[1 + MOST_CLIENTS]; /* the listener, then its clients */
    size_t count;
    hili_holder_fn *act;
    void *user;
    hil_cancel *stop;
    pthread_t thread;
    bool bound, running;
};

/* By way of /proc, because a socket's path is short and the state folder's may not be. */
static struct sockaddr_un address_of(const hil_rail_info *info, int dir,
                                     char name[HILI_FILE_NAME_SIZE])
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char topic[24];
    snprintf(topic, sizeof topic, "%u.sock", info->channel);
    hili_rail_file_name(info, topic, name);
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", dir, name);
    return address;
}

/* False once the client is gone. */
static bool answer(const hili_holder *self, int client)
{
    packet message;
    hil_error *failure = NULL;
    hil_rail_state state = HIL_RAIL_UNKNOWN;
    if (recv(client, &message, sizeof message, 0) != sizeof message)
        return false;
    if (message.version == THIS_VERSION && message.state <= HIL_RAIL_ON)
        self->act(self->user, message.state, &state, &failure);
    else
        hil_error_set(&failure, HIL_ERR_PROTOCOL, HIL_BLAME_RIG, "it is from another libhil");
    message = (packet){THIS_VERSION, state, hil_error_code(failure), hil_error_blame(failure), ""};
    snprintf(message.message, sizeof message.message, "%s", hil_error_message(failure));
    hil_error_free(failure);
    return send(client, &message, sizeof message, MSG_NOSIGNAL) == sizeof message;
}

static void *serve(void *argument)
{
    hili_holder *self = argument;
    while (hili_poll(self->fds, self->count, hil_deadline_in(INT64_MAX, self->stop)) == HIL_OK &&
           !hil_cancel_count(self->stop)) {
        for (size_t i = self->count - 1; i > 0; i--) {
            /* A client that has given up must not have its request carried out later. */
            short events = self->fds[i].revents;
            if (events && ((events & POLLHUP) || !answer(self, self->fds[i].fd))) {
                close(self->fds[i].fd);
                self->fds[i] = self->fds[--self->count];
            }
        }
        int client = accept4(self->fds[0].fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (client >= 0 && self->count == COUNT(self->fds))
            close(client);
        else if (client >= 0)
            self->fds[self->count++] = (struct pollfd){client, POLLIN, 0};
    }
    return NULL;
}

/* Anyone may write to the folder, so the name is checked to be our socket still. The group's rights
 * are granted only if it can be given the node's group. Returns an errno or 0. */
static int copy_rights(const hili_holder *self, const char *node)
{
    struct stat model, own;
    char path[32];
    int fd = openat(self->dir, self->name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int number = stat(node, &model) || fstat(fd, &own)         ? errno
                 : !S_ISSOCK(own.st_mode) || own.st_nlink != 1 ? EEXIST
                                                               : 0;
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    if (!number) {
        mode_t shared = chown(path, (uid_t)-1, model.st_gid) == 0 ? 0066 : 0006;
        number = chmod(path, 0600 | (model.st_mode & shared)) ? errno : 0;
    }
    close(fd);
    return number;
}

static hil_result start(hili_holder *self, const hil_rail_info *info, const char *node,
                        hil_error **error)
{
    TRY(hil_cancel_new(&self->stop, error));
    TRY(hili_state_open_dir(&self->dir, error));
    struct sockaddr_un address = address_of(info, self->dir, self->name);
    int fd = socket(AF_UNIX, SOCKET_TYPE, 0);
    if (fd < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot make a socket");
    self->fds[self->count++] = (struct pollfd){fd, POLLIN, 0};
    unlinkat(self->dir, self->name, 0);
    self->bound = bind(fd, (struct sockaddr *)&address, sizeof address) == 0;
    int number = self->bound ? copy_rights(self, node) : errno;
    if (number || listen(fd, MOST_CLIENTS))
        return FAIL_ERRNO(error, number ? number : errno, HIL_BLAME_RIG, "cannot listen at %s/%s",
                          hili_state_path(), self->name);
    TRY(hili_thread_start(&self->thread, "hil-holder", serve, self, error));
    self->running = true;
    return HIL_OK;
}

hil_result hili_holder_start(const hil_rail_info *info, const char *node, hili_holder_fn *act,
                             void *user, hili_holder **out, hil_error **error)
{
    hili_holder *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (hili_holder){.dir = -1, .act = act, .user = user};
    hil_result result = start(self, info, node, error);
    if (result == HIL_OK)
        *out = self;
    else
        hili_holder_stop(self);
    return result;
}

void hili_holder_stop(hili_holder *holder)
{
    if (!holder)
        return;
    if (holder->running) {
        hil_cancel_request(holder->stop);
        pthread_join(holder->thread, NULL);
    }
    if (holder->bound)
        unlinkat(holder->dir, holder->name, 0);
    while (holder->count)
        close(holder->fds[--holder->count].fd);
    if (holder->dir >= 0)
        close(holder->dir);
    hil_cancel_free(holder->stop);
    free(holder);
}

hil_result hili_holder_connect(const hil_rail_info *info, int *out, hil_error **error)
{
    char name[HILI_FILE_NAME_SIZE];
    int dir;
    TRY(hili_state_open_dir(&dir, error));
    struct sockaddr_un address = address_of(info, dir, name);
    int fd = socket(AF_UNIX, SOCKET_TYPE, 0);
    int number = fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) ? errno : 0;
    close(dir);
    if (number && fd >= 0)
        close(fd);
    if (number && number != ENOENT && number != ECONNREFUSED)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot reach the line's holder at %s/%s",
                          hili_state_path(), name);
    *out = number ? -1 : fd;
    return HIL_OK;
}

hil_result hili_holder_ask(int fd, hil_rail_state wanted, hil_rail_state *out,
                           hil_deadline deadline, hil_error **error)
{
    packet message = {.version = THIS_VERSION, .state = wanted};
    if (send(fd, &message, sizeof message, MSG_NOSIGNAL) < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot ask the line's holder");
    TRY(hili_wait_error(error, hil_wait_fd(fd, POLLIN, hil_deadline_within(deadline, REPLY_TIME)),
                        HIL_BLAME_RIG, "waiting for the line's holder"));
    if (recv(fd, &message, sizeof message, 0) != sizeof message ||
        message.version != THIS_VERSION || message.state > HIL_RAIL_ON ||
        message.result > HIL_ERR_NO_MEMORY || message.blame > HIL_BLAME_UNKNOWN)
        return FAIL(error, HIL_ERR_PROTOCOL, HIL_BLAME_RIG,
                    "the line's holder has ended, or is from another libhil; restart it");
    if (message.result != HIL_OK)
        return FAIL(error, (hil_result)message.result, message.blame, "the line's holder: %.*s",
                    (int)sizeof message.message, message.message);
    *out = message.state;
    return HIL_OK;
}
