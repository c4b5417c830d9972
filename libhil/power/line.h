/* What GPIO rails need of libgpiod: line_gpiod1.c or line_gpiod2.c. Failures set errno. */
#ifndef HILI_POWER_LINE_H
#define HILI_POWER_LINE_H

#include <stdbool.h>

#define HILI_LINE_CONSUMER "libhil"
/* In place of a level: the line's direction and level stay as they are. */
#define HILI_LINE_AS_IS (-1)

typedef struct hili_chip_facts {
    char label[32];
    unsigned lines;
} hili_chip_facts;

typedef struct hili_line_facts {
    char consumer[32];
    bool used, output;
} hili_line_facts;

/* These three request nothing. `chip` is the path of a node. */
bool hili_chip_describe(const char *chip, hili_chip_facts *out);
bool hili_line_describe(const char *chip, unsigned offset, hili_line_facts *out);
/* The offset of the line called `name`, or -1. */
int hili_line_find(const char *chip, const char *name);

typedef struct hili_line hili_line;

/* Requests a line as an output at `level`. NULL on failure. */
hili_line *hili_line_take(const char *chip, unsigned offset, int level);
void hili_line_release(hili_line *line);
/* The level, or -1. */
int hili_line_get(hili_line *line);
bool hili_line_set(hili_line *line, bool level);

#endif
