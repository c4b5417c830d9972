/* A noisy bus, from bytes to replies, on a clock that the test sets. A model of the registers says
 * what each reply must be. */
#include "base/util.h"
#include "modbus/bus.h"
#include "modbus/rig.h"
#include <stdlib.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { FRAMES = 100000 };
#else
enum { FRAMES = 1000000 };
#endif
enum { REGISTERS = 1024, MOST = 12 };
enum { CLEAN, LEADING, TRAILING, FOREIGN, FLIPPED, BURST, TRUNCATED, KINDS };

typedef struct trial {
    hil_modbus_bus *bus;
    uint64_t random;
    hil_time now;
    uint16_t model[REGISTERS];
    uint8_t wanted[HIL_MODBUS_MAX_ADU];
    size_t wanted_size; /* 0 while no reply is owed */
    unsigned wrong;
} trial;

static void pass_time(trial *self, hil_time span)
{
    hili_modbus_framer *framer = &self->bus->wire.framer;
    hil_time until = self->now + span;
    for (hili_modbus_piece piece; self->now <= until; self->now = framer->wake) {
        while (hili_modbus_framer_next(framer, self->now, &piece)) {
            hili_modbus_reply reply;
            if (piece.event.kind != HIL_MODBUS_EVENT_REQUEST)
                continue;
            assert_int_equal(hili_modbus_answer(self->bus, &piece.event, &reply, NULL), HIL_OK);
            size_t size = reply.kept.event.size;
            if (size && size == self->wanted_size && !memcmp(reply.kept.bytes, self->wanted, size))
                self->wanted_size = 0;
            else
                self->wrong += size != 0;
        }
    }
    self->now = until;
}

/* In one batch or in two, as an adapter would. */
static void hear(trial *self, const uint8_t *bytes, size_t size)
{
    size_t first = pick(&self->random, 4) ? size : pick(&self->random, (unsigned)size);
    hili_modbus_framer_push(&self->bus->wire.framer, bytes, first, self->now);
    if (first < size) {
        pass_time(self, pick(&self->random, 2) ? HIL_MS : 16 * HIL_MS);
        hili_modbus_framer_push(&self->bus->wire.framer, bytes + first, size - first, self->now);
    }
}

static size_t add_random(trial *self, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)pick(&self->random, 256);
    return size;
}

/* A read or a write. If it is to arrive whole, the model takes it and its reply is owed. */
static size_t add_request(trial *self, uint8_t *frame, bool whole)
{
    unsigned start = pick(&self->random, REGISTERS - MOST);
    unsigned count = 1 + pick(&self->random, MOST);
    bool write = pick(&self->random, 3) == 0;
    memcpy(frame, (uint8_t[]){1, write ? 16 : 3, start >> 8, start & 0xff, 0, count, 2 * count}, 7);
    size_t size = hili_modbus_seal(frame, write ? 7 + add_random(self, frame + 7, 2 * count) : 6);
    if (!whole)
        return size;
    memcpy(self->wanted, frame, 6);
    for (size_t i = 0; i < count; i++) {
        if (write)
            self->model[start + i] = hili_be16(frame + 7 + 2 * i);
        else
            hili_put_be16(self->wanted + 3 + 2 * i, self->model[start + i]);
    }
    self->wanted[2] = write ? self->wanted[2] : (uint8_t)(2 * count);
    self->wanted_size = hili_modbus_seal(self->wanted, write ? 6 : 3 + 2 * count);
    return size;
}

static size_t add_foreign_exchange(trial *self, uint8_t *bytes)
{
    uint8_t address = (uint8_t)(2 + pick(&self->random, 246));
    uint8_t count = (uint8_t)(1 + pick(&self->random, MOST));
    memcpy(bytes, (uint8_t[]){address, 4, 0, 0, 0, count, 0, 0, address, 4, 2 * count}, 11);
    hili_modbus_seal(bytes, 6);
    return 8 + hili_modbus_seal(bytes + 8, 3 + add_random(self, bytes + 11, 2 * count));
}

static size_t make(trial *self, unsigned kind, uint8_t *bytes)
{
    size_t size = kind == LEADING   ? add_random(self, bytes, 1 + pick(&self->random, 16))
                  : kind == FOREIGN ? add_foreign_exchange(self, bytes)
                                    : 0;
    size += add_request(self, bytes + size, kind < FLIPPED);
    unsigned at = pick(&self->random, (unsigned)size - 1);
    if (kind == FLIPPED)
        bytes[at] ^= (uint8_t)(1 << pick(&self->random, 8));
    if (kind == BURST) {
        bytes[at] ^= (uint8_t)(1 + pick(&self->random, 255));
        bytes[at + 1] ^= (uint8_t)pick(&self->random, 256);
    }
    if (kind == TRAILING)
        size += add_random(self, bytes + size, 1 + pick(&self->random, 3));
    return kind == TRUNCATED ? at + 1 : size;
}

static void noise_draws_no_wrong_answer_and_costs_no_whole_request(void **state)
{
    (void)state;
    static trial self = {.random = 1, .now = HIL_SECOND};
    hil_port *port;
    int far = open_pty(&port);
    assert_int_equal(hil_modbus_bus_open(port, NULL, &self.bus, NULL), HIL_OK);
    assert_int_equal(hil_modbus_bus_add_device(self.bus, 1, NULL, NULL), HIL_OK);
    unsigned lost = 0;
    for (unsigned i = 0; i < FRAMES; i++) {
        uint8_t bytes[HIL_MODBUS_MAX_ADU];
        hear(&self, bytes, make(&self, pick(&self.random, KINDS), bytes));
        /* Like a master, go on soon after a reply, and else after a timeout. */
        bool owed = self.wanted_size;
        pass_time(&self, 4 * HIL_MS);
        if (!owed || self.wanted_size)
            pass_time(&self, 60 * HIL_MS);
        lost += self.wanted_size != 0;
        self.wanted_size = 0;
    }
    uint16_t values[REGISTERS];
    hil_modbus_bus_get(self.bus, 1, HIL_MODBUS_HOLDING_REGISTERS, 0, values, REGISTERS, NULL);
    hil_modbus_bus_close(self.bus);
    hil_port_close(port);
    close(far);
    if (self.wrong || lost)
        fail_msg("%u wrong answers, and %u whole requests unanswered", self.wrong, lost);
    assert_memory_equal(values, self.model, sizeof values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_draws_no_wrong_answer_and_costs_no_whole_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
