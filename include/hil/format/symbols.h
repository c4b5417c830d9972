/**
 * @file
 * Addresses to functions, files and lines, from an app's ELF file. No cross toolchain is needed.
 *
 * A hil_symbols may be shared between threads. A hil_backtrace belongs to one at a time.
 */
#ifndef HIL_FORMAT_SYMBOLS_H
#define HIL_FORMAT_SYMBOLS_H

#include <hil/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hil_symbols hil_symbols;

/**
 * Opens a 32-bit Xtensa or RISC-V ELF file. Its debug data is read only when first needed.
 * @retval HIL_ERR_UNSUPPORTED The library was built without the `decode` feature.
 */
hil_result hil_symbols_open(const char *path, hil_symbols **out, hil_error **error);
void hil_symbols_close(hil_symbols *symbols);

/** The file's SHA-256 in hex, computed on first use. */
const char *hil_symbols_sha256(hil_symbols *symbols);

typedef enum hil_elf_match {
    HIL_ELF_UNKNOWN, /**< There is no hash to compare with. */
    HIL_ELF_MATCH,
    HIL_ELF_MISMATCH, /**< Decoding with this ELF would give wrong names. */
} hil_elf_match;

/** Compares with the hex prefix that a board printed. NULL, "" and all zeros are unknown. */
hil_elf_match hil_symbols_compare(hil_symbols *symbols, const char *printed);
/** "unknown", "match" or "mismatch". */
const char *hil_elf_match_name(hil_elf_match match);

typedef struct hil_frame {
    uint32_t pc;
    const char *function; /**< Demangled; NULL if unknown. */
    const char *file;     /**< NULL if unknown. */
    unsigned line;        /**< 0 if unknown. */
    bool inlined;         /**< It was inlined into the next frame, which has the same `pc`. */
    bool after_gap;       /**< Found by searching the stack; frames before it may be missing. */
} hil_frame;

/** Frames, innermost first. It owns their strings, so it may outlive the hil_symbols. */
typedef struct hil_backtrace hil_backtrace;

hil_result hil_backtrace_new(hil_backtrace **out, hil_error **error);
void hil_backtrace_free(hil_backtrace *trace);

/**
 * Appends what `addr2line -fiC` gives for `pc`: one frame, after one for each function inlined
 * there. With NULL `symbols`, or an address that the ELF does not cover, the frame has only `pc`.
 */
hil_result hil_backtrace_add(hil_backtrace *trace, hil_symbols *symbols, uint32_t pc,
                             hil_error **error);
#ifndef SWIG
/**
 * Appends the frames of a RISC-V panic, unwound through the ELF's call-frame data. `registers` are
 * the first 32 of the register dump, in its order: MEPC, then x1 (RA) to x31 (T6). `data` is the
 * printed stack, which starts at `stack_address`. With NULL `symbols` it appends MEPC and RA.
 * Code with no call-frame data, such as the ROM's, is crossed by a search of the stack.
 */
hil_result hil_backtrace_unwind_riscv(hil_backtrace *trace, hil_symbols *symbols,
                                      const uint32_t registers[32], uint32_t stack_address,
                                      const void *data, size_t size, hil_error **error);
#endif

size_t hil_backtrace_count(const hil_backtrace *trace);
/** The frame at `index`, or NULL past the last. Frames are one array, moved by each addition. */
const hil_frame *hil_backtrace_frame(const hil_backtrace *trace, size_t index);
/** An array of objects: pc ("0x400d525d"), function, file, line (null if unknown), and the flags.
 */
hil_result hil_backtrace_to_json(const hil_backtrace *trace, char **out_text, hil_error **error);
/** One line for each frame, like `addr2line -pfiaC`. A gap is a line of dots. */
hil_result hil_backtrace_to_text(const hil_backtrace *trace, char **out_text, hil_error **error);

#ifdef __cplusplus
}
#endif
#endif
