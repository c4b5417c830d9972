#include "board/cycle_witness.h"

#include "base/util.h"
#include "power/rail.h"
#include "stream/tap.h"
#include <ctype.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The TX pin of a board without power floats or sags, which reads as stray bytes. This many
 * characters of text in a row are the board's own. */
#define SHORTEST_TEXT 6
/* How far ahead of the host's clock a log's may seem, in the first moments of a boot. */
#define CLOCK_SLACK HIL_SECOND
#define LONGEST_STAMP 16
/* How long EN can take to rise behind a large capacitor. */
#define SLOWEST_RESET (500 * HIL_MS)

/* When the reset lines last moved, which they also do when a port is opened. That covers a
 * reset by whoever had the port before. */
static hil_time last_reset(hil_stream *stream)
{
    hil_mark mark;
    hil_time long_ago = hil_now() - SLOWEST_RESET; /* a trigger has no time to look further back */
    for (uint64_t i = hil_stream_mark_count(stream);
         i && hil_stream_get_mark(stream, i - 1, &mark, NULL) == HIL_OK; i--)
        if (mark.time < long_ago || mark.kind == HIL_MARK_BACK ||
            (mark.kind == HIL_MARK_RESET && strcmp(mark.label, HILI_POWER_ON_LABEL) != 0))
            return mark.time;
    return hili_stream_opened_at(stream);
}

hil_result hili_witness_start(hili_witness *self, hil_error **error)
{
    if (hil_port_get_info(hil_stream_port(self->stream)).has_lines)
        self->settled_at = last_reset(self->stream) + SLOWEST_RESET;
    self->next_mark = hil_stream_mark_count(self->stream);
    return hil_cursor_new(self->stream, UINT64_MAX, &self->cursor, error);
}

void hili_witness_stop(hili_witness *self)
{
    hil_cursor_free(self->cursor);
    hil_watch_free(self->watch);
    hili_buffer_free(&self->tail);
}

hil_result hili_witness_expect_boot(hili_witness *self, uint64_t *out, hil_error **error)
{
    hil_mark mark = {.offset = hil_stream_end(self->stream), .time = hil_now()}, other;
    uint64_t count = hil_stream_mark_count(self->stream);
    for (uint64_t i = self->next_mark; i < count; i++) {
        if (hil_stream_get_mark(self->stream, i, &other, NULL) == HIL_OK &&
            other.kind == HIL_MARK_RESET) {
            mark = other;
            self->next_mark = i;
        }
    }
    hil_cursor_seek(self->cursor, mark.offset);
    self->on_at = mark.time;
    self->gap = !hil_stream_connected(self->stream);
    *out = mark.offset;
    return hil_watch_new(&self->watch, error);
}

static void note_gaps(hili_witness *self)
{
    hil_mark mark;
    for (; self->next_mark < hil_stream_mark_count(self->stream); self->next_mark++)
        self->gap |= hil_stream_get_mark(self->stream, self->next_mark, &mark, NULL) != HIL_OK ||
                     mark.kind == HIL_MARK_LOST || mark.kind == HIL_MARK_BACK;
}

static void listen_for_text(hili_witness *self, const uint8_t *bytes, size_t size)
{
    bool spoke = false;
    uint64_t *stray = self->watch ? &self->stray_on : &self->stray_off;
    for (size_t i = 0; i < size; i++) {
        bool text = isascii(bytes[i]) && (isprint(bytes[i]) || isspace(bytes[i]));
        self->text_run = text ? self->text_run + 1 : 0;
        *stray += !text && bytes[i] != '\033';
        spoke |= self->text_run >= SHORTEST_TEXT;
    }
    if (spoke)
        self->spoke_at = hil_now();
}

static void judge_boots(hili_witness *self)
{
    hil_boot boot;
    for (; !self->finding && self->boots < hil_watch_boot_count(self->watch); self->boots++) {
        bool last = self->boots + 1 == hil_watch_boot_count(self->watch);
        if (hil_watch_get_boot(self->watch, self->boots, &boot, NULL) != HIL_OK ||
            strcmp(boot.reset_reason, "unknown") == 0) {
            if (last)
                return; /* its reason may still be coming */
        } else if (strcmp(boot.reset_reason, "power_on") == 0) {
            self->finding = HILI_POWERED_ON;
            snprintf(self->evidence, sizeof self->evidence, "gave a power-on boot%s",
                     boot.download ? ", into download mode" : "");
        } else if (strcmp(boot.reset_reason, "other") == 0) {
            /* An ESP8266 gives one cause for a restart and for most power-ons. */
            self->finding = self->banner ? HILI_NOTHING_YET : HILI_RESTARTED;
        } else if (!self->gap) {
            self->finding = HILI_KEPT_POWER;
            snprintf(self->evidence, sizeof self->evidence, "gave a %s reset, not a power-on boot",
                     boot.reset_reason);
        }
    }
}

/* The uptime in the first ESP-IDF log stamp, such as "I (1234) ", or -1. */
static hil_time find_uptime(const hili_buffer *text)
{
    const char *start = hili_buffer_text(text), *end = start + text->size;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), " (", 2)); at += 2) {
        size_t digits = strspn(at + 2, "0123456789");
        bool level = at > start && at[-1] && strchr("EWIDV", at[-1]) &&
                     (at - 1 == start || at[-2] == 'm' || !isalnum((uint8_t)at[-2]));
        if (level && digits && digits <= 10 && strncmp(at + 2 + digits, ") ", 2) == 0)
            return strtoll(at + 2, NULL, 10) * HIL_MS;
    }
    return -1;
}

/* A log's clock can show that a board never stopped. It cannot show why one started. */
static void judge_text(hili_witness *self, hil_time arrived)
{
    const hili_buffer *tail = &self->tail;
    hil_time uptime = find_uptime(tail);
    if (self->banner &&
        memmem(hili_buffer_text(tail), tail->size, self->banner, strlen(self->banner))) {
        self->finding = HILI_POWERED_ON;
        snprintf(self->evidence, sizeof self->evidence, "printed its banner");
    } else if (uptime > arrived - self->off_at + CLOCK_SLACK) {
        self->finding = HILI_KEPT_POWER;
        snprintf(self->evidence, sizeof self->evidence, "logged that it has been up for %lld ms",
                 (long long)(uptime / HIL_MS));
    } else if (!self->banner && uptime >= 0 && uptime <= arrived - self->on_at) {
        self->finding = HILI_RESTARTED;
    }
}

static void look_for_boot(hili_witness *self, const uint8_t *bytes, size_t size)
{
    size_t kept = MAX(self->banner ? strlen(self->banner) : 0, LONGEST_STAMP);
    hil_time arrived = hil_stream_time_of(self->stream, hil_cursor_offset(self->cursor) - 1);
    hil_watch_feed(self->watch, bytes, size);
    judge_boots(self);
    hili_buffer_add(&self->tail, bytes, size);
    if (!self->finding)
        judge_text(self, arrived ? arrived : hil_now());
    if (self->tail.size > kept)
        hili_buffer_drop(&self->tail, self->tail.size - kept);
}

hil_result hili_witness_look(hili_witness *self, hil_time until, hil_deadline deadline)
{
    uint8_t bytes[4096];
    size_t size = 0;
    hil_deadline step = hil_deadline_within(deadline, MAX(until - hil_now(), 0));
    /* The descriptor of a stream that has ended is always ready. */
    if (hil_stream_status(self->stream, NULL) == HIL_OK)
        hil_wait_fd(hil_cursor_fd(self->cursor), POLLIN, step);
    else if (hil_cursor_offset(self->cursor) == hil_stream_end(self->stream))
        hil_sleep(hil_deadline_left(step), step);
    self->gap |= hil_cursor_take(self->cursor, bytes, sizeof bytes, &size, NULL) != HIL_OK;
    if (self->watch)
        note_gaps(self);
    listen_for_text(self, bytes, size);
    if (self->watch && size)
        look_for_boot(self, bytes, size);
    return self->finding ? HIL_OK : hil_deadline_check(deadline);
}
