/* The supply's TCP server: lines, SCPI headers and the error queue. */
#include "scpi.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EVENT_EXECUTION_ERROR = 1 << 4, EVENT_COMMAND_ERROR = 1 << 5 };

void scpi_init(struct sim *sim)
{
    struct supply *supply = &sim->supply;
    listener_open(&supply->listener, sim->config.scpi_port);
    supply->volts = NOMINAL_VOLTS;
    supply->amps = DEFAULT_AMPS_LIMIT;
    for (size_t i = 0; i < SCPI_CLIENTS; i++)
        supply->clients[i].fd = -1;
}

void scpi_reply(struct request *request, const char *format, ...)
{
    char text[KIB];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (request->reply->data)
        bytes_add(request->reply, ";", 1);
    bytes_add(request->reply, text, strlen(text));
}

void scpi_fail(struct scpi_client *client, enum scpi_error code, const char *text)
{
    client->events |= code > -200 ? EVENT_COMMAND_ERROR : EVENT_EXECUTION_ERROR;
    if (client->error_count == COUNT(client->errors)) {
        client->error_count--;
        code = SCPI_QUEUE_OVERFLOW;
        text = "Queue overflow";
    }
    snprintf(client->errors[client->error_count++], sizeof client->errors[0], "%d,\"%s\"", code,
             text);
}

/* A keyword is its capitals alone or all of it, and may have the channel's number after it. */
static bool keyword_matches(const char *pattern, size_t pattern_size, const char *word, size_t size)
{
    size_t capitals = 0;
    while (capitals < pattern_size && !islower((unsigned char)pattern[capitals]))
        capitals++;
    if (size && word[size - 1] == '1')
        size--;
    return (size == capitals || size == pattern_size) && !strncasecmp(pattern, word, size);
}

static bool header_matches(const char *pattern, const char *header)
{
    while (*pattern && *pattern != '?') {
        bool optional = *pattern == '[';
        pattern += strspn(pattern, "[:");
        size_t pattern_size = strcspn(pattern, "[]:?");
        const char *word = header + (*header == ':');
        size_t size = strcspn(word, ":?");
        if (keyword_matches(pattern, pattern_size, word, size))
            header = word + size;
        else if (!optional)
            return false;
        pattern += pattern_size + optional;
    }
    return !strcmp(pattern, header);
}

static const struct scpi_command *find_command(const char *header)
{
    for (const struct scpi_command *command = scpi_commands; command->pattern; command++)
        if (header_matches(command->pattern, header))
            return command;
    return NULL;
}

/* `path` is the branch of the line's previous command, where SCPI looks for this one first. */
static void run_command(struct request *request, char *text, char path[SCPI_LINE])
{
    const char *header = strsep(&text, " \t");
    char full[2 * SCPI_LINE];
    snprintf(full, sizeof full, "%s%s", path, header);
    const struct scpi_command *command = find_command(full);
    if (command)
        header = full;
    else
        command = find_command(header);
    if (!command) {
        scpi_fail(request->client, SCPI_UNDEFINED_HEADER, "Undefined header");
        return;
    }
    const char *leaf = strrchr(header, ':');
    if (*header != '*')
        snprintf(path, SCPI_LINE, "%.*s", leaf ? (int)(leaf + 1 - header) : 0, header);

    char none[1] = "";
    request->arguments = text ? text_trim(text) : none;
    if (command->fixed_reply)
        scpi_reply(request, "%s", command->fixed_reply);
    if (command->run)
        command->run(request);
    request->arguments = NULL;
    board_update(request->sim);
}

static void run_line(struct sim *sim, struct scpi_client *client)
{
    struct bytes reply = {0};
    struct request request = {.sim = sim, .client = client, .reply = &reply};
    char path[SCPI_LINE] = "";
    for (char *rest = client->line; rest;) {
        char *text = text_trim(strsep(&rest, ";"));
        if (*text)
            run_command(&request, text, path);
    }
    if (!reply.data)
        return;
    bytes_add(&reply, "\n", 1);
    /* Only a client that never reads fills the socket; a reply cut short would mislead it. */
    if (send(client->fd, reply.data, reply.size, MSG_NOSIGNAL) != (ssize_t)reply.size)
        shutdown(client->fd, SHUT_WR);
    free(reply.data);
}

static void take_byte(struct sim *sim, struct scpi_client *client, char byte)
{
    if (byte != '\n') {
        if (client->size < SCPI_LINE)
            client->line[client->size++] = byte;
        return;
    }
    if (client->size >= SCPI_LINE) {
        scpi_fail(client, SCPI_INPUT_OVERRUN, "Input buffer overrun");
    } else {
        client->line[client->size] = '\0';
        run_line(sim, client);
    }
    client->size = 0;
}

static void read_client(struct sim *sim, struct scpi_client *client)
{
    char data[4 * KIB];
    ssize_t size = recv(client->fd, data, sizeof data, 0);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        close(client->fd);
        client->fd = -1;
        return;
    }
    acknowledge_now(client->fd);
    for (ssize_t i = 0; i < size; i++)
        take_byte(sim, client, data[i]);
}

static struct scpi_client *free_client(struct supply *supply)
{
    for (size_t i = 0; i < SCPI_CLIENTS; i++)
        if (supply->clients[i].fd < 0)
            return &supply->clients[i];
    return NULL;
}

void scpi_prepare(struct sim *sim, struct pollfd *fds)
{
    struct supply *supply = &sim->supply;
    for (size_t i = 0; i < SCPI_CLIENTS; i++)
        fds[i] = (struct pollfd){.fd = supply->clients[i].fd, .events = POLLIN};
    fds[SCPI_CLIENTS] =
        (struct pollfd){.fd = free_client(supply) ? supply->listener.fd : -1, .events = POLLIN};
}

void scpi_serve(struct sim *sim, const struct pollfd *fds)
{
    struct supply *supply = &sim->supply;
    for (size_t i = 0; i < SCPI_CLIENTS; i++)
        if (fds[i].revents)
            read_client(sim, &supply->clients[i]);
    struct scpi_client *client = free_client(supply);
    if (client && fds[SCPI_CLIENTS].revents)
        *client = (struct scpi_client){.fd = listener_accept(&supply->listener)};
}
