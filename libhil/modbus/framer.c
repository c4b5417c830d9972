#include "modbus/framer.h"
#include "base/util.h"
#include <string.h>

/* Longer than any adapter's batch, in case the stated latency is too low. */
#define BATCH (25 * HIL_MS)
/* After this much silence, the rest of a frame is not coming. */
#define PATIENCE (50 * HIL_MS)

typedef struct match {
    size_t size;    /* of the whole, undamaged frame here, or 0 */
    size_t claimed; /* what its header announces, or 0 */
    hil_modbus_event_kind kind;
} match;

size_t hili_modbus_framer_room(const hili_modbus_framer *framer)
{
    return HILI_MODBUS_FRAMER_SIZE - framer->size;
}

void hili_modbus_framer_push(hili_modbus_framer *framer, const uint8_t *bytes, size_t size,
                             hil_time now)
{
    hil_time earliest = framer->size ? framer->times[framer->size - 1] : INT64_MIN;
    for (size_t i = 0; i < size; i++) {
        hil_time latest = now - (hil_time)(size - 1 - i) * framer->character;
        framer->bytes[framer->size] = bytes[i];
        framer->times[framer->size++] = MAX(latest, earliest);
    }
}

void hili_modbus_framer_expect(hili_modbus_framer *framer, const hil_modbus_event *request)
{
    framer->asked = *request;
    framer->asked.bytes = memcpy(framer->asked_bytes, request->bytes, request->size);
}

static bool pause_before(const hili_modbus_framer *framer, size_t at)
{
    return framer->times[at] - framer->times[at - 1] > framer->quiet + framer->character;
}

/* Where the first pause before `end` is, else `end`. */
static size_t first_pause(const hili_modbus_framer *framer, size_t end)
{
    size_t at = 1;
    while (at < end && !pause_before(framer, at))
        at++;
    return at;
}

/* Whether these two or more bytes start like the awaited reply, and not like its request again. */
static bool is_awaited(const hili_modbus_framer *framer, const uint8_t *bytes, size_t size)
{
    const hil_modbus_event *asked = &framer->asked;
    if (framer->master)
        return true;
    if (!asked->size || bytes[0] != asked->address ||
        (bytes[1] & ~HILI_MODBUS_EXCEPTION_BIT) != asked->function)
        return false;
    return hili_modbus_is_mirrored(asked->function) || size < asked->size ||
           memcmp(bytes, asked->bytes, asked->size) != 0;
}

static bool is_whole(const uint8_t *bytes, size_t size, size_t available)
{
    return size >= HILI_MODBUS_MIN_ADU && size <= available && hili_modbus_crc(bytes, size) == 0;
}

static match match_at(const hili_modbus_framer *framer, size_t at)
{
    const uint8_t *bytes = framer->bytes + at;
    size_t left = framer->size - at;
    size_t echo = framer->echo_size;
    bool echoing = echo && framer->times[at] <= framer->echo_until &&
                   memcmp(bytes, framer->echo, MIN(left, echo)) == 0;
    if (echoing && left >= echo)
        return (match){echo, echo, HIL_MODBUS_EVENT_ECHO};
    if (left < 2)
        return (match){.claimed = HILI_MODBUS_MIN_ADU};

    /* A frame followed by a zero has a good CRC too, so one run of bytes can be both a request and
     * a reply. What went before decides. */
    bool awaited = is_awaited(framer, bytes, left);
    size_t request = framer->master ? 0 : hili_modbus_frame_size(bytes, left, false);
    size_t reply =
        framer->ours[bytes[0]] || !bytes[0] ? 0 : hili_modbus_frame_size(bytes, left, true);
    bool fits = awaited && is_whole(bytes, reply, left) &&
                hili_modbus_reply_fits(&framer->asked, bytes, reply);
    if (!fits && is_whole(bytes, request, left))
        return (match){request, request, HIL_MODBUS_EVENT_REQUEST};
    /* Half of all noise starts like an exception, so one that nobody asked for needs silence. */
    bool plausible = awaited || (!(bytes[1] & HILI_MODBUS_EXCEPTION_BIT) && request <= left);
    if (fits || (plausible && is_whole(bytes, reply, left)))
        return (match){reply, reply, HIL_MODBUS_EVENT_REPLY};
    size_t claimed = bytes[0] > HIL_MODBUS_MAX_ADDRESS ? 0 : MAX(request, awaited ? reply : 0);
    return (match){.claimed = echoing ? echo : claimed};
}

static void describe_reply(hili_modbus_framer *framer, hil_modbus_event *event, bool awaited)
{
    if (awaited) {
        event->start = framer->asked.start;
        event->count = framer->asked.count;
        event->write_start = framer->asked.write_start;
        event->write_count = framer->asked.write_count;
    }
    event->address = event->bytes[0];
    event->function = event->bytes[1] & ~HILI_MODBUS_EXCEPTION_BIT;
    if (event->kind == HIL_MODBUS_EVENT_REPLY && event->bytes[1] & HILI_MODBUS_EXCEPTION_BIT)
        event->exception = event->bytes[2];
}

static bool take(hili_modbus_framer *framer, size_t size, hil_modbus_event_kind kind,
                 hili_modbus_piece *out)
{
    const hil_time *times = framer->times;
    hil_modbus_event *event = &out->event;
    *out = (hili_modbus_piece){.event = {.kind = kind,
                                         .time = times[size - 1],
                                         .span = times[size - 1] - times[0] + framer->character,
                                         .bytes = framer->bytes,
                                         .size = size}};
    for (size_t i = 1; i < size; i++)
        out->longest_gap = MAX(out->longest_gap, times[i] - times[i - 1] - framer->character);
    framer->taken = size;
    if (kind >= HIL_MODBUS_EVENT_NOISE && kind <= HIL_MODBUS_EVENT_TRUNCATED)
        framer->damaged_at = event->time;
    if (kind == HIL_MODBUS_EVENT_ECHO)
        framer->echo_size = 0;
    if (kind == HIL_MODBUS_EVENT_ECHO || kind == HIL_MODBUS_EVENT_NOISE)
        return true;

    bool awaited = kind != HIL_MODBUS_EVENT_REQUEST && is_awaited(framer, event->bytes, size);
    if (awaited || kind == HIL_MODBUS_EVENT_REPLY)
        describe_reply(framer, event, awaited);
    else
        hili_modbus_describe_request(event);
    if (!framer->master)
        framer->asked.size = 0;
    if (kind == HIL_MODBUS_EVENT_REQUEST && event->address && !framer->ours[event->address])
        hili_modbus_framer_expect(framer, event);
    return true;
}

/* Whether a frame of `full` bytes is right but for its last byte, which is missing or ends in the
 * ones of an idle line. */
static bool lost_last_byte(const uint8_t *bytes, size_t size, size_t full)
{
    if (full < HILI_MODBUS_MIN_ADU || (size != full && size != full - 1))
        return false;
    uint16_t crc = hili_modbus_crc(bytes, full - 2);
    if (bytes[full - 2] != (crc & 0xff))
        return false;
    for (unsigned kept = 0; size == full && kept < 8; kept++)
        if (bytes[full - 1] == (uint8_t)(crc >> 8 | 0xffU << kept))
            return true;
    return size != full;
}

/* Whether bytes whose length no header gives are a frame all the same. With only the CRC to go by,
 * noise passes once in 65536 times, so one that would draw an answer must stand well apart. */
static bool is_odd_frame(const hili_modbus_framer *framer, size_t from, size_t to)
{
    const uint8_t *bytes = framer->bytes + from;
    const hil_time *times = framer->times;
    hil_time apart = framer->quiet + BATCH;
    bool alone = times[from] - framer->damaged_at >= apart &&
                 (to == framer->size || times[to] - times[to - 1] >= apart);
    return (alone || !framer->ours[bytes[0]]) &&
           times[to - 1] - times[from] < apart + (hil_time)(to - from) * framer->character &&
           is_whole(bytes, to - from, HIL_MODBUS_MAX_ADU) && bytes[1] & ~HILI_MODBUS_EXCEPTION_BIT;
}

/* Takes bytes, up to `end` or a pause, in which no frame of a known shape starts. */
static bool take_rest(hili_modbus_framer *framer, size_t end, hili_modbus_piece *out)
{
    const uint8_t *bytes = framer->bytes;
    size_t size =
        is_odd_frame(framer, 0, end) ? end : first_pause(framer, MIN(end, HIL_MODBUS_MAX_ADU));
    if (size < 2)
        return take(framer, size, HIL_MODBUS_EVENT_NOISE, out);
    /* A request with an unknown function can share a batch with its reply. */
    for (size_t cut = HILI_MODBUS_MIN_ADU; cut + HILI_MODBUS_MIN_ADU <= size; cut++)
        if (bytes[cut] == bytes[0] && is_odd_frame(framer, 0, cut) &&
            is_odd_frame(framer, cut, size))
            size = cut;

    bool reply = is_awaited(framer, bytes, size) || bytes[1] & HILI_MODBUS_EXCEPTION_BIT;
    bool stray = reply && !is_awaited(framer, bytes, size);
    size_t full =
        stray || bytes[0] > HIL_MODBUS_MAX_ADDRESS ? 0 : hili_modbus_frame_size(bytes, size, reply);
    if (lost_last_byte(bytes, size, full)) {
        take(framer, size, HIL_MODBUS_EVENT_TRUNCATED, out);
        out->event.blame = reply ? HIL_BLAME_UNKNOWN : HIL_BLAME_FIRMWARE;
        return true;
    }
    /* One in 65536 frames that are cut short ends in what looks like its CRC. */
    if (size >= full && is_odd_frame(framer, 0, size))
        return take(framer, size, reply ? HIL_MODBUS_EVENT_REPLY : HIL_MODBUS_EVENT_REQUEST, out);
    if (size > full)
        return take(framer, size, HIL_MODBUS_EVENT_NOISE, out);
    take(framer, size, size == full ? HIL_MODBUS_EVENT_BAD_CRC : HIL_MODBUS_EVENT_TRUNCATED, out);
    /* With no CRC at all, it may be DE, or a reset at that moment. */
    if (size == full - 2 && size > HILI_MODBUS_MIN_ADU && framer->ours[bytes[0]])
        out->event.blame = HIL_BLAME_UNKNOWN;
    return true;
}

/* Whether `span` has passed since byte `at`. If not, notes when it will have. */
static bool aged(hili_modbus_framer *framer, size_t at, hil_time now, hil_time span)
{
    hil_time then = framer->times[at] + span;
    if (now >= then || framer->size >= 2 * HIL_MODBUS_MAX_ADU)
        return true;
    framer->wake = MIN(framer->wake, then);
    return false;
}

static bool silent_for(hili_modbus_framer *framer, hil_time now, hil_time span)
{
    return aged(framer, framer->size - 1, now, span);
}

static bool is_foreign(const hili_modbus_framer *framer, size_t at)
{
    return !framer->master && framer->bytes[at] && !framer->ours[framer->bytes[at]];
}

/* Noise and the start of a real frame have a good CRC once in 65536 times. So if stray bytes follow
 * the frame from `from` to `end`, this looks for one of ours that starts within it and runs past
 * it. One that may still be arriving counts too. */
static bool has_rival(hili_modbus_framer *framer, size_t from, size_t end, hil_time now)
{
    if (end == framer->size || pause_before(framer, end) || match_at(framer, end).size)
        return false;
    for (size_t at = from + 1; at < end; at++) {
        if (is_foreign(framer, at) || !framer->bytes[at])
            continue;
        match rival = match_at(framer, at);
        if (at + rival.size > end ||
            (at + rival.claimed > framer->size && !silent_for(framer, now, framer->quiet + BATCH)))
            return true;
    }
    return false;
}

/* The next place after the head where a frame starts, or 0. A frame's data can spell another
 * frame, so one that lies within an earlier claim needs silence to vouch for it. */
static size_t find_frame(hili_modbus_framer *framer, size_t claimed, hil_time now)
{
    for (size_t at = 1; at < framer->size; at++) {
        match found = match_at(framer, at);
        size_t end = at + found.size;
        if (!found.size && framer->ours[framer->bytes[at]])
            claimed = MAX(claimed, at + found.claimed);
        bool after_pause = pause_before(framer, at);
        bool last = end == framer->size;
        if (end == at ||
            ((!after_pause || is_foreign(framer, at)) && has_rival(framer, at, end, now)))
            continue;
        if (end >= claimed || (after_pause && (last || claimed <= framer->size)) ||
            ((after_pause || last) && silent_for(framer, now, framer->quiet + BATCH))) {
            return at;
        }
    }
    return 0;
}

/* Whether a frame with a pause in it is one. The start of the next frame can complete one that was
 * cut short, and then the rest of that is left over. */
static bool is_joined_rightly(const hili_modbus_framer *framer, size_t pause, size_t end)
{
    for (size_t at = pause; at < end; at++)
        if (pause_before(framer, at) && match_at(framer, at).size &&
            at + match_at(framer, at).size >= end)
            return false;
    return end == framer->size || pause_before(framer, end) || match_at(framer, end).size ||
           framer->times[end - 1] - framer->times[0] < framer->quiet + BATCH;
}

bool hili_modbus_framer_next(hili_modbus_framer *framer, hil_time now, hili_modbus_piece *out)
{
    size_t size = framer->size -= framer->taken;
    memmove(framer->bytes, framer->bytes + framer->taken, size);
    memmove(framer->times, framer->times + framer->taken, size * sizeof *framer->times);
    framer->taken = 0;
    framer->wake = INT64_MAX;
    if (!size)
        return false;

    match head = match_at(framer, 0);
    if (head.size && head.kind != HIL_MODBUS_EVENT_ECHO && is_foreign(framer, 0) &&
        has_rival(framer, 0, head.size, now))
        head = (match){0};
    if (head.size) {
        size_t pause = first_pause(framer, head.size);
        if (head.kind == HIL_MODBUS_EVENT_ECHO || pause == head.size)
            return take(framer, head.size, head.kind, out);
        if (!silent_for(framer, now, framer->quiet))
            return false;
        return is_joined_rightly(framer, pause, head.size) ? take(framer, head.size, head.kind, out)
                                                           : take_rest(framer, pause, out);
    }

    bool incomplete = head.claimed > size;
    if (incomplete && !silent_for(framer, now, framer->quiet))
        return false;
    size_t next = find_frame(framer, head.claimed, now);
    if (next)
        return take_rest(framer, next, out);
    if (!incomplete && is_odd_frame(framer, 0, size) &&
        silent_for(framer, now, framer->quiet + BATCH))
        return take_rest(framer, size, out);
    size_t end = incomplete ? size : first_pause(framer, size);
    return aged(framer, end - 1, now, framer->quiet + PATIENCE) && take_rest(framer, end, out);
}
