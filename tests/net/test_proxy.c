#include "base/io.h"
#include "unit.h"
#include <arpa/inet.h>
#include <hil/net.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PATIENT hil_deadline_in(60 * HIL_SECOND, NULL)

typedef struct bench {
    int listener;
    hil_proxy *proxy;
} bench;

typedef struct ends {
    int client, server;
} ends;

static int set_up(void **state)
{
    bench *self = *state = calloc(1, sizeof *self);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    self->listener = socket(AF_INET, SOCK_STREAM, 0);
    if (self->listener < 0 || bind(self->listener, (struct sockaddr *)&address, sizeof address) ||
        listen(self->listener, 8) ||
        getsockname(self->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
        return -1;
    char text[32];
    snprintf(text, sizeof text, "127.0.0.1:%u", ntohs(address.sin_port));
    return (int)hil_proxy_open(text, NULL, &self->proxy, PATIENT, NULL);
}

static int tear_down(void **state)
{
    bench *self = *state;
    hil_proxy_close(self->proxy);
    close(self->listener);
    free(self);
    return 0;
}

/* Connects, and has the server send ten bytes. */
static ends call(const bench *self)
{
    ends made = {-1, -1};
    hili_tcp_connect(hil_proxy_address(self->proxy), 0, &made.client, PATIENT, NULL);
    made.server = accept(self->listener, NULL, NULL);
    hili_write_all(made.server, "0123456789", 10, PATIENT, NULL);
    return made;
}

static void hang_up(ends both)
{
    close(both.client);
    close(both.server);
}

/* Reads until the stream ends or `most` bytes have come. */
static size_t take(int fd, size_t most)
{
    size_t total = 0;
    char byte;
    while (total < most && hil_wait_fd(fd, POLLIN, PATIENT) == HIL_OK && recv(fd, &byte, 1, 0) > 0)
        total++;
    return total;
}

static void every_cut_is_at_its_byte_and_spent_faults_make_room(void **state)
{
    const bench *self = *state;
    for (unsigned i = 0; i < 2 * HIL_PROXY_MAX_FAULTS; i++) {
        char spec[32];
        unsigned fault;
        snprintf(spec, sizeof spec, "%s=%u,times=1", i % 2 ? "reset" : "close", 1 + i % 9);
        assert_int_equal(hil_proxy_add_fault(self->proxy, spec, &fault, NULL), HIL_OK);
        ends both = call(self);
        assert_int_equal(take(both.client, 99), 1 + i % 9);
        assert_int_equal(hil_proxy_fault_strikes(self->proxy, fault), 1);
        hang_up(both);
    }
}

static void one_fault_too_many_is_refused(void **state)
{
    const bench *self = *state;
    hil_error *error = NULL;
    for (int i = 0; i < HIL_PROXY_MAX_FAULTS; i++)
        assert_int_equal(hil_proxy_add_fault(self->proxy, "stall=99", NULL, NULL), HIL_OK);
    assert_fails(hil_proxy_add_fault(self->proxy, "stall", NULL, &error), error, HIL_ERR_LIMIT,
                 HIL_BLAME_USAGE, "clear some");
}

static void a_mark_fires_once_and_spares_a_connection_that_is_past_it(void **state)
{
    const bench *self = *state;
    ends old = call(self);
    assert_int_equal(take(old.client, 10), 10);
    hil_proxy_mark *mark;
    assert_int_equal(hil_proxy_mark_new(self->proxy, HIL_PROXY_DOWN, 4, true, &mark, NULL), HIL_OK);
    hil_time before = hil_now();
    ends held = call(self);
    hil_time fired;
    assert_int_equal(hil_proxy_mark_wait(mark, &fired, PATIENT, NULL), HIL_OK);
    assert_in_range(fired, before, hil_now());
    ends later = call(self);
    assert_int_equal(take(later.client, 10), 10);
    assert_int_equal(take(held.client, 4), 4);
    assert_int_equal(hil_wait_fd(held.client, POLLIN, (hil_deadline){0}), HIL_ERR_TIMEOUT);
    hil_proxy_mark_free(mark);
    assert_int_equal(take(held.client, 6), 6);
    hang_up(old);
    hang_up(held);
    hang_up(later);
}

enum { CYCLES = 20 };

static void *reconnect(void *argument)
{
    for (int i = 0; i <= CYCLES; i++) {
        ends both = call(argument);
        take(both.client, i < CYCLES ? 99 : 10);
        hang_up(both);
    }
    return NULL;
}

static void a_client_on_another_thread_is_seen_to_reconnect(void **state)
{
    const bench *self = *state;
    pthread_t client;
    pthread_create(&client, NULL, reconnect, *state);
    assert_int_equal(hil_proxy_wait_connected(self->proxy, PATIENT, NULL), HIL_OK);
    for (int i = 0; i < CYCLES; i++)
        assert_int_equal(
            hil_proxy_expect_reconnect(self->proxy, NULL, 50 * HIL_SECOND, NULL, PATIENT, NULL),
            HIL_OK);
    pthread_join(client, NULL);
}

static void a_check_that_needs_lost_events_says_so(void **state)
{
    const bench *self = *state;
    hil_error *error = NULL;
    hil_time since = hil_now();
    while (!hil_proxy_first_event(self->proxy))
        hil_proxy_add_fault(self->proxy, "reset", NULL, NULL);
    assert_fails(hil_proxy_expect_connection(self->proxy, since, 1, NULL, PATIENT, &error), error,
                 HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN, "is gone");
}

static void a_deadline_before_the_limit_is_no_verdict_on_the_firmware(void **state)
{
    const bench *self = *state;
    hil_error *error = NULL;
    assert_fails(hil_proxy_expect_connection(self->proxy, hil_now(), 60 * HIL_SECOND, NULL,
                                             hil_deadline_in(HIL_MS, NULL), &error),
                 error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN, "timed out");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_cut_is_at_its_byte_and_spent_faults_make_room),
        TEST(one_fault_too_many_is_refused),
        TEST(a_mark_fires_once_and_spares_a_connection_that_is_past_it),
        TEST(a_client_on_another_thread_is_seen_to_reconnect),
        TEST(a_check_that_needs_lost_events_says_so),
        TEST(a_deadline_before_the_limit_is_no_verdict_on_the_firmware),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
