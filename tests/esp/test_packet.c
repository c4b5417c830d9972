#include "esp/packet.h"
#include "unit.h"

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

static void assert_bytes(const uint8_t *data, size_t size, const uint8_t *expected, size_t length)
{
    assert_int_equal(size, length);
    assert_memory_equal(data, expected, length);
}

static void a_data_request_is_escaped_and_checksummed(void **state)
{
    (void)state;
    hili_buffer wire = {0};
    const uint8_t data[] = {0xC0, 0xDB, 0x2F, 0x00};
    hili_packet_add_request(&wire, &(hili_request){.opcode = HILI_FLASH_DATA,
                                                   HILI_WORDS(4, 0xC0),
                                                   .data = data,
                                                   .size = sizeof data});
    /* 0xEF ^ 0xC0 ^ 0xDB ^ 0x2F is 0xDB, so the checksum needs escaping too. */
    assert_bytes(wire.data, wire.size,
                 BYTES(0xC0, 0, 3, 12, 0, 0xDB, 0xDD, 0, 0, 0, 4, 0, 0, 0, 0xDB, 0xDC, 0, 0, 0,
                       0xDB, 0xDC, 0xDB, 0xDD, 0x2F, 0, 0xC0));
    hili_buffer_free(&wire);
}

static void frames_survive_being_fed_a_byte_at_a_time(void **state)
{
    (void)state;
    const uint8_t wire[] = {0xC0, 0xC0, 0xC0, 1, 0xDB, 0xDC, 0xDB, 0xDD, 0xC0};
    hili_frame frame = {0};
    for (size_t i = 0; i < sizeof wire; i++) {
        assert_false(frame.complete);
        assert_int_equal(hili_frame_feed(&frame, wire + i, 1), 1);
    }
    assert_true(frame.complete && !frame.damaged);
    assert_bytes(frame.data, frame.size, BYTES(1, 0xC0, 0xDB));
}

static void a_stray_byte_does_not_spoil_the_next_frame(void **state)
{
    (void)state;
    const uint8_t wire[] = {0xDB, 0xC0, 7, 8, 0xC0};
    hili_frame frame = {0};
    size_t used = hili_frame_feed(&frame, wire, sizeof wire);
    assert_true(frame.complete && frame.damaged);
    assert_int_equal(used + hili_frame_feed(&frame, wire + used, sizeof wire - used), sizeof wire);
    assert_true(frame.complete && !frame.damaged);
    assert_bytes(frame.data, frame.size, BYTES(7, 8));
}

static void an_endless_frame_is_damaged_and_bounded(void **state)
{
    (void)state;
    static uint8_t wire[3 * HILI_ESP_SECTOR];
    memset(wire, 1, sizeof wire);
    wire[sizeof wire - 1] = 0xC0;
    hili_frame frame = {0};
    hili_reply reply;
    hili_frame_feed(&frame, wire, sizeof wire);
    assert_true(frame.complete);
    assert_false(hili_reply_parse(&frame, 2, &reply));
}

static hili_reply parse(size_t status_size, const uint8_t *bytes, size_t size)
{
    static hili_frame frame;
    hili_reply reply = {0};
    memcpy(frame.data, bytes, frame.size = size);
    assert_true(hili_reply_parse(&frame, status_size, &reply));
    return reply;
}

static void only_the_first_status_byte_tells_of_failure(void **state)
{
    (void)state;
    hili_reply reply = parse(4, BYTES(1, 0x0A, 4, 0, 0x83, 0x1D, 0xF0, 0, 0, 5, 0x33, 0x44));
    assert_false(reply.failed);
    assert_int_equal(reply.value, 0x00F01D83);

    reply = parse(4, BYTES(1, 3, 4, 0, 0, 0, 0, 0, 1, 7, 0, 0));
    assert_true(reply.failed);
    assert_int_equal(reply.code, 7);
}

static void a_stub_puts_its_code_first_and_may_misstate_the_size(void **state)
{
    (void)state;
    hili_reply reply = parse(2, BYTES(1, 0x13, 18, 0, 0, 0, 0, 0, 0xC1, 0));
    assert_true(reply.failed);
    assert_int_equal(reply.code, 0xC1);
    assert_int_equal(reply.size, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_data_request_is_escaped_and_checksummed),
        cmocka_unit_test(frames_survive_being_fed_a_byte_at_a_time),
        cmocka_unit_test(a_stray_byte_does_not_spoil_the_next_frame),
        cmocka_unit_test(an_endless_frame_is_damaged_and_bounded),
        cmocka_unit_test(only_the_first_status_byte_tells_of_failure),
        cmocka_unit_test(a_stub_puts_its_code_first_and_may_misstate_the_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
