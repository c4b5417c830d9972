#include "witness.h"

#include "process.h"
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void serve(int socket)
{
    close_all_but(&socket, 1);
    prctl(PR_SET_NAME, "hil-witness");
    for (int number = 0; read(socket, &number, sizeof number) == sizeof number;) {
        sigset_t one;
        sigemptyset(&one);
        sigaddset(&one, number);
        bool seen = sigtimedwait(&one, NULL, &(struct timespec){.tv_nsec = 50000000}) == number;
        send(socket, &seen, sizeof seen, MSG_NOSIGNAL);
    }
    _exit(0);
}

witness witness_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (witness){-1, -1};
    pid_t pid = fork();
    if (pid == 0)
        serve(ends[1]);
    close(ends[1]);
    return (witness){pid, ends[0]};
}

bool witness_saw(witness self, int number)
{
    bool seen = false;
    if (self.pid > 0)
        kill(self.pid, SIGCONT);
    return send(self.socket, &number, sizeof number, MSG_NOSIGNAL) == sizeof number &&
           read(self.socket, &seen, sizeof seen) == sizeof seen && seen;
}

void witness_stop(witness self)
{
    if (self.socket >= 0)
        close(self.socket);
    if (self.pid > 0 && kill(self.pid, SIGKILL) == 0)
        waitpid(self.pid, NULL, 0);
}
