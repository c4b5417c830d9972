/* Cuts bytes into lines, and hands each line's signatures to the part that knows them. */
#include "base/text.h"
#include "base/util.h"
#include "console/watch_state.h"
#include "stream/tap.h"
#include <ctype.h>
#include <string.h>

/* An overlong line is judged in pieces that overlap by more than any signature. */
enum { OVERLAP = 256, RECENT_KEPT = 2048, HITS_MAX = HILI_LINE_MAX / 4 };

uint64_t hili_line_offset(const hili_line *line, size_t index)
{
    return line->offset + hili_colour_locate(line->raw, line->raw_size, index);
}

bool hili_line_is_logged(const hili_line *line, size_t index)
{
    const char *text = line->text;
    for (size_t at = 2; at + 1 < index; at++)
        if (text[at] == '(' && text[at - 1] == ' ' && isdigit((unsigned char)text[at + 1]) &&
            text[at - 2] && strchr("EWIDV", text[at - 2]))
            return true;
    return false;
}

/* An app's line, in the style of ESP-IDF, Arduino or Zephyr. */
static bool is_from_app(const hili_line *line, size_t index)
{
    static const char *const levels[] = {"[E][",   "[W][",   "[I][",   "[D][",  "[V][",
                                         "<err> ", "<wrn> ", "<inf> ", "<dbg> "};
    for (size_t i = 0; i < COUNT(levels); i++)
        if (memmem(line->text, index, levels[i], strlen(levels[i])))
            return true;
    return hili_line_is_logged(line, index);
}

static bool same_but_for_digits(const char *a, const char *b, size_t size)
{
    for (size_t at = 0; at < size; at++)
        if (a[at] != b[at] && !(isdigit((unsigned char)a[at]) && isdigit((unsigned char)b[at])))
            return false;
    return true;
}

/* Whether it is only what a CI system or a terminal puts before every line, as the last few show.
 */
static bool is_bare_prefix(const hili_lines *lines, const hili_line *line)
{
    enum { LINES_COMPARED = 3 };
    if (!line->size || isalnum((unsigned char)line->text[line->size - 1]))
        return false;
    size_t end = lines->recent_size;
    for (unsigned i = 0; end && i < LINES_COMPARED; i++) {
        size_t start = hili_plain_last_lines(lines->recent, end, 1);
        if (end - start > line->size + 1 &&
            same_but_for_digits(lines->recent + start, line->text, line->size))
            return true;
        end = start;
    }
    return false;
}

bool hili_line_is_filler(const hili_lines *lines, const hili_line *line)
{
    size_t letters = 0;
    bool ascii = true;
    for (size_t at = 0; at < line->size; at++) {
        uint8_t byte = (uint8_t)line->text[at];
        letters += (uint8_t)((byte | 0x20) - 'a') < 26;
        ascii &= byte >= ' ' && byte <= '~';
    }
    bool stamp = letters < 3 && (!line->size || strchr(" \t]>", line->text[line->size - 1]));
    bool decoded = !strncmp(line->text, "0x4", 3) || !strncmp(line->text, "--- 0x", 6);
    return stamp || is_bare_prefix(lines, line) ||
           !strncmp(line->text, HILI_GAP_LINE, strlen(HILI_GAP_LINE)) ||
           (decoded && strstr(line->text, " at ")) ||
           (!ascii && hili_plain_is_noise(line->text, line->size));
}

/* The first rule that matches, among the allow-list or among the user's signatures. */
static hili_rule *matching_rule(hil_watch *watch, const hili_line *line, bool allowing)
{
    for (size_t i = 0; i < watch->rule_count; i++) {
        hili_rule *rule = &watch->rules[i];
        if (!rule->kind == allowing &&
            hili_pattern_search(&rule->pattern, line->text, line->size, 0, 0) > 0)
            return rule;
        watch->starved |= rule->pattern.starved;
    }
    return NULL;
}

bool hili_line_is_allowed(hil_watch *watch, const hili_line *line)
{
    return matching_rule(watch, line, true);
}

static void apply_rules(hil_watch *watch, const hili_line *line, size_t limit)
{
    hili_rule *rule = matching_rule(watch, line, false);
    if (!rule || rule->pattern.spans[0] >= limit)
        return;
    hili_hit hit = {NULL, rule->pattern.spans[0], rule->pattern.spans[1]};
    hili_faults_add(watch, hili_record_new(watch, rule->kind, line, &hit));
}

static void add_note(hil_watch *watch, const hili_line *line)
{
    if (watch->note_count < HILI_NOTES_KEPT)
        hili_text_add_printable(&watch->notes[watch->note_count++], line->text, line->size);
}

static bool follows_frames(hil_watch *watch)
{
    enum { LINES_SEARCHED = 4 }; /* a monitor's prefix makes lines of the blank ones */
    const hili_lines *lines = &watch->lines;
    size_t start = hili_plain_last_lines(lines->recent, lines->recent_size, LINES_SEARCHED);
    bool found =
        hili_pattern_finds(&watch->frames_line, "Backtrace:|[0-9a-f]{8}: ", lines->recent + start,
                           lines->recent_size - start, 0);
    watch->starved |= watch->frames_line.starved;
    return found;
}

static bool confirmed(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    if (hit->signature->flags & HILI_ROM && is_from_app(line, hit->start))
        return false;
    bool found = hili_finder_confirm(&watch->finder, hit, line->text, line->size, line->cut);
    watch->starved |= watch->finder.starved;
    return found && (!(hit->signature->flags & HILI_AFTER_FRAMES) || follows_frames(watch));
}

static void dispatch(hil_watch *watch, const hili_line *line, const hili_hit *hit)
{
    hili_role role = hit->signature->role;
    if (role < HILI_NOTE)
        hili_incident_hit(watch, line, hit);
    else if (role == HILI_NOTE)
        add_note(watch, line);
    else if (role >= HILI_BOOTLOADER)
        hili_boots_hit(watch, line, hit);
    else if (role != HILI_LOADER)
        hili_rom_hit(watch, line, hit);
}

/* `end` is the offset after the bytes. The text lasts until the next line is read. */
static hili_line read_line(hili_lines *lines, const uint8_t *raw, size_t size, uint64_t end,
                           bool cut)
{
    if (lines->recent_size + size >= sizeof lines->recent) {
        memmove(lines->recent, lines->recent + lines->recent_size - RECENT_KEPT, RECENT_KEPT);
        lines->recent_size = RECENT_KEPT;
    }
    char *text = lines->recent + lines->recent_size;
    size_t plain = hili_colour_strip((uint8_t *)text, raw, size);
    text[plain] = 0;
    return (hili_line){text, plain, raw, size, end - size, lines->number, cut};
}

/* Signatures that start at `limit` or later are left for the next piece of the line. */
static void judge(hil_watch *watch, const hili_line *line, size_t limit)
{
    hili_hit hits[HITS_MAX];
    size_t count = hili_finder_search(&watch->finder, line->text, line->size, hits, HITS_MAX);
    uint64_t faults = watch->faults.count;
    bool from_loader = false;
    for (const hili_hit *hit = hits; hit < hits + count; hit++) {
        if (hit->start >= limit || !confirmed(watch, line, hit))
            continue;
        dispatch(watch, line, hit);
        from_loader |= hit->signature->role >= HILI_LOADER && hit->signature->role != HILI_APP_INFO;
    }
    if (watch->rule_count && faults == watch->faults.count)
        apply_rules(watch, line, limit);
    if (watch->incident.record)
        hili_incident_line(watch, line);
    if (!from_loader && !watch->boots.spoke)
        hili_boots_speech(watch, line);
    if (line->size) {
        watch->lines.recent_size += line->size;
        watch->lines.recent[watch->lines.recent_size++] = '\n';
    }
}

static hili_line read_partial(hili_lines *lines, bool cut)
{
    return read_line(lines, lines->partial, lines->partial_size, lines->offset, cut);
}

static void end_partial(hil_watch *watch, bool cut)
{
    hili_line line = read_partial(&watch->lines, cut);
    judge(watch, &line, SIZE_MAX);
    watch->lines.partial_size = 0;
}

static void add_to_partial(hil_watch *watch, const uint8_t *data, size_t size)
{
    hili_lines *lines = &watch->lines;
    memcpy(lines->partial + lines->partial_size, data, size);
    lines->partial_size += size;
    if (lines->partial_size < HILI_LINE_MAX)
        return;
    uint8_t again[OVERLAP];
    const uint8_t *tail = lines->partial + HILI_LINE_MAX - OVERLAP;
    hili_line line = read_partial(lines, false);
    size_t deferred = hili_colour_strip(again, tail, OVERLAP);
    judge(watch, &line, line.size - MIN(deferred, line.size));
    memcpy(lines->partial, tail, OVERLAP);
    lines->partial_size = OVERLAP;
}

/* How many bytes there are before the first CR or LF. */
static size_t line_length(const uint8_t *data, size_t size)
{
    const uint8_t *end = memchr(data, '\n', size);
    size = end ? (size_t)(end - data) : size;
    end = memchr(data, '\r', size);
    return end ? (size_t)(end - data) : size;
}

void hili_lines_feed(hil_watch *watch, const uint8_t *data, size_t size)
{
    hili_lines *lines = &watch->lines;
    while (size) {
        size_t room = MIN(size, HILI_LINE_MAX - lines->partial_size);
        size_t length = line_length(data, room);
        bool ended = length < room;
        lines->offset += length;
        if (!ended || lines->partial_size) {
            add_to_partial(watch, data, length);
            if (ended)
                end_partial(watch, false);
        } else if (length) {
            hili_line line = read_line(lines, data, length, lines->offset, false);
            judge(watch, &line, SIZE_MAX);
        }
        for (; ended && length < size && (data[length] == '\r' || data[length] == '\n'); length++) {
            lines->number += data[length] == '\n';
            lines->offset++;
        }
        data += length;
        size -= length;
    }
}

void hili_lines_cut(hil_watch *watch)
{
    if (watch->lines.partial_size)
        end_partial(watch, true);
}

bool hili_lines_suspect(hil_watch *watch, bool surely)
{
    if (!watch->lines.partial_size)
        return false;
    hili_line line = read_partial(&watch->lines, true);
    hili_hit hits[HITS_MAX];
    size_t count = hili_finder_search(&watch->finder, line.text, line.size, hits, HITS_MAX);
    for (const hili_hit *hit = hits; hit < hits + count; hit++) {
        hili_role role = hit->signature->role;
        bool grave = hit->signature->kind || role == HILI_BANNER || role == HILI_BANNER_8266;
        if (grave && (!surely || confirmed(watch, &line, hit)))
            return true;
    }
    return matching_rule(watch, &line, false);
}
