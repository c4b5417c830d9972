/* The running app: a script, and the parts of ESP-IDF that its statements stand for. */
#ifndef SIM_APP_H
#define SIM_APP_H

#include "layout.h"
#include "script.h"

#define DEFAULT_SCRIPT "print Hello world!\n"
#define LONGEST_VALUE 1024U

/* Each line of a script has an address, so that a crash decodes to the line that caused it. */
#define MAIN_TASK_SIZE 0x20U
#define MAIN_TASK_ADDRESS(chip) ((chip)->irom + 0x20)
#define APP_MAIN_ADDRESS(chip) (MAIN_TASK_ADDRESS(chip) + MAIN_TASK_SIZE)
#define BYTES_PER_LINE 8U

enum panic_kind {
    PANIC_EXCEPTION,
    PANIC_ABORT,
    PANIC_ASSERT,
    PANIC_STACK_OVERFLOW,
    PANIC_HEAP_CORRUPTION,
    PANIC_INT_WDT,
    PANIC_TASK_WDT,
    PANIC_WDT_RESET,
};

/* A line being gathered. It survives a timeout, and the LF of a CRLF makes no second line. */
struct line {
    char text[LONGEST_VALUE + 1];
    size_t size;
    bool after_cr;
};

/* The app owns all that a reset could otherwise leak. */
struct app {
    struct boot boot;
    struct script script;
    struct value values[MOST_ARGUMENTS];
    json_t *variables, *rtc;
    int connection, download; /* sockets, or -1 */

    struct {
        size_t next;
        uint32_t line;
        size_t stack[32];
        size_t depth;
        bool echo;
        struct line typed, received;
    } run;
};

/* app.c */
struct app *app_new(void);
void app_stop(struct sim *sim);
void app_adopt_log_style(struct sim *sim, const struct image *image, bool quiet);
/* Fills `out` with as many digits of the ELF's hash as this app prints. */
void app_short_hash(const struct sim *sim, char out[2 * SHA256_SIZE + 1]);
_Noreturn void app_run(struct sim *sim);
_Noreturn void app_play(struct sim *sim);
/* Reports a mistake in the script as a crash, so that no test passes over it. */
_Noreturn void app_fail(struct sim *sim, const char *format, ...) PRINTF(2, 3);

/* variables.c */
void variables_preset(struct sim *sim);
void variable_get(struct sim *sim, const char *name, char out[LONGEST_VALUE + 1]);
void variable_set(struct sim *sim, const char *name, const char *text);
/* Replaces variables and escapes. */
void variables_expand(struct sim *sim, const char *text, struct bytes *out);

/* nvs.c: strings and 32-bit numbers in the namespace `app` */
void nvs_get(struct sim *sim, const char *key, char out[LONGEST_VALUE + 1]);
bool nvs_set(struct sim *sim, const char *key, const char *text);

/* net.c: TCP to loopback. Each returns "ok" or the reason. */
const char *net_connect(struct sim *sim, int *fd, const char *address);
const char *net_send(struct sim *sim, int fd, const void *data, size_t size);
const char *net_receive(struct sim *sim, int fd, void *data, size_t *size, nanos deadline);
void net_close(int *fd);
#define NET_TIMEOUT (5 * SECONDS)

/* ota.c */
enum ota_care { OTA_ANY_PROJECT, OTA_UNCHECKED, OTA_CHECK_ALL };
const char *ota_update(struct sim *sim, const char *url, enum ota_care care);
const char *ota_state_name(const struct sim *sim);
void ota_mark_valid(struct sim *sim);
/* Returns only if there is nothing to go back to. */
void ota_roll_back(struct sim *sim);

/* panic.c. Only the task watchdog returns. */
void panic_raise(struct sim *sim, enum panic_kind kind);
_Noreturn void panic_abort(struct sim *sim);
_Noreturn void panic_assert(struct sim *sim, const char *where, const char *expression);

static inline bool is_ok(const char *result)
{
    return !strcmp(result, "ok");
}

#endif
