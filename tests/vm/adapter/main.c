/* usb-adapter CHIP USB_FD WIRE_FD [OPTION]...: plugged in until its standard input closes. */
#include "adapter.h"
#include <err.h>
#include <getopt.h>
#include <stdlib.h>

static int number(const char *text)
{
    return (int)strtol(text, NULL, 0);
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"serial", required_argument, NULL, 's'}, {"vid", required_argument, NULL, 'v'},
        {"pid", required_argument, NULL, 'p'},    {"uart", required_argument, NULL, 'u'},
        {"refuse", required_argument, NULL, 'x'}, {"rfc2217", no_argument, NULL, 'r'},
        {"echo", no_argument, NULL, 'e'},         {"deaf", no_argument, NULL, 'd'},
        {"overruns", no_argument, NULL, 'o'},     {0},
    };
    const chip *model = argc >= 4 ? chip_find(argv[1]) : NULL;
    if (!model)
        errx(2, "usage: usb-adapter CHIP USB_FD WIRE_FD [OPTION]...");
    int usb = number(argv[2]);
    adapter self = {.chip = model,
                    .vid = model->vid,
                    .pid = model->pid,
                    .refused = -1,
                    .wire = number(argv[3])};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 's': self.serial = optarg; break;
        case 'v': self.vid = (uint16_t)number(optarg); break;
        case 'p': self.pid = (uint16_t)number(optarg); break;
        case 'u': self.uart = (unsigned)number(optarg); break;
        case 'x': self.refused = number(optarg); break;
        case 'r': self.rfc2217 = true; break;
        case 'e': self.echo = true; break;
        case 'd': self.deaf = true; break;
        case 'o': self.overruns = true; break;
        default: return 2;
        }
    }
    wire_start(&self);
    chip_power_on(&self);
    redir_serve(&self, usb);
    return 0;
}
