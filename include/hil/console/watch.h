/**
 * @file
 * The crash watch: finds faults and boots in a board's output.
 *
 * It does no I/O. Feed it a log yourself, or let a hil_console feed it from a stream. The result is
 * the same however the bytes are split. Calls on a watch are safe from any thread.
 *
 * Memory is bounded. The first 64 faults and the newest 960 are kept, and the newest 1,024 boots;
 * all are counted.
 */
#ifndef HIL_CONSOLE_WATCH_H
#define HIL_CONSOLE_WATCH_H

#include <hil/console/expect.h>
#include <hil/format/symbols.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Each kind is one bit, so that several can be given together. */
typedef enum hil_fault_kind {
    HIL_FAULT_NONE = 0, /**< The empty set. */
    HIL_FAULT_PANIC = 0x001,
    HIL_FAULT_ABORT = 0x002,
    HIL_FAULT_ASSERT = 0x004,
    HIL_FAULT_STACK_OVERFLOW = 0x008,
    HIL_FAULT_HEAP_CORRUPTION = 0x010,
    HIL_FAULT_TASK_WDT = 0x020,
    HIL_FAULT_INT_WDT = 0x040,
    HIL_FAULT_WDT_RESET = 0x080,
    HIL_FAULT_BROWNOUT = 0x100,
    HIL_FAULT_BOOT_FAILURE = 0x200,
    HIL_FAULT_BOOT_LOOP = 0x400,
    HIL_FAULT_CUSTOM = 0x800,
    HIL_FAULT_ANY = 0xfff, /**< All of the above, as a set. */
} hil_fault_kind;

/** One kind's name in lower case, such as "task_wdt". */
const char *hil_fault_kind_name(hil_fault_kind kind);
/** Reads a kind's name, or "any", as a set of bits. */
hil_result hil_fault_kind_parse(const char *name, unsigned *out, hil_error **error);

/** One incident, however many lines report it. */
typedef struct hil_fault {
    uint64_t index; /**< Among all the watch's faults, from 0. */
    hil_fault_kind kind;
    hil_blame blame;    /**< Firmware, or unknown for what the supply may have caused. */
    uint64_t line;      /**< Of its first signature, from 1. */
    uint64_t offset;    /**< Of the first byte of that signature. */
    const char *text;   /**< That line, printable and without colour. */
    const char *before; /**< The lines that led up to it. */
    const char *report; /**< What the board printed about it, but for a core dump. */
    bool expected;      /**< A test asked for it, or dismissed it. */
    bool has_coredump;
    const char *elf_sha256; /**< The prefix that the board printed, or "". */
    hil_elf_match elf;      /**< With HIL_ELF_MISMATCH the frames have addresses only. */
    const hil_backtrace *backtrace;
} hil_fault;

void hil_fault_free(hil_fault *fault);
/** For people: the kind and text, the frames, and a word on an ELF that does not match. */
hil_result hil_fault_to_text(const hil_fault *fault, char **out_text, hil_error **error);
/** An object: kind, line, offset, text, before, report, expected, elf_sha256, elf, frames. */
hil_result hil_fault_to_json(const hil_fault *fault, char **out_text, hil_error **error);

/** One start of the chip. Fields fill in as the board prints them; until then a string is "". */
typedef struct hil_boot {
    uint64_t index;  /**< From 0. */
    uint64_t offset; /**< Of its first line. */
    uint64_t line;
    bool requested;           /**< The host reset or powered the board. */
    bool download;            /**< The ROM waits for a download: the app will not start. */
    bool app_started;         /**< Something other than the ROM and the bootloader has spoken. */
    bool fell_back;           /**< The bootloader passed over a slot that it could not boot. */
    int reset_code;           /**< The ROM's number, or -1 if its banner was not seen. */
    char reset_name[32];      /**< As the ROM printed it; it differs between chips. */
    const char *reset_reason; /**< The same on all chips: "power_on", "software", "deep_sleep",
                                   "host", "watchdog", "brownout", "efuse_crc", "lockup", "other",
                                   or "unknown". A static string. */
    char chip[16];            /**< Such as "esp32c3". */
    int64_t partition_offset; /**< Of the running app, or -1. */
    char partition[17];       /**< Its label, if the bootloader listed the table. */
    char project[33];
    char version[33];
    char elf_sha256[65]; /**< As many digits as were printed. */
} hil_boot;

/** An object with the record's fields; what is not known is null. */
hil_result hil_boot_to_json(const hil_boot *boot, char **out_text, hil_error **error);

typedef struct hil_watch hil_watch;

hil_result hil_watch_new(hil_watch **out, hil_error **error);
void hil_watch_free(hil_watch *watch);

/** From now on, a line that holds this pattern is a fault of `kind`, usually HIL_FAULT_CUSTOM. */
hil_result hil_watch_add_signature(hil_watch *watch, hil_fault_kind kind, hil_syntax syntax,
                                   const void *data, size_t size, hil_error **error);
/** From now on, a line that holds this pattern starts no fault. */
hil_result hil_watch_allow(hil_watch *watch, hil_syntax syntax, const void *data, size_t size,
                           hil_error **error);
/**
 * Gives the watch an app's ELF file to decode frames with. Of the last 8 given, a fault uses the
 * one whose hash the board printed, or the newest if it printed none.
 */
hil_result hil_watch_add_elf(hil_watch *watch, const char *path, hil_error **error);

/** Scans the next bytes of a log. Not for a watch that a console feeds. */
void hil_watch_feed(hil_watch *watch, const void *data, size_t size);
/** Ends the log: judges a last line that has no newline, and verdicts that were held back. */
void hil_watch_finish(hil_watch *watch);
/**
 * Feeds a whole file or pipe, of bytes or of UTF-16, and ends the log.
 * @retval HIL_ERR_INVALID It is empty, all noise or compressed, so it could show no fault.
 */
hil_result hil_watch_scan(hil_watch *watch, const char *path, hil_deadline deadline,
                          hil_error **error);

/** How many faults there have been, expected ones included. */
uint64_t hil_watch_fault_count(hil_watch *watch);
/**
 * Copies and decodes the first fault kept whose index is at least `index`. Free it with
 * hil_fault_free(). Decoding runs on the calling thread.
 * @retval HIL_ERR_NOT_FOUND There is none.
 */
hil_result hil_watch_get_fault(hil_watch *watch, uint64_t index, hil_fault **out,
                               hil_error **error);
/**
 * Copies the UART core dump of fault `index`, as text for hil_coredump_parse().
 * @retval HIL_ERR_NOT_FOUND It had none, or it is no longer kept.
 */
hil_result hil_watch_get_coredump(hil_watch *watch, uint64_t index, void **out_data,
                                  size_t *out_size, hil_error **error);

/**
 * A line that is worth telling but is no fault, such as one about an old core dump. Free it.
 * @retval HIL_ERR_NOT_FOUND There are no more.
 */
hil_result hil_watch_get_note(hil_watch *watch, size_t index, char **out_text, hil_error **error);

/** How many boots there have been. */
uint64_t hil_watch_boot_count(hil_watch *watch);
/** How many of them the host did not ask for. A power-on that opens the log does not count. */
uint64_t hil_watch_reboot_count(hil_watch *watch);
/**
 * Copies boot number `index`.
 * @retval HIL_ERR_NOT_FOUND It has not happened, or is no longer kept.
 */
hil_result hil_watch_get_boot(hil_watch *watch, uint64_t index, hil_boot *out, hil_error **error);

/**
 * The verdict on what has been fed.
 * @retval HIL_ERR_FAULT A fault that is not expected; the message has its frames.
 * @retval HIL_ERR_FAILED The last boot ended in download mode (blame: rig).
 */
hil_result hil_watch_check(hil_watch *watch, hil_error **error);
/** An object: faults, fault_count, boots, boot_count, reboots, and notes such as an old dump. */
hil_result hil_watch_to_json(hil_watch *watch, char **out_text, hil_error **error);

/** Decodes the code addresses in a line of text with the running app's ELF; "" if it has none. */
hil_result hil_watch_annotate(hil_watch *watch, const void *data, size_t size, char **out_text,
                              hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
