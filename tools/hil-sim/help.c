#include "options.h"

#include <stdio.h>
#include <stdlib.h>

static const char board_help[] =
    "usage: hil-sim --flash FILE [OPTION]...\n"
    "       hil-sim make-build DIR [OPTION]...\n"
    "\n"
    "Simulate an ESP board, its serial adapter and a bench supply on loopback. It checks the\n"
    "images in flash as the chip would, but does not execute firmware: the app is a script or a\n"
    "recorded log. When ready it prints one JSON line with data.port, data.rail and data.rig.\n"
    "\n"
    "options:\n"
    "  --chip NAME          esp8266, esp32, esp32s2, esp32s3, esp32c2, esp32c3 (the default),\n"
    "                       esp32c5, esp32c6, esp32c61, esp32h2 or esp32p4\n"
    "  --flash FILE         holds the flash contents; created, or extended, erased\n"
    "  --flash-size SIZE    256KB to 128MB (4MB)\n"
    "  --build DIR          start with this ESP-IDF build folder flashed\n"
    "  --instant            do not pace the wire and the flash\n"
    "  --script FILE        what an app with no script in its image does\n"
    "  --play LOG           print this log at each boot\n"
    "  --start STATE        boot (the default), download or off\n"
    "  --rollback           every bootloader rolls back an app that was not marked valid\n"
    "  --fault SPEC         a rig fault; may be repeated\n"
    "  --seed N             seeds noise, torn writes and a script's random (1)\n"
    "  --wiring KIND        auto (the default), strict, direct, usb-jtag or usb-otg\n"
    "  --en-rise TIME       how long EN takes to rise (1ms)\n"
    "  --usb-watchdog TIME  with usb-jtag, when a running watchdog resets the loader (5s)\n"
    "  --crystal MHZ        26, on the chips that are made with one\n"
    "  --revision X.Y       the chip's revision\n"
    "  --mac ADDRESS        the MAC address (24:0a:c4:00:00:01)\n"
    "  --secure-boot        set the secure boot eFuse\n"
    "  --flash-encryption   set the flash encryption eFuse\n"
    "  --secure-download    set the secure download mode eFuse\n"
    "  --efuse ADDR=VALUE   set a register word, in hex; may be repeated\n"
    "  --stub 1|2           which stub an upload behaves as (judged from the upload)\n"
    "  --brownout VOLTS     the brownout threshold (2.5)\n"
    "  --port N             the RFC 2217 port (any free one)\n"
    "  --scpi-port N        the supply's port (any free one)\n"
    "  --max-seconds N      exit after this long; 0 is never (3600)\n"
    "  --end-with-parent    exit when the thread that started it ends, however it ends\n"
    "  --json               accepted; the output is always JSON\n"
    "  --version            print the version\n"
    "  --help, -h           print this help\n"
    "\n"
    "faults: NAME[=VALUE][,times=N][,until=power-cycle|disconnect]\n"
    "  no-answer, dead-rx, no-reset, stuck-boot-pin[=high|low], stay-in-download,\n"
    "  noise=RATE[,dir=in|out], bad-baud=RATE, stray-byte=N[,byte=B], drop-reply=N,\n"
    "  lose-port[=N][,for=TIME], lose-port-out=N, lose-port-writing[=N], ignore-writes,\n"
    "  power-cut=N, back-power, stuck-rail\n"
    "\n";

static const char build_help[] =
    "make-build: writes an ESP-IDF build folder with filler in place of code\n"
    "  --chip NAME           as above\n"
    "  --script FILE         embed this script in the app\n"
    "  --size N              the app's size, roughly (64K)\n"
    "  --seed N              another seed changes every sector (1)\n"
    "  --project NAME        the project's name (hello_world)\n"
    "  --version V           the app's version (1.0.0)\n"
    "  --ota                 two OTA slots in place of the factory app\n"
    "  --rollback            --ota, with a bootloader that rolls back\n"
    "  --flash-size SIZE     the size in the image headers (4MB)\n"
    "  --config KEY[=VALUE]  add to sdkconfig.json; may be repeated\n"
    "\n"
    "examples:\n"
    "  hil-sim make-build fake-build --chip esp32c3\n"
    "  hil-sim --chip esp32c3 --flash board.bin\n"
    "  hil-sim --chip esp32 --flash board.bin --instant --play boot.log\n"
    "  hil-sim --flash board.bin --fault stuck-boot-pin,until=power-cycle\n";

void print_help(void)
{
    fputs(board_help, stdout);
    fputs(build_help, stdout);
    check_stdout();
    exit(EXIT_SUCCESS);
}
