"""Ports, power, rig files, health, evidence and pytest."""

import http.server

import hil
from net.servers import Server
from support.polling import wait_until

from ..stage import APP, scene

COUNTS = r"(?<=errors in )\d+|(?<=of )\d+(?= jobs)|[\d.]+(?=%)|(?<=count )\d+"
SINCE = r"\w+@rig1 since [-\d]+ [:\d]+"


def without_simulator(stage, **keys):
    """`usb:` names then lead into the made-up sysfs."""
    stage.describe("c3-a", chip="esp32c3", port="usb:1-2.3", **keys)


@scene("ports/finding-a-board/console")
def usb_tree(stage):
    without_simulator(stage)
    stage.usb.add_hub("1-1")
    stage.usb.add_port("1-1.3", "ttyUSB0", product="CP2102", serial="0001")
    stage.usb.add_device("1-4", "046d:c077", product="Mouse")
    for path in ("/dev/ttyUSB0", "/dev/serial/by-path/pci-0000"):
        stage.names[path] = f"{stage.usb.root}{path}"


@scene("ports/finding-a-board/python", "ports/finding-a-board/c")
def adapters(stage):
    without_simulator(stage)
    stage.usb.add_hub("1-2")
    stage.usb.add_port("1-2.1", "ttyUSB1", "0403:6001", "ftdi_sio", serial="A50285BI")
    stage.usb.add_port("1-2.3", "ttyUSB0", "1a86:7523", "ch341")
    stage.usb.add_port("1-2.4", "ttyACM0", "303a:1001", "cdc_acm")
    stage.prints = r"usb:1-2\.[34] .*/dev/tty"


@scene("ports/a-back-end-of-your-own/c")
def port_backend(stage):
    stage.before = """
        #include <sys/eventfd.h>
        #pragma GCC diagnostic ignored "-Wunused-parameter"
        hil_result mux_open(const char *uri, const hil_port_settings *settings, hil_port_info *info,
                            void **out, hil_deadline until, hil_error **e)
        { puts(uri); *out = &size; return HIL_OK; }
        void mux_close(void *state) {}
        int mux_fd(void *state) { return eventfd(0, 0); }
        hil_result mux_read(void *state, void *to, size_t room, size_t *out, hil_error **e)
        { *out = 0; return HIL_OK; }
        hil_result mux_write(void *state, const void *data, size_t n, hil_deadline d, hil_error **e)
        { return HIL_OK; }
        hil_port_config *config;
        void set_up(void) { must(hil_port_config_new(&config, &error)); }"""
    stage.prints = "mux:3"


@scene("python/raw-bytes/python")
def raw_bytes(stage):
    stage.board("c3-a", "again:\nprint status ok\nsleep 20ms\ngoto again\n")
    stage.edits = {"timeout=1": "timeout=60"}
    stage.prints = r"^b['\"].+"


@scene("python/back-ends-of-your-own/python")
def rail_backend(stage):
    stage.before = f"""
        class pdu:
            def outlet(number, on, timeout):
                with hil.Rail("{stage.board(rail=None).rail}") as supply:
                    supply.on() if on else supply.off()"""


@scene("power/top/sh")
def power_commands(stage):
    stage.prints = "confirmed"


@scene("power/top/python")
def power_in_python(stage):
    stage.board(chip="esp32s3")
    stage.prints = r"^0\.04"


@scene("power/top/c")
def power_in_c(stage):
    stage.before = "void set_up(void) { open_stream(); }"


@scene("power/your-own-program/sh")
def own_switch(stage):
    stage.program("pdu-ctl", 'echo "$@" >asked')
    stage.after = "cat asked"
    stage.prints = "--outlet 4 --turn off\n"


def unfilled_rig(stage):
    """`hil-rig init` finds an adapter, and the user then fills in the file."""
    stage.board()
    stage.usb.add_port("1-1", "ttyUSB0")
    (stage.folder / "hil.yaml").rename(stage.folder / "filled.yaml")
    stage.edits = {"hil-rig init": "hil-rig init; cat filled.yaml >hil.yaml"}


@scene("rig/top/sh")
def first_rig(stage):
    unfilled_rig(stage)
    stage.program("./smoke.sh", 'test "$HIL_BOARD" = c3-a')


@scene("rig/the-rig-file/text")
def misspelt_key(stage):
    stage.write("typo/hil.yaml", "version: 1\nboards:\n  a:\n    port: usb:1-1\n    chp: esp32\n")
    stage.names["/srv/rig/hil.yaml"] = "typo/hil.yaml"
    stage.before = "hil-rig show --rig typo/hil.yaml"


@scene("rig/python/python")
def two_boards(stage):
    stage.board("gateway", chip="esp32s3", tags=["rs485"])
    stage.board("c3-a")
    for name in ("./pair.sh", "./provision.sh"):
        stage.program(name, 'test "$HIL_BOARD" = gateway')
    stage.program("./soak.py", "echo soaked")
    stage.prints = "None"


@scene("rig/hil-rig-run/sh")
def background_job(stage):
    two_boards(stage)
    stage.after = "hil-rig run --board c3-a --no-clean --wait 2m -- cat soak.log"
    stage.prints = "soaked"


@scene("rig/status-offline-and-online/console")
def busy_rig(stage):
    without_simulator(stage)
    stage.describe("gateway", chip="esp32s3", port="usb:1-2.4")
    stage.usb.add_hub("1-2")
    stage.usb.add_port("1-2.3", "ttyUSB0")
    stage.build("build")
    stage.program("waits/pytest", "sleep 600")
    rig = hil.Rig(stage.folder / "hil.yaml")
    for command, started in (
        ("PATH=waits:$PATH exec hil-rig run --board c3-a -- pytest", lambda one: one.holder),
        ("exec hil-flash --board c3-a --wait 5m build", lambda one: one.queue),
    ):
        stage.start("bash", "-c", command)
        wait_until(lambda started=started: started(rig.status().boards["c3-a"]))
    stage.varies = [SINCE, COUNTS, r"pid \d+"]


@scene("rig/c/c")
def lease_in_c(stage):
    stage.board("gateway", chip="esp32s3", tags=["rs485"])
    stage.before = "void set_up(void) { must(hil_cancel_new(&cancel, &error)); }"


@scene("health/top/sh", "health/the-health-check/console")
def healthy_rig(stage):
    stage.board()
    stage.build("images/hello", APP, "--version", "1.4.2")
    stage.program("hooks/reset-sensor.sh", 'test "$1" = --hard')
    stage.copy("health/top/yaml", "hil.yaml")
    # A simulator is on no USB adapter.
    lines = (stage.folder / "hil.yaml").read_text().splitlines(keepends=True)
    stage.write("hil.yaml", "".join(line for line in lines if "adapter:" not in line))
    stage.names["/srv/rig/hooks/reset-sensor.sh"] = stage.folder / "hooks/reset-sensor.sh"
    stage.varies = ["passed 0403:6001 .*? ms"]


@scene("health/counts/console")
def counts(stage):
    sim = stage.board()
    stage.describe("c3-a", rail={"uri": sim.rail, "volts": 3.3}, retries=0)
    stage.shell("hil-flash --board c3-a build --write-all --settle 0")
    sim.control("VOLT 3.02")
    stage.run("hil-rig", "check")
    stage.varies = [SINCE, COUNTS]


@scene("health/python/python")
def retry_loop(stage):
    stage.after = "assert attempt == 1"


@scene("health/c/c")
def retries_in_c(stage):
    stage.before = """hil_boot_check *check;
        void set_up(void) {
            load_plan();
            start_claim();
            must(hil_esp_job_new(plan, NULL, &job, &error) || hil_boot_check_new(&check, &error));
        }"""
    stage.after = 'must(await("ready"));'


@scene("evidence/top/sh")
def failed_job(stage):
    stage.board("c3-a", "print booted\npanic\n")
    stage.program("xdg-open", 'test -s "$1"')
    stage.fails = {"hil-flash": 1}
    stage.prints = (
        r"hil-flash: firmware failed: panic at line \d+: (?s:.*)\nevidence: .*-hil-flash\n"
    )


@scene("evidence/adding-your-own/python")
def own_evidence(stage):
    stage.board("c3-a", "again:\nprint heap=182044\nsleep 1ms\ngoto again\n")
    stage.write("coverage.gcda", "counts")
    stage.before = "times, volts = [0, 0.001], [3.3, 3.1]"


@scene("evidence/adding-your-own/c")
def evidence_in_c(stage):
    stage.before = """void set_up(void) {
        start_claim();
        must(hil_claim_add(claim, rig, "c3-a", &error));
        must(hil_lease_acquire(claim, &lease, deadline, &error));
        open_stream();
    }"""


@scene("evidence/the-report/sh")
def finished_run(stage):
    stage.board()
    stage.shell("hil-flash --board c3-a build --write-all --settle 0")
    stage.names["RUN"] = "$HIL_EVIDENCE_DIR"


@scene("evidence/format/json")
def journal(stage):
    finished_run(stage)
    stage.before = "cat $HIL_EVIDENCE_DIR/*/events.jsonl"
    stage.varies = [r"(?<=:)[\d.]+", r"(?<=wrote )\d+"]


@scene("evidence/notices/sh")
def webhook(stage):
    class Hook(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()

    server = stage.enter_context(Server(Hook))
    stage.names["HIL_WEBHOOK_URL=..."] = f"HIL_WEBHOOK_URL=http://{server.address}/hook"
    stage.program("./nightly.sh", "")


@scene("pytest/top/sh")
def suite(stage):
    stage.board()
    stage.copy("pytest/top/python", "test_heap.py")
    stage.edits = {"-n auto": "-p xdist -n auto"}


@scene("migrating/top/sh")
def embedded_suite(stage):
    unfilled_rig(stage)
    stage.env["PYTEST_ADDOPTS"] += " -p pytest_embedded"
    stage.write("test_app.py", "def test_it(dut):\n    dut.expect('Hello world!')\n")
    stage.prints = r"1 passed(?s:.*)1 passed"
