#include "esp/compare.h"
#include "unit.h"
#include <stdlib.h>

enum { APP = 271, LARGEST = 4096 };

typedef struct flash {
    bool differs[LARGEST];
    uint8_t verdicts[LARGEST];
    unsigned probes, hashed, fail_every;
} flash;

static hil_result probe(void *user, uint32_t first, uint32_t count, bool *out, hil_error **error)
{
    (void)error;
    flash *self = user;
    assert_true(count > 0);
    if (++self->probes % (self->fail_every ? self->fail_every : UINT32_MAX) == 0)
        return HIL_ERR_TIMEOUT;
    self->hashed += count;
    *out = !memchr(self->differs + first, true, count);
    return HIL_OK;
}

/* Gives the number of equal sectors that were taken to differ. */
static unsigned compare(flash *self, uint32_t count)
{
    for (unsigned tries = 0; hili_compare(self->verdicts, count, probe, self, NULL); tries++)
        assert_true(tries <= count);
    unsigned needless = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_int_not_equal(self->verdicts[i], HILI_UNKNOWN);
        assert_true(!self->differs[i] || self->verdicts[i] == HILI_DIFFERS);
        needless += !self->differs[i] && self->verdicts[i] == HILI_DIFFERS;
    }
    return needless;
}

static void an_unchanged_image_is_hashed_once_in_few_probes(void **state)
{
    (void)state;
    flash board = {0};
    assert_int_equal(compare(&board, APP), 0);
    assert_int_equal(board.hashed, APP);
    assert_in_range(board.probes, 1, 5);
}

static void a_changed_constant_is_found_for_little_more_than_one_pass(void **state)
{
    (void)state;
    for (uint32_t at = 1; at < APP - 2; at++) {
        flash board = {0};
        board.differs[0] = board.differs[at] = board.differs[at + 1] = board.differs[APP - 1] =
            true;
        assert_int_equal(compare(&board, APP), 0);
        assert_in_range(board.hashed, APP, APP + 24);
    }
}

static void probing_soon_stops_when_everything_differs(void **state)
{
    (void)state;
    flash app = {0}, large = {0};
    memset(app.differs, true, LARGEST);
    memset(large.differs, true, LARGEST);
    compare(&app, APP);
    compare(&large, LARGEST);
    assert_in_range(app.hashed, 1, 12);
    assert_in_range(large.hashed, 1, 30);
}

static void one_changed_stretch_is_found_exactly(void **state)
{
    (void)state;
    for (uint32_t first = 0; first < APP; first += 7)
        for (uint32_t end = first + 1; end <= APP; end += 5) {
            flash board = {0};
            memset(board.differs + first, true, end - first);
            assert_int_equal(compare(&board, APP), 0);
        }
}

static void no_differing_sector_is_missed_even_when_probes_fail(void **state)
{
    (void)state;
    unsigned seed = 1;
    for (int round = 0; round < 3000; round++) {
        flash board = {.fail_every = round % 3 ? 0 : 2 + (unsigned)rand_r(&seed) % 20};
        uint32_t count = 1 + (uint32_t)rand_r(&seed) % 400;
        int flip = 2 + rand_r(&seed) % 60;
        for (uint32_t i = 0; i < count; i++)
            board.differs[i] = (i && board.differs[i - 1]) ^ (rand_r(&seed) % flip == 0);
        compare(&board, count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_image_is_hashed_once_in_few_probes),
        cmocka_unit_test(a_changed_constant_is_found_for_little_more_than_one_pass),
        cmocka_unit_test(probing_soon_stops_when_everything_differs),
        cmocka_unit_test(one_changed_stretch_is_found_exactly),
        cmocka_unit_test(no_differing_sector_is_missed_even_when_probes_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
