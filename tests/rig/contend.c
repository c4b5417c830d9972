/* contend RIG CLAIMS: 32 processes claim the rig's four boards while they are killed at random.
 * Prints what happened as JSON, for test_contention.py to judge. */
#include <hil/rig.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKERS = 32, BOARDS = 4, MAX_LIVES = 1 << 16, OPEN_EVERY = 200 };

/* A life is one process, numbered from 1. */
static struct shared {
    atomic_int owner[BOARDS];
    atomic_long grants[BOARDS], served[WORKERS];
    atomic_long claims, overlaps, takeovers, failures, longest_wait;
    atomic_bool doomed[MAX_LIVES];
} *shared;

static const hil_rig *rig;
static long goal;

typedef struct attempt {
    int named; /* a board's number, or -1 for any */
    long queued_at;
} attempt;

/* Only for a named board: one who takes any has a board set aside, while the others move on. */
static void on_queued(void *user, hil_log_level level, const char *message)
{
    (void)level, (void)message;
    attempt *self = user;
    if (self->named >= 0)
        self->queued_at = shared->grants[self->named];
}

static void report(hil_error *error)
{
    fprintf(stderr, "%s\n", hil_error_message(error));
    hil_error_free(error);
    shared->failures++;
}

static hil_lease *acquire(unsigned *seed)
{
    int kind = rand_r(seed) % 8;
    attempt self = {kind < 3 ? rand_r(seed) % BOARDS : -1, -1};
    hil_claim *claim = NULL;
    hil_lease *lease = NULL;
    hil_error *error = NULL;
    hil_claim_new(&claim, &error);
    hil_claim_set_log(claim, on_queued, &self);
    const char *selector =
        self.named < 0 ? "chip=esp32c3" : hil_rig_board_at(rig, self.named)->name;
    for (int i = 0; i < (kind == 7 ? 2 : 1); i++)
        hil_claim_add(claim, rig, selector, &error);
    if (hil_lease_acquire(claim, &lease, hil_deadline_in(60 * HIL_SECOND, NULL), &error) != HIL_OK)
        report(error);
    hil_claim_free(claim);
    long passed =
        self.named < 0 || self.queued_at < 0 ? 0 : shared->grants[self.named] - self.queued_at;
    for (long longest = shared->longest_wait; passed > longest;)
        atomic_compare_exchange_strong(&shared->longest_wait, &longest, passed);
    return lease;
}

static ptrdiff_t number_of(const hil_lease *lease, size_t index)
{
    return hil_lease_board(lease, index) - hil_rig_board_at(rig, 0);
}

static void visit(const hil_lease *lease)
{
    hil_port *port = NULL;
    hil_error *error = NULL;
    if (hil_port_open(hil_lease_port(lease, 0), NULL, &port, hil_deadline_in(60 * HIL_SECOND, NULL),
                      &error) != HIL_OK)
        report(error);
    hil_port_close(port);
}

static void hold(const hil_lease *lease, int life, unsigned *seed)
{
    for (size_t i = 0; i < hil_lease_count(lease); i++) {
        int before = atomic_exchange(&shared->owner[number_of(lease, i)], life);
        shared->grants[number_of(lease, i)]++;
        if (before && shared->doomed[before])
            shared->takeovers++;
        else if (before)
            shared->overlaps++;
    }
    if (++shared->claims % OPEN_EVERY == 0)
        visit(lease);
    usleep(rand_r(seed) % 1000);
    for (size_t i = 0; i < hil_lease_count(lease); i++)
        if (atomic_exchange(&shared->owner[number_of(lease, i)], 0) != life)
            shared->overlaps++;
}

static pid_t start_worker(int slot, int life)
{
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    unsigned seed = (unsigned)life;
    while (shared->claims < goal && !shared->failures) {
        hil_lease *lease = acquire(&seed);
        if (lease) {
            shared->served[slot]++;
            hold(lease, life, &seed);
        }
        hil_lease_release(lease);
    }
    _exit(0);
}

/* A holder half of the time, as most of the workers only wait. */
static int pick_victim(const int *lives, unsigned *seed)
{
    int holder = rand_r(seed) % 2 ? shared->owner[rand_r(seed) % BOARDS] : 0;
    for (int slot = 0; slot < WORKERS; slot++)
        if (lives[slot] == holder)
            return slot;
    return rand_r(seed) % WORKERS;
}

static int run_workers(void)
{
    pid_t pids[WORKERS];
    int lives[WORKERS], life = 0;
    unsigned seed = 1;
    for (int slot = 0; slot < WORKERS; slot++)
        pids[slot] = start_worker(slot, lives[slot] = ++life);
    /* Paced by claims, so that a slow machine does not kill faster than it serves. */
    for (long next = 0; shared->claims < goal && !shared->failures && life < MAX_LIVES - 1;) {
        usleep(rand_r(&seed) % 4000);
        if (shared->claims < next)
            continue;
        next += 20;
        int slot = pick_victim(lives, &seed);
        shared->doomed[lives[slot]] = true;
        kill(pids[slot], SIGKILL);
        waitpid(pids[slot], NULL, 0);
        pids[slot] = start_worker(slot, lives[slot] = ++life);
    }
    for (int status = 0; wait(&status) > 0;)
        shared->failures += status != 0;
    return life - WORKERS;
}

int main(int argc, char **argv)
{
    hil_rig *loaded = NULL;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (argc != 3 || shared == MAP_FAILED || hil_rig_load(argv[1], &loaded, NULL) != HIL_OK)
        return 2;
    rig = loaded;
    goal = strtol(argv[2], NULL, 10);
    int kills = run_workers();
    long least = goal;
    for (int slot = 0; slot < WORKERS; slot++)
        least = shared->served[slot] < least ? shared->served[slot] : least;
    printf("{\"claims\": %ld, \"kills\": %d, \"takeovers\": %ld, \"overlaps\": %ld, "
           "\"failures\": %ld, \"longest_wait\": %ld, \"least_served\": %ld}\n",
           (long)shared->claims, kills, (long)shared->takeovers, (long)shared->overlaps,
           (long)shared->failures, (long)shared->longest_wait, least);
    hil_rig_free(loaded);
    return 0;
}
