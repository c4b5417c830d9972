/* Everything that the watch looks for in a line, and the search for it. */
#ifndef HILI_CONSOLE_SIGNATURES_H
#define HILI_CONSOLE_SIGNATURES_H

#include "console/pattern.h"
#include <hil/console/watch.h>

typedef enum hili_role {
    /* Faults. */
    HILI_OPENER, /* starts a fault, or goes on with one */
    HILI_DETAIL, /* only refines the kind of a generic opener */
    HILI_ENDING, /* the report is over */
    HILI_NOTE,   /* worth telling, but no fault */
    /* What the ROM and the bootloader print. */
    HILI_LOADER, /* nothing to learn, but that the app did not print it */
    HILI_CHIP,
    HILI_BANNER,
    HILI_BANNER_8266,
    HILI_BAD_HEADER,
    HILI_BAD_READ,
    HILI_DOWNLOAD,
    HILI_ENTRY,
    HILI_BOOTLOADER,
    HILI_AFTER_WATCHDOG,
    HILI_SLOT,
    HILI_BAD_SLOT,
    HILI_LOADED,
    /* What the app prints as it starts. */
    HILI_APP_INFO,
} hili_role;

enum {
    HILI_GENERIC = 1 << 0,       /* its details may refine its kind */
    HILI_REFINES = 1 << 1,       /* an opener that is also such a detail */
    HILI_PREAMBLE = 1 << 2,      /* the next opener gives the kind */
    HILI_SURVIVES = 1 << 3,      /* the board may go on running */
    HILI_FOLLOWS = 1 << 4,       /* it is how other faults end, some lines after their openers */
    HILI_NESTS = 1 << 5,         /* it can interrupt a fatal report */
    HILI_REPEATS = 1 << 6,       /* one fault prints several such lines in a row */
    HILI_TAIL = 1 << 7,          /* only a dying board prints it, however late */
    HILI_DUMP = 1 << 8,          /* a core dump follows on the UART */
    HILI_SAVE = 1 << 9,          /* a core dump is being written to flash */
    HILI_ROM = 1 << 10,          /* it means something else in an app's log line */
    HILI_LAST_SIGN = 1 << 11,    /* it ends most reports, so it counts only if nothing opened one */
    HILI_AFTER_FRAMES = 1 << 12, /* it counts only right after a backtrace or a stack */
};

typedef struct hili_signature {
    const char *needle; /* at least 6 bytes */
    hili_role role;
    hil_fault_kind kind;
    unsigned flags;
    /* Regexes for what must follow and precede the needle, or NULL. `\z` is the end of the line,
     * and `$` that of a line that was cut short. */
    const char *after, *before;
} hili_signature;

enum { HILI_SIGNATURES_MAX = 160, HILI_GRAM_STRIDE = 3, HILI_GRAM_BITS = 14 };

extern const hili_signature hili_signatures[];
extern const size_t hili_signature_count;

/* Starts zeroed. An entry is 1 + row * HILI_GRAM_STRIDE + where its gram lies in the needle. */
typedef struct hili_finder {
    uint16_t first[1 << HILI_GRAM_BITS];
    uint16_t next[1 + HILI_SIGNATURES_MAX * HILI_GRAM_STRIDE];
    uint8_t length[HILI_SIGNATURES_MAX];
    hili_pattern shapes[HILI_SIGNATURES_MAX];
    bool starved; /* a hit went unconfirmed for lack of memory */
} hili_finder;

typedef struct hili_hit {
    const hili_signature *signature;
    size_t start, end; /* of the needle */
} hili_hit;

void hili_finder_init(hili_finder *finder);
void hili_finder_free(hili_finder *finder);
/* Stores the needles in `text` from left to right, and returns how many, `capacity` at most. */
size_t hili_finder_search(const hili_finder *finder, const char *text, size_t size, hili_hit *hits,
                          size_t capacity);
/* Whether a hit has what must follow and precede it. */
bool hili_finder_confirm(hili_finder *finder, const hili_hit *hit, const char *text, size_t size,
                         bool cut);

#endif
