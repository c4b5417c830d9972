#include "unit.h"
#include <fcntl.h>
#include <ftw.h>
#include <hil/console.h>
#include <hil/rig.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define PATIENCE hil_deadline_in(60 * HIL_SECOND, NULL)
#define assert_ok(call) assert_int_equal(call, HIL_OK)

typedef struct bench {
    char folder[32];
    int board;
    hil_lease *lease;
    hil_evidence *evidence;
    hil_port *port;
    hil_stream *stream;
} bench;

static int set_up(void **state)
{
    bench *it = *state = calloc(1, sizeof *it);
    hil_claim *claim;
    snprintf(it->folder, sizeof it->folder, "/tmp/hil-evidence-XXXXXX");
    assert_non_null(mkdtemp(it->folder));
    setenv("HIL_EVIDENCE_DIR", it->folder, 1);
    setenv("HIL_STATE_DIR", it->folder, 1);
    unsetenv("HIL_EVIDENCE_RUN");
    it->board = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(unlockpt(it->board), 0);
    assert_ok(hil_claim_new(&claim, NULL));
    assert_ok(hil_claim_add_port(claim, ptsname(it->board), NULL));
    assert_ok(hil_lease_acquire(claim, &it->lease, PATIENCE, NULL));
    hil_claim_free(claim);
    it->evidence = hil_lease_evidence(it->lease);
    assert_ok(hil_port_open(ptsname(it->board), NULL, &it->port, PATIENCE, NULL));
    assert_ok(hil_stream_open(it->port, NULL, &it->stream, NULL));
    assert_ok(hil_evidence_add_stream(it->evidence, it->stream, "left", NULL));
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

/* The lease goes first, to show that the stream keeps the evidence alive. */
static int tear_down(void **state)
{
    bench *it = *state;
    hil_lease_release(it->lease);
    hil_stream_close(it->stream);
    hil_port_close(it->port);
    close(it->board);
    int status = nftw(it->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(it);
    return status;
}

static void say(const bench *it, const char *text)
{
    uint64_t end = hil_stream_end(it->stream) + strlen(text);
    assert_int_equal(write(it->board, text, strlen(text)), strlen(text));
    for (hil_deadline deadline = PATIENCE; hil_stream_end(it->stream) < end;)
        assert_ok(hil_sleep(50 * HIL_US, deadline));
}

static char *timeline(void)
{
    hil_report *report;
    char *json, *page;
    assert_ok(hil_report_open(NULL, &report, PATIENCE, NULL));
    assert_ok(hil_report_timeline_to_json(report, &json, PATIENCE, NULL));
    assert_ok(hil_report_write_html(report, NULL, &page, PATIENCE, NULL));
    hil_report_close(report);
    free(page);
    return json;
}

static void secrets_in_uris_are_masked_and_the_rest_is_kept(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rfc2217://rig:4000?timeout=5s", "rfc2217://rig:4000?timeout=5s"},
        {"scpi://a:b@psu/1 me@home", "scpi://***@psu/1 me@home"},
        {"shelly://a:p/@?w@plug/0", "shelly://*******@plug/0"},
        {"mqtt://h?client=a&api_key=bc&x=1", "mqtt://h?client=a&api_key=**&x=1"},
        {"HTTPS://chat/hooks/abc?x=1", "HTTPS://chat/*********?***"},
        {"https://chat/a@b/c", "https://**********"},
        {"http://ota:80/t0k/app.bin", "http://ota:80/***/app.bin"},
        {"http://ota/app.bin http://ota/", "http://ota/app.bin http://ota/"},
        {"['tcp://a:1','https://b/key']", "['tcp://a:1','https://b/*****"},
        {"\"http://h/key\\n\"", "\"http://h/***\\n\""},
        {"file:///home/a@b", "file:///home/a@b"},
        {"://", "://"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *masked;
        assert_ok(hil_text_redact(cases[i][0], &masked, NULL));
        assert_string_equal(masked, cases[i][1]);
        free(masked);
    }
}

static void a_uri_split_at_any_byte_is_masked_alike(void **state)
{
    static const char line[] = "a wss://u:pw@h/key b\n", masked[] = "a wss://****@h/*** b\n";
    const bench *it = *state;
    for (int split = 1; line[split]; split++) {
        char first[sizeof line];
        snprintf(first, sizeof first, "%.*s", split, line);
        say(it, first);
        say(it, line + split);
    }
    char path[256];
    void *log;
    size_t size;
    snprintf(path, sizeof path, "%s/left.log", hil_evidence_path(it->evidence));
    assert_ok(hil_file_read(path, 4096, &log, &size, NULL));
    assert_int_equal(size, strlen(line) * (strlen(line) - 1));
    for (size_t at = 0; at < size; at += strlen(line))
        assert_memory_equal((char *)log + at, masked, strlen(line));
    free(log);
}

static void a_reset_ends_a_line_and_a_gap_is_counted(void **state)
{
    const bench *it = *state;
    hil_report *report;
    say(it, "half a li");
    hil_stream_mark(it->stream, HIL_MARK_RESET, NULL);
    say(it, "\x1b[0;32mbooting\x1b[0m\r\n");
    hil_stream_mark(it->stream, HIL_MARK_LOST, "receiver overrun");
    char *json = timeline();
    const char *half = strstr(json, "\"half a li\"");
    assert_non_null(half);
    assert_non_null(strstr(strstr(half, "\"reset\""), "\"booting\""));
    free(json);
    assert_ok(hil_report_open(NULL, &report, PATIENCE, NULL));
    assert_int_equal(hil_report_get_info(report)->gaps, 1);
    hil_report_close(report);
}

static void a_fault_that_two_consoles_saw_is_recorded_once(void **state)
{
    const bench *it = *state;
    hil_report *report;
    say(it, "abort() was called at PC 0x42000001 on core 0\n");
    for (int i = 0; i < 2; i++) {
        hil_console *console;
        assert_ok(hil_console_open(it->stream, 0, NULL, &console, NULL));
        hil_console_close(console);
    }
    assert_ok(hil_report_open(NULL, &report, PATIENCE, NULL));
    assert_int_equal(hil_report_get_info(report)->faults, 1);
    assert_non_null(strstr(hil_report_get_info(report)->summary, "abort"));
    hil_report_close(report);
}

static void a_failed_write_ends_the_stream_and_spoils_only_a_pass(void **state)
{
    const bench *it = *state;
    hil_error *error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    say(it, "more than fits\n");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_fails(hil_stream_status(it->stream, &error), error, HIL_ERR_IO, HIL_BLAME_RIG,
                 "cannot keep evidence");
    for (int failed = 0; failed < 2; failed++) {
        hil_report *report;
        assert_fails(hil_evidence_finish(it->evidence, failed ? HIL_BLAME_FIRMWARE : HIL_BLAME_NONE,
                                         "", &error),
                     error, HIL_ERR_IO, HIL_BLAME_RIG, "too large");
        assert_ok(hil_report_open(NULL, &report, PATIENCE, NULL));
        assert_int_equal(hil_report_get_info(report)->blame,
                         failed ? HIL_BLAME_FIRMWARE : HIL_BLAME_RIG);
        hil_report_close(report);
    }
}

enum { ROUNDS = 200 };

static void *record_much(void *evidence)
{
    hil_series *series = NULL;
    hil_series_open(evidence, NULL, "load", NULL, NULL, &series, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t step = 0;
        hil_evidence_begin(evidence, "test", NULL, "one", &step, NULL);
        hil_series_add(series, 0, i, NULL);
        hil_evidence_end(evidence, step, i % 2 ? HIL_BLAME_RIG : HIL_BLAME_NONE, NULL, "", NULL);
    }
    hil_series_close(series);
    return NULL;
}

static void threads_record_while_the_run_is_read(void **state)
{
    const bench *it = *state;
    pthread_t threads[3];
    hil_report *report;
    char *text;
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, record_much, it->evidence), 0);
    say(it, "meanwhile\n");
    assert_ok(hil_evidence_attach_bytes(it->evidence, "a.txt", "a", 1, NULL, NULL, &text, NULL));
    free(text);
    free(timeline());
    for (size_t i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    assert_ok(hil_report_open(NULL, &report, PATIENCE, NULL));
    assert_int_equal(hil_report_get_info(report)->steps, 3 * ROUNDS);
    assert_int_equal(hil_report_get_info(report)->failed_steps, 3 * ROUNDS / 2);
    assert_ok(hil_notice_compose(report, -1, NULL, NULL, &text, NULL));
    assert_non_null(strstr(text, "300 of 600 steps failed"));
    free(text);
    hil_report_close(report);
}

/* Each round overwrites a few more bytes of the journal, past its first line, and of the times. */
static void damaged_files_are_read_without_harm(void **state)
{
    static const char *const names[] = {"events.jsonl", "left.log.times", "load.series"};
    static const char junk[] = "\n{}\"09-.\xff";
    const bench *it = *state;
    unsigned seed = 8;
    say(it, "one\ntwo\n");
    record_much(it->evidence);
    for (int round = 0; round < 30; round++) {
        char path[256];
        snprintf(path, sizeof path, "%s/%s", hil_evidence_path(it->evidence), names[round % 3]);
        int fd = open(path, O_WRONLY);
        if (fd < 0)
            abort();
        off_t first = round % 3 ? 0 : 300, size = lseek(fd, 0, SEEK_END);
        for (int i = 0; i < 40; i++)
            assert_int_equal(pwrite(fd, &junk[(size_t)rand_r(&seed) % sizeof junk], 1,
                                    first + rand_r(&seed) % (size - first)),
                             1);
        close(fd);
        char *json = timeline();
        assert_non_null(strstr(json, "\"begin\""));
        free(json);
    }
}

int main(void)
{
#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(secrets_in_uris_are_masked_and_the_rest_is_kept),
        ON_BENCH(a_uri_split_at_any_byte_is_masked_alike),
        ON_BENCH(a_reset_ends_a_line_and_a_gap_is_counted),
        ON_BENCH(a_fault_that_two_consoles_saw_is_recorded_once),
        ON_BENCH(a_failed_write_ends_the_stream_and_spoils_only_a_pass),
        ON_BENCH(threads_record_while_the_run_is_read),
        ON_BENCH(damaged_files_are_read_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
