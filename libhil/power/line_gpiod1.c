/* line.h on libgpiod 1. A hili_line is a gpiod_line, which knows its chip. */
#include "power/line.h"

#include <errno.h>
#include <gpiod.h>
#include <stdio.h>

static void close_chip(struct gpiod_chip *chip)
{
    int number = errno;
    if (chip)
        gpiod_chip_close(chip);
    errno = number;
}

bool hili_chip_describe(const char *chip, hili_chip_facts *out)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    if (!opened)
        return false;
    snprintf(out->label, sizeof out->label, "%s", gpiod_chip_label(opened));
    out->lines = gpiod_chip_num_lines(opened);
    close_chip(opened);
    return true;
}

bool hili_line_describe(const char *chip, unsigned offset, hili_line_facts *out)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_line *line = opened ? gpiod_chip_get_line(opened, offset) : NULL;
    bool found = line != NULL;
    if (found) {
        const char *consumer = gpiod_line_consumer(line);
        snprintf(out->consumer, sizeof out->consumer, "%s", consumer ? consumer : "");
        out->used = gpiod_line_is_used(line);
        out->output = gpiod_line_direction(line) == GPIOD_LINE_DIRECTION_OUTPUT;
    }
    close_chip(opened);
    return found;
}

int hili_line_find(const char *chip, const char *name)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_line *line = opened ? gpiod_chip_find_line(opened, name) : NULL;
    int offset = line ? (int)gpiod_line_offset(line) : -1;
    close_chip(opened);
    return offset;
}

hili_line *hili_line_take(const char *chip, unsigned offset, int level)
{
    struct gpiod_line_request_config config = {
        .consumer = HILI_LINE_CONSUMER,
        .request_type = level == HILI_LINE_AS_IS ? GPIOD_LINE_REQUEST_DIRECTION_AS_IS
                                                 : GPIOD_LINE_REQUEST_DIRECTION_OUTPUT,
    };
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_line *line = opened ? gpiod_chip_get_line(opened, offset) : NULL;
    if (line && gpiod_line_request(line, &config, level > 0) == 0)
        return (hili_line *)line;
    close_chip(opened);
    return NULL;
}

void hili_line_release(hili_line *line)
{
    if (line)
        close_chip(gpiod_line_get_chip((struct gpiod_line *)line));
}

int hili_line_get(hili_line *line)
{
    return gpiod_line_get_value((struct gpiod_line *)line);
}

bool hili_line_set(hili_line *line, bool level)
{
    return gpiod_line_set_value((struct gpiod_line *)line, level) == 0;
}
