/* Framing, on a clock that the test sets. */
#include "base/buffer.h"
#include "base/util.h"
#include "modbus/framer.h"
#include "modbus/rig.h"
#include <stdlib.h>

#define READ "01 03 00 00 00 01 84 0a "
#define WRITE "01 06 00 01 00 2a 59 d5 "

static void drain(hili_modbus_framer *framer, hil_time until, hil_time *now, hili_buffer *seen)
{
    for (hili_modbus_piece piece;; *now = framer->wake) {
        while (hili_modbus_framer_next(framer, *now, &piece))
            hili_buffer_printf(seen, "%s:%zu ", hil_modbus_event_kind_name(piece.event.kind),
                               piece.event.size);
        if (framer->wake > until)
            break;
    }
    *now = until;
}

/* `script` is hex bytes, with "+N" for N ms between two reads. We are device 1. */
static void check(const char *script, const char *expected)
{
    hili_modbus_framer *framer = calloc(1, sizeof *framer);
    assert_non_null(framer);
    framer->quiet = hil_modbus_t35(115200);
    framer->ours[1] = true;
    hili_buffer seen = {0};
    hil_time now = HIL_SECOND;
    for (char *at = (char *)script; *(at += strspn(at, " "));) {
        if (*at == '+')
            drain(framer, now + strtol(at, &at, 10) * HIL_MS, &now, &seen);
        else
            hili_modbus_framer_push(framer, &(uint8_t){(uint8_t)strtoul(at, &at, 16)}, 1, now);
    }
    drain(framer, now + HIL_SECOND, &now, &seen);
    assert_string_equal(hili_buffer_text(&seen), expected);
    hili_buffer_free(&seen);
    free(framer);
}

static void the_crc_has_its_catalogued_check_value(void **state)
{
    (void)state;
    assert_int_equal(hili_modbus_crc((const uint8_t *)"123456789", 9), 0x4b37);
}

static void usb_batches_do_not_end_a_frame(void **state)
{
    (void)state;
    check("01 03 00 +16 00 00 01 84 0a", "request:8 ");
    check("01 +16 03 00 00 +16 00 01 84 +16 0a", "request:8 ");
    check("ff 01 03 00 +16 00 00 01 84 0a", "noise:1 request:8 ");
    check("00 42 00 +16 00 a0 30", "request:6 ");
}

static void a_long_silence_does(void **state)
{
    (void)state;
    check("01 03 00 +200 00 00 01 84 0a", "truncated:3 noise:5 ");
}

static void frames_in_one_batch_come_apart(void **state)
{
    (void)state;
    check("09 03 00 00 00 01 85 42 09 03 02 12 34 54 f2 " READ, "request:8 reply:7 request:8 ");
    check("09 03 02 12 34 54 f2 " READ WRITE "00", "reply:7 request:8 request:8 noise:1 ");
    check("01 10 00 00 00 7b f6 00 " READ, "truncated:8 request:8 ");
    check("11 07 4c 22 11 07 6d e2 18", "request:4 reply:5 ");
}

static void a_frame_inside_anothers_data_is_only_data(void **state)
{
    (void)state;
    check("09 10 00 00 00 05 0a " WRITE "+16 00 00 12 34", "truncated:15 noise:4 ");
    check("09 10 00 00 00 05 0a " WRITE "00 00 12 34", "bad_crc:19 ");
    check("09 10 00 00 00 05 0a " WRITE "00", "truncated:16 ");
}

static void the_next_frame_does_not_complete_a_truncated_one(void **state)
{
    (void)state;
    uint8_t frame[8] = {1, 3, 0, 0, 0, 1};
    for (unsigned start = 0; frame[7] != 1; start++) {
        hili_put_be16(frame + 2, start);
        hili_modbus_seal(frame, 6);
    }
    hili_buffer script = {0};
    for (size_t i = 0; i < 7; i++)
        hili_buffer_printf(&script, "%02x ", frame[i]);
    hili_buffer_printf(&script, "+20 01 +1 03 00 00 00 01 84 0a");
    check(hili_buffer_text(&script), "truncated:7 request:8 ");
    hili_buffer_free(&script);
}

static void batched_bytes_get_their_times_on_the_wire(void **state)
{
    (void)state;
    static hili_modbus_framer framer = {.character = HIL_MS, .quiet = 4 * HIL_MS};
    hili_modbus_framer_push(&framer, (const uint8_t *)"\1\3\0", 3, 100 * HIL_MS);
    hili_modbus_framer_push(&framer, (const uint8_t *)"\0\0\1\x84\n", 5, 107 * HIL_MS);
    hili_modbus_piece piece;
    assert_true(hili_modbus_framer_next(&framer, 107 * HIL_MS, &piece));
    assert_int_equal(piece.longest_gap, 2 * HIL_MS);
    assert_int_equal(piece.event.span, 10 * HIL_MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_crc_has_its_catalogued_check_value),
        cmocka_unit_test(usb_batches_do_not_end_a_frame),
        cmocka_unit_test(a_long_silence_does),
        cmocka_unit_test(frames_in_one_batch_come_apart),
        cmocka_unit_test(a_frame_inside_anothers_data_is_only_data),
        cmocka_unit_test(the_next_frame_does_not_complete_a_truncated_one),
        cmocka_unit_test(batched_bytes_get_their_times_on_the_wire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
