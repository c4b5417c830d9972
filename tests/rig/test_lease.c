/* Rig files and leases through the public API: threads, forks and the limit. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <hil/rig.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LONG_WAIT (60 * HIL_SECOND)

static const char text[] = "version: 1\n"
                           "x-usual: &usual {chip: ESP32-C3, tags: [x, y], idle: {rts: true}}\n"
                           "boards:\n"
                           "  a: {<<: *usual, port: 'usb:250-1', known_good: good}\n"
                           "  b:\n"
                           "    <<: *usual\n"
                           "    port: usb:250-2\n"
                           "    rail: {uri: 'command:true', arguments: [1], off_time: 2s}\n"
                           "    buses: {field: {port: 'usb:250-3', parity: even}}\n"
                           "    instruments: {scope: {uri: 'visa:x', options: {probe: 10}}}\n";

static char folder[] = "/tmp/hil-lease-XXXXXX", path[64];
static hil_rig *rig;

static void write_rig(const char *contents, size_t size)
{
    FILE *file = fopen(path, "we");
    if (!file)
        abort();
    assert_int_equal(fwrite(contents, 1, size, file), size);
    fclose(file);
}

static int set_up(void **state)
{
    (void)state;
    if (!mkdtemp(folder))
        return -1;
    setenv("HIL_STATE_DIR", folder, 1);
    unsetenv("HIL_LEASE");
    snprintf(path, sizeof path, "%s/hil.yaml", folder);
    write_rig(text, strlen(text));
    return hil_rig_load(path, &rig, NULL);
}

static int remove_one(const char *name, const struct stat *node, int kind, struct FTW *walk)
{
    (void)node, (void)kind, (void)walk;
    return remove(name);
}

static int tear_down(void **state)
{
    (void)state;
    hil_rig_free(rig);
    return nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static hil_claim *claim_of(const char *selector)
{
    hil_claim *claim = NULL;
    assert_int_equal(hil_claim_new(&claim, NULL), HIL_OK);
    assert_int_equal(hil_claim_add(claim, rig, selector, NULL), HIL_OK);
    return claim;
}

static hil_result acquire(hil_claim *claim, hil_time wait, hil_lease **out)
{
    hil_result result = hil_lease_acquire(claim, out, hil_deadline_in(wait, NULL), NULL);
    hil_claim_free(claim);
    return result;
}

static hil_result probe(const char *selector, hil_time wait)
{
    hil_lease *lease = NULL;
    hil_result result = acquire(claim_of(selector), wait, &lease);
    hil_lease_release(lease);
    return result;
}

static void a_boards_record_has_what_the_file_says(void **state)
{
    (void)state;
    const hil_rig_board *board = NULL;
    assert_int_equal(hil_rig_find_board(rig, "B", &board, NULL), HIL_OK);
    assert_string_equal(board->chip, "esp32c3");
    assert_string_equal(board->tags[1], "y");
    assert_int_equal(board->idle_lines, HIL_LINE_RTS);
    assert_string_equal(board->rail.arguments[0], "1");
    assert_int_equal(board->rail.off_time, 2 * HIL_SECOND);
    assert_int_equal(board->buses[0].parity, HIL_PARITY_EVEN);
    assert_string_equal(board->instruments[0].options[0].value, "10");
    assert_string_equal(hil_rig_board_at(rig, 0)->known_good + strlen(folder), "/good");
}

static void a_damaged_file_loads_or_is_a_usage_error(void **state)
{
    (void)state;
    static const char marks[] = " \n:,{}[]*&<-'\"#~\t\xff";
    unsigned seed = 1, refused = 0;
    for (int round = 0; round < 1500; round++) {
        char copy[sizeof text], *json = NULL;
        memcpy(copy, text, sizeof text);
        for (int i = 0; i <= round % 2; i++)
            copy[rand_r(&seed) % strlen(text)] = marks[rand_r(&seed) % sizeof marks];
        write_rig(copy, round % 8 ? strlen(text) : rand_r(&seed) % strlen(text));
        hil_rig *loaded = NULL;
        hil_error *error = NULL;
        if (hil_rig_load(path, &loaded, &error) == HIL_OK) {
            assert_int_equal(hil_rig_to_json(loaded, &json, NULL), HIL_OK);
        } else {
            refused++;
            assert_int_equal(hil_error_blame(error), HIL_BLAME_USAGE);
            assert_non_null(strstr(hil_error_message(error), path));
        }
        free(json);
        hil_error_free(error);
        hil_rig_free(loaded);
    }
    assert_in_range(refused, 750, 1499);
}

static atomic_int holders[2], wrongs;

static void *contend(void *claim)
{
    for (int i = 0; i < 50; i++) {
        hil_lease *lease = NULL;
        if (hil_lease_acquire(claim, &lease, hil_deadline_in(LONG_WAIT, NULL), NULL) != HIL_OK) {
            wrongs++;
            break;
        }
        atomic_int *count = &holders[hil_lease_board(lease, 0) - hil_rig_board_at(rig, 0)];
        wrongs += ++*count != 1;
        usleep(100);
        --*count;
        hil_lease_release(lease);
    }
    hil_claim_free(claim);
    return NULL;
}

static void threads_of_one_process_exclude_each_other(void **state)
{
    (void)state;
    pthread_t threads[6];
    for (int i = 0; i < 6; i++)
        assert_int_equal(
            pthread_create(&threads[i], NULL, contend, claim_of(i % 2 ? "a" : "tag=x")), 0);
    for (int i = 0; i < 6; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(wrongs, 0);
}

static pid_t fork_idler(void)
{
    pid_t pid = fork();
    if (pid == 0) {
        sleep(120);
        _exit(0);
    }
    assert_true(pid > 0);
    return pid;
}

static void end(pid_t pid)
{
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

static void a_fork_keeps_only_a_lease_that_was_shared(void **state)
{
    (void)state;
    hil_lease *plain = NULL, *shared = NULL;
    int fd = -1;
    assert_int_equal(acquire(claim_of("a"), 0, &plain), HIL_OK);
    assert_int_equal(acquire(claim_of("b"), 0, &shared), HIL_OK);
    assert_int_equal(hil_lease_share(shared, &fd, NULL), HIL_OK);
    pid_t child = fork_idler();
    hil_lease_release(plain);
    hil_lease_release(shared);
    hil_result a = probe("a", 0), b = probe("b", 0);
    end(child);
    assert_int_equal(a, HIL_OK);
    assert_int_equal(b, HIL_ERR_BUSY);
    assert_int_equal(probe("b", 0), HIL_OK);
}

static void at_its_limit_a_holder_is_cancelled_and_then_loses_the_board(void **state)
{
    (void)state;
    hil_cancel *cancel = NULL;
    hil_lease *lease = NULL;
    hil_claim *claim = claim_of("a");
    assert_int_equal(hil_cancel_new(&cancel, NULL), HIL_OK);
    hil_claim_set_cancel(claim, cancel);
    hil_claim_set_limit(claim, 50 * HIL_MS);
    assert_int_equal(acquire(claim, 0, &lease), HIL_OK);
    assert_int_equal(hil_sleep(LONG_WAIT, hil_deadline_in(LONG_WAIT, cancel)), HIL_ERR_CANCELLED);
    assert_int_equal(hil_lease_check(lease, NULL), HIL_ERR_CANCELLED);
    assert_int_equal(probe("a", LONG_WAIT), HIL_OK);
    assert_true(hil_now() >= hil_lease_expiry(lease) + 50 * HIL_MS);
    hil_lease_release(lease);
    hil_cancel_free(cancel);
}

static void no_lease_lasts_more_than_a_day(void **state)
{
    (void)state;
    const hil_time day = HIL_SECOND * 24 * 3600, before = hil_now();
    hil_lease *lease = NULL;
    hil_claim *claim = claim_of("a");
    hil_claim_set_limit(claim, 2 * day);
    assert_int_equal(acquire(claim, 0, &lease), HIL_OK);
    assert_in_range(hil_lease_expiry(lease), before + day, hil_now() + day);
    assert_int_equal(hil_lease_check(lease, NULL), HIL_OK);
    hil_lease_release(lease);
}

static void cancel_when_queued(void *cancel, hil_log_level level, const char *message)
{
    (void)level, (void)message;
    hil_cancel_request(cancel);
}

static void a_cancelled_waiter_leaves_the_queue(void **state)
{
    (void)state;
    hil_cancel *cancel = NULL;
    hil_lease *held = NULL, *second = NULL;
    hil_rig_status *status = NULL;
    hil_claim *claim = claim_of("a");
    assert_int_equal(acquire(claim_of("a"), 0, &held), HIL_OK);
    assert_int_equal(hil_cancel_new(&cancel, NULL), HIL_OK);
    hil_claim_set_log(claim, cancel_when_queued, cancel);
    assert_int_equal(hil_lease_acquire(claim, &second, hil_deadline_in(LONG_WAIT, cancel), NULL),
                     HIL_ERR_CANCELLED);
    assert_int_equal(hil_rig_status_read(rig, &status, hil_deadline_in(0, NULL), NULL), HIL_OK);
    assert_int_equal(hil_rig_status_holder(status, 0)->pid, getpid());
    assert_null(hil_rig_status_waiter(status, 0, 0));
    hil_rig_status_free(status);
    hil_claim_free(claim);
    hil_cancel_free(cancel);
    hil_lease_release(held);
}

static void an_offline_board_is_refused_until_it_is_online(void **state)
{
    (void)state;
    const hil_rig_board *board = hil_rig_board_at(rig, 0);
    bool changed = false;
    assert_int_equal(hil_rig_set_offline(board, "why", hil_deadline_in(0, NULL), NULL), HIL_OK);
    assert_int_equal(probe("a", LONG_WAIT), HIL_ERR_REFUSED);
    assert_int_equal(hil_rig_set_online(board, &changed, hil_deadline_in(0, NULL), NULL), HIL_OK);
    assert_true(changed);
    assert_int_equal(probe("a", 0), HIL_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boards_record_has_what_the_file_says),
        cmocka_unit_test(a_damaged_file_loads_or_is_a_usage_error),
        cmocka_unit_test(threads_of_one_process_exclude_each_other),
        cmocka_unit_test(a_fork_keeps_only_a_lease_that_was_shared),
        cmocka_unit_test(at_its_limit_a_holder_is_cancelled_and_then_loses_the_board),
        cmocka_unit_test(no_lease_lasts_more_than_a_day),
        cmocka_unit_test(a_cancelled_waiter_leaves_the_queue),
        cmocka_unit_test(an_offline_board_is_refused_until_it_is_online),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
