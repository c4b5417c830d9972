/* To teach the watch another fault, add a row here and a line to tests/console/signatures.tsv. */
#include "console/signatures.h"
#include "base/util.h"

/* Rows leave out the fields that they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* Where a reset or a failing supply broke the line off. */
#define CUT "(?:$|[^\t -~]|ets J|ESP-ROM:|rst:0x)"
#define NOT_IN_A_SENTENCE "(?<![A-Za-z] )"
#define HEX "[0-9a-fA-F]"

#define FAULT(kind) HILI_OPENER, HIL_FAULT_##kind
#define DETAIL(kind) HILI_DETAIL, HIL_FAULT_##kind

const hili_signature hili_signatures[] = {
    /* ESP-IDF, and Arduino and MicroPython on top of it. */
    {"Guru Meditation Error", FAULT(PANIC), HILI_GENERIC | HILI_NESTS,
     ": (?:Core|LP )| of type|(?::.{0,4})?" CUT},
    {"panic'ed", FAULT(PANIC), HILI_GENERIC | HILI_NESTS, NULL,
     "(?<=Core  \\d |Core \\d |LP Core )"},
    {"Interrupt wdt timeout on CPU", DETAIL(INT_WDT)},
    {"Stack protection fault", DETAIL(STACK_OVERFLOW)},
    {"Stack canary watchpoint triggered", FAULT(STACK_OVERFLOW), HILI_REFINES | HILI_NESTS, NULL,
     "(?<=reason: )"},
    {"Panic handler entered multiple times", FAULT(PANIC), HILI_TAIL},
    /* esp_system_abort() prints only its caller's words. esptool's image-info, too, gives 64
       digits. */
    {"ELF file SHA256: ", FAULT(PANIC), HILI_LAST_SIGN | HILI_ROM | HILI_AFTER_FRAMES,
     HEX "{64} *\\z"},
    {"ELF file SHA256: ", FAULT(PANIC), HILI_LAST_SIGN | HILI_ROM, HEX "{8,63} *\\z"},
    {"Re-entered core dump!", FAULT(PANIC), HILI_TAIL},
    {"CORE DUMP START", FAULT(PANIC), HILI_TAIL | HILI_DUMP, " ==", "(?<=== )"},
    {"Save core dump to flash", FAULT(PANIC), HILI_TAIL | HILI_SAVE, "\\.\\.|\\.?" CUT},
    {"***ERROR*** A stack overflow in task", FAULT(STACK_OVERFLOW)},
    {"Stack smashing protect failure", FAULT(STACK_OVERFLOW)},
    {"abort() was called", FAULT(ABORT), HILI_FOLLOWS, " at PC|(?: at? ?P?| )?" CUT},
    {"ESP_ERROR_CHECK failed", FAULT(ABORT), 0, ": esp_err_t|(?::.{0,9})?" CUT},
    {"should not return, Aborting now", FAULT(ABORT)},
    {"Undefined behavior of type ", FAULT(ABORT)},
    {"Mem alloc fail. size 0x", FAULT(ABORT)},
    {"assert failed: ", FAULT(ASSERT), HILI_FOLLOWS, ".*:\\d|0x" HEX "{8}|.*" CUT},
    {"assert failed: ", FAULT(ASSERT), HILI_FOLLOWS, NULL, "(?<![\\w:] |_)"},
    {"CORRUPT HEAP:", FAULT(HEAP_CORRUPTION), HILI_SURVIVES | HILI_REPEATS},
    {"KASAN error: ", FAULT(HEAP_CORRUPTION), HILI_SURVIVES, "READ|WRITE|[A-Z]*" CUT},
    {"KASAN: invalid memory access", FAULT(HEAP_CORRUPTION), HILI_TAIL},
    {"Task watchdog got triggered", FAULT(TASK_WDT), HILI_SURVIVES},
    {"Brownout detector was", FAULT(BROWNOUT), 0, "(?!n't| (?!tr|t?ets J|t?rst:)[a-z]{3})"},
    {"BOD: Brownout", FAULT(BROWNOUT), 0,
     "(?! (?:detector (?:was )?)?+(?!de|wa|tr|.?ets J)[a-z]{3})"},
    {"Rebooting...", HILI_ENDING},
    {"Rebooting in ", HILI_ENDING},
    {"CPU halted.", HILI_ENDING},
    {"Setting breakpoint at 0x", HILI_ENDING},
    {"Entering gdb stub now", HILI_ENDING},
    {"Found core dump ", HILI_NOTE, 0, 0, "\\d+ bytes in flash"},
    {"Rollback to previously worked partition", HILI_NOTE},

    /* Espressif's ROMs and bootloader. */
    {"invalid header: 0x", HILI_BAD_HEADER, HIL_FAULT_BOOT_FAILURE, HILI_ROM | HILI_REPEATS,
     HEX "{8}|" HEX "*" CUT},
    {"flash read err, ", HILI_BAD_READ, HIL_FAULT_BOOT_FAILURE, HILI_ROM | HILI_REPEATS, "\\d"},
    {"assertion \"result == ETS_OK\" failed", FAULT(BOOT_FAILURE), HILI_FOLLOWS},
    {"csum err:0x", FAULT(BOOT_FAILURE), HILI_ROM | HILI_REPEATS, HEX "+!=0x"},
    {"csum err:", FAULT(BOOT_FAILURE), HILI_ROM | HILI_REPEATS, "(?! \\d+(?![\\dx]))",
     NOT_IN_A_SENTENCE "(?<!\\w)"},
    {"No bootable app partitions in the partition table", FAULT(BOOT_FAILURE), HILI_FOLLOWS},
    {"Failed to verify partition table", FAULT(BOOT_FAILURE), HILI_FOLLOWS},
    {"load partition table error!", FAULT(BOOT_FAILURE), HILI_FOLLOWS},
    {"failed to load bootloader image header!", FAULT(BOOT_FAILURE), HILI_FOLLOWS},
    {"Invalid app image header", FAULT(BOOT_FAILURE)},
    {"Assert failed in ", FAULT(ASSERT), HILI_FOLLOWS, "\\S+, .*:\\d|.*" CUT},
    {"CPU has been reset by WDT", HILI_AFTER_WATCHDOG, HIL_FAULT_WDT_RESET},
    {"ESP-ROM:", HILI_CHIP},
    {"ets Jun  8 2016", HILI_CHIP},
    {"ets Jun 8 2016", HILI_CHIP}, /* as a web page shows it */
    {"ets Jul 29 2019", HILI_CHIP},
    {"rst:0x", HILI_BANNER, 0, 0, HEX "{1,2} \\([^)]*\\),boot:"},
    {"rst:0x", HILI_BANNER, 0, HILI_ROM, HEX "{1,2} \\([A-Z](?![^)]*\\),boot:)", "(?<![a-z_])"},
    {"rst cause:", HILI_BANNER_8266, 0, 0, "\\d, boot mode:"},
    {"waiting for download", HILI_DOWNLOAD},
    {"entry 0x", HILI_ENTRY},
    {"2nd stage bootloader", HILI_BOOTLOADER, 0, 0, " *\\z"},
    {"factory app  ", HILI_SLOT},
    {"OTA app  ", HILI_SLOT},
    {"test app  ", HILI_SLOT},
    {"is not bootable", HILI_BAD_SLOT},
    {"Loaded app from partition at offset 0x", HILI_LOADED},
    {"cpu_start: ", HILI_APP_INFO},
    {"app_init: ", HILI_APP_INFO},
    {"Build:", HILI_LOADER, 0, HILI_ROM, "[A-Z][a-z]{2} "},
    {"Saved PC:", HILI_LOADER},
    {"SPIWP:", HILI_LOADER},
    {"clk_drv:", HILI_LOADER},
    {"clock div:", HILI_LOADER},
    {"load:0x", HILI_LOADER},
    {"load 0x", HILI_LOADER},
    {" tail ", HILI_LOADER, 0, 0, "\\d+ room"},
    {"ets_main.c", HILI_LOADER},
    {"ets_loader.c", HILI_LOADER},
    {"Falling back to built-in", HILI_LOADER},
    {"PRIMARY - FAIL", HILI_LOADER},
    {"RECOVERY Bootloader", HILI_LOADER},
    {"SHA-256 comparison", HILI_LOADER},
    {"Calculated: ", HILI_LOADER},
    {"Expected: ", HILI_LOADER, 0, 0, HEX "{64}"},
    {"Attempting to boot anyway", HILI_LOADER},
    {"secure boot", HILI_LOADER},
    {"secure_boot", HILI_LOADER},
    {") boot:", HILI_LOADER},
    {") boot.", HILI_LOADER},
    {"boot_comm: ", HILI_LOADER},
    {") bootloader_", HILI_LOADER},
    {"esp_image: ", HILI_LOADER},
    {"flash_parts: ", HILI_LOADER},
    {"flash_encrypt: ", HILI_LOADER},
    {"qio_mode: ", HILI_LOADER},
    {") efuse: ", HILI_LOADER},

    /* The ESP8266's Arduino core. */
    {"Exception (", FAULT(PANIC), HILI_FOLLOWS, "\\d+\\): *(?:\\z|epc1=)", NOT_IN_A_SENTENCE},
    {"epc1=0x", FAULT(PANIC), HILI_TAIL, HEX "{8},? epc2=0x"},
    {"User exception (panic/abort/assert)", FAULT(PANIC), HILI_GENERIC},
    {"Abort called", DETAIL(ABORT)},
    {"Unhandled C++ exception:", DETAIL(ABORT)},
    {": Assertion '", DETAIL(ASSERT), 0, ".*' failed"},
    {"Soft WDT reset", FAULT(WDT_RESET), 0, " *\\z|" CUT},
    {"Stack overflow detected", DETAIL(STACK_OVERFLOW)},
    {"Stack overflow detected.", FAULT(STACK_OVERFLOW), HILI_FOLLOWS},
    {"PANIC: Stack overrun", FAULT(STACK_OVERFLOW), HILI_REFINES},

    /* Zephyr. */
    {"ZEPHYR FATAL ERROR 2:", FAULT(STACK_OVERFLOW), HILI_FOLLOWS},
    {"ZEPHYR FATAL ERROR ", FAULT(PANIC), HILI_FOLLOWS, "(?!2:)\\d|" CUT},
    {"ASSERTION FAIL ", FAULT(ASSERT), 0, "[[@]"},
    {"Halting system", HILI_ENDING},

    /* NuttX. */
    {"Assertion failed", FAULT(ASSERT), HILI_FOLLOWS, ".* at file:"},
    {"User Exception: EXCCAUSE=", FAULT(PANIC)},

    /* MicroPython. A traceback is no fault: the interpreter lives, and Ctrl-C prints one. */
    {"A fatal error occurred. The crash dump", FAULT(PANIC), HILI_PREAMBLE},
    {"NLR jump failed", FAULT(PANIC)},

    /* Rust's esp-hal and esp-backtrace. */
    {"== PANIC ==", FAULT(PANIC), HILI_GENERIC, "={18}|=*" CUT},
    {"panicked at ", FAULT(PANIC), HILI_GENERIC | HILI_FOLLOWS, ".*\\.rs:\\d+:\\d"},
    {"!! A panic occured", FAULT(PANIC), HILI_GENERIC},
    {"Exception occured '", FAULT(PANIC), HILI_GENERIC | HILI_FOLLOWS},
    {"Exception '", FAULT(PANIC), HILI_GENERIC | HILI_FOLLOWS, "[^']+' mepc="},
    {"Detected a write to the ", FAULT(STACK_OVERFLOW), HILI_REFINES,
     "(?:main stack's|stack) guard value"},

    /* U-Boot and Linux. */
    {"\" handler, esr 0x", FAULT(PANIC)},
    {"Resetting CPU ...", HILI_ENDING},
    {"### ERROR ### Please RESET the board ###", FAULT(BOOT_FAILURE), HILI_TAIL},
    {"Unable to handle kernel ", FAULT(PANIC)},
    {"Internal error: Oops", FAULT(PANIC), HILI_FOLLOWS},
    {"end Kernel panic - not syncing", FAULT(PANIC), HILI_TAIL},
    {"Kernel panic - not syncing", FAULT(PANIC), HILI_FOLLOWS},
};

const size_t hili_signature_count = COUNT(hili_signatures);
_Static_assert(COUNT(hili_signatures) <= HILI_SIGNATURES_MAX, "raise HILI_SIGNATURES_MAX");
