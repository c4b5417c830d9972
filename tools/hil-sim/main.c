/* hil-sim: an ESP board, its USB-serial adapter and a bench supply, on loopback. */
#include "app.h"
#include "loader.h"

#include <stdlib.h>
#include <string.h>

static char *write_rig_file(const struct sim *sim, const char *flash, const char *port,
                            const char *rail)
{
    char *path = text_new("%s.yaml", flash);
    char *text = text_new("version: 1\nboards:\n  sim:\n    chip: %s\n    port: %s\n    rail: %s\n",
                          sim->chip->name, port, rail);
    file_write(path, text, strlen(text));
    free(text);
    return path;
}

static void announce(const struct sim *sim)
{
    char *flash = must(realpath(sim->config.flash_path, NULL));
    char *port = text_new("rfc2217://127.0.0.1:%u", sim->serial.rfc2217.port);
    char *socket = text_new("socket://127.0.0.1:%u", sim->serial.raw.port);
    char *rail = text_new("scpi://127.0.0.1:%u/1", sim->supply.listener.port);
    char *rig = write_rig_file(sim, flash, port, rail);
    print_result("ready", json_pack("{ss ss ss ss ss ss si}", "port", port, "socket", socket,
                                    "rail", rail, "rig", rig, "chip", sim->chip->name, "flash",
                                    flash, "pid", (int)getpid()));
    free(rig);
    free(rail);
    free(socket);
    free(port);
    free(flash);
}

static _Noreturn void run(struct sim *sim)
{
    setjmp(sim->cpu.reset);
    sim->cpu.interrupted = false;
    app_stop(sim);
    if (sim->board.state == STATE_BOOT)
        boot_run(sim);
    cpu_hang(sim);
}

int main(int argc, char **argv)
{
    static struct sim sim;
    int verb = argc > 1 && !strcmp(argv[1], "--json") ? 2 : 1;
    if (argc > verb && !strcmp(argv[verb], "make-build"))
        return make_build(argc - verb, argv + verb);
    options_parse(&sim, argc, argv);
    loop_init(&sim);
    serial_init(&sim);
    scpi_init(&sim);
    nor_open(&sim);
    if (sim.config.build)
        nor_load_build(&sim, sim.config.build);
    sim.loader = loader_new();
    sim.app = app_new();
    board_init(&sim);
    board_update(&sim);
    announce(&sim);
    run(&sim);
}
