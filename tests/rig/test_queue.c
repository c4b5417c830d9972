/* Whose turn it is, on tickets alone. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "rig/queue.h"
#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>

#define BOARDS "place a\nkey usb/1-1/\nplace b\nkey usb/1-2/\nplace c\nkey usb/1-3/\n"
#define HOLDS(place) BOARDS "want " #place "\ntaken 0 " #place "\n"

/* Each ticket is from a process of its own, and has its number as its id. */
static hili_queue schedule(const char *const *bodies)
{
    hili_queue queue = {calloc(8, sizeof(hili_ticket)), 0};
    for (; bodies[queue.count]; queue.count++) {
        hili_ticket *ticket = &queue.tickets[queue.count];
        snprintf(ticket->id, sizeof ticket->id, "%zu", queue.count);
        hili_buffer_printf(&ticket->text, HILI_TICKET_HEADING "pid %zu\n%s", queue.count + 1,
                           bodies[queue.count]);
        assert_true(hili_ticket_parse(ticket));
    }
    assert_int_equal(hili_queue_schedule(&queue, NULL), HIL_OK);
    return queue;
}

/* `expected` has a word for each waiter: the places that it gets, or "-". */
static void check(const char *expected, const char *const *bodies)
{
    hili_queue queue = schedule(bodies);
    hili_buffer got = {0};
    for (const hili_ticket *ticket = queue.tickets; ticket < queue.tickets + queue.count;
         ticket++) {
        if (ticket->job.holding)
            continue;
        hili_buffer_printf(&got, "%s%s", got.size ? " " : "", ticket->ready ? "" : "-");
        for (size_t i = 0; ticket->ready && i < ticket->want_count; i++)
            hili_buffer_printf(&got, "%s", ticket->places[ticket->wants[i].place].name);
    }
    assert_string_equal(hili_buffer_text(&got), expected);
    hili_buffer_free(&got);
    hili_queue_free(&queue);
}
#define CHECK(expected, ...) check(expected, (const char *const[]){__VA_ARGS__, NULL})

static void the_first_to_arrive_is_served_first(void **state)
{
    (void)state;
    CHECK("a -", BOARDS "want 0\n", BOARDS "want 0\n");
    CHECK("- b", HOLDS(0), BOARDS "want 0\n", BOARDS "pick 0 1\n");
}

static void small_claims_do_not_starve_a_large_one(void **state)
{
    (void)state;
    CHECK("- - c", HOLDS(0), BOARDS "want 0\nwant 1\n", BOARDS "want 1\n", BOARDS "want 2\n");
}

static void opposite_orders_do_not_deadlock(void **state)
{
    (void)state;
    CHECK("ab -", BOARDS "want 0\nwant 1\n", BOARDS "want 1\nwant 0\n");
}

static void a_loose_want_makes_way_for_a_strict_one(void **state)
{
    (void)state;
    CHECK("ba", BOARDS "pick 0 1\nwant 0\n");
}

static void a_job_does_not_queue_behind_one_that_waits_for_it(void **state)
{
    (void)state;
    CHECK("- b", HOLDS(0), BOARDS "want 0\nwant 1\n", "parent 0\n" BOARDS "want 1\n");
}

static void children_get_their_parents_boards_one_each(void **state)
{
    (void)state;
    CHECK("b c", BOARDS "want 1\nwant 2\ntaken 0 1 2\n", "parent 0\n" BOARDS "pick 0 1 2\n",
          "parent 0\n" BOARDS "pick 0 1 2\n");
}

static void a_device_covers_its_interfaces_but_not_its_neighbours(void **state)
{
    (void)state;
    CHECK("- n", HOLDS(0), "place i\nkey usb/1-1/0/\nwant 0\n", "place n\nkey usb/1-10/\nwant 0\n");
}

static void a_malformed_ticket_is_refused(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "hil-lease 2\n",
        HILI_TICKET_HEADING "key usb/1-1/\n",
        HILI_TICKET_HEADING BOARDS "want 3\n",
        HILI_TICKET_HEADING BOARDS "want 0\ntaken 0\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        hili_ticket ticket = {0};
        hili_buffer_printf(&ticket.text, "%s", texts[i]);
        assert_false(hili_ticket_parse(&ticket));
        hili_ticket_free(&ticket);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_to_arrive_is_served_first),
        cmocka_unit_test(small_claims_do_not_starve_a_large_one),
        cmocka_unit_test(opposite_orders_do_not_deadlock),
        cmocka_unit_test(a_loose_want_makes_way_for_a_strict_one),
        cmocka_unit_test(a_job_does_not_queue_behind_one_that_waits_for_it),
        cmocka_unit_test(children_get_their_parents_boards_one_each),
        cmocka_unit_test(a_device_covers_its_interfaces_but_not_its_neighbours),
        cmocka_unit_test(a_malformed_ticket_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
