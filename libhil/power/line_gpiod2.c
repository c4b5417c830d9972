/* line.h on libgpiod 2. A hili_line is a request for one line. */
#include "power/line.h"

#include <errno.h>
#include <gpiod.h>
#include <stdio.h>

/* Gives `outcome` back, with errno as it was. */
static bool done_with(struct gpiod_chip *chip, bool outcome)
{
    int number = errno;
    gpiod_chip_close(chip);
    errno = number;
    return outcome;
}

bool hili_chip_describe(const char *chip, hili_chip_facts *out)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_chip_info *info = opened ? gpiod_chip_get_info(opened) : NULL;
    if (!info)
        return done_with(opened, false);
    snprintf(out->label, sizeof out->label, "%s", gpiod_chip_info_get_label(info));
    out->lines = (unsigned)gpiod_chip_info_get_num_lines(info);
    gpiod_chip_info_free(info);
    return done_with(opened, true);
}

bool hili_line_describe(const char *chip, unsigned offset, hili_line_facts *out)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_line_info *info = opened ? gpiod_chip_get_line_info(opened, offset) : NULL;
    if (!info)
        return done_with(opened, false);
    const char *consumer = gpiod_line_info_get_consumer(info);
    snprintf(out->consumer, sizeof out->consumer, "%s", consumer ? consumer : "");
    out->used = gpiod_line_info_is_used(info);
    out->output = gpiod_line_info_get_direction(info) == GPIOD_LINE_DIRECTION_OUTPUT;
    gpiod_line_info_free(info);
    return done_with(opened, true);
}

int hili_line_find(const char *chip, const char *name)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    int offset = opened ? gpiod_chip_get_line_offset_from_name(opened, name) : -1;
    return done_with(opened, offset >= 0) ? offset : -1;
}

static struct gpiod_line_request *request(struct gpiod_chip *chip, unsigned offset, int level)
{
    struct gpiod_line_settings *settings = gpiod_line_settings_new();
    struct gpiod_line_config *lines = gpiod_line_config_new();
    struct gpiod_request_config *config = gpiod_request_config_new();
    struct gpiod_line_request *made = NULL;
    if (settings && lines && config) {
        if (level != HILI_LINE_AS_IS) {
            gpiod_line_settings_set_direction(settings, GPIOD_LINE_DIRECTION_OUTPUT);
            gpiod_line_settings_set_output_value(settings, (enum gpiod_line_value)level);
        }
        gpiod_request_config_set_consumer(config, HILI_LINE_CONSUMER);
        if (gpiod_line_config_add_line_settings(lines, &offset, 1, settings) == 0)
            made = gpiod_chip_request_lines(chip, config, lines);
    }
    int number = errno;
    gpiod_request_config_free(config);
    gpiod_line_config_free(lines);
    gpiod_line_settings_free(settings);
    errno = number;
    return made;
}

hili_line *hili_line_take(const char *chip, unsigned offset, int level)
{
    struct gpiod_chip *opened = gpiod_chip_open(chip);
    struct gpiod_line_request *made = opened ? request(opened, offset, level) : NULL;
    return done_with(opened, made != NULL) ? (hili_line *)made : NULL;
}

void hili_line_release(hili_line *line)
{
    int number = errno;
    gpiod_line_request_release((struct gpiod_line_request *)line);
    errno = number;
}

int hili_line_get(hili_line *line)
{
    enum gpiod_line_value value;
    return gpiod_line_request_get_values((struct gpiod_line_request *)line, &value) ? -1 : value;
}

bool hili_line_set(hili_line *line, bool level)
{
    enum gpiod_line_value value = level ? GPIOD_LINE_VALUE_ACTIVE : GPIOD_LINE_VALUE_INACTIVE;
    return gpiod_line_request_set_values((struct gpiod_line_request *)line, &value) == 0;
}
