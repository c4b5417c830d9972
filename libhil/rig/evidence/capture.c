/* Recording a stream, as a tap that writes each byte before any cursor sees it. */
#include "rig/evidence/capture.h"
#include "base/buffer.h"
#include "base/redact.h"
#include "base/util.h"
#include "rig/evidence/identity.h"
#include "rig/evidence/journal.h"
#include "stream/tap.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLIP_END = 0xc0, SCHEME_MAX = 8, URI_MAX = 4096 };
#define SAME_CHANGE (50 * HIL_MS)

typedef enum phase { LOGGING, BEFORE_PACKETS, IN_PACKETS } phase;

typedef struct capture {
    hil_evidence *evidence;
    hil_stream *stream;
    char *board;
    char file[HILI_NAME_SIZE];
    int log, times;
    _Atomic uint64_t faults_from; /* several consoles may tell of one fault */

    /* The tap's own. */
    hili_tap tap;
    phase phase;
    hili_buffer tail; /* `written` bytes in which a "://" may begin, then an unfinished URI */
    size_t written;
    uint64_t size, packet_bytes, gaps;
    hil_time stamped;
    bool marked;
} capture;

/* Writes what is new in the tail, but for a URI whose end, and so whose secrets, are yet to come.
 */
static void flush(capture *self, bool more)
{
    hili_buffer *tail = &self->tail;
    if (tail->failed)
        hili_evidence_fail(self->evidence, ENOMEM, NULL);
    if (tail->failed || tail->size == self->written)
        return;
    size_t ready = hili_redact((char *)tail->data, tail->size, more);
    if (ready != SIZE_MAX && tail->size - ready > URI_MAX)
        ready = hili_redact((char *)tail->data, tail->size, false);
    ready = MAX(MIN(ready, tail->size), self->written);
    hili_evidence_append(self->evidence, self->log, tail->data + self->written,
                         ready - self->written, NULL);
    self->written = MIN(ready, SCHEME_MAX);
    hili_buffer_drop(tail, ready - self->written);
}

static void store(capture *self, const uint8_t *data, size_t size, hil_time time)
{
    if (self->marked || time - self->stamped >= HIL_MS) {
        hili_arrival arrival = {self->size | (self->marked ? HILI_ARRIVAL_CUT : 0),
                                time - self->evidence->origin};
        hili_evidence_append(self->evidence, self->times, &arrival, sizeof arrival, NULL);
        self->stamped = time;
        self->marked = false;
    }
    self->size += size;
    hili_buffer_add(&self->tail, data, size);
    flush(self, true);
}

/* The loader's packets would garble the log, and may hold whatever is in the flash, keys too. */
static void on_bytes(void *user, const uint8_t *data, size_t size, uint64_t offset, hil_time time)
{
    (void)offset;
    capture *self = user;
    size_t text = self->phase == IN_PACKETS ? 0 : size;
    const uint8_t *packet = self->phase == BEFORE_PACKETS ? memchr(data, SLIP_END, size) : NULL;
    if (packet) {
        text = (size_t)(packet - data);
        self->phase = IN_PACKETS;
    }
    self->packet_bytes += size - text;
    if (text)
        store(self, data, text, time ? time : hil_now());
    /* Ending the stream in the middle of a flash write would leave the board worse off. */
    if (self->evidence->failed && self->phase == LOGGING)
        hili_stream_fail(self->stream, self->evidence->failure);
}

static bool repeats_rail(hil_evidence *evidence, const hil_mark *mark)
{
    pthread_mutex_lock(&evidence->lock);
    bool same = mark->label[0] && strcmp(mark->label, evidence->power_text) == 0 &&
                llabs(mark->time - evidence->power_time) < SAME_CHANGE;
    pthread_mutex_unlock(&evidence->lock);
    return same;
}

static void on_mark(void *user, const hil_mark *mark)
{
    static const struct {
        const char *kind, *text;
    } names[] = {
        [HIL_MARK_NOTE] = {"note", ""},
        [HIL_MARK_RESET] = {"reset", "reset by the host"},
        [HIL_MARK_LOADER] = {"loader", "entering the ROM loader"},
        [HIL_MARK_LOST] = {"lost", "port lost"},
        [HIL_MARK_BACK] = {"back", "port back"},
    };
    capture *self = user;
    bool power = strncmp(mark->label, "power ", 6) == 0;
    if (mark->kind == HIL_MARK_RESET || mark->kind == HIL_MARK_LOADER)
        self->phase = mark->kind == HIL_MARK_LOADER && !power ? BEFORE_PACKETS : LOGGING;
    self->gaps += mark->kind == HIL_MARK_LOST;
    self->marked |= mark->kind != HIL_MARK_NOTE;
    if ((size_t)mark->kind >= COUNT(names) || repeats_rail(self->evidence, mark))
        return;
    hili_news news = {.time = mark->time,
                      .kind = power ? "power" : names[mark->kind].kind,
                      .text = mark->label[0] ? mark->label : names[mark->kind].text};
    hili_evidence_write(self->evidence, self->board, &news, NULL);
}

/* Attachments are tied to the app that was last flashed. */
static void note_app(hil_evidence *evidence, const char *json)
{
    json_t *data = hili_json_reread(json);
    const char *hash = json_string_value(json_object_get(data, "elf_sha256"));
    pthread_mutex_lock(&evidence->lock);
    if (hash)
        snprintf(evidence->elf_sha256, sizeof evidence->elf_sha256, "%s", hash);
    pthread_mutex_unlock(&evidence->lock);
    json_decref(data);
}

static void on_news(void *user, const hili_news *news)
{
    capture *self = user;
    if (strcmp(news->kind, "fault") == 0) {
        uint64_t from = self->faults_from;
        do {
            if (news->offset < from)
                return;
        } while (!atomic_compare_exchange_weak(&self->faults_from, &from, news->offset + 1));
    }
    if (strcmp(news->kind, "image") == 0 && news->json)
        note_app(self->evidence, news->json);
    hili_evidence_write(self->evidence, self->board, news, NULL);
}

static void release(void *user)
{
    capture *self = user;
    if (self->times >= 0) {
        char text[HILI_NAME_SIZE + 80];
        flush(self, false);
        snprintf(text, sizeof text, "%s: %" PRIu64 " bytes, %" PRIu64 " gap%s", self->file,
                 self->size, self->gaps, self->gaps == 1 ? "" : "s");
        hili_evidence_write_data(
            self->evidence, self->board, (hili_news){.kind = "closed", .text = text},
            json_pack("{ss sI sI sI}", "file", self->file, "bytes", (json_int_t)self->size,
                      "loader_bytes", (json_int_t)self->packet_bytes, "gaps",
                      (json_int_t)self->gaps),
            NULL);
        close(self->times);
    }
    if (self->log >= 0)
        close(self->log);
    hili_buffer_free(&self->tail);
    hil_evidence_close(self->evidence);
    free(self->board);
    free(self);
}

static hil_result start(capture *self, hil_error **error)
{
    hil_evidence *evidence = self->evidence;
    hil_port *port = hil_stream_port(self->stream);
    char times[HILI_NAME_SIZE + sizeof HILI_TIMES];
    TRY(hili_evidence_create(evidence, self->board ? self->board : "console", ".log", self->file,
                             &self->log, error));
    snprintf(times, sizeof times, "%s" HILI_TIMES, self->file);
    self->times = openat(evidence->folder, times, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (self->times < 0)
        return hili_evidence_fail(evidence, errno, error);
    TRY(hili_evidence_write_data(
        evidence, self->board, (hili_news){.kind = "capture", .text = hil_port_name(port)},
        json_pack("{ss sI sI so}", "file", self->file, "baud",
                  (json_int_t)hil_port_get_settings(port).baud, "dropped",
                  (json_int_t)hil_stream_start(self->stream), "adapter", hili_adapter_json(port)),
        error));
    hili_stream_add_tap(self->stream, &self->tap, 0);
    return HIL_OK;
}

hil_result hil_evidence_add_stream(hil_evidence *evidence, hil_stream *stream, const char *board,
                                   hil_error **error)
{
    capture *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (capture){.evidence = hil_evidence_retain(evidence),
                      .stream = stream,
                      .log = -1,
                      .times = -1,
                      .tap = {.bytes = on_bytes, .mark = on_mark, .user = self},
                      .marked = true};
    hil_result result = board ? hil_text_redact(board, &self->board, error) : HIL_OK;
    if (result == HIL_OK && hili_stream_observe(stream, (hili_observer){on_news, release, self}))
        return start(self, error);
    release(self);
    return result;
}
