/* rig_lease RIG SELECTOR: times claims and hand-overs. Prints a line of seconds for each of: a free
 * claim, a hand-over after a release, and one after SIGKILL. */
#include <hil/rig.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 200 };

static void send_time(int fd)
{
    hil_time now = hil_now();
    if (write(fd, &now, sizeof now) != sizeof now)
        exit(1);
}

static hil_time receive_time(int fd)
{
    hil_time sent = 0;
    if (read(fd, &sent, sizeof sent) != sizeof sent)
        exit(1);
    return sent;
}

static hil_lease *acquire(const hil_claim *claim)
{
    hil_lease *lease = NULL;
    if (hil_lease_acquire(claim, &lease, hil_deadline_in(10 * HIL_SECOND, NULL), NULL) != HIL_OK)
        exit(1);
    return lease;
}

static hil_time free_claim(const hil_claim *claim)
{
    hil_time began = hil_now();
    hil_lease *lease = acquire(claim);
    hil_time took = hil_now() - began;
    hil_lease_release(lease);
    return took;
}

static hil_time hand_over(const hil_claim *claim, bool killed)
{
    int ends[2];
    if (pipe(ends) != 0)
        exit(1);
    if (fork() == 0) {
        hil_lease *lease = acquire(claim);
        send_time(ends[1]);
        usleep(10000); /* for the other to be asleep in the queue */
        send_time(ends[1]);
        if (killed)
            raise(SIGKILL);
        hil_lease_release(lease);
        _exit(0);
    }
    close(ends[1]);
    receive_time(ends[0]);
    hil_lease *lease = acquire(claim);
    hil_time granted = hil_now();
    hil_time took = granted - receive_time(ends[0]);
    hil_lease_release(lease);
    close(ends[0]);
    wait(NULL);
    return took;
}

int main(int argc, char **argv)
{
    hil_rig *rig = NULL;
    hil_claim *claim = NULL;
    if (argc != 3 || hil_rig_load(argv[1], &rig, NULL) || hil_claim_new(&claim, NULL) ||
        hil_claim_add(claim, rig, argv[2], NULL))
        return 2;
    for (int kind = 0; kind < 3; kind++) {
        for (int i = 0; i < ROUNDS; i++)
            printf("%g ", (double)(kind ? hand_over(claim, kind == 2) : free_claim(claim)) / 1e9);
        puts("");
        fflush(stdout);
    }
    hil_claim_free(claim);
    hil_rig_free(rig);
    return 0;
}
