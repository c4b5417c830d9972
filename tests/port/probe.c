/* port-probe URI [SETTING=NUMBER]... [ACTION=VALUE]...: drives one port through the C API.
 *
 * Settings are rate, parity, stop and idle. It prints a JSON line once the port is open, and
 * another at the end. Actions:
 *   baud=N, lines=N   change the port
 *   try-baud=N        the same, but a failure is only printed
 *   write=TEXT, expect=TEXT
 *   echo=N            writes N bytes of every value, and expects them back
 *   pause=MS
 *   await=lost|back   waits for the port to be so
 */
#include "base/json.h"
#include "base/util.h"
#include <hil/stream.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct probe {
    hil_port *port;
    hil_stream *stream;
    hil_cursor *cursor;
    hil_deadline deadline;
    hil_error *error;
} probe;

static const char *value_of(const char *word, const char *name)
{
    size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

static unsigned setting(char **words, const char *name, unsigned usual)
{
    for (; *words; words++)
        if (value_of(*words, name))
            return (unsigned)strtoul(value_of(*words, name), NULL, 0);
    return usual;
}

static hil_result expect(probe *self, const char *text)
{
    for (size_t matched = 0, size; text[matched];) {
        char byte;
        TRY(hil_cursor_read(self->cursor, &byte, 1, &size, self->deadline, &self->error));
        matched = byte == text[matched] ? matched + 1 : byte == text[0];
    }
    printf("saw %s\n", text);
    return HIL_OK;
}

static hil_result echo(probe *self, size_t total)
{
    uint8_t sent[1024];
    uint8_t heard[sizeof sent];
    for (size_t done = 0; done < total; done += sizeof sent) {
        for (size_t i = 0; i < sizeof sent; i++)
            sent[i] = (uint8_t)(i * (done / sizeof sent * 2 + 1));
        TRY(hil_port_write(self->port, sent, sizeof sent, self->deadline, &self->error));
        for (size_t have = 0, size; have < sizeof heard; have += size)
            TRY(hil_cursor_read(self->cursor, heard + have, sizeof heard - have, &size,
                                self->deadline, &self->error));
        if (memcmp(sent, heard, sizeof sent) != 0)
            return FAIL(&self->error, HIL_ERR_FAILED, HIL_BLAME_UNKNOWN, "the echo differs");
    }
    return HIL_OK;
}

static hil_result await(probe *self, const char *state)
{
    while (hil_stream_connected(self->stream) != (strcmp(state, "back") == 0))
        TRY(hil_sleep(5 * HIL_MS, self->deadline));
    printf("port %s\n", state);
    return HIL_OK;
}

static hil_result act(probe *self, char *word)
{
    char *one[] = {word, NULL};
    const char *text;
    if (value_of(word, "baud"))
        return hil_port_set_baud(self->port, setting(one, "baud", 0), self->deadline, &self->error);
    if (value_of(word, "try-baud")) {
        hil_port_set_baud(self->port, setting(one, "try-baud", 0), self->deadline, &self->error);
        puts(hil_error_message(self->error));
        hil_error_clear(&self->error);
    }
    if (value_of(word, "lines"))
        return hil_port_set_lines(self->port, setting(one, "lines", 0), self->deadline,
                                  &self->error);
    if (value_of(word, "pause"))
        return hil_sleep(setting(one, "pause", 0) * HIL_MS, self->deadline);
    if ((text = value_of(word, "write")))
        return hil_port_write(self->port, text, strlen(text), self->deadline, &self->error);
    if ((text = value_of(word, "expect")))
        return expect(self, text);
    if ((text = value_of(word, "await")))
        return await(self, text);
    return echo(self, setting(one, "echo", 0));
}

static json_t *describe(const probe *self)
{
    json_t *marks = json_array();
    hil_mark mark;
    for (uint64_t i = 0; hil_stream_get_mark(self->stream, i, &mark, NULL) == HIL_OK; i++)
        json_array_append_new(marks, json_pack("[sIs]", hil_mark_kind_name(mark.kind),
                                               (json_int_t)mark.offset, mark.label));
    hil_port_info info = hil_port_get_info(self->port);
    return json_pack("{sb sb sb si si si so}", "has_lines", info.has_lines, "has_baud",
                     info.has_baud, "may_return", info.may_return, "vid", info.usb_vid, "pid",
                     info.usb_pid, "baud", (int)hil_port_get_settings(self->port).baud, "marks",
                     marks);
}

static void report(const probe *self, const char *summary)
{
    json_t *line = json_pack("{sb so ss ss so}", "success", !self->error, "summary",
                             hili_json_text(self->error ? hil_error_message(self->error) : summary),
                             "code", hil_result_name(hil_error_code(self->error)), "blame",
                             hil_blame_name(hil_error_blame(self->error)), "data",
                             self->stream ? describe(self) : json_object());
    json_dumpf(line, stdout, 0);
    json_decref(line);
    putchar('\n');
}

static hil_result run(probe *self, hil_port_config *config, char **words)
{
    hil_port_config_set_baud(config, setting(words + 1, "rate", 115200));
    hil_port_config_set_framing(config, (hil_parity)setting(words + 1, "parity", 0),
                                setting(words + 1, "stop", 1));
    hil_port_config_set_idle_lines(config, setting(words + 1, "idle", 0));
    TRY(hil_port_open(*words, config, &self->port, self->deadline, &self->error));
    TRY(hil_stream_open(self->port, NULL, &self->stream, &self->error));
    TRY(hil_cursor_new(self->stream, 0, &self->cursor, &self->error));
    report(self, "opened");
    while (*++words)
        TRY(act(self, *words));
    return HIL_OK;
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    probe self = {.deadline = hil_deadline_in(100 * HIL_SECOND, NULL)};
    hil_port_config *config;
    if (argc < 2 || hil_port_config_new(&config, NULL) != HIL_OK)
        return 2;
    hil_result result = run(&self, config, argv + 1);
    if (result != HIL_OK)
        hil_error_set(&self.error, result, HIL_BLAME_UNKNOWN, "gave up waiting");
    report(&self, "done");
    int status = hil_blame_exit_status(hil_error_blame(self.error));
    hil_cursor_free(self.cursor);
    hil_stream_close(self.stream);
    hil_port_close(self.port);
    hil_port_config_free(config);
    hil_error_free(self.error);
    return status;
}
