#include "base/util.h"
#include "console/dice.h"
#include "console/unity/menu.h"
#include "console/unity/reading.h"
#include "console/watch_state.h"
#include "unit.h"

static void every_needle_is_found_at_any_alignment_and_its_shape_compiles(void **state)
{
    (void)state;
    hil_watch *watch = NULL;
    assert_int_equal(hil_watch_new(&watch, NULL), HIL_OK);
    for (size_t row = 0; row < hili_signature_count; row++) {
        const hili_signature *signature = &hili_signatures[row];
        for (int shift = 0; shift < HILI_GRAM_STRIDE; shift++) {
            hili_buffer line = {0};
            hili_hit hits[8];
            hili_buffer_printf(&line, "%*s%s", shift, "", signature->needle);
            const char *text = hili_buffer_text(&line);
            size_t count = hili_finder_search(&watch->finder, text, line.size, hits, COUNT(hits));
            while (count && hits[count - 1].signature != signature)
                count--;
            if (count)
                hili_finder_confirm(&watch->finder, &hits[count - 1], text, line.size, false);
            bool shaped = signature->after || signature->before;
            if (!count || (shaped && !watch->finder.shapes[row].code))
                fail_msg("'%s' is never found", signature->needle);
            hili_buffer_free(&line);
        }
    }
    hil_watch_free(watch);
}

static char *scan(const hili_buffer *log, size_t most, unsigned *seed, uint64_t *faults)
{
    hil_watch *watch = NULL;
    char *json = NULL;
    assert_int_equal(hil_watch_new(&watch, NULL), HIL_OK);
    hil_watch_add_signature(watch, HIL_FAULT_CUSTOM, HIL_REGEX, "^oh no", 6, NULL);
    hil_watch_allow(watch, HIL_LITERAL, "on purpose", 10, NULL);
    for (size_t at = 0, size; at < log->size; at += size) {
        size = 1 + roll(seed, most);
        size = MIN(size, log->size - at);
        hil_watch_feed(watch, log->data + at, size);
    }
    hil_watch_finish(watch);
    assert_int_equal(hil_watch_to_json(watch, &json, NULL), HIL_OK);
    *faults += hil_watch_fault_count(watch);
    hil_watch_free(watch);
    return json;
}

static void any_jumble_of_signatures_gives_the_same_result_however_it_is_split(void **state)
{
    (void)state;
    static const char *const glue[] = {"\n",
                                       "\r\n",
                                       "\r",
                                       "\n",
                                       " ",
                                       "\033[0m",
                                       "\033[",
                                       "\xfe",
                                       "I (5) app: ",
                                       "oh no",
                                       "on purpose",
                                       "1 (POWERON_RESET),boot:",
                                       "10 (RTCWDT_RTC_RESET),boot:",
                                       "rst:0x",
                                       ": Core ",
                                       "Backtrace: 0x400d1234:0x3ffb0000",
                                       "MEPC    : 0x42000010 RA : 0x42000020",
                                       " at PC",
                                       "3fc8c5d0: 0x00000000",
                                       "ELF file SHA256: 12ab",
                                       "== CORE DUMP START ==\n",
                                       "(DOWNLOAD"};
    uint64_t faults = 0;
    for (unsigned round = 0; round < 100; round++) {
        unsigned seed = round;
        hili_buffer log = {0};
        for (int i = 0; i < 60; i++) {
            const char *needle = hili_signatures[roll(&seed, hili_signature_count)].needle;
            hili_buffer_printf(&log, "%*s%s", roll(&seed, 40) ? 0 : 4080, "", needle);
            add_pieces(&log, &seed, glue, COUNT(glue), roll(&seed, 5));
        }
        char *whole = scan(&log, SIZE_MAX, &seed, &faults);
        char *split = scan(&log, round % 2 ? 1 : 50, &seed, &faults);
        assert_string_equal(whole, split);
        free(whole);
        free(split);
        hili_buffer_free(&log);
    }
    assert_true(faults > 1000);
}

static void no_jumble_of_unitys_words_passes_without_a_summary_that_counts_no_failure(void **state)
{
    (void)state;
    static const char *const words[] = {"t.c:3:",
                                        "a:",
                                        ":",
                                        "PASS",
                                        " PASS",
                                        "FAIL",
                                        "IGNORE",
                                        "TEST(g, a)",
                                        "IGNORE_",
                                        "TEST(",
                                        "Running ",
                                        "...",
                                        "1 Tests 1 Failures 0 Ignored",
                                        "OK",
                                        "Unity test run 1",
                                        ")",
                                        ", ",
                                        "(1)",
                                        "\t",
                                        "\"",
                                        " [",
                                        "]",
                                        "[multi_device]",
                                        "12:"};
    for (unsigned round = 0; round < 3000; round++) {
        unsigned seed = round;
        hili_reading reading = {.expected = round % 3 ? NULL : "a"};
        hili_menu menu = {0};
        for (uint64_t i = 0; i < 8; i++) {
            hili_buffer line = {0};
            add_pieces(&line, &seed, words, COUNT(words), 1 + roll(&seed, 5));
            hili_reading_line(&reading, hili_buffer_text(&line), i);
            hili_menu_line(&menu, hili_buffer_text(&line));
            hili_buffer_free(&line);
        }
        hili_buffer doubt = {0};
        hili_reading_doubt(&reading, &doubt);
        bool failed = doubt.size;
        for (size_t i = 0; i < reading.count; i++)
            failed |= reading.outcomes[i].verdict == HIL_VERDICT_FAIL;
        assert_true(failed);
        hili_buffer_free(&doubt);
        hili_reading_free(&reading);
        hili_menu_free(&menu);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_needle_is_found_at_any_alignment_and_its_shape_compiles),
        cmocka_unit_test(any_jumble_of_signatures_gives_the_same_result_however_it_is_split),
        cmocka_unit_test(no_jumble_of_unitys_words_passes_without_a_summary_that_counts_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
