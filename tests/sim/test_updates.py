"""OTA updates, rollback, NVS, and power cuts in the middle of them."""

import http.server
import random
import re
import sys
import threading

import pytest

from support.tools import run

FIRMWARE = """
    print <$version $slot $ota_state>
    prompt:
    read line
    if $line == confirm mark-valid
    if $line == reject mark-invalid
    if $line == restart restart
    if $line contains http ota $line
    print [$result]
    goto prompt
"""
BOOTED, RESULT = r"<.*>", r"\[.*\]"


@pytest.fixture
def serve():
    """serve(body, length=None, status=200) gives a URL."""
    pages = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body, length, status = pages[int(self.path[1:])]
            self.send_response(status)
            self.send_header("content-length", str(length or len(body)))
            self.end_headers()
            self.wfile.write(body)

    class Server(http.server.HTTPServer):
        def handle_error(self, request, client_address):
            """A board that loses power drops its download."""

    def add(body, length=None, status=200):
        pages.append((body, length, status))
        return f"http://127.0.0.1:{server.server_port}/{len(pages) - 1}"

    with Server(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield add
        server.shutdown()
        thread.join()


@pytest.fixture
def image(make_build):
    def make(*options, chip="esp32c3"):
        folder = make_build("--version", "2", "--size", "16K", *options, chip=chip, script=FIRMWARE)
        return next(folder.glob("*.bin")).read_bytes()

    return make


def last(text, pattern):
    return re.findall(pattern, text)[-1]


def booted(link, command=None):
    return last(link.ask(command, BOOTED) if command else link.until(BOOTED), BOOTED)


def update(link, url):
    return last(link.ask(url, RESULT), RESULT)


def test_a_confirmed_update_stays(app, serve, image):
    board, link = app(FIRMWARE, build=["--rollback"])
    assert booted(link) == "<1.0.0 ota_0 valid>"
    url = serve(image())
    assert update(link, url) == "[ok]"
    assert board.flash.read_bytes()[0x110000:].startswith(image())
    assert booted(link, "restart") == "<2 ota_1 pending_verify>"
    assert update(link, url) == "[not confirmed]"
    link.ask("confirm", RESULT)
    assert booted(link, "restart") == "<2 ota_1 valid>"
    assert update(link, url) == "[ok]"
    assert booted(link, "restart") == "<2 ota_0 pending_verify>"


@pytest.mark.parametrize("ending", ["restart", "reject"])
def test_an_update_that_is_not_confirmed_rolls_back_and_can_be_tried_again(
    ending, app, serve, image
):
    _, link = app(FIRMWARE, build=["--rollback"])
    booted(link)
    for _ in range(2):
        assert update(link, serve(image())) == "[ok]"
        assert booted(link, "restart") == "<2 ota_1 pending_verify>"
        assert booted(link, ending) == "<1.0.0 ota_0 valid>"


def test_without_rollback_an_unconfirmed_update_stays(app, serve, image):
    _, link = app(FIRMWARE, build=["--ota"])
    booted(link)
    assert update(link, serve(image())) == "[ok]"
    assert booted(link, "restart") == booted(link, "restart") == "<2 ota_1 undefined>"


def test_a_bad_download_is_rejected_and_the_running_slot_is_untouched(app, serve, image):
    board, link = app(FIRMWARE, build=["--rollback"])
    booted(link)
    before = board.flash.read_bytes()[:0x110000]
    good = image()
    for url, reason in {
        serve(good[:9000], length=len(good)): "truncated",
        serve(good[:9000]): "invalid image",
        serve(good[:9000] + b"?" + good[9001:]): "invalid image",
        serve(b"<html>"): "invalid image",
        serve(image(chip="esp32s3")): "invalid image",
        serve(image("--project", "other")): "wrong project",
        serve(good, length=2 << 20): "too large",
        serve(good, status=404): "bad response",
        serve(good).replace("http", "https"): "not an http:// URL",
    }.items():
        assert update(link, url) == f"[{reason}]"
    assert board.flash.read_bytes()[:0x110000] == before


def test_a_power_cut_anywhere_in_an_update_leaves_the_old_app_booting(app, serve, image):
    board, link = app(FIRMWARE, build=["--rollback"])
    booted(link)
    new = image()
    url = serve(new)
    for programmed in (1, 5000, len(new), len(new) + 3, len(new) + 31):
        board.control(f"SIM:FAULT power-cut={programmed}")
        assert booted(link, url) == "<1.0.0 ota_0 valid>"
        slot = board.flash.read_bytes()[0x110000:]
        assert slot.startswith(new[:programmed] + b"\xff")


TWO_KEYS = """
    print <$nvs.a $nvs.b $nvs.name>
    if $nvs.name == "" set nvs.name a text that is longer than one entry of NVS
    more:
    add nvs.a 1
    set nvs.b $nvs.a
    if $nvs.a == 1 print <begun>
    goto more
"""


def test_nvs_keeps_each_value_whole_through_a_thousand_cuts_but_not_two_together(app):
    board, link = app(TWO_KEYS, build=["--size", "8K"])
    link.until("<begun>")
    seen, apart = 1, 0
    for _ in range(1000):
        board.control("OUTP OFF;OUTP ON")
        a, b, name = booted(link)[1:-1].split(" ", 2)
        assert name == "a text that is longer than one entry of NVS"
        assert int(a) >= seen
        seen, apart = int(a), apart + (a != b)
    counters = board.counters()
    assert counters["power_cycles"] == 1000
    assert counters["sectors_erased"] > 0
    assert apart > 0


def test_a_cut_in_the_middle_of_an_erase_leaves_part_of_the_sector(app):
    board, link = app("print ready\nagain:\nstore storage " + "x" * 4096 + "\ngoto again")
    for _ in range(2000):
        link.until("ready")
        board.control("OUTP OFF")
        with board.flash.open("rb") as flash:
            flash.seek(0x110000)
            if re.fullmatch(b"\xff+x+", flash.read(4096)):
                return
        board.control("OUTP ON")
    pytest.fail("no erase was torn")


def test_no_damage_to_the_flash_brings_the_simulator_down(app):
    script = "add nvs.n 1\nset nvs.s text $nvs.n\nmark-valid\nprint done"
    board, link = app(script, build=["--rollback"])
    link.until("done")
    sound = board.flash.read_bytes()[:0x11000]
    chance = random.Random(7)
    for _ in range(300):
        damaged = bytearray(sound)
        start = chance.choice([0, 0x8000, 0x9000, 0x9040, 0xD000, 0x10000])
        for _ in range(chance.randint(1, 4)):
            damaged[start + chance.randrange(chance.choice([40, 200]))] = chance.randrange(256)
        if chance.random() < 0.5:
            damaged[0x80E0:0x8100] = b"\xff" * 32  # without its MD5, a damaged table is believed
        link.lines("01")
        with board.flash.open("r+b") as flash:
            flash.write(damaged)
        link.reset()
        assert b"rst:0x1" in link.quiet()


def test_nvs_is_written_and_read_as_espressifs_generator_has_it(app, tmp_path):
    def generate(*rows):
        (tmp_path / "nvs.csv").write_text("\n".join(["key,type,encoding,value", *rows, ""]))
        generator = [sys.executable, "-m", "esp_idf_nvs_partition_gen", "generate"]
        result = run(*generator, "nvs.csv", "nvs.bin", "0x6000", cwd=tmp_path)
        assert result.status == 0, result
        return (tmp_path / "nvs.bin").read_bytes()

    text = "a text that is longer than one entry of NVS"
    board, link = app(f"print <$nvs.n $nvs.s $nvs.big>\nset nvs.n -5\nset nvs.s {text}\nprint set")
    link.until("set\r")
    ours = board.flash.read_bytes()[0x9000:0xF000]
    assert ours == generate("app,namespace,,", "n,data,i32,-5", f"s,data,string,{text}")

    others = ["wifi,namespace,,", "n,data,u8,1"]
    own = ["app,namespace,,", "n,data,i16,-300", "s,data,string,hi", "big,data,u32,4000000000"]
    with board.flash.open("r+b") as flash:
        flash.seek(0x9000)
        flash.write(generate(*others, *own))
    link.reset()
    assert booted(link) == "<-300 hi 4000000000>"
