#include "unit.h"
#include <fcntl.h>
#include <hil/console.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define PANIC "Guru Meditation Error: Core  0 panic'ed (LoadProhibited).\r\nRebooting...\r\n"
#define BANNER(reason) "ESP-ROM:esp32c3\r\nrst:" reason ",boot:0xc (SPI_FAST_FLASH_BOOT)\r\n"

typedef struct bench {
    int board;
    hil_port *port;
    hil_stream *stream;
    hil_console *console;
    hil_error *error;
} bench;

static hil_deadline ample(void)
{
    return hil_deadline_in(60 * HIL_SECOND, NULL);
}

static int set_up(void **state)
{
    bench *on = *state = calloc(1, sizeof *on);
    hil_stream_config *config = NULL;
    on->board = posix_openpt(O_RDWR | O_NOCTTY);
    if (unlockpt(on->board) || hil_stream_config_new(&config, NULL))
        return -1;
    hil_stream_config_set_history(config, 4096, 0);
    bool failed = hil_port_open(ptsname(on->board), NULL, &on->port, ample(), NULL) ||
                  hil_stream_open(on->port, config, &on->stream, NULL) ||
                  hil_console_open(on->stream, 0, NULL, &on->console, NULL);
    hil_stream_config_free(config);
    return -failed;
}

static int tear_down(void **state)
{
    bench *on = *state;
    hil_console_close(on->console);
    hil_stream_close(on->stream);
    hil_port_close(on->port);
    close(on->board);
    free(on);
    return 0;
}

/* Returns once the stream has it. */
static void say(bench *on, const char *text)
{
    uint64_t end = hil_stream_end(on->stream) + strlen(text);
    assert_int_equal(write(on->board, text, strlen(text)), strlen(text));
    for (hil_deadline deadline = ample(); hil_stream_end(on->stream) < end;)
        assert_int_equal(hil_sleep(100 * HIL_US, deadline), HIL_OK);
}

static hil_result await(bench *on, const char *regex, hil_deadline deadline, hil_error **error)
{
    hil_expect *expect = NULL;
    hil_result result = hil_expect_new(&expect, error);
    if (result == HIL_OK)
        result = hil_expect_add(expect, HIL_REGEX, regex, strlen(regex), error);
    if (result == HIL_OK)
        result = hil_console_expect(on->console, expect, deadline, error);
    hil_expect_free(expect);
    return result;
}

static hil_result look(bench *on, const char *regex)
{
    return await(on, regex, hil_deadline_in(0, NULL), &on->error);
}

static void loader_traffic_and_what_came_before_a_reset_are_not_looked_at(void **state)
{
    bench *on = *state;
    say(on, "old\n");
    hil_stream_mark(on->stream, HIL_MARK_LOADER, NULL);
    say(on, "image with " PANIC);
    assert_fails(look(on, "image"), on->error, HIL_ERR_TIMEOUT, HIL_BLAME_FIRMWARE, "timed out");
    hil_stream_mark(on->stream, HIL_MARK_RESET, NULL);
    say(on, BANNER("0x10 (RTCWDT_RTC_RST)") "new\n");
    assert_int_equal(look(on, "old|image|new"), HIL_OK);
    assert_int_equal(hil_console_position(on->console), hil_stream_end(on->stream) - 1);
    assert_int_equal(hil_watch_fault_count(hil_console_watch(on->console)), 0);
    assert_int_equal(hil_watch_reboot_count(hil_console_watch(on->console)), 0);
}

static void a_request_whose_boot_went_unseen_excuses_no_later_watchdog(void **state)
{
    bench *on = *state;
    hil_stream_mark(on->stream, HIL_MARK_RESET, NULL);
    say(on, "I (900) app: running\n" BANNER("0x8 (TG1WDT_SYS_RST)"));
    assert_fails(hil_console_check(on->console, ample(), &on->error), on->error, HIL_ERR_FAULT,
                 HIL_BLAME_FIRMWARE, "wdt_reset");
}

static void a_reset_does_not_hide_a_fault_that_nobody_has_seen(void **state)
{
    bench *on = *state;
    say(on, PANIC);
    hil_stream_mark(on->stream, HIL_MARK_RESET, NULL);
    say(on, "ready\n");
    assert_fails(look(on, "ready"), on->error, HIL_ERR_FAULT, HIL_BLAME_FIRMWARE, "panic");
    assert_int_equal(hil_console_check_unreported(on->console, ample(), NULL), HIL_OK);
}

static void a_wait_goes_on_over_a_gap_but_no_match_spans_it_and_no_calm_is_proven(void **state)
{
    bench *on = *state;
    say(on, "heap=12");
    hil_stream_mark(on->stream, HIL_MARK_LOST, NULL);
    hil_stream_mark(on->stream, HIL_MARK_BACK, NULL);
    say(on, "34\nready\n");
    assert_fails(look(on, "heap=\\d+"), on->error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN, "was lost");
    assert_fails(hil_console_settle(on->console, NULL, 0, ample(), &on->error), on->error,
                 HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN, "may have been missed");
    assert_int_equal(look(on, "ready"), HIL_OK);
    assert_int_equal(hil_console_settle(on->console, NULL, 0, ample(), NULL), HIL_OK);
}

static void lost_history_is_reported_once_and_its_fault_is_still_known(void **state)
{
    bench *on = *state;
    say(on, PANIC);
    for (int i = 0; i < 200; i++)
        say(on, "I (5) app: a line that pushes the rest out\n");
    assert_fails(look(on, "line"), on->error, HIL_ERR_OVERRUN, HIL_BLAME_UNKNOWN, "no longer kept");
    assert_fails(look(on, "line"), on->error, HIL_ERR_FAULT, HIL_BLAME_FIRMWARE, "panic");
}

static void a_deadline_cannot_cut_a_calm_short_and_pass(void **state)
{
    bench *on = *state;
    assert_fails(hil_console_settle(on->console, NULL, HIL_SECOND, hil_deadline_in(HIL_MS, NULL),
                                    &on->error),
                 on->error, HIL_ERR_TIMEOUT, HIL_BLAME_UNKNOWN, "watched for 1 s");
}

static void *await_nothing(void *argument)
{
    return await(argument, "never", ample(), NULL) == HIL_ERR_FAULT ? argument : NULL;
}

static void a_fault_ends_the_waits_of_all_threads(void **state)
{
    bench *on = *state;
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, await_nothing, on), 0);
    for (int i = 0; i < 50; i++)
        say(on, "I (5) app: working\n");
    say(on, PANIC);
    for (int i = 0; i < 4; i++) {
        void *faulted;
        pthread_join(threads[i], &faulted);
        assert_non_null(faulted);
    }
}

/* Answers the runner: a menu of two cases, of which the first crashes. */
static void *play_menu(void *argument)
{
    static const char *const answers[] = {
        "Here's the test menu\n(1)\t\"a\" [io]\n(2)\t\"b\" [io]\nEnter test for running.\n",
        "1\nRunning a...\n" PANIC "Press ENTER to see the list of tests.\n",
        "2\nRunning b...\nt.c:3:b:PASS\n1 Tests 0 Failures 0 Ignored\nOK\n"
        "Enter next test, or 'enter' to see menu\n"};
    const bench *on = argument;
    for (char key = 0; key != '2' && read(on->board, &key, 1) == 1;) {
        const char *answer = answers[key == '\n' ? 0 : key - '0'];
        char end;
        if ((key != '\n' && read(on->board, &end, 1) != 1) ||
            write(on->board, answer, strlen(answer)) < 0)
            break;
    }
    return NULL;
}

static void the_unity_runner_charges_a_crash_to_its_case_and_goes_on(void **state)
{
    bench *on = *state;
    hil_unity *unity = NULL;
    pthread_t board;
    char *xml = NULL;
    assert_int_equal(hil_unity_new(&unity, NULL), HIL_OK);
    assert_int_equal(hil_unity_add_board(unity, on->console, NULL, NULL, NULL), HIL_OK);
    assert_int_equal(hil_unity_select(unity, HIL_SELECT_GROUP, "io", NULL), HIL_OK);
    assert_int_equal(pthread_create(&board, NULL, play_menu, on), 0);
    assert_fails(hil_unity_run(unity, 0, ample(), &on->error), on->error, HIL_ERR_FAILED,
                 HIL_BLAME_FIRMWARE, "1 failed, 1 passed, 0 skipped\na: panic");
    pthread_join(board, NULL);
    assert_int_equal(hil_console_check(on->console, ample(), NULL), HIL_OK);
    assert_int_equal(hil_unity_to_junit(unity, "suite", &xml, NULL), HIL_OK);
    assert_non_null(strstr(xml, "tests=\"2\" failures=\"1\" errors=\"0\""));
    free(xml);
    hil_unity_free(unity);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(loader_traffic_and_what_came_before_a_reset_are_not_looked_at),
        TEST(a_request_whose_boot_went_unseen_excuses_no_later_watchdog),
        TEST(a_reset_does_not_hide_a_fault_that_nobody_has_seen),
        TEST(a_wait_goes_on_over_a_gap_but_no_match_spans_it_and_no_calm_is_proven),
        TEST(lost_history_is_reported_once_and_its_fault_is_still_known),
        TEST(a_deadline_cannot_cut_a_calm_short_and_pass),
        TEST(a_fault_ends_the_waits_of_all_threads),
        TEST(the_unity_runner_charges_a_crash_to_its_case_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
